#include "model/archive.h"

#include "core/text.h"

#include <fenv.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

const char *pcr_network_array_name(char name[PCR_ARRAY_NAME_SIZE], int64_t network,
                                   const char *part, int64_t layer) {
    const int length =
        pcr_format(name, PCR_ARRAY_NAME_SIZE, "network%" PRId64 "_%s", network, part);
    if (layer >= 0)
        pcr_format(name + length, PCR_ARRAY_NAME_SIZE - length, "%" PRId64, layer);
    return name;
}

pcrem_status pcr_archive_refuse(pcr_archive_reader *self, const char *name, const char *fault) {
    if (self->status == PCREM_OK)
        self->status = PCR_FAIL(PCREM_ERR_FORMAT, "%s: not a valid %s: array '%s' %s", self->label,
                                self->format.kind, name, fault);
    return self->status;
}

static bool all_finite(const pcr_npy *array) {
    for (int64_t i = 0, count = pcr_npy_count(array); i < count; i++)
        if ((array->type == PCR_NPY_FLOAT64 && !isfinite(((const double *)array->data)[i])) ||
            (array->type == PCR_NPY_FLOAT32 && !isfinite(((const float *)array->data)[i])))
            return false;
    return true;
}

void *pcr_archive_get(pcr_archive_reader *self, const char *name, pcr_npy_type type, int64_t n_rows,
                      int64_t n_columns) {
    const pcr_npy *array = nullptr;
    for (int64_t tried = 0; tried < self->npz.count && !array; tried++) {
        const pcr_npy *candidate = &self->npz.arrays[self->next++ % self->npz.count];
        array = strcmp(candidate->name, name) == 0 ? candidate : nullptr;
    }
    if (!array)
        return pcr_archive_refuse(self, name, "is missing"), nullptr;
    if (array->type != type || array->rank != (n_rows != PCR_ABSENT) + (n_columns != PCR_ABSENT) ||
        (n_rows >= 0 && array->shape[0] != n_rows) ||
        (n_columns >= 0 && array->shape[1] != n_columns))
        return pcr_archive_refuse(self, name, "has the wrong type or shape"), nullptr;
    if (array->rank > 0 && !all_finite(array))
        return pcr_archive_refuse(self, name, "holds NaN or infinity"), nullptr;
    memcpy(self->shape, array->shape, sizeof self->shape);
    return (void *)array->data;
}

static pcrem_status read_arrays(pcr_archive_reader *self, pcr_archive_source source) {
    if (source.size < 0)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "the size is negative: %" PRId64, source.size);
    PCR_TRY(source.path ? pcr_npz_load(source.path, self->arena, &self->npz)
                        : pcr_npz_load_memory(source.bytes, source.size, self->label, self->arena,
                                              &self->npz));
    const char *kind = self->format.kind;
    char name[PCR_ARRAY_NAME_SIZE];
    pcr_format(name, sizeof name, "pcrem-%s", kind);
    const char **format = pcr_archive_get(self, "format", PCR_NPY_TEXT, PCR_ABSENT, PCR_ABSENT);
    if (format && strcmp(*format, name) != 0)
        return PCR_FAIL(PCREM_ERR_FORMAT, "%s: not a %s file: its format is '%.40s'", self->label,
                        kind, *format);
    if (!format)
        return PCR_FAIL(PCREM_ERR_FORMAT, "%s: not a %s file: it has no array 'format' of '%s'",
                        self->label, kind, name);
    const int64_t *version =
        pcr_archive_get(self, "format_version", PCR_NPY_INT64, PCR_ABSENT, PCR_ABSENT);
    if (version && *version < 1)
        return pcr_archive_refuse(self, "format_version", "is not a version");
    if (version && *version > self->format.version)
        return PCR_FAIL(PCREM_ERR_UNSUPPORTED,
                        "%s: the %s's format is version %" PRId64
                        ", and libpcrem %s reads version %" PRId64 "; upgrade the library",
                        self->label, kind, *version, pcrem_version(), self->format.version);
    return self->status;
}

pcrem_status pcr_archive_load(pcr_archive_source source, pcr_file_format format, pcr_arena *arena,
                              pcr_archive_take_fn take, void *object) {
    char label[PCR_ARRAY_NAME_SIZE];
    pcr_format(label, sizeof label, "the %s in memory", format.kind);
    pcr_archive_reader reader = {
        .label = source.path ? source.path : label, .format = format, .arena = arena};
    fenv_t hosts;
    feholdexcept(&hosts);
    pcrem_status status = read_arrays(&reader, source);
    if (status == PCREM_OK)
        status = take(&reader, object);
    fesetenv(&hosts);
    return status;
}

pcrem_status pcr_archive_get_network(pcr_archive_reader *self, int64_t index, int64_t n_inputs,
                                     pcr_net *net) {
    char name[PCR_ARRAY_NAME_SIZE];
    pcr_network_array_name(name, index, "activations", PCR_ABSENT);
    const char **activations = pcr_archive_get(self, name, PCR_NPY_TEXT, PCR_ANY, PCR_ABSENT);
    PCR_TRY(self->status);
    net->n_layers = self->shape[0];
    if (net->n_layers < 1 || net->n_layers > PCR_MAX_LAYERS ||
        strcmp(activations[net->n_layers - 1], "linear") != 0)
        return pcr_archive_refuse(self, name, "is too long or does not end in 'linear'");
    net->layers = PCR_TAKE(self->arena, pcr_layer, net->n_layers);
    PCR_TRY(pcr_arena_check(self->arena));
    int64_t width = n_inputs;
    for (int64_t l = 0; l < net->n_layers; l++) {
        pcr_layer *layer = &net->layers[l];
        pcr_network_array_name(name, index, "layer", l);
        layer->weights = pcr_archive_get(self, name, PCR_NPY_FLOAT32, width + 1, PCR_ANY);
        layer->n_inputs = width;
        width = layer->n_units = layer->stride = self->shape[1];
        if (self->status != PCREM_OK || width < 1 || width > PCR_MAX_WIDTH ||
            pcr_activation_parse(activations[l], &layer->activation) != PCREM_OK)
            return pcr_archive_refuse(self, name,
                                      "has an impossible width or an unknown activation");
    }
    pcr_network_array_name(name, index, "skip", PCR_ABSENT);
    float *skip = pcr_archive_get(self, name, PCR_NPY_FLOAT32, PCR_ANY, width);
    if (self->shape[0] == n_inputs + 1)
        net->skip = (pcr_layer){n_inputs, width, width, skip, PCR_LINEAR, .adds = true};
    else if (self->shape[0] != 0)
        return pcr_archive_refuse(self, name, "does not match the inputs");
    return self->status;
}
