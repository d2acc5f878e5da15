/* The option conserved, which sets variables apart as PCs of their own. */
#include "../support/check.h"
#include "../support/flame.h"
#include "core/random.h"
#include "pca/pca.h"

enum { N_ROWS = 1000 };
enum { AT_O2, AT_Z, AT_H2O, AT_N2, AT_AR, N_COLUMNS };
static const char *const names[N_COLUMNS] = {"O2", "Z", "H2O", "N2", "AR"};
static double rows[N_ROWS][N_COLUMNS];

static pcrem_status fit(const char *settings, pcrem_pca **pca) {
    for (int64_t i = 0; i < N_ROWS; i++) {
        const double z = pcr_random_unit(1, i), burnt = pcr_random_unit(2, i) * z * (1 - z);
        const double row[N_COLUMNS] = {0.23 * (1 - z) - 0.2 * burnt, z, burnt, 0.7 * (1 - z), 0.01};
        memcpy(rows[i], row, sizeof row);
    }
    pcrem_dataset *dataset;
    assert_ok(pcrem_dataset_create(&dataset));
    for (int k = 0; k < N_COLUMNS; k++)
        assert_ok(pcrem_dataset_borrow(dataset, names[k], N_ROWS, PCREM_FLOAT64, &rows[0][k],
                                       N_COLUMNS, nullptr, nullptr));
    pcrem_options *options = test_options(settings);
    const pcrem_status status = pcrem_pca_fit(dataset, options, pca);
    pcrem_options_destroy(&options);
    pcrem_dataset_destroy(&dataset);
    return status;
}

TEST(they_lead_in_the_order_given_and_the_rest_is_the_pca_of_the_others) {
    pcrem_pca *pca, *others;
    assert_ok(fit("variables=O2,Z,H2O,N2,AR conserved=N2,AR,Z variance=1", &pca));
    assert_ok(fit("variables=O2,H2O variance=1", &others));
    assert_int_equal(pca->n_pcs, 4); /* AR is constant */
    const double *o = others->loadings;
    const double wanted[N_COLUMNS][4] = {[AT_O2] = {0, 0, o[0], o[1]},
                                         [AT_Z] = {0, 1},
                                         [AT_H2O] = {0, 0, o[2], o[3]},
                                         [AT_N2] = {1}};
    for (int k = 0; k < N_COLUMNS; k++)
        for (int pc = 0; pc < 4; pc++)
            assert_near(pca->loadings[k * 4 + pc], wanted[k][pc], wanted[k][pc] == 0 ? 0 : 1e-12);
    pcrem_pca_destroy(&pca);
    pcrem_pca_destroy(&others);
}

TEST(each_eigenvalue_is_the_second_moment_of_its_scores) {
    pcrem_pca *pca;
    assert_ok(fit("variables=O2,Z,H2O,N2,AR conserved=Z pcs=3 scaling=0to1 recenter=false", &pca));
    static double scores[N_ROWS][3];
    assert_ok(pcrem_pca_project(pca, N_ROWS, PCREM_FLOAT64, rows, N_COLUMNS, 1, scores, 3, 1));
    for (int pc = 0; pc < 3; pc++) {
        double squares = 0;
        for (int i = 0; i < N_ROWS; i++)
            squares += scores[i][pc] * scores[i][pc];
        assert_near(pca->eigenvalues[pc], squares / (N_ROWS - 1), 1e-12);
    }
    pcrem_pca_destroy(&pca);
}

TEST(they_must_be_some_of_the_variables) {
    pcrem_pca *pca;
    assert_fails(fit("variables=O2,H2O conserved=Z", &pca), PCREM_ERR_DATA, "option conserved");
    assert_fails(fit("variables=Z,AR conserved=Z", &pca), PCREM_ERR_DATA, "no other variable");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_lead_in_the_order_given_and_the_rest_is_the_pca_of_the_others),
        cmocka_unit_test(each_eigenvalue_is_the_second_moment_of_its_scores),
        cmocka_unit_test(they_must_be_some_of_the_variables),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
