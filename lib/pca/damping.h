/* Keeping the minor species of a whole mechanism from ruling its components. */
#ifndef PCR_PCA_DAMPING_H
#define PCR_PCA_DAMPING_H

#include "dataset/share.h"
#include "pca/statistics.h"

/* A larger state is taken for a whole mechanism's, and a smaller one for somebody's choice. */
enum { PCR_LARGEST_CHOSEN_STATE = 20 };

/* The factor, 1 or more, by which to widen each variable's scale. Unless the state is whole, only
 * the options trace and stiffness that were set apply. Collective. */
pcrem_status pcr_find_damping(const pcr_job *job, const pcr_share *share, pcr_columns state,
                              const pcr_column_moments *moments, const pcrem_options *options,
                              bool is_whole, double *factors);

#endif
