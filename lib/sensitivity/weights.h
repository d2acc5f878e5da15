/* How much each target counts in the ranking. */
#ifndef PCR_SENSITIVITY_WEIGHTS_H
#define PCR_SENSITIVITY_WEIGHTS_H

#include "ann/ensemble.h"

/* A weight per target, as the option weights says. */
pcrem_status pcr_target_weights(const pcrem_ensemble *ensemble, const pcrem_options *options,
                                pcr_arena *arena, double **weights);

#endif
