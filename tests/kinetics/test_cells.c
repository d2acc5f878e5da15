/* Evaluating and advancing a caller's cells. */
#include "mixtures.h"

#include <fenv.h>

enum { N_CELLS = 21, STRIDE = MIXTURE_STRIDE };

static pcrem_mechanism *mechanism;

static void draw_cells(mixture *cells) {
    for (int i = 0; i < N_CELLS; i++)
        cells[i] = draw_mixture(i);
}

/* The outputs of a cell must fit in its row of 64 values. */
static void evaluate(const char *outputs, int64_t count, const mixture *cells,
                     double (*values)[64]) {
    pcrem_kinetics *kinetics;
    assert_ok(pcrem_kinetics_create(mechanism, outputs, &kinetics));
    assert_in_range(pcrem_kinetics_output_count(kinetics), 1, 64);
    assert_ok(pcrem_kinetics_evaluate(kinetics, count, PCREM_FLOAT64, &cells->temperature, STRIDE,
                                      &cells->pressure, STRIDE, cells->fractions, STRIDE, 1, values,
                                      64, 1));
    pcrem_kinetics_destroy(&kinetics);
}

static pcrem_status advance(const char *rtol, double step, int64_t count, mixture *cells,
                            int32_t *outcomes) {
    pcrem_options *options;
    assert_ok(pcrem_options_create(&options));
    assert_ok(pcrem_options_set(options, "rtol", rtol));
    pcrem_integrator *integrator;
    assert_ok(pcrem_integrator_create(mechanism, options, &integrator));
    const pcrem_status status = pcrem_integrator_advance(
        integrator, count, PCREM_FLOAT64, &step, 0, &cells->temperature, STRIDE, &cells->pressure,
        STRIDE, cells->fractions, STRIDE, 1, outcomes);
    pcrem_integrator_destroy(&integrator);
    pcrem_options_destroy(&options);
    return status;
}

TEST(outputs_come_in_the_order_asked_for) {
    pcrem_kinetics *kinetics;
    assert_ok(pcrem_kinetics_create(mechanism, "rho, sources, progress", &kinetics));
    assert_int_equal(pcrem_kinetics_output_count(kinetics),
                     2 + EVERY_SPECIES + mechanism->n_reactions);
    assert_string_equal(pcrem_kinetics_output_name(kinetics, 1), "S_T");
    assert_string_equal(pcrem_kinetics_output_name(kinetics, 2), "S_H2");
    assert_string_equal(pcrem_kinetics_output_name(kinetics, 2 + EVERY_SPECIES), "progress_1");
    assert_null(pcrem_kinetics_output_name(kinetics, 1000));
    pcrem_kinetics_destroy(&kinetics);
    assert_fails(pcrem_kinetics_create(mechanism, "sorces", &kinetics), PCREM_ERR_ARGUMENT,
                 "sources");
    assert_fails(pcrem_kinetics_create(mechanism, "", &kinetics), PCREM_ERR_ARGUMENT, "empty");
}

TEST(the_chemical_time_follows_from_the_forward_rates) {
    mixture cells[N_CELLS];
    double values[N_CELLS][64];
    draw_cells(cells);
    evaluate("tc,forward", N_CELLS, cells, values);
    for (int i = 0; i < N_CELLS; i++) {
        double made = 0;
        for (int64_t r = 0; r < mechanism->n_reactions; r++)
            for (int64_t j = 0; j < mechanism->reactions[r].products.count; j++)
                made += mechanism->reactions[r].products.items[j].value * values[i][1 + r];
        const double concentration = cells[i].pressure / (PCR_GAS_CONSTANT * cells[i].temperature);
        assert_near(values[i][0] * made / concentration, (double)mechanism->n_reactions, 1e-10);
    }
}

static void spoil(mixture *cells) {
    cells[1].temperature = NAN;
    cells[3].pressure = -5;
    cells[5].fractions[2] = INFINITY;
    memset(cells[7].fractions, 0, sizeof cells->fractions);
}

static bool is_spoiled(int cell) { return cell < 8 && cell % 2 == 1; }

TEST(bad_cells_get_nan_and_harm_no_others) {
    mixture cells[N_CELLS];
    double clean[N_CELLS][64], values[N_CELLS][64];
    draw_cells(cells);
    evaluate("sources,D", N_CELLS, cells, clean);
    spoil(cells);
    evaluate("sources,D", N_CELLS, cells, values);
    for (int i = 0; i < N_CELLS; i++)
        for (int j = 0; j < EVERY_SPECIES + 2; j++)
            assert_true(is_spoiled(i) ? isnan(values[i][j]) : values[i][j] == clean[i][j]);
}

