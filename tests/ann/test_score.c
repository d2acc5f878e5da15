/* Metrics, against their definitions. */
#include "../dataset/columns.h"
#include "../support/fit.h"
#include "../support/flame.h"

#include "core/numbers.h"

enum { N_ROWS = 45000 }; /* the larger parts take several tasks */

static pcrem_dataset *data;
static pcrem_ensemble *ensemble;

static int set_up(void **) {
    data = test_flame(N_ROWS, 4);
    ensemble = test_ensemble(data, "steps=20 hidden=6 pcs=2 seed=9");
    return 0;
}

static int tear_down(void **) {
    pcrem_ensemble_destroy(&ensemble);
    pcrem_dataset_destroy(&data);
    return 0;
}

static double range_of(const double *values, int64_t count) {
    double low = INFINITY, high = -INFINITY;
    for (int64_t i = 0; i < count; i++) {
        low = fmin(low, values[i]);
        high = fmax(high, values[i]);
    }
    return high - low;
}

static void assert_figures(const pcrem_table *metrics, const char *target, const char *units,
                           const char *subset, double scale, int64_t count, const double *truth,
                           const double *guess) {
    const double n = (double)count;
    double mean = 0, squares = 0, spread = 0, absolute = 0, largest = 0, size = 0;
    for (int64_t i = 0; i < count; i++)
        mean += truth[i] / n;
    for (int64_t i = 0; i < count; i++) {
        squares += (guess[i] - truth[i]) * (guess[i] - truth[i]);
        spread += (truth[i] - mean) * (truth[i] - mean);
        absolute += fabs(guess[i] - truth[i]);
        largest = fmax(largest, fabs(guess[i] - truth[i]));
        size += fabs(truth[i]);
    }
    const struct {
        const char *name;
        double value;
    } figures[] = {{"rmse", scale * sqrt(squares / n)},
                   {"nrmse", sqrt(squares / n) / range_of(truth, count)},
                   {"mae", scale * absolute / n},
                   {"r2", 1 - squares / spread},
                   {"max_ae", scale * largest},
                   {"relative_l1", absolute / size},
                   {"rows", n}};
    for (int64_t k = 0; k < PCR_COUNT(figures); k++)
        assert_near(test_metric(metrics, target, units, subset, figures[k].name), figures[k].value,
                    1e-7 * fabs(figures[k].value));
}

static void check_subset(const pcrem_table *metrics, const char *subset,
                         const pcrem_dataset *rows) {
    pcrem_dataset *predicted, *reference, *everything;
    assert_ok(pcrem_ensemble_predict(ensemble, rows, nullptr, &predicted));
    assert_ok(pcrem_ensemble_reference(ensemble, rows, nullptr, &reference));
    assert_ok(pcrem_ensemble_reference(ensemble, data, nullptr, &everything));
    const int64_t count = pcrem_dataset_row_count(rows);
    for (int64_t t = 0; t < pcrem_dataset_column_count(predicted); t++) {
        const char *target = pcrem_dataset_column_name(predicted, t);
        double *truth = column_of(reference, target), *guess = column_of(predicted, target);
        double *all = column_of(everything, target);
        assert_figures(metrics, target, "physical", subset, 1, count, truth, guess);
        assert_figures(metrics, target, "scaled", subset, 2 / range_of(all, N_ROWS), count, truth,
                       guess);
        free(truth);
        free(guess);
        free(all);
    }
    pcrem_dataset_destroy(&predicted);
    pcrem_dataset_destroy(&reference);
    pcrem_dataset_destroy(&everything);
}

TEST(every_figure_of_every_part_matches_plain_loops) {
    pcrem_options *options = test_options("seed=9 threads=3");
    for (int part = PCREM_ROWS_ALL; part <= PCREM_ROWS_HELD_OUT; part++) {
        pcrem_dataset *rows, *hot;
        pcrem_table *metrics;
        assert_ok(pcrem_ensemble_score(ensemble, data, part, options, &metrics));
        assert_ok(pcrem_dataset_split(data, options, part, &rows));
        assert_ok(pcrem_dataset_filter(rows, "T", 500, INFINITY, &hot));
        check_subset(metrics, "all", rows);
        check_subset(metrics, "hot", hot);
        pcrem_table_destroy(&metrics);
        pcrem_dataset_destroy(&rows);
        pcrem_dataset_destroy(&hot);
    }
    pcrem_options_destroy(&options);
}

TEST(other_data_can_be_scored_only_as_a_whole) {
    pcrem_dataset *other = test_flame(100, 5), *empty;
    pcrem_table *metrics;
    assert_ok(pcrem_ensemble_score(ensemble, other, PCREM_ROWS_ALL, nullptr, &metrics));
    assert_near(test_metric(metrics, "T", "scaled", "all", "rows"), 100, 0);
    pcrem_table_destroy(&metrics);
    assert_fails(pcrem_ensemble_score(ensemble, other, PCREM_ROWS_HELD_OUT, nullptr, &metrics),
                 PCREM_ERR_DATA, "45000 rows, not this one of 100");
    assert_ok(pcrem_dataset_filter(other, "T", 0, 1, &empty));
    assert_fails(pcrem_ensemble_score(ensemble, empty, PCREM_ROWS_ALL, nullptr, &metrics),
                 PCREM_ERR_DATA, "no rows");
    test_set_column(&other, "S_OH", nullptr);
    assert_fails(pcrem_ensemble_score(ensemble, other, PCREM_ROWS_ALL, nullptr, &metrics),
                 PCREM_ERR_DATA, "S_OH");
    pcrem_dataset_destroy(&empty);
    pcrem_dataset_destroy(&other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_figure_of_every_part_matches_plain_loops),
        cmocka_unit_test(other_data_can_be_scored_only_as_a_whole),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
