/* What the rest of the library needs of a dataset: names, and rows in chunks. */
#ifndef PCR_DATASET_DATASET_H
#define PCR_DATASET_DATASET_H

#include "core/job.h"
#include "core/names.h"
#include "pcrem/dataset.h"

/* A pass gives each task this many rows, whatever the number of threads. */
enum { PCR_TASK_ROWS = 16384 };

pcr_names pcr_dataset_names(const pcrem_dataset *dataset);

/* The column with a name, or -1. An exact name wins over one that differs in case, but `t` and `T`
 * never stand for each other, nor `z` and `Z`, nor an enthalpy `h` for the atom. */
int64_t pcr_dataset_find(const pcrem_dataset *dataset, const char *name);

/* The column with exactly this name, or -1. */
int64_t pcr_dataset_find_exact(const pcrem_dataset *dataset, const char *name);

/* As pcr_dataset_find(), but a missing column is PCREM_ERR_DATA. */
pcrem_status pcr_dataset_require(const pcrem_dataset *dataset, const char *name, int64_t *column);

/* Read row first + i of columns[k] into values[k * stride + i]. Threads may read at once. NaN and
 * infinity are PCREM_ERR_DATA, with the file, the column and the row of the original data. */
pcrem_status pcr_dataset_read(const pcrem_dataset *dataset, int64_t n_columns,
                              const int64_t *columns, int64_t first, int64_t n_rows, double *values,
                              int64_t stride);

/* Add a sentence to pcrem_dataset_notes(), before the dataset is handed to the user. */
pcrem_status pcr_dataset_note(pcrem_dataset *dataset, const char *format, ...) PCR_PRINTF(2);

/* A dataset that owns zeroed double columns, for the caller to fill: row i of column k is
 * (*values)[k * n_rows + i]. */
pcrem_status pcr_dataset_allocate(pcr_names names, int64_t n_rows, double **values,
                                  pcrem_dataset **dataset);

#endif
