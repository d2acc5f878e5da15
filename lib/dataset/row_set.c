#include "dataset/row_set.h"

#include "core/numbers.h"

/* A block is a cache line of bits. */
enum { WORD_ROWS = 64, BLOCK_WORDS = 8, BLOCK_ROWS = WORD_ROWS * BLOCK_WORDS };

struct pcr_row_set {
    pcr_object object;
    int64_t origin, n_blocks;
    uint64_t *words;
    int64_t *members_before; /* each block */
};

pcr_row_set *pcr_row_set_new(int64_t origin, int64_t n_rows) {
    pcr_row_set *set = pcr_object_new(sizeof *set, nullptr);
    if (!set)
        return nullptr;
    set->origin = origin;
    set->n_blocks = pcr_divide_up(n_rows, BLOCK_ROWS);
    set->words = PCR_TAKE(&set->object.arena, uint64_t, set->n_blocks *BLOCK_WORDS);
    set->members_before = PCR_TAKE(&set->object.arena, int64_t, set->n_blocks);
    if (!set->object.arena.failed)
        return set;
    pcr_release(set);
    return nullptr;
}

void pcr_row_set_add(pcr_row_set *set, const pcr_chunk *chunk, const bool *keep) {
    for (int64_t i = 0; i < chunk->count; i++) {
        const uint64_t row = (uint64_t)(pcr_chunk_row(chunk, i) - set->origin);
        set->words[row / WORD_ROWS] |= (uint64_t)keep[i] << row % WORD_ROWS;
    }
}

int64_t pcr_row_set_finish(pcr_row_set *set) {
    int64_t count = 0;
    for (int64_t block = 0; block < set->n_blocks; block++) {
        set->members_before[block] = count;
        for (int64_t word = 0; word < BLOCK_WORDS; word++)
            count += __builtin_popcountll(set->words[block * BLOCK_WORDS + word]);
    }
    return count;
}

pcr_chunk pcr_row_set_chunk(const pcr_row_set *set, int64_t first, int64_t count, int64_t *list) {
    if (!set || count == 0)
        return (pcr_chunk){count, first, nullptr};
    const int64_t block = pcr_bounds_passed(set->members_before, set->n_blocks, first) - 1;
    int64_t word = block * BLOCK_WORDS, to_skip = first - set->members_before[block];
    while (to_skip >= __builtin_popcountll(set->words[word]))
        to_skip -= __builtin_popcountll(set->words[word++]);
    uint64_t bits = set->words[word];
    for (; to_skip > 0; to_skip--)
        bits &= bits - 1;
    for (int64_t i = 0; i < count; i++, bits &= bits - 1) {
        while (!bits)
            bits = set->words[++word];
        list[i] = set->origin + word * WORD_ROWS + __builtin_ctzll(bits);
    }
    const bool consecutive = list[count - 1] - list[0] == count - 1;
    return (pcr_chunk){count, list[0], consecutive ? nullptr : list};
}
