/* One network in training. It depends on no other, so each can run on any thread. */
#ifndef PCR_ANN_LEARNER_H
#define PCR_ANN_LEARNER_H

#include "ann/deck.h"
#include "ann/recipe.h"

typedef struct {
    const pcr_style *style;
    pcr_net net;       /* in standardised units, with padded strides */
    pcr_net best;      /* as it was at its least validation loss */
    int64_t first_row; /* of its targets in a tile */
    pcr_optimizer *optimizers;
    int64_t n_steps;
    double loss_sum, n_losses; /* since the last validation */
    double training_loss, validation_loss, first_validation_loss, best_validation_loss;
    int64_t n_rises;
    bool stopped;
} pcr_learner;

/* Glorot's uniform weights, and zero biases. */
pcrem_status pcr_learner_init(pcr_learner *learner, const pcr_style *style, int64_t n_inputs,
                              int64_t n_outputs, uint64_t key, pcr_arena *arena);

/* Add a batch's gradient of the mean loss to the optimizers, and return that loss. */
double pcr_learner_differentiate(pcr_learner *learner, const pcr_deck *deck, int64_t batch,
                                 const pcr_trace *trace);

/* Take a step for each of the deck's first batches. */
void pcr_learner_train(pcr_learner *learner, const pcr_recipe *recipe, const pcr_deck *deck,
                       int64_t n_batches, const pcr_trace *trace);

/* Measure the loss on the deck's first batch, keep the weights if it is the least so far, and stop
 * if patience has run out. The first call, before any step, only sets the mark for divergence. */
void pcr_learner_validate(pcr_learner *learner, const pcr_recipe *recipe, const pcr_deck *deck,
                          const pcr_trace *trace);

/* Whether training has left nothing usable. */
bool pcr_learner_diverged(const pcr_learner *learner);

#endif
