/* pcrem_selection through its public calls. */
#include "../support/flame.h"
#include "core/table.h"
#include "isomers.h"

#include <fenv.h>

static pcrem_status try_isomers(const char *methods, const char *settings, pcrem_selection **made) {
    pcrem_dataset *dataset = even_mixture(3);
    pcrem_mechanism *mechanism = load_isomers();
    pcrem_options *options = test_options(settings);
    const pcrem_status status = pcrem_select(dataset, mechanism, methods, options, made);
    pcrem_options_destroy(&options);
    pcrem_mechanism_destroy(&mechanism);
    pcrem_dataset_destroy(&dataset);
    return status;
}

static void expect_row(const char *method, const char *settings, const char *variables) {
    pcrem_selection *selection = nullptr;
    assert_ok(try_isomers(method, settings, &selection));
    assert_int_equal(pcrem_selection_row_count(selection), 1);
    assert_string_equal(pcrem_selection_variables(selection, 0), variables);
    pcrem_selection_destroy(&selection);
}

TEST(an_edge_may_equal_the_threshold_but_a_hub_must_exceed_it) {
    expect_row("drg", "targets=F1 threshold=0.5", "T,F1,A1,P1");
    expect_row("drg", "targets=F1 threshold=0.500001", "T,F1,A1");
    expect_row("gps", "fuel=F1 targets=P1 threshold=0.2", "T,F1,A1,P1");
    expect_row("gps", "fuel=F1 targets=P1 threshold=0.199999", "T,F1,A1,B1,P1");
}

TEST(a_count_includes_the_species_that_are_always_kept) {
    pcrem_selection *selection = nullptr;
    expect_row("drg", "targets=F1 count=3 protect=X1", "T,F1,A1,X1");
    expect_row("drg", "fuel=F1:1 count=4", "T,F1,A1,B1,P1");
    assert_fails(try_isomers("drg", "targets=F1,P1 count=1", &selection), PCREM_ERR_DATA, "only 2");
    assert_fails(try_isomers("drg", "targets=F1 count=6", &selection), PCREM_ERR_DATA, "to 5");
}

/* Its enthalpies are those of F, B and P, in that order, whatever its names suggest. */
TEST(a_foundation_is_matched_by_thermodynamics_and_the_fuel_stays) {
    write_isomers("foundation.yaml", "UAV", 80, "UA1");
    expect_row("drg", "fuel=Q1 targets=F1 threshold=0.1 foundation=foundation.yaml",
               "T,F1,B1,Q1,P1");
}

TEST(joined_selections_outlive_their_parts) {
    pcrem_selection *parts[2], *joined = nullptr;
    assert_ok(try_isomers("drg,drgep", "targets=F1 threshold=0.15,0.6", &parts[0]));
    pcrem_table *ranking = pcr_table_new("variable", "importance"), *common = nullptr;
    const char *const names[] = {"T", "Q1", "A1", "X1"};
    for (int i = 0; i < 4; i++) {
        pcr_table_add_text(ranking, names[i]);
        pcr_table_add_number(ranking, 4 - i);
    }
    pcrem_dataset *dataset = even_mixture(1);
    pcrem_mechanism *mechanism = load_isomers();
    pcrem_options *options = test_options("cutoff=0.6");
    assert_ok(pcrem_select_by_ranking(dataset, mechanism, ranking, options, &parts[1]));
    assert_ok(pcrem_selection_join(2, (const pcrem_selection *const *)parts, &joined));
    const void *const handles[] = {parts[0], parts[1], ranking, dataset, mechanism, options};
    for (int i = 0; i < 6; i++)
        pcr_release(handles[i]);

    assert_int_equal(pcrem_selection_row_count(joined), 5);
    assert_int_equal(pcrem_selection_species_count(joined, 4), 2);
    assert_string_equal(pcrem_selection_species_name(joined, 4, 1), "Q1");
    assert_null(pcrem_selection_species_name(joined, 4, 2));
    assert_null(pcrem_selection_variables(joined, 5));
    assert_ok(pcrem_selection_table(joined, "common", &common));
    for (int64_t row = 0; row < pcrem_table_row_count(common); row++)
        assert_int_equal(pcrem_table_number(common, row, pcrem_table_find_column(common, "common")),
                         strcmp(pcrem_table_text(common, row, 0), "A1") == 0);
    assert_ok(pcrem_selection_save(joined, "."));
    assert_file_holds("variables.txt",
                      "T,F1,A1,B1,Q1,P1\nT,F1,A1\nT,F1,A1,B1,P1\nT,F1,A1,P1\nT,A1,Q1\n");
    pcrem_table_destroy(&common);
    pcrem_selection_destroy(&joined);
}

