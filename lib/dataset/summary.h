/* The range and mean of columns. */
#ifndef PCR_DATASET_SUMMARY_H
#define PCR_DATASET_SUMMARY_H

#include "dataset/dataset.h"
#include "simd/kernels.h"

/* One pass, over the rows of all the job's ranks. */
pcrem_status pcr_dataset_figures(const pcr_job *job, const pcrem_dataset *dataset,
                                 int64_t n_columns, const int64_t *columns, pcr_figures *figures);

#endif
