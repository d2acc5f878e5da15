#include "ann/patches.h"

#include "core/random.h"

/* More patches hold too few flames each to show how the flames differ. */
enum { N_PATCHES = 64 };

/* A direction with this share of a patch's variance counts as half along the data. */
constexpr double thin_share = 0.2;

/* Rows that hardly react are many and alike, so few of them become anchors. */
constexpr float quiet_below = 0.05F;
enum { QUIET_ODDS = 8 };

static void choose_anchors(const pcr_pool *pool, uint64_t key, const float *anchors[N_PATCHES]) {
    for (int64_t draw = 0, found = 0; found < N_PATCHES; draw++) {
        const pcr_pool_row *row =
            pcr_pool_at(pool, (int64_t)(pcr_random(key, draw) % (uint64_t)pool->n_rows));
        if (row->activity >= quiet_below || draw % QUIET_ODDS == 0)
            anchors[found++] = row->values;
    }
}

static uint8_t nearest(int64_t n_pcs, const float *const *anchors, const float *scores) {
    uint8_t best = 0;
    double least = INFINITY;
    for (int patch = 0; patch < N_PATCHES; patch++) {
        double squares = 0;
        for (int64_t pc = 0; pc < n_pcs; pc++) {
            const double gap = scores[pc] - anchors[patch][pc];
            squares += gap * gap;
        }
        best = squares < least ? (uint8_t)patch : best;
        least = squares < least ? squares : least;
    }
    return best;
}

/* The axes are the PCs, then 1, then the square of those that do not react. That one takes up the
 * data's curvature, which would pass for thickness, and in the very direction of the sources. */
static void add_products(const pcr_patches *self, const float *anchor, const float *scores,
                         double *axes, double *products) {
    const int64_t n = self->n_axes;
    axes[n - 2] = 1;
    axes[n - 1] = 0;
    for (int64_t pc = 0; pc < self->n_pcs; pc++) {
        axes[pc] = scores[pc] - anchor[pc];
        axes[n - 1] += self->reacts[pc] ? 0 : axes[pc] * axes[pc];
    }
    for (int64_t i = 0; i < n; i++)
        for (int64_t j = 0; j < n; j++)
            products[i * n + j] += axes[i] * axes[j];
}

/* A step of Gauss-Jordan in place. Among the axes not yet swept, it leaves the products of the
 * residuals of a regression on the swept ones; sweeping those too inverts them. */
static void sweep(int64_t n, double *matrix, int64_t axis) {
    double *pivot_row = matrix + axis * n;
    const double per_pivot = 1 / pivot_row[axis];
    pivot_row[axis] = 1;
    for (int64_t j = 0; j < n; j++)
        pivot_row[j] *= per_pivot;
    for (double *row = matrix; row < matrix + n * n; row += n) {
        if (row == pivot_row)
            continue;
        const double factor = row[axis];
        row[axis] = 0;
        for (int64_t j = 0; j < n; j++)
            row[j] -= factor * pivot_row[j];
    }
}

/* With C the covariance of the PCs that react, at given values of the others, the filter is
 * e (C + e)⁻¹: nearly 1 for thin directions, and small for the rest. */
static void make_filter(const pcr_patches *self, double *matrix) {
    const int64_t n = self->n_axes;
    for (int64_t k = 0; k < n; k++) /* a patch may hold one state, or none */
        matrix[k * n + k] += 1e-9 * matrix[k * n + k] + 1e-60;
    for (int64_t k = 0; k < n; k++)
        if (k >= self->n_pcs || !self->reacts[k])
            sweep(n, matrix, k);
    double thin = 0;
    for (int64_t pc = 0; pc < self->n_pcs; pc++)
        thin += self->reacts[pc] ? thin_share * matrix[pc * n + pc] : 0;
    for (int64_t pc = 0; pc < self->n_pcs; pc++) {
        matrix[pc * n + pc] += thin;
        if (self->reacts[pc])
            sweep(n, matrix, pc);
    }
    for (int64_t i = 0; i < self->n_pcs; i++)
        for (int64_t j = 0; j < self->n_pcs; j++)
            matrix[i * n + j] *= self->reacts[i] && self->reacts[j] ? thin : 0;
}

pcrem_status pcr_patches_find(const pcr_pool *pool, int64_t n_pcs, const bool *reacts, uint64_t key,
                              pcr_arena *arena, pcr_patches *patches) {
    const int64_t n_axes = n_pcs + 2, size = n_axes * n_axes;
    *patches = (pcr_patches){n_pcs, n_axes, reacts, PCR_TAKE(arena, uint8_t, pool->n_rows),
                             PCR_TAKE(arena, double, size *N_PATCHES)};
    double *axes = PCR_TAKE(arena, double, n_axes);
    PCR_TRY(pcr_arena_check(arena));
    const float *anchors[N_PATCHES];
    choose_anchors(pool, key, anchors);
    for (int64_t r = 0; r < pool->n_rows; r++) {
        const float *scores = pcr_pool_at(pool, r)->values;
        const uint8_t patch = patches->owners[r] = nearest(n_pcs, anchors, scores);
        add_products(patches, anchors[patch], scores, axes, patches->filters + patch * size);
    }
    for (int64_t patch = 0; patch < N_PATCHES; patch++)
        make_filter(patches, patches->filters + patch * size);
    return PCREM_OK;
}

void pcr_patches_across(const pcr_patches *patches, int64_t row, const double *step,
                        double *across) {
    const int64_t n = patches->n_axes;
    const double *filter = patches->filters + patches->owners[row] * n * n;
    for (int64_t i = 0; i < patches->n_pcs; i++) {
        across[i] = 0;
        for (int64_t j = 0; j < patches->n_pcs; j++)
            across[i] += filter[i * n + j] * step[j];
    }
}
