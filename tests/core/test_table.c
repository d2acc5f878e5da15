#include "../support/check.h"
#include "core/table.h"

/* Enough rows that the cells and strings move as they grow. */
static pcrem_table *table_of_squares(void) {
    pcrem_table *made = pcr_table_new("name", "square"), *table = nullptr;
    pcr_table_add_column(made, "a note", true);
    for (int i = 0; i < 1000; i++) {
        pcr_table_print(made, "row %d", i);
        pcr_table_add_number(made, i * i);
        pcr_table_add_text(made, i % 2 ? "odd" : "");
    }
    assert_ok(pcr_table_finish(made, &table));
    return table;
}

TEST(cells_come_back_as_they_were_added) {
    pcrem_table *table = table_of_squares();
    assert_int_equal(pcrem_table_row_count(table), 1000);
    assert_int_equal(pcrem_table_column_count(table), 3);
    assert_string_equal(pcrem_table_column_name(table, 1), "square");
    assert_int_equal(pcrem_table_find_column(table, "a note"), 2);
    assert_int_equal(pcrem_table_column_is_text(table, 1), 0);
    assert_int_equal(pcrem_table_column_is_text(table, 2), 1);
    assert_string_equal(pcrem_table_text(table, 0, 0), "row 0");
    assert_string_equal(pcrem_table_text(table, 998, 2), "");
    assert_near(pcrem_table_number(table, 999, 1), 998001, 0);
    pcrem_table_destroy(&table);
}

TEST(a_column_comes_back_whole) {
    pcrem_table *table = table_of_squares();
    double squares[1000];
    const char *notes[1000];
    assert_ok(pcrem_table_read_column(table, 1, squares, nullptr));
    assert_ok(pcrem_table_read_column(table, 2, nullptr, notes));
    for (int i = 0; i < 1000; i++) {
        assert_near(squares[i], i * i, 0);
        assert_string_equal(notes[i], i % 2 ? "odd" : "");
    }
    assert_fails(pcrem_table_read_column(table, 1, nullptr, notes), PCREM_ERR_ARGUMENT, "numbers");
    assert_fails(pcrem_table_read_column(table, 2, squares, nullptr), PCREM_ERR_ARGUMENT, "texts");
    assert_fails(pcrem_table_read_column(table, 3, squares, notes), PCREM_ERR_ARGUMENT, "column 3");
    pcrem_table_destroy(&table);
}

TEST(a_missing_cell_is_explained) {
    pcrem_table *table = table_of_squares();
    assert_fails(pcrem_table_find_column(table, "cube"), -1, "no column 'cube'");
    assert_fails(!!isnan(pcrem_table_number(table, 1000, 1)), 1, "no row 1000");
    assert_fails(!!isnan(pcrem_table_number(table, 0, 0)), 1, "'name' holds text");
    assert_fails(!pcrem_table_text(table, 0, 1), 1, "'square' holds numbers");
    assert_fails(!pcrem_table_text(table, 0, -1), 1, "no column -1");
    assert_fails(pcrem_table_row_count(nullptr), -1, "table is null");
    pcrem_table_destroy(&table);
    pcrem_table_destroy(&table);
    pcrem_table_destroy(nullptr);
}

TEST(a_table_that_could_not_be_made_fails_at_the_end) {
    pcrem_table *table = nullptr;
    pcr_table_add_column(nullptr, "name", true);
    pcr_table_add_text(nullptr, "text");
    pcr_table_add_number(nullptr, 1);
    assert_fails(pcr_table_finish(nullptr, &table), PCREM_ERR_MEMORY, "out of memory");
    assert_null(table);
}

TEST(a_caller_makes_a_table_column_by_column) {
    const char *names[] = {"importance", "variable"}, *texts[] = {nullptr, nullptr, "O2", "%s"};
    const double numbers[] = {0.75, 0.25, 0, 0};
    pcrem_table *table = nullptr;
    assert_ok(pcrem_table_create(2, 2, names, numbers, texts, &table));
    assert_near(pcrem_table_number(table, 1, 0), 0.25, 0);
    assert_string_equal(pcrem_table_text(table, 1, 1), "%s");
    pcrem_table_destroy(&table);
    assert_ok(pcrem_table_create(0, 2, names, nullptr, nullptr, &table));
    assert_int_equal(pcrem_table_column_count(table), 2);
    pcrem_table_destroy(&table);

    const pcrem_status wrong = PCREM_ERR_ARGUMENT;
    assert_fails(pcrem_table_create(2, 2, names, nullptr, texts, &table), wrong, "'importance' is");
    assert_fails(pcrem_table_create(4, 1, names, numbers, texts, &table), wrong, "neither");
    assert_fails(pcrem_table_create(1, 1, texts, numbers, nullptr, &table), wrong, "name is null");
    assert_fails(pcrem_table_create(2, 0, names, numbers, texts, &table), wrong, "0 columns");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_come_back_as_they_were_added),
        cmocka_unit_test(a_column_comes_back_whole),
        cmocka_unit_test(a_missing_cell_is_explained),
        cmocka_unit_test(a_caller_makes_a_table_column_by_column),
        cmocka_unit_test(a_table_that_could_not_be_made_fails_at_the_end),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
