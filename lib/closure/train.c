/* The stages of making a closure, in order. */
#include "closure/assess.h"
#include "closure/folding.h"
#include "closure/learn.h"
#include "core/numbers.h"
#include "core/text.h"

typedef struct {
    const pcrem_closure *earlier; /* null with flagged, unless retraining */
    const pcrem_dataset *flagged, *dataset;
    const pcrem_mechanism *mechanism;
    pcrem_options *options;
    pcr_job job;
    pcr_arena scratch;
    pcr_state_pool pool;
    pcr_labeller *labellers;
    pcrem_closure *closure;
} trainer;

/* These options serve other trainings too, whose defaults differ. */
static pcrem_status set_defaults(pcrem_options *options) {
    static const struct {
        pcr_option option;
        const char *value;
    } defaults[] = {{PCR_OPTION_HIDDEN, "96,96,96"},    {PCR_OPTION_ACTIVATIONS, "swish"},
                    {PCR_OPTION_STEPS, "30000"},        {PCR_OPTION_BATCH, "1024"},
                    {PCR_OPTION_LEARNING_RATE, "5e-3"}, {PCR_OPTION_ATOL, "1e-9"}};
    for (int64_t i = 0; i < PCR_COUNT(defaults); i++)
        if (!pcr_option_is_set(options, defaults[i].option))
            PCR_TRY(
                pcrem_options_set(options, pcr_option_key(defaults[i].option), defaults[i].value));
    return pcrem_options_set(options, "recipe", nullptr);
}

/* Set an option that is not set to an earlier closure's values, to the last bit. */
static pcrem_status inherit(trainer *self, pcr_option option, int count, const double *values) {
    if (pcr_option_is_set(self->options, option))
        return PCREM_OK;
    char text[64];
    pcr_format(text, sizeof text, count == 1 ? "%.17g" : "%.17g,%.17g", values[0], values[1]);
    return pcrem_options_set(self->options, pcr_option_key(option), text);
}

static pcrem_status set_ranges(trainer *self) {
    double (*ranges)[2] = self->closure->ranges =
        pcr_arena_take(&self->closure->object.arena, PCR_N_CONDITION_ROWS, sizeof *ranges);
    PCR_TRY(pcr_arena_check(&self->closure->object.arena));
    int64_t count;
    double *steps;
    PCR_TRY(
        pcr_option_numbers(self->options, PCR_OPTION_TIME_STEPS, &self->scratch, &count, &steps));
    if (count > 2 || steps[0] > steps[count - 1])
        return PCR_FAIL(PCREM_ERR_ARGUMENT,
                        "option time_steps takes the shortest and then the longest");
    ranges[PCR_ROW_STEP][0] = steps[0];
    ranges[PCR_ROW_STEP][1] = steps[count - 1];
    ranges[PCR_ROW_T][0] = pcr_option_number(self->options, PCR_OPTION_INERT_BELOW);
    return PCREM_OK;
}

static pcrem_status add_flagged(trainer *self) {
    const pcr_names names = self->earlier->names;
    int64_t *places = PCR_TAKE(&self->scratch, int64_t, names.count);
    PCR_TRY(pcr_arena_check(&self->scratch));
    for (int64_t k = 0; k < names.count; k++) {
        places[k] = pcr_names_find_exact(self->mechanism->names, names.items[k]);
        if (places[k] < 0 || names.count != self->mechanism->names.count)
            return PCR_FAIL(PCREM_ERR_DATA, "the earlier closure was not trained with %s",
                            self->mechanism->path);
    }
    return pcr_state_pool_add_flagged(&self->pool, self->earlier, places, self->flagged,
                                      &self->scratch);
}

static pcrem_status run_stages(trainer *self) {
    pcr_arena *scratch = &self->scratch;
    PCR_TRY(set_defaults(self->options));
    if (self->earlier) {
        PCR_TRY(inherit(self, PCR_OPTION_TIME_STEPS, 2, self->earlier->ranges[PCR_ROW_STEP]));
        PCR_TRY(inherit(self, PCR_OPTION_INERT_BELOW, 1, self->earlier->ranges[PCR_ROW_T]));
        if (self->earlier->hold && !pcr_option_is_set(self->options, PCR_OPTION_HOLD))
            PCR_TRY(pcrem_options_set(self->options, "hold", "density"));
    }
    self->closure->hold = pcr_option_integer(self->options, PCR_OPTION_HOLD);
    PCR_TRY(set_ranges(self));
    int64_t *places = PCR_TAKE(scratch, int64_t, self->mechanism->names.count);
    self->labellers = PCR_TAKE(scratch, pcr_labeller, self->job.n_workers);
    PCR_TRY(pcr_arena_check(scratch));
    PCR_TRY(
        pcr_state_pool_read(self->mechanism, self->dataset, self->options, scratch, &self->pool));
    if (self->earlier)
        PCR_TRY(add_flagged(self));
    PCR_TRY(pcr_folding_choose(self->mechanism, &self->pool, self->options, self->earlier, scratch,
                               self->closure, places));

    for (int64_t i = 0; i < self->job.n_workers; i++)
        self->labellers[i] =
            (pcr_labeller){.closure = self->closure, .pool = &self->pool, .places = places};
    PCR_TRY(pcr_labellers_prepare(self->labellers, self->job.n_workers, self->mechanism,
                                  self->options, scratch));
    pcr_closure_lessons lessons;
    pcr_job_cover(&self->job, 0, 0.35);
    PCR_TRY(pcr_lessons_make(&self->job, self->labellers,
                             pcr_option_integer(self->options, PCR_OPTION_STATES), scratch,
                             self->closure, &lessons));
    self->job.stage = "training";
    pcr_job_cover(&self->job, 0.35, 1);
    PCR_TRY(pcr_closure_learn(&self->job, &lessons, self->options, scratch, self->closure));
    return pcr_closure_assess(self->labellers, scratch, self->closure);
}

static pcrem_status train(trainer self, const pcrem_options *options, pcrem_closure **closure) {
    PCR_TRY(pcr_options_copy(options, &self.options));
    self.closure = pcr_object_new(sizeof *self.closure, nullptr);
    pcr_job_begin(&self.job, options, "labelling");
    const pcrem_status status = self.closure ? run_stages(&self) : PCR_FAIL_MEMORY();
    pcr_job_end(&self.job);
    pcr_labellers_release(self.labellers, self.job.n_workers);
    pcr_arena_free(&self.scratch);
    pcr_release(self.options);
    return PCR_DELIVER(status, self.closure, closure);
}

pcrem_status pcrem_closure_retrain(const pcrem_closure *earlier, const pcrem_mechanism *mechanism,
                                   const pcrem_dataset *dataset, const pcrem_dataset *flagged,
                                   const pcrem_options *options, pcrem_closure **closure) {
    PCR_NEED_OUTPUT(closure);
    PCR_NEED(earlier);
    PCR_NEED(mechanism);
    PCR_NEED(dataset);
    PCR_NEED(flagged);
    return train(
        (trainer){
            .earlier = earlier, .flagged = flagged, .dataset = dataset, .mechanism = mechanism},
        options, closure);
}

pcrem_status pcrem_closure_train(const pcrem_mechanism *mechanism, const pcrem_dataset *dataset,
                                 const pcrem_options *options, pcrem_closure **closure) {
    PCR_NEED_OUTPUT(closure);
    PCR_NEED(mechanism);
    PCR_NEED(dataset);
    return train((trainer){.dataset = dataset, .mechanism = mechanism}, options, closure);
}
