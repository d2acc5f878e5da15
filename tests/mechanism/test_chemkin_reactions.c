#include "files.h"

constexpr double kelvin_per_calorie = 4184 / 8314.46261815324;

/* The reactions load, and give these equations, each followed by a semicolon. */
static void check_equations(const char *reactions, const char *expected) {
    pcrem_mechanism *mechanism = load(with_reactions("", reactions), nullptr);
    char found[512] = "";
    for (int64_t r = 0; r < pcrem_mechanism_reaction_count(mechanism); r++)
        snprintf(found + strlen(found), sizeof found - strlen(found), "%s;",
                 pcrem_mechanism_equation(mechanism, r));
    assert_string_equal(found, expected);
    pcrem_mechanism_destroy(&mechanism);
}

TEST(rates_are_converted_by_their_order) {
    pcrem_mechanism *every = load(source_file("data/every.inp"), nullptr);
    const pcr_reaction *r = every->reactions;
    assert_same_rate(r[1].rate, (pcr_arrhenius){50, 2.7, 6300 * kelvin_per_calorie});
    assert_close(r[4].rate.factor, -2e9);
    assert_close(r[5].rate.factor, 1e11); /* 2 O + M */
    assert_close(r[6].rate.factor, 2e7);  /* 2 O + AR */
    assert_close(r[8].rate.factor, 2e14); /* HCO + M, and back */
    assert_close(r[8].reverse_rate.factor, 6e7);
    assert_close(r[9].rate.factor, 2e7); /* fall-off */
    assert_close(r[9].other_limit.factor, 6e8);
    assert_close(r[15].rate.factor, 300); /* activated */
    assert_close(r[15].other_limit.factor, 6e-11);
    assert_close(r[16].plog[3].pressure, 50 * 101325);
    assert_close(r[16].plog[3].rate.factor, 200);
    assert_close(r[17].chebyshev.coefficients[0], 12.9 - 3);
    assert_close(r[17].chebyshev.pressures[1], 120 * 101325);
    assert_close(r[19].rate.factor, 2e12 * pow(1e-3, 0.75)); /* orders 1, 0.25 and 0.5 */
    assert_close(r[19].reverse_rate.factor, 5e8 * pow(1e-3, 0.2));
    pcrem_mechanism_destroy(&every);
}

TEST(every_unit_is_known) {
    static const struct {
        const char *units, *item;
        double factor, temperature;
    } cases[] = {{"KCAL/MOLE MOLES", "", 1e-3, 503.21953349876577},
                 {"joules/mole", "", 1e-3, 0.12027235504272604},
                 {"KJOULES/MOLE", "", 1e-3, 120.27235504272604},
                 {"MOLECULES KELVINS", "", 6.02214076e20, 1},
                 {"EVOLTS", "", 1e-3, 11604.518121550082},
                 {"KCAL/MOLE", "UNITS /KELV MOLEC/", 6.02214076e20, 1}};
    for (int64_t i = 0; i < PCR_COUNT(cases); i++) {
        char text[64];
        snprintf(text, sizeof text, "H+O2=O+OH 1 0 1\n%s", cases[i].item);
        pcrem_mechanism *mechanism = load(with_reactions(cases[i].units, text), nullptr);
        assert_same_rate(mechanism->reactions->rate,
                         (pcr_arrhenius){cases[i].factor, 0, cases[i].temperature});
        pcrem_mechanism_destroy(&mechanism);
    }
    assert_refused(with_reactions("JOULES/KMOL", ""), "line 2: unknown unit 'JOULES/KMOL'");
}

TEST(names_may_hold_digits_signs_and_brackets) {
    check_equations("2-H2=H+H 1 0 0\n22-H2+O2=2OH+H2 1 0 0",
                    "2-H2 <=> 2 H;2 2-H2 + O2 <=> 2 OH + H2;");
    check_equations("OH++E-=>O+H 1 0 0\nOH+M=>E-+OH++M 1 0 0",
                    "OH+ + E- => O + H;OH + M => E- + OH+ + M;");
    check_equations(
        "H2(+N2(A))=2H(+N2(A)) 1 0 0\nLOW/1 0 0/\nH2 (+OH+) = 2H (+OH+) 1 0 0\nLOW/1 0 0/",
        "H2 (+N2(A)) <=> 2 H (+N2(A));H2 (+OH+) <=> 2 H (+OH+);");
}

