/* How a variable is centred and scaled before the PCA. */
#ifndef PCR_PCA_SCALING_H
#define PCR_PCA_SCALING_H

#include "pca/statistics.h"

/* In the order of the option's choices. */
typedef enum {
    PCR_SCALING_MINUS_1_TO_1,
    PCR_SCALING_0_TO_1,
    PCR_SCALING_NONE,
    PCR_SCALING_AUTO,
    PCR_SCALING_STD,
    PCR_SCALING_PARETO,
    PCR_SCALING_VARIANCE,
    PCR_SCALING_VAST,
    PCR_SCALING_VAST_2,
    PCR_SCALING_VAST_3,
    PCR_SCALING_VAST_4,
    PCR_SCALING_RANGE,
    PCR_SCALING_LEVEL,
    PCR_SCALING_MAX,
    PCR_SCALING_MEDIAN,
    PCR_SCALING_POISSON,
    PCR_SCALING_L2_NORM
} pcr_scaling;

static inline bool pcr_scaling_needs_kurtosis(pcr_scaling scaling) {
    return scaling >= PCR_SCALING_VAST_2 && scaling <= PCR_SCALING_VAST_4;
}

/* A solver leaves this much noise in a species that is not there. */
#define PCR_LEAST_RANGE 1e-12

/* Whether a column differs by more than rounding, which scaling would blow up into a component. */
bool pcr_column_varies(pcr_column_moments column);

/* The scaling's own centre, which for two of them is not the mean. */
double pcr_scaling_center(pcr_scaling scaling, pcr_column_moments column);

/* What the scaling divides by. Data that does not suit it gives zero, infinity or NaN. */
double pcr_scaling_divisor(pcr_scaling scaling, pcr_column_moments column, int64_t n_rows,
                           double median);

#endif
