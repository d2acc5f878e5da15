#include "columns.h"

#include "../support/flame.h"
#include "dataset/handle.h"

static void count_release(void *count) { ++*(int *)count; }

TEST(any_layout_is_borrowed_and_read) {
    const float matrix[3][2] = {{1, 10}, {2, 20}, {3, 30}};
    pcrem_dataset *data = new_dataset();
    assert_ok(
        pcrem_dataset_borrow(data, "a", 3, PCREM_FLOAT32, &matrix[0][1], 2, nullptr, nullptr));
    assert_ok(
        pcrem_dataset_borrow(data, "b", 3, PCREM_FLOAT32, &matrix[2][0], -2, nullptr, nullptr));
    assert_ok(
        pcrem_dataset_borrow(data, "c", 3, PCREM_FLOAT32, &matrix[1][0], 0, nullptr, nullptr));
    assert_column(data, "a", 3, (double[]){10, 20, 30});
    assert_column(data, "b", 3, (double[]){3, 2, 1});
    assert_column(data, "c", 3, (double[]){2, 2, 2});
    float backwards[3] = {};
    assert_ok(pcrem_dataset_read(data, "A", 1, 2, PCREM_FLOAT32, backwards + 2, -2));
    assert_memory_equal(backwards, ((float[]){30, 0, 20}), sizeof backwards);
    pcrem_dataset_destroy(&data);
}

TEST(borrowed_headings_are_interpreted_for_a_views_own_rows) {
    const double celsius[] = {0, 100, 200}, oxygen[] = {0.25, 0.125, 0};
    pcrem_dataset *data = new_dataset(), *part = nullptr, *view = nullptr;
    assert_fails(pcrem_dataset_interpret(data, nullptr, &view), PCREM_ERR_DATA, "has no columns");
    lend(data, "Temp [C]", 3, celsius);
    lend(data, "Y(O2)", 3, oxygen);
    pcrem_options *options = test_options("pressure=2e5");
    assert_ok(pcrem_dataset_filter(data, "Y(O2)", 0, 0.2, &part));
    assert_ok(pcrem_dataset_interpret(part, options, &view));
    pcrem_dataset_destroy(&data);
    pcrem_dataset_destroy(&part);
    assert_column(view, "T", 2, (double[]){100 + 273.15, 200 + 273.15});
    assert_column(view, "O2", 2, oxygen + 1);
    assert_column(view, "p", 2, (double[]){2e5, 2e5});
    pcrem_dataset_destroy(&view);
    pcrem_options_destroy(&options);
}

TEST(an_array_is_released_once_after_its_last_view) {
    const double values[] = {1, 2};
    int n_releases = 0;
    pcrem_dataset *data = new_dataset(), *view = nullptr;
    assert_ok(
        pcrem_dataset_borrow(data, "T", 2, PCREM_FLOAT64, values, 1, count_release, &n_releases));
    assert_fails(
        pcrem_dataset_borrow(data, "T", 2, PCREM_FLOAT64, values, 1, count_release, &n_releases),
        PCREM_ERR_DATA, "'T' is repeated");
    assert_fails(
        pcrem_dataset_borrow(data, "H", 1, PCREM_FLOAT64, values, 1, count_release, &n_releases),
        PCREM_ERR_DATA, "'H' has 1 rows, but 'T' has 2");
    assert_ok(pcrem_dataset_sample(data, 1, 0, &view));
    pcrem_dataset_destroy(&data);
    assert_int_equal(n_releases, 0);
    pcrem_dataset_destroy(&view);
    assert_int_equal(n_releases, 1);
}