TEST(advancing_conserves_elements_and_enthalpy) {
    mixture before[N_CELLS], after[N_CELLS];
    double enthalpies[2][N_CELLS][64];
    draw_cells(before);
    draw_cells(after);
    assert_ok(advance(nullptr, 1e-3, N_CELLS, after, nullptr));
    evaluate("h,cp", N_CELLS, before, enthalpies[0]);
    evaluate("h", N_CELLS, after, enthalpies[1]);
    for (int i = 0; i < N_CELLS; i++) {
        assert_true(fabs(after[i].temperature - before[i].temperature) > 1);
        assert_near(enthalpies[1][i][0], enthalpies[0][i][0], 1e-3 * enthalpies[0][i][1]);
        for (int64_t e = 0; e < mechanism->elements.count; e++)
            assert_near(atoms_in(mechanism, &after[i], e), atoms_in(mechanism, &before[i], e),
                        1e-11);
        for (int k = 0; k < EVERY_SPECIES; k++)
            assert_true(after[i].fractions[k] >= 0);
    }
}

/* Over a step this short, the trapezoid rule on the sources is an independent answer. */
TEST(a_short_step_follows_the_sources) {
    const double step = 1e-12;
    mixture before[N_CELLS], after[N_CELLS];
    double sources[2][N_CELLS][64];
    draw_cells(before);
    draw_cells(after);
    assert_ok(advance("1e-6", step, N_CELLS, after, nullptr));
    evaluate("sources", N_CELLS, before, sources[0]);
    evaluate("sources", N_CELLS, after, sources[1]);
    for (int i = 0; i < N_CELLS; i++)
        for (int k = 0; k < EVERY_SPECIES; k++) {
            const double wanted = step * (sources[0][i][1 + k] + sources[1][i][1 + k]) / 2;
            assert_near(after[i].fractions[k] - before[i].fractions[k], wanted,
                        1e-3 * fabs(wanted) + 1e-14);
        }
}

TEST(a_cell_does_not_depend_on_its_neighbours) {
    mixture all[N_CELLS], some[N_CELLS], spoiled[N_CELLS], alone = draw_mixture(2);
    draw_cells(all);
    draw_cells(some);
    spoil(some);
    memcpy(spoiled, some, sizeof some);
    int32_t outcomes[N_CELLS];
    assert_ok(advance(nullptr, 1e-5, N_CELLS, all, nullptr));
    assert_ok(advance(nullptr, 1e-5, N_CELLS, some, outcomes));
    for (int i = 0; i < N_CELLS; i++) {
        assert_int_equal(outcomes[i],
                         is_spoiled(i) ? PCREM_OUTCOME_INVALID : PCREM_OUTCOME_ADVANCED);
        assert_memory_equal(&some[i], is_spoiled(i) ? &spoiled[i] : &all[i], sizeof(mixture));
    }
    assert_ok(advance(nullptr, 1e-5, 1, &alone, nullptr));
    assert_near(alone.temperature, all[2].temperature, 1e-6);

    assert_fails(advance(nullptr, 1e-5, N_CELLS, spoiled, nullptr), PCREM_ERR_NUMERIC, "cell 1 ");
    assert_memory_equal(&spoiled[20], &all[20], sizeof(mixture));
    assert_fails(advance(nullptr, -1, 1, &alone, nullptr), PCREM_ERR_NUMERIC, "out of range");
}

TEST(extreme_states_raise_no_traps) {
    mixture cells[N_CELLS];
    double values[N_CELLS][64];
    int32_t outcomes[N_CELLS];
    draw_cells(cells);
    for (int i = 0; i < N_CELLS; i++) {
        cells[i].temperature = i % 2 ? 50 : 5000;
        memset(cells[i].fractions, 0, (size_t)(i % EVERY_SPECIES) * sizeof(double));
    }
    feclearexcept(FE_ALL_EXCEPT);
    feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
    evaluate("sources,tc,diffusivities", N_CELLS, cells, values);
    assert_ok(advance(nullptr, 1e-9, N_CELLS, cells, outcomes));
    fedisableexcept(FE_ALL_EXCEPT);
    assert_int_equal(fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW), 0);
    for (int i = 0; i < N_CELLS; i++)
        assert_true(isfinite(values[i][0]) && isfinite(cells[i].temperature));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outputs_come_in_the_order_asked_for),
        cmocka_unit_test(the_chemical_time_follows_from_the_forward_rates),
        cmocka_unit_test(bad_cells_get_nan_and_harm_no_others),
        cmocka_unit_test(advancing_conserves_elements_and_enthalpy),
        cmocka_unit_test(a_short_step_follows_the_sources),
        cmocka_unit_test(a_cell_does_not_depend_on_its_neighbours),
        cmocka_unit_test(extreme_states_raise_no_traps),
    };
    mechanism = load_every();
    const int n_failed = cmocka_run_group_tests(tests, nullptr, nullptr);
    pcrem_mechanism_destroy(&mechanism);
    return n_failed;
}
