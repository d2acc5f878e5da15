#include "clouds.h"

#define PLANE LATTICE " manifold_axes=x0,x1"
#define EXACT_PLANE PLANE " manifold_sums=exact"

TEST(the_variance_and_peaks_are_the_references) {
    pcrem_dataset *lattice = make_lattice(200, 0, 1);
    assessed found;
    assert_ok(try_cost(lattice, EXACT_PLANE, "", &found));
    assert_int_equal(pcrem_table_row_count(found.curves), 50);
    assert_near(cell(found.curves, 12, "bandwidth"), 0.1, 1e-15);
    assert_near(cell(found.curves, 12, "variance"), 0.009511463977, 1e-12);
    assert_near(cell(found.curves, 25 + 12, "variance"), 0.001315122370, 1e-12);
    assert_near(cell(found.curves, 16, "derivative"), 1, 0);
    assert_true(isnan(cell(found.curves, 24, "derivative")));
    assert_near(cell(found.targets, 0, "feature_size"), 0.4641588834, 1e-10);
    assert_near(cell(found.targets, 1, "feature_size"), 0.6812920691, 1e-10);
    assert_near(cell(found.targets, 0, "overlap"), 0, 0);
    release(&found);
    pcrem_dataset_destroy(&lattice);
}

TEST(every_penalty_gives_the_references_areas) {
    static const struct {
        const char *penalty;
        double areas[2][2];
    } cases[] = {
        {"none", {{0.8466771991, 0.7153731468}, {0.3535084547, 0.3896996153}}},
        {"peak", {{1.824110729, 1.050024181}, {0.7616108781, 0.5720008100}}},
        {"sigma", {{2.150024979, 1.376078763}, {1.542193553, 1.068403373}}},
        {"log-sigma", {{1.538068759, 1.187317892}, {0.7220835915, 0.6892139982}}},
        {"log-sigma-over-peak", {{1.474198464, 1.148869101}, {0.6042474399, 0.6242640623}}}};
    pcrem_dataset *lattice = make_lattice(200, 0, 1);
    for (int64_t i = 0; i < 4 * PCR_COUNT(cases); i++) {
        const bool to_peak = i % 2, exact = i / 2 % 2;
        char own[96];
        pcr_format(own, sizeof own, "penalty=%s to_peak=%s", cases[i / 4].penalty,
                   to_peak ? "true" : "false");
        assessed found;
        assert_ok(try_cost(lattice, exact ? EXACT_PLANE : PLANE, own, &found));
        for (int64_t m = 0; m < 2; m++)
            assert_near(cell(found.targets, m, "cost") / cases[i / 4].areas[to_peak][m], 1,
                        exact ? 1e-9 : 1e-3);
        release(&found);
    }
    pcrem_dataset_destroy(&lattice);
}

TEST(norms_combine_the_targets) {
    const double a = 1.474198464, b = 1.148869101;
    const struct {
        const char *option;
        double total;
    } cases[] = {{"", a + b},
                 {"cost_norm=average", (a + b) / 2},
                 {"cost_norm=L2", hypot(a, b)},
                 {"cost_norm=normalized-L2", hypot(a, b) / 2},
                 {"cost_norm=max", a},
                 {"cost_norm=min", b},
                 {"cost_norm=median", (a + b) / 2}};
    pcrem_dataset *lattice = make_lattice(200, 0, 1);
    for (int64_t i = 0; i < PCR_COUNT(cases); i++)
        assert_near(total_cost(lattice, EXACT_PLANE, cases[i].option), cases[i].total, 2e-9);
    pcrem_dataset_destroy(&lattice);
}

TEST(units_matter_only_to_the_raw_overlap) {
    pcrem_dataset *plain = make_lattice(205, 5, 1);
    const double cost = total_cost(plain, PLANE, "");
    const double units[] = {1e-200, 1e3, 1e300};
    for (int64_t i = 0; i < PCR_COUNT(units); i++) {
        pcrem_dataset *scaled = make_lattice(205, 5, units[i]);
        assert_near(total_cost(scaled, PLANE, ""), cost, 1e-6);
        const double raw = total_cost(scaled, PLANE, "overlap=raw");
        assert_true(units[i] > 1 ? raw > 2 * cost && raw < 20 : raw < cost);
        pcrem_dataset_destroy(&scaled);
    }
    pcrem_dataset_destroy(&plain);
}

TEST(what_has_no_cost_is_explained) {
    static const struct {
        const char *options, *words;
        pcrem_status status;
    } cases[] = {
        {PLANE " targets=y1,fixed", "'fixed' is constant", PCREM_ERR_DATA},
        {PLANE " targets=y3", "option targets", PCREM_ERR_DATA},
        {PLANE " manifold_axes=x0,fixed", "'fixed' is constant", PCREM_ERR_DATA},
        {PLANE " max_bandwidth=0.02", "'y1' has no feature", PCREM_ERR_DATA},
        {PLANE " max_bandwidth=1e-4", "at least twice", PCREM_ERR_ARGUMENT},
        {"manifold_axes=x0", "no target", PCREM_ERR_ARGUMENT},
        {"variables=x0,x1,x2 source_targets=none", "no target", PCREM_ERR_ARGUMENT},
        {LATTICE_STATE " variables=x0,x1,y1", "no column 'S_y1'", PCREM_ERR_DATA},
        {LATTICE_STATE " variables=x0,fixed", "1 variables that vary", PCREM_ERR_DATA},
        {LATTICE_STATE " variables=x0,twin source_targets=none", "fewer dim", PCREM_ERR_DATA},
        {LATTICE_STATE " pcs=65", "up to 64", PCREM_ERR_ARGUMENT}};
    pcrem_dataset *lattice = make_lattice(200, 0, 1), *row = make_lattice(1, 0, 1);
    assessed found;
    for (int64_t i = 0; i < PCR_COUNT(cases); i++) {
        assert_fails(try_cost(lattice, cases[i].options, "", &found), cases[i].status,
                     cases[i].words);
        assert_true(isnan(found.total) && !found.targets && !found.curves);
    }
    assert_fails(try_cost(row, PLANE, "", &found), PCREM_ERR_DATA, "too few rows");
    assert_fails(try_cost(row, LATTICE_STATE, "", &found), PCREM_ERR_DATA, "too few rows");
    assert_fails(try_cost(nullptr, PLANE, "", &found), PCREM_ERR_ARGUMENT, "dataset is null");
    assert_fails(pcrem_manifold_cost(lattice, nullptr, nullptr, &found.targets, &found.curves),
                 PCREM_ERR_ARGUMENT, "cost is null");
    pcrem_dataset_destroy(&lattice);
    pcrem_dataset_destroy(&row);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_variance_and_peaks_are_the_references),
        cmocka_unit_test(every_penalty_gives_the_references_areas),
        cmocka_unit_test(norms_combine_the_targets),
        cmocka_unit_test(units_matter_only_to_the_raw_overlap),
        cmocka_unit_test(what_has_no_cost_is_explained),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
