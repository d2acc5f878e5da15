#include "../support/check.h"
#include "core/numbers.h"
#include "core/random.h"
#include "pca/pca.h"

#include <fenv.h>
#include <float.h>

typedef pcrem_status (*map_fn)(const pcrem_pca *, int64_t, pcrem_type, const void *, int64_t,
                               int64_t, void *, int64_t, int64_t);
typedef enum { PROJECT, INVERT, RATES, DIFFUSIVITIES, N_MAPS } map_kind;
static const map_fn maps[N_MAPS] = {pcrem_pca_project, pcrem_pca_invert, pcrem_pca_project_rates,
                                    pcrem_pca_project_diffusivities};

/* The maps do not need the loadings to be orthonormal. */
static pcrem_pca *random_basis(int64_t n_variables, int64_t n_pcs) {
    static const char *names[PCR_MAX_VARIABLES];
    for (int64_t k = 0; k < n_variables; k++)
        names[k] = k ? "Y" : "T";
    pcrem_pca *pca = nullptr;
    assert_ok(pcr_pca_allocate((pcr_names){n_variables, names}, n_pcs, n_pcs, &pca));
    for (int64_t k = 0; k < n_variables; k++) {
        pca->center[k] = pcr_random_unit(1, k);
        pca->scale[k] = 0.5 + pcr_random_unit(2, k);
    }
    for (int64_t at = 0; at < n_variables * n_pcs; at++)
        pca->loadings[at] = pcr_random_unit(3, at) - 0.5;
    pcr_pca_complete(pca);
    return pca;
}

static double by_definition(const pcrem_pca *pca, map_kind kind, const double *in, int64_t output) {
    const int64_t n_pcs = pca->n_pcs;
    double sum = 0;
    if (kind == INVERT) {
        for (int64_t j = 0; j < n_pcs; j++)
            sum += pca->loadings[output * n_pcs + j] * in[j];
        return pca->center[output] + pca->scale[output] * sum;
    }
    for (int64_t k = 0; k < pca->variables.count; k++) {
        const double *a = pca->loadings + k * n_pcs;
        if (kind == DIFFUSIVITIES)
            sum += a[output / n_pcs] * in[k] * a[output % n_pcs];
        else
            sum += a[output] * (in[k] - (kind == PROJECT ? pca->center[k] : 0)) / pca->scale[k];
    }
    return sum;
}

/* Rows of doubles, against columns of floats with their cells in reverse. */
static void check_map(const pcrem_pca *pca, map_kind kind, int64_t n_cells) {
    const int64_t n_variables = pca->variables.count, n_pcs = pca->n_pcs;
    const int64_t n_in = kind == INVERT ? n_pcs : n_variables;
    const int64_t n_out = (int64_t[]){n_pcs, n_variables, n_pcs, n_pcs * n_pcs}[kind];
    pcr_arena arena = {};
    double *in = PCR_TAKE(&arena, double, (n_cells * n_in));
    double *out = PCR_TAKE(&arena, double, (n_cells * n_out));
    float *single_in = PCR_TAKE(&arena, float, (n_cells * n_in));
    float *single_out = PCR_TAKE(&arena, float, (n_cells * n_out));
    assert_ok(pcr_arena_check(&arena));
    for (int64_t at = 0; at < n_cells * n_in; at++)
        in[at] = single_in[at % n_in * n_cells + at / n_in] = (float)pcr_random_unit(4, at);
    assert_ok(maps[kind](pca, n_cells, PCREM_FLOAT64, in, n_in, 1, out, n_out, 1));
    assert_ok(maps[kind](pca, n_cells, PCREM_FLOAT32, single_in, 1, n_cells,
                         single_out + n_cells - 1, -1, n_cells));
    for (int64_t cell = 0; cell < n_cells; cell++) {
        for (int64_t o = 0; o < n_out; o++) {
            const double expected = by_definition(pca, kind, in + cell * n_in, o);
            assert_near(out[cell * n_out + o], expected, 1e-11);
            assert_near(single_out[o * n_cells + n_cells - 1 - cell], expected,
                        1e-11 + FLT_EPSILON * fabs(expected));
        }
    }
    pcr_arena_free(&arena);
}

