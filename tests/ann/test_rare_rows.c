/* What the default recipe does about minor species and the few rows where they peak. */
#include "../support/check.h"
#include "../support/flame.h"

#include "ann/compression.h"
#include "ann/stretch.h"
#include "ann/targets.h"
#include "core/random.h"

enum { N_ROWS = 20000, N_SPIKES = 3, N_PCS = 2 };
enum { AT_T, AT_O2, AT_H, AT_HO2, N_COLUMNS };

/* T and O2 make the first PC, and H, which peaks in a few rows, the second. HO2 peaks in one other
 * row, so two PCs miss it. */
static double rows[N_ROWS][N_COLUMNS];

static struct {
    pcr_job job;
    pcr_arena arena;
    pcrem_dataset *data;
    pcrem_pca *pca;
    pcrem_ensemble *ensemble;
    pcr_survey survey;
} fire;

static int set_up(void **) {
    for (int64_t row = 0; row < N_ROWS; row++) {
        const double burnt = pcr_random_unit(77, row);
        rows[row][AT_T] = 300 + 1500 * burnt;
        rows[row][AT_O2] = 0.23 * (1 - burnt);
        rows[row][AT_H] = row < N_SPIKES ? 1e-4 : 0;
        rows[row][AT_HO2] = row == N_SPIKES ? 2e-5 : 0;
    }
    const char *const names[] = {"T", "O2", "H", "HO2"};
    assert_ok(pcrem_dataset_create(&fire.data));
    for (int k = 0; k < N_COLUMNS; k++)
        assert_ok(pcrem_dataset_borrow(fire.data, names[k], N_ROWS, PCREM_FLOAT64, &rows[0][k],
                                       N_COLUMNS, nullptr, nullptr));
    pcrem_options *options = test_options("pcs=2");
    assert_ok(pcrem_pca_fit(fire.data, options, &fire.pca));
    pcrem_options_destroy(&options);
    pcr_job_begin(&fire.job, nullptr, "testing");
    assert_ok(pcr_ensemble_new(fire.pca, &fire.ensemble));
    assert_ok(pcr_targets_choose(fire.ensemble, fire.data, nullptr, &fire.arena));
    assert_ok(pcr_survey_rows(&fire.job, fire.ensemble, fire.data, &fire.arena, &fire.survey));
    pcr_compression_choose(fire.ensemble, &fire.survey);
    return 0;
}

static int tear_down(void **) {
    pcr_job_end(&fire.job);
    pcr_arena_free(&fire.arena);
    pcrem_ensemble_destroy(&fire.ensemble);
    pcrem_pca_destroy(&fire.pca);
    pcrem_dataset_destroy(&fire.data);
    return 0;
}

TEST(only_the_species_that_the_pcs_miss_is_compressed) {
    for (int k = 0; k < N_COLUMNS; k++)
        assert_int_equal(fire.ensemble->targets[k].unit > 0, k == AT_HO2);
}

TEST(a_thinned_pool_keeps_rare_rows_and_stands_for_all) {
    pcr_pool pool;
    assert_ok(pcr_pool_draw(&fire.job, fire.ensemble, fire.data, &fire.survey, N_ROWS / 10, 1,
                            &fire.arena, &pool));
    assert_in_range(pool.n_rows, N_ROWS / 12, N_ROWS / 8);
    double represented = 0;
    for (int64_t r = 0; r < pool.n_rows; r++)
        represented += pcr_pool_at(&pool, r)->multiplicity;
    assert_near(represented / N_ROWS, 1, 0.1);
    for (int64_t r = 0; r < N_SPIKES; r++)
        assert_near(pcr_pool_at(&pool, r)->values[N_PCS + AT_H], 1, 0);
    pcr_release(pool.rows);
}

TEST(stretched_rows_are_states_with_their_own_scores) {
    pcr_pool pool;
    assert_ok(pcr_pool_draw(&fire.job, fire.ensemble, fire.data, &fire.survey, N_ROWS, 1,
                            &fire.arena, &pool));
    assert_ok(pcr_pool_stretch(&pool, fire.ensemble, &fire.survey, &fire.arena));
    assert_int_equal(pool.n_rows, N_ROWS);
    assert_int_equal(pool.n_stretched, 2 * N_SPIKES);
    for (int64_t k = 0; k < pool.n_stretched; k++) {
        const float *values = pcr_pool_at(&pool, N_ROWS + k)->values;
        double state[N_COLUMNS], scores[N_PCS];
        for (int v = 0; v < N_COLUMNS; v++)
            state[v] = pcr_decode(&fire.ensemble->targets[v], values[N_PCS + v]);
        assert_near(state[AT_T], rows[k / 2][AT_T], 1e-3);
        assert_near(state[AT_H], k % 2 ? 1.7e-4 : 1.35e-4, 1e-10);
        assert_ok(pcrem_pca_project(fire.pca, 1, PCREM_FLOAT64, state, 0, 1, scores, 0, 1));
        for (int pc = 0; pc < N_PCS; pc++)
            assert_near(values[pc], scores[pc], 1e-5);
    }
    pcr_release(pool.rows);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_species_that_the_pcs_miss_is_compressed),
        cmocka_unit_test(a_thinned_pool_keeps_rare_rows_and_stands_for_all),
        cmocka_unit_test(stretched_rows_are_states_with_their_own_scores),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
