#include "kinetics/sums.h"

#include "core/numbers.h"

#include <stdlib.h>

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

static int compare_places(const void *left, const void *right) {
    const pcr_triplet *a = left, *b = right;
    return a->row != b->row ? a->row - b->row : a->column - b->column;
}

static void merge_places(pcr_triplets *list) {
    qsort(list->items, (size_t)list->count, sizeof *list->items, compare_places);
    int64_t kept = 0;
    for (int64_t i = 0; i < list->count;) {
        pcr_triplet total = list->items[i++];
        while (i < list->count && compare_places(&total, &list->items[i]) == 0)
            total.weight += list->items[i++].weight;
        if (total.weight != 0)
            list->items[kept++] = total;
    }
    list->count = kept;
}

typedef struct {
    const pcr_triplet *first;
    int32_t length;
} row_span;

static int compare_lengths(const void *left, const void *right) {
    const row_span *a = left, *b = right;
    return a->length != b->length ? a->length - b->length : a->first->row - b->first->row;
}

static pcrem_status lay_out(const pcr_triplets *list, row_span *spans, pcr_arena *arena,
                            pcr_sums *sums) {
    int64_t n_rows = 0, n_runs = 0;
    for (int64_t i = 0; i < list->count; i++) {
        if (i == 0 || list->items[i].row != list->items[i - 1].row)
            spans[n_rows++].first = &list->items[i];
        spans[n_rows - 1].length++;
    }
    qsort(spans, (size_t)n_rows, sizeof *spans, compare_lengths);
    for (int64_t i = 0; i < n_rows; i++)
        n_runs += i == 0 || spans[i].length != spans[i - 1].length;

    sums->runs = PCR_TAKE(arena, pcr_run, n_runs);
    sums->rows = PCR_TAKE(arena, int32_t, n_rows);
    sums->columns = PCR_TAKE(arena, int32_t, list->count);
    sums->weights = PCR_TAKE(arena, double, list->count);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t i = 0, at = 0; i < n_rows; i++) {
        if (i == 0 || spans[i].length != spans[i - 1].length)
            sums->runs[sums->n_runs++].length = spans[i].length;
        sums->runs[sums->n_runs - 1].count++;
        sums->rows[i] = spans[i].first->row;
        for (int64_t j = 0; j < spans[i].length; j++, at++) {
            sums->columns[at] = spans[i].first[j].column;
            sums->weights[at] = spans[i].first[j].weight;
        }
    }
    return PCREM_OK;
}

pcrem_status pcr_sums_build(pcr_triplets *list, pcr_arena *arena, pcr_sums *sums) {
    *sums = (pcr_sums){0};
    if (list->count == 0)
        return PCREM_OK;
    merge_places(list);
    pcr_arena scratch = {0};
    row_span *spans = PCR_TAKE(&scratch, row_span, list->count);
    const pcrem_status status = spans ? lay_out(list, spans, arena, sums) : PCR_FAIL_MEMORY();
    pcr_arena_free(&scratch);
    return status;
}
