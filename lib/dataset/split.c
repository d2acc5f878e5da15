#include "dataset/split.h"

#include "core/numbers.h"
#include "core/random.h"
#include "dataset/handle.h"
#include "dataset/tally.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* With fewer cases or snapshots, the model would lack too much of what the data has to teach. */
enum { FEWEST_CASES = 10, FEWEST_SNAPSHOTS = 25, FEWEST_ROWS_PER_GROUP = 20 };

/* Two kinds of split keep together the rows that agree in a column. */
static const struct {
    const char *description, *column, *group, *usual_name;
} kinds[] = {[PCR_SPLIT_RANDOM] = {"rows drawn at random", nullptr, nullptr, nullptr},
             [PCR_SPLIT_TIME] = {"the last times", "t", "time", "Time"},
             [PCR_SPLIT_ORDER] = {"the last rows", nullptr, nullptr, nullptr},
             [PCR_SPLIT_CASE] = {"whole cases", "case", "case", "run"}};

const char *pcr_split_description(pcr_split split) { return kinds[split.kind].description; }

/* Change to a kind of split if the data has enough of its groups. */
static pcrem_status prefer(const pcr_share *share, pcr_split_kind grouped, int64_t fewest,
                           pcr_split_kind *kind) {
    const int64_t column = pcr_dataset_find(share->rows, kinds[grouped].column);
    if (column < 0)
        return PCREM_OK;
    pcr_arena arena = {};
    int64_t count = 0;
    pcr_tally *groups = nullptr;
    const pcrem_status status = pcr_share_tally(share, column, &arena, &count, &groups);
    pcr_arena_free(&arena);
    if (count >= fewest && share->total >= FEWEST_ROWS_PER_GROUP * count)
        *kind = grouped;
    return status;
}

/* Neighbours in a trajectory or a snapshot are nearly copies, so a model that has seen some of them
 * is hardly tested by the rest. Only a field's times are snapshots: a reactor's last are burnt out.
 */
static pcrem_status choose_kind(const pcr_share *share, pcr_split_kind *kind) {
    PCR_TRY(prefer(share, PCR_SPLIT_CASE, FEWEST_CASES, kind));
    const bool is_field = pcr_dataset_find(share->rows, "x") >= 0;
    return *kind == PCR_SPLIT_RANDOM && is_field
               ? prefer(share, PCR_SPLIT_TIME, FEWEST_SNAPSHOTS, kind)
               : PCREM_OK;
}

pcrem_status pcr_split_choose(const pcr_share *share, const pcrem_options *options,
                              pcr_split *split) {
    pcr_split_kind kind = (pcr_split_kind)pcr_option_integer(options, PCR_OPTION_SPLIT);
    if (!pcr_option_is_set(options, PCR_OPTION_SPLIT) && !pcr_options_follow_paper(options))
        PCR_TRY(choose_kind(share, &kind));
    /* The paper trains on a random half. */
    const bool halves = kind == PCR_SPLIT_RANDOM && pcr_options_follow_paper(options);
    *split = (pcr_split){kind, pcr_option_integer(options, PCR_OPTION_SEED),
                         pcr_option_number_or(options, PCR_OPTION_TEST_SHARE, halves ? 0.4 : 0.2),
                         pcr_option_number(options, PCR_OPTION_VALIDATION_SHARE)};
    return PCREM_OK;
}

/* How many of `count` things are not held out. Given two or more, each side gets one at least. */
static int64_t count_not_held(int64_t count, double test_share) {
    return pcr_max(1, count - pcr_max(1, llround(test_share * (double)count)));
}

/* Times keep their order. Numbered cases step round a circle by the golden ratio, so that those on
 * any arc are spread over the sweep; a few drawn at random may all be of one temperature. */
static double group_position(pcr_split split, double value) {
    if (split.kind == PCR_SPLIT_TIME)
        return value;
    const double number = floor(fmod(fabs(value), 0x1p32));
    const double rest = value - number + 0.0; /* -0 + 0 is 0 */
    uint64_t bits;
    memcpy(&bits, &rest, sizeof bits);
    const uint64_t start = pcr_random(pcr_random_key(split.seed, PCR_STREAM_SPLIT), bits);
    return (double)((start + (uint64_t)number * 0x9e3779b97f4a7c15U) >> 11);
}

