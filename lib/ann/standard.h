/* The units in which a group of networks learns: whitened inputs and, if they learn residuals,
 * targets less their linear fit, at a fixed variance. Afterwards the units are folded into the
 * weights, so that evaluation knows nothing of them. */
#ifndef PCR_ANN_STANDARD_H
#define PCR_ANN_STANDARD_H

#include "ann/pool.h"

typedef struct {
    int64_t n_inputs, n_targets;
    const int64_t *targets; /* the group's, among the ensemble's */
    pcr_layer whitening;
    /* A standard target is the encoded one times its gain, plus this layer's output for the raw
     * inputs. Without residuals the gains are 1 and the layer has no weights. */
    float *gains;
    pcr_layer baseline;
} pcr_standard;

/* Units that change nothing. */
pcrem_status pcr_standard_init(pcr_standard *standard, int64_t n_inputs, int64_t n_targets,
                               const int64_t *targets, pcr_arena *arena);

/* Fit the units to the pool's rows with these weights. */
pcrem_status pcr_standard_fit(pcr_standard *standard, const pcr_pool *pool, const double *weights,
                              bool with_residuals, pcr_arena *arena);

/* Fill a tile with the pool's rows. Scratch is a tile for the inputs. */
void pcr_standard_fill(const pcr_standard *standard, const pcr_pool *pool, const int32_t *rows,
                       int64_t count, int64_t stride, float *scratch, float *tile);

/* Add to the ensemble a network that learned the group's targets from `first` on. */
pcrem_status pcr_standard_fold(const pcr_standard *standard, const pcr_net *learned, int64_t first,
                               pcrem_ensemble *ensemble, pcr_net *net);

#endif
