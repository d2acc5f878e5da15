/* Made-up rows that teach the state's networks how to extrapolate. Any state, with its scores, is a
 * true example for them, so these need no chemistry; they are of no use for rates. */
#ifndef PCR_ANN_STRETCH_H
#define PCR_ANN_STRETCH_H

#include "ann/pool.h"

/* Append copies of the pool's most remote rows with all their trace species raised by one factor.
 * Such rows come from ignition, where the radicals grow together, and are too few to show it. The
 * copies are counted in n_stretched, not in n_rows. */
pcrem_status pcr_pool_stretch(pcr_pool *pool, const pcrem_ensemble *ensemble,
                              const pcr_survey *survey, pcr_arena *scratch);

#endif
