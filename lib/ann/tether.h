/* Sources that a solver can integrate. A flame's states fill a thin sheet among the PCs, and a
 * network knows nothing beside it, so a cell that strays would never return. Rows moved off the
 * sheet, with a source that pulls them back, make it attract. */
#ifndef PCR_ANN_TETHER_H
#define PCR_ANN_TETHER_H

#include "ann/pool.h"
#include "core/options.h"

enum { PCR_MAX_TETHERED_PCS = 32 };

typedef struct {
    double time;          /* the option relaxation_time; 0 makes every call do nothing */
    int64_t first_source; /* among the targets */
} pcr_tether;

/* Fails if the option is set for an ensemble without sources, or with too many PCs. */
pcrem_status pcr_tether_read(const pcrem_options *options, const pcrem_ensemble *ensemble,
                             pcr_tether *tether);

/* Move most of a pool's rows across the sheet, and take offset / time from their sources. PCs
 * without a source stay as they are. The survey is that of the training rows. */
pcrem_status pcr_tether_pool(pcr_tether tether, const pcrem_ensemble *ensemble,
                             const pcr_survey *survey, uint64_t key, pcr_arena *scratch,
                             pcr_pool *pool);

/* Before the guards are set from the survey, make room for that pull in the sources' ranges, and
 * forget the inert rows, since a dead zone would swallow it. */
void pcr_tether_survey(pcr_tether tether, int64_t n_pcs, pcr_survey *survey);

#endif
