/* The residuals of a block of points at every bandwidth. */
#ifndef PCR_MANIFOLD_KERNELS_SMOOTHING_H
#define PCR_MANIFOLD_KERNELS_SMOOTHING_H

#include "core/numbers.h"
#include "manifold/kernels.h"
#include "simd/doubles.h"

enum {
    SEPARATION = 3, /* in its radii, from which a node's skeleton may be used */
    BLOCK_PARTS = PCR_BLOCK_POINTS / DOUBLES,
    LOAD_PARTS = PCR_LOAD_SIZE / FLOATS,
    SHARE_BITS = 23 - PCR_BIN_BITS,
    BITS_OF_ONE = 0x3f800000
};

/* A lane per point. */
typedef struct {
    vdouble axes[PCR_MAX_MANIFOLD_AXES][BLOCK_PARTS];
    vdouble nearest[BLOCK_PARTS], farthest[BLOCK_PARTS]; /* the v of other points */
    int64_t n_neighbours;
} point_block;

INLINE vdouble square_distances(const point_block *block, int64_t part, int64_t n_axes,
                                const double *position) {
    vdouble square = {};
    for (int64_t a = 0; a < n_axes; a++) {
        const vdouble step = block->axes[a][part] - position[a];
        square += step * step;
    }
    return square;
}

INLINE bool is_far(const point_block *block, const pcr_tree *tree, int64_t n_axes, int64_t index) {
    const double least = SEPARATION * SEPARATION * tree->nodes[index].square_radius;
    vlong near = {};
    UNROLLED (int64_t part = 0; part < BLOCK_PARTS; part++)
        near |= square_distances(block, part, n_axes, tree->centers + index * n_axes) <= least;
    return !any_lane(near);
}

/* List what the block sees, leaving each v among the shares. */
INLINE void list_neighbours(point_block *block, const pcr_tree *tree, int64_t n_axes, double scale,
                            const pcr_smoothing_scratch *scratch) {
    vdouble nearest[BLOCK_PARTS], farthest[BLOCK_PARTS] = {};
    UNROLLED (int64_t part = 0; part < BLOCK_PARTS; part++)
        nearest[part] = splat_double(INFINITY);
    int64_t count = 0;
    for (int64_t index = 0; index < tree->n_nodes;) {
        pcr_span taken;
        const bool far = tree->nodes[index].skeleton.count && is_far(block, tree, n_axes, index);
        index = pcr_tree_step(tree, index, far, &taken);
        for (int64_t point = taken.first; point < taken.first + taken.count; point++, count++) {
            scratch->neighbours[count] = (int32_t)point;
            UNROLLED (int64_t part = 0; part < BLOCK_PARTS; part++) {
                const vdouble square =
                    square_distances(block, part, n_axes, tree->positions + point * n_axes);
                const vdouble v = 1 + square * scale;
                nearest[part] = lesser_double(
                    nearest[part], choose_doubles(square > 0, v, splat_double(INFINITY)));
                farthest[part] = greater_double(farthest[part], v);
                *(vhalf *)(scratch->shares + count * PCR_BLOCK_POINTS + part * DOUBLES) =
                    __builtin_convertvector(v, vhalf);
            }
        }
    }
    memcpy(block->nearest, nearest, sizeof nearest);
    memcpy(block->farthest, farthest, sizeof farthest);
    block->n_neighbours = count;
}

/* Split each v into the offset of the bin below it and the share of the bin above. */
static void split_into_bins(int64_t count, const pcr_smoothing_scratch *scratch) {
    float *shares = scratch->shares;
    uint32_t *offsets = scratch->offsets;
    for (int64_t e = 0; e < count * PCR_BLOCK_POINTS; e += FLOATS) {
        const vbits bits = (vbits)load(shares + e) - BITS_OF_ONE;
        const vbits rest = bits << PCR_BIN_BITS & 0x7fffffU;
        *(vbits *)(offsets + e) = (bits >> SHARE_BITS) * PCR_LOAD_SIZE;
        store(shares + e, (vfloat)(rest | BITS_OF_ONE) - 1);
    }
}

