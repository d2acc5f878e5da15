/* One network in training: its gradient, its steps and its stopping. */
#include "../support/activation.h"
#include "../support/check.h"

#include "ann/learner.h"
#include "core/random.h"

enum { N_INPUTS = 3, WIDEST = 32 };

typedef struct {
    pcr_arena arena;
    pcr_learner learner;
    pcr_deck deck;
    pcr_trace trace;
} lesson;

/* A learner with random biases too, and two batches of random rows, whose padding is not zero. */
static void start(lesson *self, const pcr_style *style, int64_t n_outputs, int64_t batch) {
    *self = (lesson){.deck = pcr_deck_shape(batch, N_INPUTS + n_outputs)};
    assert_ok(pcr_learner_init(&self->learner, style, N_INPUTS, n_outputs, 5, &self->arena));
    const pcr_net *net = &self->learner.net;
    const int64_t size = 2 * self->deck.tiles_per_batch * self->deck.tile_size;
    self->deck.tiles = PCR_TAKE(&self->arena, float, size);
    pcr_trace_init(&self->trace, &self->arena, 1, net, PCR_DECK_STRIDE);
    assert_ok(pcr_arena_check(&self->arena));
    for (int64_t at = 0; at < size; at++)
        self->deck.tiles[at] = (float)(2 * pcr_random_unit(1, at) - 1);
    for (int64_t l = 0; l < net->n_layers; l++)
        for (int64_t unit = 0; unit < net->layers[l].n_units; unit++)
            pcr_layer_biases(&net->layers[l])[unit] = (float)(pcr_random_unit(l, unit) - 0.5);
}

/* The mean loss of a batch in double precision, with one weight moved by a step. */
static double plain_loss(const lesson *self, int64_t batch, const float *moved, double step) {
    const pcr_net *net = &self->learner.net;
    const pcr_deck *deck = &self->deck;
    double total = 0;
    for (int64_t row = 0; row < deck->batch; row++) {
        const float *cell =
            pcr_deck_tile(deck, batch * deck->tiles_per_batch + row / PCR_MAX_CELLS) +
            row % PCR_MAX_CELLS;
        double in[WIDEST + 1] = {}, out[WIDEST] = {};
        for (int64_t i = 0; i < N_INPUTS; i++)
            in[i] = cell[i * deck->stride];
        for (const pcr_layer *layer = net->layers; layer < net->layers + net->n_layers; layer++) {
            in[layer->n_inputs] = 1;
            for (int64_t unit = 0; unit < layer->n_units; unit++) {
                double sum = 0;
                for (int64_t i = 0; i <= layer->n_inputs; i++) {
                    const float *weight = &layer->weights[i * layer->stride + unit];
                    sum += in[i] * (*weight + (weight == moved ? step : 0));
                }
                out[unit] = plain_activation(layer->activation, sum);
            }
            memcpy(in, out, sizeof out);
        }
        for (int64_t o = 0; o < pcr_net_outputs(net); o++)
            total += plain_huber(out[o] - cell[(N_INPUTS + o) * deck->stride],
                                 self->learner.style->loss.delta);
    }
    return total / (double)(deck->batch * pcr_net_outputs(net));
}

static void check_gradient(const pcr_style *style, int64_t n_outputs, int64_t batch) {
    lesson self;
    start(&self, style, n_outputs, batch);
    assert_near(pcr_learner_differentiate(&self.learner, &self.deck, 1, &self.trace),
                plain_loss(&self, 1, nullptr, 0), 1e-5);
    for (int64_t l = 0; l < self.learner.net.n_layers; l++) {
        const pcr_layer *layer = &self.learner.net.layers[l];
        for (int64_t at = 0; at < pcr_layer_size(layer); at++) {
            const float *weight = &layer->weights[at];
            const double step = 1e-7;
            const double rise =
                at % layer->stride >= layer->n_units
                    ? 0
                    : plain_loss(&self, 1, weight, step) - plain_loss(&self, 1, weight, -step);
            assert_near(self.learner.optimizers[l].gradient.data[at], rise / (2 * step), 5e-6);
        }
    }
    pcr_arena_free(&self.arena);
}

TEST(gradients_match_finite_differences) {
    const pcr_style styles[] = {
        {.n_hidden = 0},
        {.n_hidden = 1, .widths = {17}, .activations = {PCR_RELU}},
        {.n_hidden = 2, .widths = {7, 6}, .activations = {PCR_SWISH, PCR_TANH}},
        {.n_hidden = 4,
         .widths = {4, 1, 5, 3},
         .activations = {PCR_SIGMOID, PCR_LINEAR, PCR_SWISH, PCR_TANH}}};
    const int64_t batches[] = {1, 16, 37, 256, 257, 530};
    for (int64_t s = 0; s < PCR_COUNT(styles); s++)
        for (int64_t b = 0; b < PCR_COUNT(batches); b++) {
            pcr_style style = styles[s];
            style.loss.delta = (s + b) % 2 ? 0.4F : INFINITY;
            check_gradient(&style, 1 + (s + b) % 3 * 3, batches[b]);
        }
}

