/* Means and sums of products in one pass. Each block of rows is centred on its own mean, and blocks
 * are joined by the pairwise formulas of Chan, Golub and LeVeque, and of Pébay, so nothing large is
 * ever subtracted from a sum. */
#include "core/numbers.h"
#include "pca/statistics.h"
#include "simd/kernels.h"

#include <math.h>

enum {
    BLOCK_ROWS = 1024,
    BLOCK_STRIDE = BLOCK_ROWS + 8 /* keeps the columns out of each other's cache sets */
};

typedef struct {
    double *block, *shifts;
    pcr_column_moments *block_columns;
    pcr_moments task;
} moments_worker;

typedef struct {
    pcr_columns columns;
    bool with_kurtosis;
    double *origin; /* a row; means are relative to it until the end, to keep their digits */
    moments_worker *workers;
    pcr_moments total;
} moments_pass;

/* Replace the values with their deviations from their mean, and pad them. */
static pcr_column_moments center(double *values, int64_t n_rows, double origin,
                                 bool with_kurtosis) {
    const pcr_figures seen = pcr_kernels()->figures(values, n_rows, origin, 1 / (double)n_rows);
    pcr_column_moments found = {
        .mean = seen.mean, .minimum = seen.minimum, .maximum = seen.maximum};
    pcr_kernels()->center(values, n_rows, origin, found.mean);
    for (int64_t i = n_rows; i % PCR_LANES != 0; i++)
        values[i] = 0;
    for (int64_t i = 0; with_kurtosis && i < n_rows; i++) {
        const double square = values[i] * values[i];
        found.squares += square;
        found.cubes += square * values[i];
        found.fourth_powers += square * square;
    }
    return found;
}

/* Join two sets of rows, which are the shares a and b of n in all. */
static pcr_column_moments join_column(pcr_column_moments x, pcr_column_moments y, double a,
                                      double b, double n) {
    const double d = y.mean - x.mean, between = n * a * b * d * d;
    return (pcr_column_moments){.mean = x.mean + b * d,
                                .minimum = pcr_lesser(x.minimum, y.minimum),
                                .maximum = pcr_greater(x.maximum, y.maximum),
                                .squares = x.squares + y.squares + between,
                                .cubes = x.cubes + y.cubes + between * d * (a - b) +
                                         3 * d * (a * y.squares - b * x.squares),
                                .fourth_powers =
                                    x.fourth_powers + y.fourth_powers +
                                    between * d * d * (a * a - a * b + b * b) +
                                    6 * d * d * (a * a * y.squares + b * b * x.squares) +
                                    4 * d * (a * y.cubes - b * x.cubes)};
}

/* Take in further rows, whose products about their own means have been added already. */
static void join(pcr_moments *moments, int64_t count, const pcr_column_moments *further,
                 int64_t n_further, double *shifts) {
    const double n = (double)(moments->n_rows + n_further);
    const double a = (double)moments->n_rows / n, b = (double)n_further / n;
    if (moments->n_rows == 0) {
        memcpy(moments->columns, further, (size_t)count * sizeof *further);
    } else {
        for (int64_t k = 0; k < count; k++) {
            shifts[k] = further[k].mean - moments->columns[k].mean;
            moments->columns[k] = join_column(moments->columns[k], further[k], a, b, n);
        }
        for (int64_t i = 0; i < count; i++)
            for (int64_t j = 0; j <= i; j++)
                moments->products[i * count + j] += n * a * b * shifts[i] * shifts[j];
    }
    moments->n_rows += n_further;
}

static pcrem_status sum_task(void *context, int64_t worker_index, int64_t task) {
    const moments_pass *pass = context;
    moments_worker *worker = &pass->workers[worker_index];
    const pcr_columns columns = pass->columns;
    const int64_t end =
        pcr_min((task + 1) * PCR_TASK_ROWS, pcrem_dataset_row_count(columns.dataset));
    worker->task.n_rows = 0;
    memset(worker->task.products, 0, (size_t)(columns.count * columns.count) * sizeof(double));
    for (int64_t first = task * PCR_TASK_ROWS; first < end; first += BLOCK_ROWS) {
        const int64_t n_rows = pcr_min(BLOCK_ROWS, end - first);
        PCR_TRY(pcr_dataset_read(columns.dataset, columns.count, columns.indices, first, n_rows,
                                 worker->block, BLOCK_STRIDE));
        for (int64_t k = 0; k < columns.count; k++)
            worker->block_columns[k] = center(worker->block + k * BLOCK_STRIDE, n_rows,
                                              pass->origin[k], pass->with_kurtosis);
        pcr_kernels()->add_gram(&(pcr_block){n_rows, columns.count, BLOCK_STRIDE, worker->block},
                                worker->task.products);
        join(&worker->task, columns.count, worker->block_columns, n_rows, worker->shifts);
    }
    return PCREM_OK;
}

