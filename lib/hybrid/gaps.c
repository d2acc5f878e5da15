/* A sweep has few distinct temperatures or mixtures, and a network swings freely between them. So
 * the lessons are drawn from a spline through the cases at equal progress: cubic radial functions
 * and a plane, which in one dimension is the natural cubic spline. */
#include "hybrid/training.h"

#include <lapacke.h>

enum { PLANE = 1 + PCR_N_CONDITIONS };

void pcr_training_place(const pcr_training *self, int64_t index, double place[PCR_N_CONDITIONS]) {
    static const double strides[PCR_N_CONDITIONS] = {0.6180339887498949, 0.4142135623730951,
                                                     0.7320508075688772};
    for (int i = 0; i < PCR_N_CONDITIONS; i++)
        place[i] = pcr_hybrid_varies(self->hybrid, i)
                       ? cos(M_PI * fmod((double)index * strides[i], 1))
                       : 0;
}

static void evaluate_basis(const pcr_training *self, const double *place, double *basis) {
    for (int64_t i = 0; i < self->n_ignitions; i++)
        basis[i] = pow(pcr_distance(place, self->places[i]), 3);
    basis[self->n_ignitions] = 1;
    memcpy(basis + self->n_ignitions + 1, place, PCR_N_CONDITIONS * sizeof *place);
}

/* The small diagonal allows for repeated cases, and for conditions that do not vary. */
static void assemble(const pcr_training *self, int64_t size, double *matrix) {
    for (int64_t i = 0; i < self->n_ignitions; i++) {
        evaluate_basis(self, self->places[i], matrix + i * size);
        for (int64_t j = self->n_ignitions; j < size; j++)
            matrix[j * size + i] = matrix[i * size + j];
    }
    for (int64_t i = 0; i < size; i++)
        matrix[i * (size + 1)] += i < self->n_ignitions ? 1e-7 : -1e-7;
}

/* Add a share of an ignition's outputs at the lesson's progress. */
static void blend(const pcr_training *self, int64_t ignition, double share, double *lesson) {
    const pcr_lessons *known = &self->lessons;
    const int64_t n_inner = self->starts[ignition + 1] - self->starts[ignition] - 2;
    const double *after = known->values + (self->starts[ignition] + 1) * known->width;
    after +=
        known->width * pcr_count_below(after, n_inner, known->width * sizeof *after, lesson[0]);
    const double *before = after - known->width,
                 way = (lesson[0] - before[0]) / (after[0] - before[0]);
    for (int64_t k = known->n_inputs; k < known->width; k++)
        lesson[k] += share * (before[k] + way * (after[k] - before[k]));
}

pcrem_status pcr_training_fill_gaps(pcr_training *self) {
    static const int64_t counts[PCR_N_CONDITIONS + 1] = {500, 1500, 4000, 8000};
    int n_varying = 0;
    for (int i = 0; i < PCR_N_CONDITIONS; i++)
        n_varying += pcr_hybrid_varies(self->hybrid, i);
    const int64_t count = counts[n_varying], size = self->n_ignitions + PLANE,
                  width = self->lessons.width;
    double *values = PCR_TAKE(&self->arena, double, (count * width)),
           *matrix = PCR_TAKE(&self->arena, double, (size * size)),
           *shares = PCR_TAKE(&self->arena, double, (count * size));
    lapack_int *pivots = PCR_TAKE(&self->arena, lapack_int, size);
    PCR_TRY(pcr_arena_check(&self->arena));
    for (int64_t row = 0; row < count; row++) {
        double *lesson = values + row * width;
        lesson[0] = pcr_progress_input((double)row / (double)(count - 1));
        pcr_training_place(self, row, lesson + 1);
        evaluate_basis(self, lesson + 1, shares + row * size);
    }
    assemble(self, size, matrix);
    const lapack_int n = (lapack_int)size;
    if (LAPACKE_dgesv_work(LAPACK_COL_MAJOR, n, (lapack_int)count, matrix, n, pivots, shares, n) !=
        0)
        return PCR_FAIL(PCREM_ERR_NUMERIC, "no spline passes through the cases' conditions");
    for (int64_t row = 0; row < count; row++)
        for (int64_t i = 0; i < self->n_ignitions; i++)
            blend(self, i, shares[row * size + i], values + row * width);
    self->lessons.n_rows = count;
    self->lessons.values = values;
    return PCREM_OK;
}
