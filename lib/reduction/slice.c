#include "reduction/slice.h"

#include "core/numbers.h"
#include "core/text.h"
#include "dataset/roles.h"
#include "dataset/tally.h"

#include <math.h>

enum { SURVEYED_ROWS = 200000 };

typedef struct {
    int64_t n_rows, count; /* both 0 if there is no such column */
    pcr_tally *tallies;
} survey;

/* The distinct values of a column, in a sample of the slice so far. */
static pcrem_status survey_column(pcr_arena *arena, const pcr_slice *slice, const char *name,
                                  survey *found) {
    *found = (survey){};
    const int64_t column = pcr_dataset_find(slice->share.rows, name);
    if (column < 0 || pcr_dataset_role(slice->share.rows, column) != PCR_ROLE_COORDINATE)
        return PCREM_OK;
    pcr_share sample;
    pcrem_status status = pcr_share_sample(&slice->share, SURVEYED_ROWS, 0, &sample);
    found->n_rows = sample.total;
    if (status == PCREM_OK)
        status = pcr_share_tally(&sample, column, arena, &found->count, &found->tallies);
    pcr_release(sample.rows);
    return status;
}

static double extent(survey column) {
    return column.count > 0 ? column.tallies[column.count - 1].value - column.tallies[0].value : 0;
}

static pcrem_status narrow(pcr_slice *slice, const char *name, double low, double high) {
    const size_t length = strlen(slice->where);
    pcr_format(slice->where + length, sizeof slice->where - length, "%s %s %s %.4g",
               length ? "," : " at", name, low == high ? "=" : "≈", (low + high) / 2);
    pcrem_dataset *whole = slice->share.rows;
    const pcrem_status status = pcrem_dataset_filter(whole, name, low, high, &slice->share.rows);
    pcr_release(whole);
    PCR_TRY(status);
    return pcr_share_locate(&slice->share);
}

/* The last value with at least half as many rows as any, which passes over a cut-off snapshot. */
static int64_t last_full(survey column) {
    int64_t last = 0, most = 0;
    for (int64_t i = 0; i < column.count; i++) {
        most = pcr_max(most, column.tallies[i].n_rows);
        if (2 * column.tallies[i].n_rows >= most)
            last = i;
    }
    return last;
}

static int64_t nearest(survey column, double wanted) {
    int64_t i = 0;
    while (i + 1 < column.count &&
           (column.tallies[i].value + column.tallies[i + 1].value) / 2 <= wanted)
        i++;
    return i;
}

/* Keep the rows with one value of a column: that nearest to `wanted`, unless that is NaN. */
static pcrem_status fix_column(pcr_arena *arena, pcr_slice *slice, const char *name,
                               double wanted) {
    survey column;
    PCR_TRY(survey_column(arena, slice, name, &column));
    if (column.count < 2)
        return PCREM_OK;
    const int64_t chosen = isnan(wanted) ? last_full(column) : nearest(column, wanted);
    const double value = column.tallies[chosen].value;
    return narrow(slice, name, value, value);
}

/* Cut across the shortest axis, in the middle, taking at least half a layer of a cubic mesh. */
static pcrem_status cut_plane(pcr_slice *slice, const survey *axes) {
    int across = 2;
    for (int i = 1; i >= 0; i--)
        if (extent(axes[i]) < extent(axes[across]))
            across = i;
    const char *name = slice->axes[across];
    for (int i = across; i < 2; i++)
        slice->axes[i] = slice->axes[i + 1];
    slice->n_axes = 2;

    const survey column = axes[across];
    const pcr_tally *tallies = column.tallies;
    const double layer = (double)column.n_rows / cbrt((double)slice->share.total);
    int64_t low = nearest(column, tallies[0].value + extent(column) / 2), high = low;
    for (int64_t n_rows = tallies[low].n_rows;
         (double)n_rows < layer / 2 && low > 0 && high + 1 < column.count;)
        n_rows += tallies[--low].n_rows + tallies[++high].n_rows;
    return narrow(slice, name, tallies[low].value, tallies[high].value);
}

static pcrem_status choose(pcr_arena *arena, double time, pcr_slice *slice) {
    static const char *const names[] = {"x", "y", "z"};
    PCR_TRY(fix_column(arena, slice, "case", NAN));
    PCR_TRY(fix_column(arena, slice, "t", time));
    survey axes[3];
    for (int i = 0; i < 3; i++)
        PCR_TRY(survey_column(arena, slice, names[i], &axes[i]));
    /* The cell centres of a mesh one cell deep differ by rounding. */
    const double least = 1e-6 * fmax(extent(axes[0]), fmax(extent(axes[1]), extent(axes[2])));
    slice->n_axes = 0;
    for (int i = 0; i < 3; i++)
        if (axes[i].tallies && extent(axes[i]) > least)
            slice->axes[slice->n_axes++] = names[i];
    return slice->n_axes == 3 ? cut_plane(slice, axes) : PCREM_OK;
}

pcrem_status pcr_choose_slice(const pcr_share *data, double time, pcr_slice *slice) {
    *slice = (pcr_slice){.share = *data};
    pcr_retain(data->rows);
    pcr_arena arena = {};
    const pcrem_status status = choose(&arena, time, slice);
    pcr_arena_free(&arena);
    return status;
}
