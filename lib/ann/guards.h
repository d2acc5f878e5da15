/* What keeps an ensemble's outputs physical: bounds on inputs and outputs, dead zones that make
 * inert states exactly inert, and the region that the training rows cover. */
#ifndef PCR_ANN_GUARDS_H
#define PCR_ANN_GUARDS_H

#include "ann/pool.h"

/* Set them, in one pass over the training rows, for an ensemble that has its networks. The job's
 * ranks end with the same ensemble. */
pcrem_status pcr_guards_fit(const pcr_job *job, pcrem_ensemble *ensemble, const pcrem_dataset *rows,
                            const pcr_survey *survey, const pcr_pool *pool, pcr_arena *scratch);

#endif
