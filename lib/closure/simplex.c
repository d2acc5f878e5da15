#include "closure/simplex.h"

#include <math.h>

/* Each row starts with a variable of its own in the basis, so dear that it leaves if it can. */
enum { ARTIFICIAL = -1 };
constexpr double artificial_cost = 1e4;
constexpr double negligible = 1e-9;

pcr_program pcr_program_new(pcr_arena *arena, int64_t n_rows, int64_t n_columns) {
    return (pcr_program){n_rows,
                         n_columns,
                         PCR_TAKE(arena, double, n_rows *n_columns),
                         PCR_TAKE(arena, double, n_rows),
                         PCR_TAKE(arena, double, n_columns),
                         PCR_TAKE(arena, int64_t, n_rows)};
}

static void add_multiple(double *to, double factor, const double *from, int64_t count) {
    for (int64_t i = 0; i < count; i++)
        to[i] += factor * from[i];
}

static void pivot(const pcr_program *self, int64_t row, int64_t column) {
    const int64_t n = self->n_columns;
    double *chosen = self->matrix + row * n;
    const double scale = chosen[column];
    for (int64_t j = 0; j < n; j++)
        chosen[j] /= scale;
    self->wanted[row] /= scale;
    for (int64_t i = 0; i < self->n_rows; i++) {
        const double factor = i == row ? 0 : -self->matrix[i * n + column];
        add_multiple(self->matrix + i * n, factor, chosen, n);
        self->wanted[i] += factor * self->wanted[row];
    }
    add_multiple(self->costs, -self->costs[column], chosen, n);
    self->basis[row] = column;
}

/* Ties go to the lowest variable, here and in entering, which is Bland's rule against cycles. */
static int64_t leaving_row(const pcr_program *self, int64_t column) {
    int64_t best = -1;
    double least = INFINITY;
    for (int64_t i = 0; i < self->n_rows; i++) {
        const double entry = self->matrix[i * self->n_columns + column];
        if (entry <= negligible)
            continue;
        const double ratio = self->wanted[i] / entry;
        if (ratio < least || (ratio == least && best >= 0 && self->basis[i] < self->basis[best])) {
            least = ratio;
            best = i;
        }
    }
    return best;
}

bool pcr_program_solve(const pcr_program *self, double *x) {
    const int64_t n = self->n_columns;
    for (int64_t i = 0; i < self->n_rows; i++) {
        if (self->wanted[i] < 0) {
            add_multiple(self->matrix + i * n, -2, self->matrix + i * n, n);
            self->wanted[i] *= -1;
        }
        add_multiple(self->costs, -artificial_cost, self->matrix + i * n, n);
        self->basis[i] = ARTIFICIAL;
    }
    for (int64_t column = 0, n_pivots = 0; column < n && n_pivots < 100 * n; column++) {
        const int64_t row = self->costs[column] < -negligible ? leaving_row(self, column) : -1;
        if (row >= 0) {
            pivot(self, row, column);
            n_pivots++;
            column = -1;
        }
    }
    for (int64_t j = 0; j < n; j++)
        x[j] = 0;
    for (int64_t i = 0; i < self->n_rows; i++) {
        if (self->basis[i] == ARTIFICIAL && fabs(self->wanted[i]) > 1e-14)
            return false;
        if (self->basis[i] != ARTIFICIAL && self->wanted[i] > 1e-15)
            x[self->basis[i]] = self->wanted[i];
    }
    return true;
}
