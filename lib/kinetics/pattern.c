#include "kinetics/pattern.h"

#include "core/numbers.h"

/* Past this share of entries, a block is quicker to factor as a full one. */
constexpr double DENSE_SHARE = 0.6;

/* The matrix during elimination, as bits. The counts are of rows and columns still to come. */
typedef struct {
    int64_t size, n_words;
    uint64_t *bits, *remaining;
    int64_t *in_row, *in_column;
} elimination;

static uint64_t bit(uint64_t index) { return UINT64_C(1) << index % 64; }
static bool has(const uint64_t *bits, int64_t index) { return bits[index / 64] & bit(index); }

static uint64_t *row_bits(const elimination *self, int64_t row) {
    return self->bits + row * self->n_words;
}

static void fill(elimination *self, int64_t row, int64_t column) {
    if (has(row_bits(self, row), column))
        return;
    row_bits(self, row)[column / 64] |= bit(column);
    self->in_row[row]++;
    self->in_column[column]++;
}

/* Markowitz's rule: the pivot whose elimination touches the fewest entries. */
static int64_t cheapest_pivot(const elimination *self, int64_t n_candidates) {
    int64_t best = 0, least = INT64_MAX;
    for (int64_t i = 0; i < n_candidates; i++) {
        const int64_t cost = (self->in_row[i] - 1) * (self->in_column[i] - 1);
        if (has(self->remaining, i) && cost < least) {
            least = cost;
            best = i;
        }
    }
    return best;
}

static void eliminate(elimination *self, int64_t pivot) {
    const uint64_t *upper = row_bits(self, pivot);
    self->remaining[pivot / 64] &= ~bit(pivot);
    for (int64_t i = 0; i < self->size; i++) {
        if (!has(self->remaining, i))
            continue;
        self->in_column[i] -= has(upper, i);
        if (!has(row_bits(self, i), pivot))
            continue;
        self->in_row[i]--;
        for (int64_t word = 0; word < self->n_words; word++)
            for (uint64_t fresh = upper[word] & self->remaining[word] & ~row_bits(self, i)[word];
                 fresh; fresh &= fresh - 1)
                fill(self, i, 64 * word + __builtin_ctzll(fresh));
    }
}

static bool is_nearly_full(const elimination *self, int64_t n_remaining) {
    int64_t count = 0;
    for (int64_t i = 0; i < self->size; i++)
        count += has(self->remaining, i) ? self->in_row[i] : 0;
    return (double)count >= DENSE_SHARE * (double)(n_remaining * n_remaining);
}

static void choose_order(elimination *self, int64_t n_border, pcr_pattern *pattern) {
    const int64_t size = self->size;
    for (int64_t step = 0; step < size; step++) {
        if (pattern->n_dense == 0 && is_nearly_full(self, size - step))
            pattern->n_dense = size - step;
        const int64_t pivot = step < size - n_border ? cheapest_pivot(self, size - n_border) : step;
        eliminate(self, pivot);
        pattern->order[step] = (int32_t)pivot;
        pattern->rank[pivot] = (int32_t)step;
    }
    for (int64_t i = size - pattern->n_dense; i < size; i++)
        for (int64_t j = size - pattern->n_dense; j < size; j++)
            fill(self, pattern->order[i], pattern->order[j]);
}

static pcrem_status list_entries(const elimination *self, pcr_arena *arena, pcr_pattern *pattern) {
    for (int64_t word = 0; word < self->size * self->n_words; word++)
        pattern->n_entries += __builtin_popcountll(self->bits[word]);
    pattern->columns = PCR_TAKE(arena, int32_t, pattern->n_entries);
    PCR_TRY(pcr_arena_check(arena));
    int32_t at = 0;
    for (int64_t i = 0; i < self->size; i++) {
        pcr_pattern_row *row = &pattern->rows[pattern->order[i]];
        row->start = at;
        for (int64_t j = 0; j < self->size; j++) {
            if (j == i)
                row->pivot = at;
            if (has(row_bits(self, pattern->order[i]), pattern->order[j]))
                pattern->columns[at++] = pattern->order[j];
        }
        row->end = at;
    }
    return PCREM_OK;
}

static pcrem_status build(const pcr_triplets *places, int64_t n_border, pcr_arena *scratch,
                          pcr_arena *arena, pcr_pattern *pattern) {
    const int64_t size = pattern->size, n_words = pcr_divide_up(size, 64);
    elimination self = {size,
                        n_words,
                        PCR_TAKE(scratch, uint64_t, size *n_words),
                        PCR_TAKE(scratch, uint64_t, n_words),
                        PCR_TAKE(scratch, int64_t, size),
                        PCR_TAKE(scratch, int64_t, size)};
    pattern->order = PCR_TAKE(arena, int32_t, size);
    pattern->rank = PCR_TAKE(arena, int32_t, size);
    pattern->rows = PCR_TAKE(arena, pcr_pattern_row, size);
    PCR_TRY(pcr_arena_check(scratch));
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t i = 0; i < size; i++) {
        self.remaining[i / 64] |= bit(i);
        fill(&self, i, i);
        for (int64_t border = size - n_border; border < size; border++) {
            fill(&self, i, border);
            fill(&self, border, i);
        }
    }
    for (int64_t i = 0; i < places->count; i++)
        fill(&self, places->items[i].row, places->items[i].column);
    choose_order(&self, n_border, pattern);
    return list_entries(&self, arena, pattern);
}

pcrem_status pcr_pattern_build(const pcr_triplets *places, int64_t size, int64_t n_border,
                               pcr_arena *arena, pcr_pattern *pattern) {
    *pattern = (pcr_pattern){.size = size};
    pcr_arena scratch = {};
    const pcrem_status status = build(places, n_border, &scratch, arena, pattern);
    pcr_arena_free(&scratch);
    return status;
}

int64_t pcr_pattern_find(const pcr_pattern *pattern, int64_t row, int64_t column) {
    int64_t low = pattern->rows[row].start, high = pattern->rows[row].end - 1;
    while (low < high) {
        const int64_t middle = (low + high) / 2;
        if (pattern->rank[pattern->columns[middle]] < pattern->rank[column])
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
