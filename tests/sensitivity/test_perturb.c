#include "../support/check.h"
#include "../support/flame.h"
#include "core/numbers.h"
#include "core/random.h"

#include <fenv.h>

enum { N_ROWS = 1300, N_VARIABLES = 7, N_COLUMNS = 16 };

/* AR is constant, and p varies, which makes it an input. */
static const char *const names[N_COLUMNS] = {"T",   "H2",  "O2",   "H2O",  "OH",    "H",
                                             "AR",  "S_T", "S_H2", "S_O2", "S_H2O", "S_OH",
                                             "S_H", "D",   "rho",  "p"};
static double data[N_COLUMNS][N_ROWS];
static pcrem_ensemble *ensemble;

static pcrem_dataset *dataset_of(double columns[][N_ROWS], int n_columns) {
    static constexpr double zero = 0;
    pcrem_dataset *dataset = nullptr;
    assert_ok(pcrem_dataset_create(&dataset));
    for (int k = 0; k < n_columns; k++)
        assert_ok(pcrem_dataset_borrow(dataset, names[k], N_ROWS, PCREM_FLOAT64, columns[k], 1,
                                       nullptr, nullptr));
    assert_ok(
        pcrem_dataset_borrow(dataset, "S_AR", N_ROWS, PCREM_FLOAT64, &zero, 0, nullptr, nullptr));
    return dataset;
}

static int train(void **) {
    pcrem_dataset *flame = test_flame(N_ROWS, 1);
    for (int k = 0; k < N_COLUMNS; k++)
        if (strcmp(names[k], "AR") != 0)
            assert_ok(pcrem_dataset_read(flame, names[k], 0, N_ROWS, PCREM_FLOAT64, data[k], 1));
    for (int i = 0; i < N_ROWS; i++) {
        data[N_VARIABLES - 1][i] = 0.01;
        data[N_COLUMNS - 1][i] *= 1 + pcr_random_unit(1, i);
    }
    pcrem_dataset *dataset = dataset_of(data, N_COLUMNS);
    pcrem_options *options = test_options("pcs=3 steps=200 extra=rho");
    pcrem_pca *pca = nullptr;
    assert_ok(pcrem_pca_fit(dataset, options, &pca));
    assert_ok(pcrem_ensemble_train(dataset, pca, options, &ensemble));
    pcrem_pca_destroy(&pca);
    pcrem_options_destroy(&options);
    pcrem_dataset_destroy(&dataset);
    pcrem_dataset_destroy(&flame);
    return 0;
}

static int forget(void **) {
    pcrem_ensemble_destroy(&ensemble);
    return 0;
}

static pcrem_status compute(int n_columns, const char *settings, pcrem_table **matrix) {
    pcrem_dataset *dataset = dataset_of(data, n_columns);
    pcrem_options *options = test_options(settings);
    pcrem_sensitivity *sensitivity = nullptr;
    feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
    const pcrem_status status = pcrem_sensitivity_compute(ensemble, dataset, options, &sensitivity);
    fedisableexcept(FE_ALL_EXCEPT);
    if (status == PCREM_OK)
        assert_ok(pcrem_sensitivity_matrix(sensitivity, matrix));
    pcrem_sensitivity_destroy(&sensitivity);
    pcrem_options_destroy(&options);
    pcrem_dataset_destroy(&dataset);
    return status;
}

/* Predict from a copy of the data in which one variable has become factor * value + shift. */
static pcrem_dataset *predict_changed(int variable, double factor, double shift) {
    static double changed[N_COLUMNS][N_ROWS];
    memcpy(changed, data, sizeof data);
    for (int i = 0; i < N_ROWS; i++)
        changed[variable][i] = factor * data[variable][i] + shift;
    pcrem_dataset *dataset = dataset_of(changed, N_COLUMNS), *predicted = nullptr;
    assert_ok(pcrem_ensemble_predict(ensemble, dataset, nullptr, &predicted));
    pcrem_dataset_destroy(&dataset);
    return predicted;
}

