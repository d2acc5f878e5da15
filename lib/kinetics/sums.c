#include "kinetics/sums.h"

#include "core/numbers.h"

void pcr_triplets_add(pcr_triplets *list, pcr_arena *arena, int64_t row, int64_t column,
                      double weight) {
    if (weight == 0)
        return;
    if (list->count == list->capacity) {
        const int64_t capacity = 2 * list->capacity + 256;
        pcr_triplet *items = PCR_TAKE(arena, pcr_triplet, capacity);
        if (!items)
            return;
        if (list->count > 0)
            memcpy(items, list->items, (size_t)list->count * sizeof *items);
        list->items = items;
        list->capacity = capacity;
    }
    list->items[list->count++] = (pcr_triplet){(int32_t)row, (int32_t)column, weight};
}

/* A counting sort by row or by column, which keeps the order of equals. */
static pcrem_status sort(const pcr_triplet *from, int64_t count, bool by_row, pcr_arena *scratch,
                         pcr_triplet *to) {
    int64_t n_keys = 0;
    for (int64_t i = 0; i < count; i++)
        n_keys = pcr_max(n_keys, (by_row ? from[i].row : from[i].column) + 1);
    int32_t *starts = PCR_TAKE(scratch, int32_t, n_keys + 1);
    PCR_TRY(pcr_arena_check(scratch));
    for (int64_t i = 0; i < count; i++)
        starts[(by_row ? from[i].row : from[i].column) + 1]++;
    for (int64_t key = 1; key < n_keys; key++)
        starts[key] += starts[key - 1];
    for (int64_t i = 0; i < count; i++)
        to[starts[by_row ? from[i].row : from[i].column]++] = from[i];
    return PCREM_OK;
}

static void merge_places(pcr_triplets *list) {
    const pcr_triplet *item = list->items, *end = item + list->count;
    list->count = 0;
    while (item < end) {
        pcr_triplet total = *item++;
        while (item < end && item->row == total.row && item->column == total.column)
            total.weight += item++->weight;
        if (total.weight != 0)
            list->items[list->count++] = total;
    }
}

/* Each span has a row's length as its `row`, and the index of its first term as its `column`. */
static int64_t find_spans(const pcr_triplets *list, pcr_triplet *spans) {
    int64_t count = 0;
    for (int32_t i = 0; i < list->count; i++) {
        if (i == 0 || list->items[i].row != list->items[i - 1].row)
            spans[count++] = (pcr_triplet){.column = i};
        spans[count - 1].row++;
    }
    return count;
}

static pcrem_status lay_out(const pcr_triplets *list, const pcr_triplet *spans, int64_t n_rows,
                            pcr_arena *arena, pcr_sums *sums) {
    int64_t n_runs = 0;
    for (int64_t i = 0; i < n_rows; i++)
        n_runs += i == 0 || spans[i].row != spans[i - 1].row;
    sums->runs = PCR_TAKE(arena, pcr_run, n_runs);
    sums->rows = PCR_TAKE(arena, int32_t, n_rows);
    sums->columns = PCR_TAKE(arena, int32_t, list->count);
    sums->weights = PCR_TAKE(arena, double, list->count);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t i = 0, at = 0; i < n_rows; i++) {
        const pcr_triplet *terms = list->items + spans[i].column;
        const int32_t length = spans[i].row;
        if (i == 0 || length != spans[i - 1].row)
            sums->runs[sums->n_runs++].length = length;
        sums->runs[sums->n_runs - 1].count++;
        sums->rows[i] = terms->row;
        for (int64_t j = 0; j < length; j++, at++) {
            sums->columns[at] = terms[j].column;
            sums->weights[at] = terms[j].weight;
        }
    }
    return PCREM_OK;
}

static pcrem_status build(pcr_triplets *list, pcr_arena *scratch, pcr_arena *arena,
                          pcr_sums *sums) {
    pcr_triplet *spare = PCR_TAKE(scratch, pcr_triplet, list->count);
    PCR_TRY(pcr_arena_check(scratch));
    PCR_TRY(sort(list->items, list->count, false, scratch, spare));
    PCR_TRY(sort(spare, list->count, true, scratch, list->items));
    merge_places(list);
    const int64_t n_rows = find_spans(list, spare);
    pcr_triplet *by_length = PCR_TAKE(scratch, pcr_triplet, n_rows);
    PCR_TRY(pcr_arena_check(scratch));
    PCR_TRY(sort(spare, n_rows, true, scratch, by_length));
    return lay_out(list, by_length, n_rows, arena, sums);
}

pcrem_status pcr_sums_build(pcr_triplets *list, pcr_arena *arena, pcr_sums *sums) {
    *sums = (pcr_sums){};
    if (list->count == 0)
        return PCREM_OK;
    pcr_arena scratch = {};
    const pcrem_status status = build(list, &scratch, arena, sums);
    pcr_arena_free(&scratch);
    return status;
}
