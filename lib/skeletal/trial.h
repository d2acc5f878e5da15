/* Trying a set of species against the detailed mechanism's results. */
#ifndef PCR_SKELETAL_TRIAL_H
#define PCR_SKELETAL_TRIAL_H

#include "core/job.h"
#include "reactor/reactor.h"

typedef struct {
    const pcrem_mechanism *mechanism; /* the detailed one */
    pcr_cases cases;
    pcr_reactor_settings settings;
    double limit;
    bool limits_first_stage;
    pcr_reactor_result *references; /* for each case */
} pcr_trial_standard;

/* Signed and relative; NaN where the reference has no such figure, and infinite where only the
 * candidate lacks it. */
typedef struct {
    double first_delay, delay, temperature;
} pcr_case_errors;

pcr_case_errors pcr_errors_between(const pcr_reactor_result *result,
                                   const pcr_reactor_result *reference);

/* The largest magnitude among those that the standard limits. */
double pcr_errors_worst(const pcr_trial_standard *standard, pcr_case_errors errors);

/* Fill the references. PCREM_ERR_NUMERIC names a case that failed. */
pcrem_status pcr_trial_standard_measure(pcr_trial_standard *standard, const pcr_job *job);

/* `kept` has a flag for each species. */
pcrem_status pcr_keep_species(const pcrem_mechanism *mechanism, const bool *kept,
                              pcrem_mechanism **restricted);

typedef struct {
    const bool *kept; /* must include every species that is fed */
    int64_t n_cases;
    const int64_t *order;        /* the cases to run */
    pcr_reactor_result *results; /* by case, to be filled; may be null */
} pcr_trial;

/* Run the cases until one is over the limit, fails or meets another fate. *culprit is the first
 * such case in the order, or -1 if the trial is passed. A null job runs them on this thread. */
pcrem_status pcr_trial_run(const pcr_trial_standard *standard, const pcr_job *job,
                           const pcr_trial *trial, int64_t *culprit);

#endif
