#include "kinetics/transport/fit.h"

#include <math.h>

enum { TERMS = PCR_FIT_TERMS };

void pcr_fit_grid_span(pcr_fit_grid *grid, double from, double to) {
    grid->centre = log(from * to) / 2;
    for (int i = 0; i < PCR_FIT_POINTS; i++) {
        grid->temperatures[i] = from + (to - from) * i / (PCR_FIT_POINTS - 1);
        grid->logs[i] = log(grid->temperatures[i]);
    }
}

/* The normal equations are positive definite and, with ln T centred, well conditioned. */
static pcr_quartic solve_normal_equations(const double *moments, pcr_quartic right) {
    double matrix[TERMS][TERMS];
    for (int i = 0; i < TERMS; i++)
        for (int j = 0; j < TERMS; j++)
            matrix[i][j] = moments[i + j];
    for (int pivot = 0; pivot < TERMS; pivot++)
        for (int i = pivot + 1; i < TERMS; i++) {
            const double factor = matrix[i][pivot] / matrix[pivot][pivot];
            for (int j = pivot; j < TERMS; j++)
                matrix[i][j] -= factor * matrix[pivot][j];
            right.terms[i] -= factor * right.terms[pivot];
        }
    for (int i = TERMS - 1; i >= 0; i--) {
        for (int j = i + 1; j < TERMS; j++)
            right.terms[i] -= matrix[i][j] * right.terms[j];
        right.terms[i] /= matrix[i][i];
    }
    return right;
}

pcr_quartic pcr_fit_quartic(const pcr_fit_grid *grid, const double *values) {
    double moments[2 * TERMS - 1] = {};
    pcr_quartic right = {};
    for (int i = 0; i < PCR_FIT_POINTS; i++) {
        const double x = grid->logs[i] - grid->centre;
        double weighted_power = 1 / (values[i] * values[i]);
        for (int k = 0; k < 2 * TERMS - 1; k++) {
            moments[k] += weighted_power;
            if (k < TERMS)
                right.terms[k] += weighted_power * values[i];
            weighted_power *= x;
        }
    }
    return solve_normal_equations(moments, right);
}
