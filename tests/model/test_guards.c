/* What a solver is promised about cells that are inert, far outside or not finite. */
#include "solver.h"

#include "core/random.h"

#include <float.h>

enum { N_CELLS = 83 };

static solver plain, compressed;

static int set_up(void **) {
    pcrem_dataset *data = test_flame(N_ROWS, 1);
    test_vary_pressure(&data);
    plain = start_solver(test_flame(N_ROWS, 1), "extra=rho steps=600");
    compressed = start_solver(data, "extra=rho hidden=12 activations=relu");
    return 0;
}

static int tear_down(void **) {
    stop_solver(&plain);
    stop_solver(&compressed);
    return 0;
}

static void assert_physical(const solver *self, const double *values) {
    for (int64_t t = 0; t < N_TARGETS; t++) {
        const pcr_target *target = &self->model->ensemble->targets[t];
        const double reach = pcr_is_state(target) ? 1.51 : 0.61; /* half a range, and the margin */
        assert_near(values[t], (target->minimum + target->maximum) / 2, reach * range_of(self, t));
        assert_true(target->kind == PCR_TARGET_SOURCE || values[t] >= 0);
    }
    assert_true(values[AT_T] > 100 && values[AT_D] > 0 && values[AT_RHO] > 0);
}

static void check_far_cells(const solver *self, double size, int64_t n_cells) {
    double inputs[N_CELLS * N_VARIABLES], values[N_CELLS][N_TARGETS], distance[N_CELLS];
    double jacobian[N_CELLS][N_TARGETS][N_PCS];
    int32_t flags[N_CELLS];
    for (int64_t at = 0; at < PCR_COUNT(inputs); at++)
        inputs[at] = pcr_random(3, at) % 2 ? size : -size;
    for (int as_states = 0; as_states < 2; as_states++) {
        (as_states ? evaluate_states : evaluate)(self, n_cells, inputs, inputs, values, distance,
                                                 flags);
        for (int64_t cell = 0; cell < n_cells; cell++) {
            assert_physical(self, values[cell]);
            assert_true(distance[cell] > 1 && isfinite(distance[cell]));
            assert_true(flags[cell] & PCREM_FLAG_OUTSIDE);
        }
    }
    differentiate(self, n_cells, inputs, inputs, jacobian);
    for (int64_t cell = 0; cell < n_cells; cell++)
        for (int64_t at = 0; at < (int64_t)N_TARGETS * N_PCS; at++)
            assert_near(jacobian[cell][at / N_PCS][at % N_PCS], 0, 0);
}

TEST(far_outside_outputs_are_bounded_and_flat) {
    const double sizes[] = {50, 1e10, 1e39, 1e300, DBL_MAX};
    for (int64_t k = 0; k < PCR_COUNT(sizes); k++) {
        check_far_cells(&plain, sizes[k], N_CELLS);
        check_far_cells(&plain, sizes[k], 1);
        check_far_cells(&compressed, sizes[k], N_CELLS);
    }
    const float extreme[N_VARIABLES] = {FLT_MAX, -FLT_MAX, FLT_MAX, FLT_MIN, -FLT_MAX, FLT_MAX};
    float values[N_TARGETS], distance;
    assert_ok(pcrem_workspace_evaluate_states(compressed.workspace, 1, PCREM_FLOAT32, extreme, 0, 1,
                                              extreme, 0, values, 0, 1, &distance, nullptr));
    assert_true(isfinite(distance) && values[AT_T] > 100 && values[AT_T] < 3300);
}

TEST(training_rows_are_inside_and_inert_ones_have_no_sources) {
    pcrem_dataset *rows;
    assert_ok(pcrem_ensemble_rows(plain.model->ensemble, plain.data, PCREM_ROWS_TRAINING, &rows));
    double *states = test_states(plain.model->ensemble->pca, rows),
           *heating = column_of(rows, "S_T");
    int64_t n_inert = 0;
    for (int64_t row = 0; row < pcrem_dataset_row_count(rows); row++) {
        double values[N_TARGETS], distance;
        int32_t flags;
        evaluate_states(&plain, 1, states + row * N_VARIABLES, plain.pressure, values, &distance,
                        &flags);
        assert_physical(&plain, values);
        assert_true(distance < 1e-12 && flags == 0);
        n_inert += heating[row] == 0;
        for (int64_t pc = 0; heating[row] == 0 && pc < N_PCS; pc++)
            assert_near(values[AT_S_PC1 + pc], 0, 0);
        assert_true(heating[row] < 5000 || values[AT_S_PC1] != 0);
    }
    assert_true(n_inert > N_ROWS / 10);
    free(states);
    free(heating);
    pcrem_dataset_destroy(&rows);
}

TEST(the_papers_recipe_leaves_inert_rows_alone_too) {
    solver paper = start_solver(test_flame(N_ROWS, 1), "extra=rho recipe=paper batch=64 steps=300");
    double *heating = column_of(paper.data, "S_T");
    int64_t n_reacting = 0;
    for (int64_t row = 0; row < N_ROWS; row++) {
        double values[N_TARGETS];
        evaluate_states(&paper, 1, paper.states + row * N_VARIABLES, paper.pressure, values,
                        nullptr, nullptr);
        n_reacting += values[AT_S_PC1] != 0;
        for (int64_t pc = 0; heating[row] == 0 && pc < N_PCS; pc++)
            assert_near(values[AT_S_PC1 + pc], 0, 0);
    }
    assert_true(n_reacting > N_ROWS / 10);
    free(heating);
    stop_solver(&paper);
}

