/* An ensemble's scores, predictions and errors as the fields of an OpenFOAM case. */
#include "pcrem/foam.h"

#include "ann/ensemble.h"
#include "core/numbers.h"
#include "core/text.h"
#include "dataset/chunk.h"
#include "dataset/foam_save.h"

typedef struct {
    const pcrem_ensemble *ensemble;
    pcrem_options *options; /* without the progress callback, which goes by times instead */
    int64_t *inputs;        /* the state's columns */
    int64_t *references;    /* each target's column, or -1 */
} prediction;

static pcrem_status write_scores(const prediction *self, const pcr_foam_writer *writer,
                                 const pcrem_dataset *rows, pcr_arena *arena) {
    const pcrem_pca *pca = self->ensemble->pca;
    const int64_t n_rows = pcrem_dataset_row_count(rows), n_pcs = pcrem_pca_pc_count(pca);
    const int64_t n_variables = pcrem_pca_variable_count(pca);
    double *states = PCR_TAKE(arena, double, n_variables *PCR_CHUNK_ROWS);
    double *scores = PCR_TAKE(arena, double, n_pcs *n_rows);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t first = 0; first < n_rows; first += PCR_CHUNK_ROWS) {
        const int64_t count = pcr_min(PCR_CHUNK_ROWS, n_rows - first);
        PCR_TRY(pcr_dataset_read(rows, n_variables, self->inputs, first, count, states, count));
        PCR_TRY(pcrem_pca_project(pca, count, PCREM_FLOAT64, states, 1, count, scores + first, 1,
                                  n_rows));
    }
    for (int64_t k = 0; k < n_pcs; k++)
        PCR_TRY(pcr_foam_write(writer, k, scores + k * n_rows));
    return PCREM_OK;
}

static pcrem_status subtract(const pcrem_dataset *rows, int64_t column, double *values) {
    const int64_t n_rows = pcrem_dataset_row_count(rows);
    for (int64_t first = 0; first < n_rows; first += PCR_CHUNK_ROWS) {
        const int64_t count = pcr_min(PCR_CHUNK_ROWS, n_rows - first);
        double reference[PCR_CHUNK_ROWS];
        PCR_TRY(pcr_dataset_read(rows, 1, &column, first, count, reference, count));
        for (int64_t i = 0; i < count; i++)
            values[first + i] -= reference[i];
    }
    return PCREM_OK;
}

static pcrem_status write_targets(const prediction *self, const pcr_foam_writer *writer,
                                  const pcrem_dataset *rows, const pcrem_dataset *predicted,
                                  double *values) {
    const int64_t n_rows = pcrem_dataset_row_count(rows);
    int64_t field = pcrem_pca_pc_count(self->ensemble->pca);
    for (int64_t k = 0; k < self->ensemble->names.count; k++) {
        PCR_TRY(pcr_dataset_read(predicted, 1, &k, 0, n_rows, values, n_rows));
        PCR_TRY(pcr_foam_write(writer, field++, values));
        if (self->references[k] < 0)
            continue;
        PCR_TRY(subtract(rows, self->references[k], values));
        PCR_TRY(pcr_foam_write(writer, field++, values));
    }
    return PCREM_OK;
}

static pcrem_status write_time(const void *context, const pcr_foam_writer *writer,
                               const pcrem_dataset *rows, double *values) {
    const prediction *self = context;
    pcrem_dataset *predicted = nullptr;
    PCR_TRY(pcrem_ensemble_predict(self->ensemble, rows, self->options, &predicted));
    pcrem_status status = write_targets(self, writer, rows, predicted, values);
    pcr_release(predicted);
    pcr_arena arena = {};
    if (status == PCREM_OK)
        status = write_scores(self, writer, rows, &arena);
    pcr_arena_free(&arena);
    return status;
}

static void add_field(pcr_foam_fields *fields, const char *quantity, const char *ending) {
    fields->quantities[fields->count] = quantity;
    fields->endings[fields->count++] = ending;
}

static pcrem_status list_fields(prediction *self, const pcrem_dataset *dataset, pcr_arena *arena,
                                pcr_foam_fields *fields) {
    const pcrem_pca *pca = self->ensemble->pca;
    const pcr_names targets = self->ensemble->names;
    const int64_t n_pcs = pcrem_pca_pc_count(pca), n_variables = pcrem_pca_variable_count(pca);
    fields->quantities = PCR_TAKE(arena, const char *, n_pcs + 2 * targets.count);
    fields->endings = PCR_TAKE(arena, const char *, n_pcs + 2 * targets.count);
    self->inputs = PCR_TAKE(arena, int64_t, n_variables);
    self->references = PCR_TAKE(arena, int64_t, targets.count);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t k = 0; k < n_variables; k++)
        PCR_TRY(pcr_dataset_require(dataset, pcrem_pca_variable_name(pca, k), &self->inputs[k]));
    for (int64_t k = 0; k < n_pcs; k++) {
        char name[32];
        pcr_format(name, sizeof name, "PC%d", (int)k + 1);
        add_field(fields, pcr_arena_string(arena, name), "");
    }
    for (int64_t k = 0; k < targets.count; k++) {
        add_field(fields, targets.items[k], "");
        self->references[k] = pcr_dataset_find(dataset, targets.items[k]);
        if (self->references[k] >= 0)
            add_field(fields, targets.items[k], "_error");
    }
    return pcr_arena_check(arena);
}

pcrem_status pcrem_ensemble_save_fields(const pcrem_ensemble *ensemble,
                                        const pcrem_dataset *dataset, const char *path,
                                        const pcrem_options *options) {
    PCR_NEED(ensemble);
    PCR_NEED(dataset);
    PCR_NEED(path);
    prediction self = {.ensemble = ensemble};
    pcr_foam_fields fields = {.write_time = write_time, .context = &self};
    pcr_arena arena = {};
    pcrem_status status = pcr_options_copy(options, &self.options);
    if (status == PCREM_OK)
        status = pcrem_options_set_progress(self.options, nullptr, nullptr);
    if (status == PCREM_OK)
        status = list_fields(&self, dataset, &arena, &fields);
    if (status == PCREM_OK)
        status = pcr_foam_save(&fields, dataset, path, options);
    pcrem_options_destroy(&self.options);
    pcr_arena_free(&arena);
    return status;
}
