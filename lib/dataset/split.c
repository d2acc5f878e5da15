#include "dataset/split.h"

#include "core/numbers.h"
#include "core/random.h"
#include "dataset/handle.h"
#include "dataset/tally.h"

#include <inttypes.h>
#include <math.h>

pcr_split pcr_split_from_options(const pcrem_options *options) {
    const pcr_split_kind kind = (pcr_split_kind)pcr_option_integer(options, PCR_OPTION_SPLIT);
    /* The paper trains on a random half. */
    const bool halves = kind == PCR_SPLIT_RANDOM && pcr_options_follow_paper(options);
    return (pcr_split){kind, pcr_option_integer(options, PCR_OPTION_SEED),
                       pcr_option_number_or(options, PCR_OPTION_TEST_SHARE, halves ? 0.4 : 0.2),
                       pcr_option_number(options, PCR_OPTION_VALIDATION_SHARE)};
}

/* How many of `count` things are not held out. Given two or more, each side gets one at least. */
static int64_t count_not_held(int64_t count, double test_share) {
    return pcr_max(1, count - pcr_max(1, llround(test_share * (double)count)));
}

static pcrem_status cut_at_time(const pcr_share *share, double test_share, pcr_arena *arena,
                                double *first_held, double *share_not_held) {
    const char *label = share->rows->label;
    const int64_t column = pcr_dataset_find(share->rows, "t");
    if (column < 0)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "%s has no column 't' to split by time; load with the option rename set "
                        "to, say, Time=t, or set the option split to order or random",
                        label);
    int64_t n_times = 0;
    pcr_tally *times = NULL;
    PCR_TRY(pcr_share_tally(share, column, arena, &n_times, &times));
    if (n_times < 2)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "a split by time needs two times or more, but column 't' of %s has %" PRId64
                        "; set the option split to random",
                        label, n_times);
    const int64_t n_early = count_not_held(n_times, test_share);
    int64_t n_early_rows = 0;
    for (int64_t i = 0; i < n_early; i++)
        n_early_rows += times[i].n_rows;
    *first_held = times[n_early].value;
    *share_not_held = (double)n_early_rows / (double)share->total;
    return PCREM_OK;
}

static pcrem_status find_first_held(const pcr_share *share, pcr_split split, double *first_held,
                                    double *share_not_held) {
    if (split.kind == PCR_SPLIT_TIME) {
        pcr_arena arena = {0};
        const pcrem_status status =
            cut_at_time(share, split.test_share, &arena, first_held, share_not_held);
        pcr_arena_free(&arena);
        return status;
    }
    *first_held = *share_not_held = 1 - split.test_share;
    if (split.kind == PCR_SPLIT_ORDER) {
        const int64_t n_rows = pcr_max(1, share->total);
        *first_held = (double)count_not_held(n_rows, split.test_share);
        *share_not_held = *first_held / (double)n_rows;
    }
    return PCREM_OK;
}

pcrem_status pcr_split_place(const pcr_share *share, pcr_split split, pcr_cut *cut) {
    *cut = (pcr_cut){.first_row = share->first, .n_rows = share->rows->n_rows};
    double share_not_held = 0;
    PCR_TRY(find_first_held(share, split, &cut->first_held, &share_not_held));
    const double rounding = 1e-9;
    if (share_not_held - split.validation_share < rounding)
        return PCR_FAIL(PCREM_ERR_ARGUMENT,
                        "holding out %.3g of the rows and validating on %.3g leaves no training "
                        "rows; lower the option test_share or validation_share",
                        1 - share_not_held, split.validation_share);
    cut->validation_chance =
        split.validation_share / (split.kind == PCR_SPLIT_RANDOM ? 1 : share_not_held);
    return PCREM_OK;
}

typedef struct {
    const pcrem_dataset *dataset;
    pcr_split_kind kind;
    pcr_cut cut;
    pcrem_rows wanted;
    uint64_t key;
    int64_t time_column;
} split_rule;

static pcrem_status keep_part(void *context, int64_t first, int64_t count, bool *keep) {
    const split_rule rule = *(const split_rule *)context;
    const bool wants_held = rule.wanted == PCREM_ROWS_HELD_OUT;
    const bool wants_validation = rule.wanted == PCREM_ROWS_VALIDATION;
    double times[PCR_CHUNK_ROWS] = {0};
    if (rule.kind == PCR_SPLIT_TIME)
        PCR_TRY(pcr_dataset_read(rule.dataset, 1, &rule.time_column, first, count, times, 0));
    for (int64_t i = 0, row = rule.cut.first_row + first; i < count; i++, row++) {
        const double draw = pcr_random_unit(rule.key, (uint64_t)row);
        const double position = rule.kind == PCR_SPLIT_RANDOM ? draw
                                : rule.kind == PCR_SPLIT_TIME ? times[i]
                                                              : (double)row;
        const bool held = position >= rule.cut.first_held;
        const bool validates = draw < rule.cut.validation_chance;
        keep[i] = wants_held ? held : !held & (validates == wants_validation);
    }
    return PCREM_OK;
}

pcrem_status pcr_split_part(const pcrem_dataset *dataset, pcr_split split, pcr_cut cut,
                            pcrem_rows rows, pcrem_dataset **view) {
    if ((unsigned)rows > PCREM_ROWS_HELD_OUT)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "%d is not a pcrem_rows", (int)rows);
    split_rule rule = {dataset, split.kind, cut, rows, pcr_random_key(split.seed, PCR_STREAM_SPLIT),
                       -1};
    if (rows == PCREM_ROWS_ALL || dataset->n_rows == 0)
        return pcr_dataset_keep(dataset, NULL, NULL, view);
    if (split.kind == PCR_SPLIT_TIME)
        PCR_TRY(pcr_dataset_require(dataset, "t", &rule.time_column));
    return pcr_dataset_keep(dataset, keep_part, &rule, view);
}

pcrem_status pcr_split_view(const pcr_share *share, pcr_split split, pcrem_rows rows,
                            pcrem_dataset **view) {
    pcr_cut cut = {0};
    if (rows != PCREM_ROWS_ALL)
        PCR_TRY(pcr_split_place(share, split, &cut));
    return pcr_split_part(share->rows, split, cut, rows, view);
}

pcrem_status pcrem_dataset_split(const pcrem_dataset *dataset, const pcrem_options *options,
                                 pcrem_rows rows, pcrem_dataset **view) {
    PCR_ALL_NEED_OUTPUT(options, view);
    PCR_ALL_NEED(options, dataset);
    pcr_job job;
    pcr_share share = {0};
    pcrem_dataset *made = NULL;
    pcrem_status status = pcr_job_begin_together(&job, options, "splitting");
    if (status == PCREM_OK)
        status = pcr_share_open(job.team, dataset, &share);
    if (status == PCREM_OK)
        status = pcr_split_view(&share, pcr_split_from_options(options), rows, &made);
    status = pcr_job_end_together(&job, status);
    pcr_release(share.rows);
    return PCR_DELIVER(status, made, view);
}
