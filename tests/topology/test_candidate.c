#include "../mechanism/files.h"
#include "../support/flame.h"
#include "core/numbers.h"
#include "sensitivity/sensitivity.h"

#include <stdio.h>

typedef struct {
    const char *name;
    double importance;
} variable;

/* T and the fuel rank low, so that only their protection keeps them. Importances sum to 100. */
static const variable pool_fire[] = {
    {"C2H2", 0.6},   {"C2H4", 3},      {"C2H5OH", 0.2}, {"CH2O", 2.5}, {"CH3", 2}, {"CH3CH2O", 0.3},
    {"CH3CHO", 1.5}, {"CH3CHOH", 0.4}, {"CO", 8},       {"CO2", 10},   {"H", 4},   {"H2", 5},
    {"H2O", 15},     {"H2O2", 0.9},    {"HO2", 0.5},    {"O2", 40},    {"OH", 6},  {"T", 0.1}};

static pcrem_sensitivity *ranking_of(int64_t count, const variable *variables) {
    const char *names[PCR_COUNT(pool_fire)];
    for (int64_t k = 0; k < count; k++)
        names[k] = variables[k].name;
    pcrem_pca *pca = nullptr;
    pcrem_sensitivity *sensitivity = nullptr;
    assert_ok(pcr_pca_allocate((pcr_names){count, names}, 1, 1, &pca));
    assert_ok(pcr_sensitivity_allocate(pca, (pcr_names){1, names}, &sensitivity));
    for (int64_t k = 0; k < count; k++)
        sensitivity->matrix[k] = variables[k].importance;
    static int64_t third = 2;
    sensitivity->fuel = (pcr_species_set){1, &third};
    pcr_sensitivity_rank(sensitivity, (double[]){1});
    pcrem_pca_destroy(&pca);
    return sensitivity;
}

/* The first column of the rows that have a value in another, separated by spaces. */
static void check_rows(const pcrem_table *table, const char *column, const char *value,
                       const char *expected) {
    char found[256] = "";
    for (int64_t row = 0; row < pcrem_table_row_count(table); row++) {
        const size_t length = strlen(found);
        if (!strcmp(pcrem_table_text(table, row, pcrem_table_find_column(table, column)), value))
            snprintf(found + length, sizeof found - length, "%s%s", length ? " " : "",
                     pcrem_table_text(table, row, 0));
    }
    assert_string_equal(found, expected);
}

/* Also destroys the candidate. */
static void check_candidate(pcrem_candidate *candidate, const char *name, const char *column,
                            const char *value, const char *expected) {
    pcrem_table *table = nullptr;
    assert_string_equal(pcrem_candidate_name(candidate), name);
    assert_ok(pcrem_candidate_variables(candidate, &table));
    check_rows(table, column, value, expected);
    pcrem_table_destroy(&table);
    pcrem_candidate_destroy(&candidate);
}

TEST(the_papers_species_give_its_reactions) {
    static const char *const cases[][4] = {
        {"CH3CH2O", "PCREM-16", "I II III IV V VI VII VIII IX X XI XIV XV", "XII XIII"},
        {"CH3CH2O,CH3CHOH", "PCREM-15", "I II III IV V VI VII VIII IX X XI XIV", "XII XIII XV"},
        {"CH3CH2O,CH3CHOH,HO2,C2H2", "PCREM-13", "I II V VI VII VIII XI XIV",
         "III IV IX X XII XIII XV"}};
    pcrem_sensitivity *sensitivity = ranking_of(PCR_COUNT(pool_fire), pool_fire);
    pcrem_topology *topology = nullptr;
    assert_ok(pcrem_topology_load("mm17", &topology));
    for (int64_t i = 0; i < PCR_COUNT(cases); i++) {
        pcrem_candidate *candidate = nullptr;
        pcrem_table *table = nullptr;
        assert_ok(pcrem_candidate_by_names(sensitivity, cases[i][0], nullptr, &candidate));
        assert_string_equal(pcrem_candidate_name(candidate), cases[i][1]);
        assert_ok(pcrem_topology_classify(topology, candidate, &table));
        check_rows(table, "closure", "direct", cases[i][2]);
        check_rows(table, "closure", "ann", cases[i][3]);
        check_rows(table, "needs", "CH3CH2O", "XII XIII");
        check_rows(table, "needs", "CH3CHOH HO2", i == 2 ? "XV" : "");
        pcrem_table_destroy(&table);
        pcrem_candidate_destroy(&candidate);
    }
    pcrem_topology_destroy(&topology);
    pcrem_sensitivity_destroy(&sensitivity);
}

