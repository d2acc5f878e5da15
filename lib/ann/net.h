/* One network, and the memory to run it in. */
#ifndef PCR_ANN_NET_H
#define PCR_ANN_NET_H

#include "core/names.h"
#include "simd/kernels.h"

enum { PCR_MAX_LAYERS = 64, PCR_MAX_WIDTH = 8192 };

/* outputs = layers(inputs) + skip(inputs). The last layer is linear. */
typedef struct {
    int64_t n_layers;
    pcr_layer *layers;
    pcr_layer skip;       /* its weights are null if there is none */
    int64_t first_target; /* the outputs are consecutive targets */
} pcr_net;

static inline const pcr_layer *pcr_net_last(const pcr_net *net) {
    return &net->layers[net->n_layers - 1];
}

static inline int64_t pcr_net_outputs(const pcr_net *net) { return pcr_net_last(net)->n_units; }

/* The floats in a layer's weights, biases included. */
static inline int64_t pcr_layer_size(const pcr_layer *layer) {
    return (layer->n_inputs + 1) * layer->stride;
}

static inline float *pcr_layer_biases(const pcr_layer *layer) {
    return layer->weights + layer->n_inputs * layer->stride;
}

/* A layer with zero weights and no padding; check the arena afterwards. */
pcr_layer pcr_layer_new(pcr_arena *arena, int64_t n_inputs, int64_t n_units,
                        pcr_activation activation);

/* Change a unit so that it gives scale times its value, plus offset. */
void pcr_layer_rescale(const pcr_layer *layer, int64_t unit, double scale, double offset);

/* Copy the layers, without their padding. */
pcrem_status pcr_net_copy(const pcr_net *net, pcr_arena *arena, pcr_net *copy);

/* Indexed by pcr_activation. */
pcr_names pcr_activation_names(void);
pcrem_status pcr_activation_parse(const char *name, pcr_activation *activation);

/* A tile of values and one of slopes for each layer. */
typedef struct {
    float *values[PCR_MAX_LAYERS], *slopes[PCR_MAX_LAYERS];
} pcr_trace;

/* Room for any of the networks; check the arena afterwards. */
void pcr_trace_init(pcr_trace *trace, pcr_arena *arena, int64_t n_nets, const pcr_net *nets,
                    int64_t stride);

/* Run a tile of inputs through the network and return the tile of outputs, within the trace. */
static inline float *pcr_net_forward(const pcr_kernel_set *kernels, const pcr_net *net,
                                     int64_t n_cells, int64_t stride, const float *inputs,
                                     const pcr_trace *trace, bool with_slopes) {
    const int64_t last = net->n_layers - 1;
    for (int64_t l = 0; l <= last; l++)
        kernels->forward(&net->layers[l], n_cells, stride, l > 0 ? trace->values[l - 1] : inputs,
                         trace->values[l], with_slopes && l < last ? trace->slopes[l] : nullptr);
    if (net->skip.weights)
        kernels->forward(&net->skip, n_cells, stride, inputs, trace->values[last], nullptr);
    return trace->values[last];
}

#endif
