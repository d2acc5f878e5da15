#include "dataset/split.h"

#include "core/numbers.h"
#include "core/random.h"
#include "dataset/handle.h"
#include "dataset/tally.h"

#include <inttypes.h>
#include <math.h>

/* Each row has a draw in [0, 1). It is held out if its position (its time, its index or that draw)
 * is at least first_held, and otherwise validates if the draw is below validation_chance. */
typedef struct {
    const pcrem_dataset *dataset;
    pcr_split_kind kind;
    pcrem_rows wanted;
    uint64_t key;
    int64_t time_column;
    double first_held, share_not_held, validation_chance;
} split_rule;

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

static pcrem_status cut_at_time(split_rule *rule, double test_share, pcr_arena *arena) {
    const pcrem_dataset *dataset = rule->dataset;
    rule->time_column = pcr_dataset_find(dataset, "t");
    if (rule->time_column < 0)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "%s has no column 't' to split by time; load with the option rename set "
                        "to, say, Time=t, or set the option split to order or random",
                        dataset->label);
    int64_t n_times = 0;
    pcr_tally *times = NULL;
    PCR_TRY(pcr_dataset_tally(dataset, rule->time_column, arena, &n_times, &times));
    if (n_times < 2)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "a split by time needs two times or more, but column 't' of %s has %" PRId64
                        "; set the option split to random",
                        dataset->label, n_times);
    const int64_t n_early = count_not_held(n_times, test_share);
    int64_t n_early_rows = 0;
    for (int64_t i = 0; i < n_early; i++)
        n_early_rows += times[i].n_rows;
    rule->first_held = times[n_early].value;
    rule->share_not_held = (double)n_early_rows / (double)dataset->n_rows;
    return PCREM_OK;
}

static pcrem_status place_cut(split_rule *rule, double test_share) {
    if (rule->kind == PCR_SPLIT_TIME) {
        pcr_arena arena = {0};
        const pcrem_status status = cut_at_time(rule, test_share, &arena);
        pcr_arena_free(&arena);
        return status;
    }
    rule->first_held = rule->share_not_held = 1 - test_share;
    if (rule->kind == PCR_SPLIT_ORDER) {
        const int64_t n_rows = pcr_max(1, rule->dataset->n_rows);
        rule->first_held = (double)count_not_held(n_rows, test_share);
        rule->share_not_held = rule->first_held / (double)n_rows;
    }
    return PCREM_OK;
}

static pcrem_status keep_part(void *context, int64_t first, int64_t count, bool *keep) {
    const split_rule rule = *(const split_rule *)context;
    const bool wants_held = rule.wanted == PCREM_ROWS_HELD_OUT;
    const bool wants_validation = rule.wanted == PCREM_ROWS_VALIDATION;
    double times[PCR_CHUNK_ROWS] = {0};
    if (rule.kind == PCR_SPLIT_TIME)
        PCR_TRY(pcr_dataset_read(rule.dataset, 1, &rule.time_column, first, count, times, 0));
    for (int64_t i = 0; i < count; i++) {
        const double draw = pcr_random_unit(rule.key, (uint64_t)(first + i));
        const double position = rule.kind == PCR_SPLIT_RANDOM ? draw
                                : rule.kind == PCR_SPLIT_TIME ? times[i]
                                                              : (double)(first + i);
        const bool held = position >= rule.first_held, validates = draw < rule.validation_chance;
        keep[i] = wants_held ? held : !held & (validates == wants_validation);
    }
    return PCREM_OK;
}

pcrem_status pcr_split_view(const pcrem_dataset *dataset, pcr_split split, pcrem_rows rows,
                            pcrem_dataset **view) {
    if (rows == PCREM_ROWS_ALL)
        return pcr_dataset_keep(dataset, NULL, NULL, view);
    if ((unsigned)rows > PCREM_ROWS_HELD_OUT)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "%d is not a pcrem_rows", (int)rows);
    split_rule rule = {.dataset = dataset,
                       .kind = split.kind,
                       .wanted = rows,
                       .key = pcr_random_key(split.seed, PCR_STREAM_SPLIT)};
    PCR_TRY(place_cut(&rule, split.test_share));
    const double rounding = 1e-9;
    if (rule.share_not_held - split.validation_share < rounding)
        return PCR_FAIL(PCREM_ERR_ARGUMENT,
                        "holding out %.3g of the rows and validating on %.3g leaves no training "
                        "rows; lower the option test_share or validation_share",
                        1 - rule.share_not_held, split.validation_share);
    rule.validation_chance =
        split.validation_share / (split.kind == PCR_SPLIT_RANDOM ? 1 : rule.share_not_held);
    return pcr_dataset_keep(dataset, keep_part, &rule, view);
}

pcrem_status pcrem_dataset_split(const pcrem_dataset *dataset, const pcrem_options *options,
                                 pcrem_rows rows, pcrem_dataset **view) {
    PCR_NEED_OUTPUT(view);
    PCR_NEED(dataset);
    return pcr_split_view(dataset, pcr_split_from_options(options), rows, view);
}