TEST(bad_values_are_named_by_their_original_row_without_a_trap) {
    uint32_t floats[3000] = {[2500] = 0x7fa00000}; /* a signalling NaN */
    double doubles[3000] = {[1200] = -INFINITY}, keys[3000] = {[1200] = 1e300, [2500] = 1}, out[2];
    pcrem_dataset *data = new_dataset(), *view = nullptr;
    assert_ok(pcrem_dataset_borrow(data, "OH", 3000, PCREM_FLOAT32, floats, 1, nullptr, nullptr));
    lend(data, "T", 3000, doubles);
    lend(data, "key", 3000, keys);
    feclearexcept(FE_ALL_EXCEPT);
    assert_ok(pcrem_dataset_filter(data, "key", 1, INFINITY, &view));
    assert_fails(pcrem_dataset_read(view, "OH", 0, 2, PCREM_FLOAT64, out, 1), PCREM_ERR_DATA,
                 "'OH' has NaN in row 2500");
    assert_fails(pcrem_dataset_read(view, "T", 0, 2, PCREM_FLOAT64, out, 1), PCREM_ERR_DATA,
                 "'T' has infinity in row 1200");
    assert_fails(pcrem_dataset_read(view, "key", 0, 2, PCREM_FLOAT32, out, 1), PCREM_ERR_DATA,
                 "too large for a float");
    assert_false(fetestexcept(FE_INVALID | FE_OVERFLOW | FE_DIVBYZERO));
    pcrem_dataset_destroy(&view);
    pcrem_dataset_destroy(&data);
}

static pcrem_status append_pair(pcrem_dataset *data, const char *first, const char *second,
                                pcrem_type type, const void *values) {
    pcrem_dataset *snapshot = new_dataset();
    assert_ok(pcrem_dataset_borrow(snapshot, first, 1, type, values, 1, nullptr, nullptr));
    assert_ok(pcrem_dataset_borrow(snapshot, second, 1, type,
                                   (const char *)values + pcr_type_size(type), 1, nullptr,
                                   nullptr));
    const pcrem_status status = pcrem_dataset_append(data, snapshot);
    pcrem_dataset_destroy(&snapshot);
    return status;
}

TEST(appending_matches_names_widens_and_spares_views) {
    pcrem_dataset *data = new_dataset(), *view = nullptr;
    assert_ok(append_pair(data, "a", "b", PCREM_FLOAT32, (float[]){1, 10}));
    assert_ok(append_pair(data, "b", "a", PCREM_FLOAT32, (float[]){20, 2}));
    assert_int_equal(pcr_column_type(data, 0), PCREM_FLOAT32);
    assert_ok(pcrem_dataset_select(data, 1, (const char *[]){"b"}, &view));
    assert_ok(append_pair(data, "a", "b", PCREM_FLOAT64, (double[]){0.1, 30}));
    assert_ok(pcrem_dataset_append(data, data));
    assert_ok(pcrem_dataset_append(data, data));
    assert_column(data, "a", 12, (double[]){1, 2, 0.1, 1, 2, 0.1, 1, 2, 0.1, 1, 2, 0.1});
    assert_fails(pcrem_dataset_append(view, view), PCREM_ERR_ARGUMENT, "a view");
    pcrem_dataset_destroy(&data);
    assert_column(view, "b", 2, (double[]){10, 20});
    pcrem_dataset_destroy(&view);
}

TEST(a_failed_append_changes_nothing) {
    pcrem_dataset *data = new_dataset();
    assert_fails(append_pair(data, "x", "y", PCREM_FLOAT64, (double[]){1, NAN}), PCREM_ERR_DATA,
                 "'y' has NaN");
    assert_int_equal(pcrem_dataset_column_count(data), 0);
    assert_ok(append_pair(data, "a", "b", PCREM_FLOAT64, (double[]){1, 2}));
    assert_fails(append_pair(data, "a", "b", PCREM_FLOAT64, (double[]){3, NAN}), PCREM_ERR_DATA,
                 "'b' has NaN");
    assert_fails(append_pair(data, "a", "c", PCREM_FLOAT64, (double[]){3, 4}), PCREM_ERR_DATA,
                 "no column 'b'");
    assert_column(data, "a", 1, (double[]){1});
    pcrem_dataset_destroy(&data);
}

TEST(appending_moves_a_column_only_when_it_doubles) {
    pcrem_dataset *data = new_dataset();
    int64_t n_moves = 0, room = 0;
    for (int i = 0; i < 4096; i++) {
        assert_ok(append_pair(data, "a", "b", PCREM_FLOAT64, (double[]){i, 0}));
        n_moves += pcr_column_of(data, 0)->room != room;
        room = pcr_column_of(data, 0)->room;
    }
    assert_int_equal(n_moves, 13);
    pcrem_dataset_destroy(&data);
}

