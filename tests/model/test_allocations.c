/* Evaluation allocates nothing, and any other call survives the failure of any one allocation. The
 * linker's --wrap sends the library's allocations here. */
#include "../io/scratch.h"
#include "../kinetics/every.h"
#include "solver.h"

static int64_t n_requests, n_live, request_to_fail = -1;

static bool grant(void) { return n_requests++ != request_to_fail; }

static void *counted(void *block) {
    n_live += block != NULL;
    return block;
}

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker's names */
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size), *__wrap_realloc(void *block, size_t size);
char *__real_strdup(const char *text), *__wrap_strdup(const char *text);
void __real_free(void *block), __wrap_free(void *block);

void *__wrap_malloc(size_t size) { return grant() ? counted(__real_malloc(size)) : NULL; }

void *__wrap_calloc(size_t count, size_t size) {
    return grant() ? counted(__real_calloc(count, size)) : NULL;
}

void *__wrap_realloc(void *block, size_t size) {
    if (!block)
        return __wrap_malloc(size);
    return grant() ? __real_realloc(block, size) : NULL;
}

char *__wrap_strdup(const char *text) { return grant() ? counted(__real_strdup(text)) : NULL; }

void __wrap_free(void *block) {
    n_live -= block != NULL;
    __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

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

/* Whether the attempt met its failure, which must then have left nothing behind. */
static bool check_attempt(const char *call, pcrem_status status, int64_t n_blocks,
                          int64_t n_files) {
    const int request = (int)request_to_fail;
    request_to_fail = -1;
    if (n_requests <= request) {
        assert_ok(status);
        check_that(request > 0, "%s allocates nothing", call);
        return false;
    }
    check_that(status == PCREM_ERR_MEMORY && strstr(pcrem_last_error(), "memory"),
               "allocation %d of %s: status %d, '%s'", request, call, status, pcrem_last_error());
    check_that(n_live == n_blocks && count_files() == n_files,
               "allocation %d of %s: %d blocks leak, or a file", request, call,
               (int)(n_live - n_blocks));
    return true;
}

/* Repeat a call, failing its first allocation, then its second, until it succeeds. */
#define FAIL_EACH(call)                                                                            \
    for (int64_t next_ = 0, blocks_ = n_live, files_ = count_files();                              \
         n_requests = 0, request_to_fail = next_++, check_attempt(#call, call, blocks_, files_);)

static int set_up(void **state) {
    memset(&made, 0, sizeof made);
    made.flame = test_flame(100, 1);
    made.options = test_options("variables=T,H2,O2,OH pcs=2 steps=3 batch=16 hidden=2 outputs=4 "
                                "extra=rho split=time stability_runs=1 keep=2 weights=T=2");
    return enter_scratch(state);
}

static int tear_down(void **state) {
    const void *const handles[] = {
        made.options,     made.flame,     made.from_csv, made.data,        made.predicted,
        made.pca,         made.ensemble,  made.imported, made.metrics,     made.targets,
        made.sensitivity, made.model,     made.loaded,   made.from_memory, made.bytes,
        made.html,        made.workspace, made.network,  made.reduction};
    for (int64_t k = 0; k < PCR_COUNT(handles); k++)
        pcr_release(handles[k]);
    return leave_scratch(state) || n_live != 0;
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

TEST(an_import_survives_each_failure) {
    const double weights[] = {1, 2};
    assert_ok(pcrem_pca_fit(made.flame, made.options, &made.pca));
    FAIL_EACH(pcrem_network_create(2, &made.network));
    FAIL_EACH(pcrem_network_add_layer(made.network, 1, weights, 2, 1, weights, "linear"));
    const pcrem_network *network = made.network;
    const char *target = "S_PC1";
    FAIL_EACH(
        pcrem_ensemble_import(made.flame, made.pca, 1, &network, 1, &target, NULL, &made.imported));
}

TEST(a_reduction_and_its_report_survive_each_failure) {
    FAIL_EACH(pcrem_reduce(made.flame, made.options, &made.reduction));
    FAIL_EACH(pcrem_reduction_report(made.reduction, &made.html));
    FAIL_EACH(pcrem_reduction_save(made.reduction, "."));
    assert_true(count_files() >= 8);
}

TEST(filling_a_dataset_survives_each_failure) {
    static const char *const names[] = {"T", "p", "H", "O2"};
    static const double values[] = {1500, 1e5, 0.1, 0.9};
    pcrem_mechanism *mechanism = load_every();
    pcrem_dataset *cell = NULL, *filled = NULL;
    assert_ok(pcrem_dataset_create(&cell));
    for (int64_t k = 0; k < PCR_COUNT(names); k++)
        assert_ok(
            pcrem_dataset_borrow(cell, names[k], 1, PCREM_FLOAT64, &values[k], 0, NULL, NULL));
    pcrem_options *options = test_options("add=mu,D,diffusivities");
    double source = 0;
    assert_int_equal(enter_scratch(cmocka_state), 0);
    FAIL_EACH(pcrem_kinetics_fill(mechanism, cell, options, &filled));
    FAIL_EACH(pcrem_dataset_read(filled, "S_H", 0, 1, PCREM_FLOAT64, &source, 1));
    assert_true(source < 0);
    pcrem_dataset_destroy(&filled);
    pcrem_dataset_destroy(&cell);
    pcrem_options_destroy(&options);
    pcrem_mechanism_destroy(&mechanism);
    assert_int_equal(leave_scratch(cmocka_state), 0);
}

TEST(evaluation_allocates_nothing) {
    enum { N_CELLS = 131 };
    solver self = start_solver(test_flame(N_CELLS, 1), "extra=rho steps=1");
    double values[N_CELLS][N_TARGETS][N_PCS], distance[N_CELLS];
    int32_t flags[N_CELLS];
    self.scores[0] = NAN;
    n_requests = 0;
    for (int64_t n_cells = 1; n_cells <= N_CELLS; n_cells += 65) {
        evaluate(&self, n_cells, self.scores, self.pressure, values, distance, flags);
        evaluate_states(&self, n_cells, self.states, self.pressure, values, distance, flags);
        differentiate(&self, n_cells, self.scores, self.pressure, values);
    }
    assert_int_equal(n_requests, 0);
    stop_solver(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        failing_test(each_step_of_the_job_survives_each_failure),
        failing_test(an_import_survives_each_failure),
        failing_test(a_reduction_and_its_report_survive_each_failure),
        cmocka_unit_test(filling_a_dataset_survives_each_failure),
        failing_test(evaluation_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
