/* Reading a model file. Nothing in it is trusted. */
#include "core/numbers.h"
#include "io/npz.h"
#include "model/model.h"

#include <fenv.h>
#include <inttypes.h>

enum { ABSENT = -1, ANY = -2 };

/* The arrays stay where they were read, in the ensemble's arena. */
typedef struct {
    const char *label;
    pcr_npz npz;
    int64_t next;     /* where to look first, since arrays are asked for in the order written */
    int64_t shape[2]; /* of the last array found */
    pcrem_status status;
    pcrem_ensemble *ensemble;
} reader;

static pcrem_status refuse(reader *self, const char *name, const char *fault) {
    if (self->status == PCREM_OK)
        self->status = PCR_FAIL(PCREM_ERR_FORMAT, "%s: not a valid model: array '%s' %s",
                                self->label, name, fault);
    return self->status;
}

static bool all_finite(const pcr_npy *array) {
    for (int64_t i = 0, count = pcr_npy_count(array); i < count; i++)
        if ((array->type == PCR_NPY_FLOAT64 && !isfinite(((const double *)array->data)[i])) ||
            (array->type == PCR_NPY_FLOAT32 && !isfinite(((const float *)array->data)[i])))
            return false;
    return true;
}

/* An array's data. A size may be ANY, or ABSENT for a lower rank. A failure sticks in the status,
 * so a run of calls needs one check. */
static void *get(reader *self, const char *name, pcr_npy_type type, int64_t n_rows,
                 int64_t n_columns) {
    const pcr_npy *array = NULL;
    for (int64_t tried = 0; tried < self->npz.count && !array; tried++) {
        const pcr_npy *candidate = &self->npz.arrays[self->next++ % self->npz.count];
        array = strcmp(candidate->name, name) == 0 ? candidate : NULL;
    }
    if (!array)
        return refuse(self, name, "is missing"), NULL;
    if (array->type != type || array->rank != (n_rows != ABSENT) + (n_columns != ABSENT) ||
        (n_rows >= 0 && array->shape[0] != n_rows) ||
        (n_columns >= 0 && array->shape[1] != n_columns))
        return refuse(self, name, "has the wrong type or shape"), NULL;
    if (array->rank > 0 && !all_finite(array))
        return refuse(self, name, "holds NaN or infinity"), NULL;
    memcpy(self->shape, array->shape, sizeof self->shape);
    return (void *)array->data;
}

static pcrem_status check_version(reader *self) {
    const char **format = get(self, "format", PCR_NPY_TEXT, ABSENT, ABSENT);
    if (!format || strcmp(*format, PCR_MODEL_FORMAT) != 0)
        return PCR_FAIL(PCREM_ERR_FORMAT, "%s: not a model file: it has no array 'format' of '%s'",
                        self->label, PCR_MODEL_FORMAT);
    const int64_t *version = get(self, "format_version", PCR_NPY_INT64, ABSENT, ABSENT);
    if (version && *version < 1)
        return refuse(self, "format_version", "is not a version");
    if (version && *version > PCR_MODEL_FORMAT_VERSION)
        return PCR_FAIL(PCREM_ERR_UNSUPPORTED,
                        "%s: the model's format is version %" PRId64
                        ", and libpcrem %s reads version %d; upgrade the library",
                        self->label, *version, pcrem_version(), PCR_MODEL_FORMAT_VERSION);
    return self->status;
}

static pcrem_status read_basis(reader *self) {
    pcr_names variables = {.items = get(self, "variables", PCR_NPY_TEXT, ANY, ABSENT)};
    const int64_t n = variables.count = self->shape[0];
    const double *center = get(self, "center", PCR_NPY_FLOAT64, n, ABSENT);
    const double *scale = get(self, "scale", PCR_NPY_FLOAT64, n, ABSENT);
    const double *minimum = get(self, "variable_minimum", PCR_NPY_FLOAT64, n, ABSENT);
    const double *maximum = get(self, "variable_maximum", PCR_NPY_FLOAT64, n, ABSENT);
    const double *eigenvalues = get(self, "eigenvalues", PCR_NPY_FLOAT64, ANY, ABSENT);
    const int64_t n_eigenvalues = self->shape[0];
    const double *loadings = get(self, "loadings", PCR_NPY_FLOAT64, n, ANY);
    const int64_t n_pcs = self->shape[1];
    PCR_TRY(self->status);
    if (n_pcs < 1 || n_pcs > n_eigenvalues || n_eigenvalues > n || n > PCR_MAX_VARIABLES)
        return refuse(self, "loadings", "has an impossible shape");
    for (int64_t v = 0; v < n; v++)
        if (scale[v] == 0)
            return refuse(self, "scale", "holds a zero");
    PCR_TRY(pcr_pca_allocate(variables, n_pcs, n_eigenvalues, &self->ensemble->pca));
    pcrem_pca *pca = self->ensemble->pca;
    const size_t size = (size_t)n * sizeof(double);
    memcpy(pca->center, center, size);
    memcpy(pca->scale, scale, size);
    memcpy(pca->minimum, minimum, size);
    memcpy(pca->maximum, maximum, size);
    memcpy(pca->eigenvalues, eigenvalues, (size_t)n_eigenvalues * sizeof(double));
    memcpy(pca->loadings, loadings, size * (size_t)n_pcs);
    pcr_pca_complete(pca);
    return PCREM_OK;
}

