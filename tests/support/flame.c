#include "flame.h"

#include "check.h"
#include "core/numbers.h"
#include "core/random.h"

static const char *const names[] = {"t",    "x",     "y",    "p",   "T",   "H2",
                                    "O2",   "H2O",   "OH",   "H",   "S_T", "S_H2",
                                    "S_O2", "S_H2O", "S_OH", "S_H", "D",   "rho"};
enum { N_COLUMNS = PCR_COUNT(names) };

static void fill_row(double time, double x, double y, double *row) {
    const double mixture = pcr_greater(0, 1.5 * x - 0.5), progress = y;
    const double burnt = 4 * mixture * (1 - mixture) * progress;
    const double rate = 50 * burnt * burnt * (1 - progress);
    const double temperature = 300 + 1800 * burnt + 100 * mixture;
    const double values[N_COLUMNS] = {time,
                                      x,
                                      y,
                                      101325,
                                      temperature,
                                      0.1 * mixture - 0.02 * burnt,
                                      0.23 * (1 - mixture) * (1 - mixture * progress),
                                      0.18 * burnt,
                                      0.01 * pow(burnt, 3),
                                      0.001 * burnt * burnt * mixture,
                                      1800 * rate,
                                      -0.02 * rate,
                                      -0.16 * rate,
                                      0.18 * rate,
                                      0.03 * burnt * burnt * rate,
                                      0.002 * burnt * mixture * rate,
                                      2e-5 * pow(temperature / 300, 1.7),
                                      352 / temperature};
    memcpy(row, values, sizeof values);
}

pcrem_dataset *test_flame(int64_t n_rows, int64_t seed) {
    double *rows = calloc((size_t)n_rows + 1, N_COLUMNS * sizeof *rows);
    check_that(rows, "out of memory");
    const uint64_t key = pcr_random((uint64_t)seed, 7);
    for (int64_t i = 0; i < n_rows; i++) {
        const int64_t snapshot = 20 * i / n_rows;
        fill_row(0.1 * (double)(snapshot + 1), pcr_random_unit(key, 2 * i),
                 pcr_random_unit(key, 2 * i + 1), rows + i * N_COLUMNS);
    }
    pcrem_dataset *borrowed = nullptr, *dataset = nullptr;
    assert_ok(pcrem_dataset_create(&borrowed));
    for (int k = 0; k < N_COLUMNS; k++)
        assert_ok(pcrem_dataset_borrow(borrowed, names[k], n_rows, PCREM_FLOAT64, rows + k,
                                       N_COLUMNS, nullptr, nullptr));
    assert_ok(pcrem_dataset_create(&dataset));
    assert_ok(pcrem_dataset_append(dataset, borrowed));
    pcrem_dataset_destroy(&borrowed);
    free(rows);
    return dataset;
}

pcrem_options *test_options(const char *settings) {
    pcrem_options *options = nullptr;
    assert_ok(pcrem_options_create(&options));
    char *copy = strdup(settings), *rest = copy;
    for (char *setting; (setting = strsep(&rest, " ")) && *setting;) {
        const char *key = strsep(&setting, "=");
        assert_ok(pcrem_options_set(options, key, setting));
    }
    free(copy);
    return options;
}
