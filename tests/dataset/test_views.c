#include "columns.h"

#include "../support/flame.h"
#include "core/numbers.h"
#include "core/random.h"

enum { N_ROWS = 20000 };
static double indices[N_ROWS], draws[N_ROWS], times[N_ROWS];

/* Each row knows its index. Its time is one of 100, unevenly spaced and in no order. */
static pcrem_dataset *numbered_rows(void) {
    for (int64_t i = 0; i < N_ROWS; i++) {
        indices[i] = (double)i;
        draws[i] = pcr_random_unit(1, (uint64_t)i);
        times[i] = pow((double)(i * 37 % 100), 2);
    }
    pcrem_dataset *data = new_dataset();
    lend(data, "row", N_ROWS, indices);
    lend(data, "draw", N_ROWS, draws);
    lend(data, "t", N_ROWS, times);
    return data;
}

TEST(nested_filters_match_a_plain_loop_from_any_row) {
    static const double shares[] = {0, 0.0005, 0.03, 0.5, 0.999, 1};
    static double expected[N_ROWS], found[N_ROWS];
    pcrem_dataset *data = numbered_rows(), *outer = nullptr, *inner = nullptr;
    assert_ok(pcrem_dataset_filter(data, "row", 700, 19000, &outer));
    for (int64_t s = 0; s < PCR_COUNT(shares); s++) {
        int64_t count = 0;
        for (int64_t i = 700; i <= 19000; i++)
            if (draws[i] <= shares[s])
                expected[count++] = (double)i;
        assert_ok(pcrem_dataset_filter(outer, "draw", -INFINITY, shares[s], &inner));
        assert_column(inner, "row", count, expected);
        for (int64_t first = 0; first < count; first += 1 + count / 200) {
            const int64_t n_rows = pcr_min(count - first, 1 + first * 7 % 2500);
            assert_ok(pcrem_dataset_read(inner, "row", first, n_rows, PCREM_FLOAT64, found, 1));
            assert_memory_equal(found, expected + first, (size_t)n_rows * sizeof *found);
        }
        pcrem_dataset_destroy(&inner);
    }
    pcrem_dataset_destroy(&outer);
    pcrem_dataset_destroy(&data);
}

TEST(a_sample_has_the_size_asked_and_favours_no_row) {
    enum { N_SEEDS = 4000 };
    pcrem_dataset *data = numbered_rows(), *ten = nullptr, *sample = nullptr;
    assert_ok(pcrem_dataset_filter(data, "row", 0, 9, &ten));
    double n_drawn[10] = {};
    for (int seed = 0; seed < N_SEEDS; seed++) {
        assert_ok(pcrem_dataset_sample(ten, 3, seed, &sample));
        assert_int_equal(pcrem_dataset_row_count(sample), 3);
        double *rows = column_of(sample, "row");
        assert_true(rows[0] < rows[1] && rows[1] < rows[2]);
        for (int i = 0; i < 3; i++)
            n_drawn[(int)rows[i]]++;
        free(rows);
        pcrem_dataset_destroy(&sample);
    }
    for (int row = 0; row < 10; row++)
        assert_near(n_drawn[row] / N_SEEDS, 0.3, 0.03);
    assert_ok(pcrem_dataset_sample(ten, 11, 0, &sample));
    assert_column(sample, "row", 10, indices);
    pcrem_dataset_destroy(&sample);
    pcrem_dataset_destroy(&ten);
    pcrem_dataset_destroy(&data);
}

/* Find each row's part, checking that it has exactly one, and the share of each part. */
static void divide(const char *settings, pcrem_rows *parts, double shares[4]) {
    pcrem_dataset *data = numbered_rows(), *view = nullptr;
    pcrem_options *options = test_options(settings);
    memset(parts, 0, N_ROWS * sizeof *parts);
    int64_t total = 0;
    for (pcrem_rows part = PCREM_ROWS_TRAINING; part <= PCREM_ROWS_HELD_OUT; part++) {
        assert_ok(pcrem_dataset_split(data, options, part, &view));
        const int64_t count = pcrem_dataset_row_count(view);
        double *rows = column_of(view, "row");
        for (int64_t i = 0; i < count; i++) {
            assert_int_equal(parts[(int64_t)rows[i]], 0);
            parts[(int64_t)rows[i]] = part;
        }
        total += count;
        shares[part] = (double)count / N_ROWS;
        free(rows);
        pcrem_dataset_destroy(&view);
    }
    assert_int_equal(total, N_ROWS);
    pcrem_options_destroy(&options);
    pcrem_dataset_destroy(&data);
}

static pcrem_rows parts[N_ROWS], other_parts[N_ROWS];

TEST(a_random_split_has_its_shares_and_follows_the_seed) {
    double shares[4];
    divide("seed=1", parts, shares);
    assert_near(shares[PCREM_ROWS_HELD_OUT], 0.2, 0.015);
    assert_near(shares[PCREM_ROWS_VALIDATION], 0.1, 0.01);
    divide("seed=1 recipe=paper", other_parts, shares);
    assert_near(shares[PCREM_ROWS_TRAINING], 0.5, 0.015);
    divide("seed=1", other_parts, shares);
    assert_memory_equal(parts, other_parts, sizeof parts);
    divide("seed=2", other_parts, shares);
    assert_memory_not_equal(parts, other_parts, sizeof parts);
}

