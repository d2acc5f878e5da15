/* Adam, optionally in the eigenbasis of a layer's gradients. That variant is SOAP (Vyas et al.,
 * 2024); on layers this small it costs little and removes most of the ill-conditioning. */
#ifndef PCR_ANN_OPTIMIZER_H
#define PCR_ANN_OPTIMIZER_H

#include "core/arena.h"
#include "simd/kernels.h"

typedef struct {
    float rate, mean_decay, square_decay, epsilon, weight_decay;
    bool rotates;
} pcr_descent;

/* One side of a gradient G: a running mean of G Gᵀ or Gᵀ G, and its eigenvectors as rows. */
typedef struct {
    pcr_small covariance, basis;
} pcr_side;

/* For one layer, whose stride must be a multiple of PCR_LANES. */
typedef struct {
    pcr_small gradient; /* for the caller to add to; zero after each step */
    float *mean, *square;
    pcr_side left, right;
    pcr_small right_transposed;
    float *scratch[2];
} pcr_optimizer;

/* Check the arena afterwards. */
void pcr_optimizer_init(pcr_optimizer *optimizer, const pcr_layer *layer, bool rotates,
                        pcr_arena *arena);

/* The settings of step number `step`, from 0, at a share of the peak rate. */
typedef struct {
    int64_t step;
    pcr_adam adam;
    float shrinkage;
} pcr_step;

pcr_step pcr_step_at(const pcr_descent *descent, int64_t step, double rate_share);

void pcr_optimizer_step(pcr_optimizer *optimizer, const pcr_step *step, float *weights);

#endif
