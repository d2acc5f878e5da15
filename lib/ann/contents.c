#include "ann/contents.h"

#include "pca/fit.h"

static void layer_contents(const pcr_layer *layer, pcr_parcel *parcel) {
    if (layer->weights)
        PCR_PARCEL(parcel, layer->weights, pcr_layer_size(layer));
}

static void net_contents(const pcr_net *net, pcr_parcel *parcel) {
    for (int64_t l = 0; l < net->n_layers; l++)
        layer_contents(&net->layers[l], parcel);
    layer_contents(&net->skip, parcel);
}

void pcr_ensemble_contents(void *ensemble, pcr_parcel *parcel) {
    const pcrem_ensemble *self = ensemble;
    for (pcr_target *target = self->targets; target < self->targets + self->names.count; target++) {
        PCR_PARCEL(parcel, &target->minimum, 1);
        PCR_PARCEL(parcel, &target->maximum, 1);
        PCR_PARCEL(parcel, &target->low, 1);
        PCR_PARCEL(parcel, &target->high, 1);
        PCR_PARCEL(parcel, &target->dead_zone, 1);
        PCR_PARCEL(parcel, &target->unit, 1);
    }
    for (int64_t n = 0; n < self->n_nets; n++)
        net_contents(&self->nets[n], parcel);
    const pcr_boxes *region = &self->region;
    PCR_PARCEL(parcel, self->input_low, region->n_axes);
    PCR_PARCEL(parcel, self->input_high, region->n_axes);
    PCR_PARCEL(parcel, region->per_range, region->n_axes);
    PCR_PARCEL(parcel, region->lower, region->n_boxes * region->n_axes);
    PCR_PARCEL(parcel, region->upper, region->n_boxes * region->n_axes);
}

void pcr_ensemble_identity(void *ensemble, pcr_parcel *parcel) {
    pcr_pca_contents(((const pcrem_ensemble *)ensemble)->pca, parcel);
    pcr_ensemble_contents(ensemble, parcel);
}

void pcr_standard_contents(void *standard, pcr_parcel *parcel) {
    const pcr_standard *self = standard;
    layer_contents(&self->whitening, parcel);
    layer_contents(&self->baseline, parcel);
    PCR_PARCEL(parcel, self->gains, self->n_targets);
}

static void optimizer_contents(const pcr_optimizer *self, pcr_parcel *parcel) {
    PCR_PARCEL(parcel, self->mean, self->gradient.n_rows * self->gradient.stride);
    PCR_PARCEL(parcel, self->square, self->gradient.n_rows * self->gradient.stride);
    const pcr_small rotations[] = {self->left.covariance, self->left.basis, self->right.covariance,
                                   self->right.basis, self->right_transposed};
    for (int64_t i = 0; i < PCR_COUNT(rotations); i++)
        PCR_PARCEL(parcel, rotations[i].data, rotations[i].n_rows * rotations[i].stride);
}

void pcr_learner_contents(pcr_learner *learner, bool with_optimizers, pcr_parcel *parcel) {
    net_contents(&learner->net, parcel);
    net_contents(&learner->best, parcel);
    for (int64_t l = 0; with_optimizers && l < learner->net.n_layers; l++)
        optimizer_contents(&learner->optimizers[l], parcel);
    double *const losses[] = {&learner->loss_sum,
                              &learner->n_losses,
                              &learner->training_loss,
                              &learner->validation_loss,
                              &learner->first_validation_loss,
                              &learner->best_validation_loss};
    for (int64_t i = 0; i < PCR_COUNT(losses); i++)
        PCR_PARCEL(parcel, losses[i], 1);
    PCR_PARCEL(parcel, &learner->n_steps, 1);
    PCR_PARCEL(parcel, &learner->n_rises, 1);
    uint8_t stopped = learner->stopped;
    PCR_PARCEL(parcel, &stopped, 1);
    learner->stopped = stopped;
}
