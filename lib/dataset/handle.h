/* The inside of a dataset, for this folder alone. */
#ifndef PCR_DATASET_HANDLE_H
#define PCR_DATASET_HANDLE_H

#include "dataset/dataset.h"
#include "dataset/memory.h"
#include "dataset/row_set.h"

enum { PCR_MAX_COLUMNS = 20000, PCR_MAX_NAME_SIZE = 255 };
#define PCR_MAX_ROWS INT64_C(1000000000000)

/* CSV files are read and written in blocks of about this many values. */
enum { PCR_CSV_BLOCK_VALUES = 1 << 15 };

/* A view refers straight to the source, so reading a view of a view costs no more. */
struct pcrem_dataset {
    pcr_object object;
    const char *label; /* for messages: the file's path, or "the dataset" */
    pcr_source *source;
    int64_t n_rows, n_source_rows;
    pcr_names names;
    int64_t names_capacity;
    int64_t *source_columns; /* null unless this is a view */
    pcr_row_set *rows;       /* null for the source's first n_rows */
};

static inline int64_t pcr_source_column(const pcrem_dataset *dataset, int64_t column) {
    return dataset->source_columns ? dataset->source_columns[column] : column;
}

static inline pcrem_type pcr_column_type(const pcrem_dataset *dataset, int64_t column) {
    return dataset->source->type(dataset->source, pcr_source_column(dataset, column));
}

/* A dataset without columns. It retains the source; null gives it a new one, in memory. */
pcrem_status pcr_dataset_new(const char *label, pcr_source *source, pcrem_dataset **dataset);

/* Add a column, checking its name and length. */
pcrem_status pcr_dataset_add(pcrem_dataset *dataset, const char *name, int64_t n_rows,
                             pcr_array array);

/* pcrem_dataset_read() by index. */
pcrem_status pcr_dataset_copy(const pcrem_dataset *dataset, int64_t column, int64_t first,
                              int64_t n_rows, pcrem_type type, void *values, int64_t stride);

/* Decides for rows first to first + count - 1 of a dataset, at most PCR_CHUNK_ROWS of them. */
typedef pcrem_status (*pcr_keep_fn)(void *context, int64_t first, int64_t count, bool *keep);

/* View the rows that a function keeps, or all if it is null. It sees each row once, in order. */
pcrem_status pcr_dataset_keep(const pcrem_dataset *dataset, pcr_keep_fn decide, void *context,
                              pcrem_dataset **view);

#endif
