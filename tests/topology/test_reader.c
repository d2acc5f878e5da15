#include "../support/check.h"
#include "core/buffer.h"
#include "core/numbers.h"
#include "mechanism/species_name.h"

#include <stdio.h>
#include <unistd.h>

static pcrem_table *reactions_of(const char *text) {
    pcrem_topology *topology = nullptr;
    pcrem_table *table = nullptr;
    assert_ok(pcrem_topology_parse(text, &topology));
    assert_ok(pcrem_topology_classify(topology, nullptr, &table));
    pcrem_topology_destroy(&topology);
    return table;
}

TEST(names_read_as_their_formulas) {
    static const struct {
        const char *name;
        double c, h, o, n;
    } cases[] = {{"C2H5OH", 2, 6, 1, 0},     {"c2h5oh", 2, 6, 1, 0},    {"CH2(S)", 1, 2, 0, 0},
                 {"C5H5O(1,3)", 5, 5, 1, 0}, {"nC7H16", 7, 16, 0, 0},   {"NC7H16", 7, 16, 0, 0},
                 {"ic8h18", 8, 18, 0, 0},    {"n-C7H16", 7, 16, 0, 0},  {"S-CH2", 1, 2, 0, 0},
                 {"1,3-C4H6", 4, 6, 0, 0},   {"C3H5-A", 3, 5, 0, 0},    {"OH*", 0, 1, 1, 0},
                 {"(CH3)2CO", 3, 6, 1, 0},   {"CH3CH(OH)", 2, 5, 1, 0}, {"CH2(S)(25)", 1, 2, 0, 0},
                 {"NCO", 1, 0, 1, 1},        {"hno", 0, 1, 1, 1},       {"co", 1, 0, 1, 0},
                 {"CH1.9", 1, 1.9, 0, 0},    {"cC3H4", 3, 4, 0, 0},     {"NEOC5H12", 5, 12, 0, 0}};
    for (int64_t i = 0; i < PCR_COUNT(cases); i++) {
        pcr_composition found;
        check_that(pcr_read_species_name(cases[i].name, &found), "%s is unread", cases[i].name);
        for (int64_t e = 0; e < PCR_N_ELEMENTS; e++) {
            const char *symbol = pcr_element_symbol(e), *at = strstr("CHON", symbol);
            const double counts[] = {cases[i].n, cases[i].o, cases[i].h, cases[i].c};
            check_that(found.atoms[e] == (at ? counts[strlen(at) - 1] : 0), "%s has %g of %s",
                       cases[i].name, found.atoms[e], symbol);
        }
    }
}

TEST(equations_are_read_however_they_are_written) {
    static const char *const cases[][3] = {
        {"H+OH->H2O", "I", "H + OH -> H2O"},
        {" R 7 :\t2H+M=>H2+M  # recombination", "R 7", "2 H + M -> H2 + M"},
        {"2OH(+M)<=>H2O2 ( + M )! falls off", "I", "2 OH (+M) <=> H2O2 (+M)"},
        {"H + O2 (+N2) = HO2 (+N2)", "I", "H + O2 (+N2) <=> HO2 (+N2)"},
        {"CH2(S)(+M) --> CH2(+M)", "I", "CH2(S) (+M) -> CH2 (+M)"},
        {"\ufeffC₂H₅OH\u00a0→ C₂H₄ + H₂O\r\n", "I", "C2H5OH -> C2H4 + H2O"},
        {"4. CO + .5O2 ⇌ CO2", "4", "CO + .5 O2 <=> CO2"},
        {"(IV) h2 + 1/2 o2 -> h2o", "IV", "h2 + 1/2 o2 -> h2o"},
        {"1,3-C4H6 + 5.5*O2 -> 4CO2 + 3 H2O", "I", "1,3-C4H6 + 5.5 O2 -> 4 CO2 + 3 H2O"},
        {"species JetA = C11H22\n\nJetA -> 5.5 C2H4", "I", "JetA -> 5.5 C2H4"},
        {"SPECIES CH2S=CH2\nspecies 2BT#1 = C4H8\n2BT#1 -> 4CH2S", "I", "2BT#1 -> 4 CH2S"}};
    for (int64_t i = 0; i < PCR_COUNT(cases); i++) {
        pcrem_table *table = reactions_of(cases[i][0]);
        assert_int_equal(pcrem_table_row_count(table), 1);
        assert_string_equal(pcrem_table_text(table, 0, 0), cases[i][1]);
        assert_string_equal(pcrem_table_text(table, 0, 1), cases[i][2]);
        assert_string_equal(pcrem_table_text(table, 0, 2), "direct");
        pcrem_table_destroy(&table);
    }
}

