/* An ensemble's errors on a part of the rows. */
#include "ann/contents.h"
#include "ann/examples.h"
#include "core/numbers.h"
#include "core/table.h"
#include "dataset/share.h"

#include <inttypes.h>

enum { ALL, HOT, N_SUBSETS };

static const char sum_fields[] = "+<>+++++>";
static const pcr_errors no_sums = {.minimum = INFINITY, .maximum = -INFINITY};

typedef struct {
    const pcrem_ensemble *ensemble;
    int64_t n_sums; /* targets × subsets */
    pcr_evaluator **evaluators;
    float *predicted;   /* a tile per worker */
    pcr_errors *totals; /* followed by each worker's */
} scorer;

static pcrem_status visit(void *context, int64_t worker, const pcr_examples *examples) {
    const scorer *self = context;
    const int64_t n_targets = self->ensemble->names.count;
    float *predicted = self->predicted + worker * n_targets * PCR_EXAMPLE_STRIDE;
    pcr_examples_evaluate(examples, self->evaluators[worker],
                          pcr_matrix_of(predicted, PCREM_FLOAT32, 1, PCR_EXAMPLE_STRIDE));
    double chosen[N_SUBSETS][PCR_EXAMPLE_ROWS] = {};
    for (int64_t i = 0; i < examples->count; i++) {
        chosen[ALL][i] = 1;
        chosen[HOT][i] = examples->hot[i];
    }
    pcr_errors *own = self->totals + (worker + 1) * self->n_sums;
    for (int64_t t = 0; t < n_targets; t++, own += N_SUBSETS, predicted += PCR_EXAMPLE_STRIDE) {
        const pcr_target *target = &self->ensemble->targets[t];
        const double middle = (target->minimum + target->maximum) / 2;
        for (int subset = 0; subset < N_SUBSETS; subset++)
            pcr_kernels()->add_errors(&own[subset], examples->count, chosen[subset],
                                      examples->targets[t], predicted, middle);
    }
    return PCREM_OK;
}

static pcrem_status merge(void *context, int64_t worker, int64_t) {
    const scorer *self = context;
    pcr_errors *own = self->totals + (worker + 1) * self->n_sums;
    pcr_combine(sum_fields, self->n_sums, self->totals, own);
    for (int64_t k = 0; k < self->n_sums; k++)
        own[k] = no_sums;
    return PCREM_OK;
}

static double ratio(double above, double below) { return below > 0 ? above / below : NAN; }

static void add_metrics(pcrem_table *table, const pcr_errors *s, double scale) {
    const double rmse = sqrt(ratio(s->squared_error, s->count));
    const bool varies = s->maximum > s->minimum;
    const double spread =
        varies ? s->squared_deviation - s->deviation * s->deviation / s->count : 0;
    pcr_table_add_number(table, scale * rmse);
    pcr_table_add_number(table, ratio(rmse, s->maximum - s->minimum));
    pcr_table_add_number(table, scale * ratio(s->error, s->count));
    pcr_table_add_number(table, 1 - ratio(s->squared_error, spread));
    pcr_table_add_number(table, s->count > 0 ? scale * s->largest_error : NAN);
    pcr_table_add_number(table, ratio(s->error, s->magnitude));
    pcr_table_add_number(table, s->count);
}

static pcrem_status tabulate(const scorer *self, pcrem_table **table) {
    pcrem_table *made =
        pcr_table_new("target units subset", "rmse nrmse mae r2 max_ae relative_l1 rows");
    for (int64_t t = 0; t < self->ensemble->names.count; t++) {
        const double range =
            self->ensemble->targets[t].maximum - self->ensemble->targets[t].minimum;
        for (int physical = 0; physical < 2; physical++)
            for (int subset = ALL; subset < N_SUBSETS; subset++) {
                pcr_table_add_text(made, self->ensemble->names.items[t]);
                pcr_table_add_text(made, physical ? "physical" : "scaled");
                pcr_table_add_text(made, subset == HOT ? "hot" : "all");
                add_metrics(made, &self->totals[t * N_SUBSETS + subset],
                            physical    ? 1
                            : range > 0 ? 2 / range
                                        : 0);
            }
    }
    return pcr_table_finish(made, table);
}

