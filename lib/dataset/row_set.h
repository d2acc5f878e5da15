/* A subset of a source's rows, at about one bit per row of the source. */
#ifndef PCR_DATASET_ROW_SET_H
#define PCR_DATASET_ROW_SET_H

#include "dataset/chunk.h"

typedef struct pcr_row_set pcr_row_set;

/* An empty set among n_rows rows from `origin` on, or null. It is a counted object. */
pcr_row_set *pcr_row_set_new(int64_t origin, int64_t n_rows);

/* Add row i of the chunk wherever keep[i] holds. */
void pcr_row_set_add(pcr_row_set *set, const pcr_chunk *chunk, const bool *keep);

/* End the adding, and return the number of members. */
int64_t pcr_row_set_finish(pcr_row_set *set);

/* Members first to first + count - 1, which must exist, using `list` if they are not consecutive.
 * A null set stands for every row. */
pcr_chunk pcr_row_set_chunk(const pcr_row_set *set, int64_t first, int64_t count, int64_t *list);

#endif
