/* The training loop. */
#ifndef PCR_ANN_ROUNDS_H
#define PCR_ANN_ROUNDS_H

#include "ann/cohort.h"

/* Train on the course's pools, and give the ensemble its networks and history. The job's ranks
 * share the networks. Progress covers its current stretch. */
pcrem_status pcr_rounds_run(pcr_job *job, pcr_course *course, int64_t seed, pcr_arena *scratch,
                            pcrem_ensemble *ensemble);

#endif
