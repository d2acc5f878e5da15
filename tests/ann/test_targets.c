/* Which targets the data calls for, and data that is odd but valid. */
#include "../dataset/columns.h"
#include "../support/fit.h"
#include "../support/flame.h"

#include "ann/ensemble.h"
#include "core/numbers.h"
#include "core/text.h"
#include "reduction/cells.h"

enum { N_ROWS = 2000 };

/* A training and its results, on a flame that the test may change first. */
static struct {
    pcrem_dataset *data, *predicted, *reference;
    pcrem_ensemble *ensemble;
    pcrem_table *targets, *metrics;
} run;

static int set_up(void **) {
    memset(&run, 0, sizeof run);
    run.data = test_flame(N_ROWS, 2);
    return 0;
}

static int tear_down(void **) {
    pcrem_dataset_destroy(&run.data);
    pcrem_dataset_destroy(&run.predicted);
    pcrem_dataset_destroy(&run.reference);
    pcrem_ensemble_destroy(&run.ensemble);
    pcrem_table_destroy(&run.targets);
    pcrem_table_destroy(&run.metrics);
    return 0;
}

#define flame_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

static void train(const char *settings) {
    run.ensemble = test_ensemble(run.data, settings);
    assert_ok(pcrem_ensemble_targets(run.ensemble, &run.targets));
    assert_ok(pcrem_ensemble_predict(run.ensemble, run.data, nullptr, &run.predicted));
    assert_ok(pcrem_ensemble_reference(run.ensemble, run.data, nullptr, &run.reference));
    assert_ok(
        pcrem_ensemble_score(run.ensemble, run.data, PCREM_ROWS_HELD_OUT, nullptr, &run.metrics));
}

static void assert_targets(const char *column, const char *expected) {
    char joined[256] = "";
    for (int64_t row = 0, length = 0; row < pcrem_table_row_count(run.targets); row++)
        length += pcr_format(joined + length, sizeof joined - length, " %s",
                             pcr_cell_text(run.targets, row, column));
    assert_string_equal(joined + 1, expected);
}

static void assert_learned(const char *target) {
    const double r2 = test_metric(run.metrics, target, "physical", "all", "r2");
    check_that(r2 > 0.97, "R² of %s is %g", target, r2);
}

/* The reference is the sum over the variables of a factor times the column <prefix><variable>. */
static void assert_combines(const char *target, const char *prefix, const double *factors) {
    const pcr_names variables = run.ensemble->pca->variables;
    double *left = column_of(run.reference, target);
    for (int64_t v = 0; v < variables.count; v++) {
        char name[16];
        pcr_format(name, sizeof name, "%s%s", prefix, variables.items[v]);
        double *values = column_of(run.data, name);
        for (int64_t i = 0; i < N_ROWS; i++)
            left[i] -= factors[v] * values[i];
        free(values);
    }
    for (int64_t i = 0; i < N_ROWS; i++)
        assert_near(left[i], 0, *prefix == 'S' ? 1e-12 : 1e-17);
    free(left);
}

TEST(targets_come_in_the_documented_order) {
    train("variables=T,H2,O2,H2O retrieve=OH extra=rho,S_T pcs=2 outputs=3 hidden=12 "
          "source_hidden=9,8 steps=500");
    assert_targets("target", "T H2 O2 H2O OH S_PC1 S_PC2 D rho S_T");
    assert_targets("kind", "state state state state retrieved source source diffusion extra extra");
    assert_targets("network",
                   "2-12-3 2-12-3 2-12-3 2-12-1 2-12-1 2-9-8-2 2-9-8-2 2-12-1 2-12-1 2-9-8-1");
    assert_learned("OH");
    assert_learned("rho");
    assert_learned("S_T");
}

TEST(pc_sources_are_scaled_but_not_centred) {
    train("steps=1");
    const pcrem_pca *pca = run.ensemble->pca;
    double factors[6] = {};
    for (int64_t v = 0; v < PCR_COUNT(factors); v++)
        factors[v] = pca->loadings[v * pca->n_pcs + 1] / pca->scale[v];
    assert_combines("S_PC2", "S_", factors);
}

static void add_diffusivities(void) {
    const char *const names[] = {"D_T", "D_H2", "D_O2", "D_H2O", "D_OH", "D_H"};
    double *values = column_of(run.data, "D");
    for (int64_t k = 0; k < PCR_COUNT(names); k++) {
        test_set_column(&run.data, names[k], values);
        for (int64_t i = 0; i < N_ROWS; i++)
            values[i] *= 1.4;
    }
    free(values);
}

TEST(a_diffusivity_for_each_variable_gives_a_matrix) {
    add_diffusivities();
    test_set_column(&run.data, "D", nullptr);
    train("pcs=2");
    assert_targets("target", "T H2 O2 H2O OH H S_PC1 S_PC2 D_PC1_PC1 D_PC1_PC2 D_PC2_PC2");
    const double *loadings = run.ensemble->pca->loadings;
    double factors[6];
    for (int64_t v = 0; v < PCR_COUNT(factors); v++)
        factors[v] = loadings[2 * v] * loadings[2 * v + 1];
    assert_combines("D_PC1_PC2", "D_", factors);
    assert_learned("D_PC1_PC2");
}