static pcrem_status score(const pcr_job *job, const pcrem_ensemble *ensemble,
                          const pcrem_dataset *rows, pcr_arena *scratch, pcrem_table **table) {
    const int64_t n_targets = ensemble->names.count, n_sums = n_targets * N_SUBSETS;
    scorer self = {.ensemble = ensemble,
                   .n_sums = n_sums,
                   .predicted =
                       PCR_TAKE(scratch, float, job->n_workers * n_targets * PCR_EXAMPLE_STRIDE),
                   .totals = PCR_TAKE(scratch, pcr_errors, (job->n_workers + 1) * n_sums)};
    PCR_TRY(pcr_evaluators_create(job, ensemble, scratch, &self.evaluators));
    for (int64_t k = 0; k < (job->n_workers + 1) * n_sums; k++)
        self.totals[k] = no_sums;
    PCR_TRY(pcr_examples_scan(job, ensemble, rows, &(pcr_pass){true, visit, merge, &self}));
    PCR_TRY(pcr_team_combine(job->team, sum_fields, n_sums, self.totals));
    if (self.totals[ALL].count == 0)
        return PCR_FAIL(PCREM_ERR_DATA, "there are no rows to score");
    return tabulate(&self, table);
}

static pcrem_status view_part(const pcrem_ensemble *ensemble, const pcr_share *share,
                              pcrem_rows rows, pcrem_dataset **view) {
    if (rows == PCREM_ROWS_ALL) {
        *view = pcr_retain(share->rows);
        return PCREM_OK;
    }
    if (ensemble->n_rows == 0)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "imported networks have no split; use all the rows");
    if (share->total != ensemble->n_rows)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "the ensemble was trained on a dataset of %" PRId64
                        " rows, not this one of %" PRId64 "; use all the rows of other data",
                        ensemble->n_rows, share->total);
    return pcr_split_view(share, ensemble->split, rows, view);
}

pcrem_status pcrem_ensemble_rows(const pcrem_ensemble *ensemble, const pcrem_dataset *dataset,
                                 pcrem_rows rows, pcrem_dataset **view) {
    PCR_NEED_OUTPUT(view);
    PCR_NEED(ensemble);
    PCR_NEED(dataset);
    const pcr_share alone = {.rows = (pcrem_dataset *)dataset,
                             .total = pcrem_dataset_row_count(dataset)};
    if (ensemble->was_shared && alone.total == ensemble->cut.n_rows)
        return pcr_split_part(dataset, ensemble->split, ensemble->cut, rows, view);
    return view_part(ensemble, &alone, rows, view);
}

pcrem_status pcrem_ensemble_score(const pcrem_ensemble *ensemble, const pcrem_dataset *dataset,
                                  pcrem_rows rows, const pcrem_options *options,
                                  pcrem_table **table) {
    PCR_ALL_NEED_OUTPUT(options, table);
    PCR_ALL_NEED(options, ensemble);
    PCR_ALL_NEED(options, dataset);
    pcr_job job;
    pcr_arena scratch = {};
    pcr_share share = {};
    pcrem_dataset *view = nullptr;
    pcrem_table *made = nullptr;
    pcrem_status status = pcr_job_begin_together(&job, options, "scoring");
    if (status == PCREM_OK)
        status = pcr_team_require_same(job.team, "ensemble", pcr_ensemble_identity, ensemble);
    if (status == PCREM_OK)
        status = pcr_share_open(job.team, dataset, &share);
    if (status == PCREM_OK)
        status = view_part(ensemble, &share, rows, &view);
    if (status == PCREM_OK)
        status = score(&job, ensemble, view, &scratch, &made);
    status = pcr_job_end_together(&job, status);
    pcr_arena_free(&scratch);
    pcr_release(view);
    pcr_release(share.rows);
    return PCR_DELIVER(status, made, table);
}
