/* The manifolds that the PCs of a state's subsets span. One covariance serves them all. */
#ifndef PCR_MANIFOLD_STATE_H
#define PCR_MANIFOLD_STATE_H

#include "manifold/cost.h"
#include "manifold/sample.h"
#include "pca/scaling.h"

typedef struct {
    pcr_cost_rules rules;
    pcr_columns variables, targets;
    pcr_names names, target_names; /* the latter start with the PCs' sources */
    int64_t n_pcs;
    bool plain_sources, symlog_sources;
    pcr_scales scales;
} pcr_state;

/* Variables that vary, by ascending index in the state. */
typedef struct {
    int64_t count, *members;
} pcr_subset;

/* Rows drawn from the data, for one subset and those within it. */
typedef struct {
    int64_t n_rows;
    const double **values, **sources; /* a column per variable of the state, or null */
    const double *targets;
} pcr_drawn_rows;

/* Check the options against the data and make one pass over it. `varying` is the largest subset. */
pcrem_status pcr_state_measure(const pcr_job *job, const pcrem_dataset *dataset,
                               const pcrem_options *options, pcr_arena *arena, pcr_state *state,
                               pcr_subset *varying);

pcrem_status pcr_state_draw(const pcr_state *state, pcr_subset subset, int64_t most_rows,
                            pcr_arena *arena, pcr_drawn_rows *rows);

/* The subset has at least n_pcs members. One that has no cost is PCREM_ERR_DATA. */
pcrem_status pcr_subset_cost(const pcr_job *job, const pcr_state *state, const pcr_drawn_rows *rows,
                             pcr_subset subset, pcr_arena *arena, pcr_cost *cost);

#endif
