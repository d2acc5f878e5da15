/* The inside of pcr_transport, and its kernels. */
#ifndef PCR_KINETICS_TRANSPORT_TABLES_H
#define PCR_KINETICS_TRANSPORT_TABLES_H

#include "kinetics/transport.h"
#include "kinetics/transport/fit.h"

/* Species of one kind have the same mass and potential, as isomers mostly do. Sums over pairs run
 * over kinds, which in a large mechanism makes them ten times shorter. */
struct pcr_transport {
    pcr_object object;
    pcr_transport_needs needs;
    int64_t n_species, n_kinds;
    int64_t *kinds;       /* of each species */
    double *molar_masses; /* of each species */
    /* The quartics' centre, and the bounds of ln T within which they serve. */
    double centre, lowest, highest;

    pcr_quartic *conductivities; /* of each species; see theory.h */
    pcr_quartic *viscosities;    /* of each kind */
    double *mass_factors;        /* of each kind: 1 / ⁴√W */
    double *wilke_weights;       /* [i * n_kinds + j]: 1 / √(8 + 8 Wi / Wj) */
    pcr_quartic *diffusivities;  /* of kinds j <= i, row after row */
};

/* Scratch has this many rows for each kind. */
enum { PCR_TRANSPORT_ROWS_PER_KIND = 4 };

typedef struct {
    void (*evaluate)(const pcr_transport *transport, const double *state, const double *pressure,
                     const pcr_transport_tiles *tiles);
} pcr_transport_kernels;

PCR_DECLARE_KERNELS(pcr_transport_kernels, pcr_transport_narrow);
PCR_DECLARE_KERNELS(pcr_transport_kernels, pcr_transport_wide);

#endif
