#include "../support/flame.h"
#include "files.h"

#define HEAD "ELEMENTS C H O N AR END SPECIES FUEL END\nTHERMO\n300 1200 4000\n"
#define FUEL "FUEL                    C   1H   4          G   200.000  3000.000 1000.00      1\n"

static const char *file_of(const char *text) {
    write_text("chem.inp", text);
    return "chem.inp";
}

/* The first species has these atoms and the usual coefficients. */
static void check_entry(const char *text, double carbon, double hydrogen, double common) {
    pcrem_mechanism *mechanism = load(file_of(text), nullptr);
    const pcr_species *species = mechanism->species;
    assert_all_close(species->atoms, (double[]){carbon, hydrogen, 0}, 3);
    assert_int_equal(species->n_ranges, 2);
    assert_close(species->ranges[0].to, common);
    assert_all_close(species->ranges[0].a, (double[]){0, 0, 2.5, 0, 0, 0, 0, -2000, 5}, 9);
    assert_all_close(species->ranges[1].a, (double[]){0, 0, 3.5, 0, 0, 0, 0, -1000, 4}, 9);
    pcrem_mechanism_destroy(&mechanism);
}

TEST(formulas_may_leave_their_columns) {
    check_entry(HEAD "FUEL              121286C 1250H 812         G   200.000  3000.000 1000.00    "
                     "  1\n" COEFFICIENTS,
                1250, 812, 1000);
    check_entry(HEAD "FUEL                    c   7h  160   00   0g   200.000  3000.000 1391.000   "
                     "  1\n" COEFFICIENTS,
                7, 16, 1391);
    check_entry(HEAD "FUEL                    C   1O   0N   0AR  0G   200.000  3000.000 1000.00H   "
                     "4 1\n" COEFFICIENTS,
                1, 4, 1000);
    check_entry(
        HEAD "FUEL                                        G   200.000  3000.000              1&\n"
             "C 10.5 H 21.25\n" COEFFICIENTS " \t \n",
        10.5, 21.25, 1200);
}

TEST(columns_may_have_collapsed) {
    check_entry(HEAD "FUEL                    C   1H   4          G   200.000  3000.000       "
                     "1391.00 1\n" COEFFICIENTS,
                1, 4, 1391);
    check_entry(HEAD "FUEL\t2/10/95 C 7H 16 0 0G 300.000 5000.000 1391.000 61\n"
                     "0.35000000E 01\t0.0E 00 0. 0. 0. 2\n"
                     "-0.1E 04 0.4D+01 0.25E 01 0 0 3\n"
                     "0.0E+000.0E+00-2.0E+035.0E+00 4\n",
                7, 16, 1391);
}

TEST(sections_and_lines_end_in_many_ways) {
    check_entry("\ufeff! Caf\xe9\r\nelem c h o\rspec FUEL\r\n FUEL\nthermo all\n" FUEL COEFFICIENTS
                "reactions\n\x1a",
                1, 4, 1000);
}

TEST(the_first_entry_counts_unless_a_later_name_is_exact) {
    check_entry(HEAD FUEL COEFFICIENTS "FUEL                    C   2\n", 1, 4, 1000);
    check_entry(HEAD "Fuel                    C   9               G   200.000  3000.000 1500.00    "
                     "  1\n" COEFFICIENTS FUEL COEFFICIENTS,
                1, 4, 1000);
}

