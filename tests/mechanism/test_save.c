#include "../support/allocations.h"
#include "../support/flame.h"
#include "files.h"

#include <fenv.h>
#include <locale.h>

static const char *const formats[] = {"out.inp", "out.yaml"};

static void check_round_trips(const pcrem_mechanism *mechanism) {
    for (int64_t i = 0; i < PCR_COUNT(formats); i++) {
        assert_ok(pcrem_mechanism_save(mechanism, formats[i], nullptr));
        assert_same_mechanism(load(formats[i], nullptr), mechanism);
    }
}

static bool file_has(const char *path, const char *words) {
    pcrem_buffer *text = nullptr;
    assert_ok(pcr_file_load(path, 1 << 20, &text));
    const bool has = strstr(text->data, words);
    pcr_release(text);
    return has;
}

TEST(every_form_comes_back_with_traps_on_and_a_decimal_comma) {
    setlocale(LC_ALL, "de_DE.UTF-8");
    feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
    pcrem_mechanism *every = load(source_file("data/every.yaml"), nullptr);
    check_round_trips(every);
    fedisableexcept(FE_ALL_EXCEPT);
    setlocale(LC_ALL, "C");
    assert_true(file_has("out.yaml", "negative-A: true"));
    pcrem_mechanism_destroy(&every);
}

TEST(awkward_names_formulas_and_digits_come_back) {
    pcrem_mechanism *mechanism = load(
        with_reactions(
            "", "22-H2+OH++E-=>2H2+OH 1.2345678901234567e13 0.1234567890123456 1234.5678901234567"),
        nullptr);
    check_round_trips(mechanism);
    pcrem_mechanism_destroy(&mechanism);
    write_text("chem.inp",
               "ELEM C H X/3.25/ SPEC A'(1,3)\nTHERMO\n300 1000 5000\n"
               "A'(1,3)                                     G                                  1&\n"
               "C 1250 H 0.125 X 1\n" COEFFICIENTS);
    mechanism = load("chem.inp", nullptr);
    check_round_trips(mechanism);
    pcrem_mechanism_destroy(&mechanism);
}

TEST(a_restriction_loses_efficiencies_and_named_colliders) {
    pcrem_mechanism *every = load(source_file("data/every.inp"), nullptr), *part = nullptr;
    assert_ok(
        pcrem_mechanism_restrict(every, 5, (const char *[]){"HO2", "h", "O2", "O", "H"}, &part));
    assert_fails(pcrem_mechanism_restrict(part, 1, (const char *[]){"HO3"}, &(pcrem_mechanism *){}),
                 PCREM_ERR_ARGUMENT, "no species 'HO3'; the nearest is 'HO2'");
    pcrem_mechanism_destroy(&every);
    assert_int_equal(part->names.count, 4);
    assert_string_equal(part->names.items[0], "O2");
    assert_int_equal(part->n_reactions, 2);
    assert_string_equal(part->reactions[0].equation, "2 O + M <=> O2 + M");
    assert_string_equal(part->reactions[1].equation, "H + O2 (+M) <=> HO2 (+M)");
    assert_int_equal(part->reactions[0].efficiencies.count, 0);
    check_round_trips(part);
    pcrem_mechanism_destroy(&part);
}

TEST(a_duplicate_loses_its_mark_with_its_twin) {
    pcrem_mechanism *part = nullptr,
                    *whole =
                        load(with_reactions("", "H2=>2H 1 0 0\nDUP\nH2=>2H 2 0 0\nFORD/N2 1/ DUP"),
                             nullptr);
    assert_ok(pcrem_mechanism_restrict(whole, 2, (const char *[]){"H", "H2"}, &part));
    check_round_trips(whole);
    assert_true(file_has("out.inp", "DUPLICATE") && file_has("out.yaml", "duplicate"));
    check_round_trips(part);
    assert_false(file_has("out.inp", "DUPLICATE") || file_has("out.yaml", "duplicate"));
    pcrem_mechanism_destroy(&part);
    pcrem_mechanism_destroy(&whole);
}

