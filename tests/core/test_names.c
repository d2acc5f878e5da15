#include "../support/check.h"
#include "core/name_index.h"
#include "core/numbers.h"
#include "core/words.h"

static const char *species[] = {"CO", "Co", "OH", "1,3-C4H6", "1", "CH3CHO"};
static const pcr_names known = {PCR_COUNT(species), species};

TEST(an_exact_name_wins_and_an_ambiguous_one_is_not_found) {
    assert_int_equal(pcr_names_find(known, "Co"), 1);
    assert_int_equal(pcr_names_find(known, "oh"), 2);
    assert_int_equal(pcr_names_find(known, "co"), -1);
    assert_int_equal(pcr_names_find_exact(known, "oh"), -1);
}

TEST(an_index_finds_what_a_search_does) {
    static const char *const asked[] = {"Co", "oh", "co", "OH", "C", "n7", "N999", "N1000", ""};
    pcr_arena arena = {};
    pcr_names names = {};
    pcr_name_index index = {};
    assert_int_equal(pcr_names_look_up(names, index, "CO", 2), -1);
    for (int k = 0; k < 1000; k++) {
        const char *name = k < known.count ? species[k] : pcr_arena_print(&arena, "N%d", k);
        assert_ok(pcr_names_add(&names, &index, &arena, name));
    }
    for (const char *const *name = asked; name < asked + PCR_COUNT(asked); name++) {
        assert_int_equal(pcr_names_look_up(names, index, *name, strlen(*name)),
                         pcr_names_find(names, *name));
        assert_int_equal(pcr_names_look_up_exact(names, index, *name),
                         pcr_names_find_exact(names, *name));
    }
    assert_int_equal(pcr_names_look_up(names, index, "OH+H", 2), 2);
    pcr_arena_free(&arena);
}

TEST(the_nearest_name_needs_the_fewest_edits) {
    assert_string_equal(pcr_names_nearest(known, "CH3CH0"), "CH3CHO");
    assert_string_equal(pcr_names_nearest(known, "13C4H6"), "1,3-C4H6");
    assert_null(pcr_names_nearest((pcr_names){}, "OH"));
}

TEST(commas_inside_names_do_not_split) {
    static const char *const expected[] = {"OH", "1,3-C4H6", "C5H5O(1,3)", "1", "1,3-C4H6=2"};
    pcr_arena arena = {};
    pcr_names items;
    assert_ok(pcr_names_split(&arena, " OH ,1,3-C4H6,,\tC5H5O(1,3),1,1,3-C4H6=2, ", known, &items));
    assert_int_equal(items.count, PCR_COUNT(expected));
    for (int64_t i = 0; i < PCR_COUNT(expected); i++)
        assert_string_equal(items.items[i], expected[i]);
    assert_ok(pcr_names_split(&arena, "", known, &items));
    assert_int_equal(items.count, 0);
    pcr_arena_free(&arena);
}

TEST(resolving_refuses_unknown_and_repeated_names) {
    pcr_arena arena = {};
    int64_t count = 0, *indices = nullptr;
    assert_ok(pcr_names_resolve(&arena, "oh,CO", known, "x", PCREM_ERR_DATA, &count, &indices));
    assert_int_equal(count, 2);
    assert_memory_equal(indices, ((int64_t[]){2, 0}), 2 * sizeof *indices);
    assert_fails(pcr_names_resolve(&arena, "0H", known, "drop", PCREM_ERR_DATA, &count, &indices),
                 PCREM_ERR_DATA, "drop: there is no '0H'; the nearest is 'OH'");
    assert_fails(
        pcr_names_resolve(&arena, "OH,oh", known, "drop", PCREM_ERR_ARGUMENT, &count, &indices),
        PCREM_ERR_ARGUMENT, "'oh' is named twice");
    pcr_arena_free(&arena);
}

TEST(only_whole_words_are_listed) {
    const char list[] = "Ux mut mu p_rgh";
    const char *const listed[] = {"Ux", "mu", "p_rgh"};
    const char *const others[] = {"", " ", "U", "x", "m", "mutt", "rgh", "mut mu", "mu ", " mu"};
    for (int any_case = 0; any_case < 2; any_case++) {
        for (int64_t i = 0; i < PCR_COUNT(listed); i++)
            assert_true(pcr_is_listed(list, listed[i], any_case));
        for (int64_t i = 0; i < PCR_COUNT(others); i++)
            assert_false(pcr_is_listed(list, others[i], any_case));
        assert_int_equal(pcr_is_listed(list, "uX", any_case), any_case);
        assert_int_equal(pcr_is_listed(list, "MU", any_case), any_case);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_exact_name_wins_and_an_ambiguous_one_is_not_found),
        cmocka_unit_test(an_index_finds_what_a_search_does),
        cmocka_unit_test(only_whole_words_are_listed),
        cmocka_unit_test(the_nearest_name_needs_the_fewest_edits),
        cmocka_unit_test(commas_inside_names_do_not_split),
        cmocka_unit_test(resolving_refuses_unknown_and_repeated_names),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
