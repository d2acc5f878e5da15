/* Hydrogen, with its own mechanism as the foundation. */
#include "../io/scratch.h"
#include "../reactor/sweeps.h"
#include "../support/allocations.h"

#define FEW "representatives=O2,H,OH,HO2,H2O leaders=H2 "
#define UNTRAINED FEW "lm_steps=1 steps=1 recipe=paper"

static pcrem_mechanism *hydrogen;

static pcrem_options *training_options(const char *settings) {
    pcrem_options *options = test_options(settings);
    assert_ok(pcrem_options_set(options, "foundation", getenv("HYDROGEN")));
    return options;
}

static pcrem_status try_training(const char *reactors, const char *conditions, const char *settings,
                                 pcrem_hybrid **hybrid) {
    const sweep data = run_sweep(reactors, conditions);
    pcrem_options *options = training_options(settings);
    const pcrem_status status = pcrem_hybrid_train(data.dataset, hydrogen, options, hybrid);
    pcrem_options_destroy(&options);
    end_sweep(data);
    return status;
}

static pcrem_table *ignite(const pcrem_hybrid *hybrid, const char *conditions) {
    pcrem_options *options = test_options(conditions);
    pcrem_ignition *ignition = nullptr;
    pcrem_table *cases = nullptr;
    assert_ok(pcrem_hybrid_ignite(hybrid, hydrogen, options, &ignition));
    assert_ok(pcrem_ignition_cases(ignition, &cases));
    pcrem_ignition_destroy(&ignition);
    pcrem_options_destroy(&options);
    return cases;
}

TEST(a_saved_model_ignites_between_its_cases) {
    pcrem_hybrid *trained = nullptr, *loaded = nullptr;
    assert_ok(try_training("ignition,psr", "fuel=H2 temperatures=1100:1300:50 tau=1e-3",
                           FEW "lm_steps=20 steps=300 threads=2", &trained));
    assert_ok(pcrem_hybrid_save(trained, "model.npz"));
    assert_ok(pcrem_hybrid_load("model.npz", &loaded));
    pcrem_table *before = ignite(trained, "temperatures=1170"),
                *after = ignite(loaded, "temperatures=1170");
    assert_near(number_in(after, 0, "delay_error"), 0, 0.03);
    assert_near(number_in(after, 0, "T_final_error"), 0, 0.003);
    assert_near(number_in(after, 0, "delay") / number_in(before, 0, "delay"), 1, 1e-4);
    pcrem_table_destroy(&before);
    pcrem_table_destroy(&after);
    pcrem_hybrid_destroy(&trained);
    pcrem_hybrid_destroy(&loaded);
}

TEST(a_file_of_version_1_still_ignites) {
    pcrem_hybrid *hybrid = nullptr;
    assert_ok(pcrem_hybrid_load(getenv("HYBRID_VERSION_1"), &hybrid));
    pcrem_table *cases = ignite(hybrid, "temperatures=1025,1175");
    for (int64_t row = 0; row < 2; row++)
        assert_near(number_in(cases, row, "delay_error"), 0, 0.02);
    pcrem_table_destroy(&cases);
    pcrem_hybrid_destroy(&hybrid);
}

TEST(the_papers_recipe_has_no_pace_and_no_handover) {
    pcrem_hybrid *hybrid = nullptr;
    pcrem_table *networks = nullptr;
    assert_ok(try_training("ignition", "fuel=H2 temperatures=1200",
                           FEW "lm_steps=10 steps=50 recipe=paper", &hybrid));
    assert_ok(pcrem_hybrid_table(hybrid, "networks", &networks));
    assert_int_equal(pcrem_table_row_count(networks), 3);
    assert_string_equal(text_in(networks, 1, "network"), "H2");
    assert_string_equal(text_in(networks, 2, "method"), "adam");
    assert_near(number_in(networks, 0, "error"), 0, 0.2);
    pcrem_table *cases = ignite(hybrid, "");
    assert_true(isnan(number_in(cases, 0, "handover_t")));
    pcrem_table_destroy(&cases);
    pcrem_table_destroy(&networks);
    pcrem_hybrid_destroy(&hybrid);
}

TEST(unfit_data_and_options_are_refused) {
    const char *one = "fuel=H2 temperatures=1200";
    pcrem_hybrid *hybrid = nullptr;
    assert_fails(try_training("psr", "fuel=H2 temperatures=300 tau=1e-3", FEW, &hybrid),
                 PCREM_ERR_DATA, "no ignitions");
    assert_fails(try_training("ignition", "fuel=H2 temperatures=700 end_time=1e-3", FEW, &hybrid),
                 PCREM_ERR_DATA, "does not ignite");
    assert_fails(
        try_training("ignition", "fuel=H2 temperatures=1200 rows_per_case=20", FEW, &hybrid),
        PCREM_ERR_DATA, "too few rows");
    assert_fails(try_training("ignition", one, "representatives=XY", &hybrid), PCREM_ERR_ARGUMENT,
                 "XY");
    assert_fails(try_training("ignition", one, "representatives=H leaders=OH", &hybrid),
                 PCREM_ERR_ARGUMENT, "OH is not representative");
    /* The delay falls a thousandfold within this gap, and not evenly. */
    assert_fails(try_training("ignition", "fuel=H2 temperatures=880,1300",
                              FEW "lm_steps=10 steps=300", &hybrid),
                 PCREM_ERR_DATA, "add cases");
    assert_null(hybrid);
}

TEST(failed_allocations_leave_nothing) {
    const sweep data = run_sweep("ignition", "fuel=H2 temperatures=1200 rows_per_case=150");
    pcrem_options *options = training_options(UNTRAINED);
    pcrem_hybrid *hybrid = nullptr;
    pcrem_ignition *ignition = nullptr;
    FAIL_SOME(23, pcrem_hybrid_train(data.dataset, hydrogen, options, &hybrid));
    pcrem_hybrid_destroy(&hybrid);
    FAIL_SOME(11, pcrem_hybrid_load(getenv("HYBRID_VERSION_1"), &hybrid));
    FAIL_SOME(3, pcrem_hybrid_save(hybrid, "model.npz"));
    FAIL_SOME(5, pcrem_hybrid_ignite(hybrid, hydrogen, nullptr, &ignition));
    FAIL_SOME(3, pcrem_ignition_save(ignition, "."));
    pcrem_ignition_destroy(&ignition);
    pcrem_hybrid_destroy(&hybrid);
    pcrem_options_destroy(&options);
    end_sweep(data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_saved_model_ignites_between_its_cases),
        cmocka_unit_test(a_file_of_version_1_still_ignites),
        cmocka_unit_test(the_papers_recipe_has_no_pace_and_no_handover),
        cmocka_unit_test(unfit_data_and_options_are_refused),
        scratch_test(failed_allocations_leave_nothing)};
    hydrogen = load_hydrogen();
    const int n_failed = cmocka_run_group_tests(tests, nullptr, nullptr);
    pcrem_mechanism_destroy(&hydrogen);
    return n_failed;
}
