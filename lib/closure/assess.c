#include "closure/assess.h"

#include "core/numbers.h"
#include "core/random.h"

#include <math.h>

enum {
    CELLS = PCR_CLOSURE_CELLS,
    STRIDE = PCR_CLOSURE_STRIDE,
    ROW_OF_300_K = 300 / PCR_ENTHALPY_STEP
};

typedef struct {
    pcr_labeller *labeller;
    pcrem_closure_workspace *workspace;
    double *states, *whole;
    double *errors, *sizes;
} assessor;

static void compare(const assessor *self, int64_t row, double found, double wanted, double weight) {
    self->errors[row] += weight * fabs(found - wanted);
    self->sizes[row] += weight * fabs(wanted);
}

static pcrem_status assess_block(const assessor *self) {
    const pcr_labeller *truth = self->labeller;
    const pcrem_closure *closure = truth->closure;
    const int64_t n = closure->n_retained, n_species = closure->names.count;
    memcpy(self->states, truth->states,
           (size_t)(n + PCR_N_CONDITION_ROWS) * STRIDE * sizeof(double));
    double *temperatures = self->states + n * STRIDE, *pressures = temperatures + STRIDE,
           times[CELLS];
    PCR_TRY(pcrem_closure_retrieve(self->workspace, truth->count, PCREM_FLOAT64, temperatures, 1,
                                   pressures, 1, self->states, 1, STRIDE, self->whole, 1, STRIDE));
    PCR_TRY(pcrem_closure_advance(self->workspace, truth->count, PCREM_FLOAT64, pressures + STRIDE,
                                  1, temperatures, 1, pressures, 1, self->states, 1, STRIDE, times,
                                  nullptr));
    const double *formation = closure->enthalpies + ROW_OF_300_K * n;
    for (int64_t i = 0; i < truth->count; i++) {
        double heat = 0, true_heat = 0;
        for (int64_t k = 0, at = i; k < n; k++, at += STRIDE) {
            const double change = self->states[at] - truth->states[at];
            compare(self, k, change, closure->units[k] > 0 ? truth->changes[at] : 0, 1);
            heat -= formation[k] * change;
            true_heat -= formation[k] * truth->changes[at];
        }
        for (int64_t k = n; k < n_species; k++)
            compare(self, k, self->whole[k * STRIDE + i], truth->whole[k * STRIDE + i], 1);
        compare(self, n_species, heat, true_heat, 1);
        /* The chemical time matters as far as there is heat for it to hold back. */
        compare(self, n_species + 1, pcr_lesser(times[i] / truth->chemical_times[i], 100), 1,
                fabs(true_heat));
    }
    return PCREM_OK;
}

static pcrem_status assess_rows(const assessor *self) {
    const pcr_state_pool *pool = self->labeller->pool;
    for (int64_t first = 0; first < pool->held_out.count; first += CELLS) {
        const int64_t count = pcr_min(CELLS, pool->held_out.count - first);
        memcpy(self->labeller->rows, pcr_state_row(pool, pool->held_out, first),
               (size_t)(count * pool->width) * sizeof(double));
        PCR_TRY(pcr_label(self->labeller, count, pcr_random(pool->key + 2, first)));
        PCR_TRY(assess_block(self));
    }
    return PCREM_OK;
}

pcrem_status pcr_closure_assess(pcr_labeller *labeller, pcr_arena *scratch,
                                pcrem_closure *closure) {
    const int64_t n_errors = closure->names.count + 2;
    closure->errors = PCR_TAKE(&closure->object.arena, double, n_errors);
    assessor self = {
        .labeller = labeller,
        .states = PCR_TAKE(scratch, double, (closure->n_retained + PCR_N_CONDITION_ROWS) * STRIDE),
        .whole = PCR_TAKE(scratch, double, closure->names.count *STRIDE),
        .errors = closure->errors,
        .sizes = PCR_TAKE(scratch, double, n_errors)};
    PCR_TRY(pcr_arena_check(&closure->object.arena));
    PCR_TRY(pcr_arena_check(scratch));
    PCR_TRY(pcrem_closure_workspace_create(closure, &self.workspace));
    const pcrem_status status = assess_rows(&self);
    pcr_release(self.workspace);
    for (int64_t i = 0; i < n_errors; i++)
        closure->errors[i] /= pcr_greater(self.sizes[i], 1e-30);
    return status;
}
