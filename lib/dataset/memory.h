/* The source whose columns are arrays in memory. */
#ifndef PCR_DATASET_MEMORY_H
#define PCR_DATASET_MEMORY_H

#include "dataset/source.h"

typedef struct {
    pcrem_type type;
    const void *values;
    int64_t stride;
    int64_t room;      /* rows that the array has space for, if rows may be added to it; else 0 */
    const void *owner; /* the object that keeps the values alive; may be null */
} pcr_array;

/* A source with no columns, or null. */
pcr_source *pcr_memory_new(void);

const pcr_array *pcr_memory_column(const pcr_source *source, int64_t column);

/* Replace a column, or add one after the last, retaining its owner. If *source is shared, a copy
 * takes its place first, so that its other holders see no change. */
pcrem_status pcr_memory_set(pcr_source **source, int64_t column, pcr_array array);

#endif
