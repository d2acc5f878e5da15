/* The inner loops of the fast residuals.
 *
 * A point's neighbours are visited once, not once per bandwidth: their loads are shared linearly
 * between the two nearest of some bins of v = 1 + (distance / least bandwidth)². The bins are the
 * floats with a short mantissa, so v's bits give both the bin and the share. Each bandwidth then
 * sums the bins near it, and a power series for those far below. In effect every bandwidth sees the
 * same slightly moved neighbours, so the errors are smooth in the bandwidth and make no peaks. */
#ifndef PCR_MANIFOLD_KERNELS_H
#define PCR_MANIFOLD_KERNELS_H

#include "manifold/tree.h"
#include "simd/dispatch.h"

enum {
    PCR_BIN_BITS = 4,
    PCR_OCTAVE_BINS = 1 << PCR_BIN_BITS,
    PCR_WINDOW_BINS = 8 * PCR_OCTAVE_BINS,
    PCR_SERIES_TERMS = 7,
    PCR_BLOCK_POINTS = 8, /* that walk the tree together */
    PCR_HISTOGRAMS = 4,   /* that are filled together */

    PCR_MAX_SKELETON = 256,
    PCR_MAX_REPLACED = 2 * PCR_MAX_SKELETON,
    /* A skeleton has at most 3/4 of the points that it replaces, so all have at most 3 a point. */
    PCR_STORED_PER_POINT = 4
};

/* One bandwidth's weights. */
typedef struct {
    int64_t first_bin, end_bin; /* the series covers the whole octaves below the first */
    float series[PCR_SERIES_TERMS];
    float weights[PCR_WINDOW_BINS];
} pcr_bin_window;

typedef struct {
    int64_t n_windows, n_bins;
    double inverse_square; /* of the least bandwidth */
    pcr_bin_window *windows;
    float (*powers)[PCR_SERIES_TERMS]; /* per bin, of v - 1 over the v that ends its octave */
} pcr_smoother;

typedef struct {
    int32_t *neighbours; /* one per distinct point */
    float *shares;       /* PCR_BLOCK_POINTS for each of them, and one more set */
    uint32_t *offsets;   /* likewise */
    float *histograms;   /* PCR_HISTOGRAMS × n_bins loads; zero between calls */
    double *residuals;   /* a load's size per window */
} pcr_smoothing_scratch;

typedef struct {
    double factor[PCR_MAX_SKELETON][PCR_MAX_REPLACED];
    double axes[PCR_MAX_MANIFOLD_AXES][PCR_MAX_REPLACED];
    double unexplained[PCR_MAX_REPLACED], urgency[PCR_MAX_REPLACED];
    double loads[PCR_MAX_REPLACED][PCR_LOAD_SIZE], solved[PCR_MAX_SKELETON][PCR_LOAD_SIZE];
    int64_t candidates[PCR_MAX_REPLACED], pivots[PCR_MAX_SKELETON];
} pcr_skeleton_scratch;

typedef struct {
    /* Give a node a skeleton if a small one will do. Its descendants have had their turn. */
    void (*find_skeleton)(pcr_tree *tree, int64_t node, pcr_skeleton_scratch *scratch);
    /* Add the squared residuals of up to PCR_BLOCK_POINTS points to the scratch's. */
    void (*smooth)(const pcr_tree *tree, const pcr_smoother *smoother, pcr_span points,
                   const pcr_smoothing_scratch *scratch);
} pcr_manifold_kernel_set;

PCR_DECLARE_KERNELS(pcr_manifold_kernel_set, pcr_manifold_kernels);

static inline const pcr_manifold_kernel_set *pcr_manifold_kernels(void) {
    const pcr_simd_level level = pcr_simd_chosen();
    return PCR_KERNELS_AT(pcr_manifold_kernels, level);
}

#endif