TEST(a_reaction_needs_species_that_the_state_has) {
    pcrem_sensitivity *sensitivity = ranking_of(PCR_COUNT(pool_fire), pool_fire);
    pcrem_candidate *candidate = nullptr;
    pcrem_topology *topology = nullptr;
    pcrem_table *table = nullptr;
    assert_ok(pcrem_candidate_by_names(sensitivity, "", nullptr, &candidate));
    pcrem_sensitivity_destroy(&sensitivity);
    assert_ok(pcrem_topology_parse("2h -> h2\nCH3 + H -> CH4", &topology));
    assert_fails(pcrem_topology_classify(topology, candidate, &table), PCREM_ERR_DATA,
                 "reaction II has 'CH4'");
    pcrem_topology_destroy(&topology);
    pcrem_candidate_destroy(&candidate);
}

TEST(a_count_drops_the_least_important_unprotected_species) {
    pcrem_sensitivity *sensitivity = ranking_of(PCR_COUNT(pool_fire), pool_fire);
    pcrem_options *options = test_options("protect=ho2,O2");
    pcrem_candidate *candidate = nullptr;
    assert_ok(pcrem_candidate_by_count(sensitivity, 13, nullptr, &candidate));
    check_candidate(candidate, "PCREM-13", "status", "retrieved", "C2H2 HO2 CH3CHOH CH3CH2O");
    assert_ok(pcrem_candidate_by_count(sensitivity, 13, options, &candidate));
    check_candidate(candidate, "PCREM-13", "status", "retrieved", "H2O2 C2H2 CH3CHOH CH3CH2O");
    assert_ok(pcrem_candidate_by_count(sensitivity, 2, nullptr, &candidate));
    check_candidate(candidate, "PCREM-2", "status", "retained", "O2 C2H5OH T");
    assert_ok(pcrem_candidate_by_count(sensitivity, 17, options, &candidate));
    check_candidate(candidate, "PCREM-17", "protection", "option", "HO2");
    assert_fails(pcrem_candidate_by_count(sensitivity, 2, options, &candidate), PCREM_ERR_ARGUMENT,
                 "3 are protected");
    assert_fails(pcrem_candidate_by_count(sensitivity, 18, nullptr, &candidate), PCREM_ERR_ARGUMENT,
                 "has only 17");
    pcrem_options_destroy(&options);
    pcrem_sensitivity_destroy(&sensitivity);
}

TEST(a_share_counts_the_protected_variables_first) {
    pcrem_sensitivity *sensitivity = ranking_of(PCR_COUNT(pool_fire), pool_fire);
    pcrem_candidate *candidate = nullptr;
    assert_ok(pcrem_candidate_by_share(sensitivity, 0.553, nullptr, &candidate));
    check_candidate(candidate, "PCREM-3", "status", "retained", "O2 H2O C2H5OH T");
    assert_ok(pcrem_candidate_by_share(sensitivity, 0.554, nullptr, &candidate));
    check_candidate(candidate, "PCREM-4", "status", "retained", "O2 H2O CO2 C2H5OH T");
    assert_ok(pcrem_candidate_by_share(sensitivity, 1, nullptr, &candidate));
    check_candidate(candidate, "PCREM-17", "status", "retrieved", "");
    assert_fails(pcrem_candidate_by_share(sensitivity, 95, nullptr, &candidate), PCREM_ERR_ARGUMENT,
                 "share 95");
    assert_fails(pcrem_candidate_by_share(sensitivity, NAN, nullptr, &candidate),
                 PCREM_ERR_ARGUMENT, "share nan");
    pcrem_sensitivity_destroy(&sensitivity);
}

