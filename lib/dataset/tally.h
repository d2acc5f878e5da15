/* The distinct values of a column, such as the times of the snapshots. */
#ifndef PCR_DATASET_TALLY_H
#define PCR_DATASET_TALLY_H

#include "dataset/share.h"

typedef struct {
    double value;
    int64_t n_rows;
} pcr_tally;

/* Each value with the number of rows, of all ranks, that have it, in rising order. One pass. */
pcrem_status pcr_share_tally(const pcr_share *share, int64_t column, pcr_arena *arena,
                             int64_t *count, pcr_tally **tallies);

#endif
