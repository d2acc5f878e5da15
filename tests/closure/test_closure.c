/* What a closure promises however briefly it was trained, and that it learns at all. */
#include "../io/scratch.h"
#include "../kinetics/mixtures.h"
#include "closure/augment.h"

#include <fenv.h>

enum { N_ROWS = 600, N_CELLS = 200, STRIDE = MIXTURE_STRIDE };

constexpr double step = 1e-5;
static pcrem_mechanism *mechanism;
static mixture rows[N_ROWS + N_CELLS]; /* the last are kept from the training */
static pcrem_dataset *dataset;
static pcrem_closure *closure;
static pcrem_closure_workspace *workspace;

static void advance_in_detail(int64_t count, mixture *cells) {
    pcrem_integrator *integrator;
    assert_ok(pcrem_integrator_create(mechanism, nullptr, &integrator));
    assert_ok(pcrem_integrator_advance(integrator, count, PCREM_FLOAT64, &step, 0,
                                       &cells->temperature, STRIDE, &cells->pressure, STRIDE,
                                       cells->fractions, STRIDE, 1, nullptr));
    pcrem_integrator_destroy(&integrator);
}

/* Hydrogen and a little methane in air, part of the way to burnt. */
static void make_rows(void) {
    for (int i = 0; i < N_ROWS + N_CELLS; i++) {
        mixture *row = &rows[i];
        *row = (mixture){.temperature = 1400 + 300 * pcr_random_unit(1, i), .pressure = 1e5};
        const double fuel = 0.005 + 0.02 * pcr_random_unit(2, i);
        row->fractions[pcrem_mechanism_find_species(mechanism, "H2")] = fuel;
        row->fractions[pcrem_mechanism_find_species(mechanism, "CH4")] = 0.001;
        row->fractions[pcrem_mechanism_find_species(mechanism, "OH")] = 0.002;
        row->fractions[pcrem_mechanism_find_species(mechanism, "O2")] = 0.23 - fuel;
        row->fractions[pcrem_mechanism_find_species(mechanism, "N2")] = 0.767;
    }
    advance_in_detail(N_ROWS + N_CELLS, rows);
}

static pcrem_dataset *view(int64_t count, const mixture *cells, pcr_names names) {
    pcrem_dataset *data;
    assert_ok(pcrem_dataset_create(&data));
    assert_ok(pcrem_dataset_borrow(data, "T", count, PCREM_FLOAT64, &cells->temperature, STRIDE,
                                   nullptr, nullptr));
    assert_ok(pcrem_dataset_borrow(data, "p", count, PCREM_FLOAT64, &cells->pressure, STRIDE,
                                   nullptr, nullptr));
    for (int64_t k = 0; k < names.count; k++)
        assert_ok(pcrem_dataset_borrow(data, names.items[k], count, PCREM_FLOAT64,
                                       cells->fractions + k, STRIDE, nullptr, nullptr));
    return data;
}

static pcrem_options *brief_options(const char *steps) {
    const char *const settings[][2] = {{"variables", "T,H2,O2,H2O,OH,H,O,CO,CO2,HO2"},
                                       {"drop", "HO2"},
                                       {"time_steps", "2e-6,1e-5"},
                                       {"states", "2000"},
                                       {"hidden", "24,24"},
                                       {"batch", "64"},
                                       {"steps", steps},
                                       {"atol", "1e-6"},
                                       {"learning_rate", "0.02"}};
    pcrem_options *options;
    assert_ok(pcrem_options_create(&options));
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        assert_ok(pcrem_options_set(options, settings[i][0], settings[i][1]));
    return options;
}

/* The fractions of the result are the closure's retained species. */
static mixture folded(const mixture *whole) {
    double ordered[EVERY_SPECIES];
    for (int k = 0; k < EVERY_SPECIES; k++)
        ordered[k] =
            whole->fractions[pcrem_mechanism_find_species(mechanism, closure->names.items[k])];
    mixture cell = {.temperature = whole->temperature, .pressure = whole->pressure};
    assert_ok(pcrem_closure_fold(closure, 1, PCREM_FLOAT64, ordered, 0, 1, cell.fractions, 0, 1));
    return cell;
}

