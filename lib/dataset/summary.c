/* The role, range and mean of each column. */
#include "dataset/handle.h"

#include "core/numbers.h"
#include "core/table.h"
#include "dataset/roles.h"

#include <math.h>

/* Columns are read a few at a time, so that scratch memory does not grow with their number. */
enum { GROUP_COLUMNS = 16, GROUP_VALUES = GROUP_COLUMNS * PCR_CHUNK_ROWS };

typedef struct {
    double minimum, mean, maximum;
} column_figures;

typedef struct {
    const pcrem_dataset *dataset;
    int64_t *columns;
    double *values;                  /* GROUP_VALUES for each worker */
    column_figures *partial, *total; /* one per column; partial ones for each worker */
} summary_pass;

static void reset(column_figures *figures, int64_t count) {
    for (int64_t k = 0; k < count; k++)
        figures[k] = (column_figures){INFINITY, 0, -INFINITY};
}

static column_figures combined(column_figures a, column_figures b) {
    return (column_figures){pcr_lesser(a.minimum, b.minimum), a.mean + b.mean,
                            pcr_greater(a.maximum, b.maximum)};
}

/* Weighting before adding keeps the mean of huge values finite. */
static column_figures figures_of(const double *values, int64_t count, double weight) {
    column_figures figures = {INFINITY, 0, -INFINITY};
    for (int64_t i = 0; i < count; i++)
        figures = combined(figures, (column_figures){values[i], weight * values[i], values[i]});
    return figures;
}

static pcrem_status summarise_rows(void *context, int64_t worker, int64_t task) {
    const summary_pass *pass = context;
    const int64_t n_columns = pass->dataset->names.count, n_rows = pass->dataset->n_rows;
    const int64_t end = pcr_min(n_rows, (task + 1) * PCR_TASK_ROWS);
    double *values = pass->values + worker * GROUP_VALUES;
    column_figures *partial = pass->partial + worker * n_columns;
    reset(partial, n_columns);
    for (int64_t group = 0; group < n_columns; group += GROUP_COLUMNS)
        for (int64_t first = task * PCR_TASK_ROWS; first < end; first += PCR_CHUNK_ROWS) {
            const int64_t width = pcr_min(GROUP_COLUMNS, n_columns - group);
            const int64_t count = pcr_min(PCR_CHUNK_ROWS, end - first);
            PCR_TRY(pcr_dataset_read(pass->dataset, width, pass->columns + group, first, count,
                                     values, count));
            for (int64_t k = 0; k < width; k++)
                partial[group + k] = combined(
                    partial[group + k], figures_of(values + k * count, count, 1 / (double)n_rows));
        }
    return PCREM_OK;
}

static pcrem_status merge_rows(void *context, int64_t worker, int64_t task) {
    (void)task;
    const summary_pass *pass = context;
    const int64_t n_columns = pass->dataset->names.count;
    for (int64_t k = 0; k < n_columns; k++)
        pass->total[k] = combined(pass->total[k], pass->partial[worker * n_columns + k]);
    return PCREM_OK;
}

static pcrem_status tabulate(const pcrem_dataset *dataset, const column_figures *total,
                             pcrem_table **output) {
    static const char *const roles[] = {[PCR_ROLE_STATE] = "state",
                                        [PCR_ROLE_SOURCE] = "source",
                                        [PCR_ROLE_DIFFUSIVITY] = "diffusivity",
                                        [PCR_ROLE_COORDINATE] = "coordinate",
                                        [PCR_ROLE_OTHER] = "other"};
    pcrem_table *table = pcr_table_new("column role", "minimum mean maximum");
    for (int64_t k = 0; k < dataset->names.count; k++) {
        const column_figures figures = dataset->n_rows ? total[k] : (column_figures){NAN, NAN, NAN};
        pcr_table_add_text(table, "%s", dataset->names.items[k]);
        pcr_table_add_text(table, "%s", roles[pcr_dataset_role(dataset, k)]);
        pcr_table_add_number(table, figures.minimum);
        /* Rounding must not move the mean of a constant. */
        pcr_table_add_number(table, fmin(fmax(figures.mean, figures.minimum), figures.maximum));
        pcr_table_add_number(table, figures.maximum);
    }
    return pcr_table_finish(table, output);
}

static pcrem_status summarise(const pcrem_dataset *dataset, const pcr_job *job, pcr_arena *arena,
                              pcrem_table **table) {
    const int64_t n_columns = dataset->names.count;
    summary_pass pass = {dataset, PCR_TAKE(arena, int64_t, n_columns),
                         PCR_TAKE(arena, double, job->n_workers *GROUP_VALUES),
                         PCR_TAKE(arena, column_figures, job->n_workers * n_columns),
                         PCR_TAKE(arena, column_figures, n_columns)};
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t k = 0; k < n_columns; k++)
        pass.columns[k] = k;
    reset(pass.total, n_columns);
    PCR_TRY(pcr_job_run(job, pcr_divide_up(dataset->n_rows, PCR_TASK_ROWS), summarise_rows,
                        merge_rows, &pass));
    return tabulate(dataset, pass.total, table);
}

pcrem_status pcrem_dataset_summary(const pcrem_dataset *dataset, const pcrem_options *options,
                                   pcrem_table **table) {
    PCR_NEED_OUTPUT(table);
    PCR_NEED(dataset);
    pcr_job job;
    pcr_arena arena = {0};
    pcr_job_begin(&job, options, "summary");
    const pcrem_status status = summarise(dataset, &job, &arena, table);
    pcr_job_end(&job);
    pcr_arena_free(&arena);
    return status;
}
