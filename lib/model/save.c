/* Writing a model file. */
#include "core/numbers.h"
#include "model/model.h"

static void put_basis(pcr_archive_writer *self, const pcrem_pca *pca) {
    const int64_t n = pca->variables.count;
    pcr_archive_put(self, "variables", PCR_NPY_TEXT, n, PCR_ABSENT, pca->variables.items);
    pcr_archive_put(self, "center", PCR_NPY_FLOAT64, n, PCR_ABSENT, pca->center);
    pcr_archive_put(self, "scale", PCR_NPY_FLOAT64, n, PCR_ABSENT, pca->scale);
    pcr_archive_put(self, "variable_minimum", PCR_NPY_FLOAT64, n, PCR_ABSENT, pca->minimum);
    pcr_archive_put(self, "variable_maximum", PCR_NPY_FLOAT64, n, PCR_ABSENT, pca->maximum);
    pcr_archive_put(self, "eigenvalues", PCR_NPY_FLOAT64, pca->n_eigenvalues, PCR_ABSENT,
                    pca->eigenvalues);
    pcr_archive_put(self, "loadings", PCR_NPY_FLOAT64, n, pca->n_pcs, pca->loadings);
}

static void put_inputs(pcr_archive_writer *self, const pcrem_ensemble *ensemble) {
    const pcr_boxes *region = &ensemble->region;
    const int64_t n = region->n_axes;
    pcr_archive_put(self, "input_low", PCR_NPY_FLOAT64, n, PCR_ABSENT, ensemble->input_low);
    pcr_archive_put(self, "input_high", PCR_NPY_FLOAT64, n, PCR_ABSENT, ensemble->input_high);
    pcr_archive_put(self, "region_lower", PCR_NPY_FLOAT64, region->n_boxes, n, region->lower);
    pcr_archive_put(self, "region_upper", PCR_NPY_FLOAT64, region->n_boxes, n, region->upper);
    pcr_archive_put(self, "region_per_range", PCR_NPY_FLOAT64, n, PCR_ABSENT, region->per_range);
    pcr_archive_put(self, "pressure_range", PCR_NPY_FLOAT64, 2, PCR_ABSENT,
                    (double[]){ensemble->pressure_minimum, ensemble->pressure_maximum});
}

static pcrem_status put_targets(pcr_archive_writer *self, const pcrem_ensemble *ensemble) {
    const int64_t n = ensemble->names.count;
    const char **kinds = PCR_TAKE(&self->arena, const char *, n);
    double (*ranges)[2] = pcr_arena_take(&self->arena, n, sizeof *ranges);
    float (*decoding)[4] = pcr_arena_take(&self->arena, n, sizeof *decoding);
    PCR_TRY(pcr_arena_check(&self->arena));
    for (int64_t t = 0; t < n; t++) {
        const pcr_target *target = &ensemble->targets[t];
        kinds[t] = pcr_target_kind_names().items[target->kind];
        memcpy(ranges[t], (double[]){target->minimum, target->maximum}, sizeof *ranges);
        memcpy(decoding[t], (float[]){target->low, target->high, target->dead_zone, target->unit},
               sizeof *decoding);
    }
    pcr_archive_put(self, "targets", PCR_NPY_TEXT, n, PCR_ABSENT, ensemble->names.items);
    pcr_archive_put(self, "target_kinds", PCR_NPY_TEXT, n, PCR_ABSENT, kinds);
    pcr_archive_put(self, "target_range", PCR_NPY_FLOAT64, n, 2, ranges);
    pcr_archive_put(self, "target_decoding", PCR_NPY_FLOAT32, n, 4, decoding);
    return PCREM_OK;
}

static void put_split(pcr_archive_writer *self, const pcrem_ensemble *ensemble) {
    const pcr_split *split = &ensemble->split;
    pcr_archive_put(self, "split", PCR_NPY_INT64, 3, PCR_ABSENT,
                    (int64_t[]){split->kind, split->seed, ensemble->n_rows});
    pcr_archive_put(self, "split_shares", PCR_NPY_FLOAT64, 2, PCR_ABSENT,
                    (double[]){split->test_share, split->validation_share});
    pcr_archive_put(self, "hot_above", PCR_NPY_FLOAT64, PCR_ABSENT, PCR_ABSENT,
                    &ensemble->hot_above);
}

static pcrem_status serialize(pcr_archive_writer *self, const pcrem_ensemble *ensemble,
                              pcrem_buffer **buffer) {
    PCR_TRY(pcr_archive_begin(self, PCR_MODEL_FORMAT, ensemble->n_nets, ensemble->nets));
    put_basis(self, ensemble->pca);
    put_inputs(self, ensemble);
    put_split(self, ensemble);
    PCR_TRY(put_targets(self, ensemble));
    return pcr_archive_finish(self, ensemble->n_nets, ensemble->nets, buffer);
}

pcrem_status pcrem_model_save_memory(const pcrem_model *model, pcrem_buffer **buffer) {
    PCR_NEED_OUTPUT(buffer);
    PCR_NEED(model);
    pcr_archive_writer self = {};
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
