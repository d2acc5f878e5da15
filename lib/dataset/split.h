/* The division of rows into training, validation and held-out ones. */
#ifndef PCR_DATASET_SPLIT_H
#define PCR_DATASET_SPLIT_H

#include "pcrem/dataset.h"

typedef enum { PCR_SPLIT_RANDOM, PCR_SPLIT_TIME, PCR_SPLIT_ORDER, PCR_SPLIT_CASE } pcr_split_kind;

/* With the same data, enough to make the same division again; model files record it. */
typedef struct {
    pcr_split_kind kind;
    int64_t seed;
    double test_share, validation_share;
} pcr_split;

struct pcr_share;

/* The split of the options or, if they name none, that which suits the data. Collective. */
pcrem_status pcr_split_choose(const struct pcr_share *share, const pcrem_options *options,
                              pcr_split *split);

/* What is held out, such as "the last times". */
const char *pcr_split_description(pcr_split split);

/* Where a split falls in one rank's rows. Each row of the whole has a draw in [0, 1). It is held
 * out if its position (that draw, its time, its index or its case's place) is at least first_held,
 * and otherwise validates if the draw is below validation_chance. */
typedef struct {
    int64_t first_row, n_rows; /* of the rank, within the whole */
    double first_held, validation_chance;
} pcr_cut;

/* Collective. */
pcrem_status pcr_split_place(const struct pcr_share *share, pcr_split split, pcr_cut *cut);

/* View one part of the rows that the cut was placed in. It may have none. */
pcrem_status pcr_split_part(const pcrem_dataset *dataset, pcr_split split, pcr_cut cut,
                            pcrem_rows rows, pcrem_dataset **view);

/* Both at once; PCREM_ROWS_ALL needs no cut. */
pcrem_status pcr_split_view(const struct pcr_share *share, pcr_split split, pcrem_rows rows,
                            pcrem_dataset **view);

#endif