static pcrem_status merge_task(void *context, int64_t worker_index, int64_t) {
    moments_pass *pass = context;
    const moments_worker *worker = &pass->workers[worker_index];
    const int64_t count = pass->columns.count;
    for (int64_t i = 0; i < count; i++)
        for (int64_t j = 0; j <= i; j++)
            pass->total.products[i * count + j] += worker->task.products[i * count + j];
    join(&pass->total, count, worker->task.columns, worker->task.n_rows, worker->shifts);
    return PCREM_OK;
}

/* The first row; among ranks, the greatest of their first values. */
static pcrem_status choose_origin(pcr_team *team, const moments_pass *pass) {
    const pcr_columns columns = pass->columns;
    for (int64_t k = 0; k < columns.count; k++)
        pass->origin[k] = -INFINITY;
    if (pcrem_dataset_row_count(columns.dataset) > 0)
        PCR_TRY(pcr_dataset_read(columns.dataset, columns.count, columns.indices, 0, 1,
                                 pass->origin, 1));
    return pcr_team_combine(team, ">", columns.count, pass->origin);
}

/* Take the sums of n rows about a centre that lies d below their mean, and leave a mean of 0. */
static pcr_column_moments move_center(pcr_column_moments x, double d, double n) {
    return (pcr_column_moments){
        .minimum = n > 0 ? x.minimum : INFINITY,
        .maximum = n > 0 ? x.maximum : -INFINITY,
        .squares = x.squares + n * d * d,
        .cubes = x.cubes + d * (3 * x.squares + n * d * d),
        .fourth_powers = x.fourth_powers + d * (4 * x.cubes + d * (6 * x.squares + n * d * d))};
}

/* Sums about one centre simply add, so the ranks first find the mean of all. */
static pcrem_status join_ranks(pcr_team *team, pcr_moments *moments, int64_t count,
                               pcr_arena *scratch) {
    double *means = PCR_TAKE(scratch, double, count), *shifts = PCR_TAKE(scratch, double, count);
    PCR_TRY(pcr_arena_check(scratch));
    const double n = (double)moments->n_rows;
    int64_t first;
    PCR_TRY(pcr_team_locate(team, moments->n_rows, &first, &moments->n_rows));
    for (int64_t k = 0; k < count; k++)
        means[k] = n / (double)moments->n_rows * moments->columns[k].mean;
    PCR_TRY(pcr_team_combine(team, "+", count, means));
    for (int64_t i = 0; i < count; i++) {
        shifts[i] = moments->columns[i].mean - means[i];
        moments->columns[i] = move_center(moments->columns[i], shifts[i], n);
        for (int64_t j = 0; j <= i; j++)
            moments->products[i * count + j] += n * shifts[i] * shifts[j];
    }
    PCR_TRY(pcr_team_combine(team, "+<>+++", count, moments->columns));
    for (int64_t k = 0; k < count; k++)
        moments->columns[k].mean = means[k];
    return pcr_team_combine(team, "+", count * count, moments->products);
}

static pcr_moments take_moments(pcr_arena *arena, int64_t count) {
    return (pcr_moments){.columns = PCR_TAKE(arena, pcr_column_moments, count),
                         .products = PCR_TAKE(arena, double, (count * count))};
}

static pcrem_status run_pass(const pcr_job *job, moments_pass *pass, pcr_arena *scratch) {
    const pcr_columns columns = pass->columns;
    const int64_t n_tasks = pcr_divide_up(pcrem_dataset_row_count(columns.dataset), PCR_TASK_ROWS);
    const int64_t n_workers = pcr_min(job->n_workers, n_tasks);
    pass->origin = PCR_TAKE(scratch, double, columns.count);
    pass->workers = PCR_TAKE(scratch, moments_worker, n_workers);
    for (int64_t w = 0; pass->workers && w < n_workers; w++)
        pass->workers[w] =
            (moments_worker){.block = PCR_TAKE(scratch, double, (columns.count * BLOCK_STRIDE)),
                             .shifts = PCR_TAKE(scratch, double, columns.count),
                             .block_columns = PCR_TAKE(scratch, pcr_column_moments, columns.count),
                             .task = take_moments(scratch, columns.count)};
    PCR_TRY(pcr_arena_check(scratch));
    PCR_TRY(choose_origin(job->team, pass));
    PCR_TRY(pcr_job_run(job, n_tasks, sum_task, merge_task, pass));
    if (job->team)
        PCR_TRY(join_ranks(job->team, &pass->total, columns.count, scratch));
    for (int64_t k = 0; k < columns.count; k++) {
        pass->total.columns[k].mean += pass->origin[k];
        pass->total.columns[k].squares = pass->total.products[k * columns.count + k];
    }
    return PCREM_OK;
}

pcrem_status pcr_find_moments(const pcr_job *job, pcr_columns columns, bool with_kurtosis,
                              pcr_arena *arena, pcr_moments *moments) {
    moments_pass pass = {.columns = columns,
                         .with_kurtosis = with_kurtosis,
                         .total = take_moments(arena, columns.count)};
    PCR_TRY(pcr_arena_check(arena));
    pcr_arena scratch = {};
    const pcrem_status status = run_pass(job, &pass, &scratch);
    pcr_arena_free(&scratch);
    *moments = pass.total;
    return status;
}
