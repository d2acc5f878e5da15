/* Eight threads on one model. Most telling under ThreadSanitizer. */
#include "solver.h"

#include "core/text.h"

#include <pthread.h>

enum { N_THREADS = 8, N_ROUNDS = 10, N_CELLS = 67 };

typedef struct {
    double values[N_CELLS][N_TARGETS], distance[N_CELLS], jacobian[N_CELLS][N_TARGETS][N_PCS];
} results;

/* cmocka's assertions are for the main thread alone. */
typedef struct {
    const solver *shared;
    pcrem_model *model; /* its own reference */
    pthread_barrier_t *start;
    int64_t index, n_agreeing;
    results expected, found;
} worker;

static pcrem_status compute(const worker *self, pcrem_workspace *workspace, results *to) {
    const int64_t first = self->index * N_CELLS;
    PCR_TRY(pcrem_workspace_evaluate_states(
        workspace, N_CELLS, PCREM_FLOAT64, self->shared->states + first * N_VARIABLES, N_VARIABLES,
        1, nullptr, 0, to->values, N_TARGETS, 1, to->distance, nullptr));
    return pcrem_workspace_jacobian(workspace, N_CELLS, PCREM_FLOAT64,
                                    self->shared->scores + first * N_PCS, N_PCS, 1, nullptr, 0,
                                    to->jacobian, (int64_t)N_TARGETS * N_PCS, N_PCS, 1);
}

static bool run_round(worker *self) {
    pcrem_workspace *workspace;
    pcrem_table *history = nullptr;
    pcrem_buffer *bytes = nullptr;
    char wrong[16];
    pcr_format(wrong, sizeof wrong, "thread%d", (int)self->index);
    memset(&self->found, 0, sizeof self->found);
    const bool ran = pcrem_workspace_create(self->model, wrong, &workspace) != PCREM_OK &&
                     pcrem_workspace_create(self->model, nullptr, &workspace) == PCREM_OK &&
                     compute(self, workspace, &self->found) == PCREM_OK &&
                     pcrem_ensemble_history(self->model->ensemble, &history) == PCREM_OK &&
                     pcrem_model_save_memory(self->model, &bytes) == PCREM_OK;
    pcrem_workspace_destroy(&workspace);
    pcrem_table_destroy(&history);
    pcrem_buffer_destroy(&bytes);
    return ran && strstr(pcrem_last_error(), wrong) &&
           memcmp((const char *)&self->found, (const char *)&self->expected, sizeof self->found) ==
               0;
}

static void *work(void *context) {
    worker *self = context;
    pthread_barrier_wait(self->start);
    for (int round = 0; round < N_ROUNDS; round++)
        self->n_agreeing += run_round(self);
    pcrem_model_destroy(&self->model);
    return nullptr;
}

TEST(threads_share_a_model_and_the_last_one_frees_it) {
    solver shared = start_solver(test_flame(N_ROWS, 1), "extra=rho steps=20 threads=8");
    static worker workers[N_THREADS];
    pthread_t threads[N_THREADS];
    pthread_barrier_t start;
    assert_int_equal(pthread_barrier_init(&start, nullptr, N_THREADS + 1), 0);
    for (int k = 0; k < N_THREADS; k++) {
        workers[k] = (worker){
            .shared = &shared, .model = pcr_retain(shared.model), .start = &start, .index = k};
        assert_ok(compute(&workers[k], shared.workspace, &workers[k].expected));
        assert_int_equal(pthread_create(&threads[k], nullptr, work, &workers[k]), 0);
    }
    pcrem_workspace_destroy(&shared.workspace);
    pcrem_model_destroy(&shared.model);
    pthread_barrier_wait(&start);
    for (int k = 0; k < N_THREADS; k++)
        assert_int_equal(pthread_join(threads[k], nullptr), 0);
    for (int k = 0; k < N_THREADS; k++)
        assert_int_equal(workers[k].n_agreeing, N_ROUNDS);
    pthread_barrier_destroy(&start);
    stop_solver(&shared);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_share_a_model_and_the_last_one_frees_it),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
