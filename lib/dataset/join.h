/* Several loaded datasets as one. */
#ifndef PCR_DATASET_JOIN_H
#define PCR_DATASET_JOIN_H

#include "dataset/dataset.h"

/* End to end if they have the same columns, in any order; or else side by side, if they have as
 * many rows and agree in the columns that they share. None may be a view of some rows. */
pcrem_status pcr_dataset_join(int64_t count, pcrem_dataset *const *members, const char *label,
                              pcrem_dataset **dataset);

#endif