/* The same cell in the mechanism's order. */
static mixture spread(const mixture *cell) {
    mixture whole = {.temperature = cell->temperature, .pressure = cell->pressure};
    for (int k = 0; k < EVERY_SPECIES; k++)
        whole.fractions[pcrem_mechanism_find_species(mechanism, closure->names.items[k])] =
            cell->fractions[k];
    return whole;
}

static void fold_unseen(mixture *cells) {
    for (int i = 0; i < N_CELLS; i++)
        cells[i] = folded(&rows[N_ROWS + i]);
}

static pcrem_status advance(pcrem_closure_workspace *with, double by, int64_t count, mixture *cells,
                            int32_t *flags) {
    double times[N_CELLS];
    return pcrem_closure_advance(with, count, PCREM_FLOAT64, &by, 0, &cells->temperature, STRIDE,
                                 &cells->pressure, STRIDE, cells->fractions, STRIDE, 1, times,
                                 flags);
}

static void assert_same_atoms(mixture a, mixture b) {
    for (int64_t e = 0; e < mechanism->elements.count; e++)
        assert_near(atoms_in(mechanism, &a, e), atoms_in(mechanism, &b, e), 2e-15);
}

static int64_t role_of(const char *name) {
    return closure->roles[pcr_names_find(closure->names, name)];
}

TEST(species_that_cannot_be_folded_are_added) {
    assert_int_equal(role_of("H2"), PCR_RETAINED);
    assert_int_equal(role_of("N2"), PCR_ADDED);
    assert_int_equal(role_of("HO2"), PCR_RETRIEVED);
    assert_int_equal(role_of("AR"), PCR_ABSENT_SPECIES);
    double whole[EVERY_SPECIES] = {}, retained[EVERY_SPECIES];
    whole[pcr_names_find(closure->names, "AR")] = 0.01;
    assert_fails(pcrem_closure_fold(closure, 1, PCREM_FLOAT64, whole, 0, 1, retained, 0, 1),
                 PCREM_ERR_DATA, "AR");
}

TEST(folding_and_retrieving_conserve_elements) {
    for (int i = 0; i < N_CELLS; i++) {
        const mixture cell = folded(&rows[N_ROWS + i]);
        assert_same_atoms(spread(&cell), rows[N_ROWS + i]);
        mixture whole = cell;
        assert_ok(pcrem_closure_retrieve(workspace, 1, PCREM_FLOAT64, &cell.temperature, 0,
                                         &cell.pressure, 0, cell.fractions, 0, 1, whole.fractions,
                                         0, 1));
        assert_same_atoms(spread(&whole), rows[N_ROWS + i]);
        for (int k = 0; k < EVERY_SPECIES; k++)
            assert_true(whole.fractions[k] >= 0);
    }
}

TEST(unseen_cells_follow_the_detailed_chemistry) {
    mixture cells[N_CELLS], detailed[N_CELLS];
    int32_t flags[N_CELLS];
    fold_unseen(cells);
    memcpy(detailed, rows + N_ROWS, sizeof detailed);
    assert_ok(advance(workspace, step, N_CELLS, cells, flags));
    advance_in_detail(N_CELLS, detailed);
    double error = 0, rise = 0;
    for (int i = 0; i < N_CELLS; i++) {
        error += fabs(cells[i].temperature - detailed[i].temperature);
        rise += fabs(detailed[i].temperature - rows[N_ROWS + i].temperature);
        assert_int_equal(flags[i], 0);
    }
    assert_near(error / rise, 0, 0.15);
}

