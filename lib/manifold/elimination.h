/* Manifold-informed backward elimination (Zdybał, Sutherland and Parente, 2022). */
#ifndef PCR_MANIFOLD_ELIMINATION_H
#define PCR_MANIFOLD_ELIMINATION_H

#include "dataset/dataset.h"

typedef struct {
    /* The state's variables, T included: those never removed, then the others, last removed first.
     * Constant ones come last unless they are protected. */
    pcr_names order;
    /* costs[j] is that of the first j + 1 variables: NaN for a set that was not scored, and
     * infinite for one that has no cost, as when it spans too few dimensions. */
    double *costs;
    int64_t n_selected; /* the first so many have the least cost */
} pcr_elimination;

/* Reads the options of pcrem_manifold_cost() but manifold_axes, and protect and screening_rows.
 * Begins and ends its own job. The result, with its names, lives in the arena. */
pcrem_status pcr_eliminate(const pcrem_dataset *dataset, const pcrem_options *options,
                           pcr_arena *arena, pcr_elimination *result);

#endif
