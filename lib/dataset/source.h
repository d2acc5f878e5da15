/* Where a dataset's values come from. Checking, converting and choosing rows are done above it, the
 * same way for every kind of source. */
#ifndef PCR_DATASET_SOURCE_H
#define PCR_DATASET_SOURCE_H

#include "core/object.h"

/* The rows of a chunk and one column's values for them fit the first-level cache together. */
enum { PCR_CHUNK_ROWS = 1024 };

/* Up to PCR_CHUNK_ROWS rows of a source, in rising order. */
typedef struct {
    int64_t count;
    int64_t first;       /* of consecutive rows, if there is no list */
    const int64_t *list; /* may be null */
} pcr_chunk;

static inline int64_t pcr_chunk_row(const pcr_chunk *chunk, int64_t i) {
    return chunk->list ? chunk->list[i] : chunk->first + i;
}

static inline int64_t pcr_type_size(pcrem_type type) { return type == PCREM_FLOAT32 ? 4 : 8; }

/* Starts the struct of each kind of source. Threads may fetch at once, and in any order. */
typedef struct pcr_source pcr_source;
struct pcr_source {
    pcr_object object;
    pcrem_type (*type)(const pcr_source *self, int64_t column);
    /* Point *values at a column's values for the chunk, side by side and in the column's type:
     * where they already are, or else in scratch, which has room for them. */
    pcrem_status (*fetch)(const pcr_source *self, int64_t column, const pcr_chunk *chunk,
                          void *scratch, const void **values);
};

#endif
