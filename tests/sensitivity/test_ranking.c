#include "../support/check.h"
#include "../support/flame.h"
#include "core/numbers.h"
#include "sensitivity/sensitivity.h"
#include "sensitivity/weights.h"

static const char *state[] = {"T", "OH", "H"};

/* Two targets, which weigh 1 and 4. */
static pcrem_sensitivity *ranked(const char **variables, const double matrix[6]) {
    pcrem_pca *pca = nullptr;
    pcrem_sensitivity *sensitivity = nullptr;
    assert_ok(pcr_pca_allocate((pcr_names){3, variables}, 1, 1, &pca));
    assert_ok(pcr_sensitivity_allocate(pca, (pcr_names){2, state}, &sensitivity));
    memcpy(sensitivity->matrix, matrix, 6 * sizeof *matrix);
    pcr_sensitivity_rank(sensitivity, (double[]){1, 4});
    pcrem_pca_destroy(&pca);
    return sensitivity;
}

static void check_row(const pcrem_table *table, int64_t row, const char *name,
                      const double *numbers) {
    assert_string_equal(pcrem_table_text(table, row, 0), name);
    for (int64_t column = 1; column < pcrem_table_column_count(table); column++)
        assert_near(pcrem_table_number(table, row, column), numbers[column - 1], 1e-15);
}

TEST(importance_is_the_weighted_root_sum_of_squares) {
    pcrem_sensitivity *sensitivity = ranked(state, (double[]){3, 5, 2, 2, 6, 0});
    pcrem_table *ranking = nullptr, *matrix = nullptr;
    assert_ok(pcrem_sensitivity_ranking(sensitivity, &ranking));
    assert_ok(pcrem_sensitivity_matrix(sensitivity, &matrix));
    check_row(ranking, 0, "OH", (double[]){0.65, 0.65});
    check_row(ranking, 1, "T", (double[]){0.25, 0.9});
    check_row(ranking, 2, "H", (double[]){0.1, 1});
    check_row(matrix, 1, "OH", (double[]){2, 6, 0});
    assert_string_equal(pcrem_table_column_name(matrix, 3), "H");
    pcrem_table_destroy(&ranking);
    pcrem_table_destroy(&matrix);
    pcrem_sensitivity_destroy(&sensitivity);
}

TEST(a_matrix_of_zeros_keeps_the_states_order) {
    pcrem_sensitivity *sensitivity = ranked(state, (double[6]){});
    pcrem_table *ranking = nullptr;
    assert_ok(pcrem_sensitivity_ranking(sensitivity, &ranking));
    for (int row = 0; row < 3; row++)
        check_row(ranking, row, state[row], (double[]){0, 0});
    pcrem_table_destroy(&ranking);
    pcrem_sensitivity_destroy(&sensitivity);
}

TEST(stability_matches_variables_by_name) {
    pcrem_sensitivity *runs[] = {ranked(state, (double[6]){5, 3, 2}),
                                 ranked((const char *[]){"H", "T", "OH"}, (double[6]){3, 6, 1}),
                                 ranked((const char *[]){"H", "T", "CO"}, (double[6]){1, 1, 1})};
    const pcrem_sensitivity *const *compared = (const pcrem_sensitivity *const *)runs;
    pcrem_table *table = nullptr;
    assert_ok(pcrem_sensitivity_stability(2, compared, &table));
    check_row(table, 0, "T", (double[]){0.5, 0.5, 1, 1, 0.5, 0.6});
    check_row(table, 1, "OH", (double[]){0.3, 0.8, 2, 3, 0.1, 0.3});
    check_row(table, 2, "H", (double[]){0.2, 1, 2, 3, 0.2, 0.3});
    pcrem_table_destroy(&table);
    assert_fails(pcrem_sensitivity_stability(3, compared, &table), PCREM_ERR_ARGUMENT,
                 "run 2 ranks other variables");
    assert_fails(pcrem_sensitivity_stability(0, compared, &table), PCREM_ERR_ARGUMENT, "no rank");
    for (int run = 0; run < 3; run++)
        pcrem_sensitivity_destroy(&runs[run]);
    assert_fails(pcrem_sensitivity_stability(1, compared, &table), PCREM_ERR_ARGUMENT, "0 is null");
}

static pcrem_status weigh(const char *list, double weights[5]) {
    static const char *names[] = {"T", "1,3-C4H6", "D_PC1_PC1", "D_PC1_PC2", "D_PC2_PC2"};
    pcr_target targets[PCR_COUNT(names)] = {};
    targets[2].kind = targets[3].kind = targets[4].kind = PCR_TARGET_DIFFUSION;
    const pcrem_ensemble ensemble = {.names = {PCR_COUNT(names), names}, .targets = targets};
    pcrem_options *options = test_options("");
    pcr_arena arena = {};
    double *found = nullptr;
    assert_ok(pcrem_options_set(options, "weights", list));
    const pcrem_status status = pcr_target_weights(&ensemble, options, &arena, &found);
    if (status == PCREM_OK)
        memcpy(weights, found, 5 * sizeof *found);
    pcr_arena_free(&arena);
    pcrem_options_destroy(&options);
    return status;
}

TEST(a_diffusion_matrix_shares_one_weight) {
    double weights[5];
    assert_ok(weigh(nullptr, weights));
    assert_memory_equal(weights, ((double[]){1, 1, 1.0 / 3, 1.0 / 3, 1.0 / 3}), sizeof weights);
    assert_ok(weigh("1,3-C4H6 = 0.5, D=6, D_PC1_PC2=0", weights));
    assert_memory_equal(weights, ((double[]){1, 0.5, 2, 0, 2}), sizeof weights);
}

TEST(bad_weights_are_refused) {
    static const char *const cases[][2] = {{"T", "'T' is not target=weight"},
                                           {"T=", "'T='"},
                                           {"T=-1", "'T=-1'"},
                                           {"T=nan", "'T=nan'"},
                                           {"T=2x", "'T=2x'"},
                                           {"TT=2", "the nearest is 'T'"},
                                           {"T=0,1,3-C4H6=0,D=0", "weighs 0"}};
    double weights[5];
    for (int64_t i = 0; i < PCR_COUNT(cases); i++)
        assert_fails(weigh(cases[i][0], weights), PCREM_ERR_ARGUMENT, cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(importance_is_the_weighted_root_sum_of_squares),
        cmocka_unit_test(a_matrix_of_zeros_keeps_the_states_order),
        cmocka_unit_test(stability_matches_variables_by_name),
        cmocka_unit_test(a_diffusion_matrix_shares_one_weight),
        cmocka_unit_test(bad_weights_are_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
