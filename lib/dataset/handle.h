/* The inside of a dataset, for this folder alone. */
#ifndef PCR_DATASET_HANDLE_H
#define PCR_DATASET_HANDLE_H

#include "core/buffer.h"
#include "core/name_index.h"
#include "dataset/dataset.h"
#include "dataset/row_set.h"
#include "dataset/source.h"

enum { PCR_MAX_COLUMNS = 20000, PCR_MAX_NAME_SIZE = 255 };
#define PCR_MAX_ROWS INT64_C(1000000000000)

/* A view refers straight to the source, so reading a view of a view costs no more. */
struct pcrem_dataset {
    pcr_object object;
    const char *label; /* for messages: the file's path, or "the dataset" */
    pcr_source *source;
    int64_t n_rows, n_source_rows;
    pcr_names names;
    pcr_name_index index;
    bool is_view;            /* and so takes no more rows or columns */
    int64_t *source_columns; /* null for the source's own order */
    pcr_row_set *rows;       /* null for all the source's rows */
    int64_t first_row;       /* of those, from which n_rows are shown */
    pcrem_buffer *notes;     /* each ends in a zero; may be null */
};

static inline int64_t pcr_source_column(const pcrem_dataset *dataset, int64_t column) {
    return dataset->source_columns ? dataset->source_columns[column] : column;
}

static inline const pcr_column *pcr_column_of(const pcrem_dataset *dataset, int64_t column) {
    return &dataset->source->columns[pcr_source_column(dataset, column)];
}

/* The source's rows behind rows first to first + count - 1, using `list` if need be. */
static inline pcr_chunk pcr_dataset_chunk(const pcrem_dataset *dataset, int64_t first,
                                          int64_t count, int64_t *list) {
    return pcr_row_set_chunk(dataset->rows, dataset->first_row + first, count, list);
}

static inline pcrem_type pcr_column_type(const pcrem_dataset *dataset, int64_t column) {
    return pcr_column_of(dataset, column)->type;
}

/* A dataset without columns. It retains the source; null gives it a new one. */
pcrem_status pcr_dataset_new(const char *label, pcr_source *source, pcrem_dataset **dataset);

/* Add a column, checking its name and length. */
pcrem_status pcr_dataset_add(pcrem_dataset *dataset, const char *name, int64_t n_rows,
                             pcr_column column);

/* Give a new dataset the rows and the notes of one whose source has the same rows. */
void pcr_dataset_inherit(pcrem_dataset *heir, const pcrem_dataset *dataset);

/* Add those of another dataset's notes that are new. */
pcrem_status pcr_dataset_take_notes(pcrem_dataset *dataset, const pcrem_dataset *other);

/* The name of a column of the other dataset that the first lacks, or null. */
const char *pcr_dataset_lacks(const pcrem_dataset *dataset, const pcrem_dataset *other);

/* Read some rows spread over the data, but for any that cannot be read, and return their count. Row
 * i of the k-th column goes to values[k * PCR_SAMPLE_ROWS + i]. */
enum { PCR_SAMPLE_ROWS = 251 };
int64_t pcr_dataset_sample(const pcrem_dataset *dataset, int64_t n_columns, const int64_t *columns,
                           double *values);

typedef struct {
    double least, greatest; /* the wrong way round if there is no value */
} pcr_range;

/* The range of a column's values in such a sample. */
pcr_range pcr_dataset_probe(const pcrem_dataset *dataset, int64_t column);

/* PCREM_ERR_ARGUMENT unless rows first to first + n_rows - 1 exist. */
pcrem_status pcr_dataset_check_rows(const pcrem_dataset *dataset, int64_t first, int64_t n_rows);

/* pcr_dataset_read() for a chunk of the source's rows. */
pcrem_status pcr_dataset_read_chunk(const pcrem_dataset *dataset, int64_t n_columns,
                                    const int64_t *columns, const pcr_chunk *chunk, double *values,
                                    int64_t stride);

/* How many of these columns a pass should read at a time: all if some are derived, since those are
 * computed together, and otherwise one, which then stays in the cache. */
int64_t pcr_dataset_group_size(const pcrem_dataset *dataset, int64_t n_columns,
                               const int64_t *columns);

/* The most rows that a chunk of these columns may have: a run, if their derivations load them. */
int64_t pcr_dataset_chunk_rows(const pcrem_dataset *dataset, int64_t n_columns,
                               const int64_t *columns);
bool pcr_column_is_loaded(const pcr_column *column);

/* As pcr_dataset_read_chunk(), unchecked, for those of the columns that are derived together with
 * the first. */
pcrem_status pcr_derived_read(const pcrem_dataset *dataset, int64_t n_columns,
                              const int64_t *columns, const pcr_chunk *chunk, double *values,
                              int64_t stride);

/* Row i of a column goes to values[i * stride]. */
typedef struct {
    pcrem_type type;
    void *values;
    int64_t stride;
} pcr_destination;

/* Copy rows of some columns, each to its destination. */
pcrem_status pcr_dataset_copy(const pcrem_dataset *dataset, int64_t n_columns,
                              const int64_t *columns, int64_t first, int64_t n_rows,
                              const pcr_destination *destinations);

/* Decides for rows first to first + count - 1 of a dataset, at most PCR_CHUNK_ROWS of them. */
typedef pcrem_status (*pcr_keep_fn)(void *context, int64_t first, int64_t count, bool *keep);

/* View the rows that a function keeps, or all if it is null. It sees each row once, in order. */
pcrem_status pcr_dataset_keep(const pcrem_dataset *dataset, pcr_keep_fn decide, void *context,
                              pcrem_dataset **view);

#endif