TEST(protected_and_unknown_names_cannot_be_dropped) {
    static const char *const cases[][2] = {{"T", "the temperature"},
                                           {"HO2,o2", "'O2': it is protected as the oxidiser"},
                                           {"C2H5OH", "the fuel"},
                                           {"H02", "there is no 'H02'"}};
    pcrem_sensitivity *sensitivity = ranking_of(PCR_COUNT(pool_fire), pool_fire);
    pcrem_candidate *candidate = nullptr;
    for (int64_t i = 0; i < PCR_COUNT(cases); i++)
        assert_fails(pcrem_candidate_by_names(sensitivity, cases[i][0], nullptr, &candidate),
                     PCREM_ERR_ARGUMENT, cases[i][1]);
    assert_fails(pcrem_candidate_by_names(nullptr, "H", nullptr, &candidate), PCREM_ERR_ARGUMENT,
                 "null");
    assert_null(candidate);
    pcrem_sensitivity_destroy(&sensitivity);
}

static void check_fuel(const variable variables[4], const char *settings, const char *expected) {
    pcrem_sensitivity *sensitivity = ranking_of(4, variables);
    pcrem_options *options = test_options(settings);
    pcrem_candidate *candidate = nullptr;
    assert_ok(pcrem_candidate_by_count(sensitivity, 4, options, &candidate));
    check_candidate(candidate, "PCREM-4", "protection", "fuel", expected);
    pcrem_options_destroy(&options);
    pcrem_sensitivity_destroy(&sensitivity);
}

TEST(the_option_fuel_replaces_the_one_that_was_found) {
    const variable rich[] = {{"CO", 1}, {"H2", 1}, {"CH4", 1}, {"p", 1}};
    check_fuel(rich, "", "CH4");
    check_fuel(rich, "fuel=CH4,H2", "H2 CH4");
    check_fuel(rich, "fuel=CH4:9,H2:0.5,CO:0", "H2 CH4");
    check_fuel(rich, "fuel=", "");
}

TEST(a_mechanism_gives_its_reactions_within_the_state) {
    pcrem_sensitivity *ranking = ranking_of(PCR_COUNT(pool_fire), pool_fire);
    pcrem_candidate *candidate = nullptr;
    pcrem_topology *topology = nullptr;
    pcrem_table *table = nullptr;
    assert_ok(pcrem_candidate_by_count(ranking, 14, nullptr, &candidate));
    assert_ok(pcrem_topology_load(source_file("../../examples/data/hydrogen.inp"), &topology));
    assert_ok(pcrem_topology_classify(topology, candidate, &table));
    /* The state lacks O, and the candidate retrieves HO2. */
    check_rows(table, "closure", "direct", "4 6 8 14 15");
    check_rows(table, "needs", "HO2", "1 9 10 12 13 16 17");
    assert_int_equal(pcrem_table_row_count(table), 12);
    pcrem_table_destroy(&table);
    pcrem_topology_destroy(&topology);

    /* Argon is not in the state either, but reaction 12 has it only as a collider. */
    assert_ok(pcrem_topology_load(source_file("data/every.yaml"), &topology));
    assert_ok(pcrem_topology_classify(topology, candidate, &table));
    check_rows(table, "equation", "H + O2 (+AR) <=> HO2 (+AR)", "12");
    pcrem_table_destroy(&table);
    pcrem_topology_destroy(&topology);
    pcrem_candidate_destroy(&candidate);
    pcrem_sensitivity_destroy(&ranking);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_papers_species_give_its_reactions),
        cmocka_unit_test(a_reaction_needs_species_that_the_state_has),
        cmocka_unit_test(a_count_drops_the_least_important_unprotected_species),
        cmocka_unit_test(a_share_counts_the_protected_variables_first),
        cmocka_unit_test(protected_and_unknown_names_cannot_be_dropped),
        cmocka_unit_test(the_option_fuel_replaces_the_one_that_was_found),
        scratch_test(a_mechanism_gives_its_reactions_within_the_state),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
