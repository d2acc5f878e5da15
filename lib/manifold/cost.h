/* The cost of a cloud of rows: the penalised area under each target's derivative of normalised
 * variance (Armstrong and Sutherland, 2021; Zdybał, Armstrong, Sutherland and Parente, 2022). */
#ifndef PCR_MANIFOLD_COST_H
#define PCR_MANIFOLD_COST_H

#include "core/names.h"
#include "manifold/residuals.h"

typedef struct {
    const pcrem_options *options;
    pcr_bandwidths bandwidths;
    double box_start; /* 0 or -1 */
    bool exact;
} pcr_cost_rules;

typedef struct {
    double cost, feature_size, overlap;
    double *variance, *derivative; /* per bandwidth */
} pcr_target_cost;

typedef struct {
    double total;
    pcr_target_cost *targets;
} pcr_cost;

pcrem_status pcr_cost_rules_read(const pcrem_options *options, bool axes_are_pcs, pcr_arena *arena,
                                 pcr_cost_rules *rules);

/* Rescales the cloud in place; its coordinates must vary. The names are the targets'. A cloud that
 * has no cost is PCREM_ERR_DATA. */
pcrem_status pcr_find_cost(const pcr_job *job, const pcr_cost_rules *rules, pcr_cloud cloud,
                           pcr_names names, pcr_arena *arena, pcr_cost *cost);

/* The least and the greatest of at least one value. */
void pcr_find_extremes(const double *values, int64_t count, double *least, double *greatest);

#endif