/* Several points take turns, so that none waits for its last store to the same bin. */
static void fill_histograms(const float *loads, int64_t count, int64_t first_lane, int64_t stride,
                            const pcr_smoothing_scratch *scratch) {
    const int32_t *neighbours = scratch->neighbours;
    const uint32_t *offsets = scratch->offsets + first_lane;
    const float *shares = scratch->shares + first_lane;
    float *histograms = scratch->histograms;
    for (int64_t j = 0; j < count; j++) {
        vfloat added[LOAD_PARTS];
        UNROLLED (int64_t v = 0; v < LOAD_PARTS; v++)
            added[v] = load(loads + (int64_t)neighbours[j] * PCR_LOAD_SIZE + v * FLOATS);
        UNROLLED (int64_t h = 0; h < PCR_HISTOGRAMS; h++) {
            float *below = histograms + h * stride + offsets[j * PCR_BLOCK_POINTS + h];
            const float share = shares[j * PCR_BLOCK_POINTS + h];
            UNROLLED (int64_t v = 0; v < LOAD_PARTS; v++) {
                float *low = below + v * FLOATS, *high = low + PCR_LOAD_SIZE;
                store(low, load(low) + (added[v] - share * added[v]));
                store(high, load(high) + share * added[v]);
            }
        }
    }
}

typedef vfloat load_vector[LOAD_PARTS];

/* Take an octave into the moments, whose unit of v thereby doubles. */
INLINE void fold_octave(load_vector *moments, const float *histogram, const pcr_smoother *smoother,
                        int64_t first_bin) {
    UNROLLED (int64_t v = 0; v < LOAD_PARTS; v++) {
        vfloat sums[PCR_SERIES_TERMS];
        UNROLLED (int p = 0; p < PCR_SERIES_TERMS; p++)
            sums[p] = moments[p][v] * (1.0F / (float)(1 << p));
        for (int64_t bin = first_bin; bin < first_bin + PCR_OCTAVE_BINS; bin++) {
            const vfloat content = in_register(load(histogram + bin * PCR_LOAD_SIZE + v * FLOATS));
            UNROLLED (int p = 0; p < PCR_SERIES_TERMS; p++)
                sums[p] += smoother->powers[bin][p] * content;
        }
        UNROLLED (int p = 0; p < PCR_SERIES_TERMS; p++)
            moments[p][v] = sums[p];
    }
}

/* The bins run over multiples of CHAINS. */
INLINE void sum_window(const pcr_bin_window *window, load_vector *moments, const float *histogram,
                       int64_t first_bin, int64_t end_bin, load_vector total) {
    enum { CHAINS = LOAD_PARTS == 1 ? 8 : 8 / LOAD_PARTS };
    load_vector sums[CHAINS] = {};
    UNROLLED (int p = PCR_SERIES_TERMS - 1; p >= 0; p--)
        UNROLLED (int64_t v = 0; v < LOAD_PARTS; v++)
            sums[p % CHAINS][v] += window->series[p] * moments[p][v];
    for (int64_t bin = first_bin; bin < end_bin; bin += CHAINS)
        UNROLLED (int64_t c = 0; c < CHAINS; c++)
            UNROLLED (int64_t v = 0; v < LOAD_PARTS; v++)
                sums[c][v] += window->weights[bin - window->first_bin + c] *
                              load(histogram + (bin + c) * PCR_LOAD_SIZE + v * FLOATS);
    UNROLLED (int64_t v = 0; v < LOAD_PARTS; v++) {
        UNROLLED (int c = CHAINS - 1; c > 0; c--)
            sums[(c - 1) / 2][v] += sums[c][v];
        total[v] = sums[0][v];
    }
}

