/* Exact medians without sorting or copying a column. Each pass counts the values of a bracket into
 * bins, and the bin that holds the middle becomes the next bracket. Bins divide the doubles' bit
 * patterns evenly, so a pass settles ten of the 64 bits however the values are spread. */
#include "core/numbers.h"
#include "pca/statistics.h"

#include <math.h>

enum { N_BINS = 1024, MOST_PASSES = 7, BLOCK_ROWS = 1024 };

typedef struct {
    double count, minimum, maximum;
} bin;

static const char bin_fields[] = "+<>";

typedef struct {
    double low, high; /* both middle values lie between these; equal once the median is known */
    int64_t n_below;
} bracket;

typedef struct {
    pcr_columns columns;
    int64_t n_rows; /* of all ranks */
    int64_t n_workers;
    bracket *brackets;
    int64_t n_open, *open; /* the dataset's columns whose brackets are open, read together */
    bin *bins;             /* workers × columns × N_BINS */
    double *blocks;        /* workers × columns × BLOCK_ROWS */
} median_search;

/* An integer that sorts as the number does. */
static uint64_t sort_key(double value) {
    const uint64_t sign = UINT64_C(1) << 63;
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits & sign ? sign - (bits ^ sign) : sign + bits;
}

static void count_block(const double *values, int64_t n_rows, bracket within, bin *bins) {
    const uint64_t low = sort_key(within.low), width = sort_key(within.high) - low;
    int shift = 0;
    while (width >> shift >= N_BINS)
        shift++;
    for (int64_t i = 0; i < n_rows; i++) {
        const uint64_t offset = sort_key(values[i]) - low;
        if (offset > width)
            continue;
        bin *into = &bins[offset >> shift];
        *into = (bin){into->count + 1, pcr_lesser(into->minimum, values[i]),
                      pcr_greater(into->maximum, values[i])};
    }
}

static bool is_open(bracket within) { return within.low < within.high; }

static pcrem_status count_task(void *context, int64_t worker, int64_t task) {
    const median_search *search = context;
    const pcr_columns columns = search->columns;
    const int64_t end =
        pcr_min((task + 1) * PCR_TASK_ROWS, pcrem_dataset_row_count(columns.dataset));
    double *block = search->blocks + worker * columns.count * BLOCK_ROWS;
    for (int64_t first = task * PCR_TASK_ROWS; first < end; first += BLOCK_ROWS) {
        const int64_t n_rows = pcr_min(BLOCK_ROWS, end - first);
        PCR_TRY(pcr_dataset_read(columns.dataset, search->n_open, search->open, first, n_rows,
                                 block, BLOCK_ROWS));
        for (int64_t k = 0, n_counted = 0; k < columns.count; k++)
            if (is_open(search->brackets[k]))
                count_block(block + n_counted++ * BLOCK_ROWS, n_rows, search->brackets[k],
                            search->bins + (worker * columns.count + k) * N_BINS);
    }
    return PCREM_OK;
}

/* One pass, which leaves the counts of all workers and ranks in the first worker's bins. */
static pcrem_status count_rows(const pcr_job *job, median_search *search, int64_t n_tasks) {
    const int64_t n_bins = search->columns.count * N_BINS;
    for (int64_t i = 0; i < search->n_workers * n_bins; i++)
        search->bins[i] = (bin){0, INFINITY, -INFINITY};
    search->n_open = 0;
    for (int64_t k = 0; k < search->columns.count; k++)
        if (is_open(search->brackets[k]))
            search->open[search->n_open++] = search->columns.indices[k];
    PCR_TRY(pcr_job_run(job, n_tasks, count_task, nullptr, search));
    for (int64_t worker = 1; worker < search->n_workers; worker++)
        pcr_combine(bin_fields, n_bins, search->bins, search->bins + worker * n_bins);
    return pcr_team_combine(job->team, bin_fields, n_bins, search->bins);
}

static bracket narrow(const median_search *search, int64_t column) {
    const int64_t lower_rank = (search->n_rows - 1) / 2, upper_rank = search->n_rows / 2;
    bracket next = search->brackets[column];
    int64_t n_below = next.n_below;
    for (int64_t index = 0; index < N_BINS; index++) {
        const bin found = search->bins[column * N_BINS + index];
        const int64_t count = (int64_t)found.count;
        if (n_below <= lower_rank && lower_rank < n_below + count)
            next = (bracket){found.minimum, found.maximum, n_below};
        else if (n_below == upper_rank && count > 0) /* the middle lies between two bins */
            next.low = next.high = (next.high + found.minimum) / 2;
        n_below += count;
    }
    return next;
}

static pcrem_status search_medians(const pcr_job *job, median_search *search, int64_t n_tasks) {
    pcr_job part = *job;
    const double share = (job->to - job->from) / MOST_PASSES;
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        pcr_job_cover(&part, job->from + pass * share, job->from + (pass + 1) * share);
        PCR_TRY(count_rows(&part, search, n_tasks));
        for (int64_t k = 0; k < search->columns.count; k++)
            if (is_open(search->brackets[k]))
                search->brackets[k] = narrow(search, k);
    }
    return PCREM_OK;
}

pcrem_status pcr_find_medians(const pcr_job *job, pcr_columns columns,
                              const pcr_column_moments *moments, double *medians) {
    pcr_arena arena = {};
    median_search search = {.columns = columns};
    const int64_t n_own = pcrem_dataset_row_count(columns.dataset);
    const int64_t n_tasks = pcr_divide_up(n_own, PCR_TASK_ROWS);
    int64_t first;
    PCR_TRY(pcr_team_locate(job->team, n_own, &first, &search.n_rows));
    search.n_workers = pcr_max(1, pcr_min(job->n_workers, n_tasks));
    search.brackets = PCR_TAKE(&arena, bracket, columns.count);
    search.bins = PCR_TAKE(&arena, bin, (search.n_workers * columns.count * N_BINS));
    search.blocks = PCR_TAKE(&arena, double, (search.n_workers * columns.count * BLOCK_ROWS));
    search.open = PCR_TAKE(&arena, int64_t, columns.count);
    pcrem_status status = pcr_arena_check(&arena);
    for (int64_t k = 0; status == PCREM_OK && k < columns.count; k++)
        search.brackets[k] = (bracket){moments[k].minimum, moments[k].maximum, 0};
    if (status == PCREM_OK)
        status = search_medians(job, &search, n_tasks);
    for (int64_t k = 0; status == PCREM_OK && k < columns.count; k++)
        medians[k] = search.brackets[k].low;
    pcr_arena_free(&arena);
    return status;
}
