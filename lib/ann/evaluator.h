/* One thread's means of evaluating some of an ensemble's targets. */
#ifndef PCR_ANN_EVALUATOR_H
#define PCR_ANN_EVALUATOR_H

#include "ann/ensemble.h"
#include "simd/matrix.h"

typedef struct pcr_evaluator pcr_evaluator;

/* A block of cells. Matrices whose data is null are left out. */
typedef struct {
    int64_t count;
    bool are_states; /* the inputs are states to project, not scores */
    pcr_matrix inputs, pressure;
    pcr_matrix values, distance;
    int32_t *flags;
} pcr_cells;

/* Null targets mean all of them. The evaluator lives in the arena and borrows the ensemble. */
pcrem_status pcr_evaluator_create(const pcrem_ensemble *ensemble, int64_t n_targets,
                                  const int64_t *targets, pcr_arena *arena,
                                  pcr_evaluator **evaluator);

/* Make calls of a few cells faster, at the cost of a copy of the weights. */
pcrem_status pcr_evaluator_expect_few_cells(pcr_evaluator *self, pcr_arena *arena);

/* Give each cell's targets in physical units. Pressure must be there if the ensemble needs it. */
void pcr_evaluate(pcr_evaluator *evaluator, const pcr_cells *cells);

/* As pcr_evaluate(), but give derivatives by PC k in the matrix cells->values moved along by
 * k * pc_stride elements. */
void pcr_differentiate(pcr_evaluator *evaluator, const pcr_cells *cells, int64_t pc_stride);

#endif
