/* One rank's part of rows that a team holds together. Without a team it is all of them. */
#ifndef PCR_DATASET_SHARE_H
#define PCR_DATASET_SHARE_H

#include "dataset/dataset.h"

/* Each call that makes one is collective. Start it as {}, and release its rows even on failure. */
typedef struct pcr_share {
    pcr_team *team;
    pcrem_dataset *rows;
    int64_t first, total; /* the rows that earlier ranks hold, and that all do */
} pcr_share;

/* Start from a caller's dataset. All ranks get the same columns in the same order, even those
 * without rows, which need bring none. */
pcrem_status pcr_share_open(pcr_team *team, const pcrem_dataset *dataset, pcr_share *share);

/* Fill in first and total, once the rows are set. */
pcrem_status pcr_share_locate(pcr_share *share);

/* This rank's part of the rows that pcrem_dataset_sample() would draw from the whole. */
pcrem_status pcr_share_sample(const pcr_share *share, int64_t n_rows, int64_t seed,
                              pcr_share *sample);

/* Give every rank all the rows, of at least the columns that are wanted. They must be few. */
pcrem_status pcr_share_gather(const pcr_share *share, const bool *wanted, pcrem_dataset **whole);

#endif
