/* The columns and rows of a dataset that a manifold cost looks at. */
#ifndef PCR_MANIFOLD_SAMPLE_H
#define PCR_MANIFOLD_SAMPLE_H

#include "pca/statistics.h"

/* The columns that an option names. */
pcrem_status pcr_named_columns(const pcrem_dataset *dataset, const pcrem_options *options,
                               pcr_option option, const char *what, pcr_arena *arena,
                               pcr_columns *columns);

/* Those of the option targets, or else the temperature and major species that vary in the data. */
pcrem_status pcr_target_columns(const pcrem_dataset *dataset, const pcrem_options *options,
                                pcr_arena *arena, pcr_columns *columns);

/* The names are the dataset's own. */
pcrem_status pcr_column_names(pcr_columns columns, pcr_arena *arena, pcr_names *names);

/* Read at most most_rows rows, column after column. The rows depend only on that and the seed. */
pcrem_status pcr_read_sample(pcr_columns columns, const pcrem_options *options, int64_t most_rows,
                             pcr_arena *arena, int64_t *n_rows, double **values);

#endif