static pcrem_status read_inputs(reader *self) {
    pcrem_ensemble *ensemble = self->ensemble;
    pcr_boxes *region = &ensemble->region;
    ensemble->input_low = get(self, "input_low", PCR_NPY_FLOAT64, ANY, ABSENT);
    ensemble->needs_pressure = self->shape[0] > ensemble->pca->n_pcs;
    const int64_t n = region->n_axes = pcr_ensemble_inputs(ensemble);
    if (self->shape[0] != n)
        return refuse(self, "input_low", "does not match the PCs");
    ensemble->input_high = get(self, "input_high", PCR_NPY_FLOAT64, n, ABSENT);
    region->lower = get(self, "region_lower", PCR_NPY_FLOAT64, ANY, n);
    region->n_boxes = self->shape[0];
    region->upper = get(self, "region_upper", PCR_NPY_FLOAT64, region->n_boxes, n);
    region->per_range = get(self, "region_per_range", PCR_NPY_FLOAT64, n, ABSENT);
    const double *pressures = get(self, "pressure_range", PCR_NPY_FLOAT64, 2, ABSENT);
    PCR_TRY(self->status);
    for (int64_t i = 0; i < n; i++)
        if (ensemble->input_low[i] > ensemble->input_high[i])
            return refuse(self, "input_low", "exceeds input_high");
    ensemble->pressure_minimum = pressures[0];
    ensemble->pressure_maximum = pressures[1];
    return PCREM_OK;
}

static pcrem_status read_split(reader *self) {
    const int64_t *split = get(self, "split", PCR_NPY_INT64, 3, ABSENT);
    const double *shares = get(self, "split_shares", PCR_NPY_FLOAT64, 2, ABSENT);
    const double *hot_above = get(self, "hot_above", PCR_NPY_FLOAT64, ABSENT, ABSENT);
    PCR_TRY(self->status);
    if (split[0] < 0 || split[0] > PCR_SPLIT_ORDER || shares[0] < 0 || shares[1] < 0 ||
        shares[0] + shares[1] >= 1)
        return refuse(self, "split", "describes no known split");
    self->ensemble->split = (pcr_split){(pcr_split_kind)split[0], split[1], shares[0], shares[1]};
    self->ensemble->n_rows = split[2];
    self->ensemble->hot_above = *hot_above;
    return PCREM_OK;
}

static pcrem_status read_targets(reader *self) {
    const float largest_exponent = 80; /* that the kernels take */
    pcrem_ensemble *ensemble = self->ensemble;
    ensemble->names.items = get(self, "targets", PCR_NPY_TEXT, ANY, ABSENT);
    const int64_t n = ensemble->names.count = self->shape[0];
    const char **kinds = get(self, "target_kinds", PCR_NPY_TEXT, n, ABSENT);
    const double *range = get(self, "target_range", PCR_NPY_FLOAT64, n, 2);
    const float *decoding = get(self, "target_decoding", PCR_NPY_FLOAT32, n, 4);
    PCR_TRY(self->status);
    if (n < 1 || n > PCR_MAX_TARGETS)
        return refuse(self, "targets", "is empty or past the limit");
    ensemble->targets = PCR_TAKE(&ensemble->object.arena, pcr_target, n);
    PCR_TRY(pcr_arena_check(&ensemble->object.arena));
    for (int64_t t = 0; t < n; t++, range += 2, decoding += 4) {
        const int64_t kind = pcr_names_find_exact(pcr_target_kind_names(), kinds[t]);
        if (kind < 0)
            return refuse(self, "target_kinds", "holds an unknown kind");
        const pcr_target target = {(pcr_target_kind)kind, range[0],    range[1],   decoding[0],
                                   decoding[1],           decoding[2], decoding[3]};
        if (target.low > target.high || target.dead_zone < 0 || target.unit < 0 ||
            (target.unit > 0 && fmaxf(-target.low, target.high) > largest_exponent))
            return refuse(self, "target_decoding", "holds impossible bounds");
        ensemble->targets[t] = target;
    }
    return PCREM_OK;
}

