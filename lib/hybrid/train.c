#include "core/job.h"
#include "core/random.h"
#include "hybrid/training.h"

enum { ADAM_STEPS = 10000 };

typedef struct {
    pcr_arena arena;
    pcr_net net;
} bench;

typedef struct {
    pcr_training *training;
    double means[PCR_MAX_TRACKED + 1], spreads[PCR_MAX_TRACKED + 1]; /* of the outputs */
    bench benches[PCR_MAX_LEADERS + 2];
} workshop;

static void standardize(workshop *self, int64_t output) {
    const pcr_lessons *lessons = &self->training->lessons;
    double *column = lessons->values + lessons->n_inputs + output, mean = 0, variance = 0;
    for (int64_t row = 0; row < lessons->n_rows; row++)
        mean += column[row * lessons->width] / (double)lessons->n_rows;
    for (int64_t row = 0; row < lessons->n_rows; row++)
        variance += pow(column[row * lessons->width] - mean, 2) / (double)lessons->n_rows;
    /* The rounding errors of an inert species are not worth learning. */
    const double spread = sqrt(variance) + 1e-6;
    for (int64_t row = 0; row < lessons->n_rows; row++)
        column[row * lessons->width] = (column[row * lessons->width] - mean) / spread;
    self->means[output] = mean;
    self->spreads[output] = spread;
}

static pcrem_status fit(void *context, int64_t, int64_t index) {
    workshop *self = context;
    const pcrem_hybrid *hybrid = self->training->hybrid;
    const pcrem_options *options = self->training->options;
    const int64_t target = hybrid->nets[index].first_target;
    const bool is_shared = target == hybrid->n_leaders && target < hybrid->n_tracked;
    const uint64_t key =
        pcr_random_key(pcr_option_integer(options, PCR_OPTION_SEED), PCR_STREAM_HYBRID);
    const pcr_fitting task = {
        .lessons = &self->training->lessons,
        .first_column = self->training->lessons.n_inputs + target,
        .n_outputs = pcr_hybrid_output_count(hybrid, index),
        .n_steps = is_shared ? (int64_t)pcr_option_number_or(options, PCR_OPTION_STEPS, ADAM_STEPS)
                             : pcr_option_integer(options, PCR_OPTION_LM_STEPS),
        .key = pcr_random(key, (uint64_t)index),
        .follows_paper = hybrid->follows_paper};
    bench *own = &self->benches[index];
    PCR_TRY((is_shared ? pcr_fit_by_adam : pcr_fit_by_marquardt)(&task, &own->arena, &own->net,
                                                                 &hybrid->errors[index]));
    return pcr_is_finite(hybrid->errors[index])
               ? PCREM_OK
               : PCR_FAIL(PCREM_ERR_NUMERIC, "a network diverged; try another seed");
}

/* Move a network into the model, with its outputs in their own units again. */
static pcrem_status collect(void *context, int64_t, int64_t index) {
    const workshop *self = context;
    pcrem_hybrid *hybrid = self->training->hybrid;
    pcr_net *net = &hybrid->nets[index];
    const int64_t target = net->first_target;
    PCR_TRY(pcr_net_copy(&self->benches[index].net, &hybrid->object.arena, net));
    net->first_target = target;
    for (int64_t i = 0; i < pcr_net_outputs(net); i++)
        pcr_layer_rescale(pcr_net_last(net), i, self->spreads[target + i], self->means[target + i]);
    return PCREM_OK;
}

static pcrem_status train(pcr_training *self, const pcr_job *job) {
    pcrem_hybrid *hybrid = self->hybrid;
    hybrid->follows_paper = pcr_options_follow_paper(self->options);
    if (!hybrid->follows_paper)
        hybrid->damping = pcr_option_number(self->options, PCR_OPTION_DAMPING);
    PCR_TRY(pcr_training_read_mixtures(self));
    PCR_TRY(pcr_training_choose_species(self));
    PCR_TRY(pcr_training_make_lessons(self));
    if (!hybrid->follows_paper)
        PCR_TRY(pcr_training_fill_gaps(self));
    PCR_TRY(pcr_hybrid_place_nets(hybrid));

    workshop shop = {.training = self};
    for (int64_t output = 0; output <= hybrid->n_tracked; output++)
        standardize(&shop, output);
    const pcrem_status status = pcr_job_run(job, hybrid->n_nets, fit, collect, &shop);
    for (int64_t i = 0; i < hybrid->n_nets; i++)
        pcr_arena_free(&shop.benches[i].arena);
    return status == PCREM_OK ? pcr_training_check(self) : status;
}

pcrem_status pcrem_hybrid_train(const pcrem_dataset *dataset, const pcrem_mechanism *mechanism,
                                const pcrem_options *options, pcrem_hybrid **hybrid) {
    PCR_NEED_OUTPUT(hybrid);
    PCR_NEED(dataset);
    PCR_NEED(mechanism);
    pcr_training self = {
        .dataset = dataset, .detailed = mechanism, .options = options, .hybrid = pcr_hybrid_new()};
    if (!self.hybrid)
        return PCR_FAIL_MEMORY();
    pcr_job job;
    pcr_job_begin(&job, options, "training");
    const pcrem_status status = train(&self, &job);
    pcr_job_end(&job);
    pcr_arena_free(&self.arena);
    return PCR_DELIVER(status, self.hybrid, hybrid);
}
