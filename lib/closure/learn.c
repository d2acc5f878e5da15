#include "closure/learn.h"

#include "ann/learner.h"
#include "core/random.h"

enum { N_ROUNDS = 100, TIME_WIDTH = 48, RETRIEVAL_WIDTH = 64 };

typedef struct {
    pcr_style style;
    pcr_learner learner;
    pcr_deck deck;
    pcr_trace trace;
    int64_t n_inputs, n_outputs;
    uint64_t key;
} pupil;

typedef struct {
    const pcr_closure_lessons *lessons;
    pcr_recipe recipe;
    pupil pupils[PCR_N_CLOSURE_NETS];
    int64_t round;
} school;

static void deal(const pcr_closure_lessons *lessons, pupil *self, int64_t first_target) {
    const pcr_deck *deck = &self->deck;
    const uint64_t key = pcr_random(self->key, self->learner.n_steps);
    for (int64_t i = 0; i < deck->batch; i++) {
        const float *row = lessons->rows + pcr_random(key, i) % lessons->count * lessons->width;
        const float *later =
            lessons->rows + pcr_random(key, i + 8) % lessons->count * lessons->width;
        for (int64_t j = 0; j < first_target + self->n_outputs; j += PCR_LANES)
            __builtin_prefetch(later + j);
        float *column = pcr_deck_tile(deck, i / PCR_MAX_CELLS) + i % PCR_MAX_CELLS;
        for (int64_t j = 0; j < self->n_inputs; j++)
            column[j * deck->stride] = row[j];
        for (int64_t j = 0; j < self->n_outputs; j++)
            column[(self->n_inputs + j) * deck->stride] = row[first_target + j];
    }
}

static pcrem_status teach(void *context, int64_t, int64_t net) {
    school *self = context;
    pupil *one = &self->pupils[net];
    while (one->learner.n_steps < one->style.n_steps * (self->round + 1) / N_ROUNDS) {
        deal(self->lessons, one, self->lessons->first_target[net]);
        pcr_learner_train(&one->learner, &self->recipe, &one->deck, 1, &one->trace);
    }
    if (!pcr_is_finite(one->learner.loss_sum))
        return PCR_FAIL(PCREM_ERR_NUMERIC, "the closure's training diverged; lower learning_rate");
    return PCREM_OK;
}

/* The other two networks have easier targets, and together take less time than the first. */
static pcr_style style_of(const pcr_recipe *recipe, pcr_closure_net net) {
    pcr_style style = recipe->styles[PCR_RATES];
    style.loss = (pcr_loss){.delta = 0.02F, .emphasis = 1, .emphasis_limit = 2.5F};
    style.descent.weight_decay = 0.002F;
    if (net == PCR_CHANGE_NET)
        return style;
    style.loss.emphasis = 0;
    style.n_steps = pcr_divide_up(style.n_steps, net == PCR_TIME_NET ? 2 : 4);
    for (int64_t l = 0; l < style.n_hidden; l++)
        style.widths[l] =
            pcr_min(style.widths[l], net == PCR_TIME_NET ? TIME_WIDTH : RETRIEVAL_WIDTH);
    return style;
}

pcrem_status pcr_closure_learn(pcr_job *job, const pcr_closure_lessons *lessons,
                               const pcrem_options *options, pcr_arena *scratch,
                               pcrem_closure *closure) {
    school self = {.lessons = lessons};
    PCR_TRY(pcr_recipe_read(options, lessons->count, scratch, &self.recipe));
    const uint64_t key =
        pcr_random_key(pcr_option_integer(options, PCR_OPTION_SEED), PCR_STREAM_WEIGHTS);
    const int64_t n_nets = pcr_closure_net_count(closure);
    for (pcr_closure_net net = PCR_CHANGE_NET; net < n_nets; net++) {
        pupil *one = &self.pupils[net];
        *one = (pupil){.style = style_of(&self.recipe, net),
                       .n_inputs = pcr_closure_inputs(closure, net),
                       .n_outputs = pcr_closure_outputs(closure, net),
                       .key = pcr_random(key, net)};
        PCR_TRY(pcr_learner_init(&one->learner, &one->style, one->n_inputs, one->n_outputs,
                                 ~one->key, scratch));
        one->deck = pcr_deck_shape(self.recipe.batch, one->n_inputs + one->n_outputs);
        one->deck.tiles = PCR_TAKE(scratch, float, one->deck.tiles_per_batch * one->deck.tile_size);
        pcr_trace_init(&one->trace, scratch, 1, &one->learner.net, one->deck.stride);
    }
    PCR_TRY(pcr_arena_check(scratch));

    const double from = job->from, share = (job->to - job->from) / N_ROUNDS;
    for (; self.round < N_ROUNDS; self.round++) {
        pcr_job_cover(job, from + share * (double)self.round,
                      from + share * (double)(self.round + 1));
        PCR_TRY(pcr_job_run(job, n_nets, teach, nullptr, &self));
    }
    for (int64_t net = 0; net < n_nets; net++)
        PCR_TRY(pcr_net_copy(&self.pupils[net].learner.net, &closure->object.arena,
                             &closure->nets[net]));
    pcr_layer_rescale(pcr_net_last(&closure->nets[PCR_TIME_NET]), 0, 1, lessons->time_centre);
    return PCREM_OK;
}
