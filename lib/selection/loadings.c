#include "selection/loadings.h"

#include "core/numbers.h"

#include <float.h>
#include <lapacke.h>

/* For each row of the matrix: more than dsyevr needs, so that it works in blocks. */
enum { WORK = 96, INTEGERS = 10, SUPPORT = 2 };

pcr_loadings pcr_take_loadings(pcr_arena *arena, int64_t order) {
    return (pcr_loadings){.order = order,
                          .members = PCR_TAKE(arena, int64_t, order),
                          .matrix = PCR_TAKE(arena, double, (order * order)),
                          .eigenvalues = PCR_TAKE(arena, double, order),
                          .vectors = PCR_TAKE(arena, double, (order * order)),
                          .work = PCR_TAKE(arena, double, (WORK * order)),
                          .integers = PCR_TAKE(arena, lapack_int, (INTEGERS + SUPPORT) * order),
                          .ranked = PCR_TAKE(arena, pcr_ranked, order)};
}

/* The members' part of the covariance, scaled to a trace of 1. */
static void extract(pcr_loadings *self, pcr_covariance covariance, const bool *is_member) {
    double trace = 0;
    self->n_members = 0;
    for (int64_t k = 0; k < covariance.order; k++) {
        if (is_member[k]) {
            self->members[self->n_members++] = k;
            trace += covariance.products[k * covariance.order + k];
        }
    }
    for (int64_t i = 0; i < self->n_members; i++)
        for (int64_t j = 0; j <= i; j++)
            self->matrix[i * self->n_members + j] =
                covariance.products[self->members[i] * covariance.order + self->members[j]] / trace;
}

pcrem_status pcr_find_loadings(pcr_loadings *self, pcr_covariance covariance, const bool *is_member,
                               double variance) {
    extract(self, covariance, is_member);
    const lapack_int n = (lapack_int)self->n_members;
    /* Eigenvalues below the first bound cannot sum to the variance that is left out, and those
     * below the second are rounding errors, as where the sources conserve an element. */
    const double least = pcr_greater((1 - variance) / (2 * n), n * DBL_EPSILON);
    lapack_int n_found = 0, *integers = self->integers;
    if (LAPACKE_dsyevr_work(LAPACK_COL_MAJOR, 'V', 'V', 'U', n, self->matrix, n, least, 2, 0, 0, 0,
                            &n_found, self->eigenvalues, self->vectors, n,
                            integers + INTEGERS * self->order, self->work, WORK * n, integers,
                            INTEGERS * n) != 0 ||
        n_found == 0)
        return PCR_FAIL(PCREM_ERR_NUMERIC, "the eigenvalues of the sources did not converge");
    self->n_pcs = n_found;
    for (int64_t pc = n_found; pc-- > 0;) {
        double *vector = self->vectors + pc * n;
        pcr_tail_shares(n, vector, self->ranked);
        for (int64_t i = 0; pc + 1 < n_found && i < n; i++)
            vector[i] = pcr_greater(vector[i], vector[n + i]);
    }
    return PCREM_OK;
}

void pcr_score_loadings(const pcr_loadings *self, double variance, double *scores) {
    int64_t last = self->n_pcs - 1;
    for (double held = self->eigenvalues[last]; held < variance && last > 0;)
        held += self->eigenvalues[--last];
    memset(scores, 0, (size_t)self->order * sizeof *scores);
    for (int64_t i = 0; i < self->n_members; i++)
        scores[self->members[i]] = self->vectors[last * self->n_members + i];
}
