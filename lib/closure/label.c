#include "closure/label.h"

#include "core/random.h"
#include "kinetics/integrator.h"
#include "kinetics/outputs.h"

#include <math.h>
#include <string.h>

enum { CELLS = PCR_CLOSURE_CELLS, STRIDE = PCR_CLOSURE_STRIDE };

pcrem_status pcr_labellers_prepare(pcr_labeller *labellers, int64_t count,
                                   const pcrem_mechanism *mechanism, const pcrem_options *options,
                                   pcr_arena *arena) {
    PCR_TRY(pcrem_kinetics_create(mechanism, "tc", &labellers->kinetics));
    PCR_TRY(pcrem_integrator_create(mechanism, options, &labellers->integrator));
    for (pcr_labeller *self = labellers; self < labellers + count; self++) {
        const int64_t n_retained = self->closure->n_retained, width = self->pool->width;
        if (self > labellers) {
            PCR_TRY(pcr_kinetics_clone(labellers->kinetics, &self->kinetics));
            PCR_TRY(pcr_integrator_clone(labellers->integrator, &self->integrator));
        }
        self->rows = PCR_TAKE(arena, double, CELLS *width);
        self->advanced = PCR_TAKE(arena, double, CELLS *width);
        self->states = PCR_TAKE(arena, double, (n_retained + PCR_N_CONDITION_ROWS) * STRIDE);
        self->changes = PCR_TAKE(arena, double, n_retained *STRIDE);
        self->whole = PCR_TAKE(arena, double, width *STRIDE);
        self->reordered = PCR_TAKE(arena, double, width *STRIDE);
        self->chemical_times = PCR_TAKE(arena, double, STRIDE);
    }
    return pcr_arena_check(arena);
}

void pcr_labellers_release(pcr_labeller *labellers, int64_t count) {
    for (int64_t i = 0; labellers && i < count; i++) {
        pcr_release(labellers[i].kinetics);
        pcr_release(labellers[i].integrator);
    }
}

/* Most are near the longest, where a solver spends its time and the changes are hardest. */
static double draw_step(const pcrem_closure *closure, uint64_t key, int64_t index) {
    const double *range = closure->ranges[PCR_ROW_STEP], share = pcr_random_unit(key, index);
    return range[1] * pow(range[0] / range[1], share * share);
}

pcrem_status pcr_label(pcr_labeller *self, int64_t n_rows, uint64_t key) {
    const pcrem_closure *closure = self->closure;
    const int64_t n_species = self->pool->n_species, width = self->pool->width;
    double steps[CELLS], times[CELLS];
    int32_t outcomes[CELLS];
    for (int64_t i = 0; i < n_rows; i++) {
        steps[i] = draw_step(closure, key, i);
        double *row = self->rows + i * width, mass = 0;
        for (int64_t k = 0; k < n_species; k++)
            mass += row[k];
        for (int64_t k = 0; k < n_species; k++)
            row[k] /= mass;
    }
    double *rows = memcpy(self->advanced, self->rows, (size_t)(n_rows * width) * sizeof(double));
    PCR_TRY(pcrem_kinetics_evaluate(self->kinetics, n_rows, PCREM_FLOAT64, rows + n_species, width,
                                    rows + n_species + 1, width, rows, width, 1, times, 1, 1));
    PCR_TRY(pcrem_integrator_advance(self->integrator, n_rows, PCREM_FLOAT64, steps, 1,
                                     rows + n_species, width, rows + n_species + 1, width, rows,
                                     width, 1, outcomes));
    self->count = 0;
    for (int64_t i = 0; i < n_rows; i++) {
        if (outcomes[i] != PCREM_OUTCOME_ADVANCED)
            continue;
        const int64_t column = self->count++;
        const double *before = self->rows + i * width, *after = rows + i * width;
        for (int64_t k = 0; k < n_species; k++) {
            const int64_t place = self->places[k];
            self->whole[k * STRIDE + column] = before[place];
            self->reordered[k * STRIDE + column] = after[place] - before[place];
        }
        double *conditions = self->states + closure->n_retained * STRIDE + column;
        conditions[PCR_ROW_T * (int64_t)STRIDE] = before[n_species];
        conditions[PCR_ROW_P * (int64_t)STRIDE] = before[n_species + 1];
        conditions[PCR_ROW_STEP * (int64_t)STRIDE] = steps[i];
        self->chemical_times[column] = times[i];
    }
    PCR_TRY(pcrem_closure_fold(closure, self->count, PCREM_FLOAT64, self->whole, 1, STRIDE,
                               self->states, 1, STRIDE));
    return pcrem_closure_fold(closure, self->count, PCREM_FLOAT64, self->reordered, 1, STRIDE,
                              self->changes, 1, STRIDE);
}
