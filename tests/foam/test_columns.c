/* Which times become rows, which fields become columns, and which of those are species. */
#include "case.h"

#include "dataset/roles.h"

static const case_form plain = {};

static void assert_times(const char *settings, const char *expected) {
    pcrem_dataset *data = load_case(settings);
    char times[128] = "";
    for (int64_t row = 0; row < pcrem_dataset_row_count(data); row += N_CELLS)
        pcr_format(times + strlen(times), sizeof times - strlen(times), row ? " %g" : "%g",
                   value_at(data, "t", row));
    assert_string_equal(times, expected);
    pcrem_dataset_destroy(&data);
}

TEST(the_option_times_takes_ranges_strides_and_lists) {
    put_case(plain);
    put_time(plain, 1e-5);
    put_time(plain, 2);
    put_time(plain, 10);
    put_text("0.orig/T", "");
    assert_times("", "1e-05 0.5 1 2 10");
    assert_times("times=0.5:2", "0.5 1 2");
    assert_times("times=::2", "1e-05 1 10");
    assert_times("times=0.1::3", "0.5 10");
    assert_times("times=latest,:0.5,0.5", "1e-05 0.5 10");
    assert_fails(try_reading_all("times=3:4"), PCREM_ERR_DATA, "its times run from 1e-05 to 10");
    assert_fails(try_reading_all("times=1:2:0.5"), PCREM_ERR_ARGUMENT, "must be a count");
    assert_fails(try_reading_all("times=soon"), PCREM_ERR_ARGUMENT, "option times");
}

static void assert_state(const pcrem_dataset *data, const char *expected) {
    char names[128] = "";
    for (int64_t k = 0; k < pcrem_dataset_column_count(data); k++)
        if (pcr_dataset_role(data, k) == PCR_ROLE_STATE)
            pcr_format(names + strlen(names), sizeof names - strlen(names), *names ? " %s" : "%s",
                       pcrem_dataset_column_name(data, k));
    assert_string_equal(names, expected);
}

TEST(species_are_told_from_other_fields) {
    static const char *const dimensionless[] = {"Z",
                                                "ft",
                                                "fu",
                                                "b",
                                                "c",
                                                "Xi",
                                                "Co",
                                                "kappa",
                                                "PaSR:kappa",
                                                "O2_0",
                                                "O2Mean",
                                                "O2Prime2Mean",
                                                "CO2.bak",
                                                "initialResidual:O2",
                                                "ddt0(rho,O2)",
                                                "alpha.water",
                                                "O",
                                                "NC7H16",
                                                "HE"};
    put_case(plain);
    for (int64_t i = 0; i < PCR_COUNT(dimensionless); i++)
        put_field(plain, 1, dimensionless[i], nullptr);
    put_field(plain, 1, "alphat", "1 -1 -1 0 0 0 0");
    put_field(plain, 1, "H", "0 2 -2 0 0 0 0");
    put_field(plain, 1, "y", "0 1 0 0 0 0 0");
    put_text("1/phi", "FoamFile { class surfaceScalarField; }");
    put_text("1/notes.txt", "");
    pcrem_dataset *data = load_case("times=1");
    assert_state(data, "T CH2(S) HE NC7H16 O O2");
    assert_column(data, "H:field", "H", 0);
    assert_column(data, "y:field", "y", 0);
    assert_column(data, "Z", "Z", 0);
    assert_near(value_at(data, "z", 0), 1, 1e-12);
    assert_true(has_note(data, "H:field, y:field") && has_note(data, "notes.txt"));
    pcrem_dataset_destroy(&data);

    data = load_case("times=0.5");
    assert_state(data, "T CH2(S) O2");
    pcrem_dataset_destroy(&data);
}

TEST(a_field_that_some_times_lack_is_left_out) {
    put_case(plain);
    put_field(plain, 1, "Qdot", "1 -1 -3 0 0 0 0");
    pcrem_dataset *data = load_case("");
    assert_columns(data, "t x y z p T CH2(S) O2 U:0 U:1 U:2");
    assert_true(has_note(data, "such as 0.5, were left out: Qdot"));
    pcrem_dataset_destroy(&data);
    assert_int_equal(remove("case/0.5/T"), 0);
    assert_fails(try_reading_all(""), PCREM_ERR_DATA, "time 0.5 has no file T");
}

TEST(a_species_without_a_file_takes_ydefault) {
    for (case_form form = {}; form.layout <= COLLATED; form.layout++) {
        put_case(form);
        put_field(form, 1, "OH", nullptr);
        assert_fails(try_reading_all(""), PCREM_ERR_DATA, "no file OH, and there is no Ydefault");
        put_entries("constant/Ydefault", "dimensions []; internalField uniform 0.125;");
        pcrem_dataset *data = load_case("");
        assert_near(value_at(data, "OH", 4), 0.125, 0);
        assert_near(value_at(data, "OH", N_CELLS + 4), value_of("OH", 1, 4, 0), 0);
        assert_true(has_note(data, "Ydefault"));
        pcrem_dataset_destroy(&data);

        put_field(form, 0.5, "Ydefault", nullptr);
        data = load_case("");
        assert_columns(data, "t x y z p T CH2(S) O2 OH U:0 U:1 U:2");
        assert_near(value_at(data, "OH", 4), value_of("Ydefault", 0.5, 4, 0), 0);
        pcrem_dataset_destroy(&data);
    }
}

