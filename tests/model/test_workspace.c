/* Every way of asking for a cell's outputs gives the same ones. */
#include "../support/activation.h"
#include "solver.h"

enum { N_CELLS = 149, ROOM = 4 * N_CELLS * N_TARGETS * N_PCS };

/* The usual networks; shared ones with a pressure; and so many shapes that few share lanes. */
static solver solvers[3];

static int set_up(void **) {
    pcrem_dataset *compressed = test_flame(N_ROWS, 1);
    test_vary_pressure(&compressed);
    solvers[0] = start_solver(test_flame(N_ROWS, 1), "extra=rho");
    solvers[1] =
        start_solver(compressed, "extra=rho outputs=4 hidden=7,9,5 activations=sigmoid,swish,tanh");
    solvers[2] = start_solver(test_flame(N_ROWS, 1),
                              "extra=rho recipe=paper batch=50 hidden=11 source_hidden=3,70");
    return 0;
}

static int tear_down(void **) {
    for (int64_t s = 0; s < PCR_COUNT(solvers); s++)
        stop_solver(&solvers[s]);
    return 0;
}

static void apply_layer(const pcr_layer *layer, const double *in, double *out) {
    for (int64_t unit = 0; unit < layer->n_units; unit++) {
        double sum = pcr_layer_biases(layer)[unit];
        for (int64_t i = 0; i < layer->n_inputs; i++)
            sum += in[i] * layer->weights[i * layer->stride + unit];
        out[unit] = plain_activation(layer->activation, sum);
    }
}

static double decoded(const pcr_target *target, double raw) {
    const double x = fmin(fmax(raw, target->low), target->high);
    const double y = copysign(fmin(fabs(x), fmax(0, 2 * (fabs(x) - target->dead_zone))), x);
    return target->unit > 0 ? target->unit * sinh(y) : y;
}

/* The model in double precision, with one score moved by a step. */
static void plain_values(const solver *self, const double *scores, double pressure, int64_t moved,
                         double step, double *values) {
    const pcrem_ensemble *ensemble = self->model->ensemble;
    double inputs[N_PCS + 1] = {scores[0], scores[1], scores[2], log(pressure)};
    inputs[moved] += step;
    for (int64_t i = 0; i < N_PCS + ensemble->needs_pressure; i++)
        inputs[i] = fmin(fmax(inputs[i], ensemble->input_low[i]), ensemble->input_high[i]);
    for (const pcr_net *net = ensemble->nets; net < ensemble->nets + ensemble->n_nets; net++) {
        double rows[2][256] = {}, skipped[N_TARGETS] = {};
        for (int64_t l = 0; l < net->n_layers; l++)
            apply_layer(&net->layers[l], l > 0 ? rows[l % 2] : inputs, rows[(l + 1) % 2]);
        if (net->skip.weights)
            apply_layer(&net->skip, inputs, skipped);
        for (int64_t o = 0, t = net->first_target; o < pcr_net_outputs(net); o++, t++)
            values[t] = decoded(&ensemble->targets[t], rows[net->n_layers % 2][o] + skipped[o]);
    }
}

static void assert_cell(const solver *self, int64_t cell, int64_t target, double value) {
    double expected[N_TARGETS] = {};
    plain_values(self, self->scores + cell * N_PCS, self->pressure[cell], 0, 0, expected);
    assert_near(value, expected[target], 3e-5 * range_of(self, target));
}

TEST(blocks_of_any_size_match_plain_loops) {
    const int64_t counts[] = {1, 2, 3, 15, 16, 17, 20, 63, 64, 65, N_CELLS};
    for (const solver *self = solvers; self < solvers + PCR_COUNT(solvers); self++)
        for (int64_t k = 0; k < PCR_COUNT(counts); k++) {
            double values[N_CELLS + 1][N_TARGETS] = {};
            if (k % 2)
                evaluate_states(self, counts[k], self->states, self->pressure, values, nullptr,
                                nullptr);
            else
                evaluate(self, counts[k], self->scores, self->pressure, values, nullptr, nullptr);
            for (int64_t t = 0; t < N_TARGETS; t++) {
                for (int64_t cell = 0; cell < counts[k]; cell++)
                    assert_cell(self, cell, t, values[cell][t]);
                assert_near(values[counts[k]][t], 0, 0);
            }
        }
}

/* Exactly, or a solver's answer would depend on how its mesh is shared out. */
TEST(one_cell_a_call_gives_the_bits_of_a_block) {
    for (const solver *self = solvers; self < solvers + PCR_COUNT(solvers); self++) {
        double together[N_CELLS][N_TARGETS], alone[N_TARGETS];
        evaluate(self, N_CELLS, self->scores, self->pressure, together, nullptr, nullptr);
        for (int64_t cell = 0; cell < N_CELLS; cell++) {
            evaluate(self, 1, self->scores + cell * N_PCS, self->pressure + cell, alone, nullptr,
                     nullptr);
            for (int64_t t = 0; t < N_TARGETS; t++)
                assert_near(alone[t], together[cell][t], 0);
        }
    }
}

