#include "ann/learner.h"

#include "core/random.h"

#include <math.h>

static pcr_layer padded_layer(pcr_arena *arena, int64_t n_inputs, int64_t n_units,
                              pcr_activation activation) {
    pcr_layer layer = pcr_layer_new(arena, n_inputs, pcr_round_up(n_units, PCR_LANES), activation);
    layer.n_units = n_units;
    return layer;
}

static void randomize(const pcr_layer *layer, uint64_t key) {
    const double bound = sqrt(6 / (double)(layer->n_inputs + layer->n_units));
    for (int64_t i = 0; i < layer->n_inputs; i++)
        for (int64_t at = i * layer->stride; at < i * layer->stride + layer->n_units; at++)
            layer->weights[at] = (float)(bound * (2 * pcr_random_unit(key, at) - 1));
}

pcrem_status pcr_learner_init(pcr_learner *learner, const pcr_style *style, int64_t n_inputs,
                              int64_t n_outputs, uint64_t key, pcr_arena *arena) {
    const int64_t n_layers = style->n_hidden + 1;
    *learner = (pcr_learner){
        .style = style,
        .net = {.n_layers = n_layers, .layers = PCR_TAKE(arena, pcr_layer, n_layers)},
        .best = {.n_layers = n_layers, .layers = PCR_TAKE(arena, pcr_layer, n_layers)},
        .first_row = n_inputs,
        .optimizers = PCR_TAKE(arena, pcr_optimizer, n_layers),
        .best_validation_loss = INFINITY};
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t l = 0; l < n_layers; l++) {
        const bool hidden = l < style->n_hidden;
        const int64_t n_units = hidden ? style->widths[l] : n_outputs;
        const pcr_activation activation = hidden ? style->activations[l] : PCR_LINEAR;
        learner->net.layers[l] = padded_layer(arena, n_inputs, n_units, activation);
        learner->best.layers[l] = padded_layer(arena, n_inputs, n_units, activation);
        pcr_optimizer_init(&learner->optimizers[l], &learner->net.layers[l], style->descent.rotates,
                           arena);
        PCR_TRY(pcr_arena_check(arena));
        randomize(&learner->net.layers[l], pcr_random(key, l));
        n_inputs = n_units;
    }
    return PCREM_OK;
}

/* The mean loss over a batch, and with it the gradient if wanted. */
static double run_batch(pcr_learner *self, const pcr_deck *deck, int64_t batch,
                        const pcr_trace *trace, bool with_gradient) {
    const pcr_kernel_set *kernels = pcr_kernels();
    const pcr_net *net = &self->net;
    const int64_t last = net->n_layers - 1, n_outputs = pcr_net_outputs(net), stride = deck->stride;
    const double per_value = 1 / (double)(deck->batch * n_outputs);
    const pcr_loss *shape = with_gradient ? &self->style->loss : &self->style->validation_loss;
    double loss = 0;
    for (int64_t t = batch * deck->tiles_per_batch; t < (batch + 1) * deck->tiles_per_batch; t++) {
        const int64_t count = pcr_deck_count(deck, t);
        const float *tile = pcr_deck_tile(deck, t), *wanted = tile + self->first_row * stride;
        const float *predicted =
            pcr_net_forward(kernels, net, count, stride, tile, trace, with_gradient);
        /* On the way back, each layer's slopes are replaced by its deltas. */
        for (int64_t at = 0; at < n_outputs * stride; at += stride)
            loss += kernels->loss(shape, count, predicted + at, wanted + at, (float)per_value,
                                  trace->slopes[last] + at);
        for (int64_t l = last; with_gradient && l >= 0; l--) {
            kernels->add_gradient(&net->layers[l], count, stride,
                                  l > 0 ? trace->values[l - 1] : tile, trace->slopes[l],
                                  self->optimizers[l].gradient.data);
            if (l > 0)
                kernels->backward(&net->layers[l], count, stride, trace->slopes[l],
                                  trace->slopes[l - 1], trace->slopes[l - 1]);
        }
    }
    return loss * per_value;
}

double pcr_learner_differentiate(pcr_learner *learner, const pcr_deck *deck, int64_t batch,
                                 const pcr_trace *trace) {
    return run_batch(learner, deck, batch, trace, true);
}

void pcr_learner_train(pcr_learner *learner, const pcr_recipe *recipe, const pcr_deck *deck,
                       int64_t n_batches, const pcr_trace *trace) {
    double loss = 0;
    for (int64_t batch = 0; batch < n_batches; batch++) {
        loss += pcr_learner_differentiate(learner, deck, batch, trace);
        const int64_t number = learner->n_steps + batch;
        const pcr_step step = pcr_step_at(&learner->style->descent, number,
                                          pcr_recipe_schedule(recipe, learner->style, number));
        for (int64_t l = 0; l < learner->net.n_layers; l++)
            pcr_optimizer_step(&learner->optimizers[l], &step, learner->net.layers[l].weights);
    }
    learner->n_steps += n_batches;
    learner->loss_sum += loss;
    learner->n_losses += (double)n_batches;
}

void pcr_learner_validate(pcr_learner *learner, const pcr_recipe *recipe, const pcr_deck *deck,
                          const pcr_trace *trace) {
    if (learner->n_steps > 0 && learner->n_losses == 0)
        return;
    const double previous = learner->validation_loss;
    const double loss = learner->validation_loss = run_batch(learner, deck, 0, trace, false);
    if (learner->n_steps == 0) {
        learner->first_validation_loss = loss;
        return;
    }
    learner->training_loss = learner->loss_sum / learner->n_losses;
    learner->loss_sum = learner->n_losses = 0;
    learner->n_rises += loss > previous;
    learner->stopped = learner->n_rises >= recipe->patience || !pcr_is_finite(loss);
    if (!(loss < learner->best_validation_loss))
        return;
    learner->best_validation_loss = loss;
    for (int64_t l = 0; l < learner->net.n_layers; l++)
        memcpy(learner->best.layers[l].weights, learner->net.layers[l].weights,
               (size_t)pcr_layer_size(&learner->net.layers[l]) * sizeof(float));
}

bool pcr_learner_diverged(const pcr_learner *learner) {
    /* Worse than random weights, by more than a step or two can explain. */
    return !pcr_is_finite(learner->validation_loss) ||
           learner->best_validation_loss > 4 * learner->first_validation_loss + 1;
}
