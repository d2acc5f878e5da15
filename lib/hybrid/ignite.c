/* A sweep of hybrid ignitions over threads, with the detailed ones beside them. */
#include "core/job.h"
#include "core/text.h"
#include "hybrid/ignition.h"

#include <inttypes.h>

enum { MOST_CASES = 1000 };

typedef struct {
    pcrem_ignition *ignition;
    pcrem_options *options;
    pcr_reactor_settings settings;
    pcr_chemistry *detailed;
    pcr_cases detailed_cases;
} sweep;

static pcrem_status complete_options(const pcrem_hybrid *hybrid, pcrem_options *options) {
    PCR_TRY(pcrem_options_set(options, "fuel", hybrid->fuel));
    PCR_TRY(pcrem_options_set(options, "oxidizer", hybrid->oxidizer));
    for (int i = 0; i < PCR_N_CONDITIONS; i++) {
        char middle[32];
        pcr_format(middle, sizeof middle, "%.9g",
                   (hybrid->ranges[i][0] + hybrid->ranges[i][1]) / 2);
        if (!pcr_option_is_set(options, pcr_condition_option(i)))
            PCR_TRY(pcrem_options_set(options, pcr_option_key(pcr_condition_option(i)), middle));
    }
    return PCREM_OK;
}

static pcrem_status check_cases(const pcrem_hybrid *hybrid, pcr_cases cases) {
    static const char *const units[PCR_N_CONDITIONS] = {" K", " Pa", ""};
    if (cases.count > MOST_CASES)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "the sweep has %" PRId64 " cases; the limit is %d",
                        cases.count, MOST_CASES);
    for (int64_t index = 0; index < cases.count; index++)
        for (int i = 0; i < PCR_N_CONDITIONS; i++) {
            const double value = pcr_condition(&cases.items[index], i), *range = hybrid->ranges[i];
            if (value < range[0] * (1 - PCR_CONDITION_SLACK) ||
                value > range[1] * (1 + PCR_CONDITION_SLACK))
                return PCR_FAIL(PCREM_ERR_ARGUMENT,
                                "option %s: %.7g is outside the model's training, %.7g to %.7g%s",
                                pcr_option_key(pcr_condition_option(i)), value, range[0], range[1],
                                units[i]);
        }
    return PCREM_OK;
}

static pcrem_status run_case(void *context, int64_t, int64_t index) {
    const sweep *self = context;
    const pcrem_ignition *ignition = self->ignition;
    pcr_outcome *outcome = &ignition->outcomes[index];
    const char *which = "hybrid";
    pcrem_status status = pcr_hybrid_run_case(ignition->hybrid, &ignition->cases.items[index],
                                              &self->settings, &outcome->hybrid);
    if (status == PCREM_OK && self->detailed) {
        pcr_reactor_settings usual = pcr_reactor_settings_read(nullptr);
        usual.keeps_states = pcr_ignition_plots(ignition, index);
        which = "detailed";
        status = pcr_reactor_run(self->detailed, &self->detailed_cases.items[index], &usual,
                                 &outcome->detailed, usual.keeps_states ? &outcome->path : nullptr);
    }
    if (status == PCREM_ERR_NUMERIC)
        return PCR_FAIL(status, "the %s run of case %" PRId64 " failed: %s", which, index,
                        pcrem_last_error());
    return status;
}

static pcrem_status prepare_comparison(sweep *self) {
    pcrem_ignition *ignition = self->ignition;
    const pcr_names names = ignition->hybrid->mechanism->names;
    for (int64_t k = 0; k < names.count; k++)
        if (pcr_names_find(ignition->detailed->names, names.items[k]) < 0)
            return PCR_FAIL(PCREM_ERR_ARGUMENT,
                            "%s has no species %s, so the model was not trained with it",
                            ignition->detailed->path, names.items[k]);
    PCR_TRY(pcr_cases_sweep(ignition->detailed, self->options, true, false, &ignition->object.arena,
                            &self->detailed_cases));
    return pcr_chemistry_create(ignition->detailed, &self->detailed);
}

static pcrem_status run_sweep(sweep *self, const pcr_job *job) {
    pcrem_ignition *ignition = self->ignition;
    pcr_arena *arena = &ignition->object.arena;
    PCR_TRY(complete_options(ignition->hybrid, self->options));
    PCR_TRY(pcr_cases_sweep(ignition->hybrid->mechanism, self->options, true, false, arena,
                            &ignition->cases));
    PCR_TRY(check_cases(ignition->hybrid, ignition->cases));
    ignition->outcomes = PCR_TAKE(arena, pcr_outcome, ignition->cases.count);
    PCR_TRY(pcr_arena_check(arena));
    if (ignition->detailed)
        PCR_TRY(prepare_comparison(self));
    /* No delay hangs on a trace of radicals here, so the tolerances can be loose. */
    self->settings = pcr_reactor_settings_read(nullptr);
    self->settings.rtol = pcr_option_number_or(self->options, PCR_OPTION_RTOL, 5e-3);
    self->settings.atol = pcr_option_number_or(self->options, PCR_OPTION_ATOL, 1e-5);
    self->settings.atol_growth = 0;
    self->settings.max_steps = pcr_option_integer(self->options, PCR_OPTION_REACTOR_STEPS);
    self->settings.keeps_states = true;
    return pcr_job_run(job, ignition->cases.count, run_case, nullptr, self);
}

static void finalize(void *self) {
    const pcrem_ignition *ignition = self;
    for (int64_t i = 0; ignition->outcomes && i < ignition->cases.count; i++) {
        pcr_release(ignition->outcomes[i].hybrid.rows);
        pcr_release(ignition->outcomes[i].path);
    }
    pcr_release(ignition->detailed);
    pcr_release(ignition->hybrid);
}

pcrem_status pcrem_hybrid_ignite(const pcrem_hybrid *hybrid, const pcrem_mechanism *detailed,
                                 const pcrem_options *options, pcrem_ignition **ignition) {
    PCR_NEED_OUTPUT(ignition);
    PCR_NEED(hybrid);
    PCR_TRY(pcr_ode_check_available());
    sweep self = {.ignition = pcr_object_new(sizeof *self.ignition, finalize)};
    if (!self.ignition)
        return PCR_FAIL_MEMORY();
    self.ignition->hybrid = pcr_retain(hybrid);
    self.ignition->detailed = pcr_retain(detailed);
    pcr_job job;
    pcr_job_begin(&job, options, "igniting");
    pcrem_status status = pcr_options_copy(options, &self.options);
    if (status == PCREM_OK)
        status = run_sweep(&self, &job);
    pcr_release(self.detailed);
    pcr_release(self.options);
    pcr_job_end(&job);
    return PCR_DELIVER(status, self.ignition, ignition);
}

PCR_DEFINE_DESTROY(ignition)
