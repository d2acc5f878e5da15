/* Kernels that only training needs. Part of kernels.c. */
#include "core/numbers.h"
#include "simd/kernels.h"
#include "simd/vector.h"

static float loss(const pcr_loss *shape, int64_t n_cells, const float *predicted,
                  const float *wanted, float scale, float *deltas) {
    static const float lane_numbers[PCR_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                  8, 9, 10, 11, 12, 13, 14, 15};
    vfloat total = {};
    for (int64_t cell = 0; cell < pcr_round_up(n_cells, PCR_LANES); cell += FLOATS) {
        const vfloat guess = load(predicted + cell), truth = load(wanted + cell);
        const vfloat error = keep(load(lane_numbers) < (float)(n_cells - cell), guess - truth);
        const vfloat bounded = limit(error, shape->delta);
        vfloat slope = bounded;
        if (shape->emphasis > 0) {
            const vfloat size = greater(magnitude(guess), magnitude(truth));
            const fraction e = exponential(limit(size, shape->emphasis_limit), shape->emphasis);
            slope *= e.above / e.below;
        }
        total += slope * (error - 0.5F * bounded);
        store(deltas + cell, scale * slope);
    }
    return sum(total);
}

/* A bias is the weight of an input that is always 1. */
#define FOUR(x) x, x, x, x
static const alignas(64) float ones[PCR_MAX_CELLS] = {FOUR(FOUR(FOUR(FOUR(1))))};

/* Dot products over the cells of COLUMNS inputs with n_units deltas. */
INLINE void gradient_block(const float *const *inputs, int64_t n_inputs, const float *deltas,
                           int n_units, int64_t n_cells, int64_t stride, float *gradient,
                           int64_t gradient_stride) {
    vfloat sums[COLUMNS * ROWS];
    UNROLLED (int k = 0; k < COLUMNS * n_units; k++)
        sums[k] = (vfloat){};
    int64_t cell = 0;
    do {
        vfloat x[COLUMNS];
        UNROLLED (int i = 0; i < COLUMNS; i++)
            x[i] = load(inputs[i] + cell);
        UNROLLED (int o = 0; o < n_units; o++) {
            const vfloat delta = in_register(load(deltas + o * stride + cell));
            UNROLLED (int i = 0; i < COLUMNS; i++)
                sums[i * n_units + o] += x[i] * delta;
        }
    } while ((cell += FLOATS) < n_cells);
    sum_each(sums, COLUMNS * n_units);
    alignas(64) float totals[COLUMNS * ROWS + FLOATS];
    UNROLLED (int k = 0; k < COLUMNS * n_units; k += FLOATS)
        store(totals + k, sums[k / FLOATS]);
    for (int64_t i = 0; i < n_inputs; i++)
        UNROLLED (int o = 0; o < n_units; o++) {
            gradient[i * gradient_stride + o] += totals[i * n_units + o];
        }
}

static void add_gradient(const pcr_layer *layer, int64_t n_cells, int64_t stride, const float *in,
                         const float *deltas, float *gradient) {
    for (int64_t first = 0; first <= layer->n_inputs; first += COLUMNS) {
        const float *inputs[COLUMNS];
        for (int i = 0; i < COLUMNS; i++)
            inputs[i] = first + i < layer->n_inputs ? in + (first + i) * stride : ones;
        const int64_t n_inputs = pcr_min(COLUMNS, layer->n_inputs + 1 - first);
        float *rows = gradient + first * layer->stride;
        int64_t unit = 0;
        for (; unit + ROWS <= layer->n_units; unit += ROWS)
            gradient_block(inputs, n_inputs, deltas + unit * stride, ROWS, n_cells, stride,
                           rows + unit, layer->stride);
        for (; unit < layer->n_units; unit++)
            gradient_block(inputs, n_inputs, deltas + unit * stride, 1, n_cells, stride,
                           rows + unit, layer->stride);
    }
}

static void adam(const pcr_adam *settings, int64_t count, float *gradient, float *mean,
                 float *square) {
    const pcr_adam s = *settings;
    const float tiny = 1e-30F; /* keeps idle moments from decaying into slow subnormals */
    for (int64_t at = 0; at < count; at += FLOATS) {
        const vfloat g = load(gradient + at);
        const vfloat m = s.mean_decay * load(mean + at) + ((1 - s.mean_decay) * g + tiny);
        const vfloat v = s.square_decay * load(square + at) + ((1 - s.square_decay) * g * g + tiny);
        store(mean + at, m);
        store(square + at, v);
        store(gradient + at, s.rate * m / (root(s.square_scale * v) + s.epsilon));
    }
}

static void blend(int64_t count, float y_factor, float *y, float x_factor, const float *x) {
    for (int64_t at = 0; at < count; at += FLOATS)
        store(y + at, y_factor * load(y + at) + x_factor * load(x + at));
}

INLINE float dot(int64_t count, const float *a, const float *b) {
    vfloat total = {};
    for (int64_t at = 0; at < count; at += FLOATS)
        total += load(a + at) * load(b + at);
    return sum(total);
}

enum { PANEL_ROWS = 8 };

/* Take from a row its parts along `count` orthonormal rows. */
INLINE void project_out(const float *basis, int count, int64_t stride, float *row) {
    vfloat sums[PANEL_ROWS];
    UNROLLED (int k = 0; k < count; k++)
        sums[k] = (vfloat){};
    for (int64_t at = 0; at < stride; at += FLOATS)
        UNROLLED (int k = 0; k < count; k++) {
            sums[k] += load(basis + k * stride + at) * load(row + at);
        }
    sum_each(sums, count);
    vfloat parts[PANEL_ROWS];
    UNROLLED (int k = 0; k < count; k++)
        parts[k] = splat(sums[k / FLOATS][k % FLOATS]);
    for (int64_t at = 0; at < stride; at += FLOATS) {
        vfloat rest = load(row + at);
        UNROLLED (int k = 0; k < count; k++)
            rest -= parts[k] * load(basis + k * stride + at);
        store(row + at, rest);
    }
}

/* Modified Gram-Schmidt, twice, since once loses orthogonality with the condition number. */
static void orthonormalize_panel(float *first, const float *end, int64_t stride) {
    for (int pass = 0; pass < 2; pass++)
        for (float *row = first; row < end; row += stride) {
            blend(stride, 1 / sqrtf(dot(stride, row, row) + 1e-37F), row, 0, row);
            for (float *later = row + stride; later < end; later += stride)
                project_out(row, 1, stride, later);
        }
}

/* The same by panels, so that a later row is loaded and stored once for all of a panel's. */
static void orthonormalize(const pcr_small *rows) {
    const int64_t stride = rows->stride, n_rows = rows->n_rows;
    for (int pass = 0; pass < 1 + (n_rows > PANEL_ROWS); pass++)
        for (int64_t first = 0; first < n_rows; first += PANEL_ROWS) {
            float *panel = rows->data + first * stride;
            const int64_t end = pcr_min(first + PANEL_ROWS, n_rows);
            orthonormalize_panel(panel, rows->data + end * stride, stride);
            for (int64_t later = end; later < n_rows; later++)
                project_out(panel, PANEL_ROWS, stride, rows->data + later * stride);
        }
}
