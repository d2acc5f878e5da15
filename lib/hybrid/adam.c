/* The multi-output network: three hidden layers of tanh units, trained by Adam. */
#include "ann/learner.h"
#include "core/random.h"
#include "hybrid/training.h"

enum { BATCH = PCR_MAX_CELLS, BATCHES_PER_ROUND = 50 };

static pcr_style choose_style(const pcr_fitting *task) {
    const int64_t width = task->follows_paper ? 20 : 32;
    const pcr_loss squares = {.delta = 1e6F};
    const pcr_descent plain = {5e-3F, 0.9F, 0.999F, 1e-8F, 1e-6F, false},
                      rotated = {1e-2F, 0.95F, 0.99F, 1e-10F, 1e-3F, true};
    return (pcr_style){.n_hidden = 3,
                       .widths = {width, width, width},
                       .activations = {PCR_TANH, PCR_TANH, PCR_TANH},
                       .n_steps = task->n_steps,
                       .loss = squares,
                       .validation_loss = squares,
                       .descent = task->follows_paper ? plain : rotated};
}

static void put_row(const pcr_fitting *task, int64_t row, float *cell, int64_t stride) {
    const pcr_lessons *lessons = task->lessons;
    const double *lesson = lessons->values + row * lessons->width;
    for (int64_t i = 0; i < lessons->n_inputs; i++)
        cell[i * stride] = (float)lesson[i];
    for (int64_t i = 0; i < task->n_outputs; i++)
        cell[(lessons->n_inputs + i) * stride] = (float)lesson[task->first_column + i];
}

static void deal(const pcr_fitting *task, const pcr_deck *deck, int64_t n_batches, uint64_t key) {
    for (int64_t i = 0; i < n_batches * BATCH; i++)
        put_row(task, (int64_t)(pcr_random(key, (uint64_t)i) % (uint64_t)task->lessons->n_rows),
                pcr_deck_tile(deck, i / BATCH) + i % BATCH, deck->stride);
}

static double measure(const pcr_fitting *task, const pcr_net *net, const pcr_deck *deck,
                      const pcr_trace *trace) {
    const pcr_lessons *lessons = task->lessons;
    const float *wanted = deck->tiles + lessons->n_inputs * deck->stride;
    double sum = 0;
    for (int64_t first = 0; first < lessons->n_rows; first += BATCH) {
        const int64_t count = pcr_min(BATCH, lessons->n_rows - first);
        for (int64_t i = 0; i < count; i++)
            put_row(task, first + i, deck->tiles + i, deck->stride);
        const float *given =
            pcr_net_forward(pcr_kernels(), net, count, deck->stride, deck->tiles, trace, false);
        for (int64_t k = 0; k < task->n_outputs; k++)
            for (int64_t at = k * deck->stride; at < k * deck->stride + count; at++)
                sum += pow(given[at] - wanted[at], 2);
    }
    return sqrt(sum / (double)(lessons->n_rows * task->n_outputs));
}

pcrem_status pcr_fit_by_adam(const pcr_fitting *task, pcr_arena *arena, pcr_net *net,
                             double *error) {
    const pcr_style style = choose_style(task);
    const pcr_recipe cosine = {};
    pcr_learner learner;
    PCR_TRY(pcr_learner_init(&learner, &style, task->lessons->n_inputs, task->n_outputs, task->key,
                             arena));
    pcr_deck deck = pcr_deck_shape(BATCH, task->lessons->n_inputs + task->n_outputs);
    deck.tiles = PCR_TAKE(arena, float, (BATCHES_PER_ROUND * deck.tile_size));
    pcr_trace trace;
    pcr_trace_init(&trace, arena, 1, &learner.net, deck.stride);
    PCR_TRY(pcr_arena_check(arena));
    while (learner.n_steps < task->n_steps) {
        const int64_t count = pcr_min(BATCHES_PER_ROUND, task->n_steps - learner.n_steps);
        deal(task, &deck, count, pcr_random(~task->key, (uint64_t)learner.n_steps));
        pcr_learner_train(&learner, &cosine, &deck, count, &trace);
    }
    *net = learner.net;
    *error = measure(task, net, &deck, &trace);
    return PCREM_OK;
}
