/* The distinct values of a column, such as the times of the snapshots. */
#ifndef PCR_DATASET_TALLY_H
#define PCR_DATASET_TALLY_H

#include "dataset/dataset.h"

typedef struct {
    double value;
    int64_t n_rows;
} pcr_tally;

/* Each value with the number of rows that have it, in rising order. One pass. */
pcrem_status pcr_dataset_tally(const pcrem_dataset *dataset, int64_t column, pcr_arena *arena,
                               int64_t *count, pcr_tally **tallies);

#endif