static float take_step(pcr_optimizer *optimizer, const pcr_descent *descent, int64_t number,
                       double rate_share, float gradient, float *weights) {
    const pcr_step step = pcr_step_at(descent, number, rate_share);
    optimizer->gradient.data[0] += gradient;
    pcr_optimizer_step(optimizer, &step, weights);
    return weights[0];
}

TEST(adam_takes_the_steps_of_its_definition) {
    pcr_descent descent = {.rate = 0.1F, .mean_decay = 0.9F, .square_decay = 0.99F, .epsilon = 1};
    pcr_arena arena = {};
    const pcr_layer layer = pcr_layer_new(&arena, 1, PCR_LANES, PCR_LINEAR);
    pcr_optimizer optimizer;
    pcr_optimizer_init(&optimizer, &layer, false, &arena);
    assert_ok(pcr_arena_check(&arena));
    layer.weights[0] = layer.weights[1] = 1;

    /* The moments are 0.3 and 0.09, and without their bias 3 and 9. */
    double expected = 1 - 0.1 * 3 / (sqrt(9) + 1);
    assert_near(take_step(&optimizer, &descent, 0, 1, 3, layer.weights), expected, 1e-6);
    /* 0.27 - 0.1 and 0.0891 + 0.01, at half the rate. */
    expected -= 0.05 * (0.17 / 0.19) / (sqrt(0.0991 / 0.0199) + 1);
    assert_near(take_step(&optimizer, &descent, 1, 0.5, -1, layer.weights), expected, 1e-6);
    assert_near(layer.weights[1], 1, 0);
    /* Decay acts on the weights, not through the moments. */
    descent.weight_decay = 2;
    expected = 0.8 * expected - 0.1 * (0.153 / 0.271) / (sqrt(0.098109 / 0.029701) + 1);
    assert_near(take_step(&optimizer, &descent, 2, 1, 0, layer.weights), expected, 1e-6);
    assert_near(layer.weights[1], 0.8, 1e-6);
    pcr_arena_free(&arena);
}

/* A linear problem whose inputs are nearly collinear, with a least loss of zero. */
static double loss_left(bool rotates) {
    const pcr_style style = {.n_steps = 2000,
                             .loss = {.delta = INFINITY},
                             .descent = {.rate = 0.1F,
                                         .mean_decay = 0.9F,
                                         .square_decay = 0.99F,
                                         .epsilon = 1e-10F,
                                         .rotates = rotates}};
    lesson self;
    start(&self, &style, 1, 64);
    const int64_t stride = self.deck.stride;
    for (float *cell = self.deck.tiles; cell < self.deck.tiles + 64; cell++) {
        cell[N_INPUTS * stride] = 0.03F * cell[stride];
        cell[stride] = cell[0] + 0.01F * cell[stride];
    }
    const pcr_recipe recipe = {.n_steps = 2000};
    for (int64_t step = 0; step < recipe.n_steps; step++)
        pcr_learner_train(&self.learner, &recipe, &self.deck, 1, &self.trace);
    const double loss = plain_loss(&self, 0, nullptr, 0);
    pcr_arena_free(&self.arena);
    return loss;
}

TEST(rotating_overcomes_ill_conditioning) {
    const double rotated = loss_left(true), plain = loss_left(false);
    check_that(rotated < plain / 100, "the losses are %g rotated and %g plain", rotated, plain);
}

TEST(stopping_counts_every_rise_and_keeps_the_best_weights) {
    const pcr_style style = {.loss = {.delta = INFINITY}, .validation_loss = {.delta = INFINITY}};
    const pcr_recipe recipe = {.patience = 3};
    lesson self;
    start(&self, &style, 1, 20);
    /* So far from the targets, the loss rises and falls with the bias. */
    const float biases[] = {90, 50, 60, 20, 40, 30, 35};
    for (int64_t round = 0; round < PCR_COUNT(biases); round++) {
        assert_false(self.learner.stopped);
        *pcr_layer_biases(self.learner.net.layers) = biases[round];
        self.learner.n_steps = round;
        self.learner.n_losses = 1;
        pcr_learner_validate(&self.learner, &recipe, &self.deck, &self.trace);
        assert_near(self.learner.validation_loss / plain_loss(&self, 0, nullptr, 0), 1, 1e-5);
    }
    assert_true(self.learner.stopped);
    assert_false(pcr_learner_diverged(&self.learner));
    assert_near(*pcr_layer_biases(self.learner.best.layers), 20, 0);
    pcr_arena_free(&self.arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gradients_match_finite_differences),
        cmocka_unit_test(adam_takes_the_steps_of_its_definition),
        cmocka_unit_test(rotating_overcomes_ill_conditioning),
        cmocka_unit_test(stopping_counts_every_rise_and_keeps_the_best_weights),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
