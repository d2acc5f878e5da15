/* The rows that are read at one time. */
#ifndef PCR_DATASET_CHUNK_H
#define PCR_DATASET_CHUNK_H

#include "core/object.h"

/* The rows of a chunk and one column's values for them fit the first-level cache together. */
enum { PCR_CHUNK_ROWS = 1024 };

/* Files are read twice as fast in runs of this many rows. */
enum { PCR_RUN_ROWS = 8192 };

/* Rows of a source, in rising order: up to PCR_CHUNK_ROWS, unless a run is said to be allowed. */
typedef struct {
    int64_t count;
    int64_t first;       /* of consecutive rows, if there is no list */
    const int64_t *list; /* may be null */
} pcr_chunk;

static inline int64_t pcr_chunk_row(const pcr_chunk *chunk, int64_t i) {
    return chunk->list ? chunk->list[i] : chunk->first + i;
}

/* The rows of a chunk, from its i-th on, that come before row `end`. There must be one. */
pcr_chunk pcr_chunk_before(const pcr_chunk *chunk, int64_t i, int64_t end);

/* How many of some rising bounds are at most a row. */
int64_t pcr_bounds_passed(const int64_t *bounds, int64_t count, int64_t row);

static inline int64_t pcr_type_size(pcrem_type type) { return type == PCREM_FLOAT32 ? 4 : 8; }

/* The chunk's values, where row r is values[(r - origin) * stride], side by side: where they
 * already are, or else in scratch. */
const void *pcr_chunk_gather(const pcr_chunk *chunk, pcrem_type type, const void *values,
                             int64_t origin, int64_t stride, void *scratch);

#endif
