#include "dataset/source.h"

#include "core/numbers.h"

static void finalize(void *self) {
    const pcr_source *source = self;
    for (int64_t k = 0; k < source->n_columns; k++)
        pcr_release(source->columns[k].owner);
}

pcr_source *pcr_source_new(void) { return pcr_object_new(sizeof(pcr_source), finalize); }

/* Put a copy that has space for more columns in the source's place. */
static pcrem_status replace_with_copy(pcr_source **source) {
    const pcr_source *old = *source;
    const int64_t capacity = 2 * old->n_columns + 16;
    pcr_source *copy = pcr_source_new();
    if (copy)
        copy->columns = PCR_TAKE(&copy->object.arena, pcr_column, capacity);
    if (!copy || !copy->columns) {
        pcr_release(copy);
        return PCR_FAIL_MEMORY();
    }
    copy->capacity = capacity;
    copy->n_columns = old->n_columns;
    for (int64_t k = 0; k < old->n_columns; k++) {
        copy->columns[k] = old->columns[k];
        pcr_retain(old->columns[k].owner);
    }
    pcr_release(old);
    *source = copy;
    return PCREM_OK;
}

pcrem_status pcr_source_set(pcr_source **source, int64_t index, pcr_column column) {
    const bool shared = atomic_load(&(*source)->object.references) > 1;
    if (shared || index == (*source)->capacity)
        PCR_TRY(replace_with_copy(source));
    pcr_retain(column.owner);
    pcr_release((*source)->columns[index].owner);
    (*source)->columns[index] = column;
    (*source)->n_columns = pcr_max((*source)->n_columns, index + 1);
    return PCREM_OK;
}
