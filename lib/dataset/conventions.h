/* From a file's own columns to the library's: its names, SI units, mass fractions, absolute p. */
#ifndef PCR_DATASET_CONVENTIONS_H
#define PCR_DATASET_CONVENTIONS_H

#include "dataset/meanings.h"

/* Conversions are derived columns, so nothing is copied. The loaded dataset gains notes. */
pcrem_status pcr_apply_conventions(pcrem_dataset *loaded, pcr_origin origin,
                                   const pcrem_options *options, pcrem_dataset **dataset);

#endif