TEST(the_same_equation_with_other_colliders_is_marked) {
    pcrem_mechanism *mechanism = load(
        with_reactions("", "2H+M=>H2+M 1 0 0\nH/2/ DUP\n2H+M=>H2+M 2 0 0\nH2/3/ DUP"), nullptr);
    mechanism->reactions[0].default_efficiency = mechanism->reactions[1].default_efficiency = 0;
    for (int64_t i = 0; i < PCR_COUNT(formats); i++) {
        assert_ok(pcrem_mechanism_save(mechanism, formats[i], nullptr));
        pcr_release(load(formats[i], nullptr));
    }
    assert_true(file_has("out.inp", "DUPLICATE"));
    pcrem_mechanism_destroy(&mechanism);
}

TEST(data_go_to_their_own_files_but_never_over_those_read) {
    pcrem_options *options = test_options("thermo=therm.dat transport=tran.dat");
    pcrem_mechanism *every = load(source_file("data/every.inp"), nullptr);
    assert_ok(pcrem_mechanism_save(every, "out.inp", options));
    assert_false(file_has("out.inp", "THERMO") || file_has("out.inp", "TRANSPORT"));
    pcrem_mechanism *again = load("out.inp", options), *part = nullptr;
    assert_ok(pcrem_mechanism_restrict(again, 1, (const char *[]){"H"}, &part));
    assert_fails(pcrem_mechanism_save(part, "part.inp", options), PCREM_ERR_ARGUMENT,
                 "therm.dat holds the data");
    assert_int_equal(count_files(), 3);
    assert_same_mechanism(again, every);
    pcrem_mechanism_destroy(&part);
    pcrem_mechanism_destroy(&every);
    pcrem_options_destroy(&options);
}

TEST(what_a_format_cannot_hold_is_refused) {
    pcrem_mechanism *mechanism = load(with_reactions("", "H2=2H 1 0 0\nFORD/H2 0.5/"), nullptr);
    write_text("out.yaml", "old");
    assert_fails(pcrem_mechanism_save(mechanism, "out.yaml", nullptr), PCREM_ERR_UNSUPPORTED,
                 "cannot write out.yaml: 'H2 <=> 2 H' has orders of its own");
    assert_file_holds("out.yaml", "old");
    assert_fails(pcrem_mechanism_save(mechanism, "none/out.inp", nullptr), PCREM_ERR_IO,
                 "none/out.inp");
    mechanism->names.items[0] = "H!";
    assert_fails(pcrem_mechanism_save(mechanism, "out.inp", nullptr), PCREM_ERR_UNSUPPORTED,
                 "'H!'");
    pcrem_mechanism_destroy(&mechanism);
}

static pcrem_status convert(const char *from, const char *to) {
    pcrem_mechanism *whole = nullptr, *part = nullptr;
    pcrem_topology *topology = nullptr;
    pcrem_status status = pcrem_mechanism_load(from, nullptr, &whole);
    if (status == PCREM_OK)
        status = pcrem_mechanism_restrict(whole, 3, (const char *[]){"CO", "O", "CO2"}, &part);
    if (status == PCREM_OK)
        status = pcrem_topology_from_mechanism(part, &topology);
    if (status == PCREM_OK)
        status = pcrem_mechanism_save(part, to, nullptr);
    pcrem_topology_destroy(&topology);
    pcrem_mechanism_destroy(&part);
    pcrem_mechanism_destroy(&whole);
    return status;
}

TEST(any_allocation_may_fail) {
    FAIL_EACH(convert(source_file("data/every.yaml"), "out.inp"));
    FAIL_EACH(convert(source_file("data/every.inp"), "out.yaml"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(every_form_comes_back_with_traps_on_and_a_decimal_comma),
        scratch_test(awkward_names_formulas_and_digits_come_back),
        scratch_test(a_restriction_loses_efficiencies_and_named_colliders),
        scratch_test(a_duplicate_loses_its_mark_with_its_twin),
        scratch_test(the_same_equation_with_other_colliders_is_marked),
        scratch_test(data_go_to_their_own_files_but_never_over_those_read),
        scratch_test(what_a_format_cannot_hold_is_refused),
        scratch_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