TEST(the_summary_matches_a_plain_loop_on_any_threads) {
    enum { N_ROWS = 40000 };
    pcrem_dataset *data = test_flame(N_ROWS, 1);
    pcrem_options *options = test_options("threads=3");
    pcrem_table *table = nullptr, *threaded = nullptr;
    assert_ok(pcrem_dataset_summary(data, nullptr, &table));
    assert_ok(pcrem_dataset_summary(data, options, &threaded));
    for (int64_t k = 0; k < pcrem_dataset_column_count(data); k++) {
        double *values = column_of(data, pcrem_table_text(table, k, 0));
        double least = INFINITY, greatest = -INFINITY, sum = 0;
        for (int64_t i = 0; i < N_ROWS; i++) {
            least = fmin(least, values[i]);
            greatest = fmax(greatest, values[i]);
            sum += values[i];
        }
        assert_near(pcrem_table_number(table, k, 2), least, 0);
        assert_near(pcrem_table_number(table, k, 3), sum / N_ROWS, 1e-11 * (greatest - least));
        assert_near(pcrem_table_number(table, k, 4), greatest, 0);
        assert_near(pcrem_table_number(threaded, k, 3), pcrem_table_number(table, k, 3), 0);
        free(values);
    }
    assert_string_equal(pcrem_table_text(table, 16, 1), "diffusivity");
    pcrem_table_destroy(&table);
    pcrem_table_destroy(&threaded);
    pcrem_options_destroy(&options);
    pcrem_dataset_destroy(&data);
}

TEST(wrong_calls_are_refused) {
    pcrem_dataset *data = test_flame(5, 0), *view = nullptr;
    double out[8];
    assert_fails(pcrem_dataset_read(data, "T", 3, 3, PCREM_FLOAT64, out, 1), PCREM_ERR_ARGUMENT,
                 "has 5");
    assert_fails(pcrem_dataset_read(data, "T", INT64_MAX, 1, PCREM_FLOAT32, out, 1),
                 PCREM_ERR_ARGUMENT, "has 5");
    assert_fails(pcrem_dataset_read(data, "H20", 0, 1, PCREM_FLOAT64, out, 1), PCREM_ERR_DATA,
                 "no column 'H20'; the nearest is 'H2");
    assert_fails(pcrem_dataset_read(nullptr, "T", 0, 1, PCREM_FLOAT64, out, 1), PCREM_ERR_ARGUMENT,
                 "null");
    assert_fails(pcrem_dataset_borrow(data, "", 5, PCREM_FLOAT64, out, 1, nullptr, nullptr),
                 PCREM_ERR_DATA, "UTF-8");
    assert_fails(pcrem_dataset_select(data, 2, (const char *[]){"OH", "oh"}, &view), PCREM_ERR_DATA,
                 "repeated");
    assert_fails(pcrem_dataset_filter(data, "T", NAN, 1, &view), PCREM_ERR_ARGUMENT, "not a range");
    assert_fails(pcrem_dataset_sample(data, -1, 0, &view), PCREM_ERR_ARGUMENT, "negative");
    assert_null(pcrem_dataset_column_name(data, 18));
    assert_int_equal(pcrem_dataset_row_count(nullptr), -1);
    pcrem_dataset_destroy(&data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_layout_is_borrowed_and_read),
        cmocka_unit_test(borrowed_headings_are_interpreted_for_a_views_own_rows),
        cmocka_unit_test(an_array_is_released_once_after_its_last_view),
        cmocka_unit_test(bad_values_are_named_by_their_original_row_without_a_trap),
        cmocka_unit_test(appending_matches_names_widens_and_spares_views),
        cmocka_unit_test(a_failed_append_changes_nothing),
        cmocka_unit_test(appending_moves_a_column_only_when_it_doubles),
        cmocka_unit_test(the_summary_matches_a_plain_loop_on_any_threads),
        cmocka_unit_test(wrong_calls_are_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
