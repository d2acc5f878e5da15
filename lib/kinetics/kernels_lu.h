/* LU factorisation on a fixed pattern, without pivoting. L has a unit diagonal, and U's is stored
 * inverted. */
#ifndef PCR_KINETICS_KERNELS_LU_H
#define PCR_KINETICS_KERNELS_LU_H

#include "kinetics/lanes.h"
#include "kinetics/scratch.h"

/* Spread a row of shift·I - J over the work row; see kernels_jacobian.h for the last two. */
INLINE void spread_row(const pcr_gas *gas, int64_t variable, lanes shift, lanes *work) {
    const pcr_pattern *pattern = &gas->plan->pattern;
    const pcr_pattern_row row = pattern->rows[variable];
    const lanes *jacobian = rows(gas->scratch->jacobian);
    for (int64_t at = row.start; at < row.end; at++)
        work[pattern->columns[at]] = -jacobian[at];
    work[variable] += shift;
    if (variable >= gas->n_species)
        for (int64_t k = 0; k < gas->n_species; k++)
            work[k] += variable == gas->n_species ? shift * rows(gas->scratch->heats)[k] : -shift;
}

/* Eliminate the pivots that come before the full block, a row at a time. */
static void factor_sparse(pcr_gas *gas, lanes shift) {
    const pcr_pattern *pattern = &gas->plan->pattern;
    const int32_t *columns = pattern->columns;
    const int64_t n_sparse = pattern->size - pattern->n_dense;
    lanes *factors = rows(gas->scratch->factors), *work = rows(gas->scratch->work);
    for (int64_t i = 0; i < pattern->size; i++) {
        const int64_t variable = pattern->order[i];
        const pcr_pattern_row row = pattern->rows[variable];
        const int64_t lower_end = i < n_sparse ? row.pivot : row.end - pattern->n_dense;
        spread_row(gas, variable, shift, work);
        for (int64_t at = row.start; at < lower_end; at++) {
            const pcr_pattern_row above = pattern->rows[columns[at]];
            const lanes ratio = factors[at] = work[columns[at]] * factors[above.pivot];
            for (int64_t from = above.pivot + 1; from < above.end; from++)
                work[columns[from]] -= ratio * factors[from];
        }
        for (int64_t at = lower_end; at < row.end; at++)
            factors[at] = work[columns[at]];
        if (i < n_sparse)
            factors[row.pivot] = 1 / factors[row.pivot];
    }
}

enum { PANEL = 4 };

INLINE lanes *dense_row(const pcr_gas *gas, int64_t i) {
    const pcr_pattern *pattern = &gas->plan->pattern;
    const int64_t variable = pattern->order[pattern->size - pattern->n_dense + i];
    return rows(gas->scratch->factors) + pattern->rows[variable].end - pattern->n_dense;
}

/* Eliminate `count` neighbouring pivots from one row, whose entries are then loaded and stored once
 * for all of them. */
INLINE void eliminate_panel(lanes *row, lanes *const above[PANEL], int count, int64_t first,
                            int64_t size) {
    lanes ratios[PANEL];
    UNROLLED (int p = 0; p < count; p++) {
        lanes entry = row[first + p];
        UNROLLED (int q = 0; q < p; q++)
            entry -= ratios[q] * above[q][first + p];
        row[first + p] = ratios[p] = entry * above[p][first + p];
    }
    for (int64_t j = first + count; j < size; j++) {
        lanes entry = row[j];
        UNROLLED (int p = 0; p < count; p++)
            entry -= ratios[p] * above[p][j];
        row[j] = entry;
    }
}

static void factor_dense(pcr_gas *gas) {
    const int64_t size = gas->plan->pattern.n_dense;
    for (int64_t first = 0; first < size; first += PANEL) {
        lanes *above[PANEL] = {};
        UNROLLED (int p = 0; p < PANEL; p++) {
            if (first + p >= size)
                return;
            above[p] = dense_row(gas, first + p);
            if (p > 0)
                eliminate_panel(above[p], above, p, first, size);
            above[p][first + p] = 1 / above[p][first + p];
        }
        for (int64_t i = first + PANEL; i < size; i++)
            eliminate_panel(dense_row(gas, i), above, PANEL, first, size);
    }
}

static void factor(pcr_gas *gas, const double *shift) {
    factor_sparse(gas, *const_rows(shift));
    factor_dense(gas);
    lanes least = every(1);
    for (int64_t i = 0; i < gas->n_variables; i++)
        least = smaller(least, rows(gas->scratch->factors)[gas->plan->pattern.rows[i].pivot]);
    *rows(gas->least_pivot) = least;
}

/* start less the products of some entries of a row with the vector. */
INLINE lanes subtract_products(lanes start, const lanes *factors, const int32_t *columns,
                               int64_t at, int64_t end, int64_t step, const lanes *vector) {
    lanes other = every(0);
    for (; (end - at) * step >= 2; at += 2 * step) {
        other -= factors[at] * vector[columns[at]];
        start -= factors[at + step] * vector[columns[at + step]];
    }
    if (at != end)
        other -= factors[at] * vector[columns[at]];
    return start + other;
}

static void solve(pcr_gas *gas, double *tile) {
    const pcr_pattern pattern = gas->plan->pattern;
    const lanes *factors = rows(gas->scratch->factors), *heats = rows(gas->scratch->heats);
    lanes *vector = rows(tile), heat = every(0), total = every(0);
    for (int64_t k = 0; k < gas->n_species; k++) {
        heat += heats[k] * vector[k];
        total += vector[k];
    }
    vector[gas->n_species] += heat;
    vector[gas->n_species + 1] -= total;

    /* Each sum ends with the newest unknowns, so that it can start before they are ready. */
    for (int64_t i = 0; i < pattern.size; i++) {
        const int64_t variable = pattern.order[i];
        const pcr_pattern_row row = pattern.rows[variable];
        vector[variable] = subtract_products(vector[variable], factors, pattern.columns, row.start,
                                             row.pivot, 1, vector);
    }
    for (int64_t i = pattern.size - 1; i >= 0; i--) {
        const int64_t variable = pattern.order[i];
        const pcr_pattern_row row = pattern.rows[variable];
        vector[variable] =
            factors[row.pivot] * subtract_products(vector[variable], factors, pattern.columns,
                                                   row.end - 1, row.pivot, -1, vector);
    }
}

#endif
