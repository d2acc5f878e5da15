/* The search for a small set of species that meets a standard. Its results do not depend on the
 * number of threads. */
#ifndef PCR_SKELETAL_SEARCH_H
#define PCR_SKELETAL_SEARCH_H

#include "skeletal/trial.h"

typedef struct {
    const pcr_trial_standard *standard;
    pcr_job *job;
    pcr_arena *arena;
    const double *importance; /* of each species; infinite for those that must stay */

    bool *kept;                  /* the smallest set so far */
    pcr_reactor_result *results; /* under that set, by case */
    pcr_reactor_result *pending; /* under the set being tried */
    int64_t *order;              /* of the cases: the latest to reject a set comes first */
    int64_t n_watched; /* the first in that order, which are the likeliest to reject another */
    int64_t n_trials;
} pcr_search;

/* A species' place in a queue. */
typedef struct {
    double key;
    int64_t species;
} pcr_queued;

/* By rising key, and then by species. */
void pcr_queue_sort(pcr_queued *queue, int64_t count);

/* Start from the whole mechanism. The first four fields must be set. */
pcrem_status pcr_search_begin(pcr_search *search);

/* Put a case first among those watched. */
void pcr_search_watch(pcr_search *search, int64_t index);

/* Run only the watched cases. */
pcrem_status pcr_search_screen(pcr_search *search, const bool *kept, bool *passed);

/* Run every case on the job's threads, and take the set if it passes. */
pcrem_status pcr_search_try(pcr_search *search, const bool *kept, bool *passed);

/* Keep the species above the highest threshold of importance that passes. */
pcrem_status pcr_search_thresholds(pcr_search *search);

/* Remove species, the least felt first, until none can go alone. */
pcrem_status pcr_search_prune(pcr_search *search);

#endif