/* An array of N_CELLS rows amid zeros: by rows, by columns, with gaps or backwards. */
typedef struct {
    void *block;
    pcr_matrix matrix;
} array;

static array new_array(int layout, int64_t n_columns, const double *rows) {
    const int64_t strides[][2] = {
        {n_columns, 1}, {1, N_CELLS}, {2 * n_columns + 1, 2}, {-1, -N_CELLS - 3}};
    array self = {.block = calloc(ROOM, 2 * sizeof(double))};
    self.matrix =
        pcr_matrix_of((double *)self.block + ROOM, layout % 2 ? PCREM_FLOAT32 : PCREM_FLOAT64,
                      strides[layout / 2][0], strides[layout / 2][1]);
    for (int64_t at = 0; rows && at < N_CELLS * n_columns; at++)
        pcr_matrix_set(self.matrix, at / n_columns, at % n_columns, (float)rows[at]);
    return self;
}

#define STRIDED(array) (array).matrix.data, (array).matrix.row_stride, (array).matrix.column_stride

/* The array holds these rows and nothing else. Frees it. */
static void assert_holds(array self, int layout, int64_t n_columns, const double *rows) {
    const array expected = new_array(layout, n_columns, rows);
    check_that(memcmp(self.block, expected.block, 2 * sizeof(double) * ROOM) == 0,
               "layout %d differs", layout);
    free(self.block);
    free(expected.block);
}

TEST(every_layout_and_type_gives_the_same_bits) {
    const solver *self = &solvers[1];
    double scores[N_CELLS * N_PCS], values[N_CELLS * N_TARGETS], distance[N_CELLS];
    double jacobian[N_CELLS * N_TARGETS * N_PCS];
    for (int64_t at = 0; at < PCR_COUNT(scores); at++)
        scores[at] = (float)(1.1 * self->scores[at]);
    evaluate(self, N_CELLS, scores, self->pressure, values, distance, nullptr);
    differentiate(self, N_CELLS, scores, self->pressure, jacobian);
    for (int layout = 0; layout < 8; layout++) {
        const int other = (layout + 2) % 8;
        const array in = new_array(other, N_PCS, scores), p = new_array(layout, 1, self->pressure);
        const array out = new_array(layout, N_TARGETS, nullptr),
                    gaps = new_array(layout % 2, 1, nullptr);
        const array slopes = new_array(layout, (int64_t)N_TARGETS * N_PCS, nullptr);
        const pcr_matrix to = slopes.matrix;
        assert_ok(pcrem_workspace_evaluate(self->workspace, N_CELLS, to.type, STRIDED(in),
                                           p.matrix.data, p.matrix.row_stride, STRIDED(out),
                                           gaps.matrix.data, nullptr));
        assert_ok(pcrem_workspace_jacobian(
            self->workspace, N_CELLS, to.type, STRIDED(in), p.matrix.data, p.matrix.row_stride,
            to.data, to.row_stride, N_PCS * to.column_stride, to.column_stride));
        assert_holds(out, layout, N_TARGETS, values);
        assert_holds(gaps, layout % 2, 1, distance);
        assert_holds(slopes, layout, (int64_t)N_TARGETS * N_PCS, jacobian);
        free(in.block);
        free(p.block);
    }
}

static void check_subset(const solver *self, const char *outputs, int64_t count,
                         const int64_t *targets) {
    solver part = *self;
    assert_ok(pcrem_workspace_create(self->model, outputs, &part.workspace));
    assert_int_equal(pcrem_workspace_output_count(part.workspace), count);
    assert_null(pcrem_workspace_output_name(part.workspace, count));
    double values[17][N_TARGETS] = {}, jacobian[17][N_TARGETS][N_PCS], whole[17][N_TARGETS][N_PCS];
    evaluate(&part, 17, self->scores, self->pressure, values, nullptr, nullptr);
    differentiate(&part, 17, self->scores, self->pressure, jacobian);
    differentiate(self, 17, self->scores, self->pressure, whole);
    for (int64_t o = 0; o < count; o++) {
        assert_string_equal(pcrem_workspace_output_name(part.workspace, o),
                            pcrem_model_target_name(self->model, targets[o]));
        for (int64_t cell = 0; cell < 17; cell++) {
            assert_cell(self, cell, targets[o], values[cell][o]);
            assert_memory_equal(jacobian[cell][o], whole[cell][targets[o]], sizeof **whole);
            assert_near(values[cell][count], 0, 0);
        }
    }
    pcrem_workspace_destroy(&part.workspace);
}

TEST(subsets_come_in_the_order_asked) {
    for (const solver *self = solvers; self < solvers + PCR_COUNT(solvers); self++) {
        check_subset(self, "O2", 1, (int64_t[]){AT_O2});
        check_subset(self, "extra, H,sources,T", 6, (int64_t[]){AT_RHO, AT_H, 6, 7, 8, AT_T});
        check_subset(self, "diffusion,state", 7, (int64_t[]){AT_D, 0, 1, 2, 3, 4, 5});
    }
}