TEST(arrows_and_case_vary) {
    check_equations("h+o2 -> o+oh 1 0 0\nH2+m <-> 2 H+m 1 0 0\nH2+.5O2=H+OH\t1.D0\t0.\t-.1E+1",
                    "H + O2 => O + OH;H2 + M <=> 2 H + M;H2 + 0.5 O2 <=> H + OH;");
}

TEST(plog_ignores_a_plain_third_body) {
    pcrem_mechanism *mechanism =
        load(with_reactions("", "H2+M<=>H+H+M +1.3489600E+072 -1.6550000E+001 +1.4340000E+005\n"
                                "PLOG / +3.0E-002 +2.0E+074 -1.7E+001 +1.0E+005 /"),
             nullptr);
    assert_string_equal(mechanism->reactions->equation, "H2 <=> 2 H");
    assert_same_rate(mechanism->reactions->plog->rate,
                     (pcr_arrhenius){2e74, -17, 1e5 * kelvin_per_calorie});
    pcrem_mechanism_destroy(&mechanism);
    assert_refused(with_reactions("", "H2+M=2H+M 1 0 0\nPLOG/1 1 0 0/ N2/2/"),
                   "take no efficiencies");
}

TEST(plog_rates_at_one_pressure_stay_in_one_reaction) {
    pcrem_mechanism *mechanism = load(
        with_reactions(
            "", "H2=2H 1 0 0\nPLOG/1 5 0 0/\nPLOG/10 6 0 0/\nPLOG/1 -2 0 0/\nPLOG/10 0 0 0/\nDUP\n"
                "H2=2H 1 0 0\nPLOG/1 7 0 0/\nPLOG/10 8 0 0/\nDUP"),
        nullptr);
    assert_int_equal(mechanism->n_reactions, 2);
    assert_int_equal(mechanism->reactions[0].n_plog_entries, 4);
    for (int i = 0; i < 4; i++)
        assert_close(mechanism->reactions[0].plog[i].rate.factor, ((double[]){5, -2, 6, 0})[i]);
    pcrem_mechanism_destroy(&mechanism);
}

TEST(plog_needs_a_positive_rate_at_each_pressure) {
    assert_refused(with_reactions("", "H2=2H 1 0 0\nPLOG/1 1 0 0/\nPLOG/10 0 0 0/"),
                   "line 3: the PLOG rate at 10 atm and 300 K is not positive");
    assert_refused(with_reactions("KELVINS", "H2=2H 1 0 0\nPLOG/1 1 0 0/\nPLOG/1 -3 0 1500/"),
                   "2000 K");
}

TEST(other_colliders_and_directions_are_no_duplicates) {
    check_equations("H+O2(+M)=HO2(+M) 1 0 0\nLOW/1 0 0/\nH+O2(+N2)=HO2(+N2) 1 0 0\nLOW/1 0 0/",
                    "H + O2 (+M) <=> HO2 (+M);H + O2 (+N2) <=> HO2 (+N2);");
    check_equations("H2+M=2H+M 1 0 0\n2H+O2=H2+O2 1 0 0",
                    "H2 + M <=> 2 H + M;2 H + O2 <=> H2 + O2;");
    check_equations("H2=>2H 1 0 0\nO2=2O 1 0 0\n2H=>H2 1 0 0", "H2 => 2 H;O2 <=> 2 O;2 H => H2;");
    assert_refused(with_reactions("", "H2=2H 1 0 0\n4H=>2H2 1 0 0"),
                   "line 4: this reaction repeats that of line 3");
    assert_refused(with_reactions("", "H2=2H 1 0 0\nH2=2H 1 0 0\nDUP"),
                   "line 3: this reaction repeats that of line 4");
}

TEST(opposite_neighbours_merge_and_a_zero_reverse_is_none) {
    check_equations("H2=>2H 1 0 0\nH+H=>H2 2 0 0", "H2 <=> 2 H;");
    check_equations("H2+M=>2H+M 1 0 0\nN2/2/\n2H+M=>H2+M 2 0 0",
                    "H2 + M => 2 H + M;2 H + M => H2 + M;");
    check_equations("H2=2H 1 0 0\nREV/0 0 0/", "H2 => 2 H;");
}

TEST(zeros_switch_off_troes_terms) {
    pcrem_mechanism *mechanism =
        load(with_reactions("", "H2(+M)=2H(+M) 1 0 0\nLOW/1,0,0/ TROE/0.5 0 100 0/"), nullptr);
    assert_all_close(mechanism->reactions->shape, (double[]){0.5, 1e-30, 100, 0}, 4);
    pcrem_mechanism_destroy(&mechanism);
}

