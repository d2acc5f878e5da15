/* Small linear programs. */
#ifndef PCR_CLOSURE_SIMPLEX_H
#define PCR_CLOSURE_SIMPLEX_H

#include "core/arena.h"

/* Minimise costs · x, with matrix x = wanted and x ≥ 0. Costs are not negative, and every number is
 * of order 1 or less. */
typedef struct {
    int64_t n_rows, n_columns;
    double *matrix, *wanted, *costs; /* the first is row-major; solving destroys all three */
    int64_t *basis;
} pcr_program;

/* Check the arena afterwards. */
pcr_program pcr_program_new(pcr_arena *arena, int64_t n_rows, int64_t n_columns);

/* Returns whether there is a solution. */
bool pcr_program_solve(const pcr_program *self, double *x);

#endif
