/* Reading a model file. Nothing in it is trusted. */
#include "core/numbers.h"
#include "model/model.h"

static pcrem_status read_basis(pcr_archive_reader *self, pcrem_ensemble *ensemble) {
    pcr_names variables = {
        .items = pcr_archive_get(self, "variables", PCR_NPY_TEXT, PCR_ANY, PCR_ABSENT)};
    const int64_t n = variables.count = self->shape[0];
    const double *center = pcr_archive_get(self, "center", PCR_NPY_FLOAT64, n, PCR_ABSENT);
    const double *scale = pcr_archive_get(self, "scale", PCR_NPY_FLOAT64, n, PCR_ABSENT);
    const double *minimum =
        pcr_archive_get(self, "variable_minimum", PCR_NPY_FLOAT64, n, PCR_ABSENT);
    const double *maximum =
        pcr_archive_get(self, "variable_maximum", PCR_NPY_FLOAT64, n, PCR_ABSENT);
    const double *eigenvalues =
        pcr_archive_get(self, "eigenvalues", PCR_NPY_FLOAT64, PCR_ANY, PCR_ABSENT);
    const int64_t n_eigenvalues = self->shape[0];
    const double *loadings = pcr_archive_get(self, "loadings", PCR_NPY_FLOAT64, n, PCR_ANY);
    const int64_t n_pcs = self->shape[1];
    PCR_TRY(self->status);
    if (n_pcs < 1 || n_pcs > n_eigenvalues || n_eigenvalues > n || n > PCR_MAX_VARIABLES)
        return pcr_archive_refuse(self, "loadings", "has an impossible shape");
    for (int64_t v = 0; v < n; v++)
        if (scale[v] == 0)
            return pcr_archive_refuse(self, "scale", "holds a zero");
    PCR_TRY(pcr_pca_allocate(variables, n_pcs, n_eigenvalues, &ensemble->pca));
    pcrem_pca *pca = ensemble->pca;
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

static pcrem_status read_inputs(pcr_archive_reader *self, pcrem_ensemble *ensemble) {
    pcr_boxes *region = &ensemble->region;
    ensemble->input_low = pcr_archive_get(self, "input_low", PCR_NPY_FLOAT64, PCR_ANY, PCR_ABSENT);
    ensemble->needs_pressure = self->shape[0] > ensemble->pca->n_pcs;
    const int64_t n = region->n_axes = pcr_ensemble_inputs(ensemble);
    if (self->shape[0] != n)
        return pcr_archive_refuse(self, "input_low", "does not match the PCs");
    ensemble->input_high = pcr_archive_get(self, "input_high", PCR_NPY_FLOAT64, n, PCR_ABSENT);
    region->lower = pcr_archive_get(self, "region_lower", PCR_NPY_FLOAT64, PCR_ANY, n);
    region->n_boxes = self->shape[0];
    region->upper = pcr_archive_get(self, "region_upper", PCR_NPY_FLOAT64, region->n_boxes, n);
    region->per_range = pcr_archive_get(self, "region_per_range", PCR_NPY_FLOAT64, n, PCR_ABSENT);
    const double *pressures =
        pcr_archive_get(self, "pressure_range", PCR_NPY_FLOAT64, 2, PCR_ABSENT);
    PCR_TRY(self->status);
    for (int64_t i = 0; i < n; i++)
        if (ensemble->input_low[i] > ensemble->input_high[i])
            return pcr_archive_refuse(self, "input_low", "exceeds input_high");
    ensemble->pressure_minimum = pressures[0];
    ensemble->pressure_maximum = pressures[1];
    return PCREM_OK;
}

static pcrem_status read_split(pcr_archive_reader *self, pcrem_ensemble *ensemble) {
    const int64_t *split = pcr_archive_get(self, "split", PCR_NPY_INT64, 3, PCR_ABSENT);
    const double *shares = pcr_archive_get(self, "split_shares", PCR_NPY_FLOAT64, 2, PCR_ABSENT);
    const double *hot_above =
        pcr_archive_get(self, "hot_above", PCR_NPY_FLOAT64, PCR_ABSENT, PCR_ABSENT);
    PCR_TRY(self->status);
    if (split[0] < 0 || split[0] > PCR_SPLIT_CASE || shares[0] < 0 || shares[1] < 0 ||
        shares[0] + shares[1] >= 1)
        return pcr_archive_refuse(self, "split", "describes no known split");
    ensemble->split = (pcr_split){(pcr_split_kind)split[0], split[1], shares[0], shares[1]};
    ensemble->n_rows = split[2];
    ensemble->hot_above = *hot_above;
    return PCREM_OK;
}

static pcrem_status read_targets(pcr_archive_reader *self, pcrem_ensemble *ensemble) {
    const float largest_exponent = 80; /* that the kernels take */
    ensemble->names.items = pcr_archive_get(self, "targets", PCR_NPY_TEXT, PCR_ANY, PCR_ABSENT);
    const int64_t n = ensemble->names.count = self->shape[0];
    const char **kinds = pcr_archive_get(self, "target_kinds", PCR_NPY_TEXT, n, PCR_ABSENT);
    const double *range = pcr_archive_get(self, "target_range", PCR_NPY_FLOAT64, n, 2);
    const float *decoding = pcr_archive_get(self, "target_decoding", PCR_NPY_FLOAT32, n, 4);
    PCR_TRY(self->status);
    if (n < 1 || n > PCR_MAX_TARGETS)
        return pcr_archive_refuse(self, "targets", "is empty or past the limit");
    ensemble->targets = PCR_TAKE(&ensemble->object.arena, pcr_target, n);
    PCR_TRY(pcr_arena_check(&ensemble->object.arena));
    for (int64_t t = 0; t < n; t++, range += 2, decoding += 4) {
        const int64_t kind = pcr_names_find_exact(pcr_target_kind_names(), kinds[t]);
        if (kind < 0)
            return pcr_archive_refuse(self, "target_kinds", "holds an unknown kind");
        const pcr_target target = {(pcr_target_kind)kind, range[0],    range[1],   decoding[0],
                                   decoding[1],           decoding[2], decoding[3]};
        if (target.low > target.high || target.dead_zone < 0 || target.unit < 0 ||
            (target.unit > 0 && fmaxf(-target.low, target.high) > largest_exponent))
            return pcr_archive_refuse(self, "target_decoding", "holds impossible bounds");
        ensemble->targets[t] = target;
    }
    return PCREM_OK;
}

static pcrem_status read_networks(pcr_archive_reader *self, pcrem_ensemble *ensemble) {
    const int64_t *count =
        pcr_archive_get(self, "network_count", PCR_NPY_INT64, PCR_ABSENT, PCR_ABSENT);
    PCR_TRY(self->status);
    ensemble->n_nets = pcr_min(pcr_max(*count, 0), ensemble->names.count);
    ensemble->nets = PCR_TAKE(&ensemble->object.arena, pcr_net, ensemble->n_nets);
    PCR_TRY(pcr_arena_check(&ensemble->object.arena));
    int64_t n_outputs = 0;
    for (int64_t n = 0; n < ensemble->n_nets; n++) {
        PCR_TRY(
            pcr_archive_get_network(self, n, pcr_ensemble_inputs(ensemble), &ensemble->nets[n]));
        ensemble->nets[n].first_target = n_outputs;
        n_outputs += pcr_net_outputs(&ensemble->nets[n]);
    }
    if (*count != ensemble->n_nets || n_outputs != ensemble->names.count)
        return pcr_archive_refuse(self, "network_count", "does not match the targets");
    return PCREM_OK;
}

static pcrem_status read_ensemble(pcr_archive_reader *self, void *ensemble) {
    PCR_TRY(read_basis(self, ensemble));
    PCR_TRY(read_inputs(self, ensemble));
    PCR_TRY(read_split(self, ensemble));
    PCR_TRY(read_targets(self, ensemble));
    return read_networks(self, ensemble);
}

static pcrem_status load(pcr_archive_source source, pcrem_model **model) {
    pcrem_ensemble *ensemble;
    PCR_TRY(pcr_ensemble_new(nullptr, &ensemble));
    pcrem_status status = pcr_archive_load(source, PCR_MODEL_FORMAT, &ensemble->object.arena,
                                           read_ensemble, ensemble);
    if (status == PCREM_OK)
        status = pcrem_model_create(ensemble, model);
    pcr_release(ensemble);
    return status;
}

pcrem_status pcrem_model_load(const char *path, pcrem_model **model) {
    PCR_NEED_OUTPUT(model);
    PCR_NEED(path);
    return load((pcr_archive_source){.path = path}, model);
}

pcrem_status pcrem_model_load_memory(const void *bytes, int64_t size, pcrem_model **model) {
    PCR_NEED_OUTPUT(model);
    PCR_NEED(bytes);
    return load((pcr_archive_source){.bytes = bytes, .size = size}, model);
}
