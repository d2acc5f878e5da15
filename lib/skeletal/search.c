#include "skeletal/search.h"

#include "core/numbers.h"

#include <stdlib.h>

static int compare_queued(const void *left, const void *right) {
    const pcr_queued *a = left, *b = right;
    const int by_key = pcr_compare_doubles(&a->key, &b->key);
    return by_key ? by_key : (a->species > b->species) - (a->species < b->species);
}

void pcr_queue_sort(pcr_queued *queue, int64_t count) {
    qsort(queue, (size_t)count, sizeof *queue, compare_queued);
}

pcrem_status pcr_search_begin(pcr_search *search) {
    const pcr_trial_standard *standard = search->standard;
    const int64_t n_species = standard->mechanism->names.count, n_cases = standard->cases.count;
    search->kept = PCR_TAKE(search->arena, bool, n_species);
    search->results =
        pcr_arena_copy(search->arena, standard->references, n_cases, sizeof(pcr_reactor_result));
    search->pending = PCR_TAKE(search->arena, pcr_reactor_result, n_cases);
    search->order = PCR_TAKE(search->arena, int64_t, n_cases);
    PCR_TRY(pcr_arena_check(search->arena));
    for (int64_t k = 0; k < n_species; k++)
        search->kept[k] = true;
    for (int64_t i = 0; i < n_cases; i++)
        search->order[i] = i;
    return PCREM_OK;
}

void pcr_search_watch(pcr_search *search, int64_t index) {
    int64_t place = 0;
    while (search->order[place] != index)
        place++;
    search->n_watched += place >= search->n_watched;
    memmove(search->order + 1, search->order, (size_t)place * sizeof *search->order);
    search->order[0] = index;
}

static pcrem_status run_first(pcr_search *search, int64_t n_cases, const bool *kept, bool *passed) {
    const pcr_trial trial = {kept, n_cases, search->order, search->pending};
    int64_t culprit = -1;
    PCR_TRY(pcr_trial_run(search->standard, search->job, &trial, &culprit));
    search->n_trials++;
    *passed = culprit < 0;
    if (!*passed)
        pcr_search_watch(search, culprit);
    return PCREM_OK;
}

pcrem_status pcr_search_screen(pcr_search *search, const bool *kept, bool *passed) {
    return run_first(search, search->n_watched, kept, passed);
}

pcrem_status pcr_search_try(pcr_search *search, const bool *kept, bool *passed) {
    const pcr_trial_standard *standard = search->standard;
    PCR_TRY(run_first(search, standard->cases.count, kept, passed));
    if (*passed) {
        memcpy(search->kept, kept, (size_t)standard->mechanism->names.count * sizeof *kept);
        memcpy(search->results, search->pending,
               (size_t)standard->cases.count * sizeof *search->results);
    }
    return PCREM_OK;
}

/* The error is not monotonic in the threshold, so bisection could miss the best. Every set is
 * tried, from the smallest up: those are quick to run, and the first case rejects most of them. */
pcrem_status pcr_search_thresholds(pcr_search *search) {
    const int64_t n_species = search->standard->mechanism->names.count;
    pcr_queued *queue = PCR_TAKE(search->arena, pcr_queued, n_species);
    bool *kept = PCR_TAKE(search->arena, bool, n_species);
    PCR_TRY(pcr_arena_check(search->arena));
    for (int64_t k = 0; k < n_species; k++)
        queue[k] = (pcr_queued){-search->importance[k], k};
    pcr_queue_sort(queue, n_species);

    const double from = search->job->from, span = search->job->to - from;
    bool passed = false;
    for (int64_t i = 0; i < n_species - 1 && !passed; i++) {
        kept[queue[i].species] = true;
        if (queue[i].key == queue[i + 1].key)
            continue;
        const double done = from + span * (double)i / (double)n_species;
        pcr_job_cover(search->job, done, done);
        PCR_TRY(pcr_search_try(search, kept, &passed));
    }
    return PCREM_OK;
}
