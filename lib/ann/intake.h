/* Turns a tile's worth of a caller's cells into safe network inputs, and says what is wrong with
 * them. */
#ifndef PCR_ANN_INTAKE_H
#define PCR_ANN_INTAKE_H

#include "ann/evaluator.h"

enum { PCR_TILE_CELLS = 64 }; /* also the stride of an evaluator's tiles */

typedef struct {
    const pcrem_ensemble *ensemble;
    const pcr_kernel_set *kernels;
    pcr_boxes state_range; /* one box */
    double *states, *projected, *pressure, *distance;
    double *exact; /* the inputs before clamping */
    float *inputs;
    bool bad[PCR_TILE_CELLS], any_bad; /* cells with an input that is not finite */
} pcr_intake;

pcrem_status pcr_intake_init(pcr_intake *intake, const pcrem_ensemble *ensemble, pcr_arena *arena);

/* Take in cells first to first + count - 1, and give their distances and flags if wanted. */
void pcr_intake_cells(pcr_intake *intake, const pcr_cells *cells, int64_t first, int64_t count);

/* Overwrite the rows of the bad cells with NaN. */
void pcr_intake_mark_bad(const pcr_intake *intake, int64_t count, int64_t n_columns,
                         pcr_matrix values);

#endif
