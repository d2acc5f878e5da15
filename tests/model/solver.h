/* What a solver holds: a model of the flame, a workspace for all its targets, and cells. */
#ifndef TESTS_MODEL_SOLVER_H
#define TESTS_MODEL_SOLVER_H

#include "../dataset/columns.h"
#include "../support/fit.h"
#include "../support/flame.h"

#include "core/numbers.h"
#include "model/model.h"

#include <fenv.h>

enum { N_ROWS = 3000, N_VARIABLES = 6, N_PCS = 3 };

/* The targets, with rho as an extra one. */
enum {
    AT_T,
    AT_H2,
    AT_O2,
    AT_H2O,
    AT_OH,
    AT_H,
    AT_S_PC1,
    AT_D = AT_S_PC1 + N_PCS,
    AT_RHO,
    N_TARGETS
};

typedef struct {
    pcrem_dataset *data;
    pcrem_model *model;
    pcrem_workspace *workspace;
    double *states, *scores, *pressure; /* of the data's rows */
} solver;

/* Takes over the data. */
static inline solver start_solver(pcrem_dataset *data, const char *settings) {
    solver self = {.data = data, .model = test_model(data, settings)};
    assert_int_equal(pcrem_model_target_count(self.model), N_TARGETS);
    assert_ok(pcrem_workspace_create(self.model, nullptr, &self.workspace));
    self.states = test_states(self.model->ensemble->pca, data);
    self.scores = test_scores(self.model->ensemble->pca, data);
    self.pressure = column_of(data, "p");
    return self;
}

static inline void stop_solver(solver *self) {
    pcrem_model_destroy(&self->model);
    pcrem_workspace_destroy(&self->workspace);
    pcrem_dataset_destroy(&self->data);
    free(self->states);
    free(self->scores);
    free(self->pressure);
}

/* With doubles, a row per cell. */
static inline void evaluate(const solver *self, int64_t n_cells, const double *scores,
                            const double *pressure, void *values, double *distance,
                            int32_t *flags) {
    assert_ok(pcrem_workspace_evaluate(self->workspace, n_cells, PCREM_FLOAT64, scores, N_PCS, 1,
                                       pressure, 1, values, N_TARGETS, 1, distance, flags));
}

static inline void evaluate_states(const solver *self, int64_t n_cells, const double *states,
                                   const double *pressure, void *values, double *distance,
                                   int32_t *flags) {
    assert_ok(pcrem_workspace_evaluate_states(self->workspace, n_cells, PCREM_FLOAT64, states,
                                              N_VARIABLES, 1, pressure, 1, values, N_TARGETS, 1,
                                              distance, flags));
}

/* Into jacobian[cell][target][pc]. */
static inline void differentiate(const solver *self, int64_t n_cells, const double *scores,
                                 const double *pressure, void *jacobian) {
    assert_ok(pcrem_workspace_jacobian(self->workspace, n_cells, PCREM_FLOAT64, scores, N_PCS, 1,
                                       pressure, 1, jacobian, (int64_t)N_TARGETS * N_PCS, N_PCS,
                                       1));
}

static inline double range_of(const solver *self, int64_t target) {
    return self->model->ensemble->targets[target].maximum -
           self->model->ensemble->targets[target].minimum;
}

/* As CFD codes run. Processors that cannot trap still raise the flags. */
enum { TRAPS = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW };

static inline int enable_traps(void **) {
    feclearexcept(FE_ALL_EXCEPT);
    feenableexcept(TRAPS);
    return 0;
}

static inline int disable_traps(void **) {
    const int raised = fetestexcept(TRAPS);
    fedisableexcept(FE_ALL_EXCEPT);
    return raised;
}

#define trapping_test(test) cmocka_unit_test_setup_teardown(test, enable_traps, disable_traps)

#endif