static pcrem_status read_network(reader *self, int64_t index, pcr_net *net) {
    char name[PCR_ARRAY_NAME_SIZE];
    pcr_network_array_name(name, index, "activations", ABSENT);
    const char **activations = get(self, name, PCR_NPY_TEXT, ANY, ABSENT);
    PCR_TRY(self->status);
    net->n_layers = self->shape[0];
    if (net->n_layers < 1 || net->n_layers > PCR_MAX_LAYERS ||
        strcmp(activations[net->n_layers - 1], "linear") != 0)
        return refuse(self, name, "is too long or does not end in 'linear'");
    net->layers = PCR_TAKE(&self->ensemble->object.arena, pcr_layer, net->n_layers);
    PCR_TRY(pcr_arena_check(&self->ensemble->object.arena));
    const int64_t n_inputs = pcr_ensemble_inputs(self->ensemble);
    int64_t width = n_inputs;
    for (int64_t l = 0; l < net->n_layers; l++) {
        pcr_layer *layer = &net->layers[l];
        pcr_network_array_name(name, index, "layer", l);
        layer->weights = get(self, name, PCR_NPY_FLOAT32, width + 1, ANY);
        layer->n_inputs = width;
        width = layer->n_units = layer->stride = self->shape[1];
        if (self->status != PCREM_OK || width < 1 || width > PCR_MAX_WIDTH ||
            pcr_activation_parse(activations[l], &layer->activation) != PCREM_OK)
            return refuse(self, name, "has an impossible width or an unknown activation");
    }
    pcr_network_array_name(name, index, "skip", ABSENT);
    float *skip = get(self, name, PCR_NPY_FLOAT32, ANY, width);
    if (self->shape[0] == n_inputs + 1)
        net->skip = (pcr_layer){n_inputs, width, width, skip, PCR_LINEAR, .adds = true};
    else if (self->shape[0] != 0)
        return refuse(self, name, "does not match the inputs");
    return self->status;
}

static pcrem_status read_networks(reader *self) {
    pcrem_ensemble *ensemble = self->ensemble;
    const int64_t *count = get(self, "network_count", PCR_NPY_INT64, ABSENT, ABSENT);
    PCR_TRY(self->status);
    ensemble->n_nets = pcr_min(pcr_max(*count, 0), ensemble->names.count);
    ensemble->nets = PCR_TAKE(&ensemble->object.arena, pcr_net, ensemble->n_nets);
    PCR_TRY(pcr_arena_check(&ensemble->object.arena));
    int64_t n_outputs = 0;
    for (int64_t n = 0; n < ensemble->n_nets; n++) {
        PCR_TRY(read_network(self, n, &ensemble->nets[n]));
        ensemble->nets[n].first_target = n_outputs;
        n_outputs += pcr_net_outputs(&ensemble->nets[n]);
    }
    if (*count != ensemble->n_nets || n_outputs != ensemble->names.count)
        return refuse(self, "network_count", "does not match the targets");
    return PCREM_OK;
}

static pcrem_status read_model(reader *self, const char *path, const void *bytes, int64_t size,
                               pcrem_model **model) {
    pcr_arena *arena = &self->ensemble->object.arena;
    PCR_TRY(path ? pcr_npz_load(path, arena, &self->npz)
                 : pcr_npz_load_memory(bytes, size, self->label, arena, &self->npz));
    PCR_TRY(check_version(self));
    PCR_TRY(read_basis(self));
    PCR_TRY(read_inputs(self));
    PCR_TRY(read_split(self));
    PCR_TRY(read_targets(self));
    PCR_TRY(read_networks(self));
    return pcrem_model_create(self->ensemble, model);
}

static pcrem_status load(const char *path, const void *bytes, int64_t size, pcrem_model **model) {
    reader self = {.label = path ? path : "the model in memory"};
    PCR_TRY(pcr_ensemble_new(NULL, &self.ensemble));
    fenv_t hosts; /* a faulty file may hold NaN */
    feholdexcept(&hosts);
    const pcrem_status status = read_model(&self, path, bytes, size, model);
    fesetenv(&hosts);
    pcr_release(self.ensemble);
    return status;
}

pcrem_status pcrem_model_load(const char *path, pcrem_model **model) {
    PCR_NEED_OUTPUT(model);
    PCR_NEED(path);
    return load(path, NULL, 0, model);
}

pcrem_status pcrem_model_load_memory(const void *bytes, int64_t size, pcrem_model **model) {
    PCR_NEED_OUTPUT(model);
    PCR_NEED(bytes);
    if (size < 0)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "the size is negative: %" PRId64, size);
    return load(NULL, bytes, size, model);
}
