/* A mechanism small enough to work out by hand: isomers that turn into each other at fixed rates.
 * With equal mass fractions, the rates are as the factors. */
#ifndef TESTS_SELECTION_ISOMERS_H
#define TESTS_SELECTION_ISOMERS_H

#include "../io/scratch.h"
#include "dataset/dataset.h"

enum { N_ISOMERS = 6 };

/* Names are single letters, and reactions are such as "AB8 AC2". The nth name has an enthalpy of
 * n × step kJ/mol. */
static inline void write_isomers(const char *path, const char *names, int step,
                                 const char *reactions) {
    FILE *file = fopen(path, "w");
    check_that(file, "cannot write %s", path);
    fputs(
        "phases:\n- {name: gas, thermo: ideal-gas, elements: [C, H], species: all, kinetics: gas}\n"
        "species:\n",
        file);
    for (int k = 0; names[k]; k++)
        fprintf(file,
                "- {name: %c1, composition: {C: 4, H: 8}, thermo: {model: NASA7,\n"
                "   temperature-ranges: [200, 3000], data: [[9, 0, 0, 0, 0, %d, 1]]}}\n",
                names[k], 120 * k * step);
    fputs("reactions:\n", file);
    for (const char *next = reactions; *next; next += 3 + (next[3] == ' '))
        fprintf(file, "- {equation: %c1 => %c1, rate-constant: {A: %c, b: 0, Ea: 0}}\n", next[0],
                next[1], next[2]);
    assert_int_equal(fclose(file), 0);
}

/* F feeds A and B, and both end in P; Q hangs on B, and nothing touches X. */
static inline pcrem_mechanism *load_isomers(void) {
    pcrem_mechanism *mechanism = nullptr;
    write_isomers("isomers.yaml", "FABQPX", 40, "FA8 FB2 AP8 BP1 BQ1");
    assert_ok(pcrem_mechanism_load("isomers.yaml", nullptr, &mechanism));
    return mechanism;
}

static inline pcrem_dataset *even_mixture(int64_t n_rows) {
    const char *names[] = {"F1", "A1", "B1", "Q1", "P1", "X1", "T", "p"};
    pcrem_dataset *dataset = nullptr;
    double *values = nullptr;
    assert_ok(pcr_dataset_allocate((pcr_names){N_ISOMERS + 2, names}, n_rows, &values, &dataset));
    for (int64_t row = 0; row < n_rows; row++) {
        for (int64_t k = 0; k < N_ISOMERS; k++)
            values[k * n_rows + row] = 1.0 / N_ISOMERS;
        values[N_ISOMERS * n_rows + row] = 900 + (double)row;
        values[(N_ISOMERS + 1) * n_rows + row] = 1e5;
    }
    return dataset;
}

#endif