TEST(the_last_times_or_rows_are_held_out) {
    double shares[4];
    divide("split=time", parts, shares);
    assert_near(shares[PCREM_ROWS_VALIDATION], 0.1, 0.01);
    divide("split=order test_share=0.5 validation_share=0.25", other_parts, shares);
    assert_near(shares[PCREM_ROWS_VALIDATION], 0.25, 0.01);
    for (int64_t i = 0; i < N_ROWS; i++) {
        assert_int_equal(parts[i] == PCREM_ROWS_HELD_OUT, times[i] >= 80 * 80);
        assert_int_equal(other_parts[i] == PCREM_ROWS_HELD_OUT, i >= N_ROWS / 2);
    }
}

static pcrem_status hold_out(const char *name, int64_t n_rows, const double *values,
                             const char *settings, int64_t *n_held) {
    pcrem_dataset *data = new_dataset(), *view = nullptr;
    pcrem_options *options = test_options(settings);
    lend(data, name, n_rows, values);
    const pcrem_status status = pcrem_dataset_split(data, options, PCREM_ROWS_HELD_OUT, &view);
    *n_held = view ? pcrem_dataset_row_count(view) : 0;
    pcrem_dataset_destroy(&view);
    pcrem_options_destroy(&options);
    pcrem_dataset_destroy(&data);
    return status;
}

TEST(two_times_or_one_for_each_row_can_be_split) {
    int64_t n_held = 0;
    assert_ok(hold_out("t", 3, (double[]){5, 1, 5}, "split=time", &n_held));
    assert_int_equal(n_held, 2);
    for (int64_t i = 0; i < N_ROWS; i++)
        times[i] = (double)-i;
    assert_ok(hold_out("t", N_ROWS, times, "split=time", &n_held));
    assert_int_equal(n_held, N_ROWS / 5);
}

/* Which of some groups of 100 rows the default split holds out whole; -1 if it parts any. */
static int64_t held_groups(const char *name, int64_t n_groups, bool with_x, const char *settings) {
    for (int64_t i = 0, group = 0; i < 100 * n_groups; i++, group = i / 100)
        times[i] = (double)group;
    pcrem_dataset *data = new_dataset(), *view = nullptr;
    pcrem_options *options = test_options(settings);
    lend(data, name, 100 * n_groups, times);
    if (with_x)
        lend(data, "x", 100 * n_groups, times);
    assert_ok(pcrem_dataset_split(data, options, PCREM_ROWS_HELD_OUT, &view));
    int64_t groups = 0, n_held = pcrem_dataset_row_count(view);
    for (int64_t row = 0; row < n_held; row++) {
        double group = 0;
        assert_ok(pcrem_dataset_read(view, name, row, 1, PCREM_FLOAT64, &group, 1));
        groups |= INT64_C(1) << (int)group;
    }
    pcrem_dataset_destroy(&view);
    pcrem_options_destroy(&options);
    pcrem_dataset_destroy(&data);
    return n_held == INT64_C(100) * __builtin_popcountll((uint64_t)groups) ? groups : -1;
}

TEST(many_cases_or_snapshots_are_held_out_whole) {
    const int64_t cases = held_groups("case", 25, false, "");
    assert_int_equal(__builtin_popcountll((uint64_t)cases), 5);
    assert_int_equal(cases & cases >> 1, 0); /* no neighbours in the sweep */
    assert_int_not_equal(held_groups("case", 25, false, "seed=1"), cases);
    assert_int_equal(held_groups("t", 25, true, ""), 0x1f << 20);
    assert_int_equal(held_groups("t", 25, false, ""), -1);
    assert_int_equal(held_groups("case", 9, false, ""), -1);
    assert_int_equal(held_groups("case", 25, false, "split=random"), -1);
    assert_int_equal(held_groups("case", 25, false, "recipe=paper"), -1);
    assert_true(held_groups("case", 2, false, "split=case") > 0);
}

TEST(impossible_splits_are_refused) {
    const double zeros[] = {0.0, -0.0}, mostly_late[] = {0, 1, 1, 1};
    int64_t n = 0;
    assert_fails(hold_out("T", 4, mostly_late, "split=time", &n), PCREM_ERR_DATA, "no column 't'");
    assert_fails(hold_out("t", 2, zeros, "split=time", &n), PCREM_ERR_DATA, "two times or more");
    assert_fails(hold_out("t", 2, zeros, "test_share=0.7 validation_share=0.3", &n),
                 PCREM_ERR_ARGUMENT, "no training rows");
    assert_fails(hold_out("t", 4, mostly_late, "split=time validation_share=0.3", &n),
                 PCREM_ERR_ARGUMENT, "no training rows");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_filters_match_a_plain_loop_from_any_row),
        cmocka_unit_test(a_sample_has_the_size_asked_and_favours_no_row),
        cmocka_unit_test(a_random_split_has_its_shares_and_follows_the_seed),
        cmocka_unit_test(the_last_times_or_rows_are_held_out),
        cmocka_unit_test(two_times_or_one_for_each_row_can_be_split),
        cmocka_unit_test(many_cases_or_snapshots_are_held_out_whole),
        cmocka_unit_test(impossible_splits_are_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
