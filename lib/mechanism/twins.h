/* Finding the reactions that a file must mark as duplicates. */
#ifndef PCR_MECHANISM_TWINS_H
#define PCR_MECHANISM_TWINS_H

#include "mechanism/mechanism.h"

/* For each reaction, the first other one that it repeats, or -1. Twins have the same form of rate
 * and proportional coefficients, and share a direction and, if they have any, a third body. */
pcrem_status pcr_find_twins(const pcrem_mechanism *mechanism, pcr_arena *arena, int64_t **twins);

#endif