TEST(few_other_rows_of_the_same_flame_are_flagged) {
    static double values[N_ROWS][N_TARGETS];
    int32_t flags[N_ROWS], n_flagged = 0;
    evaluate_states(&compressed, N_ROWS, compressed.states, compressed.pressure, values, nullptr,
                    flags);
    for (int64_t row = 0; row < N_ROWS; row++)
        n_flagged += flags[row] != 0;
    assert_in_range(n_flagged, 0, N_ROWS / 100);
}

TEST(distance_is_the_gap_as_a_share_of_the_range) {
    pcrem_dataset *rows;
    assert_ok(pcrem_ensemble_rows(plain.model->ensemble, plain.data, PCREM_ROWS_TRAINING, &rows));
    double *scores = test_scores(plain.model->ensemble->pca, rows), least = scores[0];
    const double *farthest = scores;
    for (int64_t row = 0; row < pcrem_dataset_row_count(rows); row++) {
        least = fmin(least, scores[row * N_PCS]);
        farthest = scores[row * N_PCS] > *farthest ? scores + row * N_PCS : farthest;
    }
    const double shares[] = {0.01, 0.049, 0.051, 3};
    for (int64_t k = 0; k < PCR_COUNT(shares); k++) {
        const double beyond[] = {farthest[0] + shares[k] * (farthest[0] - least), farthest[1],
                                 farthest[2]};
        double values[N_TARGETS], distance;
        int32_t flags;
        evaluate(&plain, 1, beyond, nullptr, values, &distance, &flags);
        assert_near(distance, shares[k], 1e-6);
        assert_int_equal(flags, shares[k] > 0.05 ? PCREM_FLAG_OUTSIDE : 0);
    }
    free(scores);
    pcrem_dataset_destroy(&rows);
}

TEST(states_off_the_manifold_are_flagged) {
    /* Each variable is within its range, but radicals do not live in cold air. */
    double state[N_VARIABLES] = {300, 0, 0.23, 0, 0.008, 0}, values[N_TARGETS];
    int32_t flags;
    evaluate_states(&plain, 1, state, nullptr, values, nullptr, &flags);
    assert_int_equal(flags, PCREM_FLAG_OUTSIDE);

    /* A huge change of T, less its part within the PCs' subspace, leaves the scores as they are. */
    const pcrem_pca *pca = plain.model->ensemble->pca;
    double scores[N_PCS], within[N_VARIABLES], hot[N_VARIABLES] = {1e5};
    assert_ok(pcrem_pca_project(pca, 1, PCREM_FLOAT64, hot, 0, 1, scores, 0, 1));
    assert_ok(pcrem_pca_invert(pca, 1, PCREM_FLOAT64, scores, 0, 1, within, 0, 1));
    for (int v = 0; v < N_VARIABLES; v++)
        state[v] = plain.states[v] + hot[v] - within[v];
    assert_ok(pcrem_pca_project(pca, 1, PCREM_FLOAT64, state, 0, 1, scores, 0, 1));
    evaluate(&plain, 1, scores, nullptr, values, nullptr, &flags);
    assert_int_equal(flags, 0);
    evaluate_states(&plain, 1, state, nullptr, values, nullptr, &flags);
    assert_int_equal(flags, PCREM_FLAG_OUTSIDE);
}

static int32_t flags_at(const solver *self, double pressure) {
    double values[N_TARGETS];
    int32_t flags;
    evaluate(self, 1, self->scores, &pressure, values, nullptr, &flags);
    assert_physical(self, values);
    return flags;
}

TEST(other_pressures_are_flagged) {
    double low, high;
    assert_ok(pcrem_model_pressure_range(compressed.model, &low, &high));
    assert_true(low == 1e5 && high == 5e5);
    assert_int_equal(pcrem_model_needs_pressure(compressed.model), 1);
    assert_int_equal(pcrem_model_needs_pressure(plain.model), 0);
    assert_int_equal(flags_at(&plain, 0.96 * 101325) | flags_at(&plain, 1.04 * 101325), 0);
    assert_int_equal(flags_at(&plain, 0.94 * 101325), PCREM_FLAG_PRESSURE);
    assert_int_equal(flags_at(&plain, 1.06 * 101325), PCREM_FLAG_PRESSURE);
    assert_int_equal(flags_at(&compressed, 3e5), 0);
    assert_true(flags_at(&compressed, 5.3e5) & PCREM_FLAG_PRESSURE);
    assert_true(flags_at(&compressed, 0) & PCREM_FLAG_PRESSURE);
    assert_true(flags_at(&compressed, -1) & PCREM_FLAG_PRESSURE);
}