TEST(one_diffusivity_is_preferred_to_a_matrix) {
    add_diffusivities();
    train("pcs=2 steps=1");
    assert_targets("target", "T H2 O2 H2O OH H S_PC1 S_PC2 D");
}

TEST(the_state_alone_is_enough) {
    pcrem_dataset *all = run.data;
    assert_ok(pcrem_dataset_select(all, 4, (const char *[]){"T", "H2", "O2", "OH"}, &run.data));
    pcrem_dataset_destroy(&all);
    train("");
    assert_targets("target", "T H2 O2 OH");
    assert_learned("OH");
}

TEST(without_temperature_no_row_is_hot) {
    test_set_column(&run.data, "T", nullptr);
    test_set_column(&run.data, "S_T", nullptr);
    train("variables=H2,O2,H2O,OH,H");
    assert_targets("target", "H2 O2 H2O OH H S_PC1 S_PC2 S_PC3 D");
    assert_learned("S_PC1");
    assert_near(test_metric(run.metrics, "OH", "scaled", "hot", "rows"), 0, 0);
    assert_true(isnan(test_metric(run.metrics, "OH", "scaled", "hot", "rmse")));
}

static void add_constant(const char *name, double value) {
    double values[N_ROWS];
    for (int64_t i = 0; i < N_ROWS; i++)
        values[i] = value;
    test_set_column(&run.data, name, values);
}

static void assert_predicted_within(const char *target, double low, double high) {
    double *values = column_of(run.predicted, target);
    for (int64_t i = 0; i < N_ROWS; i++)
        check_that(values[i] >= low && values[i] <= high, "%s is %.9g", target, values[i]);
    free(values);
}

TEST(constant_columns_come_back_and_need_no_sources) {
    add_constant("AR", 0.0125);
    add_constant("NO", 0);
    add_constant("rho", -3);
    train("extra=rho");
    assert_learned("S_PC1");
    assert_predicted_within("AR", 0.0125F, 0.0125F);
    assert_predicted_within("NO", 0, 0);
    assert_predicted_within("rho", -3, -3);
    assert_true(isnan(test_metric(run.metrics, "AR", "scaled", "all", "r2")));
}

TEST(sources_that_are_all_zero_stay_zero) {
    const char *const names[] = {"S_T", "S_H2", "S_O2", "S_H2O", "S_OH", "S_H"};
    for (int64_t k = 0; k < PCR_COUNT(names); k++)
        add_constant(names[k], 0);
    train("");
    assert_predicted_within("S_PC1", 0, 0);
    assert_learned("T");
}

TEST(slightly_negative_mass_fractions_are_learned_but_not_given_back) {
    double *values = column_of(run.data, "OH");
    for (int64_t i = 0; i < N_ROWS; i++)
        values[i] -= 1e-6 * (double)(i % 7);
    test_set_column(&run.data, "OH", values);
    free(values);
    train("");
    assert_learned("OH");
    assert_predicted_within("OH", 0, 0.011);
}

TEST(a_pressure_that_varies_is_an_input) {
    test_vary_pressure(&run.data);
    train("extra=rho hidden=12");
    assert_string_equal(pcr_cell_text(run.targets, 0, "network"), "4-12-1");
    assert_learned("rho");
    pcrem_dataset *predicted;
    test_set_column(&run.data, "p", nullptr);
    assert_fails(pcrem_ensemble_predict(run.ensemble, run.data, nullptr, &predicted),
                 PCREM_ERR_DATA, "'p'");
}

TEST(a_pressure_that_only_ripples_is_not) {
    double values[N_ROWS];
    for (int64_t i = 0; i < N_ROWS; i++)
        values[i] = i % 2 ? 1e5 : 1.04e5;
    test_set_column(&run.data, "p", values);
    train("steps=1 hidden=12");
    assert_string_equal(pcr_cell_text(run.targets, 0, "network"), "3-12-1");
}

/* The flame's first four variables have an exact linear constraint. */
TEST(components_of_rounding_error_do_no_harm) {
    train("pcs=6");
    assert_learned("T");
    assert_learned("OH");
    assert_learned("S_PC1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        flame_test(targets_come_in_the_documented_order),
        flame_test(pc_sources_are_scaled_but_not_centred),
        flame_test(a_diffusivity_for_each_variable_gives_a_matrix),
        flame_test(one_diffusivity_is_preferred_to_a_matrix),
        flame_test(the_state_alone_is_enough),
        flame_test(without_temperature_no_row_is_hot),
        flame_test(constant_columns_come_back_and_need_no_sources),
        flame_test(sources_that_are_all_zero_stay_zero),
        flame_test(slightly_negative_mass_fractions_are_learned_but_not_given_back),
        flame_test(a_pressure_that_varies_is_an_input),
        flame_test(a_pressure_that_only_ripples_is_not),
        flame_test(components_of_rounding_error_do_no_harm),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
