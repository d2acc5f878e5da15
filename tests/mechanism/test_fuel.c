/* Telling the fuel from its products. */
#include "../support/check.h"
#include "dataset/dataset.h"
#include "mechanism/fuel.h"
#include "selection/selection.h"

enum { N_SPECIES = 6 };

/* Two rows of CH4, H2, CO, C2H4, H2O and N2. */
static void expect_fuel(const double *first, const double *second, const char *expected) {
    const char *names[N_SPECIES] = {"CH4", "H2", "CO", "C2H4", "H2O", "N2"}, *found[N_SPECIES];
    const pcr_names species = {N_SPECIES, names};
    pcrem_dataset *dataset = nullptr;
    double *values = nullptr, peaks[N_SPECIES];
    assert_ok(pcr_dataset_allocate(species, 2, &values, &dataset));
    for (int64_t k = 0; k < N_SPECIES; k++) {
        values[2 * k] = first[k];
        values[2 * k + 1] = second[k];
        peaks[k] = fmax(first[k], second[k]);
    }
    pcr_arena arena = {};
    pcr_species_set fuel;
    const pcr_share all = {.rows = dataset, .total = 2};
    assert_ok(pcr_find_fuel(&all, nullptr, species, peaks, &arena, &fuel));
    for (int64_t i = 0; i < fuel.count; i++)
        found[i] = names[fuel.items[i]];
    assert_string_equal(pcr_join_names(&arena, "", (pcr_names){fuel.count, found}, ' '), expected);
    pcr_arena_free(&arena);
    pcr_release(dataset);
}

TEST(a_rich_flame_makes_more_co_than_it_had_fuel) {
    expect_fuel((double[]){0.08, 0, 0, 0, 0, 0.7}, (double[]){0, 0.005, 0.1, 0, 0.1, 0.7}, "CH4");
}

TEST(the_richest_cell_of_a_fire_holds_products_too) {
    expect_fuel((double[]){0.5, 0, 0.05, 0.03, 0.05, 0.3}, (double[]){0.1, 0, 0.1, 0.07, 0.1, 0.6},
                "CH4");
}

TEST(blends_are_found_whole) {
    expect_fuel((double[]){0, 0.01, 0.2, 0, 0.01, 0.6}, (double[]){0, 0, 0.02, 0, 0.1, 0.6},
                "H2 CO");
    expect_fuel((double[]){0.08, 0.003, 0, 0, 0, 0.7}, (double[]){0, 0.006, 0.1, 0, 0.1, 0.7},
                "CH4 H2");
}

TEST(moist_co_makes_too_little_hydrogen_to_have_come_from_it) {
    expect_fuel((double[]){0, 0, 0.3, 0, 0.01, 0.5}, (double[]){0, 1e-4, 0.1, 0, 0.01, 0.5},
                "H2 CO");
}

TEST(steam_and_nitrogen_are_no_fuel) {
    expect_fuel((double[]){0, 0, 0, 0, 0.1, 0.9}, (double[]){0, 0, 0, 0, 0, 1}, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rich_flame_makes_more_co_than_it_had_fuel),
        cmocka_unit_test(the_richest_cell_of_a_fire_holds_products_too),
        cmocka_unit_test(moist_co_makes_too_little_hydrogen_to_have_come_from_it),
        cmocka_unit_test(blends_are_found_whole), cmocka_unit_test(steam_and_nitrogen_are_no_fuel)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
