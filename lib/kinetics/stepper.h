/* One step of a Rosenbrock method, as the kernel sees it. */
#ifndef PCR_KINETICS_STEPPER_H
#define PCR_KINETICS_STEPPER_H

#include "kinetics/gas.h"

enum { PCR_STAGES = 4 };

/* All arrays are tiles. */
struct pcr_stepper {
    double rtol, atol;
    double *state, *step;
    double *enthalpy; /* to conserve; NaN asks the kernel to take the state's */
    double *error;    /* over the tolerance. Where it is at most 1, the state has been advanced. */
    double *trial, *derivative, *stages[PCR_STAGES];
};

#endif
