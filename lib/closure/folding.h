/* Which species a closure retains, and what it folds the others onto. */
#ifndef PCR_CLOSURE_FOLDING_H
#define PCR_CLOSURE_FOLDING_H

#include "closure/pool.h"

/* Set the closure's names, roles, peaks, elements, fold and enthalpies. places[k] is then where the
 * mechanism has its species k. An earlier closure, which may be null, decides what is retained in
 * place of the options. */
pcrem_status pcr_folding_choose(const pcrem_mechanism *mechanism, const pcr_state_pool *pool,
                                const pcrem_options *options, const pcrem_closure *earlier,
                                pcr_arena *scratch, pcrem_closure *closure, int64_t *places);

#endif
