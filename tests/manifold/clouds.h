/* Data for the manifold's tests. */
#ifndef TESTS_MANIFOLD_CLOUDS_H
#define TESTS_MANIFOLD_CLOUDS_H

#include "../support/check.h"
#include "core/numbers.h"
#include "core/text.h"
#include "dataset/dataset.h"

#include <stdio.h>

/* Options from "key=value" words; a later word overrides an earlier one. */
static inline pcrem_options *parse_options(const char *common, const char *own) {
    char words[512], *rest = nullptr;
    pcr_format(words, sizeof words, "%s %s", common, own);
    pcrem_options *options = nullptr;
    assert_ok(pcrem_options_create(&options));
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(nullptr, " ", &rest)) {
        char *value = word + strcspn(word, "=");
        *value++ = '\0';
        assert_ok(pcrem_options_set(options, word, value));
    }
    return options;
}

static inline double fractional(double x) { return x - floor(x); }

/* The options under which PCAfold 2.2.0 gave the tests' values for the lattice. */
#define LATTICE "targets=y1,y2 bandwidths=25 min_bandwidth=1e-3 max_bandwidth=10"
#define LATTICE_STATE LATTICE " variables=x0,x1,x2,x3,x4,x5 scaling=auto pcs=2 source_targets=plain"

/* Rows of a quasi-random lattice, of which the last n_repeats repeat the first but for y1. */
static inline pcrem_dataset *make_lattice(int64_t n_rows, int64_t n_repeats, double y1_unit) {
    static const char *names[] = {"x0",   "x1",   "x2",   "x3",   "x4", "x5", "S_x0",  "S_x1",
                                  "S_x2", "S_x3", "S_x4", "S_x5", "y1", "y2", "fixed", "twin"};
    pcrem_dataset *dataset = nullptr;
    double *values = nullptr;
    assert_ok(
        pcr_dataset_allocate((pcr_names){PCR_COUNT(names), names}, n_rows, &values, &dataset));
    for (int64_t row = 0; row < n_rows; row++) {
        const double i = (double)(row % (n_rows - n_repeats) + 1);
        const double a = fractional(i * sqrt(2)), b = fractional(i * sqrt(3));
        const double y1 = (sin(2 * M_PI * a) + b + (row >= n_rows - n_repeats)) * y1_unit;
        const double state[] = {
            a, b, a * a + 0.3 * b, b * sin(3 * a), fractional(i * sqrt(5)), exp(a - b)};
        const double sources[] = {a * b, cos(3 * b), a - b * b, sin(4 * a), a + b, a * a * b};
        const double others[] = {y1, a * b, 7, 3 * a};
        for (int64_t k = 0; k < PCR_COUNT(names); k++)
            values[k * n_rows + row] = k < 6 ? state[k] : k < 12 ? sources[k - 6] : others[k - 12];
    }
    return dataset;
}

typedef struct {
    double total;
    pcrem_table *targets, *curves;
} assessed;

static inline pcrem_status try_cost(const pcrem_dataset *dataset, const char *common,
                                    const char *own, assessed *found) {
    pcrem_options *options = parse_options(common, own);
    const pcrem_status status =
        pcrem_manifold_cost(dataset, options, &found->total, &found->targets, &found->curves);
    pcrem_options_destroy(&options);
    return status;
}

static inline void release(assessed *found) {
    pcrem_table_destroy(&found->targets);
    pcrem_table_destroy(&found->curves);
}

static inline double total_cost(const pcrem_dataset *dataset, const char *common, const char *own) {
    assessed found;
    assert_ok(try_cost(dataset, common, own, &found));
    release(&found);
    return found.total;
}

static inline double cell(const pcrem_table *table, int64_t row, const char *column) {
    return pcrem_table_number(table, row, pcrem_table_find_column(table, column));
}

#endif
