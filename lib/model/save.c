/* Writing a model file. */
#include "core/numbers.h"
#include "io/npz.h"
#include "model/model.h"

enum { ABSENT = -1, MOST_FIXED_ARRAYS = 32 };

typedef struct {
    pcr_arena arena;
    pcr_npz npz;
} writer;

/* Sizes that are ABSENT lower the rank. The data is copied, so it may be a temporary. */
static void put(writer *self, const char *name, pcr_npy_type type, int64_t n_rows,
                int64_t n_columns, const void *data) {
    pcr_npy array = {.name = pcr_arena_string(&self->arena, name),
                     .type = type,
                     .rank = (n_rows != ABSENT) + (n_columns != ABSENT),
                     .shape = {n_rows, n_columns}};
    array.data = pcr_arena_copy(&self->arena, data, pcr_npy_count(&array), pcr_npy_item_size(type));
    self->npz.arrays[self->npz.count++] = array;
}

static void put_basis(writer *self, const pcrem_pca *pca) {
    const int64_t n = pca->variables.count;
    put(self, "variables", PCR_NPY_TEXT, n, ABSENT, pca->variables.items);
    put(self, "center", PCR_NPY_FLOAT64, n, ABSENT, pca->center);
    put(self, "scale", PCR_NPY_FLOAT64, n, ABSENT, pca->scale);
    put(self, "variable_minimum", PCR_NPY_FLOAT64, n, ABSENT, pca->minimum);
    put(self, "variable_maximum", PCR_NPY_FLOAT64, n, ABSENT, pca->maximum);
    put(self, "eigenvalues", PCR_NPY_FLOAT64, pca->n_eigenvalues, ABSENT, pca->eigenvalues);
    put(self, "loadings", PCR_NPY_FLOAT64, n, pca->n_pcs, pca->loadings);
}

static void put_inputs(writer *self, const pcrem_ensemble *ensemble) {
    const pcr_boxes *region = &ensemble->region;
    const int64_t n = region->n_axes;
    put(self, "input_low", PCR_NPY_FLOAT64, n, ABSENT, ensemble->input_low);
    put(self, "input_high", PCR_NPY_FLOAT64, n, ABSENT, ensemble->input_high);
    put(self, "region_lower", PCR_NPY_FLOAT64, region->n_boxes, n, region->lower);
    put(self, "region_upper", PCR_NPY_FLOAT64, region->n_boxes, n, region->upper);
    put(self, "region_per_range", PCR_NPY_FLOAT64, n, ABSENT, region->per_range);
    put(self, "pressure_range", PCR_NPY_FLOAT64, 2, ABSENT,
        (double[]){ensemble->pressure_minimum, ensemble->pressure_maximum});
}

static pcrem_status put_targets(writer *self, const pcrem_ensemble *ensemble) {
    const int64_t n = ensemble->names.count;
    const char **kinds = PCR_TAKE(&self->arena, const char *, n);
    double(*ranges)[2] = pcr_arena_take(&self->arena, n, sizeof *ranges);
    float(*decoding)[4] = pcr_arena_take(&self->arena, n, sizeof *decoding);
    PCR_TRY(pcr_arena_check(&self->arena));
    for (int64_t t = 0; t < n; t++) {
        const pcr_target *target = &ensemble->targets[t];
        kinds[t] = pcr_target_kind_names().items[target->kind];
        memcpy(ranges[t], (double[]){target->minimum, target->maximum}, sizeof *ranges);
        memcpy(decoding[t], (float[]){target->low, target->high, target->dead_zone, target->unit},
               sizeof *decoding);
    }
    put(self, "targets", PCR_NPY_TEXT, n, ABSENT, ensemble->names.items);
    put(self, "target_kinds", PCR_NPY_TEXT, n, ABSENT, kinds);
    put(self, "target_range", PCR_NPY_FLOAT64, n, 2, ranges);
    put(self, "target_decoding", PCR_NPY_FLOAT32, n, 4, decoding);
    return PCREM_OK;
}

static void put_split(writer *self, const pcrem_ensemble *ensemble) {
    const pcr_split *split = &ensemble->split;
    put(self, "split", PCR_NPY_INT64, 3, ABSENT,
        (int64_t[]){split->kind, split->seed, ensemble->n_rows});
    put(self, "split_shares", PCR_NPY_FLOAT64, 2, ABSENT,
        (double[]){split->test_share, split->validation_share});
    put(self, "hot_above", PCR_NPY_FLOAT64, ABSENT, ABSENT, &ensemble->hot_above);
}

static void put_network(writer *self, const pcr_net *net, int64_t index) {
    char name[PCR_ARRAY_NAME_SIZE];
    const char *activations[PCR_MAX_LAYERS];
    for (int64_t l = 0; l < net->n_layers; l++)
        activations[l] = pcr_activation_names().items[net->layers[l].activation];
    put(self, pcr_network_array_name(name, index, "activations", ABSENT), PCR_NPY_TEXT,
        net->n_layers, ABSENT, activations);
    for (int64_t l = 0; l < net->n_layers; l++)
        put(self, pcr_network_array_name(name, index, "layer", l), PCR_NPY_FLOAT32,
            net->layers[l].n_inputs + 1, net->layers[l].n_units, net->layers[l].weights);
    /* Written even when empty: checksums do not cover names, so no array may be optional. */
    put(self, pcr_network_array_name(name, index, "skip", ABSENT), PCR_NPY_FLOAT32,
        net->skip.weights ? net->skip.n_inputs + 1 : 0, pcr_net_outputs(net), net->skip.weights);
}

static pcrem_status serialize(writer *self, const pcrem_ensemble *ensemble, pcrem_buffer **buffer) {
    int64_t n_arrays = MOST_FIXED_ARRAYS;
    for (int64_t n = 0; n < ensemble->n_nets; n++)
        n_arrays += ensemble->nets[n].n_layers + 2;
    self->npz.arrays = PCR_TAKE(&self->arena, pcr_npy, n_arrays);
    PCR_TRY(pcr_arena_check(&self->arena));
    put(self, "format", PCR_NPY_TEXT, ABSENT, ABSENT, (const char *[]){PCR_MODEL_FORMAT});
    put(self, "format_version", PCR_NPY_INT64, ABSENT, ABSENT,
        (int64_t[]){PCR_MODEL_FORMAT_VERSION});
    put_basis(self, ensemble->pca);
    put_inputs(self, ensemble);
    put_split(self, ensemble);
    PCR_TRY(put_targets(self, ensemble));
    put(self, "network_count", PCR_NPY_INT64, ABSENT, ABSENT, &ensemble->n_nets);
    for (int64_t n = 0; n < ensemble->n_nets; n++)
        put_network(self, &ensemble->nets[n], n);
    PCR_TRY(pcr_arena_check(&self->arena));
    return pcr_npz_save_memory(self->npz, buffer);
}

pcrem_status pcrem_model_save_memory(const pcrem_model *model, pcrem_buffer **buffer) {
    PCR_NEED_OUTPUT(buffer);
    PCR_NEED(model);
    writer self = {0};
    const pcrem_status status = serialize(&self, model->ensemble, buffer);
    pcr_arena_free(&self.arena);
    return status;
}

pcrem_status pcrem_model_save(const pcrem_model *model, const char *path) {
    PCR_NEED(model);
    PCR_NEED(path);
    pcrem_buffer *bytes;
    PCR_TRY(pcrem_model_save_memory(model, &bytes));
    const pcrem_status status = pcr_files_save(1, &path, (const pcrem_buffer *[]){bytes});
    pcr_release(bytes);
    return status;
}
