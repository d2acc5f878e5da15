/* The passes over the data that a fit needs. */
#ifndef PCR_PCA_STATISTICS_H
#define PCR_PCA_STATISTICS_H

#include "dataset/dataset.h"

/* Some columns of a dataset. The passes cover the rows of all the job's ranks, one at least. */
typedef struct {
    const pcrem_dataset *dataset;
    int64_t count;
    int64_t *indices;
} pcr_columns;

/* One column's statistics. The sums are of powers of the deviation from the mean. */
typedef struct {
    double mean, minimum, maximum;
    double squares, cubes, fourth_powers;
} pcr_column_moments;

typedef struct {
    int64_t n_rows;
    pcr_column_moments *columns;
    double *products; /* summed products of deviations, at [i * count + j] for j <= i */
} pcr_moments;

/* One pass. Cubes and fourth powers are summed only with_kurtosis. */
pcrem_status pcr_find_moments(const pcr_job *job, pcr_columns columns, bool with_kurtosis,
                              pcr_arena *arena, pcr_moments *moments);

/* Exact medians, in at most seven passes and memory that does not grow with the rows. */
pcrem_status pcr_find_medians(const pcr_job *job, pcr_columns columns,
                              const pcr_column_moments *moments, double *medians);

#endif
