/* Ignition delays, from the history of a temperature. */
#ifndef PCR_REACTOR_DELAYS_H
#define PCR_REACTOR_DELAYS_H

#include "reactor/trajectory.h"

typedef struct {
    double first; /* NaN if ignition has one stage */
    double main;
} pcr_delays;

/* The times at which dT/dt peaks, located between the moments. A first stage is a peak that gives
 * from a hundredth to a third of the whole rise before the heating picks up again. */
pcr_delays pcr_delays_find(const pcr_moment *moments, int64_t count);

#endif
