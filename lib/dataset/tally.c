#include "dataset/tally.h"

#include "core/numbers.h"
#include "core/random.h"
#include "dataset/handle.h"

#include <stdlib.h>

/* Open addressing; a slot without rows is free. */
typedef struct {
    pcr_arena arena;
    int64_t count, capacity;
    pcr_tally *slots;
} tally_table;

static void add(tally_table *table, pcr_tally tally) {
    uint64_t bits;
    memcpy(&bits, &tally.value, sizeof bits);
    const uint64_t mask = (uint64_t)table->capacity - 1;
    uint64_t at = pcr_random(bits, 0) & mask;
    while (table->slots[at].n_rows > 0 && table->slots[at].value != tally.value)
        at = (at + 1) & mask;
    table->count += table->slots[at].n_rows == 0;
    table->slots[at] = (pcr_tally){tally.value, table->slots[at].n_rows + tally.n_rows};
}

/* Keep the table at most half full, whatever the next chunk brings. */
static pcrem_status make_room(tally_table *table) {
    if (2 * (table->count + PCR_CHUNK_ROWS) <= table->capacity)
        return PCREM_OK;
    tally_table larger = {.capacity = 2 * pcr_max(table->capacity, PCR_CHUNK_ROWS)};
    larger.slots = PCR_TAKE(&larger.arena, pcr_tally, larger.capacity);
    if (!larger.slots)
        return PCR_FAIL_MEMORY();
    for (int64_t i = 0; i < table->capacity; i++)
        if (table->slots[i].n_rows > 0)
            add(&larger, table->slots[i]);
    pcr_arena_free(&table->arena);
    *table = larger;
    return PCREM_OK;
}

static pcrem_status count_values(const pcrem_dataset *dataset, int64_t column, tally_table *table) {
    double values[PCR_CHUNK_ROWS];
    for (int64_t first = 0; first < dataset->n_rows; first += PCR_CHUNK_ROWS) {
        const int64_t count = pcr_min(PCR_CHUNK_ROWS, dataset->n_rows - first);
        PCR_TRY(pcr_dataset_read(dataset, 1, &column, first, count, values, 0));
        PCR_TRY(make_room(table));
        for (int64_t start = 0, end = 0; start < count; start = end) {
            while (end < count && values[end] == values[start])
                end++;
            add(table, (pcr_tally){values[start] + 0.0, end - start}); /* -0 + 0 is 0 */
        }
    }
    return PCREM_OK;
}

/* Make the table anew from the tallies of all ranks. */
static pcrem_status add_other_ranks(pcr_team *team, tally_table *table, pcrem_buffer *gathered) {
    for (int64_t i = 0; i < table->capacity; i++) {
        if (table->slots[i].n_rows > 0)
            pcr_buffer_append(gathered, &table->slots[i], sizeof(pcr_tally));
        table->slots[i].n_rows = 0;
    }
    table->count = 0;
    PCR_TRY(pcr_team_gather(team, gathered));
    for (int64_t at = 0; at < gathered->size; at += sizeof(pcr_tally)) {
        PCR_TRY(make_room(table));
        add(table, *(const pcr_tally *)(gathered->data + at));
    }
    return PCREM_OK;
}

static pcrem_status count_everywhere(const pcr_share *share, int64_t column, tally_table *table) {
    PCR_TRY(count_values(share->rows, column, table));
    if (!share->team)
        return PCREM_OK;
    pcrem_buffer *gathered = nullptr;
    PCR_TRY(pcr_buffer_create(&gathered));
    const pcrem_status status = add_other_ranks(share->team, table, gathered);
    pcr_release(gathered);
    return status;
}

static int by_value(const void *left, const void *right) {
    const double a = ((const pcr_tally *)left)->value, b = ((const pcr_tally *)right)->value;
    return (a > b) - (a < b);
}

static pcrem_status list_in_order(const tally_table *table, pcr_arena *arena, pcr_tally **tallies) {
    pcr_tally *next = *tallies = PCR_TAKE(arena, pcr_tally, table->count);
    if (!next)
        return PCR_FAIL_MEMORY();
    for (int64_t i = 0; i < table->capacity; i++)
        if (table->slots[i].n_rows > 0)
            *next++ = table->slots[i];
    qsort(*tallies, (size_t)table->count, sizeof *next, by_value);
    return PCREM_OK;
}

pcrem_status pcr_share_tally(const pcr_share *share, int64_t column, pcr_arena *arena,
                             int64_t *count, pcr_tally **tallies) {
    tally_table table = {};
    pcrem_status status = count_everywhere(share, column, &table);
    if (status == PCREM_OK)
        status = list_in_order(&table, arena, tallies);
    *count = table.count;
    pcr_arena_free(&table.arena);
    return status;
}
