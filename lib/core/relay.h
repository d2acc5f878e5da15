/* Shows the progress of an inner call as the current stretch of a job's. */
#ifndef PCR_CORE_RELAY_H
#define PCR_CORE_RELAY_H

#include "core/job.h"
#include "core/numbers.h"

typedef struct {
    pcr_job job;
    double done; /* of the current stretch */
} pcr_relay;

/* The inner call's pcrem_progress_fn, with the relay as its user data. */
static inline int pcr_relay_report(void *user, const char *, double fraction) {
    /* Short of 1, so that rounding cannot carry a stretch past the start of the next. */
    const double nearly_done = 0.999;
    pcr_relay *relay = user;
    relay->done = pcr_clamp(fraction, relay->done, nearly_done);
    return pcr_job_report(&relay->job, relay->done) != PCREM_OK;
}

/* Start the next stretch, and report that. */
static inline pcrem_status pcr_relay_cover(pcr_relay *relay, double from, double to) {
    pcr_job_cover(&relay->job, from, to);
    relay->done = 0;
    return pcr_job_report(&relay->job, 0);
}

#endif
