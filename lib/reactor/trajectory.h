/* The history of any system that has a temperature among its variables. */
#ifndef PCR_REACTOR_TRAJECTORY_H
#define PCR_REACTOR_TRAJECTORY_H

#include "core/buffer.h"
#include "reactor/ode.h"

/* How to integrate, and how far. */
typedef struct {
    pcr_tolerances tolerances;
    int64_t temperature; /* its index in the state */
    int64_t max_steps;
    double end_time;
    /* End sooner if the temperature has stood still for the latter half of the time, but not before
     * least_time, nor before it has reached least_peak. To be sure of that, look on until
     * `patience` times the time of its last move; those further steps are not kept. */
    bool may_settle;
    double least_time, least_peak, patience;
    double aftermath; /* if not 0, also end at this multiple of the time to least_peak */
    bool keeps_states;
} pcr_ode_course;

typedef struct {
    double time, temperature, heating; /* the last is dT/dt */
    int order;
} pcr_moment;

/* A counted object. */
typedef struct {
    pcr_object object;
    int64_t size;              /* of a state */
    int64_t n_moments;         /* the start, and one for each step */
    const pcr_moment *moments; /* at rising times */
    double peak;               /* the highest temperature */
    bool settled;
    pcrem_buffer *moment_bytes, *state_bytes;
} pcr_trajectory;

/* Integrate from time 0, with traps held. PCREM_ERR_NUMERIC says why that failed. */
pcrem_status pcr_trajectory_create(const pcr_ode_system *system, const double *state,
                                   const pcr_ode_course *course, pcr_trajectory **trajectory);

static inline const pcr_moment *pcr_trajectory_end(const pcr_trajectory *trajectory) {
    return &trajectory->moments[trajectory->n_moments - 1];
}

/* The state at a moment, if the course kept states. */
static inline const double *pcr_trajectory_kept(const pcr_trajectory *trajectory, int64_t moment) {
    return (const double *)trajectory->state_bytes->data + moment * trajectory->size;
}

/* The state at a time between the start and the end, as accurate as those of the steps. The course
 * must have kept states. */
void pcr_trajectory_state(const pcr_trajectory *trajectory, double time, double *state);

/* Rising times from the start to the end, or the end alone. A third of them are spread over time,
 * thinning out once the temperature has made half its way, a third over the change in temperature,
 * and a third over the steps. */
void pcr_trajectory_spread(const pcr_trajectory *trajectory, int64_t count, double *times);

#endif
