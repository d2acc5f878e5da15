#include "../support/check.h"
#include "../support/flame.h"
#include "core/numbers.h"
#include "core/random.h"
#include "pca/pca.h"

#include <fenv.h>
#include <stdio.h>

enum { N_ROWS = 40001, N_VARIABLES = 4 }; /* three tasks, the last of them short */
static const char *const names[N_VARIABLES] = {"T", "O2", "H2O", "OH"};
static double data[N_VARIABLES][N_ROWS];

/* Correlated, skewed and drifting, so that blocks differ in every moment. */
static void fill_data(void) {
    for (uint64_t i = 0; i < N_ROWS; i++) {
        const double a = pcr_random_unit(1, i), b = pcr_random_unit(2, i), drift = (double)i / 4e4;
        data[0][i] = 300 + 1500 * a * a + 400 * drift;
        data[1][i] = 0.23 * (1 - a) + 0.05 * b;
        data[2][i] = 0.1 * a * b + 0.02 * drift * drift;
        data[3][i] = 0.01 * pow(pcr_random_unit(3, i) * a, 4) - 1e-9;
    }
}

static pcrem_status fit(int64_t n_rows, const char *settings, pcrem_pca **pca) {
    pcrem_dataset *dataset = nullptr;
    pcrem_options *options = test_options(settings);
    assert_ok(pcrem_dataset_create(&dataset));
    for (int k = 0; k < N_VARIABLES; k++)
        assert_ok(pcrem_dataset_borrow(dataset, names[k], n_rows, PCREM_FLOAT64, data[k], 1,
                                       nullptr, nullptr));
    feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
    const pcrem_status status = pcrem_pca_fit(dataset, options, pca);
    fedisableexcept(FE_ALL_EXCEPT);
    pcrem_dataset_destroy(&dataset);
    pcrem_options_destroy(&options);
    return status;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_by_sorting(const double *values, int64_t n_rows) {
    static double sorted[N_ROWS];
    memcpy(sorted, values, (size_t)n_rows * sizeof *values);
    qsort(sorted, (size_t)n_rows, sizeof *sorted, compare);
    return (sorted[(n_rows - 1) / 2] + sorted[n_rows / 2]) / 2;
}

static double mean_power(const double *values, double about, int power) {
    long double sum = 0;
    for (int64_t i = 0; i < N_ROWS; i++) {
        long double term = 1;
        for (int p = 0; p < power; p++)
            term *= values[i] - about;
        sum += term;
    }
    return (double)(sum / N_ROWS);
}

/* The scores must be uncorrelated, with the eigenvalues as their variances, and the loadings
 * orthonormal. That defines the basis but for its signs. */
static void check_eigenvectors(const pcrem_pca *pca) {
    static double scores[N_VARIABLES][N_ROWS];
    assert_ok(pcrem_pca_project(pca, N_ROWS, PCREM_FLOAT64, data, 1, N_ROWS, scores, 1, N_ROWS));
    for (int64_t a = 0; a < pca->n_pcs; a++) {
        for (int64_t b = 0; b <= a; b++) {
            long double covariance = 0, dot = 0;
            for (int64_t i = 0; i < N_ROWS; i++)
                covariance += scores[a][i] * scores[b][i] / (N_ROWS - 1);
            for (int64_t k = 0; k < N_VARIABLES; k++)
                dot += pca->loadings[k * pca->n_pcs + a] * pca->loadings[k * pca->n_pcs + b];
            assert_near((double)covariance, a == b ? pca->eigenvalues[a] : 0,
                        1e-12 * pca->eigenvalues[0]);
            assert_near((double)dot, a == b, 1e-13);
        }
        double largest = 0;
        for (int64_t k = 0; k < N_VARIABLES; k++)
            if (fabs(pca->loadings[k * pca->n_pcs + a]) > fabs(largest))
                largest = pca->loadings[k * pca->n_pcs + a];
        assert_true(largest > 0);
        assert_true(a == 0 || pca->eigenvalues[a] <= pca->eigenvalues[a - 1]);
    }
}

TEST(every_scaling_agrees_with_two_plain_passes) {
    static const char *const scalings[] = {
        "-1to1",  "0to1",   "none",  "auto",  "std", "pareto", "variance", "vast",   "vast_2",
        "vast_3", "vast_4", "range", "level", "max", "median", "poisson",  "l2-norm"};
    pcrem_pca *fits[PCR_COUNT(scalings)];
    fill_data();
    for (int64_t i = 0; i < PCR_COUNT(scalings); i++) {
        char settings[64];
        snprintf(settings, sizeof settings, "pcs=4 scaling=%s", scalings[i]);
        assert_ok(fit(N_ROWS, settings, &fits[i]));
        check_eigenvectors(fits[i]);
    }
    for (int k = 0; k < N_VARIABLES; k++) {
        double low = INFINITY, high = -INFINITY;
        for (int64_t i = 0; i < N_ROWS; i++)
            low = fmin(low, data[k][i]), high = fmax(high, data[k][i]);
        const double mean = mean_power(data[k], 0, 1), s2 = mean_power(data[k], mean, 2);
        const double s = sqrt(s2), s2k2 = s2 * pow(mean_power(data[k], mean, 4) / s2 / s2, 2);
        const double range = high - low, median = median_by_sorting(data[k], N_ROWS);
        const double norm = sqrt(N_ROWS * mean_power(data[k], 0, 2)), shifted = mean + 0x1p-52;
        const double scales[PCR_COUNT(scalings)] = {range / 2,
                                                    range,
                                                    1,
                                                    s,
                                                    s,
                                                    sqrt(s),
                                                    s2,
                                                    s2 / shifted,
                                                    s2k2 / shifted,
                                                    s2k2 / high,
                                                    s2k2 / range,
                                                    range,
                                                    mean,
                                                    high,
                                                    median,
                                                    sqrt(mean),
                                                    norm};
        for (int64_t i = 0; i < PCR_COUNT(scalings); i++) {
            assert_near(fits[i]->scale[k] / scales[i], 1, 1e-12);
            assert_near(fits[i]->center[k], mean, 1e-13 * range);
            assert_true(fits[i]->minimum[k] == low && fits[i]->maximum[k] == high);
        }
    }
    for (int64_t i = 0; i < PCR_COUNT(scalings); i++)
        pcrem_pca_destroy(&fits[i]);
}

TEST(without_recentring_the_moments_are_about_the_scalings_own_centre) {
    pcrem_pca *middle = nullptr, *least = nullptr;
    fill_data();
    assert_ok(fit(N_ROWS, "pcs=4 recenter=false", &middle));
    assert_ok(fit(N_ROWS, "pcs=4 recenter=false scaling=0to1", &least));
    assert_near(middle->center[0], (middle->minimum[0] + middle->maximum[0]) / 2, 0);
    assert_near(least->center[0], least->minimum[0], 0);
    check_eigenvectors(middle);
    check_eigenvectors(least);
    pcrem_pca_destroy(&middle);
    pcrem_pca_destroy(&least);
}

TEST(medians_are_exact_with_ties_signs_and_any_count) {
    static const int64_t counts[] = {5, 6, 1000, 40000, N_ROWS};
    for (uint64_t i = 0; i < N_ROWS; i++) {
        const double u = pcr_random_unit(4, i);
        data[0][i] = i % 2 ? 300 : 2000;
        data[1][i] = (u - 0.7) * pow(10, -40 * pcr_random_unit(5, i));
        data[2][i] = i < 2 ? (double)i * 1e30 - 1e29 : 1 + floor(u * 50) * 0x1p-52;
        data[3][i] = i % 4 ? 1 + u : i % 8 ? 0.0 : -0.0;
    }
    for (int64_t i = 0; i < PCR_COUNT(counts); i++) {
        pcrem_pca *pca = nullptr;
        assert_ok(fit(counts[i], "scaling=median threads=3", &pca));
        for (int k = 0; k < N_VARIABLES; k++)
            assert_near(pca->scale[k], median_by_sorting(data[k], counts[i]), 0);
        pcrem_pca_destroy(&pca);
    }
}

TEST(a_large_offset_costs_no_digits) {
    pcrem_pca *near = nullptr, *far = nullptr;
    fill_data();
    for (int64_t i = 0; i < N_ROWS; i++)
        data[0][i] = (data[0][i] + 1e12) - 1e12;
    assert_ok(fit(N_ROWS, "pcs=4", &near));
    for (int64_t i = 0; i < N_ROWS; i++)
        data[0][i] += 1e12;
    assert_ok(fit(N_ROWS, "pcs=4", &far));
    for (int j = 0; j < N_VARIABLES; j++)
        assert_near(far->eigenvalues[j] / near->eigenvalues[j], 1, 1e-13);
    pcrem_pca_destroy(&near);
    pcrem_pca_destroy(&far);
}

TEST(threads_change_no_bit) {
    pcrem_pca *one = nullptr, *three = nullptr;
    fill_data();
    assert_ok(fit(N_ROWS, "pcs=4 scaling=vast_2", &one));
    assert_ok(fit(N_ROWS, "pcs=4 scaling=vast_2 threads=3", &three));
    assert_memory_equal(one->center, three->center, sizeof(double[N_VARIABLES]));
    assert_memory_equal(one->projection, three->projection, sizeof(double[N_VARIABLES][4]));
    pcrem_pca_destroy(&one);
    pcrem_pca_destroy(&three);
}

TEST(a_share_of_variance_keeps_the_fewest_pcs_that_reach_it) {
    pcrem_pca *all = nullptr;
    pcrem_table *spectrum = nullptr;
    fill_data();
    assert_ok(fit(N_ROWS, "variance=1", &all));
    assert_int_equal(pcrem_pca_pc_count(all), N_VARIABLES);
    assert_ok(pcrem_pca_variance(all, &spectrum));
    assert_near(pcrem_table_number(spectrum, 3, 2), 1, 0);
    for (int above = 0; above < 2; above++) {
        pcrem_pca *pca = nullptr;
        char settings[64];
        snprintf(settings, sizeof settings, "variance=%.17g",
                 pcrem_table_number(spectrum, 1, 2) + above * 1e-9);
        assert_ok(fit(N_ROWS, settings, &pca));
        assert_int_equal(pcrem_pca_pc_count(pca), 2 + above);
        pcrem_pca_destroy(&pca);
    }
    pcrem_table_destroy(&spectrum);
    pcrem_pca_destroy(&all);
}

TEST(a_column_that_is_constant_to_rounding_keeps_its_place) {
    static const double pairs[][2] = {
        {0.23, 0.23}, {0, 0}, {0.77, 0.77 + 1e-15}, {0.75, 0.75 + 0x1p-24}, {0, 1e-200}};
    for (int64_t p = 0; p < PCR_COUNT(pairs); p++) {
        pcrem_pca *pca = nullptr;
        fill_data();
        for (int64_t i = 0; i < N_ROWS; i++)
            data[1][i] = pairs[p][i % 2];
        assert_fails(fit(N_ROWS, "pcs=4", &pca), PCREM_ERR_DATA, "the 3 variables that vary");
        assert_ok(fit(N_ROWS, "pcs=3", &pca));
        assert_int_equal(pca->n_eigenvalues, 3);
        assert_true(pca->minimum[1] == pca->maximum[1]);
        assert_near(pca->center[1], pairs[p][0], pairs[p][1] - pairs[p][0]);
        for (int j = 0; j < 3; j++)
            assert_near(pca->loadings[3 + j], 0, 0);
        check_eigenvectors(pca);
        pcrem_pca_destroy(&pca);
    }
}

TEST(data_that_cannot_serve_is_explained) {
    pcrem_pca *pca = nullptr;
    fill_data();
    assert_fails(fit(4, "", &pca), PCREM_ERR_DATA, "too few rows");
    assert_fails(fit(100, "pcs=5", &pca), PCREM_ERR_DATA, "5 PCs are more than the 4 variables");
    assert_fails(fit(100, "variables=T,CO", &pca), PCREM_ERR_DATA, "CO");
    data[2][20000] = NAN;
    assert_fails(fit(N_ROWS, "threads=2", &pca), PCREM_ERR_DATA, "H2O");
    data[2][20000] = 1e200;
    assert_fails(fit(N_ROWS, "", &pca), PCREM_ERR_DATA, "'H2O' runs from");
    memset(data[3], 0, sizeof data[3]);
    data[3][7] = -1e-6;
    assert_fails(fit(100, "scaling=median", &pca), PCREM_ERR_DATA,
                 "median cannot serve column 'OH'");
    assert_fails(fit(100, "scaling=poisson", &pca), PCREM_ERR_DATA, "divide by nan");
    assert_fails(fit(100, "scaling=vast_3", &pca), PCREM_ERR_DATA, "divide by inf");
    memset(data, 0, sizeof data);
    assert_fails(fit(100, "", &pca), PCREM_ERR_DATA, "every variable of the state is constant");
    assert_fails(pcrem_pca_fit(nullptr, nullptr, &pca), PCREM_ERR_ARGUMENT, "dataset is null");
    assert_null(pca);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scaling_agrees_with_two_plain_passes),
        cmocka_unit_test(without_recentring_the_moments_are_about_the_scalings_own_centre),
        cmocka_unit_test(medians_are_exact_with_ties_signs_and_any_count),
        cmocka_unit_test(a_large_offset_costs_no_digits),
        cmocka_unit_test(threads_change_no_bit),
        cmocka_unit_test(a_share_of_variance_keeps_the_fewest_pcs_that_reach_it),
        cmocka_unit_test(a_column_that_is_constant_to_rounding_keeps_its_place),
        cmocka_unit_test(data_that_cannot_serve_is_explained),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