TEST(databases_may_hold_anything_else) {
    pcrem_options *options = test_options("thermo=therm.dat transport=tran.dat");
    write_text("therm.dat", "THERMO\n300 1000 5000\nC(S) broken\n 1.0 2\n" FUEL COEFFICIENTS
                            "ENDOFDATA\nnotes\n");
    write_text(
        "tran.dat",
        "OTHER 9\nFUEL 2 141.4 3.746 0.5 2.6 13 ! note\nFUEL 1 1 1 1 1 1\nEND\nFUEL HE -9.6 2.1\n");
    pcrem_mechanism *mechanism =
        load(file_of("ELEMENTS C H/2.0/ END SPECIES FUEL END\nTHERMO\nEND"), options);
    const pcr_molecule m = mechanism->species->molecule;
    assert_close(mechanism->species->molar_mass, 12.011 + 8);
    assert_all_close(
        (double[]){m.geometry, m.well_depth, m.diameter, m.dipole, m.polarizability, m.relaxation},
        (double[]){2, 141.4, 3.746, 0.5, 2.6, 13}, 6);
    pcrem_mechanism_destroy(&mechanism);

    assert_fails(
        pcrem_mechanism_load(file_of("ELEMENTS C H\nSPECIES FUEL\nA\nB"), options, &mechanism),
        PCREM_ERR_FORMAT, "chem.inp: line 3: A has no thermo data here or in therm.dat");
    assert_said("line 4: B has no transport data here or in tran.dat");
    assert_int_equal(remove("tran.dat"), 0);
    assert_fails(pcrem_mechanism_load("chem.inp", options, &mechanism), PCREM_ERR_IO, "tran.dat");
    pcrem_options_destroy(&options);
}

TEST(faulty_entries_are_named) {
    assert_refused(file_of(""), "chem.inp: there are no species");
    assert_refused(file_of("ELEMENTS H END SPECIES H H2 END"),
                   "name their file with the option thermo");
    assert_refused(file_of("ELEMENTS Qq END"), "line 1: 'Qq' is not a known element");
    assert_refused(file_of("ELEMENTS H END SPECIES FUEL END\nTHERMO\n" FUEL COEFFICIENTS),
                   "line 3: FUEL has the element 'C'");
    assert_refused(file_of(HEAD FUEL " 1.0 2.0 3.0 4.0     2\n"),
                   "line 5: the thermo entry of FUEL should have five");
    assert_refused(file_of(HEAD FUEL "END"), "ends early");
    assert_refused(file_of(HEAD FUEL COEFFICIENTS "TRANSPORT\nFUEL 2 141,4 3 0 0 0"),
                   "line 9: the transport entry");
    assert_refused(file_of(HEAD FUEL COEFFICIENTS "TRANSPORT\nFUEL 3 141 3 0 0 0"),
                   "a known geometry");
    write_bytes("wide.inp", "E\0L\0", 4);
    assert_refused("wide.inp", "save it as UTF-8");
    write_bytes("wide.inp", "\xff\xfeX\0\n\0", 6);
    assert_refused("wide.inp", "line 1: 'X' is outside the sections");
    assert_refused("old.cti", "cti2yaml");
}

TEST(species_are_listed_and_found) {
    pcrem_mechanism *every = load(source_file("data/every.inp"), nullptr);
    pcrem_table *table = nullptr;
    assert_int_equal(pcrem_mechanism_species_count(every), 17);
    assert_int_equal(pcrem_mechanism_find_species(every, "co2"), 13);
    assert_int_equal(pcrem_mechanism_find_species(every, "NO"), -1);
    assert_string_equal(pcrem_mechanism_species_name(every, 13), "CO2");
    assert_null(pcrem_mechanism_species_name(every, 17));
    assert_null(pcrem_mechanism_equation(nullptr, 0));
    assert_ok(pcrem_mechanism_species(every, &table));
    assert_close(pcrem_table_number(table, 13, pcrem_table_find_column(table, "molar_mass")),
                 44.009);
    assert_close(pcrem_table_number(table, 13, pcrem_table_find_column(table, "O")), 2);
    assert_close(every->species[13].ranges[2].a[8], 2.254177493e3);
    pcrem_table_destroy(&table);
    pcrem_mechanism_destroy(&every);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(formulas_may_leave_their_columns),
        scratch_test(columns_may_have_collapsed),
        scratch_test(sections_and_lines_end_in_many_ways),
        scratch_test(the_first_entry_counts_unless_a_later_name_is_exact),
        scratch_test(databases_may_hold_anything_else),
        scratch_test(faulty_entries_are_named),
        scratch_test(species_are_listed_and_found),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