TEST(nothing_is_skipped) {
    static const char *const cases[][2] = {
        {"H2+M=2H+M 1 0 0\nAR/2/", "line 4: unknown species 'AR'"},
        {"H2=2H 1 0 0\nLT/1 2/", "line 4: 'LT' is neither a supported keyword nor a species"},
        {"H2+HV=2H 1 0 0", "unknown species 'HV'"},
        {"H2 > 2H 1 0 0", "line 3: 'H2 > 2H 1 0 0' is not a reaction"},
        {"H2=2H 1 0 0\nO2 > 2O 1 0 0", "line 4: "},
        {"H2=2H 1 0", "three numbers"},
        {"H2=2H 1,5 0 0", "three numbers"},
        {"H2=2H 1e999 0 0", "three numbers"},
        {"H2=2H 1 0 0 0", "is not a term"},
        {"H2+=2H 1 0 0", "a species is missing"},
        {"H2+M=2H 1 0 0", "on both sides"},
        {"H2(+M)=2H(+M) 1 0 0", "needs LOW or HIGH"},
        {"H2+M=2H+M 1 0 0\nLOW/1 0 0/", "need (+M)"},
        {"H2(+M)=2H(+M) 1 0 0\nLOW/1 0/", "LOW takes 3 numbers"},
        {"H2(+M)=2H(+M) 1 0 0\nLOW/1 0 0", "two slashes"},
        {"H2(+M)=2H(+M) 1 0 0\nLOW/1 0 0/ LOW/2 0 0/", "LOW twice"},
        {"H2(+M)=2H(+M) 1 0 0\nLOW/-1 0 0/", "differ in sign"},
        {"H2(+M)=2H(+M) 1 0 0\nLOW/1 0 0/ REV/1 0 0/", "REV is not supported"},
        {"H2(+M)=2H(+M) 1 0 0\nCHEB/2 2 1 2 3/", "as many coefficients"},
        {"H2=>2H 1 0 0\nREV/1 0 0/", "need a reversible"},
        {"H2=2H 1 0 0\nN2/2/", "has no M"},
        {"END\nH2=2H 1 0 0", "line 4: 'H2=2H' is outside the sections"}};
    for (int64_t i = 0; i < PCR_COUNT(cases); i++)
        assert_refused(with_reactions("", cases[i][0]), cases[i][1]);
}

TEST(all_faults_come_at_once) {
    assert_refused(
        with_reactions("", "H+O3=O+HO2 1 0 0\nH2=H 1 0 0\nO2=2O 1 0 0\nO2=O+O 1 0 0\nX=2Y 1 0 0"),
        "chem.inp: line 3: unknown species 'O3'; the nearest is 'O");
    assert_said("\nchem.inp: line 4: 'H2 <=> H' is unbalanced in H: 2 on the left, 1 on the right");
    assert_said("\nchem.inp: line 6: this reaction repeats that of line 5");
    assert_said("line 7: unknown species 'X'");
    assert_said("line 7: unknown species 'Y'");
}

TEST(a_long_list_of_faults_says_how_many_more) {
    enum { COUNT = 1000 };
    static const char line[] = "X=H 1 0 0\n";
    char text[COUNT * sizeof line], *end = text;
    for (int i = 0; i < COUNT; i++)
        end = stpcpy(end, line);
    assert_refused(with_reactions("", text), " more");
    int64_t n_listed = 0;
    for (const char *c = pcrem_last_error(); *c; c++)
        n_listed += *c == '\n';
    assert_true(n_listed > 100);
    assert_int_equal(n_listed +
                         strtol(strrchr(pcrem_last_error(), '\n') + strlen("\nand "), nullptr, 10),
                     COUNT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(rates_are_converted_by_their_order),
        scratch_test(every_unit_is_known),
        scratch_test(names_may_hold_digits_signs_and_brackets),
        scratch_test(arrows_and_case_vary),
        scratch_test(plog_ignores_a_plain_third_body),
        scratch_test(plog_rates_at_one_pressure_stay_in_one_reaction),
        scratch_test(plog_needs_a_positive_rate_at_each_pressure),
        scratch_test(other_colliders_and_directions_are_no_duplicates),
        scratch_test(opposite_neighbours_merge_and_a_zero_reverse_is_none),
        scratch_test(zeros_switch_off_troes_terms),
        scratch_test(nothing_is_skipped),
        scratch_test(all_faults_come_at_once),
        scratch_test(a_long_list_of_faults_says_how_many_more),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
