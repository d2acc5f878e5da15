/* The division of rows into training, validation and held-out ones. */
#ifndef PCR_DATASET_SPLIT_H
#define PCR_DATASET_SPLIT_H

#include "pcrem/dataset.h"

typedef enum { PCR_SPLIT_RANDOM, PCR_SPLIT_TIME, PCR_SPLIT_ORDER } pcr_split_kind;

/* With the same data, enough to make the same division again; model files record it. */
typedef struct {
    pcr_split_kind kind;
    int64_t seed;
    double test_share, validation_share;
} pcr_split;

pcr_split pcr_split_from_options(const pcrem_options *options);

/* View one part. It may have no rows. */
pcrem_status pcr_split_view(const pcrem_dataset *dataset, pcr_split split, pcrem_rows rows,
                            pcrem_dataset **view);

#endif
