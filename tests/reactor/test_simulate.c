/* Sweeps through the public interface. Their accuracy is checked against Cantera in oracle/. */
#include "sweeps.h"

#include <fenv.h>

static double value_in(const pcrem_dataset *dataset, int64_t row, const char *column) {
    double value = 0;
    assert_ok(pcrem_dataset_read(dataset, column, row, 1, PCREM_FLOAT64, &value, 1));
    return value;
}

TEST(each_fate_is_told_apart) {
    const sweep result = run_sweep("ignition,psr", "fuel=H2 temperatures=300,1200 tau=1e-6,1e-3");
    const char *const fates[] = {"unignited", "ignited",      "extinguished",
                                 "burning",   "extinguished", "burning"};
    assert_int_equal(pcrem_table_row_count(result.cases), 6);
    for (int i = 0; i < 6; i++) {
        assert_string_equal(text_in(result.cases, i, "status"), fates[i]);
        assert_int_equal(isnan(number_in(result.cases, i, "delay")) != 0, i != 1);
    }
    assert_near(number_in(result.cases, 2, "T_final"), 300, 1e-3);
    end_sweep(result);
}

/* The two are found by unrelated methods. */
TEST(ignition_ends_where_a_stirred_reactor_starts) {
    const sweep result = run_sweep("psr,ignition", "fuel=H2 temperatures=1100 phi=0.2,1,5 "
                                                   "pressures=2e5 tau=1e-3 rows_per_case=2");
    for (int64_t i = 0; i < 3; i++) {
        const int64_t end = 2 * i + 1, start = 6 + 2 * i;
        assert_near(value_in(result.dataset, end, "T"), value_in(result.dataset, start, "T"), 0.02);
        assert_near(value_in(result.dataset, end, "OH") / value_in(result.dataset, start, "OH"), 1,
                    1e-3);
        assert_true(value_in(result.dataset, start, "inlet_H2") ==
                    value_in(result.dataset, 2 * i, "H2"));
    }
    end_sweep(result);
}

TEST(mixtures_are_in_moles) {
    const sweep result =
        run_sweep("ignition", "fuel=h2:3,N2:1 oxidizer=O2,H2O:0.5,OH:0 phi=0.75 temperatures=1200");
    /* 1.5 H2 + 0.5 N2 + O2 + 0.5 H2O */
    const double mass = 1.5 * 2.016 + 0.5 * 28.014 + 31.998 + 0.5 * 18.015;
    assert_near(value_in(result.dataset, 0, "H2"), 1.5 * 2.016 / mass, 1e-6);
    assert_near(value_in(result.dataset, 0, "H2O"), 0.5 * 18.015 / mass, 1e-6);
    end_sweep(result);
}

TEST(a_failed_case_loses_no_other) {
    const sweep result = run_sweep(
        "ignition", "fuel=H2 temperatures=300,1200,350 reactor_steps=100 rows_per_case=7");
    assert_string_equal(text_in(result.cases, 1, "status"), "failed");
    assert_non_null(strstr(text_in(result.cases, 1, "message"), "100 steps"));
    assert_int_equal(pcrem_dataset_row_count(result.dataset), 14);
    assert_true(value_in(result.dataset, 7, "case") == 2 &&
                value_in(result.dataset, 7, "T") == 350);
    end_sweep(result);
}

TEST(results_do_not_depend_on_threads) {
#define SWEEP "fuel=H2 temperatures=1000:1400:100 tau=1e-4 rows_per_case=20"
    const sweep one = run_sweep("ignition,psr", SWEEP),
                many = run_sweep("ignition,psr", SWEEP " threads=3");
    assert_int_equal(pcrem_dataset_row_count(many.dataset), 200);
    for (int64_t column = 0; column < pcrem_dataset_column_count(one.dataset); column++) {
        const char *name = pcrem_dataset_column_name(one.dataset, column);
        double a[200], b[200];
        assert_ok(pcrem_dataset_read(one.dataset, name, 0, 200, PCREM_FLOAT64, a, 1));
        assert_ok(pcrem_dataset_read(many.dataset, name, 0, 200, PCREM_FLOAT64, b, 1));
        assert_memory_equal(a, b, sizeof a);
    }
    end_sweep(one);
    end_sweep(many);
}

TEST(options_choose_the_rows_and_columns) {
    sweep result = run_sweep("ignition", "fuel=H2 temperatures=1200 end_time=1e-5 add=none");
    assert_int_equal(pcrem_dataset_column_count(result.dataset), 4 + 9);
    assert_true(value_in(result.dataset, 499, "t") == 1e-5);
    assert_string_equal(text_in(result.cases, 0, "status"), "unignited");
    end_sweep(result);
    result = run_sweep("ignition", "fuel=H2 oxidizer=air temperatures=1200 rows_per_case=0");
    assert_null(result.dataset);
    end_sweep(result);
}

TEST(bad_conditions_are_refused) {
    static const char *const refusals[][3] = {
        {"flame", "fuel=H2 temperatures=900", "ignition or psr"},
        {"", "fuel=H2 temperatures=900", "ignition or psr"},
        {"ignition", "temperatures=900", "option fuel must name"},
        {"ignition", "fuel=H2", "option temperatures"},
        {"psr", "fuel=H2 temperatures=900", "option tau"},
        {"ignition", "fuel=H22 temperatures=900", "no species 'H22'"},
        {"ignition", "fuel=H2:x temperatures=900", "'x' is no number"},
        {"ignition", "fuel=H2:-1 temperatures=900", "'-1' is no number"},
        {"ignition", "fuel=H2O temperatures=900", "needs no oxygen"},
        {"ignition", "fuel=H2 oxidizer=N2 temperatures=900", "no oxygen to give"},
        {"ignition", "fuel=H2 temperatures=900 add=heat", "heat"},
        {"ignition", "fuel=H2 temperatures=900:2900:1 phi=1:1000:1", "the limit is 1000000"},
        {"ignition", "fuel=H2 temperatures=900:999:1 rows_per_case=1e8", "lower rows_per_case"}};
    for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++) {
        sweep result;
        assert_fails(try_sweep(refusals[i][0], refusals[i][1], &result), PCREM_ERR_ARGUMENT,
                     refusals[i][2]);
    }
    pcrem_simulation *simulation = nullptr;
    assert_fails(pcrem_simulate(nullptr, "psr", nullptr, &simulation), PCREM_ERR_ARGUMENT, "null");
}

TEST(no_floating_point_exception_reaches_the_host) {
    feclearexcept(FE_ALL_EXCEPT);
    const sweep result = run_sweep("ignition,psr", "fuel=H2 temperatures=200,5000 tau=1e-9,1e3 "
                                                   "phi=1e-4,100 pressures=1e3,1e8");
    assert_int_equal(fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW), 0);
    for (int64_t i = 0; i < pcrem_table_row_count(result.cases); i++)
        assert_string_equal(text_in(result.cases, i, "message"), "");
    end_sweep(result);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fate_is_told_apart),
        cmocka_unit_test(ignition_ends_where_a_stirred_reactor_starts),
        cmocka_unit_test(mixtures_are_in_moles),
        cmocka_unit_test(a_failed_case_loses_no_other),
        cmocka_unit_test(results_do_not_depend_on_threads),
        cmocka_unit_test(options_choose_the_rows_and_columns),
        cmocka_unit_test(bad_conditions_are_refused),
        cmocka_unit_test(no_floating_point_exception_reaches_the_host)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
