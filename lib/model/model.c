#include "model/model.h"

static void finalize(void *self) { pcr_release(((pcrem_model *)self)->ensemble); }

pcrem_status pcrem_model_create(const pcrem_ensemble *ensemble, pcrem_model **model) {
    PCR_NEED_OUTPUT(model);
    PCR_NEED(ensemble);
    *model = pcr_object_new(sizeof **model, finalize);
    if (!*model)
        return PCR_FAIL_MEMORY();
    (*model)->ensemble = pcr_retain(ensemble);
    return PCREM_OK;
}

pcrem_status pcrem_model_pca(const pcrem_model *model, pcrem_pca **pca) {
    PCR_NEED_OUTPUT(pca);
    PCR_NEED(model);
    return pcrem_ensemble_pca(model->ensemble, pca);
}

pcrem_status pcrem_model_ensemble(const pcrem_model *model, pcrem_ensemble **ensemble) {
    PCR_NEED_OUTPUT(ensemble);
    PCR_NEED(model);
    *ensemble = pcr_retain(model->ensemble);
    return PCREM_OK;
}

int64_t pcrem_model_pc_count(const pcrem_model *model) {
    PCR_NEED_OR(model, -1);
    return model->ensemble->pca->n_pcs;
}

int64_t pcrem_model_target_count(const pcrem_model *model) {
    PCR_NEED_OR(model, -1);
    return model->ensemble->names.count;
}

const char *pcrem_model_target_name(const pcrem_model *model, int64_t target) {
    PCR_NEED_OR(model, nullptr);
    const pcr_names names = model->ensemble->names;
    return pcr_index_ok("target", target, names.count) ? names.items[target] : nullptr;
}

pcrem_status pcrem_model_pressure_range(const pcrem_model *model, double *minimum,
                                        double *maximum) {
    PCR_NEED(model);
    PCR_NEED(minimum);
    PCR_NEED(maximum);
    *minimum = model->ensemble->pressure_minimum;
    *maximum = model->ensemble->pressure_maximum;
    return PCREM_OK;
}

int64_t pcrem_model_needs_pressure(const pcrem_model *model) {
    PCR_NEED_OR(model, -1);
    return model->ensemble->needs_pressure;
}

PCR_DEFINE_DESTROY(model)
