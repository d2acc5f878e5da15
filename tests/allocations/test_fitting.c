/* Evaluating a model allocates nothing, and making one survives the failure of any allocation. */
#include "../model/solver.h"
#include "failing.h"

/* Each step makes one of these from those before it. */
static struct {
    pcrem_options *options;
    pcrem_dataset *flame, *from_csv, *data, *predicted;
    pcrem_pca *pca;
    pcrem_ensemble *ensemble, *imported;
    pcrem_table *metrics, *targets;
    pcrem_sensitivity *sensitivity;
    pcrem_model *model, *loaded, *from_memory;
    pcrem_buffer *bytes, *html;
    pcrem_workspace *workspace;
    pcrem_network *network;
    pcrem_reduction *reduction;
} made;

static int set_up(void **state) {
    memset(&made, 0, sizeof made);
    made.flame = test_flame(100, 1);
    made.options = test_options("variables=T,H2,O2,OH pcs=2 steps=3 batch=16 hidden=2 outputs=4 "
                                "extra=rho split=time stability_runs=1 keep=2 weights=T=2");
    return enter_scratch(state);
}

static int tear_down(void **state) {
    RELEASE(made.options, made.flame, made.from_csv, made.data, made.predicted, made.pca,
            made.ensemble, made.imported, made.metrics, made.targets, made.sensitivity, made.model,
            made.loaded, made.from_memory, made.bytes, made.html, made.workspace, made.network,
            made.reduction);
    return leave_nothing(state);
}

#define failing_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

TEST(each_step_of_the_job_survives_each_failure) {
    const pcrem_options *options = made.options;
    FAIL_EACH(pcrem_dataset_save(made.flame, "flame.csv"));
    FAIL_EACH(pcrem_dataset_load("flame.csv", options, &made.from_csv));
    FAIL_EACH(pcrem_dataset_save(made.from_csv, "flame.npz"));
    FAIL_EACH(pcrem_dataset_load("flame.npz", options, &made.data));
    FAIL_EACH(pcrem_pca_fit(made.data, options, &made.pca));
    FAIL_EACH(pcrem_ensemble_train(made.data, made.pca, options, &made.ensemble));
    FAIL_EACH(pcrem_ensemble_targets(made.ensemble, &made.targets));
    FAIL_EACH(pcrem_ensemble_score(made.ensemble, made.data, PCREM_ROWS_HELD_OUT, options,
                                   &made.metrics));
    FAIL_EACH(pcrem_table_save(made.metrics, "metrics.csv"));
    FAIL_EACH(pcrem_ensemble_predict(made.ensemble, made.data, options, &made.predicted));
    FAIL_EACH(pcrem_sensitivity_compute(made.ensemble, made.data, options, &made.sensitivity));
    FAIL_EACH(pcrem_model_create(made.ensemble, &made.model));
    FAIL_EACH(pcrem_model_save(made.model, "model.npz"));
    FAIL_EACH(pcrem_model_load("model.npz", &made.loaded));
    FAIL_EACH(pcrem_model_save_memory(made.loaded, &made.bytes));
    FAIL_EACH(pcrem_model_load_memory(made.bytes->data, made.bytes->size, &made.from_memory));
    FAIL_EACH(pcrem_workspace_create(made.from_memory, "sources,T", &made.workspace));
}

TEST(a_fit_for_pc_transport_survives_each_failure) {
    assert_ok(pcrem_options_set(made.options, "conserved", "O2"));
    assert_ok(pcrem_options_set(made.options, "relaxation_time", "1e-3"));
    FAIL_EACH(pcrem_pca_fit(made.flame, made.options, &made.pca));
    FAIL_EACH(pcrem_ensemble_train(made.flame, made.pca, made.options, &made.ensemble));
}

TEST(an_import_survives_each_failure) {
    const double weights[] = {1, 2};
    assert_ok(pcrem_pca_fit(made.flame, made.options, &made.pca));
    FAIL_EACH(pcrem_network_create(2, &made.network));
    FAIL_EACH(pcrem_network_add_layer(made.network, 1, weights, 2, 1, weights, "linear"));
    const pcrem_network *network = made.network;
    const char *target = "S_PC1";
    FAIL_EACH(pcrem_ensemble_import(made.flame, made.pca, 1, &network, 1, &target, nullptr,
                                    &made.imported));
}

TEST(a_reduction_and_its_report_survive_each_failure) {
    FAIL_EACH(pcrem_reduce(made.flame, made.options, &made.reduction));
    FAIL_EACH(pcrem_reduction_report(made.reduction, &made.html));
    FAIL_EACH(pcrem_reduction_save(made.reduction, "."));
    assert_true(count_files() >= 8);
}

TEST(evaluation_allocates_nothing) {
    enum { N_CELLS = 131 };
    solver self = start_solver(test_flame(N_CELLS, 1), "extra=rho steps=1");
    double values[N_CELLS][N_TARGETS][N_PCS], distance[N_CELLS];
    int32_t flags[N_CELLS];
    self.scores[0] = NAN;
    test_allocations.n_requests = 0;
    for (int64_t n_cells = 1; n_cells <= N_CELLS; n_cells += 65) {
        evaluate(&self, n_cells, self.scores, self.pressure, values, distance, flags);
        evaluate_states(&self, n_cells, self.states, self.pressure, values, distance, flags);
        differentiate(&self, n_cells, self.scores, self.pressure, values);
    }
    assert_int_equal(test_allocations.n_requests, 0);
    stop_solver(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        failing_test(each_step_of_the_job_survives_each_failure),
        failing_test(a_fit_for_pc_transport_survives_each_failure),
        failing_test(an_import_survives_each_failure),
        failing_test(a_reduction_and_its_report_survive_each_failure),
        failing_test(evaluation_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
