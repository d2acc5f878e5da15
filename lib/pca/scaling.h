/* How a variable is centred and scaled before the PCA. */
#ifndef PCR_PCA_SCALING_H
#define PCR_PCA_SCALING_H

#include "pca/statistics.h"

/* A solver leaves this much noise in a species that is not there. */
constexpr double PCR_LEAST_RANGE = 1e-12;

/* Whether a column differs by more than rounding, which scaling would blow up into a component. */
bool pcr_column_varies(pcr_column_moments column);

typedef struct {
    int64_t count;
    pcr_moments moments;
    double *center, *scale; /* the scale of a constant column is 0 */
} pcr_scales;

/* Measure some columns, and follow the options scaling and recenter. */
pcrem_status pcr_find_scales(const pcr_job *job, pcr_columns columns, const pcrem_options *options,
                             pcr_arena *arena, pcr_scales *scales);

/* The summed products of two scaled columns about their centres. Both vary, and j <= i. A column
 * with itself does not need the moments' products. */
double pcr_scaled_products(const pcr_scales *scales, int64_t i, int64_t j);

#endif
