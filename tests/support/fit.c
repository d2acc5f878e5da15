#include "fit.h"

#include "../dataset/columns.h"
#include "core/text.h"
#include "flame.h"
#include "reduction/cells.h"

pcrem_status test_try_training(const pcrem_dataset *data, const char *settings,
                               pcrem_ensemble **ensemble) {
    char all[256];
    pcr_format(all, sizeof all, "pcs=3 steps=200 %s", settings);
    pcrem_options *options = test_options(all);
    pcrem_pca *pca;
    assert_ok(pcrem_pca_fit(data, options, &pca));
    const pcrem_status status = pcrem_ensemble_train(data, pca, options, ensemble);
    pcrem_pca_destroy(&pca);
    pcrem_options_destroy(&options);
    return status;
}

pcrem_ensemble *test_ensemble(const pcrem_dataset *data, const char *settings) {
    pcrem_ensemble *ensemble;
    assert_ok(test_try_training(data, settings, &ensemble));
    return ensemble;
}

pcrem_model *test_model(const pcrem_dataset *data, const char *settings) {
    pcrem_ensemble *ensemble = test_ensemble(data, settings);
    pcrem_model *model;
    assert_ok(pcrem_model_create(ensemble, &model));
    pcrem_ensemble_destroy(&ensemble);
    return model;
}

static pcrem_buffer *bytes_of(const pcrem_ensemble *ensemble) {
    pcrem_model *model;
    pcrem_buffer *bytes;
    assert_ok(pcrem_model_create(ensemble, &model));
    assert_ok(pcrem_model_save_memory(model, &bytes));
    pcrem_model_destroy(&model);
    return bytes;
}

bool test_same_ensemble(const pcrem_ensemble *a, const pcrem_ensemble *b) {
    pcrem_buffer *first = bytes_of(a), *second = bytes_of(b);
    const int64_t size = pcrem_buffer_size(first);
    const bool same =
        size == pcrem_buffer_size(second) &&
        memcmp(pcrem_buffer_data(first), pcrem_buffer_data(second), (size_t)size) == 0;
    pcrem_buffer_destroy(&first);
    pcrem_buffer_destroy(&second);
    return same;
}

static void give(pcrem_dataset *data, const char *name, int64_t n_rows, double *values) {
    assert_ok(pcrem_dataset_borrow(data, name, n_rows, PCREM_FLOAT64, values, 1, free, values));
}

void test_set_column(pcrem_dataset **data, const char *name, const double *values) {
    const int64_t n_rows = pcrem_dataset_row_count(*data);
    pcrem_dataset *changed = new_dataset();
    double *copy = values ? calloc((size_t)n_rows, sizeof *copy) : nullptr;
    if (copy)
        memcpy(copy, values, (size_t)n_rows * sizeof *copy);
    for (int64_t k = 0; k < pcrem_dataset_column_count(*data); k++) {
        const char *other = pcrem_dataset_column_name(*data, k);
        if (strcmp(other, name) != 0) {
            give(changed, other, n_rows, column_of(*data, other));
        } else if (copy) {
            give(changed, name, n_rows, copy);
            copy = nullptr;
        }
    }
    if (copy)
        give(changed, name, n_rows, copy);
    pcrem_dataset_destroy(data);
    *data = changed;
}

void test_vary_pressure(pcrem_dataset **flame) {
    double *pressure = column_of(*flame, "p"), *density = column_of(*flame, "rho");
    for (int64_t i = 0; i < pcrem_dataset_row_count(*flame); i++) {
        pressure[i] = 1e5 + 1e4 * (double)(i % 41);
        density[i] *= pressure[i] / 101325;
    }
    test_set_column(flame, "p", pressure);
    test_set_column(flame, "rho", density);
    free(pressure);
    free(density);
}

double *test_states(const pcrem_pca *pca, const pcrem_dataset *data) {
    const int64_t n_rows = pcrem_dataset_row_count(data), n = pcrem_pca_variable_count(pca);
    double *states = calloc((size_t)(n_rows * n), sizeof *states);
    check_that(states, "out of memory");
    for (int64_t v = 0; v < n; v++)
        assert_ok(pcrem_dataset_read(data, pcrem_pca_variable_name(pca, v), 0, n_rows,
                                     PCREM_FLOAT64, states + v, n));
    return states;
}

double *test_scores(const pcrem_pca *pca, const pcrem_dataset *data) {
    const int64_t n_rows = pcrem_dataset_row_count(data), n_pcs = pcrem_pca_pc_count(pca);
    double *states = test_states(pca, data);
    double *scores = calloc((size_t)(n_rows * n_pcs), sizeof *scores);
    assert_ok(pcrem_pca_project(pca, n_rows, PCREM_FLOAT64, states, pcrem_pca_variable_count(pca),
                                1, scores, n_pcs, 1));
    free(states);
    return scores;
}

double test_metric(const pcrem_table *metrics, const char *target, const char *units,
                   const char *subset, const char *figure) {
    int64_t row = 0;
    while (!pcr_cell_is(metrics, row, "target", target) ||
           !pcr_cell_is(metrics, row, "units", units) ||
           !pcr_cell_is(metrics, row, "subset", subset))
        check_that(++row < pcrem_table_row_count(metrics), "no metrics for %s", target);
    check_that(pcrem_table_find_column(metrics, figure) >= 0, "no figure %s", figure);
    return pcr_cell_number(metrics, row, figure);
}