TEST(a_wrong_line_is_named_with_its_cause) {
    static const char *const cases[][2] = {
        {"# first\r\n\r\nH + OH -> H2O2", "line 3: 'H + OH -> H2O2' is unbalanced in O: 1 on"},
        {"2H -> H2\rCH4 + 1.99 O2 -> CO2 + 2 H2O", "line 2: 'CH4 + 1.99 O2"},
        {"2H + M -> H2", "third body on one side"},
        {"CO + O -> C02", "'C02' is not a formula"},
        {"fuel -> 2 CH3", "'species fuel = FORMULA'"},
        {"H + OH - H2O", "no arrow"},
        {"H2O <- H + OH", "points left"},
        {"2H -> H2 -> 2H", "more than one arrow"},
        {"H + + H -> H2", "a species is missing"},
        {"H2 ->", "a species is missing"},
        {"M -> M", "no species"},
        {"II 2H -> H2", "':' ends a label"},
        {"CO + 0,5 O2 -> CO2", "'0,5 O2' is not a term"},
        {"H2 + 0 O2 -> H2", "'0 O2' is not a term"},
        {"H2 + 1/0O2 -> H2", "not a formula"},
        {"II: 2H -> H2\n2O -> O2", "line 2: an earlier reaction has the label 'II'"},
        {"species A C2H4", "a declaration reads like"},
        {"species A = C\nspecies A = H", "declared twice"},
        {"# nothing\n", "no reactions"}};
    for (int64_t i = 0; i < PCR_COUNT(cases); i++) {
        pcrem_topology *topology = nullptr;
        assert_fails(pcrem_topology_parse(cases[i][0], &topology), PCREM_ERR_FORMAT, cases[i][1]);
        assert_null(topology);
    }
}

TEST(default_labels_are_numerals_up_to_the_limit) {
    pcrem_buffer *text = nullptr;
    pcrem_topology *topology = nullptr;
    assert_ok(pcr_buffer_create(&text));
    for (int i = 0; i < 10000; i++)
        pcr_buffer_print(text, "2H -> H2\n");
    pcrem_table *table = reactions_of(text->data);
    assert_string_equal(pcrem_table_text(table, 13, 0), "XIV");
    assert_string_equal(pcrem_table_text(table, 1948, 0), "MCMXLIX");
    pcr_buffer_print(text, "2H -> H2\n");
    assert_fails(pcrem_topology_parse(text->data, &topology), PCREM_ERR_FORMAT, "more than 10000");
    pcr_buffer_clear(text);
    pcr_buffer_print(text, "2H -> %2000s", "H2");
    assert_fails(pcrem_topology_parse(text->data, &topology), PCREM_ERR_FORMAT, "longer than");
    pcrem_table_destroy(&table);
    pcrem_buffer_destroy(&text);
}

TEST(a_files_errors_name_the_file) {
    static const char text[] = "2H -> H2\n";
    char path[] = "reactions-XXXXXX";
    const int file = mkstemp(path);
    pcrem_topology *topology = nullptr;
    assert_int_equal(write(file, text, strlen(text)), strlen(text));
    assert_ok(pcrem_topology_load(path, &topology));
    pcrem_topology_destroy(&topology);
    assert_int_equal(write(file, "H", 1), 1);
    assert_fails(pcrem_topology_load(path, &topology), PCREM_ERR_FORMAT, path);
    assert_int_equal(write(file, "", 1), 1);
    assert_fails(pcrem_topology_load(path, &topology), PCREM_ERR_FORMAT, "save it as UTF-8");
    close(file);
    remove(path);
    assert_fails(pcrem_topology_load(path, &topology), PCREM_ERR_IO, path);
    assert_fails(pcrem_topology_load(nullptr, &topology), PCREM_ERR_ARGUMENT, "path is null");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_read_as_their_formulas),
        cmocka_unit_test(equations_are_read_however_they_are_written),
        cmocka_unit_test(a_wrong_line_is_named_with_its_cause),
        cmocka_unit_test(default_labels_are_numerals_up_to_the_limit),
        cmocka_unit_test(a_files_errors_name_the_file),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
