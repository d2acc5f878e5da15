/* Small mechanisms, written on the spot, and comparing what was read. */
#ifndef TESTS_MECHANISM_FILES_H
#define TESTS_MECHANISM_FILES_H

#include "../io/scratch.h"
#include "core/numbers.h"
#include "mechanism/mechanism.h"

/* A path from this folder, as seen from a scratch directory. */
static inline const char *source_file(const char *name) {
    static char path[4096];
    snprintf(path, sizeof path, "%s%.*s%s", *__FILE__ == '/' ? "" : "../",
             (int)(sizeof __FILE__ - sizeof "files.h"), __FILE__, name);
    return path;
}

#define assert_close(actual, expected)                                                             \
    assert_near(actual, expected, 1e-14 * fabs((double)(expected)))

/* The three lines after a thermo entry's first: cp/R is 3.5 above the common temperature, and 2.5
 * below. */
#define COEFFICIENTS                                                                               \
    " 3.50000000E+00 0.00000000E+00 0.00000000E+00 0.00000000E+00 0.00000000E+00    2\n"           \
    "-1.00000000E+03 4.00000000E+00 2.50000000E+00 0.00000000E+00 0.00000000E+00    3\n"           \
    " 0.00000000E+00 0.00000000E+00-2.00000000E+03 5.00000000E+00                   4\n"

static inline pcrem_mechanism *load(const char *path, const pcrem_options *options) {
    pcrem_mechanism *mechanism = nullptr;
    assert_ok(pcrem_mechanism_load(path, options, &mechanism));
    return mechanism;
}

/* A file whose reactions start on line 3, among species that include awkward names. */
static inline const char *with_reactions(const char *units, const char *reactions) {
    static const char *const species[][2] = {
        {"H", "H   1"},  {"H2", "H   2"},      {"O", "O   1"},
        {"O2", "O   2"}, {"OH", "H   1O   1"}, {"HO2", "H   1O   2"},
        {"N2", "N   2"}, {"2-H2", "H   2"},    {"OH+", "H   1O   1E  -1"},
        {"E-", "E   1"}, {"N2(A)", "N   2"}};
    FILE *file = fopen("chem.inp", "w");
    check_that(file, "cannot write chem.inp");
    fprintf(file, "ELEMENTS H O N E END SPECIES");
    for (int64_t k = 0; k < PCR_COUNT(species); k++)
        fprintf(file, " %s", species[k][0]);
    fprintf(file, "\nREACTIONS %s\n%s\nEND\nTHERMO\n", units, reactions);
    for (int64_t k = 0; k < PCR_COUNT(species); k++)
        fprintf(file, "%-24s%-20sG   300.000  5000.000 1000.00      1\n" COEFFICIENTS,
                species[k][0], species[k][1]);
    assert_int_equal(fclose(file), 0);
    return "chem.inp";
}

static inline void assert_refused(const char *path, const char *words) {
    pcrem_mechanism *mechanism = nullptr;
    assert_fails(pcrem_mechanism_load(path, nullptr, &mechanism), PCREM_ERR_FORMAT, words);
    assert_null(mechanism);
}

static inline void assert_said(const char *words) {
    check_that(strstr(pcrem_last_error(), words), "'%s' lacks '%s'", pcrem_last_error(), words);
}

static inline void assert_all_close(const double *actual, const double *expected, int64_t count) {
    for (int64_t i = 0; i < count; i++)
        assert_close(actual[i], expected[i]);
}

static inline void assert_same_rate(pcr_arrhenius a, pcr_arrhenius b) {
    assert_close(a.factor, b.factor);
    assert_close(a.exponent, b.exponent);
    assert_close(a.temperature, b.temperature);
}

static inline void assert_same_reaction(const pcr_reaction *a, const pcr_reaction *b) {
    assert_string_equal(a->equation, b->equation);
    assert_true(a->kind == b->kind && a->reversal == b->reversal && a->blending == b->blending);
    assert_true(pcr_terms_equal(a->forward_orders, b->forward_orders));
    assert_true(pcr_terms_equal(a->reverse_orders, b->reverse_orders));
    assert_true(pcr_terms_equal(a->efficiencies, b->efficiencies));
    assert_close(a->default_efficiency, b->default_efficiency);
    assert_same_rate(a->rate, b->rate);
    assert_same_rate(a->other_limit, b->other_limit);
    assert_same_rate(a->reverse_rate, b->reverse_rate);
    assert_all_close(a->shape, b->shape, 5);
    assert_int_equal(a->n_plog_entries, b->n_plog_entries);
    for (int64_t i = 0; i < a->n_plog_entries; i++) {
        assert_close(a->plog[i].pressure, b->plog[i].pressure);
        assert_same_rate(a->plog[i].rate, b->plog[i].rate);
    }
    const pcr_chebyshev *x = &a->chebyshev, *y = &b->chebyshev;
    assert_true(x->n_temperatures == y->n_temperatures && x->n_pressures == y->n_pressures);
    assert_all_close(x->temperatures, y->temperatures, 2);
    assert_all_close(x->pressures, y->pressures, 2);
    assert_all_close(x->coefficients, y->coefficients, x->n_temperatures * x->n_pressures);
}

/* Also destroys the first. */
static inline void assert_same_mechanism(pcrem_mechanism *a, const pcrem_mechanism *b) {
    assert_int_equal(a->names.count, b->names.count);
    for (int64_t k = 0; k < a->names.count; k++) {
        const pcr_species *x = &a->species[k], *y = &b->species[k];
        assert_string_equal(a->names.items[k], b->names.items[k]);
        assert_close(x->molar_mass, y->molar_mass);
        assert_true(x->n_ranges == y->n_ranges && x->nine_coefficients == y->nine_coefficients);
        assert_memory_equal(x->ranges, y->ranges, (size_t)x->n_ranges * sizeof *x->ranges);
        assert_true(x->molecule.known == y->molecule.known &&
                    x->molecule.dipole == y->molecule.dipole);
    }
    assert_int_equal(a->n_reactions, b->n_reactions);
    for (int64_t r = 0; r < a->n_reactions; r++)
        assert_same_reaction(&a->reactions[r], &b->reactions[r]);
    pcrem_mechanism_destroy(&a);
}

#endif
