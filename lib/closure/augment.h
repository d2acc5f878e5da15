/* The states that a closure learns: the pool's rows, and those that a run may reach from them. Each
 * has a number, which alone decides its random choices. */
#ifndef PCR_CLOSURE_AUGMENT_H
#define PCR_CLOSURE_AUGMENT_H

#include "closure/pool.h"

/* A row as it is, mixed with others, perturbed, or both. */
void pcr_augment_draw(const pcr_state_pool *pool, int64_t index, double *state);

/* What a faster flow does to a cell in each step: it brings in gas from a richer and a leaner side,
 * with the cell's own elements. Between steps of chemistry, that builds up the intermediates of a
 * flame near extinction, which no mixture of the data's rows has. */
typedef struct {
    const double *sides[2];
    double share; /* of the second side in the inflow */
    double flush; /* of the inflow in the state */
} pcr_strain;

pcr_strain pcr_strain_choose(const pcr_state_pool *pool, int64_t index, const double *state);
void pcr_strain_apply(const pcr_state_pool *pool, const pcr_strain *strain, int64_t index,
                      double *state);

#endif
