/* The sensitivity pass. Each round ranks the species by what their loss does to a few probing
 * cases, and then tries their removal on all the cases. */
#include "skeletal/search.h"

#include "core/numbers.h"

#include <math.h>

enum { N_WORST_PROBES = 3, MAX_PROBES = 6, BATCH = 16 };

typedef struct {
    pcr_search *search;
    int64_t n_species, n_cases;
    int64_t n_probes, probes[MAX_PROBES];
    int64_t n_queued;
    pcr_queued *queue;
    bool *sets;                  /* one for each worker */
    pcr_reactor_result *results; /* likewise, by case */
} pruner;

static double current_error(const pruner *self, int64_t index) {
    const pcr_trial_standard *standard = self->search->standard;
    return pcr_errors_worst(
        standard, pcr_errors_between(&self->search->results[index], &standard->references[index]));
}

static bool is_probe(const pruner *self, int64_t index) {
    for (int64_t i = 0; i < self->n_probes; i++)
        if (self->probes[i] == index)
            return true;
    return false;
}

/* The cases nearest to the limit, and then some spread over those that burn. */
static void choose_probes(pruner *self) {
    self->n_probes = 0;
    while (self->n_probes < pcr_min(N_WORST_PROBES, self->n_cases)) {
        int64_t worst = -1;
        for (int64_t i = 0; i < self->n_cases; i++)
            if (!is_probe(self, i) &&
                (worst < 0 || current_error(self, i) > current_error(self, worst)))
                worst = i;
        self->probes[self->n_probes++] = worst;
    }
    const pcr_reactor_result *results = self->search->results;
    int64_t n_burning = 0;
    for (int64_t i = 0; i < self->n_cases; i++)
        n_burning += pcr_fate_is_hot(results[i].fate);
    const int64_t stride = pcr_max(1, (n_burning - 1) / (MAX_PROBES - N_WORST_PROBES - 1));
    for (int64_t i = 0, seen = 0; i < self->n_cases && self->n_probes < MAX_PROBES; i++)
        if (pcr_fate_is_hot(results[i].fate) && seen++ % stride == 0 && !is_probe(self, i))
            self->probes[self->n_probes++] = i;
}

/* The key is the largest change in a probe, or infinite if one rejects the loss. */
static pcrem_status probe_loss(void *context, int64_t worker, int64_t task) {
    const pruner *self = context;
    const pcr_search *search = self->search;
    pcr_queued *entry = &self->queue[task];
    bool *kept = self->sets + worker * self->n_species;
    memcpy(kept, search->kept, (size_t)self->n_species * sizeof *kept);
    kept[entry->species] = false;
    const pcr_trial trial = {kept, self->n_probes, self->probes,
                             self->results + worker * self->n_cases};
    int64_t culprit = -1;
    PCR_TRY(pcr_trial_run(search->standard, nullptr, &trial, &culprit));
    entry->key = culprit < 0 ? 0 : INFINITY;
    for (int64_t i = 0; culprit < 0 && i < self->n_probes; i++) {
        const int64_t index = self->probes[i];
        const pcr_case_errors change =
            pcr_errors_between(&trial.results[index], &search->results[index]);
        entry->key = fmax(entry->key, pcr_errors_worst(search->standard, change));
    }
    return PCREM_OK;
}

static pcrem_status rank(pruner *self) {
    pcr_search *search = self->search;
    self->n_queued = 0;
    for (int64_t k = 0; k < self->n_species; k++)
        if (search->kept[k] && pcr_is_finite(search->importance[k]))
            self->queue[self->n_queued++] = (pcr_queued){0, k};
    choose_probes(self);
    PCR_TRY(pcr_job_run(search->job, self->n_queued, probe_loss, nullptr, self));
    search->n_trials += self->n_queued;
    pcr_queue_sort(self->queue, self->n_queued);
    while (self->n_queued > 0 && !pcr_is_finite(self->queue[self->n_queued - 1].key))
        self->n_queued--;
    return PCREM_OK;
}

/* From *next on in the queue, drop from the first set a batch of species that the watched cases can
 * do without. */
static pcrem_status draft_batch(const pruner *self, int64_t *next, int64_t *n_dropped) {
    bool *kept = self->sets;
    memcpy(kept, self->search->kept, (size_t)self->n_species * sizeof *kept);
    for (*n_dropped = 0; *next < self->n_queued && *n_dropped < BATCH; ++*next) {
        const int64_t species = self->queue[*next].species;
        bool passed = false;
        kept[species] = false;
        PCR_TRY(pcr_search_screen(self->search, kept, &passed));
        kept[species] = !passed;
        *n_dropped += passed;
    }
    return PCREM_OK;
}

/* Only a whole batch meets all the cases. One that rejects it is watched as it is drafted again. */
static pcrem_status remove_queued(const pruner *self, double to, int64_t *n_removed) {
    pcr_search *search = self->search;
    const double from = search->job->to;
    pcr_search_watch(search, self->probes[0]);
    for (int64_t next = 0; next < self->n_queued;) {
        const double done = from + (to - from) * (double)next / (double)self->n_queued;
        pcr_job_cover(search->job, done, done);
        int64_t end = next, n_dropped = 0;
        PCR_TRY(draft_batch(self, &end, &n_dropped));
        bool passed = true;
        if (n_dropped > 0)
            PCR_TRY(pcr_search_try(search, self->sets, &passed));
        if (passed) {
            next = end;
            *n_removed += n_dropped;
        }
    }
    return PCREM_OK;
}

pcrem_status pcr_search_prune(pcr_search *search) {
    pcr_job *job = search->job;
    const int64_t n_species = search->standard->mechanism->names.count,
                  n_cases = search->standard->cases.count;
    pruner self = {.search = search,
                   .n_species = n_species,
                   .n_cases = n_cases,
                   .queue = PCR_TAKE(search->arena, pcr_queued, n_species),
                   .sets = PCR_TAKE(search->arena, bool, (job->n_workers * n_species)),
                   .results =
                       PCR_TAKE(search->arena, pcr_reactor_result, (job->n_workers * n_cases))};
    PCR_TRY(pcr_arena_check(search->arena));
    /* The number of rounds is not known, so each covers a share of the progress that is left. */
    const double end = job->to;
    pcr_job_cover(job, job->from, job->from);
    int64_t n_removed = 0;
    do {
        const double from = job->to, left = end - from;
        pcr_job_cover(job, from, from + left / 6);
        PCR_TRY(rank(&self));
        n_removed = 0;
        PCR_TRY(remove_queued(&self, from + left / 2, &n_removed));
    } while (n_removed > 0);
    return PCREM_OK;
}
