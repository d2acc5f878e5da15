/* The cost of one manifold, as tables. */
#include "pcrem/manifold.h"

#include "core/table.h"
#include "manifold/state.h"
#include "pca/scaling.h"

#include <math.h>

typedef struct {
    const pcrem_dataset *dataset;
    const pcrem_options *options;
    pcr_job job;
    pcr_arena arena;
    pcr_cost_rules rules;
    pcr_names targets;
    pcr_cost cost;
} assessment;

static int64_t most_rows(const assessment *self) {
    return pcr_option_integer(self->options, PCR_OPTION_MANIFOLD_ROWS);
}

static pcrem_status assess_pcs(assessment *self) {
    pcr_state state;
    pcr_subset varying;
    pcr_drawn_rows rows;
    pcr_job_cover(&self->job, 0, 0.2);
    PCR_TRY(pcr_state_measure(&self->job, self->dataset, self->options, &self->arena, &state,
                              &varying));
    PCR_TRY(pcr_state_draw(&state, varying, most_rows(self), &self->arena, &rows));
    self->rules = state.rules;
    self->targets = state.target_names;
    pcr_job_cover(&self->job, 0.2, 1);
    return pcr_subset_cost(&self->job, &state, &rows, varying, &self->arena, &self->cost);
}

static pcrem_status check_axes(pcr_columns axes, pcr_cloud cloud) {
    for (int64_t a = 0; a < axes.count; a++) {
        pcr_column_moments axis = {};
        pcr_find_extremes(cloud.coordinates + a * cloud.n_rows, cloud.n_rows, &axis.minimum,
                          &axis.maximum);
        if (!pcr_column_varies(axis))
            return PCR_FAIL(PCREM_ERR_DATA, "option manifold_axes: column '%s' is constant",
                            pcrem_dataset_column_name(axes.dataset, axes.indices[a]));
    }
    return PCREM_OK;
}

static pcrem_status assess_columns(assessment *self) {
    const pcrem_options *options = self->options;
    pcr_arena *arena = &self->arena;
    pcr_columns axes, targets;
    PCR_TRY(pcr_cost_rules_read(options, false, arena, &self->rules));
    PCR_TRY(pcr_named_columns(self->dataset, options, PCR_OPTION_MANIFOLD_AXES,
                              "option manifold_axes", arena, &axes));
    if (axes.count < 1 || axes.count > PCR_MAX_MANIFOLD_AXES)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "option manifold_axes: name 1 to %d columns",
                        PCR_MAX_MANIFOLD_AXES);
    PCR_TRY(pcr_target_columns(self->dataset, options, arena, &targets));
    if (targets.count == 0)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "the manifold has no target; set the option targets");
    PCR_TRY(pcr_column_names(targets, arena, &self->targets));

    pcr_cloud cloud = {.n_axes = axes.count, .n_targets = targets.count};
    PCR_TRY(
        pcr_read_sample(axes, options, most_rows(self), arena, &cloud.n_rows, &cloud.coordinates));
    PCR_TRY(
        pcr_read_sample(targets, options, most_rows(self), arena, &cloud.n_rows, &cloud.targets));
    PCR_TRY(check_axes(axes, cloud));
    return pcr_find_cost(&self->job, &self->rules, cloud, self->targets, arena, &self->cost);
}

static pcrem_status tabulate_targets(const assessment *self, pcrem_table **output) {
    pcrem_table *table = pcr_table_new("target", "cost feature_size overlap");
    for (int64_t m = 0; m < self->targets.count; m++) {
        pcr_table_add_text(table, self->targets.items[m]);
        pcr_table_add_number(table, self->cost.targets[m].cost);
        pcr_table_add_number(table, self->cost.targets[m].feature_size);
        pcr_table_add_number(table, self->cost.targets[m].overlap);
    }
    return pcr_table_finish(table, output);
}

static pcrem_status tabulate_curves(const assessment *self, pcrem_table **output) {
    pcrem_table *table = pcr_table_new("target", "bandwidth variance derivative");
    for (int64_t m = 0; m < self->targets.count; m++)
        for (int64_t k = 0; k < self->rules.bandwidths.count; k++) {
            pcr_table_add_text(table, self->targets.items[m]);
            pcr_table_add_number(table, self->rules.bandwidths.values[k]);
            pcr_table_add_number(table, self->cost.targets[m].variance[k]);
            pcr_table_add_number(table, self->cost.targets[m].derivative[k]);
        }
    return pcr_table_finish(table, output);
}

static pcrem_status assess(assessment *self, pcrem_table **targets, pcrem_table **curves) {
    const bool named = *pcr_option_text(self->options, PCR_OPTION_MANIFOLD_AXES);
    PCR_TRY(named ? assess_columns(self) : assess_pcs(self));
    PCR_TRY(tabulate_targets(self, targets));
    return tabulate_curves(self, curves);
}

pcrem_status pcrem_manifold_cost(const pcrem_dataset *dataset, const pcrem_options *options,
                                 double *cost, pcrem_table **targets, pcrem_table **curves) {
    if (cost)
        *cost = NAN;
    if (curves)
        *curves = nullptr;
    PCR_NEED_OUTPUT(targets);
    PCR_NEED(curves);
    PCR_NEED(cost);
    PCR_NEED(dataset);
    assessment self = {.dataset = dataset, .options = options};
    pcr_job_begin(&self.job, options, "manifold cost");
    const pcrem_status status = assess(&self, targets, curves);
    pcr_job_end(&self.job);
    pcr_arena_free(&self.arena);
    if (status == PCREM_OK)
        *cost = self.cost.total;
    else
        pcrem_table_destroy(targets);
    return status;
}
