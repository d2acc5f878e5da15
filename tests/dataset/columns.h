/* Shorthands for putting columns into a dataset and getting them out. */
#ifndef TESTS_DATASET_COLUMNS_H
#define TESTS_DATASET_COLUMNS_H

#include "../support/check.h"

static inline pcrem_dataset *new_dataset(void) {
    pcrem_dataset *dataset = nullptr;
    assert_ok(pcrem_dataset_create(&dataset));
    return dataset;
}

static inline void lend(pcrem_dataset *dataset, const char *name, int64_t n_rows,
                        const double *values) {
    assert_ok(
        pcrem_dataset_borrow(dataset, name, n_rows, PCREM_FLOAT64, values, 1, nullptr, nullptr));
}

/* To be freed. */
static inline double *column_of(const pcrem_dataset *dataset, const char *name) {
    const int64_t n_rows = pcrem_dataset_row_count(dataset);
    double *values = calloc((size_t)n_rows + 1, sizeof *values);
    check_that(values, "out of memory");
    assert_ok(pcrem_dataset_read(dataset, name, 0, n_rows, PCREM_FLOAT64, values, 1));
    return values;
}

static inline void assert_column(const pcrem_dataset *dataset, const char *name, int64_t n_rows,
                                 const double *expected) {
    assert_int_equal(pcrem_dataset_row_count(dataset), n_rows);
    double *values = column_of(dataset, name);
    assert_memory_equal(values, expected, (size_t)n_rows * sizeof *values);
    free(values);
}

#endif
