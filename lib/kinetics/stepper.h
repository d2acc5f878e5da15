/* One step of a Rosenbrock method, as the kernel sees it. */
#ifndef PCR_KINETICS_STEPPER_H
#define PCR_KINETICS_STEPPER_H

#include "kinetics/gas.h"

enum { PCR_MAX_STAGES = 6 };

/* Stage i solves (I / (gamma h) - J) u_i = f(y + Σ a_ij u_j) + Σ c_ij u_j / h. The result is
 * y + Σ m_i u_i, and its error Σ e_i u_i. */
typedef struct {
    int n_stages, error_order;
    double gamma;
    double a[PCR_MAX_STAGES][PCR_MAX_STAGES], c[PCR_MAX_STAGES][PCR_MAX_STAGES];
    double m[PCR_MAX_STAGES], e[PCR_MAX_STAGES];
    bool moves[PCR_MAX_STAGES]; /* whether the stage's f is at another place than the last one's */
} pcr_rosenbrock;

/* All arrays are tiles. */
struct pcr_stepper {
    const pcr_rosenbrock *method;
    double rtol, atol;
    double *state, *step;
    double *enthalpy; /* to conserve; NaN asks the kernel to take the state's */
    double *error;    /* over the tolerance. Where it is at most 1, the state has been advanced. */
    double *trial, *derivative, *stages[PCR_MAX_STAGES];
};

#endif
