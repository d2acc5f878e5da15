/* Fields as people write them in a case's first time. */
#include "case.h"

static void put_initial_case(void) {
    put_case((case_form){});
    put_text("0.5/include/initial", "flame 1500; inlet { T 400; U (1 2 3); hot $flame; }\n"
                                    "inlet { cold 250; } /* merged */ #inputMode merge");
    put_text("constant/settings", "FoamFile { class dictionary; } internalField { T 350; }");
}

static void put_temperature(const char *entries) {
    char text[512];
    pcr_format(text, sizeof text, "dimensions [0 0 0 1 0];\n%s", entries);
    put_entries("0.5/T", text);
}

TEST(includes_and_macros_give_their_values) {
    static const struct {
        const char *entries;
        double value;
    } forms[] = {
        {"internalField uniform 300;", 300},
        {"internalField 300;", 300},
        {"internalField\tuniform/* K */+3.0E+02//\r\n;;", 300},
        {"internalField uniform 1; internalField uniform 2;", 2},
        {"internalField uniform 300 [K];", 300},
        {"T0 310; T1 $T0; T0 0; internalField uniform ${T1};", 310},
        {"value uniform 320; internalField $value;", 320},
        {"#include \"include/initial\"\ninternalField uniform $flame;", 1500},
        {"#include \"include/initial\";internalField uniform $:inlet.T;", 400},
        {"#include \"include/initial\" internalField uniform $!inlet/hot;", 1500},
        {"#include \"$FOAM_CASE/0.5/include/initial\" internalField uniform $inlet/cold;", 250},
        {"#include \"include/initial\" a { $inlet; } internalField uniform $a.T;", 400},
        {"#include \"<constant>/settings\" internalField uniform $/internalField/T;", 350},
        {"T 1; a { T 2; b { T 3; c $../T; } } internalField uniform $a/b/c;", 2},
        {"#includeIfPresent \"none\" #includeEtc \"caseDicts/x\" #remove (a b) internalField 5;",
         5},
        {"k #eval{ 1/3 }; code #{ if (a) { b; #}; internalField uniform 6;", 6},
        {"w ${{ 2*(1 + pi()) }}; internalField uniform 6.5;", 6.5},
        {"internalField nonuniform List<scalar> 50{7};", 7},
        {"list nonuniform 50{8}; internalField $list;", 8},
    };
    put_initial_case();
    for (int64_t i = 0; i < PCR_COUNT(forms); i++) {
        put_temperature(forms[i].entries);
        pcrem_dataset *data = load_case("");
        assert_near(value_at(data, "T", N_CELLS - 1), forms[i].value, 0);
        pcrem_dataset_destroy(&data);
    }
}

TEST(what_only_openfoam_can_evaluate_is_refused) {
    static const char *const forms[][2] = {
        {"internalField uniform $unset;", "uses $unset, which is not set above"},
        {"a $a; internalField uniform $a;", "uses $a"},
        {"internalField uniform #calc \"1+1\";", "only OpenFOAM can evaluate #calc"},
        {"internalField #codeStream { code #{ os << 1; #}; };", "#codeStream"},
        {"#if 1\ninternalField uniform 1;\n#endif", "line 3: only OpenFOAM can evaluate '#if'"},
        {"#inputMode protect\ninternalField uniform 1;", "'protect'"},
        {"#include \"missing\"", "cannot find the included file \"missing\""},
        {"#include \"T\"", "nest over 32 deep"},
        {"internalField uniform 27 [degC];", "unit"},
        {"internalField uniform 300,5;", "'300,5'"},
        {"internalField uniform (1 2 3);", "'('"},
        {"internalField uniform 300\nother 1;", "'other'"},
        {"", "without the entry 'internalField'"},
        {"a x; a $a $a $a $a; a $a $a $a $a; a $a $a $a $a; a $a $a $a $a; a $a $a $a $a;"
         "a $a $a $a $a; a $a $a $a $a; a $a $a $a $a; internalField $a;",
         "too long"},
    };
    put_initial_case();
    for (int64_t i = 0; i < PCR_COUNT(forms); i++) {
        put_temperature(forms[i][0]);
        assert_fails(try_reading_all(""), PCREM_ERR_FORMAT, forms[i][1]);
        assert_non_null(strstr(pcrem_last_error(), "0.5/T"));
    }
    assert_ok(try_reading_all("times=1"));
}

TEST(a_field_outside_the_state_that_cannot_be_evaluated_is_left_out) {
    put_initial_case();
    put_field((case_form){}, 1, "k", "0 2 -2 0 0 0 0");
    put_entries("0.5/k", "dimensions [m^2/s^2]; internalField uniform #eval{ 1.5*sqr(0.1) };");
    put_text("0.5/U",
             "\xef\xbb\xbf"
             "FoamFile{class volVectorField;} Ux 4; dimensions [m s^-1];"
             "internalField uniform ($Ux 0 -1); boundaryField{\"(a|b)\"{#if 0\n#endif\n}}");
    pcrem_dataset *data = load_case("");
    assert_columns(data, "t x y z p T CH2(S) O2 U:0 U:1 U:2");
    assert_true(has_note(data, "0.5/k"));
    assert_near(value_at(data, "U:0", 0), 4, 0);
    assert_near(value_at(data, "U:2", 0), -1, 0);
    pcrem_dataset_destroy(&data);
}

TEST(a_list_may_lack_its_count_and_hold_comments) {
    put_initial_case();
    pcrem_buffer *text = nullptr;
    assert_ok(pcr_buffer_create(&text));
    pcr_buffer_print(text, "values nonuniform List<scalar> (");
    for (int cell = 0; cell < N_CELLS; cell++)
        pcr_buffer_print(text, "%.17g// (%*d\r\n  ", value_of("T", 0.5, cell, 0), 1500, cell);
    pcr_buffer_print(text, "/* ) */);");
    put_text("0.5/include/values", text->data);
    pcr_release(text);
    put_temperature("#include \"include/values\" internalField $values;");
    pcrem_dataset *data = load_case("");
    assert_column(data, "T", "T", 0);
    pcrem_dataset_destroy(&data);
}

TEST(a_field_without_a_boundary_keeps_its_values_under_another_keyword) {
    put_initial_case();
    put_text("1/Qdot", "FoamFile{class volScalarField::Internal;} dimensions [1 -1 -3 0 0 0 0];"
                       "value nonuniform List<scalar> 50{9};");
    pcrem_dataset *data = load_case("times=1");
    assert_near(value_at(data, "Qdot", 1), 9, 0);
    pcrem_dataset_destroy(&data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        case_test(includes_and_macros_give_their_values),
        case_test(what_only_openfoam_can_evaluate_is_refused),
        case_test(a_field_outside_the_state_that_cannot_be_evaluated_is_left_out),
        case_test(a_list_may_lack_its_count_and_hold_comments),
        case_test(a_field_without_a_boundary_keeps_its_values_under_another_keyword),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
