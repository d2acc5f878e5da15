#include "../support/flame.h"
#include "files.h"

#define THERMO "{model: NASA7, temperature-ranges: [200, 900], data: [[2.5, 0, 0, 0, 0, 1, 2]]"
#define SPECIES                                                                                    \
    "species:\n"                                                                                   \
    "- {name: H, composition: {H: 1}, thermo: " THERMO "}}\n"                                      \
    "- {name: H2, composition: {H: 2}, thermo: " THERMO ", reference-pressure: 1 bar}}\n"
/* Reactions start on line 6. */
#define HEAD "phases: [{name: gas, thermo: ideal-gas, kinetics: gas}]\n" SPECIES "reactions:\n"

static const char *file_of(const char *text) {
    write_text("gas.yaml", text);
    return "gas.yaml";
}

TEST(both_formats_give_one_mechanism) {
    pcrem_mechanism *chemkin = load(source_file("data/every.inp"), nullptr);
    assert_same_mechanism(load(source_file("data/every.yaml"), nullptr), chemkin);
    pcrem_mechanism_destroy(&chemkin);
}

TEST(units_are_si_unless_a_map_or_a_number_says_otherwise) {
    pcrem_mechanism *gas =
        load(file_of(HEAD "- {equation: 2 H => H2, rate-constant: [3, 0, 8314.46261815324]}\n"
                          "- {equation: 2 H + M => H2 + M, rate-constant: [3, 0, 1], units: "
                          "{energy: kJ, quantity: mol, time: ms}}\n"
                          "- {equation: 3 H => H2 + H, rate-constant: [3 cm^6 / mol^2 / s, 0, 7 "
                          "K], efficiencies: {H: 2}}"),
             nullptr);
    assert_same_rate(gas->reactions[0].rate, (pcr_arrhenius){3, 0, 1});
    assert_same_rate(gas->reactions[1].rate, (pcr_arrhenius){3e9, 0, 120.27235504272604});
    assert_same_rate(gas->reactions[2].rate, (pcr_arrhenius){6e-6, 0, 7});
    /* The entropy at 1 atm is less than at 1 bar. */
    assert_close(gas->species[1].ranges->a[8], 2 - log(1.01325));
    pcrem_mechanism_destroy(&gas);
}

TEST(a_phase_draws_on_sections_and_other_files) {
    pcrem_options *options = test_options("phase=second");
    write_text("base.yaml",
               "units: {length: cm}\n" HEAD
               "- {equation: 2 H + M => H2 + M, rate-constant: [1, 0, 0], efficiencies: {AR: 2}}\n"
               "- {equation: H + O => OH, rate-constant: [1, 0, 0]}");
    pcrem_mechanism *gas =
        load(file_of("phases:\n- {name: first, thermo: ideal-surface}\n"
                     "- {name: second, thermo: ideal-gas, kinetics: gas, "
                     "skip-undeclared-third-bodies: true,\n"
                     "   species: [{base.yaml/species: [H2, H]}, {own: all}],\n"
                     "   reactions: [{base.yaml/reactions: declared-species}]}\n"
                     "elements: [{symbol: X, atomic-weight: 7}]\n"
                     "own: [{name: NO, composition: {X: 2}, thermo: " THERMO "}}]"),
             options);
    assert_string_equal(gas->names.items[0], "H2");
    assert_close(gas->species[pcrem_mechanism_find_species(gas, "NO")].molar_mass, 14);
    assert_int_equal(gas->n_reactions, 1);
    assert_close(gas->reactions->rate.factor, 1e-12);
    assert_refused("gas.yaml", "line 2: the phase is 'ideal-surface'");
    pcrem_mechanism_destroy(&gas);
    pcrem_options_destroy(&options);
}

TEST(all_faults_come_at_once) {
    assert_refused(file_of(HEAD "- {equation: H + O => OH, rate-constant: [1, 0, 0]}\n"
                                "- {equation: H => H2, rate-constant: [1, 0, 0]}\n"
                                "- {equation: 2 H => H2, type: Blowers-Masel}\n"
                                "- {equation: 2 H => H2, rate-constant: [1 cm/s, x, 0 furlong]}\n"
                                "- {equation: 2 H (+M) => H2 (+M), type: falloff, Tsang: {A: 1}}\n"
                                "- {equation: 2 H => H2, type: falloff}\n"),
                   "gas.yaml: line 6: unknown species 'O'");
    assert_said("line 7: 'H => H2' is unbalanced in H");
    assert_said("line 8: the reaction type 'Blowers-Masel' is not supported");
    assert_said("line 9: the unit 'cm/s' does not suit");
    assert_said("line 9: 'x' is not a number");
    assert_said("line 9: unknown unit 'furlong'");
    assert_said("line 10: this entry lacks 'low-P-rate-constant'");
    assert_said("Tsang is not supported");
    assert_said("line 11: the third body of the equation does not suit the type 'falloff'");
}

TEST(faulty_files_are_named) {
    assert_refused(
        file_of("phases: [{thermo: ideal-gas}]\n" SPECIES "reactions: [{equation: 2 H => H2}]"),
        "line 1: the file has reactions, so its phase needs 'kinetics: gas'");
    assert_refused(file_of(""), "one YAML map");
    assert_refused(file_of("a: 1\nb: [\n}"), "line 3: this is not YAML");
    assert_refused(file_of("a: 1\n\n# \xe9\n"), "line 3: this is not YAML");
    assert_refused(file_of(HEAD "reactions: []"), "line 6: the key 'reactions' is given twice");
    assert_refused(file_of("phases: [{thermo: ideal-gas, species: [H, O]}]\n" SPECIES),
                   "line 1: O has no entry");
    assert_refused(file_of("phases: [{thermo: ideal-gas, species: [{no.yaml/species: all}]}]"),
                   "line 1: cannot read no.yaml");
    assert_refused(file_of("phases: [{thermo: ideal-gas}]\nspecies: [{name: H, composition: {H: "
                           "1}, thermo: {model: Shomate}}]"),
                   "line 2: the thermo model 'Shomate' is not supported");
}

TEST(nesting_and_aliases_are_limited) {
    char text[1000] = {};
    memset(text, '[', sizeof text - 1);
    assert_refused(file_of(text), "nested more than 32 deep");
    snprintf(text, sizeof text, "a: &a [x, x]\n");
    for (int c = 'b'; c <= 'z'; c++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%c: &%c [*%c, *%c]\n", c, c,
                 c - 1, c - 1);
    assert_refused(file_of(text), "aliases make the file over 16 times as long");
    assert_refused(file_of("a: &a [*a]"), "no finished anchor");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(both_formats_give_one_mechanism),
        scratch_test(units_are_si_unless_a_map_or_a_number_says_otherwise),
        scratch_test(a_phase_draws_on_sections_and_other_files),
        scratch_test(all_faults_come_at_once),
        scratch_test(faulty_files_are_named),
        scratch_test(nesting_and_aliases_are_limited),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
