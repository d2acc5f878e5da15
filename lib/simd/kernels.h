/* The numeric kernels. Each is written once, in kernels_*.h, and compiled per instruction set.
 *
 * A "tile" holds a quantity per row and a cell per column: tile[quantity * stride + cell]. Tiles
 * are aligned to 64 bytes, their strides are multiples of PCR_LANES, and kernels work on whole
 * groups of PCR_LANES cells, so the cells that pad the last group must hold finite numbers. */
#ifndef PCR_SIMD_KERNELS_H
#define PCR_SIMD_KERNELS_H

#include "simd/matrix.h"

enum {
    PCR_LANES = 16,     /* floats in the widest vector */
    PCR_MAX_CELLS = 256 /* in one call of a network kernel */
};

typedef enum { PCR_LINEAR, PCR_SWISH, PCR_TANH, PCR_SIGMOID, PCR_RELU } pcr_activation;

typedef struct {
    int64_t n_inputs, n_units;
    int64_t stride; /* weights[input * stride + unit]; row n_inputs holds the biases */
    float *weights;
    pcr_activation activation;
    bool adds; /* a linear layer that adds to its output tile */
    /* If not 0, the tiles' lanes are this many networks on one cell, and each weight is as many
     * floats. PCR_LANES more floats must follow the weights; other lanes' outputs mean nothing. */
    int64_t n_lanes;
} pcr_layer;

/* Turns a network's output into a physical value, with parameters for each lane: clamp to
 * [low, high], ramp to zero below twice dead_zone, and unless unit is 0 apply unit * sinh. */
typedef struct {
    alignas(64) float low[PCR_LANES], high[PCR_LANES], dead_zone[PCR_LANES], unit[PCR_LANES];
    bool compressed; /* whether any lane has a unit */
} pcr_decoder;

/* Huber's loss, times exp(emphasis * min(max(|predicted|, |wanted|), emphasis_limit)). */
typedef struct {
    float delta, emphasis, emphasis_limit;
} pcr_loss;

typedef struct {
    float mean_decay, square_decay, epsilon;
    float rate, square_scale; /* with the corrections for bias folded in */
} pcr_adam;

/* out = weightsᵀ (in - shift) + offset, with weights[input * input_stride + output *
 * output_stride]. Shift and offset may be null. */
typedef struct {
    int64_t n_inputs, n_outputs;
    const double *weights;
    int64_t input_stride, output_stride;
    const double *shift, *offset;
} pcr_affine;

/* A union of boxes: lower[box * n_axes + axis]. Gaps are multiplied by per_range[axis]. */
typedef struct {
    int64_t n_boxes, n_axes;
    double *lower, *upper, *per_range;
} pcr_boxes;

/* Without rows, the minimum is above the maximum. */
typedef struct {
    double minimum, mean, maximum;
} pcr_figures;

/* Sums over rows of a value and of its prediction's error. Deviations are from the middle of the
 * value's range, which keeps their squares well scaled. */
typedef struct {
    double count, minimum, maximum, magnitude, deviation, squared_deviation;
    double error, squared_error, largest_error;
} pcr_errors;

/* Columns of data, each `stride` apart, and padded with zeros to a multiple of PCR_LANES rows. */
typedef struct {
    int64_t n_rows, n_columns, stride;
    const double *values;
} pcr_block;

/* A small float matrix whose stride is a multiple of PCR_LANES. */
typedef struct {
    int64_t n_rows, n_columns, stride;
    float *data;
} pcr_small;

typedef struct {
    const char *name;

    /* Apply an affine map to callers' arrays of any size, on the stack alone and without traps. A
     * cell with NaN or infinity gives NaN; results too large for float saturate. */
    void (*transform)(const pcr_affine *map, int64_t n_cells, pcr_matrix in, pcr_matrix out);
    /* Whether values that lie side by side, at any alignment, hold no NaN and no infinity. */
    bool (*are_finite)(pcrem_type type, const char *values, int64_t count);
    /* Copy columns into a tile, limited to ±1e100. A value that is not finite becomes 0 and sets
     * its cell's entry of `bad`. Returns whether there was one. */
    bool (*gather)(pcr_matrix in, int64_t n_cells, int64_t n_columns, double *tile, int64_t stride,
                   bool *bad);
    /* Clamp each row to its bounds and round to float. */
    void (*narrow)(int64_t n_rows, int64_t n_cells, int64_t stride, const double *tile,
                   const double *low, const double *high, float *out);
    /* Copy a tile's rows into the first columns of a caller's array. */
    void (*scatter)(int64_t n_rows, int64_t n_cells, int64_t stride, const float *tile,
                    pcr_matrix out);
    /* Raise distance[cell] to the largest gap along an axis to the nearest box. */
    void (*box_distance)(const pcr_boxes *boxes, int64_t n_cells, int64_t stride,
                         const double *tile, double *distance);

    /* The extremes of one or more values, and as their mean Σ weight (value - origin). */
    pcr_figures (*figures)(const double *values, int64_t count, double origin, double weight);
    /* Take the origin from each value, and then the mean. */
    void (*center)(double *values, int64_t count, double origin, double mean);
    /* Add the rows where chosen is 1 and not 0. It and predicted are rows of tiles. */
    void (*add_errors)(pcr_errors *sums, int64_t count, const double *chosen, const double *wanted,
                       const float *predicted, double middle);
    /* Add the dot product of columns i and j to gram[i * n_columns + j], for j <= i. BLAS's dsyrk
     * is no faster on thousands of columns, and takes two or three times as long on dozens. */
    void (*add_gram)(const pcr_block *block, double *gram);

    /* Apply a layer. Slopes, if not null, gets the activation's derivatives. */
    void (*forward)(const pcr_layer *layer, int64_t n_cells, int64_t stride, const float *in,
                    float *out, float *slopes);
    /* Carry derivatives from a layer's units to its inputs, times slopes, which out may alias. */
    void (*backward)(const pcr_layer *layer, int64_t n_cells, int64_t stride, const float *deltas,
                     const float *slopes, float *out);
    /* Decode one row, which values may alias. Slopes, if not null, gets the derivatives. */
    void (*decode)(const pcr_decoder *decoder, int64_t n_cells, const float *outputs, float *values,
                   float *slopes);

    /* Sum the loss over n_cells cells exactly, and give its derivatives times scale. */
    float (*loss)(const pcr_loss *loss, int64_t n_cells, const float *predicted,
                  const float *wanted, float scale, float *deltas);
    /* Add to a gradient that is laid out as the layer's weights. */
    void (*add_gradient)(const pcr_layer *layer, int64_t n_cells, int64_t stride, const float *in,
                         const float *deltas, float *gradient);
    /* Update both moments, and replace the gradient by the step to subtract. */
    void (*adam)(const pcr_adam *adam, int64_t count, float *gradient, float *mean, float *square);
    /* y = y_factor * y + x_factor * x */
    void (*blend)(int64_t count, float y_factor, float *y, float x_factor, const float *x);
    /* product = a b, or aᵀ b */
    void (*multiply)(const pcr_small *a, bool transpose_a, const pcr_small *b, float *product);
    /* Make the rows orthonormal, in order. */
    void (*orthonormalize)(const pcr_small *rows);
} pcr_kernel_set;

/* The kernels in use; see pcrem_simd(). */
const pcr_kernel_set *pcr_kernels(void);

/* Those that this processor runs, widest first; null past the last. */
const pcr_kernel_set *pcr_kernels_supported(int index);

#endif
