/* A node's skeleton: the pivots of a Cholesky factorisation of a Gaussian kernel on its points.
 * Smooth functions on the node can be interpolated from them, so the transposed interpolation moves
 * every load onto them and leaves the sums of such functions as they were. */
#ifndef PCR_MANIFOLD_KERNELS_SKELETON_H
#define PCR_MANIFOLD_KERNELS_SKELETON_H

#include "core/numbers.h"
#include "manifold/kernels.h"
#include "simd/doubles.h"

/* The kernel's width in radii of the node, and the share of its variance that may stay unexplained
 * at a point. With SEPARATION they keep the normalised variance within about 1e-5. */
#define SKELETON_WIDTH 2
constexpr double SKELETON_TOLERANCE = 1e-8;

/* List what stands for the node so far, with positions in units of the kernel's width. Gives 0 if
 * that is too much. */
static int64_t list_candidates(const pcr_tree *tree, int64_t index, pcr_skeleton_scratch *scratch) {
    const pcr_tree_node *node = &tree->nodes[index];
    const double *center = tree->centers + index * tree->n_axes;
    const double scale = 1 / (SKELETON_WIDTH * sqrt(node->square_radius));
    int64_t count = 0;
    for (pcr_span taken; index < node->after;) {
        index = pcr_tree_step(tree, index, true, &taken);
        if (count + taken.count > PCR_MAX_REPLACED)
            return 0;
        for (int64_t point = taken.first; point < taken.first + taken.count; point++, count++) {
            scratch->candidates[count] = point;
            for (int64_t a = 0; a < tree->n_axes; a++)
                scratch->axes[a][count] =
                    (tree->positions[point * tree->n_axes + a] - center[a]) * scale;
            for (int m = 0; m < PCR_LOAD_SIZE; m++)
                scratch->loads[count][m] = tree->loads[point * PCR_LOAD_SIZE + m];
        }
    }
    return count;
}

/* A point that stands for more rows than most must be interpolated better. */
static void weigh_candidates(int64_t count, double n_points, pcr_skeleton_scratch *scratch) {
    for (int64_t i = 0; i < count; i++) {
        const double excess = scratch->loads[i][0] * (double)count / n_points;
        scratch->urgency[i] = 1 + excess * excess;
        scratch->unexplained[i] = 1;
    }
}

/* The candidate that is interpolated worst, or -1 if all are good enough. */
static int64_t choose_pivot(int64_t count, const pcr_skeleton_scratch *scratch) {
    const double rounding = 1e-13;
    double worst = SKELETON_TOLERANCE;
    int64_t pivot = -1;
    for (int64_t i = 0; i < count; i++) {
        const double error = scratch->unexplained[i] * scratch->urgency[i];
        if (error > worst && scratch->unexplained[i] > rounding) {
            worst = error;
            pivot = i;
        }
    }
    return pivot;
}

static void add_pivot(int64_t n_axes, int64_t count, int64_t rank, int64_t pivot,
                      pcr_skeleton_scratch *scratch) {
    const double scale = 1 / sqrt(scratch->unexplained[pivot]);
    scratch->pivots[rank] = pivot;
    /* Lanes past the count compute what nothing reads. */
    for (int64_t i = 0; i < count; i += (int64_t)4 * DOUBLES) {
        vdouble column[4];
        UNROLLED (int64_t v = 0; v < 4; v++) {
            vdouble square = {};
            for (int64_t a = 0; a < n_axes; a++) {
                const double *axis = scratch->axes[a];
                const vdouble step = load_doubles(axis + i + v * DOUBLES) - axis[pivot];
                square += step * step;
            }
            column[v] = exp_doubles(-square);
        }
        for (int64_t k = 0; k < rank; k++)
            UNROLLED (int64_t v = 0; v < 4; v++)
                column[v] -=
                    scratch->factor[k][pivot] * load_doubles(scratch->factor[k] + i + v * DOUBLES);
        UNROLLED (int64_t v = 0; v < 4; v++) {
            const vdouble entry = column[v] * scale;
            double *unexplained = scratch->unexplained + i + v * DOUBLES;
            store_doubles(scratch->factor[rank] + i + v * DOUBLES, entry);
            store_doubles(unexplained, load_doubles(unexplained) - entry * entry);
        }
    }
    scratch->unexplained[pivot] = 0;
}

/* With L the factor and P its rows at the pivots, the skeleton's loads solve Pᵀ x = Lᵀ loads. */
static void move_loads(int64_t count, int64_t rank, pcr_skeleton_scratch *scratch) {
    enum { PARTS = PCR_LOAD_SIZE / DOUBLES };
    for (int64_t k = rank - 1; k >= 0; k--) {
        const double *column = scratch->factor[k];
        vdouble sums[PARTS] = {};
        for (int64_t i = 0; i < count; i++)
            UNROLLED (int64_t v = 0; v < PARTS; v++)
                sums[v] += column[i] * load_doubles(scratch->loads[i] + v * DOUBLES);
        for (int64_t l = k + 1; l < rank; l++)
            UNROLLED (int64_t v = 0; v < PARTS; v++)
                sums[v] -=
                    column[scratch->pivots[l]] * load_doubles(scratch->solved[l] + v * DOUBLES);
        UNROLLED (int64_t v = 0; v < PARTS; v++)
            store_doubles(scratch->solved[k] + v * DOUBLES, sums[v] / column[scratch->pivots[k]]);
    }
}

static void find_skeleton(pcr_tree *tree, int64_t index, pcr_skeleton_scratch *scratch) {
    pcr_tree_node *node = &tree->nodes[index];
    const int64_t n_axes = tree->n_axes, count = list_candidates(tree, index, scratch);
    weigh_candidates(count, (double)node->points.count, scratch);
    int64_t rank = 0;
    for (int64_t pivot; (pivot = choose_pivot(count, scratch)) >= 0; rank++) {
        if (rank == pcr_min(PCR_MAX_SKELETON, count * 3 / 4))
            return;
        add_pivot(n_axes, count, rank, pivot, scratch);
    }
    move_loads(count, rank, scratch);
    node->skeleton = (pcr_span){tree->n_stored, rank};
    for (int64_t k = 0; k < rank; k++) {
        const int64_t from = scratch->candidates[scratch->pivots[k]], to = tree->n_stored++;
        memcpy(tree->positions + to * n_axes, tree->positions + from * n_axes,
               (size_t)n_axes * sizeof(double));
        for (int m = 0; m < PCR_LOAD_SIZE; m++)
            tree->loads[to * PCR_LOAD_SIZE + m] = (float)scratch->solved[k][m];
    }
}

#endif