static double rms_difference(const pcrem_dataset *a, const pcrem_dataset *b, const char *name) {
    double x[N_ROWS], y[N_ROWS], sum = 0;
    assert_ok(pcrem_dataset_read(a, name, 0, N_ROWS, PCREM_FLOAT64, x, 1));
    assert_ok(pcrem_dataset_read(b, name, 0, N_ROWS, PCREM_FLOAT64, y, 1));
    for (int i = 0; i < N_ROWS; i++)
        sum += (x[i] - y[i]) * (x[i] - y[i]);
    return sqrt(sum / N_ROWS);
}

static double range_of(const pcrem_table *targets, int64_t row) {
    return pcrem_table_number(targets, row, pcrem_table_find_column(targets, "maximum")) -
           pcrem_table_number(targets, row, pcrem_table_find_column(targets, "minimum"));
}

static void check_against_predictions(const char *settings, double share, bool by_range) {
    pcrem_table *matrix = nullptr, *targets = nullptr;
    assert_ok(compute(N_COLUMNS, settings, &matrix));
    assert_ok(pcrem_ensemble_targets(ensemble, &targets));
    assert_int_equal(pcrem_table_row_count(matrix), N_VARIABLES + 3 + 2);
    for (int k = 0; k < N_VARIABLES; k++) {
        const double factor = by_range ? 0 : share, shift = (share - factor) * range_of(targets, k);
        pcrem_dataset *up = predict_changed(k, 1 + factor, shift);
        pcrem_dataset *down = predict_changed(k, 1 - factor, -shift);
        for (int64_t t = 0; t < pcrem_table_row_count(matrix); t++) {
            const char *target = pcrem_table_text(matrix, t, 0);
            const double found = pcrem_table_number(matrix, t, 1 + k);
            if (strcmp(target, "AR") == 0 || strcmp(names[k], "AR") == 0) {
                assert_near(found, 0, 0);
                continue;
            }
            assert_true(found > 0);
            assert_near(found, rms_difference(up, down, target) / range_of(targets, t) / share,
                        1e-4 * found);
        }
        pcrem_dataset_destroy(&up);
        pcrem_dataset_destroy(&down);
    }
    pcrem_table_destroy(&matrix);
    pcrem_table_destroy(&targets);
}

TEST(a_share_of_the_value_agrees_with_predictions_from_changed_states) {
    check_against_predictions("", 0.05, false);
}

TEST(a_share_of_the_range_agrees_too) {
    check_against_predictions("perturb_by=range perturbation=0.1", 0.1, true);
}

static int64_t count_differences(const char *settings, const char *other_settings) {
    pcrem_table *a = nullptr, *b = nullptr;
    int64_t count = 0;
    assert_ok(compute(N_COLUMNS, settings, &a));
    assert_ok(compute(N_COLUMNS, other_settings, &b));
    for (int64_t t = 0; t < pcrem_table_row_count(a); t++)
        for (int k = 1; k <= N_VARIABLES; k++)
            count += pcrem_table_number(a, t, k) != pcrem_table_number(b, t, k);
    pcrem_table_destroy(&a);
    pcrem_table_destroy(&b);
    return count;
}

TEST(the_seed_changes_the_sample_and_threads_change_nothing) {
    assert_int_equal(count_differences("sensitivity_rows=1100", "sensitivity_rows=1100 threads=3"),
                     0);
    assert_true(count_differences("sensitivity_rows=1100", "sensitivity_rows=1100 seed=1") > 0);
}

TEST(data_that_cannot_serve_is_explained) {
    pcrem_table *matrix = nullptr;
    assert_fails(compute(4, "", &matrix), PCREM_ERR_DATA, "'OH'");
    assert_fails(compute(N_COLUMNS - 1, "", &matrix), PCREM_ERR_DATA, "'p'");
    assert_fails(compute(N_COLUMNS, "weights=CO=1", &matrix), PCREM_ERR_ARGUMENT, "no target 'CO'");
    const double kept = data[2][700];
    data[2][700] = INFINITY;
    const pcrem_status status = compute(N_COLUMNS, "threads=2", &matrix);
    data[2][700] = kept;
    assert_fails(status, PCREM_ERR_DATA, "O2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_share_of_the_value_agrees_with_predictions_from_changed_states),
        cmocka_unit_test(a_share_of_the_range_agrees_too),
        cmocka_unit_test(the_seed_changes_the_sample_and_threads_change_nothing),
        cmocka_unit_test(data_that_cannot_serve_is_explained),
    };
    return cmocka_run_group_tests(tests, train, forget);
}
