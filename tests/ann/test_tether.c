/* The option relaxation_time, on a flame whose sources are known. */
#include "../support/check.h"
#include "../support/fit.h"
#include "../support/flame.h"

#include "core/random.h"

/* The states fill the sheet CO = Z (1 - Z), where H2O is free. H2O relaxes to 0.3 at 100 1/s, and
 * CO has a source of 5 1/s; but rows with Z under 0.1 are inert. */
enum { N_ROWS = 6000 };
enum { Z, CO, H2O, N_VARIABLES, N_COLUMNS = 2 * N_VARIABLES };
static double rows[N_ROWS][N_COLUMNS];

#define SETTINGS "variables=Z,CO,H2O conserved=Z scaling=none outputs=3 hidden=12,12 "

static pcrem_dataset *make_sheet(int n_columns) {
    const char *const names[] = {"Z", "CO", "H2O", "S_Z", "S_CO", "S_H2O"};
    for (int64_t i = 0; i < N_ROWS; i++) {
        const double z = pcr_random_unit(1, i), water = 0.6 * pcr_random_unit(2, i);
        const double on = fmin(fmax(10 * z - 1, 0), 1);
        const double row[] = {z, z * (1 - z), water, 0, 5 * on, 100 * (0.3 - water) * on};
        memcpy(rows[i], row, sizeof row);
    }
    pcrem_dataset *data;
    assert_ok(pcrem_dataset_create(&data));
    for (int k = 0; k < n_columns; k++)
        assert_ok(pcrem_dataset_borrow(data, names[k], N_ROWS, PCREM_FLOAT64, &rows[0][k],
                                       N_COLUMNS, nullptr, nullptr));
    return data;
}

/* The variables' sources, at a gap in CO from the sheet. The basis is complete and unscaled. */
static void find_sources(const pcrem_model *model, double z, double gap, double water,
                         double sources[N_VARIABLES]) {
    pcrem_workspace *workspace;
    pcrem_pca *pca;
    assert_ok(pcrem_workspace_create(model, "sources", &workspace));
    assert_ok(pcrem_model_pca(model, &pca));
    const double state[] = {z, z * (1 - z) + gap, water};
    double rates[2][N_VARIABLES] = {}, moved[2][N_VARIABLES];
    assert_ok(pcrem_workspace_evaluate_states(workspace, 1, PCREM_FLOAT64, state, 0, 1, nullptr, 0,
                                              rates[0], 0, 1, nullptr, nullptr));
    assert_ok(
        pcrem_pca_invert(pca, 2, PCREM_FLOAT64, rates, N_VARIABLES, 1, moved, N_VARIABLES, 1));
    for (int k = 0; k < N_VARIABLES; k++)
        sources[k] = moved[0][k] - moved[1][k];
    pcrem_pca_destroy(&pca);
    pcrem_workspace_destroy(&workspace);
}

TEST(sources_are_true_on_the_data_and_pull_back_beside_it) {
    pcrem_dataset *data = make_sheet(N_COLUMNS);
    pcrem_model *model = test_model(data, SETTINGS "steps=3000 relaxation_time=1e-3");
    for (int i = 0; i < 9; i++) {
        const double z = 0.3 + 0.07 * i, water = 0.1 + 0.05 * i, gap = 0.01 * (i % 3 - 1);
        double sources[N_VARIABLES];
        find_sources(model, z, gap, water, sources);
        assert_near(sources[Z], 0, 0);
        assert_near(sources[CO], 5 - gap / 1e-3, 2);
        assert_near(sources[H2O], 100 * (0.3 - water), 2);
    }
    double sources[N_VARIABLES];
    find_sources(model, 0.05, 0.005, 0.3, sources); /* no dead zone swallows the pull */
    assert_near(sources[CO], -5, 2);
    pcrem_model_destroy(&model);
    pcrem_dataset_destroy(&data);
}

TEST(threads_do_not_change_the_result) {
    pcrem_dataset *data = make_sheet(N_COLUMNS);
    pcrem_ensemble *one = test_ensemble(data, SETTINGS "steps=20 relaxation_time=1e-3");
    pcrem_ensemble *three = test_ensemble(data, SETTINGS "steps=20 relaxation_time=1e-3 threads=3");
    assert_true(test_same_ensemble(one, three));
    pcrem_ensemble_destroy(&one);
    pcrem_ensemble_destroy(&three);
    pcrem_dataset_destroy(&data);
}

TEST(data_without_sources_is_refused) {
    pcrem_dataset *data = make_sheet(N_COLUMNS - 1);
    pcrem_ensemble *ensemble;
    assert_fails(test_try_training(data, SETTINGS "relaxation_time=1e-3", &ensemble),
                 PCREM_ERR_DATA, "relaxation_time: there are no sources");
    pcrem_dataset_destroy(&data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sources_are_true_on_the_data_and_pull_back_beside_it),
        cmocka_unit_test(threads_do_not_change_the_result),
        cmocka_unit_test(data_without_sources_is_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