/* In double, since at large bandwidths the smoothed values are tiny beside the point's own. */
INLINE void add_residuals(const vdouble *means, float n_rows, const load_vector sums,
                          double *residuals) {
    const float weight = sums[0][0] > n_rows ? sums[0][0] : n_rows;
    union {
        load_vector whole;
        vhalf halves[2 * LOAD_PARTS];
    } smoothed;
    UNROLLED (int64_t v = 0; v < LOAD_PARTS; v++)
        smoothed.whole[v] = sums[v] / weight;
    UNROLLED (int64_t v = 0; v < (int64_t)2 * LOAD_PARTS; v++) {
        const vdouble residual = means[v] - __builtin_convertvector(smoothed.halves[v], vdouble);
        double *sum = residuals + v * DOUBLES;
        store_doubles(sum, load_doubles(sum) + residual * residual * (double)n_rows);
    }
}

/* Bin 0 holds the point itself, and the rest lie in whole octaves from first_bin to end_bin. */
static void read_histogram(const pcr_smoother *smoother, const float *own, float *histogram,
                           int64_t first_bin, int64_t end_bin, double *residuals) {
    vdouble means[2 * LOAD_PARTS];
    for (int m = 0; m < PCR_LOAD_SIZE; m++)
        means[m / DOUBLES][m % DOUBLES] = own[m] / own[0];
    load_vector moments[PCR_SERIES_TERMS] = {}, sums;
    if (first_bin > 0)
        UNROLLED (int64_t v = 0; v < LOAD_PARTS; v++)
            moments[0][v] = load(histogram + v * FLOATS);
    int64_t unfolded = first_bin;
    for (int64_t k = 0; k < smoother->n_windows; k++) {
        const pcr_bin_window *window = &smoother->windows[k];
        if (window->end_bin <= first_bin)
            continue;
        for (; unfolded < window->first_bin; unfolded += PCR_OCTAVE_BINS)
            fold_octave(moments, histogram, smoother, unfolded);
        sum_window(window, moments, histogram, unfolded, pcr_min(window->end_bin, end_bin), sums);
        add_residuals(means, own[0], sums, residuals + k * PCR_LOAD_SIZE);
    }
}

static int64_t bin_at(double v) {
    const vbits bits = (vbits)splat((float)v);
    return (bits[0] - BITS_OF_ONE) >> SHARE_BITS;
}

static void smooth(const pcr_tree *tree, const pcr_smoother *smoother, pcr_span points,
                   const pcr_smoothing_scratch *scratch) {
    point_block block;
    for (int64_t lane = 0; lane < PCR_BLOCK_POINTS; lane++)
        for (int64_t a = 0, point = points.first + lane % points.count; a < tree->n_axes; a++)
            block.axes[a][lane / DOUBLES][lane % DOUBLES] =
                tree->positions[point * tree->n_axes + a];
    if (tree->n_axes == 3)
        list_neighbours(&block, tree, 3, smoother->inverse_square, scratch);
    else
        list_neighbours(&block, tree, tree->n_axes, smoother->inverse_square, scratch);
    split_into_bins(block.n_neighbours, scratch);

    const int64_t stride = smoother->n_bins * PCR_LOAD_SIZE;
    for (int64_t lane = 0; lane < PCR_BLOCK_POINTS; lane++) {
        if (lane % PCR_HISTOGRAMS == 0)
            fill_histograms(tree->loads, block.n_neighbours, lane, stride, scratch);
        const int64_t low = bin_at(block.nearest[lane / DOUBLES][lane % DOUBLES]);
        const int64_t high = bin_at(block.farthest[lane / DOUBLES][lane % DOUBLES]);
        const int64_t first_bin = low - low % PCR_OCTAVE_BINS;
        const int64_t end_bin = pcr_round_up(high + 2, PCR_OCTAVE_BINS);
        float *histogram = scratch->histograms + lane % PCR_HISTOGRAMS * stride;
        if (lane < points.count)
            read_histogram(smoother, tree->loads + (points.first + lane) * PCR_LOAD_SIZE, histogram,
                           first_bin, end_bin, scratch->residuals);
        memset(histogram, 0, PCR_LOAD_SIZE * sizeof *histogram);
        memset(histogram + first_bin * PCR_LOAD_SIZE, 0,
               (size_t)(end_bin - first_bin) * PCR_LOAD_SIZE * sizeof *histogram);
    }
}

#endif