TEST(no_exception_reaches_the_host) {
    pcrem_selection *selection = nullptr;
    pcrem_buffer *html = nullptr;
    feclearexcept(FE_ALL_EXCEPT);
    assert_ok(try_isomers("drg,drgep,pfa,gps", "fuel=F1 targets=F1,P1", &selection));
    assert_ok(pcrem_selection_report(selection, &html));
    assert_ok(pcrem_selection_save(selection, "."));
    assert_int_equal(fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW), 0);
    pcrem_buffer_destroy(&html);
    pcrem_selection_destroy(&selection);
}

static int stop(void *, const char *, double) { return 1; }

static int follow(void *user, const char *, double fraction) {
    double *last = user;
    if (fraction < *last)
        return 1;
    *last = fraction;
    return 0;
}

TEST(progress_rises_once_through_methods_that_make_long_calls) {
    pcrem_selection *selection = nullptr;
    pcrem_dataset *flame = test_flame(200, 1);
    pcrem_options *options = test_options("steps=5 pcs=3 bandwidths=20 targets=T;H2O");
    double last = 0;
    assert_ok(pcrem_options_set_progress(options, follow, &last));
    assert_ok(pcrem_select(flame, nullptr, "manifold,pca-ann,two-step-pca", options, &selection));
    assert_near(last, 1, 0);
    pcrem_selection_destroy(&selection);
    pcrem_options_destroy(&options);
    pcrem_dataset_destroy(&flame);
}

TEST(wrong_calls_are_refused) {
    pcrem_selection *selection = nullptr;
    pcrem_table *table = nullptr;
    pcrem_dataset *flame = test_flame(50, 1);
    pcrem_options *options = test_options("");
    assert_fails(pcrem_select(nullptr, nullptr, "drg", nullptr, &selection), PCREM_ERR_ARGUMENT,
                 "dataset");
    assert_fails(pcrem_select(flame, nullptr, nullptr, nullptr, &selection), PCREM_ERR_ARGUMENT,
                 "methods");
    assert_fails(pcrem_select(flame, nullptr, "", nullptr, &selection), PCREM_ERR_ARGUMENT,
                 "no method");
    assert_fails(pcrem_selection_join(0, (const pcrem_selection *const *)&selection, &selection),
                 PCREM_ERR_ARGUMENT, "0 sweeps");
    assert_int_equal(pcrem_selection_row_count(nullptr), -1);
    assert_ok(pcrem_options_set_progress(options, stop, nullptr));
    assert_fails(pcrem_select(flame, nullptr, "two-step-pca", options, &selection),
                 PCREM_ERR_CANCELLED, "Two-step PCA");
    assert_ok(pcrem_select(flame, nullptr, "two-step-pca", nullptr, &selection));
    assert_fails(pcrem_selection_table(selection, "score", &table), PCREM_ERR_ARGUMENT, "'scores'");
    pcrem_selection_destroy(&selection);
    pcrem_options_destroy(&options);
    pcrem_dataset_destroy(&flame);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(an_edge_may_equal_the_threshold_but_a_hub_must_exceed_it),
        scratch_test(a_count_includes_the_species_that_are_always_kept),
        scratch_test(a_foundation_is_matched_by_thermodynamics_and_the_fuel_stays),
        scratch_test(joined_selections_outlive_their_parts),
        scratch_test(no_exception_reaches_the_host),
        cmocka_unit_test(progress_rises_once_through_methods_that_make_long_calls),
        cmocka_unit_test(wrong_calls_are_refused)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
