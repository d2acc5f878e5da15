#include "model/archive.h"

enum { MOST_FIXED_ARRAYS = 32 };

void pcr_archive_put(pcr_archive_writer *self, const char *name, pcr_npy_type type, int64_t n_rows,
                     int64_t n_columns, const void *data) {
    pcr_npy array = {.name = pcr_arena_string(&self->arena, name),
                     .type = type,
                     .rank = (n_rows != PCR_ABSENT) + (n_columns != PCR_ABSENT),
                     .shape = {n_rows, n_columns}};
    array.data = pcr_arena_copy(&self->arena, data, pcr_npy_count(&array), pcr_npy_item_size(type));
    self->npz.arrays[self->npz.count++] = array;
}

pcrem_status pcr_archive_begin(pcr_archive_writer *self, pcr_file_format format, int64_t n_nets,
                               const pcr_net *nets) {
    int64_t n_arrays = MOST_FIXED_ARRAYS;
    for (int64_t n = 0; n < n_nets; n++)
        n_arrays += nets[n].n_layers + 2;
    self->npz.arrays = PCR_TAKE(&self->arena, pcr_npy, n_arrays);
    const char *name = pcr_arena_print(&self->arena, "pcrem-%s", format.kind);
    PCR_TRY(pcr_arena_check(&self->arena));
    pcr_archive_put(self, "format", PCR_NPY_TEXT, PCR_ABSENT, PCR_ABSENT, &name);
    pcr_archive_put(self, "format_version", PCR_NPY_INT64, PCR_ABSENT, PCR_ABSENT, &format.version);
    return PCREM_OK;
}

static void put_network(pcr_archive_writer *self, const pcr_net *net, int64_t index) {
    char name[PCR_ARRAY_NAME_SIZE];
    const char *activations[PCR_MAX_LAYERS];
    for (int64_t l = 0; l < net->n_layers; l++)
        activations[l] = pcr_activation_names().items[net->layers[l].activation];
    pcr_archive_put(self, pcr_network_array_name(name, index, "activations", PCR_ABSENT),
                    PCR_NPY_TEXT, net->n_layers, PCR_ABSENT, activations);
    for (int64_t l = 0; l < net->n_layers; l++)
        pcr_archive_put(self, pcr_network_array_name(name, index, "layer", l), PCR_NPY_FLOAT32,
                        net->layers[l].n_inputs + 1, net->layers[l].n_units,
                        net->layers[l].weights);
    /* Written even when empty: checksums do not cover names, so no array may be optional. */
    pcr_archive_put(self, pcr_network_array_name(name, index, "skip", PCR_ABSENT), PCR_NPY_FLOAT32,
                    net->skip.weights ? net->skip.n_inputs + 1 : 0, pcr_net_outputs(net),
                    net->skip.weights);
}

pcrem_status pcr_archive_finish(pcr_archive_writer *self, int64_t n_nets, const pcr_net *nets,
                                pcrem_buffer **buffer) {
    pcr_archive_put(self, "network_count", PCR_NPY_INT64, PCR_ABSENT, PCR_ABSENT, &n_nets);
    for (int64_t n = 0; n < n_nets; n++)
        put_network(self, &nets[n], n);
    PCR_TRY(pcr_arena_check(&self->arena));
    return pcr_npz_save_memory(self->npz, buffer);
}