static pcrem_status cut_between_groups(const pcr_share *share, pcr_split split, pcr_arena *arena,
                                       double *first_held, double *share_not_held) {
    const char *label = share->rows->label, *name = kinds[split.kind].column,
               *group = kinds[split.kind].group;
    const int64_t column = pcr_dataset_find(share->rows, name);
    if (column < 0)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "%s has no column '%s' to split by %s; load with the option rename set "
                        "to, say, %s=%s, or set the option split to order or random",
                        label, name, group, kinds[split.kind].usual_name, name);
    int64_t count = 0;
    pcr_tally *groups = nullptr;
    PCR_TRY(pcr_share_tally(share, column, arena, &count, &groups));
    if (count < 2)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "a split by %s needs two %ss or more, but column '%s' of %s has %" PRId64
                        "; set the option split to random",
                        group, group, name, label, count);
    for (int64_t i = 0; i < count; i++)
        groups[i].value = group_position(split, groups[i].value);
    qsort(groups, (size_t)count, sizeof *groups, pcr_compare_doubles); /* by the first member */
    const int64_t n_kept = count_not_held(count, split.test_share);
    int64_t n_kept_rows = 0;
    for (int64_t i = 0; i < n_kept; i++)
        n_kept_rows += groups[i].n_rows;
    *first_held = groups[n_kept].value;
    *share_not_held = (double)n_kept_rows / (double)share->total;
    return PCREM_OK;
}

static pcrem_status find_first_held(const pcr_share *share, pcr_split split, double *first_held,
                                    double *share_not_held) {
    if (kinds[split.kind].column) {
        pcr_arena arena = {};
        const pcrem_status status =
            cut_between_groups(share, split, &arena, first_held, share_not_held);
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
    pcr_split split;
    pcr_cut cut;
    pcrem_rows wanted;
    uint64_t key;
    int64_t group_column; /* or -1 */
} split_rule;

static pcrem_status keep_part(void *context, int64_t first, int64_t count, bool *keep) {
    const split_rule rule = *(const split_rule *)context;
    const bool wants_held = rule.wanted == PCREM_ROWS_HELD_OUT;
    const bool wants_validation = rule.wanted == PCREM_ROWS_VALIDATION;
    double groups[PCR_CHUNK_ROWS] = {};
    if (rule.group_column >= 0)
        PCR_TRY(pcr_dataset_read(rule.dataset, 1, &rule.group_column, first, count, groups, 0));
    for (int64_t i = 0, row = rule.cut.first_row + first; i < count; i++, row++) {
        const double draw = pcr_random_unit(rule.key, (uint64_t)row);
        const double position = rule.split.kind == PCR_SPLIT_RANDOM ? draw
                                : rule.split.kind == PCR_SPLIT_ORDER
                                    ? (double)row
                                    : group_position(rule.split, groups[i]);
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
    split_rule rule = {dataset, split, cut, rows, pcr_random_key(split.seed, PCR_STREAM_SPLIT), -1};
    if (rows == PCREM_ROWS_ALL || dataset->n_rows == 0)
        return pcr_dataset_keep(dataset, nullptr, nullptr, view);
    if (kinds[split.kind].column)
        PCR_TRY(pcr_dataset_require(dataset, kinds[split.kind].column, &rule.group_column));
    return pcr_dataset_keep(dataset, keep_part, &rule, view);
}

pcrem_status pcr_split_view(const pcr_share *share, pcr_split split, pcrem_rows rows,
                            pcrem_dataset **view) {
    pcr_cut cut = {};
    if (rows != PCREM_ROWS_ALL)
        PCR_TRY(pcr_split_place(share, split, &cut));
    return pcr_split_part(share->rows, split, cut, rows, view);
}

pcrem_status pcrem_dataset_split(const pcrem_dataset *dataset, const pcrem_options *options,
                                 pcrem_rows rows, pcrem_dataset **view) {
    PCR_ALL_NEED_OUTPUT(options, view);
    PCR_ALL_NEED(options, dataset);
    pcr_job job;
    pcr_share share = {};
    pcr_split split;
    pcrem_dataset *made = nullptr;
    pcrem_status status = pcr_job_begin_together(&job, options, "splitting");
    if (status == PCREM_OK)
        status = pcr_share_open(job.team, dataset, &share);
    if (status == PCREM_OK)
        status = pcr_split_choose(&share, options, &split);
    if (status == PCREM_OK)
        status = pcr_split_view(&share, split, rows, &made);
    status = pcr_job_end_together(&job, status);
    pcr_release(share.rows);
    return PCR_DELIVER(status, made, view);
}
