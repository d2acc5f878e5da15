/* Which networks to run for a choice of targets, and where their outputs go. */
#ifndef PCR_ANN_PLAN_H
#define PCR_ANN_PLAN_H

#include "ann/ensemble.h"

/* A network, or up to PCR_LANES of one shape packed into the lanes of one. */
typedef struct {
    pcr_net net;
    int64_t n_members;
    pcr_decoder *decoders; /* per output */
    int64_t *columns;      /* [member * outputs + output]: the caller's column, or -1 */
} pcr_stage;

typedef struct {
    int64_t n_columns;
    int64_t n_stages, n_packs;
    pcr_stage *stages; /* for blocks of cells */
    pcr_stage *packs;  /* the same networks, for one cell at a time */
} pcr_plan;

/* Null targets mean all. No target may be named twice. */
pcrem_status pcr_plan_make(const pcrem_ensemble *ensemble, int64_t n_targets,
                           const int64_t *targets, pcr_arena *arena, pcr_plan *plan);

/* Add the packs, which copy every weight. */
pcrem_status pcr_plan_pack(const pcrem_ensemble *ensemble, pcr_arena *arena, pcr_plan *plan);

#endif
