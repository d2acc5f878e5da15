/* Choosing which of a pool's rows to visit. Weights sum to 1. */
#ifndef PCR_ANN_DRAW_H
#define PCR_ANN_DRAW_H

#include "ann/pool.h"
#include "ann/recipe.h"

/* Weigh the rows by remoteness and activity, as the style says. */
void pcr_draw_weights(const pcr_style *style, const pcr_pool *pool, double *weights);

/* Turn each row's error into its weight: `share` goes by error, and the rest by `base`. */
void pcr_draw_weights_by_error(const pcr_pool *pool, const double *base, double share,
                               double *errors);

/* Draw `count` rows in random order. Each comes up its expected number of times, rounded up or
 * down, so equal weights give a shuffle. */
void pcr_draw_rows(int64_t n_rows, const double *weights, uint64_t key, int64_t count,
                   int32_t *rows);

#endif