TEST(the_inert_species_is_what_the_others_leave) {
    static const char *const dictionaries[][2] = {
        {"constant/thermophysicalProperties",
         "inertSpecie N2; foamChemistryFile \"<constant>/reactions\";"},
        {"constant/physicalProperties", "defaultSpecie N2; #include \"reactions\""}};
    for (int64_t i = 0; i < PCR_COUNT(dictionaries); i++) {
        put_case(plain);
        put_text(dictionaries[i][0], dictionaries[i][1]);
        put_text("constant/reactions",
                 "species 4(O2 CH2(S) 1-C4H8 N2); reactions { a { r \"x=y\"; } }");
        put_entries("0.5/Ydefault", "dimensions []; internalField uniform 0.125;");
        put_field(plain, 0.5, "S", nullptr);
        pcrem_dataset *data = load_case("times=0.5");
        assert_state(data, "T 1-C4H8 CH2(S) N2 O2");
        assert_near(value_at(data, "N2", 9),
                    0.875 - value_of("O2", 0.5, 9, 0) - value_of("CH2(S)", 0.5, 9, 0), 1e-15);
        assert_true(has_note(data, "inert species N2"));
        pcrem_dataset_destroy(&data);
    }
}

TEST(a_listed_species_may_have_any_name) {
    put_case(plain);
    put_field(plain, 0.5, "POSF10325", nullptr);
    put_field(plain, 1, "POSF10325", nullptr);
    put_text("constant/physicalProperties", "species (O2 POSF10325);");
    pcrem_dataset *data = load_case("");
    assert_state(data, "T CH2(S) O2 POSF10325");
    pcrem_dataset_destroy(&data);
    assert_ok(pcrem_dataset_load_many(2, (const char *[]){"case", "case"}, nullptr, &data));
    assert_state(data, "T CH2(S) O2 POSF10325");
    pcrem_dataset_destroy(&data);
}

TEST(a_time_without_species_is_not_filled_from_ydefault) {
    put_case(plain);
    put_entries("constant/Ydefault", "dimensions []; internalField uniform 0;");
    put_field(plain, 0.75, "T", "K");
    assert_times("", "0.5 1");
}

static void assert_last_is_left_out(const char *cause) {
    pcrem_dataset *data = load_case("times=latest");
    check_that(has_note(data, "the last time, 1, is half written") && has_note(data, cause),
               "no note of %s", cause);
    assert_near(value_at(data, "t", 0), 0.5, 0);
    pcrem_dataset_destroy(&data);
}

TEST(a_last_time_cut_anywhere_is_left_out) {
    static const struct {
        case_form form;
        const char *path;
    } files[] = {
        {{}, "case/1/O2"},
        {{.binary = true}, "case/1/U"},
        {{.gzipped = true}, "case/1/T.gz"},
        {{.layout = PROCESSORS, .binary = true, .foundation = true}, "case/processor2/1/p"},
        {{.layout = COLLATED}, "case/processors3/1/O2"}};
    for (int64_t i = 0; i < PCR_COUNT(files); i++) {
        put_case(files[i].form);
        int64_t size = 0;
        assert_ok(pcr_file_size(files[i].path, &size));
        for (size -= 20; size > -13; size -= 13) {
            assert_int_equal(truncate(files[i].path, pcr_max(size, 0)), 0);
            assert_last_is_left_out(files[i].path);
        }
        assert_fails(try_reading_all("times=1"), PCREM_ERR_FORMAT, files[i].path);
    }
}

TEST(a_last_time_that_lacks_state_is_left_out) {
    put_case(plain);
    put_entries("constant/Ydefault", "dimensions []; internalField uniform 0;");
    assert_int_equal(remove("case/1/O2"), 0);
    assert_last_is_left_out("has no file O2");
    put_case((case_form){.layout = PROCESSORS});
    remove_tree("case/processor2/1");
    assert_last_is_left_out("processor2/1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        case_test(the_option_times_takes_ranges_strides_and_lists),
        case_test(species_are_told_from_other_fields),
        case_test(a_field_that_some_times_lack_is_left_out),
        case_test(a_species_without_a_file_takes_ydefault),
        case_test(the_inert_species_is_what_the_others_leave),
        case_test(a_listed_species_may_have_any_name),
        case_test(a_time_without_species_is_not_filled_from_ydefault),
        case_test(a_last_time_cut_anywhere_is_left_out),
        case_test(a_last_time_that_lacks_state_is_left_out),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
