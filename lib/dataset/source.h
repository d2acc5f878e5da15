/* Where a dataset's values come from: a list of columns, which views share. Checking, converting
 * and choosing rows are done above it, the same way for every kind of column. */
#ifndef PCR_DATASET_SOURCE_H
#define PCR_DATASET_SOURCE_H

#include "dataset/chunk.h"

typedef enum {
    PCR_COLUMN_ARRAY,  /* in memory */
    PCR_COLUMN_PIECES, /* one piece in each of its owner's parts; see parts.h */
    PCR_COLUMN_DERIVED /* one output of its owner; see derive.h */
} pcr_column_kind;

typedef struct {
    pcrem_type type;
    const void *values; /* of an array: row i is values[i * stride] */
    int64_t stride;
    int64_t room;      /* rows that the array has space for, if rows may be added to it; else 0 */
    const void *owner; /* the object that keeps the values alive; may be null for an array */
    pcr_column_kind kind;
    int64_t index;   /* among the owner's columns, unless this is an array */
    bool is_species; /* whatever its name, as its file marked it a mass fraction */
} pcr_column;

typedef struct {
    pcr_object object;
    int64_t n_columns, capacity;
    pcr_column *columns;
} pcr_source;

/* A source with no columns, or null. */
pcr_source *pcr_source_new(void);

/* Replace a column, or add one after the last, retaining its owner. If *source is shared, a copy
 * takes its place first, so that its other holders see no change. */
pcrem_status pcr_source_set(pcr_source **source, int64_t index, pcr_column column);

#endif
