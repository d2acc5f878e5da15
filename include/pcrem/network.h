/** @file
 * Networks trained elsewhere, such as in PyTorch or MATLAB. */
#ifndef PCREM_NETWORK_H
#define PCREM_NETWORK_H

#include "pcrem/common.h"

PCREM_BEGIN_DECLS

/** A stack of dense layers, built up for pcrem_ensemble_import(). */
typedef struct pcrem_network pcrem_network;

/** Create a network with no layers. Its inputs are the scores, followed by the logarithm of the
 * pressure in Pa if the data's pressure varies. @since 0.1 */
PCREM_API pcrem_status pcrem_network_create(int64_t n_inputs, pcrem_network **network);

/** Add the layer activation(weights × previous + biases). The arrays are copied.
 * @param[in,out] network                The network to extend.
 * @param[in]     n_units                The layer's width.
 * @param[in]     weights                A row per unit and a column per unit of the layer before.
 * @param[in]     weights_row_stride     Of weights.
 * @param[in]     weights_column_stride  Of weights.
 * @param[in]     biases                 n_units contiguous values.
 * @param[in]     activation             "swish", "tanh", "sigmoid", "relu" or "linear".
 * @return PCREM_OK, or PCREM_ERR_ARGUMENT with the network unchanged. @since 0.1 */
PCREM_API pcrem_status pcrem_network_add_layer(pcrem_network *network, int64_t n_units,
                                               const double *weights, int64_t weights_row_stride,
                                               int64_t weights_column_stride, const double *biases,
                                               const char *activation);

/** Drop this reference and clear *network. Null is accepted. @since 0.1 */
PCREM_API void pcrem_network_destroy(pcrem_network **network);

PCREM_END_DECLS
#endif
