/* A pool's rows cut into patches, each with the directions in which the data are thin there. */
#ifndef PCR_ANN_PATCHES_H
#define PCR_ANN_PATCHES_H

#include "ann/pool.h"

typedef struct {
    int64_t n_pcs, n_axes;
    const bool *reacts; /* per PC; the others only say where a row is */
    uint8_t *owners;    /* each row's patch */
    double *filters;    /* per patch, n_axes² */
} pcr_patches;

/* The patches borrow `reacts`, and live in the arena. */
pcrem_status pcr_patches_find(const pcr_pool *pool, int64_t n_pcs, const bool *reacts, uint64_t key,
                              pcr_arena *arena, pcr_patches *patches);

/* The part of a step from a row that leaves the data, and changes only the PCs that react. */
void pcr_patches_across(const pcr_patches *patches, int64_t row, const double *step,
                        double *across);

#endif