TEST(any_cell_keeps_its_atoms_and_enthalpy_and_stays_positive) {
    pcrem_kinetics *kinetics;
    assert_ok(pcrem_kinetics_create(mechanism, "h,cp", &kinetics));
    int64_t n_changed = 0;
    for (int i = 0; i < 2000; i++) {
        mixture cell = draw_mixture(i), pair[2];
        double mass = 0, heats[2][2];
        for (int k = 0; k < EVERY_SPECIES; k++)
            mass += cell.fractions[k] *=
                k < closure->n_retained && (k == 0 || pcr_random(i, k) % 4 != 0);
        for (int k = 0; k < EVERY_SPECIES; k++)
            cell.fractions[k] /= mass;
        pair[0] = spread(&cell);
        int32_t flag;
        feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
        assert_ok(advance(workspace, step, 1, &cell, &flag));
        fedisableexcept(FE_ALL_EXCEPT);
        pair[1] = spread(&cell);
        assert_true(flag & PCREM_FLAG_OUTSIDE);
        assert_same_atoms(pair[0], pair[1]);
        for (int k = 0; k < EVERY_SPECIES; k++)
            assert_true(cell.fractions[k] >= 0);
        assert_ok(pcrem_kinetics_evaluate(kinetics, 2, PCREM_FLOAT64, &pair->temperature, STRIDE,
                                          &pair->pressure, STRIDE, pair->fractions, STRIDE, 1,
                                          heats, 2, 1));
        assert_near((heats[1][0] - heats[0][0]) / heats[1][1], 0, 0.1); /* in K */
        n_changed += pair[0].temperature != pair[1].temperature;
    }
    assert_true(n_changed > 1000);
    pcrem_kinetics_destroy(&kinetics);
}

TEST(inert_and_bad_cells_are_left_alone) {
    mixture cells[N_CELLS], before[4];
    int32_t flags[4];
    fold_unseen(cells);
    cells[0].temperature = 400;
    memset(cells[1].fractions, 0, sizeof cells->fractions);
    cells[1].fractions[pcr_names_find(closure->names, "N2")] = 1;
    cells[2].fractions[1] = NAN;
    cells[3].pressure = 2e5;
    memcpy(before, cells, sizeof before);
    assert_ok(advance(workspace, step, 4, cells, flags));
    assert_memory_equal(cells, before, 3 * sizeof(mixture));
    assert_int_equal(flags[0], 0);
    assert_int_equal(flags[2], PCREM_FLAG_NOT_FINITE);
    assert_int_equal(flags[3], PCREM_FLAG_PRESSURE);
}

TEST(long_steps_are_divided_and_short_ones_refused) {
    mixture once[N_CELLS], twice[N_CELLS];
    fold_unseen(once);
    fold_unseen(twice);
    assert_fails(advance(workspace, 1e-6, N_CELLS, once, nullptr), PCREM_ERR_ARGUMENT,
                 "2e-06 to 1e-05 s");
    assert_fails(advance(workspace, NAN, N_CELLS, once, nullptr), PCREM_ERR_ARGUMENT, "time_steps");
    assert_ok(advance(workspace, 2 * step, N_CELLS, once, nullptr));
    assert_ok(advance(workspace, step, N_CELLS, twice, nullptr));
    assert_ok(advance(workspace, step, N_CELLS, twice, nullptr));
    assert_memory_equal(once, twice, sizeof once);
}

static void assert_same_behaviour(const pcrem_closure *a, const pcrem_closure *b) {
    mixture cells[2][N_CELLS];
    for (int i = 0; i < 2; i++) {
        pcrem_closure_workspace *own;
        assert_ok(pcrem_closure_workspace_create(i ? a : b, &own));
        fold_unseen(cells[i]);
        assert_ok(advance(own, step, N_CELLS, cells[i], nullptr));
        pcrem_closure_workspace_destroy(&own);
    }
    assert_memory_equal(cells[0], cells[1], sizeof cells[0]);
}

TEST(a_saved_closure_comes_back_whole) {
    const char *path = "closure.npz";
    assert_ok(pcrem_closure_save(closure, path));
    pcrem_closure *loaded;
    assert_ok(pcrem_closure_load(path, &loaded));
    assert_same_behaviour(closure, loaded);
    pcrem_table *table;
    assert_ok(pcrem_closure_describe(loaded, &table));
    assert_string_equal(pcrem_table_text(table, EVERY_SPECIES, 0), "Qdot");
    assert_near(pcrem_table_number(table, EVERY_SPECIES, 4), closure->errors[EVERY_SPECIES], 0);
    pcrem_table_destroy(&table);
    pcrem_closure_destroy(&loaded);

    pcrem_model *model;
    assert_fails(pcrem_model_load(path, &model), PCREM_ERR_FORMAT, "not a model file");
    assert_ok(pcrem_dataset_save(dataset, path));
    assert_fails(pcrem_closure_load(path, &loaded), PCREM_ERR_FORMAT, "not a closure file");
}

