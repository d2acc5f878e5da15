/* The tiles that only a gas's kernels touch. */
#ifndef PCR_KINETICS_SCRATCH_H
#define PCR_KINETICS_SCRATCH_H

#include "kinetics/jacobian_plan.h"

typedef struct pcr_gas_scratch {
    double *basis, *exponents, *exponentials, *concentrations, *colliders, *multipliers,
        *production;
    double *falloff_arguments, *falloff_logs; /* the reduced pressure and the centre, in pairs */
    double *blends;
    double *heat_capacity_slope; /* the mixture's, by T */

    /* With a plan. Slopes are by T; those of the exponentials are of their logarithms. */
    double *basis_slopes, *exponent_slopes, *multiplier_slopes, *multipliers_by_collider;
    double *partials, *jacobian, *factors, *work;
    double *heats; /* each species' molar enthalpy over cp, where the Jacobian was found */
} pcr_gas_scratch;

#endif