TEST(jacobians_match_finite_differences) {
    for (const solver *self = solvers; self < solvers + PCR_COUNT(solvers); self++) {
        double scores[N_CELLS * N_PCS], jacobian[N_CELLS][N_TARGETS][N_PCS];
        for (int64_t at = 0; at < PCR_COUNT(scores); at++)
            scores[at] = self->scores[at] * (at % 10 ? 1 : 3); /* some are held by bounds */
        differentiate(self, N_CELLS, scores, self->pressure, jacobian);
        for (int64_t cell = 0; cell < N_CELLS; cell++)
            for (int64_t pc = 0; pc < N_PCS; pc++) {
                /* Wider than float's rounding, so the two sides straddle any corner nearby. */
                const double step = 1e-5, *at = scores + cell * N_PCS;
                double down[N_TARGETS] = {}, here[N_TARGETS] = {}, up[N_TARGETS] = {};
                plain_values(self, at, self->pressure[cell], pc, -step, down);
                plain_values(self, at, self->pressure[cell], pc, 0, here);
                plain_values(self, at, self->pressure[cell], pc, step, up);
                for (int64_t t = 0; t < N_TARGETS; t++)
                    assert_near(jacobian[cell][t][pc], (up[t] - down[t]) / (2 * step),
                                2e-4 * range_of(self, t) +
                                    fabs(up[t] - 2 * here[t] + down[t]) / step);
            }
    }
}

#define assert_wrong(call, words) assert_fails(call, PCREM_ERR_ARGUMENT, words)

TEST(wrong_choices_of_outputs_say_why) {
    const pcrem_model *model = solvers[0].model;
    pcrem_workspace *workspace;
    assert_wrong(pcrem_workspace_create(model, "T,S_PC", &workspace), "nearest target is 'S_PC1'");
    assert_wrong(pcrem_workspace_create(model, "state,OH", &workspace), "'OH' is named twice");
    assert_wrong(pcrem_workspace_create(model, "", &workspace), "none is named");
    assert_wrong(pcrem_workspace_create(nullptr, nullptr, &workspace), "model is null");
    assert_wrong(pcrem_workspace_create(model, nullptr, nullptr), "workspace is null");
    assert_null(workspace);
    assert_int_equal(pcrem_workspace_output_count(nullptr), -1);
    assert_null(pcrem_workspace_output_name(nullptr, 0));
}

TEST(wrong_calls_leave_the_outputs_untouched) {
    pcrem_workspace *w = solvers[1].workspace;
    const double in[N_VARIABLES] = {}, p = 2e5, zeros[N_TARGETS * N_PCS] = {};
    double out[N_TARGETS * N_PCS] = {};
    const pcrem_type f64 = PCREM_FLOAT64;
    assert_ok(pcrem_workspace_evaluate(w, 0, f64, nullptr, 0, 1, nullptr, 0, nullptr, 0, 1, nullptr,
                                       nullptr));
    assert_wrong(
        pcrem_workspace_evaluate(nullptr, 1, f64, in, 0, 1, &p, 0, out, 0, 1, nullptr, nullptr),
        "null");
    assert_wrong(pcrem_workspace_evaluate(w, -1, f64, in, 0, 1, &p, 0, out, 0, 1, nullptr, nullptr),
                 "-1");
    assert_wrong(
        /* NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): as a caller might */
        pcrem_workspace_evaluate(w, 1, (pcrem_type)7, in, 0, 1, &p, 0, out, 0, 1, nullptr, nullptr),
        "7");
    assert_wrong(
        pcrem_workspace_evaluate(w, 1, f64, nullptr, 0, 1, &p, 0, out, 0, 1, nullptr, nullptr),
        "inputs");
    assert_wrong(
        pcrem_workspace_evaluate(w, 1, f64, in, 0, 1, &p, 0, nullptr, 0, 1, nullptr, nullptr),
        "outputs");
    assert_wrong(
        pcrem_workspace_evaluate(w, 1, f64, in, 0, 1, nullptr, 0, out, 0, 1, nullptr, nullptr),
        "from 100000 to 500000 Pa");
    assert_wrong(pcrem_workspace_evaluate_states(nullptr, 1, f64, in, 0, 1, &p, 0, out, 0, 1,
                                                 nullptr, nullptr),
                 "null");
    assert_wrong(pcrem_workspace_evaluate_states(w, 1, f64, in, 0, 1, nullptr, 0, out, 0, 1,
                                                 nullptr, nullptr),
                 "pressure");
    assert_wrong(pcrem_workspace_jacobian(nullptr, 1, f64, in, 0, 1, &p, 0, out, 0, N_PCS, 1),
                 "null");
    assert_wrong(pcrem_workspace_jacobian(w, 1, f64, in, 0, 1, nullptr, 0, out, 0, N_PCS, 1),
                 "pressure");
    assert_memory_equal(out, zeros, sizeof out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trapping_test(blocks_of_any_size_match_plain_loops),
        trapping_test(one_cell_a_call_gives_the_bits_of_a_block),
        trapping_test(every_layout_and_type_gives_the_same_bits),
        trapping_test(subsets_come_in_the_order_asked),
        trapping_test(jacobians_match_finite_differences),
        trapping_test(wrong_choices_of_outputs_say_why),
        trapping_test(wrong_calls_leave_the_outputs_untouched),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