TEST(retraining_covers_the_flagged_states_on_any_count_of_threads) {
    mixture cells[N_CELLS], copy[N_CELLS];
    int32_t flags[N_CELLS];
    fold_unseen(cells);
    for (int i = 0; i < N_CELLS; i++)
        cells[i].temperature -= 700;
    memcpy(copy, cells, sizeof copy);
    assert_ok(advance(workspace, step, N_CELLS, copy, flags));
    assert_int_equal(flags[0], PCREM_FLAG_OUTSIDE);

    pcrem_dataset *flagged =
        view(N_CELLS, cells, (pcr_names){closure->n_retained, closure->names.items});
    pcrem_options *options = brief_options("20");
    pcrem_closure *again[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(pcrem_options_set(options, "threads", i ? "3" : "1"));
        assert_ok(pcrem_closure_retrain(closure, mechanism, dataset, flagged, options, &again[i]));
    }
    assert_same_behaviour(again[0], again[1]);
    assert_near(again[0]->ranges[PCR_ROW_T][0], 450, 0);
    pcrem_closure_workspace *wider;
    assert_ok(pcrem_closure_workspace_create(again[0], &wider));
    assert_ok(advance(wider, step, 1, cells, flags));
    assert_int_equal(flags[0], 0);
    pcrem_closure_workspace_destroy(&wider);
    pcrem_closure_destroy(&again[0]);
    pcrem_closure_destroy(&again[1]);
    pcrem_options_destroy(&options);
    pcrem_dataset_destroy(&flagged);
}

TEST(retraining_holds_what_the_saved_closure_held) {
    mixture cells[N_CELLS];
    fold_unseen(cells);
    pcrem_dataset *flagged =
        view(N_CELLS, cells, (pcr_names){closure->n_retained, closure->names.items});
    pcrem_options *plain = brief_options("20"), *dense = brief_options("20");
    assert_ok(pcrem_options_set(dense, "hold", "density"));
    pcrem_closure *first, *loaded, *told, *untold;
    assert_ok(pcrem_closure_train(mechanism, dataset, dense, &first));
    assert_ok(pcrem_closure_save(first, "dense.npz"));
    assert_ok(pcrem_closure_load("dense.npz", &loaded));
    assert_ok(pcrem_closure_retrain(loaded, mechanism, dataset, flagged, dense, &told));
    assert_ok(pcrem_closure_retrain(loaded, mechanism, dataset, flagged, plain, &untold));
    assert_same_behaviour(told, untold);
    pcrem_closure_destroy(&first);
    pcrem_closure_destroy(&loaded);
    pcrem_closure_destroy(&told);
    pcrem_closure_destroy(&untold);
    pcrem_options_destroy(&plain);
    pcrem_options_destroy(&dense);
    pcrem_dataset_destroy(&flagged);
}

TEST(unusable_requests_are_explained) {
    pcrem_options *options = brief_options("20");
    pcrem_closure *none;
    assert_fails(pcrem_closure_train(mechanism, dataset, nullptr, &none), PCREM_ERR_ARGUMENT,
                 "variables");
    assert_ok(pcrem_options_set(options, "drop", "H2O3"));
    assert_fails(pcrem_closure_train(mechanism, dataset, options, &none), PCREM_ERR_ARGUMENT,
                 "'H2O3'");
    assert_ok(pcrem_options_set(options, "inert_below", "4000"));
    assert_fails(pcrem_closure_train(mechanism, dataset, options, &none), PCREM_ERR_DATA,
                 "above 4000 K");
    pcrem_options_destroy(&options);
}

