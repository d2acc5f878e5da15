/* OpenFOAM cases as datasets. */
#ifndef PCR_DATASET_FOAM_CASE_H
#define PCR_DATASET_FOAM_CASE_H

#include "dataset/dataset.h"

/* Whether a path is a case's directory, or a .foam file in one. */
bool pcr_path_is_foam_case(const char *path);

pcrem_status pcr_foam_case_load(const char *path, const pcrem_options *options,
                                pcrem_dataset **dataset);

#endif
