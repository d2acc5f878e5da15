#include "columns.h"

#include "../support/flame.h"
#include "core/buffer.h"
#include "dataset/dataset.h"
#include "dataset/roles.h"

/* One row of zeros under names separated by spaces. */
static pcrem_dataset *named(const char *names) {
    static constexpr double zero = 0;
    pcrem_dataset *data = new_dataset();
    char *copy = strdup(names), *rest = copy;
    for (const char *name; (name = strsep(&rest, " "));)
        lend(data, name, 1, &zero);
    free(copy);
    return data;
}

static void assert_all(const char *context, const char *names, pcr_role role) {
    pcrem_buffer *list = nullptr;
    assert_ok(pcr_buffer_create(&list));
    pcr_buffer_print(list, "%s %s", context, names);
    pcrem_dataset *data = named(list->data), *before = named(context);
    for (int64_t k = pcrem_dataset_column_count(before); k < pcrem_dataset_column_count(data); k++)
        check_that(pcr_dataset_role(data, k) == role, "%s has role %d",
                   pcrem_dataset_column_name(data, k), pcr_dataset_role(data, k));
    pcrem_dataset_destroy(&before);
    pcrem_dataset_destroy(&data);
    pcr_release(list);
}

TEST(species_are_known_as_mechanisms_spell_them) {
    assert_all(
        "t",
        "T CH2(S) C5H5O(1,3) 1,3-C4H6 AR Ar nC7H16 SC4H9 PC4H9 CH2* HE N2 S S2 H C O N CO HCl "
        "T-CH2 OHV IC4KETII B13DE2M CVCCJCVC CCYCCO-T1 FULVENE ethane(1) A2R5 L52 H3O+ Y_OH",
        PCR_ROLE_STATE);
    assert_all("t", "ch4 h o c he ar co ch2(s) nc7ket13", PCR_ROLE_STATE);
    assert_all("S_fuel S_MB", "fuel MB", PCR_ROLE_STATE);
}

TEST(other_fields_stay_out_of_the_state) {
    assert_all("CH4 S_h S_Z S_rho",
               "U U:0 Ux rho Qdot Z k epsilon nut mu Cp h he hs c Co Sc Fo F1 S11 Points:0 "
               "unnamed_1 MACH COUNT CHI PC1 X_CH4 X(CH4) RRCH4 ddt(CH4) CH4Mean CH4_0 dCH4dt",
               PCR_ROLE_OTHER);
    assert_all("T", "t x y z p case", PCR_ROLE_COORDINATE);
    assert_all("T", "S_T S_PC1", PCR_ROLE_SOURCE);
    assert_all("T", "D D_H2", PCR_ROLE_DIFFUSIVITY);

    const double enthalpy = 2e5;
    pcrem_dataset *data = new_dataset();
    lend(data, "H", 1, &enthalpy);
    assert_int_equal(pcr_dataset_role(data, 0), PCR_ROLE_OTHER);
    pcrem_dataset_destroy(&data);
}

TEST(case_is_ignored_only_where_it_means_nothing) {
    pcrem_dataset *upper = named("t Z h Co OH S_h"), *lower = named("h oh Oh");
    assert_int_equal(pcr_dataset_find(upper, "oh"), 4);
    const char *absent[] = {"T", "z", "H", "CO", "S_H"};
    for (int i = 0; i < 5; i++)
        assert_int_equal(pcr_dataset_find(upper, absent[i]), -1);
    assert_int_equal(pcr_dataset_find(lower, "H"), 0);
    assert_int_equal(pcr_dataset_find(lower, "Oh"), 2);
    assert_int_equal(pcr_dataset_find(lower, "OH"), -1);
    pcrem_dataset_destroy(&upper);
    pcrem_dataset_destroy(&lower);
}

/* The state's names must be `expected`, if it can be found. */
static pcrem_status state_of(const char *names, const char *settings, const char *expected) {
    pcrem_dataset *data = named(names), *state = named(expected);
    pcrem_options *options = test_options(settings);
    pcr_arena arena = {};
    int64_t count = 0, *columns = nullptr;
    const pcrem_status status = pcr_dataset_state(data, options, &arena, &count, &columns);
    if (status == PCREM_OK) {
        assert_int_equal(count, pcrem_dataset_column_count(state));
        for (int64_t k = 0; k < count; k++)
            assert_string_equal(pcrem_dataset_column_name(data, columns[k]),
                                pcrem_dataset_column_name(state, k));
    }
    pcr_arena_free(&arena);
    pcrem_options_destroy(&options);
    pcrem_dataset_destroy(&state);
    pcrem_dataset_destroy(&data);
    return status;
}

#define MM17 "C2H2 C2H4 C2H5OH CH2O CH3 CH3CH2O CH3CHO CH3CHOH CO CO2 H H2 H2O H2O2 HO2 O2 OH"

TEST(options_choose_the_state) {
    const char *names = "t O2 T rho C5H5O(1,3) OH S_OH";
    assert_ok(state_of(names, "", "O2 T C5H5O(1,3) OH"));
    assert_ok(state_of(names, "extra=rho,O2 retrieve=oh", "T C5H5O(1,3)"));
    assert_ok(state_of(names, "variables=C5H5O(1,3),rho,T", "C5H5O(1,3) rho T"));
    assert_ok(state_of("T N2 " MM17, "variables=mm17", MM17 " T"));
    assert_fails(state_of(names, "variables=mm17", "-"), PCREM_ERR_DATA, "no column 'C2H2'");
    assert_fails(state_of(names, "variables=OH,oh", "-"), PCREM_ERR_ARGUMENT, "named twice");
    assert_fails(state_of(names, "extra=rh0", "-"), PCREM_ERR_DATA, "nearest is 'rho'");
    assert_fails(state_of("t Temperature O2", "", "-"), PCREM_ERR_DATA, "option rename");
    assert_fails(state_of("T rho", "", "-"), PCREM_ERR_DATA, "option variables");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(species_are_known_as_mechanisms_spell_them),
        cmocka_unit_test(other_fields_stay_out_of_the_state),
        cmocka_unit_test(case_is_ignored_only_where_it_means_nothing),
        cmocka_unit_test(options_choose_the_state),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
