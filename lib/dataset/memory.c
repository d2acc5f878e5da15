#include "dataset/memory.h"

#include "core/numbers.h"

typedef struct {
    pcr_source base;
    int64_t n_columns, capacity;
    pcr_array *columns;
} memory_source;

const pcr_array *pcr_memory_column(const pcr_source *source, int64_t column) {
    return &((const memory_source *)source)->columns[column];
}

static pcrem_type type_of(const pcr_source *self, int64_t column) {
    return pcr_memory_column(self, column)->type;
}

/* A pass takes a few kilobytes of each column in turn, too little for the processor to see the
 * pattern, so each fetch asks for the stretch that follows. That may lie past the array's end,
 * which a prefetch allows but a pointer does not. */
static inline __attribute__((always_inline)) void prefetch(const char *value, int64_t ahead) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    __builtin_prefetch((const void *)((uintptr_t)value + (uintptr_t)ahead), 0, 2);
}

/* Inlined with a constant size, so that each copy is one move. Moving bits cannot trap. */
static inline void gather(const pcr_array *array, const pcr_chunk *chunk, int64_t size,
                          char *restrict packed) {
    const char *values = array->values;
    const int64_t step = array->stride * size, count = chunk->count, *list = chunk->list;
    if (!list) {
        for (int64_t i = 0; i < count; i++)
            memcpy(packed + i * size, values + (chunk->first + i) * step, (size_t)size);
    } else if (step == size) {
        const int64_t span = (list[count - 1] - list[0]) * size;
#pragma GCC unroll 4
        for (int64_t i = 0; i < count; i++) {
            const char *value = values + list[i] * size;
            prefetch(value, span);
            memcpy(packed + i * size, value, (size_t)size);
        }
    } else {
        for (int64_t i = 0; i < count; i++)
            memcpy(packed + i * size, values + list[i] * step, (size_t)size);
    }
}

static const void *in_place(const pcr_array *array, const pcr_chunk *chunk) {
    enum { CACHE_LINE = 64 };
    const int64_t size = pcr_type_size(array->type), span = chunk->count * size;
    const char *values = (const char *)array->values + chunk->first * size;
    for (int64_t at = 0; at < span; at += CACHE_LINE)
        prefetch(values + at, span);
    return values;
}

static pcrem_status fetch(const pcr_source *self, int64_t column, const pcr_chunk *chunk,
                          void *scratch, const void **values) {
    const pcr_array *array = pcr_memory_column(self, column);
    *values = scratch;
    if (!chunk->list && array->stride == 1)
        *values = in_place(array, chunk);
    else if (array->type == PCREM_FLOAT32)
        gather(array, chunk, sizeof(float), scratch);
    else
        gather(array, chunk, sizeof(double), scratch);
    return PCREM_OK;
}

static void finalize(void *self) {
    const memory_source *memory = self;
    for (int64_t column = 0; column < memory->n_columns; column++)
        pcr_release(memory->columns[column].owner);
}

pcr_source *pcr_memory_new(void) {
    pcr_source *source = pcr_object_new(sizeof(memory_source), finalize);
    if (source) {
        source->type = type_of;
        source->fetch = fetch;
    }
    return source;
}

/* Put a copy that has space for more columns in the source's place. */
static pcrem_status replace_with_copy(pcr_source **source) {
    const memory_source *old = (memory_source *)*source;
    const int64_t capacity = 2 * old->n_columns + 16;
    memory_source *copy = (memory_source *)pcr_memory_new();
    if (copy)
        copy->columns = PCR_TAKE(&copy->base.object.arena, pcr_array, capacity);
    if (!copy || !copy->columns) {
        pcr_release(copy);
        return PCR_FAIL_MEMORY();
    }
    copy->capacity = capacity;
    copy->n_columns = old->n_columns;
    for (int64_t column = 0; column < old->n_columns; column++) {
        copy->columns[column] = old->columns[column];
        pcr_retain(old->columns[column].owner);
    }
    pcr_release(old);
    *source = &copy->base;
    return PCREM_OK;
}

pcrem_status pcr_memory_set(pcr_source **source, int64_t column, pcr_array array) {
    const bool shared = atomic_load(&(*source)->object.references) > 1;
    if (shared || column == ((memory_source *)*source)->capacity)
        PCR_TRY(replace_with_copy(source));
    memory_source *memory = (memory_source *)*source;
    pcr_retain(array.owner);
    pcr_release(memory->columns[column].owner);
    memory->columns[column] = array;
    memory->n_columns = pcr_max(memory->n_columns, column + 1);
    return PCREM_OK;
}
