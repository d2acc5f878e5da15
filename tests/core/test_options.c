#include "../support/check.h"
#include "../support/flame.h"
#include "core/numbers.h"
#include "core/options.h"

TEST(null_options_give_the_defaults) {
    assert_near(pcr_option_number(nullptr, PCR_OPTION_VARIANCE), 0.999, 0);
    assert_string_equal(pcr_option_text(nullptr, PCR_OPTION_SCALING), "-1to1");
    assert_false(pcr_option_is_set(nullptr, PCR_OPTION_VARIANCE));
    assert_near(pcr_option_number_or(nullptr, PCR_OPTION_PCS, 7), 7, 0);
}

TEST(a_value_is_copied_and_null_restores_the_default) {
    pcrem_options *options = test_options("");
    char value[] = "0.5";
    assert_ok(pcrem_options_set(options, "variance", value));
    value[2] = '7';
    assert_near(pcr_option_number(options, PCR_OPTION_VARIANCE), 0.5, 0);
    assert_ok(pcrem_options_set(options, "variance", nullptr));
    assert_near(pcr_option_number(options, PCR_OPTION_VARIANCE), 0.999, 0);
    pcrem_options_destroy(&options);
    assert_null(options);
}

TEST(a_choice_reads_as_its_index_in_any_case) {
    pcrem_options *options = test_options("scaling=Pareto recenter=FALSE");
    assert_int_equal(pcr_option_integer(options, PCR_OPTION_SCALING), 5);
    assert_int_equal(pcr_option_integer(options, PCR_OPTION_RECENTER), 0);
    pcrem_options_destroy(&options);
}

TEST(a_bad_value_is_refused_and_the_old_one_stays) {
    static const char *const cases[][3] = {{"pcs", "2.5", "an integer from 1 to"},
                                           {"pcs", "0", "'0'"},
                                           {"pcs", "3,4", "an integer"},
                                           {"pcs", "", "an integer"},
                                           {"pcs", "3x", "'3x'"},
                                           {"variance", "99.9", "a number from"},
                                           {"variance", "0,9", "a number"},
                                           {"variance", "nan", "a number"},
                                           {"variance", "1e999", "a number"},
                                           {"scaling", "unit", "one of -1to1|0to1"},
                                           {"keep", "3,,4", "a list of integers"},
                                           {"keep", "3:9", "a list"},
                                           {"keep", "3:9:0", "a list"},
                                           {"keep", "9:3:1", "a list"},
                                           {"keep", "1:3:0.5", "a list"},
                                           {"keep", "1:100000:1", "a list"},
                                           {"sclaing", "std", "mean 'scaling'"}};
    pcrem_options *options = test_options("pcs=4");
    for (int64_t i = 0; i < PCR_COUNT(cases); i++)
        assert_fails(pcrem_options_set(options, cases[i][0], cases[i][1]), PCREM_ERR_ARGUMENT,
                     cases[i][2]);
    assert_int_equal(pcr_option_integer(options, PCR_OPTION_PCS), 4);
    assert_fails(pcrem_options_set(nullptr, "pcs", "1"), PCREM_ERR_ARGUMENT, "options is null");
    assert_fails(pcrem_options_set(options, nullptr, "1"), PCREM_ERR_ARGUMENT, "key is null");
    pcrem_options_destroy(&options);
}

static void check_list(const pcrem_options *options, pcr_option option, int64_t n_expected,
                       const double *expected) {
    pcr_arena arena = {};
    int64_t count = -1;
    double *values = nullptr;
    assert_ok(pcr_option_numbers(options, option, &arena, &count, &values));
    assert_int_equal(count, n_expected);
    for (int64_t i = 0; i < n_expected; i++)
        assert_near(values[i], expected[i], 1e-15);
    pcr_arena_free(&arena);
}

TEST(ranges_are_spelled_out_with_both_ends) {
    pcrem_options *options = test_options("keep=16:12:-2,5 keep_share=0.7:1:0.1");
    check_list(options, PCR_OPTION_KEEP, 4, (double[]){16, 14, 12, 5});
    check_list(options, PCR_OPTION_KEEP_SHARE, 4, (double[]){0.7, 0.8, 0.9, 1});
    check_list(nullptr, PCR_OPTION_KEEP, 0, nullptr);
    pcrem_options_destroy(&options);
}

static int go_on(void *, const char *, double) { return 0; }

TEST(a_copy_is_independent_and_keeps_the_callback) {
    pcrem_options *options = test_options("pcs=4 seed=9"), *copy = nullptr;
    assert_ok(pcrem_options_set_progress(options, go_on, &copy));
    assert_ok(pcr_options_copy(options, &copy));
    assert_ok(pcrem_options_set(copy, "pcs", "2"));
    assert_int_equal(pcr_option_integer(options, PCR_OPTION_PCS), 4);
    pcrem_options_destroy(&options);
    assert_int_equal(pcr_option_integer(copy, PCR_OPTION_SEED), 9);
    assert_true(pcr_options_progress(copy).report == go_on);
    assert_ptr_equal(pcr_options_progress(copy).user, &copy);
    pcrem_options_destroy(&copy);
}

TEST(every_option_is_described_and_accepts_its_default) {
    pcrem_options *options = test_options("");
    pcrem_table *table = nullptr;
    assert_ok(pcrem_options_describe(&table));
    assert_int_equal(pcrem_table_row_count(table), PCR_N_OPTIONS);
    for (int64_t row = 0; row < PCR_N_OPTIONS; row++) {
        const char *fallback = pcrem_table_text(table, row, 3);
        assert_true(strlen(pcrem_table_text(table, row, 4)) > 10);
        assert_ok(pcrem_options_set(options, pcrem_table_text(table, row, 0),
                                    *fallback ? fallback : nullptr));
        assert_int_equal(pcr_option_is_set(options, (pcr_option)row), *fallback != '\0');
    }
    pcrem_table_destroy(&table);
    pcrem_options_destroy(&options);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(null_options_give_the_defaults),
        cmocka_unit_test(a_value_is_copied_and_null_restores_the_default),
        cmocka_unit_test(a_choice_reads_as_its_index_in_any_case),
        cmocka_unit_test(a_bad_value_is_refused_and_the_old_one_stays),
        cmocka_unit_test(ranges_are_spelled_out_with_both_ends),
        cmocka_unit_test(a_copy_is_independent_and_keeps_the_callback),
        cmocka_unit_test(every_option_is_described_and_accepts_its_default),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
