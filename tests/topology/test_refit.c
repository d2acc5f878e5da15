#include "../support/check.h"
#include "../support/flame.h"
#include "core/numbers.h"

enum { N_ROWS = 3000 };

typedef struct {
    double fraction;
    int n_setbacks;
} progress;

static int follow(void *user, const char *, double fraction) {
    progress *seen = user;
    seen->n_setbacks += fraction < seen->fraction;
    seen->fraction = fraction;
    return 0;
}

#define BRIEF "pcs=3 steps=20 sensitivity_rows=100 "

static pcrem_candidate *drop(const pcrem_dataset *dataset, const char *species,
                             const char *settings) {
    pcrem_options *options = test_options(settings);
    pcrem_pca *pca = nullptr;
    pcrem_ensemble *ensemble = nullptr;
    pcrem_sensitivity *sensitivity = nullptr;
    pcrem_candidate *candidate = nullptr;
    assert_ok(pcrem_pca_fit(dataset, options, &pca));
    assert_ok(pcrem_ensemble_train(dataset, pca, options, &ensemble));
    assert_ok(pcrem_sensitivity_compute(ensemble, dataset, options, &sensitivity));
    assert_ok(pcrem_candidate_by_names(sensitivity, species, options, &candidate));
    pcrem_pca_destroy(&pca);
    pcrem_ensemble_destroy(&ensemble);
    pcrem_sensitivity_destroy(&sensitivity);
    pcrem_options_destroy(&options);
    return candidate;
}

static double relative_error(const pcrem_dataset *found, const pcrem_dataset *wanted,
                             const char *name) {
    double x[N_ROWS], y[N_ROWS], error = 0, size = 0;
    assert_ok(pcrem_dataset_read(found, name, 0, N_ROWS, PCREM_FLOAT64, x, 1));
    assert_ok(pcrem_dataset_read(wanted, name, 0, N_ROWS, PCREM_FLOAT64, y, 1));
    for (int i = 0; i < N_ROWS; i++)
        error += fabs(x[i] - y[i]), size += fabs(y[i]);
    return error / size;
}

TEST(a_refit_gives_the_dropped_species_from_the_retained_ones_alone) {
    static const char *const retained[] = {"T", "H2", "O2", "H2O"};
    pcrem_dataset *dataset = test_flame(N_ROWS, 2), *state = nullptr, *predicted = nullptr;
    pcrem_candidate *candidate = drop(dataset, "H,OH", BRIEF);
    pcrem_options *options = test_options("pcs=6 steps=1000 variables=T,OH");
    pcrem_ensemble *ensemble = nullptr;
    pcrem_pca *pca = nullptr;
    progress seen = {};
    assert_ok(pcrem_options_set_progress(options, follow, &seen));
    assert_ok(pcrem_candidate_refit(candidate, dataset, options, &ensemble));
    assert_int_equal(seen.n_setbacks, 0);
    assert_near(seen.fraction, 1, 1e-12);

    assert_ok(pcrem_ensemble_pca(ensemble, &pca));
    assert_int_equal(pcrem_pca_variable_count(pca), PCR_COUNT(retained));
    assert_int_equal(pcrem_pca_pc_count(pca), PCR_COUNT(retained));
    assert_ok(pcrem_dataset_select(dataset, PCR_COUNT(retained), retained, &state));
    assert_ok(pcrem_ensemble_predict(ensemble, state, nullptr, &predicted));
    assert_near(relative_error(predicted, dataset, "OH"), 0, 0.05);
    assert_near(relative_error(predicted, dataset, "H"), 0, 0.05);
    pcrem_ensemble_destroy(&ensemble);

    assert_fails(pcrem_candidate_refit(candidate, state, options, &ensemble), PCREM_ERR_DATA, "OH");
    pcrem_pca_destroy(&pca);
    pcrem_options_destroy(&options);
    pcrem_candidate_destroy(&candidate);
    pcrem_dataset_destroy(&predicted);
    pcrem_dataset_destroy(&state);
    pcrem_dataset_destroy(&dataset);
}

TEST(a_refit_still_retrieves_what_the_caller_asked_for) {
    pcrem_dataset *dataset = test_flame(N_ROWS, 2), *predicted = nullptr;
    pcrem_candidate *candidate = drop(dataset, "H", BRIEF "variables=H2,O2,H2O,H,OH retrieve=T");
    pcrem_options *options = test_options("steps=300 retrieve=T,H");
    pcrem_ensemble *ensemble = nullptr;
    assert_ok(pcrem_candidate_refit(candidate, dataset, options, &ensemble));
    assert_ok(pcrem_ensemble_predict(ensemble, dataset, nullptr, &predicted));
    assert_near(relative_error(predicted, dataset, "T"), 0, 0.05);
    pcrem_ensemble_destroy(&ensemble);
    pcrem_options_destroy(&options);
    pcrem_candidate_destroy(&candidate);
    pcrem_dataset_destroy(&predicted);
    pcrem_dataset_destroy(&dataset);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refit_gives_the_dropped_species_from_the_retained_ones_alone),
        cmocka_unit_test(a_refit_still_retrieves_what_the_caller_asked_for),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