static int train(void **) {
    mechanism = load_every();
    make_rows();
    dataset = view(N_ROWS, rows, mechanism->names);
    pcrem_options *options = brief_options("1000");
    assert_ok(pcrem_options_set(options, "inert_below", "450"));
    assert_ok(pcrem_closure_train(mechanism, dataset, options, &closure));
    assert_ok(pcrem_closure_workspace_create(closure, &workspace));
    pcrem_options_destroy(&options);
    return 0;
}

static void rare_rows_are_drawn_more_often(void **) {
    enum { N_RARE = 12, N_DRAWS = 4000 };
    static mixture cells[N_ROWS];
    for (int i = 0; i < N_ROWS; i++) {
        cells[i] = rows[0];
        cells[i].temperature = i % (N_ROWS / N_RARE) == 0 ? 1000 : 2000;
    }
    pcrem_dataset *data = view(N_ROWS, cells, mechanism->names);
    pcr_arena arena = {};
    pcr_state_pool pool;
    assert_ok(pcr_state_pool_read(mechanism, data, nullptr, &arena, &pool));
    int n_cool = 0;
    for (int i = 0; i < N_DRAWS; i++) {
        double drawn[EVERY_SPECIES + 2];
        pcr_augment_draw(&pool, i, drawn);
        n_cool += drawn[EVERY_SPECIES] < 1500;
    }
    /* They are 2 % of the rows, and 12^0.3 / (12^0.3 + 588^0.3) = 24 % of the weight. */
    assert_near((double)n_cool / N_DRAWS, 0.22, 0.05);
    pcr_arena_free(&arena);
    pcrem_dataset_destroy(&data);
}

static void straining_keeps_the_elements_of_most_states(void **) {
    pcr_arena arena = {};
    pcr_state_pool pool;
    assert_ok(pcr_state_pool_read(mechanism, dataset, nullptr, &arena, &pool));
    const int64_t hydrogen = pcr_names_find(mechanism->elements, "H");
    int n_matched = 0;
    for (int i = 0; i < N_CELLS; i++) {
        const double *row = pcr_state_row(&pool, pool.reacting, i);
        const pcr_strain strain = pcr_strain_choose(&pool, i, row);
        assert_true(strain.flush >= 0.01 && strain.flush <= 0.25);
        mixture own = {}, inflow = {};
        for (int k = 0; k < EVERY_SPECIES; k++) {
            own.fractions[k] = row[k];
            inflow.fractions[k] =
                (1 - strain.share) * strain.sides[0][k] + strain.share * strain.sides[1][k];
        }
        const double ratio =
            atoms_in(mechanism, &inflow, hydrogen) / atoms_in(mechanism, &own, hydrogen);
        n_matched += fabs(ratio - 1) < 1e-6;
    }
    /* The richest and leanest rows seldom find a row on each side. */
    assert_in_range(n_matched, 0.75 * N_CELLS, N_CELLS);
    pcr_arena_free(&arena);
}

static int clean_up(void **) {
    pcrem_closure_destroy(&closure);
    pcrem_closure_workspace_destroy(&workspace);
    pcrem_dataset_destroy(&dataset);
    pcrem_mechanism_destroy(&mechanism);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(species_that_cannot_be_folded_are_added),
        cmocka_unit_test(folding_and_retrieving_conserve_elements),
        cmocka_unit_test(unseen_cells_follow_the_detailed_chemistry),
        cmocka_unit_test(any_cell_keeps_its_atoms_and_enthalpy_and_stays_positive),
        cmocka_unit_test(inert_and_bad_cells_are_left_alone),
        cmocka_unit_test(long_steps_are_divided_and_short_ones_refused),
        scratch_test(a_saved_closure_comes_back_whole),
        cmocka_unit_test(retraining_covers_the_flagged_states_on_any_count_of_threads),
        cmocka_unit_test(retraining_holds_what_the_saved_closure_held),
        cmocka_unit_test(rare_rows_are_drawn_more_often),
        cmocka_unit_test(straining_keeps_the_elements_of_most_states),
        cmocka_unit_test(unusable_requests_are_explained),
    };
    return cmocka_run_group_tests(tests, train, clean_up);
}
