#include "dataset/summary.h"

#include "core/numbers.h"
#include "core/table.h"
#include "dataset/handle.h"
#include "dataset/roles.h"
#include "dataset/share.h"

#include <math.h>

/* All columns may have to be read at once, so the more there are, the fewer rows a block has. */
enum { BLOCK_VALUES = 1 << 16, CHUNK_VALUES = 1 << 17 };

static const char figure_fields[] = "<+>";
static const pcr_figures no_figures = {INFINITY, 0, -INFINITY};

typedef struct {
    const pcrem_dataset *dataset;
    int64_t n_columns, group_size;
    int64_t block_rows, chunk_rows; /* a chunk has whole blocks, so that sums do not depend on it */
    const int64_t *columns;
    double weight;                /* of a row; weighting before adding keeps a huge mean finite */
    double *values;               /* a chunk for each worker */
    pcr_figures *partial, *total; /* one per column; partial ones for each worker */
} summary_pass;

static pcrem_status summarise_chunk(const summary_pass *pass, const pcr_chunk *chunk,
                                    double *values, pcr_figures *partial) {
    for (int64_t k = 0; k < pass->n_columns; k++) {
        const int64_t member = k % pass->group_size;
        if (member == 0)
            PCR_TRY(pcr_dataset_read_chunk(pass->dataset, pass->group_size, pass->columns + k,
                                           chunk, values, chunk->count));
        for (int64_t done = 0; done < chunk->count; done += pass->block_rows) {
            const pcr_figures found = pcr_kernels()->figures(
                values + member * chunk->count + done,
                pcr_min(pass->block_rows, chunk->count - done), 0, pass->weight);
            pcr_combine(figure_fields, 1, &partial[k], &found);
        }
    }
    return PCREM_OK;
}

static pcrem_status summarise_rows(void *context, int64_t worker, int64_t task) {
    const summary_pass *pass = context;
    const int64_t end = pcr_min(pass->dataset->n_rows, (task + 1) * PCR_TASK_ROWS);
    double *values = pass->values + worker * pass->group_size * pass->chunk_rows;
    pcr_figures *partial = pass->partial + worker * pass->n_columns;
    for (int64_t k = 0; k < pass->n_columns; k++)
        partial[k] = no_figures;
    int64_t list[PCR_CHUNK_ROWS];
    for (int64_t first = task * PCR_TASK_ROWS; first < end; first += pass->chunk_rows) {
        const pcr_chunk chunk =
            pcr_dataset_chunk(pass->dataset, first, pcr_min(pass->chunk_rows, end - first), list);
        PCR_TRY(summarise_chunk(pass, &chunk, values, partial));
    }
    return PCREM_OK;
}

static pcrem_status merge_rows(void *context, int64_t worker, int64_t) {
    const summary_pass *pass = context;
    pcr_combine(figure_fields, pass->n_columns, pass->total,
                pass->partial + worker * pass->n_columns);
    return PCREM_OK;
}

pcrem_status pcr_dataset_figures(const pcr_job *job, const pcrem_dataset *dataset,
                                 int64_t n_columns, const int64_t *columns, pcr_figures *figures) {
    int64_t first, n_rows;
    PCR_TRY(pcr_team_locate(job->team, dataset->n_rows, &first, &n_rows));
    const int64_t block_rows = pcr_min(PCR_CHUNK_ROWS, BLOCK_VALUES / pcr_max(1, n_columns));
    const int64_t group_size = pcr_dataset_group_size(dataset, n_columns, columns);
    const int64_t most_rows =
        pcr_min(pcr_dataset_chunk_rows(dataset, n_columns, columns), CHUNK_VALUES / group_size);
    const int64_t chunk_rows = most_rows / block_rows * block_rows;
    pcr_arena arena = {};
    summary_pass pass = {.dataset = dataset,
                         .n_columns = n_columns,
                         .group_size = group_size,
                         .block_rows = block_rows,
                         .chunk_rows = chunk_rows,
                         .columns = columns,
                         .weight = 1 / (double)pcr_max(1, n_rows),
                         .values =
                             pcr_arena_take_unset(&arena, job->n_workers * group_size * chunk_rows *
                                                              (int64_t)sizeof(double)),
                         .partial = PCR_TAKE(&arena, pcr_figures, (job->n_workers * n_columns)),
                         .total = figures};
    for (int64_t k = 0; k < n_columns; k++)
        figures[k] = no_figures;
    pcrem_status status = pcr_arena_check(&arena);
    if (status == PCREM_OK)
        status = pcr_job_run(job, pcr_divide_up(dataset->n_rows, PCR_TASK_ROWS), summarise_rows,
                             merge_rows, &pass);
    pcr_arena_free(&arena);
    PCR_TRY(status);
    return pcr_team_combine(job->team, figure_fields, n_columns, figures);
}

static pcrem_status tabulate(const pcr_share *share, const pcr_figures *total,
                             pcrem_table **output) {
    static const char *const roles[] = {[PCR_ROLE_STATE] = "state",
                                        [PCR_ROLE_SOURCE] = "source",
                                        [PCR_ROLE_DIFFUSIVITY] = "diffusivity",
                                        [PCR_ROLE_COORDINATE] = "coordinate",
                                        [PCR_ROLE_OTHER] = "other"};
    const pcrem_dataset *dataset = share->rows;
    pcrem_table *table = pcr_table_new("column role", "minimum mean maximum");
    for (int64_t k = 0; k < dataset->names.count; k++) {
        const pcr_figures figures = share->total ? total[k] : (pcr_figures){NAN, NAN, NAN};
        pcr_table_add_text(table, dataset->names.items[k]);
        pcr_table_add_text(table, roles[pcr_dataset_role(dataset, k)]);
        pcr_table_add_number(table, figures.minimum);
        /* Rounding must not move the mean of a constant. */
        pcr_table_add_number(table, fmin(fmax(figures.mean, figures.minimum), figures.maximum));
        pcr_table_add_number(table, figures.maximum);
    }
    return pcr_table_finish(table, output);
}

static pcrem_status summarise(const pcr_job *job, const pcrem_dataset *dataset, pcr_share *share,
                              pcr_arena *arena, pcrem_table **table) {
    PCR_TRY(pcr_share_open(job->team, dataset, share));
    const int64_t n_columns = share->rows->names.count;
    int64_t *columns = PCR_TAKE(arena, int64_t, n_columns);
    pcr_figures *figures = PCR_TAKE(arena, pcr_figures, n_columns);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t k = 0; k < n_columns; k++)
        columns[k] = k;
    PCR_TRY(pcr_dataset_figures(job, share->rows, n_columns, columns, figures));
    return tabulate(share, figures, table);
}

pcrem_status pcrem_dataset_summary(const pcrem_dataset *dataset, const pcrem_options *options,
                                   pcrem_table **table) {
    PCR_ALL_NEED_OUTPUT(options, table);
    PCR_ALL_NEED(options, dataset);
    pcr_job job;
    pcr_share share = {};
    pcr_arena arena = {};
    pcrem_table *made = nullptr;
    pcrem_status status = pcr_job_begin_together(&job, options, "summary");
    if (status == PCREM_OK)
        status = summarise(&job, dataset, &share, &arena, &made);
    status = pcr_job_end_together(&job, status);
    pcr_release(share.rows);
    pcr_arena_free(&arena);
    return PCR_DELIVER(status, made, table);
}
