#include "skeletal/trial.h"

#include "core/numbers.h"

#include <inttypes.h>
#include <math.h>

static double relative_error(double value, double reference) {
    if (isnan(reference))
        return NAN;
    if (isnan(value))
        return INFINITY;
    return value == reference ? 0 : value / reference - 1;
}

pcr_case_errors pcr_errors_between(const pcr_reactor_result *result,
                                   const pcr_reactor_result *reference) {
    return (pcr_case_errors){relative_error(result->delays.first, reference->delays.first),
                             relative_error(result->delays.main, reference->delays.main),
                             relative_error(result->temperature, reference->temperature)};
}

double pcr_errors_worst(const pcr_trial_standard *standard, pcr_case_errors errors) {
    const double worst = fmax(fabs(errors.delay), fabs(errors.temperature));
    return standard->limits_first_stage ? fmax(worst, fabs(errors.first_delay)) : worst;
}

typedef struct {
    const pcr_trial_standard *standard;
    pcr_chemistry *chemistry;
    const pcr_trial *trial;
    int64_t *places; /* of each detailed species in the candidate */
    bool *rejected;  /* for each task */
} attempt;

static pcrem_status run_reference(void *context, int64_t, int64_t index) {
    const attempt *self = context;
    const pcr_trial_standard *standard = self->standard;
    const pcr_case *conditions = &standard->cases.items[index];
    const pcrem_status status = pcr_reactor_run(self->chemistry, conditions, &standard->settings,
                                                &standard->references[index], nullptr);
    if (status == PCREM_ERR_NUMERIC)
        return PCR_FAIL(status, "the detailed mechanism fails in case %" PRId64 ": %s",
                        conditions->number, pcrem_last_error());
    return status;
}

pcrem_status pcr_trial_standard_measure(pcr_trial_standard *standard, const pcr_job *job) {
    attempt self = {.standard = standard};
    PCR_TRY(pcr_chemistry_create(standard->mechanism, &self.chemistry));
    const pcrem_status status =
        pcr_job_run(job, standard->cases.count, run_reference, nullptr, &self);
    pcr_release(self.chemistry);
    return status;
}

pcrem_status pcr_keep_species(const pcrem_mechanism *mechanism, const bool *kept,
                              pcrem_mechanism **restricted) {
    pcr_arena arena = {};
    const char **names = PCR_TAKE(&arena, const char *, mechanism->names.count);
    if (!names)
        return PCR_FAIL_MEMORY();
    int64_t count = 0;
    for (int64_t k = 0; k < mechanism->names.count; k++)
        if (kept[k])
            names[count++] = mechanism->names.items[k];
    const pcrem_status status = pcrem_mechanism_restrict(mechanism, count, names, restricted);
    pcr_arena_free(&arena);
    return status;
}

static pcrem_status run_candidate(const attempt *self, int64_t index, pcr_reactor_result *result) {
    pcr_case conditions = self->standard->cases.items[index];
    pcr_terms *fed = &conditions.fractions;
    pcr_arena arena = {};
    fed->items = pcr_arena_copy(&arena, fed->items, fed->count, sizeof(pcr_term));
    if (!fed->items)
        return PCR_FAIL_MEMORY();
    for (int64_t i = 0; i < fed->count; i++)
        fed->items[i].species = self->places[fed->items[i].species];
    /* One that needs many times the detailed mechanism's steps has gone astray. */
    pcr_reactor_settings settings = self->standard->settings;
    settings.max_steps =
        pcr_min(settings.max_steps, 1000 + 4 * (int64_t)self->standard->references[index].n_steps);
    const pcrem_status status =
        pcr_reactor_run(self->chemistry, &conditions, &settings, result, nullptr);
    pcr_arena_free(&arena);
    return status;
}

/* A rejection is passed up as a failure, which spares the remaining cases. */
static pcrem_status try_case(void *context, int64_t, int64_t task) {
    const attempt *self = context;
    const int64_t index = self->trial->order[task];
    const pcr_reactor_result *reference = &self->standard->references[index];
    pcr_reactor_result result = {};
    const pcrem_status status = run_candidate(self, index, &result);
    if (status != PCREM_OK && status != PCREM_ERR_NUMERIC)
        return status;
    if (self->trial->results)
        self->trial->results[index] = result;
    self->rejected[task] =
        result.fate != reference->fate ||
        pcr_errors_worst(self->standard, pcr_errors_between(&result, reference)) >
            self->standard->limit;
    return self->rejected[task] ? PCREM_ERR_NUMERIC : PCREM_OK;
}

static pcrem_status run(attempt *self, const pcr_job *job, pcr_arena *arena, int64_t *culprit) {
    const pcrem_mechanism *detailed = self->standard->mechanism;
    const pcr_trial *trial = self->trial;
    self->places = PCR_TAKE(arena, int64_t, detailed->names.count);
    self->rejected = PCR_TAKE(arena, bool, trial->n_cases);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t k = 0, count = 0; k < detailed->names.count; count += trial->kept[k++])
        self->places[k] = count;
    pcrem_mechanism *candidate = nullptr;
    PCR_TRY(pcr_keep_species(detailed, trial->kept, &candidate));
    pcrem_status status = pcr_chemistry_create(candidate, &self->chemistry);
    pcr_release(candidate);
    PCR_TRY(status);

    status = pcr_job_run(job, trial->n_cases, try_case, nullptr, self);
    *culprit = -1;
    for (int64_t task = trial->n_cases - 1; task >= 0; task--)
        if (self->rejected[task])
            *culprit = trial->order[task];
    return status == PCREM_ERR_NUMERIC ? PCREM_OK : status;
}

pcrem_status pcr_trial_run(const pcr_trial_standard *standard, const pcr_job *job,
                           const pcr_trial *trial, int64_t *culprit) {
    static const pcr_job alone = {.n_workers = 1};
    attempt self = {.standard = standard, .trial = trial};
    pcr_arena arena = {};
    const pcrem_status status = run(&self, job ? job : &alone, &arena, culprit);
    pcr_release(self.chemistry);
    pcr_arena_free(&arena);
    return status;
}
