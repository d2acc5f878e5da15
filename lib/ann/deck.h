/* Rows laid out for the kernels: batches, each cut into tiles of inputs followed by targets. */
#ifndef PCR_ANN_DECK_H
#define PCR_ANN_DECK_H

#include "core/numbers.h"
#include "simd/kernels.h"

typedef struct {
    int64_t batch, tiles_per_batch;
    int64_t stride, tile_size;
    float *tiles;
} pcr_deck;

/* The extra lanes keep the rows of a tile out of each other's cache sets. */
enum { PCR_DECK_STRIDE = PCR_MAX_CELLS + PCR_LANES };

static inline pcr_deck pcr_deck_shape(int64_t batch, int64_t n_quantities) {
    const int64_t stride = pcr_min(PCR_DECK_STRIDE, pcr_round_up(batch, PCR_LANES) + PCR_LANES);
    return (pcr_deck){batch, pcr_divide_up(batch, PCR_MAX_CELLS), stride, n_quantities * stride,
                      nullptr};
}

/* The rows that come before a tile. */
static inline int64_t pcr_deck_first(const pcr_deck *deck, int64_t tile) {
    return tile / deck->tiles_per_batch * deck->batch +
           tile % deck->tiles_per_batch * PCR_MAX_CELLS;
}

static inline int64_t pcr_deck_count(const pcr_deck *deck, int64_t tile) {
    return pcr_min(PCR_MAX_CELLS, deck->batch - tile % deck->tiles_per_batch * PCR_MAX_CELLS);
}

static inline float *pcr_deck_tile(const pcr_deck *deck, int64_t tile) {
    return deck->tiles + tile * deck->tile_size;
}

#endif
