/* Skeletal mechanisms of hydrogen. At 1 atm and 1200 K and above its chain branching needs no
 * peroxide, which at 20 atm and 1000 K it does. */
#include "../reactor/sweeps.h"
#include "skeletal/trial.h"

#define HOT "fuel=H2 temperatures=1200,1500 rows_per_case=30"
#define DENSE "fuel=H2 temperatures=1000 pressures=2e6 rows_per_case=30"

static pcrem_status try_find(const pcrem_dataset *dataset, const char *settings,
                             pcrem_skeleton **skeleton) {
    pcrem_mechanism *mechanism = load_hydrogen();
    pcrem_options *options = test_options(settings);
    const pcrem_status status = pcrem_skeleton_find(dataset, mechanism, options, skeleton);
    pcrem_options_destroy(&options);
    pcrem_mechanism_destroy(&mechanism);
    return status;
}

static bool keeps(const char *conditions, const char *settings, const char *species) {
    const sweep data = run_sweep("ignition", conditions);
    pcrem_skeleton *skeleton = nullptr;
    pcrem_mechanism *mechanism = nullptr;
    assert_ok(try_find(data.dataset, settings, &skeleton));
    assert_ok(pcrem_skeleton_mechanism(skeleton, &mechanism));
    pcrem_skeleton_destroy(&skeleton);
    const bool kept = pcrem_mechanism_find_species(mechanism, species) >= 0;
    pcrem_mechanism_destroy(&mechanism);
    end_sweep(data);
    return kept;
}

TEST(what_is_kept_follows_the_conditions) {
    assert_false(keeps(HOT, "error=0.05", "H2O2"));
    assert_false(keeps(HOT, "error=0.05 graph=drg", "H2O2"));
    assert_true(keeps(HOT, "error=1e-6", "H2O2"));
    assert_true(keeps(HOT, "error=0.05 protect=H2O2", "H2O2"));
    assert_true(keeps(DENSE, "error=0.05", "H2O2"));
    assert_true(keeps(HOT, "error=0.05 " DENSE, "H2O2")); /* the options' win over the data's */
}

TEST(the_cases_are_rebuilt_from_the_data) {
    const sweep data = run_sweep("ignition,psr", HOT " phi=0.4,2 pressures=2e5 tau=1e-6,1e-3");
    pcrem_skeleton *skeleton = nullptr;
    pcrem_table *errors = nullptr;
    assert_ok(try_find(data.dataset, "error=0.2 threads=3", &skeleton));
    assert_ok(pcrem_skeleton_table(skeleton, "errors", &errors));
    assert_int_equal(pcrem_table_row_count(errors), 12);
    for (int64_t i = 0; i < 12; i++) {
        assert_string_equal(text_in(errors, i, "status"), text_in(data.cases, i, "status"));
        assert_near(number_in(errors, i, "T0"), number_in(data.cases, i, "T0"), 0);
        assert_near(number_in(errors, i, "T_final"), number_in(data.cases, i, "T_final"), 0.05);
        assert_true(fabs(number_in(errors, i, i < 4 ? "delay_error" : "T_final_error")) <= 0.2);
    }
    pcrem_table_destroy(&errors);
    assert_fails(pcrem_skeleton_table(skeleton, "cases", &errors), PCREM_ERR_ARGUMENT, "stages");
    pcrem_skeleton_destroy(&skeleton);
    end_sweep(data);
}

static void assert_refused(const pcrem_dataset *dataset, const char *settings, pcrem_status status,
                           const char *words) {
    pcrem_skeleton *skeleton = nullptr;
    assert_fails(try_find(dataset, settings, &skeleton), status, words);
    assert_null(skeleton);
}

TEST(data_that_cannot_serve_is_refused) {
    const sweep data = run_sweep("ignition", HOT);
    pcrem_dataset *late = nullptr, *bare = nullptr;
    assert_ok(pcrem_dataset_filter(data.dataset, "t", 1e-9, 1, &late));
    assert_ok(pcrem_dataset_select(data.dataset, 2, (const char *[]){"T", "p"}, &bare));
    assert_refused(late, "", PCREM_ERR_DATA, "case 0 must start at t = 0");
    assert_refused(bare, "", PCREM_ERR_DATA, "t and case");
    assert_refused(data.dataset, "fuel=H2 temperatures=300", PCREM_ERR_DATA, "no case ignites");
    assert_refused(data.dataset, "fuel=H2 phi=2", PCREM_ERR_ARGUMENT, "option temperatures");
    assert_refused(data.dataset, "targets=CO", PCREM_ERR_ARGUMENT, "no 'CO'");
    assert_refused(data.dataset, "reactor_steps=9", PCREM_ERR_NUMERIC, "fails in case 0");
    assert_refused(nullptr, "", PCREM_ERR_ARGUMENT, "null");
    pcrem_dataset_destroy(&late);
    pcrem_dataset_destroy(&bare);
    end_sweep(data);
}

TEST(a_failed_integration_rejects_the_candidate) {
    pcr_arena arena = {};
    pcrem_mechanism *mechanism = load_hydrogen();
    pcrem_options *options = test_options(HOT);
    pcr_reactor_result references[2];
    pcr_trial_standard standard = {.mechanism = mechanism,
                                   .settings = pcr_reactor_settings_read(nullptr),
                                   .limit = 1,
                                   .references = references};
    assert_ok(pcr_cases_sweep(mechanism, options, true, false, &arena, &standard.cases));
    assert_ok(pcr_trial_standard_measure(&standard, &(pcr_job){.n_workers = 1}));
    bool kept[9];
    memset(kept, true, sizeof kept);
    const pcr_trial trial = {kept, 2, (const int64_t[]){1, 0}, nullptr};
    int64_t culprit = 0;
    assert_ok(pcr_trial_run(&standard, nullptr, &trial, &culprit));
    assert_int_equal(culprit, -1);
    standard.settings.max_steps = 9;
    assert_ok(pcr_trial_run(&standard, nullptr, &trial, &culprit));
    assert_int_equal(culprit, 1);
    pcr_arena_free(&arena);
    pcrem_options_destroy(&options);
    pcrem_mechanism_destroy(&mechanism);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_kept_follows_the_conditions),
        cmocka_unit_test(the_cases_are_rebuilt_from_the_data),
        cmocka_unit_test(data_that_cannot_serve_is_refused),
        cmocka_unit_test(a_failed_integration_rejects_the_candidate)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
