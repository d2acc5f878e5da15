/* The graph methods' thresholds, against figures worked out by hand. */
#include "../support/flame.h"
#include "isomers.h"
#include "selection/survival.h"

enum { F, A, B, Q, P, X };

/* A relation, or for -1 the pathways from F to P. */
static void expect(int relation, const char *settings, double least, const double *expected) {
    int64_t target = relation < 0 ? P : F, fuel = F, n_rows_used = 0;
    pcr_species_set targets = {1, &target};
    const pcr_graph_query query = {even_mixture(11), load_isomers(), test_options(settings),
                                   {1, &targets},    least,          &n_rows_used};
    double survival[N_ISOMERS];
    pcr_job job;
    pcr_job_begin(&job, query.options, "test");
    assert_ok(relation < 0
                  ? pcr_find_pathway_survival(&job, &query, (pcr_species_set){1, &fuel}, survival)
                  : pcr_find_survival(&job, &query, (pcr_relation)relation, survival));
    pcr_job_end(&job);
    assert_int_equal(n_rows_used, 11);
    for (int k = 0; k < N_ISOMERS; k++)
        check_that(survival[k] == expected[k] || fabs(survival[k] - expected[k]) < 1e-12,
                   "species %d survives to %g, not %g", k, survival[k], expected[k]);
    pcr_release(query.dataset);
    pcr_release(query.mechanism);
    pcr_release(query.options);
}

/* B is better reached from F directly (2/10) than by way of P (1/9). */
TEST(drg_takes_the_lightest_edge_of_the_best_path) {
    expect(PCR_DRG, "", 0, (double[]){1, 0.8, 0.2, 0.2, 0.5, 0});
    expect(PCR_DRG, "", 0.3, (double[]){1, 0.8, 0, 0, 0.5, 0});
}

TEST(drgep_multiplies_along_it) { expect(PCR_DRGEP, "", 0, (double[]){1, 0.8, 0.2, 0.1, 0.8, 0}); }

/* F reaches P through both neighbours: 0.8 × 1 + 0.2 × 0.5. From there A is 8/9. */
TEST(pfa_adds_the_second_generation) {
    expect(PCR_PFA, "", 0, (double[]){INFINITY, 8 / 9.0, 0.2, 0.2, 0.9, 0});
}

/* F is the greatest hub, and its fastest pathway passes A, and its second B. Q leads nowhere. */
TEST(gps_brings_in_the_pathways_of_each_hub) {
    expect(-1, "", 0, (double[]){INFINITY, 1, 0.2, 0.1, INFINITY, 0});
    expect(-1, "pathways=2", 0, (double[]){INFINITY, 1, 1, 0.1, INFINITY, 0});
    expect(-1, "pathways=9", 0.15, (double[]){INFINITY, 1, 1, 0, INFINITY, 0});
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(drg_takes_the_lightest_edge_of_the_best_path),
                                       scratch_test(drgep_multiplies_along_it),
                                       scratch_test(pfa_adds_the_second_generation),
                                       scratch_test(gps_brings_in_the_pathways_of_each_hub)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
