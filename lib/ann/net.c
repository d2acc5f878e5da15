#include "ann/net.h"

#include "core/numbers.h"

pcr_layer pcr_layer_new(pcr_arena *arena, int64_t n_inputs, int64_t n_units,
                        pcr_activation activation) {
    return (pcr_layer){.n_inputs = n_inputs,
                       .n_units = n_units,
                       .stride = n_units,
                       .weights = PCR_TAKE(arena, float, (n_inputs + 1) * n_units),
                       .activation = activation};
}

void pcr_layer_rescale(const pcr_layer *layer, int64_t unit, double scale, double offset) {
    for (int64_t i = 0; i <= layer->n_inputs; i++) {
        float *weight = &layer->weights[i * layer->stride + unit];
        *weight = (float)(*weight * scale + (i == layer->n_inputs ? offset : 0));
    }
}

pcrem_status pcr_net_copy(const pcr_net *net, pcr_arena *arena, pcr_net *copy) {
    *copy =
        (pcr_net){.n_layers = net->n_layers, .layers = PCR_TAKE(arena, pcr_layer, net->n_layers)};
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t l = 0; l < net->n_layers; l++) {
        const pcr_layer *from = &net->layers[l];
        pcr_layer *to = &copy->layers[l];
        *to = pcr_layer_new(arena, from->n_inputs, from->n_units, from->activation);
        PCR_TRY(pcr_arena_check(arena));
        for (int64_t i = 0; i <= from->n_inputs; i++)
            memcpy(to->weights + i * to->stride, from->weights + i * from->stride,
                   (size_t)from->n_units * sizeof(float));
    }
    return PCREM_OK;
}

pcr_names pcr_activation_names(void) {
    static const char *names[] = {"linear", "swish", "tanh", "sigmoid", "relu"};
    return (pcr_names){PCR_COUNT(names), names};
}

pcrem_status pcr_activation_parse(const char *name, pcr_activation *activation) {
    const int64_t found = pcr_names_find(pcr_activation_names(), name);
    if (found < 0)
        return PCR_FAIL(PCREM_ERR_ARGUMENT,
                        "the activation '%s' is not swish, tanh, sigmoid, relu or linear", name);
    *activation = (pcr_activation)found;
    return PCREM_OK;
}

void pcr_trace_init(pcr_trace *trace, pcr_arena *arena, int64_t n_nets, const pcr_net *nets,
                    int64_t stride) {
    int64_t widths[PCR_MAX_LAYERS] = {};
    for (const pcr_net *net = nets; net < nets + n_nets; net++)
        for (int64_t l = 0; l < net->n_layers; l++)
            widths[l] = pcr_max(widths[l], net->layers[l].n_units);
    for (int l = 0; l < PCR_MAX_LAYERS && widths[l] > 0; l++) {
        trace->values[l] = PCR_TAKE(arena, float, widths[l] * stride);
        trace->slopes[l] = PCR_TAKE(arena, float, widths[l] * stride);
    }
}
