/* A stiff, autonomous system of differential equations, advanced a step at a time. This is all that
 * the library sees of CVODE. Call it with traps held. */
#ifndef PCR_REACTOR_ODE_H
#define PCR_REACTOR_ODE_H

#include "core/object.h"

typedef struct {
    int64_t size;
    void *context;
    /* False if the state is out of bounds, so that a shorter step is tried. */
    bool (*derive)(void *context, const double *state, double *derivative);
    /* Factor shift·I - J, for the Jacobian J of the last derive, whose arguments these are. If it
     * is null, a dense Jacobian is found by differences. */
    void (*prepare)(void *context, const double *state, const double *derivative, double shift);
    /* Multiply a vector by the inverse of that matrix. */
    void (*solve)(void *context, double *vector);
} pcr_ode_system;

typedef struct {
    double relative;
    const double *absolute; /* for each variable, positive; borrowed */
    /* The absolute ones are multiplied by 1 + growth times the rise in variable `gauge`. */
    double growth;
    int64_t gauge;
    bool is_coarse; /* the whole course takes a few dozen steps */
} pcr_tolerances;

/* Where a step ended. The arrays last until the next step. */
typedef struct {
    double time;
    const double *state, *derivative;
    int order;
} pcr_ode_point;

/* A counted object. */
typedef struct pcr_ode pcr_ode;

/* PCREM_ERR_UNSUPPORTED in a build without CVODE. */
pcrem_status pcr_ode_check_available(void);

/* Start at time 0. No step goes past end_time, and the last lands on it exactly. */
pcrem_status pcr_ode_create(const pcr_ode_system *system, const double *state,
                            pcr_tolerances tolerances, double end_time, pcr_ode **ode);

/* PCREM_ERR_NUMERIC says why no step could be taken. */
pcrem_status pcr_ode_step(pcr_ode *ode, pcr_ode_point *point);

#endif