TEST(a_pressure_between_two_distant_ones_is_flagged) {
    static double pressures[N_ROWS], values[N_ROWS][N_TARGETS];
    int32_t flags[N_ROWS];
    for (int64_t row = 0; row < N_ROWS; row++)
        pressures[row] = row % 2 ? 1e5 : 1e6;
    pcrem_dataset *data = test_flame(N_ROWS, 1);
    test_set_column(&data, "p", pressures);
    solver self = start_solver(data, "extra=rho steps=1");
    assert_ok(pcrem_workspace_evaluate(self.workspace, N_ROWS, PCREM_FLOAT64, self.scores, N_PCS, 1,
                                       (double[]){3e5}, 0, values, N_TARGETS, 1, nullptr, flags));
    for (int64_t row = 0; row < N_ROWS; row++)
        assert_int_not_equal(flags[row], 0);
    stop_solver(&self);
}

typedef struct {
    double values[N_TARGETS], jacobian[N_TARGETS * N_PCS], distance;
    int64_t flags;
} result;

static void run_cells(const double *inputs, const double *pressure, bool as_states,
                      result *results) {
    double values[N_CELLS][N_TARGETS], jacobian[N_CELLS][N_TARGETS * N_PCS] = {}, distance[N_CELLS];
    int32_t flags[N_CELLS];
    (as_states ? evaluate_states : evaluate)(&compressed, N_CELLS, inputs, pressure, values,
                                             distance, flags);
    if (!as_states)
        differentiate(&compressed, N_CELLS, inputs, pressure, jacobian);
    for (int64_t cell = 0; cell < N_CELLS; cell++) {
        results[cell] = (result){.distance = distance[cell], .flags = flags[cell]};
        memcpy(results[cell].values, values[cell], sizeof *values);
        memcpy(results[cell].jacobian, jacobian[cell], sizeof *jacobian);
    }
}

static void check_bad_cell(uint64_t bits, int64_t bad, bool as_states, bool in_pressure) {
    const int64_t width = as_states ? N_VARIABLES : N_PCS;
    double inputs[N_CELLS * N_VARIABLES], pressure[N_CELLS];
    memcpy(inputs, as_states ? compressed.states : compressed.scores,
           (size_t)(N_CELLS * width) * sizeof *inputs);
    memcpy(pressure, compressed.pressure, sizeof pressure);
    result before[N_CELLS], after[N_CELLS];
    run_cells(inputs, pressure, as_states, before);
    memcpy(in_pressure ? &pressure[bad] : &inputs[bad * width + bad % width], &bits, sizeof bits);
    run_cells(inputs, pressure, as_states, after);
    assert_int_equal(after[bad].flags, PCREM_FLAG_NOT_FINITE);
    assert_true(isnan(after[bad].distance));
    for (int64_t at = 0; at < (int64_t)N_TARGETS * N_PCS; at++)
        assert_true(isnan(after[bad].values[at / N_PCS]) &&
                    (as_states || isnan(after[bad].jacobian[at])));
    after[bad] = before[bad];
    assert_memory_equal(after, before, sizeof before);
}

TEST(a_cell_that_is_not_finite_leaves_its_neighbours_alone) {
    /* Quiet NaN, signalling NaN and both infinities. */
    const uint64_t patterns[] = {0x7ff8000000000000, 0x7ff0000000000001, 0x7ff0000000000000,
                                 0xfff0000000000000};
    const int64_t cells[] = {0, 7, 63, 64, N_CELLS - 1};
    for (int64_t p = 0; p < PCR_COUNT(patterns); p++)
        for (int64_t c = 0; c < PCR_COUNT(cells); c++)
            for (int variant = 0; variant < 4; variant++)
                check_bad_cell(patterns[p], cells[c], variant & 1, variant & 2);
}

TEST(a_signalling_float_is_flagged_too) {
    const uint32_t signalling = 0x7f800001;
    float scores[2][N_PCS] = {}, values[2][N_TARGETS];
    int32_t flags[2];
    memcpy(&scores[0][1], &signalling, sizeof signalling);
    assert_ok(pcrem_workspace_evaluate(plain.workspace, 2, PCREM_FLOAT32, scores, N_PCS, 1, nullptr,
                                       0, values, N_TARGETS, 1, nullptr, flags));
    assert_true(flags[0] == PCREM_FLAG_NOT_FINITE && isnan(values[0][AT_T]));
    assert_true(!(flags[1] & PCREM_FLAG_NOT_FINITE) && values[1][AT_T] > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trapping_test(far_outside_outputs_are_bounded_and_flat),
        trapping_test(training_rows_are_inside_and_inert_ones_have_no_sources),
        trapping_test(the_papers_recipe_leaves_inert_rows_alone_too),
        trapping_test(few_other_rows_of_the_same_flame_are_flagged),
        trapping_test(distance_is_the_gap_as_a_share_of_the_range),
        trapping_test(states_off_the_manifold_are_flagged),
        trapping_test(other_pressures_are_flagged),
        trapping_test(a_pressure_between_two_distant_ones_is_flagged),
        trapping_test(a_cell_that_is_not_finite_leaves_its_neighbours_alone),
        trapping_test(a_signalling_float_is_flagged_too),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
