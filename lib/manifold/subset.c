/* From a subset of the state to its PCs, their sources, and the cost of their manifold. */
#include "manifold/state.h"

#include <inttypes.h>
#include <lapacke.h>
#include <math.h>
#include <string.h>

static pcrem_status too_flat(const pcr_state *state) {
    return PCR_FAIL(PCREM_ERR_DATA, "the variables span fewer dimensions than the %" PRId64 " PCs",
                    state->n_pcs);
}

/* The leading eigenvectors of the subset's covariance, a row each, the largest last. */
static pcrem_status find_loadings(const pcr_state *state, pcr_subset subset, pcr_arena *arena,
                                  double **loadings) {
    const lapack_int n = (lapack_int)subset.count, n_pcs = (lapack_int)state->n_pcs;
    const lapack_int work_size = 64 * n, n_integers = 10 * n;
    double *matrix = PCR_TAKE(arena, double, (subset.count * subset.count));
    double *eigenvalues = PCR_TAKE(arena, double, n), *work = PCR_TAKE(arena, double, work_size);
    lapack_int *integers = PCR_TAKE(arena, lapack_int, n_integers + 2 * n), n_found = 0;
    *loadings = PCR_TAKE(arena, double, (subset.count * n_pcs));
    PCR_TRY(pcr_arena_check(arena));
    const int64_t *members = subset.members;
    for (int64_t a = 0; a < n; a++)
        for (int64_t b = 0; b <= a; b++)
            matrix[a * n + b] = pcr_scaled_products(&state->scales, members[a], members[b]);
    if (LAPACKE_dsyevr_work(LAPACK_COL_MAJOR, 'V', 'I', 'U', n, matrix, n, 0, 0, n - n_pcs + 1, n,
                            1e-300, &n_found, eigenvalues, *loadings, n, integers + n_integers,
                            work, work_size, integers, n_integers) != 0)
        return PCR_FAIL(PCREM_ERR_NUMERIC, "the eigenvalues of the covariance did not converge");

    /* A component in which its variables cancel is rounding, which the box would blow up. */
    double uncancelled = 0;
    for (int64_t a = 0; a < n; a++)
        uncancelled += (*loadings)[a] * (*loadings)[a] *
                       pcr_scaled_products(&state->scales, members[a], members[a]);
    return eigenvalues[0] > 1e-13 * uncancelled ? PCREM_OK : too_flat(state);
}

/* Not by BLAS, in which equal rows need not give equal bits. */
static void add_scaled(double *restrict sums, const double *restrict values, int64_t count,
                       double center, double factor) {
    for (int64_t i = 0; i < count; i++)
        sums[i] += (values[i] - center) * factor;
}

static void project(const pcr_state *state, const pcr_drawn_rows *rows, pcr_subset subset,
                    const double *loadings, pcr_cloud cloud) {
    const int64_t n_rows = rows->n_rows, n_pcs = state->n_pcs;
    for (int64_t a = 0; a < subset.count; a++)
        for (int64_t pc = 0, k = subset.members[a]; pc < n_pcs; pc++) {
            const double factor =
                loadings[(n_pcs - 1 - pc) * subset.count + a] / state->scales.scale[k];
            add_scaled(cloud.coordinates + pc * n_rows, rows->values[k], n_rows,
                       state->scales.center[k], factor);
            if (rows->sources[k])
                add_scaled(cloud.targets + pc * n_rows, rows->sources[k], n_rows, 0, factor);
        }
}

/* The cloud's targets start with the plain sources. */
static void complete_targets(const pcr_state *state, const pcr_drawn_rows *rows, pcr_cloud cloud) {
    const double threshold = 1e-4;
    const int64_t size = state->n_pcs * cloud.n_rows, n_named = state->targets.count;
    double *symlogs = cloud.targets + (state->plain_sources ? size : 0);
    for (int64_t e = 0; state->symlog_sources && e < size; e++)
        symlogs[e] = copysign(log1p(fabs(cloud.targets[e]) / threshold) / M_LN10, cloud.targets[e]);
    memcpy(cloud.targets + (cloud.n_targets - n_named) * cloud.n_rows, rows->targets,
           (size_t)(n_named * cloud.n_rows) * sizeof(double));
}

pcrem_status pcr_subset_cost(const pcr_job *job, const pcr_state *state, const pcr_drawn_rows *rows,
                             pcr_subset subset, pcr_arena *arena, pcr_cost *cost) {
    const int64_t n_rows = rows->n_rows, n_targets = state->target_names.count;
    const pcr_cloud cloud = {n_rows, state->n_pcs, n_targets,
                             PCR_TAKE(arena, double, (state->n_pcs * n_rows)),
                             PCR_TAKE(arena, double, (n_targets * n_rows))};
    double *loadings = nullptr;
    PCR_TRY(find_loadings(state, subset, arena, &loadings));
    project(state, rows, subset, loadings, cloud);
    complete_targets(state, rows, cloud);
    for (int64_t pc = 0; pc < state->n_pcs; pc++) {
        double least, greatest;
        pcr_find_extremes(cloud.coordinates + pc * n_rows, n_rows, &least, &greatest);
        if (!isnormal(greatest - least))
            return too_flat(state);
    }
    return pcr_find_cost(job, &state->rules, cloud, state->target_names, arena, cost);
}
