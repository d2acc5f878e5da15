/* What is left of targets after kernel smoothing: with weights w = exp(-distance² / bandwidth²)
 * between all rows, R = Σᵢ (yᵢ - Σⱼ wᵢⱼ yⱼ / Σⱼ wᵢⱼ)². */
#ifndef PCR_MANIFOLD_RESIDUALS_H
#define PCR_MANIFOLD_RESIDUALS_H

#include "core/job.h"

enum { PCR_MAX_MANIFOLD_AXES = 64 };

/* Rows of coordinates and targets, each stored column after column. */
typedef struct {
    int64_t n_rows, n_axes, n_targets;
    double *coordinates, *targets;
} pcr_cloud;

typedef struct {
    int64_t count;
    double *values; /* ascending */
} pcr_bandwidths;

/* Coordinates are multiples of this, so rows either coincide or are apart by more than rounding. */
constexpr double PCR_COORDINATE_STEP = 0x1p-50;

/* Both take coordinates within [-1, 1] and targets of mean 0 and size about 1. They add R of target
 * m to residuals[k * n_targets + m], where k is 0 for the limit of no bandwidth, and then counts
 * the bandwidths. */
pcrem_status pcr_exact_residuals(const pcr_job *job, pcr_cloud cloud, pcr_bandwidths bandwidths,
                                 pcr_arena *scratch, double *residuals);
pcrem_status pcr_fast_residuals(const pcr_job *job, pcr_cloud cloud, pcr_bandwidths bandwidths,
                                pcr_arena *scratch, double *residuals);

#endif
