#include "dataset/chunk.h"

#include "core/numbers.h"
#include "simd/prefetch.h"

#include <string.h>

pcr_chunk pcr_chunk_before(const pcr_chunk *chunk, int64_t i, int64_t end) {
    const int64_t first = pcr_chunk_row(chunk, i);
    if (!chunk->list)
        return (pcr_chunk){pcr_min(chunk->count - i, end - first), first, nullptr};
    int64_t stop = chunk->count;
    while (chunk->list[stop - 1] >= end)
        stop--;
    return (pcr_chunk){stop - i, first, chunk->list + i};
}

int64_t pcr_bounds_passed(const int64_t *bounds, int64_t count, int64_t row) {
    int64_t low = 0, high = count;
    while (low < high) {
        const int64_t middle = low + (high - low) / 2;
        if (bounds[middle] > row)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* Inlined with a constant size, so that each copy is one move. Moving bits cannot trap. */
static inline void gather(const pcr_chunk *chunk, int64_t size, const char *values, int64_t origin,
                          int64_t stride, char *restrict packed) {
    const int64_t step = stride * size, count = chunk->count, *list = chunk->list;
    if (!list) {
        const int64_t first = chunk->first - origin;
        for (int64_t i = 0; i < count; i++)
            memcpy(packed + i * size, values + (first + i) * step, (size_t)size);
    } else if (step == size) {
        const int64_t span = (list[count - 1] - list[0]) * size;
#pragma GCC unroll 4
        for (int64_t i = 0; i < count; i++) {
            const char *value = values + (list[i] - origin) * size;
            pcr_prefetch(value, span);
            memcpy(packed + i * size, value, (size_t)size);
        }
    } else {
        for (int64_t i = 0; i < count; i++)
            memcpy(packed + i * size, values + (list[i] - origin) * step, (size_t)size);
    }
}

/* A pass takes a few kilobytes of each column in turn, too little for the processor to see the
 * pattern, so each fetch asks for the stretch that follows. */
static const void *in_place(const char *values, int64_t span) {
    enum { CACHE_LINE = 64 };
    for (int64_t at = 0; at < span; at += CACHE_LINE)
        pcr_prefetch(values + at, span);
    return values;
}

const void *pcr_chunk_gather(const pcr_chunk *chunk, pcrem_type type, const void *values,
                             int64_t origin, int64_t stride, void *scratch) {
    const int64_t size = pcr_type_size(type);
    if (!chunk->list && stride == 1)
        return in_place((const char *)values + (chunk->first - origin) * size, chunk->count * size);
    if (type == PCREM_FLOAT32)
        gather(chunk, sizeof(float), values, origin, stride, scratch);
    else
        gather(chunk, sizeof(double), values, origin, stride, scratch);
    return scratch;
}