TEST(maps_follow_their_definitions_in_any_shape_and_layout) {
    static const int64_t shapes[][3] = {
        {1, 1, 3}, {18, 10, 1}, {18, 10, 1061}, {70, 53, 37}, {PCR_MAX_VARIABLES, 3, 35}};
    for (int64_t i = 0; i < PCR_COUNT(shapes); i++) {
        pcrem_pca *pca = random_basis(shapes[i][0], shapes[i][1]);
        for (int kind = 0; kind < N_MAPS; kind++)
            check_map(pca, (map_kind)kind, shapes[i][2]);
        pcrem_pca_destroy(&pca);
    }
}

TEST(bad_and_huge_cells_neither_trap_nor_spread) {
    const float in[4][2] = {{1, 2}, {NAN, 2}, {FLT_MAX, -FLT_MAX}, {1, -INFINITY}};
    pcrem_pca *pca = random_basis(2, 2);
    pca->scale[0] = 1e-6, pca->scale[1] = 1e6;
    pcr_pca_complete(pca);
    for (int kind = 0; kind < N_MAPS; kind++) {
        float out[4][4], alone[4];
        feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
        const pcrem_status status = maps[kind](pca, 4, PCREM_FLOAT32, in, 2, 1, out, 4, 1);
        fedisableexcept(FE_ALL_EXCEPT);
        assert_ok(status);
        assert_ok(maps[kind](pca, 1, PCREM_FLOAT32, in, 2, 1, alone, 4, 1));
        for (int o = 0; o < (kind == DIFFUSIVITIES ? 4 : 2); o++)
            assert_true(out[0][o] == alone[o] && isnan(out[1][o]) && isfinite(out[2][o]) &&
                        isnan(out[3][o]));
    }
    pcrem_pca_destroy(&pca);
}

TEST(wrong_calls_are_refused) {
    pcrem_pca *pca = random_basis(1, 1);
    double in = 1, out = 0;
    for (int kind = 0; kind < N_MAPS; kind++) {
        const map_fn map = maps[kind];
        assert_ok(map(pca, 0, PCREM_FLOAT64, nullptr, 1, 1, nullptr, 1, 1));
        assert_fails(map(nullptr, 1, PCREM_FLOAT64, &in, 1, 1, &out, 1, 1), PCREM_ERR_ARGUMENT,
                     "null");
        assert_fails(map(pca, 1, PCREM_FLOAT64, nullptr, 1, 1, &out, 1, 1), PCREM_ERR_ARGUMENT,
                     "null");
        assert_fails(map(pca, 1, PCREM_FLOAT64, &in, 1, 1, nullptr, 1, 1), PCREM_ERR_ARGUMENT,
                     "null");
        assert_fails(map(pca, -1, PCREM_FLOAT64, &in, 1, 1, &out, 1, 1), PCREM_ERR_ARGUMENT, "-1");
    }
    assert_fails(!pcrem_pca_variable_name(pca, 1), 1, "no variable 1");
    assert_fails(pcrem_pca_pc_count(nullptr), -1, "pca is null");
    pcrem_pca_destroy(&pca);
}

TEST(the_table_of_loadings_has_a_row_per_variable) {
    pcrem_pca *pca = random_basis(3, 2);
    pcrem_table *table = nullptr;
    assert_ok(pcrem_pca_loadings(pca, &table));
    assert_int_equal(pcrem_table_row_count(table), 3);
    assert_string_equal(pcrem_table_text(table, 0, 0), "T");
    assert_near(pcrem_table_number(table, 1, pcrem_table_find_column(table, "scale")),
                pca->scale[1], 0);
    assert_near(pcrem_table_number(table, 2, pcrem_table_find_column(table, "PC2")),
                pca->loadings[5], 0);
    pcrem_table_destroy(&table);
    pcrem_pca_destroy(&pca);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_follow_their_definitions_in_any_shape_and_layout),
        cmocka_unit_test(bad_and_huge_cells_neither_trap_nor_spread),
        cmocka_unit_test(wrong_calls_are_refused),
        cmocka_unit_test(the_table_of_loadings_has_a_row_per_variable),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
