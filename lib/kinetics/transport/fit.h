/* Quartics in ln T, fitted to properties from which a power of T has been divided out. */
#ifndef PCR_KINETICS_TRANSPORT_FIT_H
#define PCR_KINETICS_TRANSPORT_FIT_H

enum { PCR_FIT_TERMS = 5, PCR_FIT_POINTS = 50 };

/* In rising powers of ln T - centre. */
typedef struct {
    double terms[PCR_FIT_TERMS];
} pcr_quartic;

/* Where a property is sampled. */
typedef struct {
    double centre;
    double temperatures[PCR_FIT_POINTS], logs[PCR_FIT_POINTS];
} pcr_fit_grid;

/* Evenly spaced in T. */
void pcr_fit_grid_span(pcr_fit_grid *grid, double from, double to);

/* The least squares of the relative error. Values must be positive. */
pcr_quartic pcr_fit_quartic(const pcr_fit_grid *grid, const double *values);

#endif
