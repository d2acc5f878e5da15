/* Kernels that apply layers, vectorised across cells. Part of kernels.c. */
#include "simd/kernels.h"
#include "simd/vector.h"

/* Rows of accumulators beside one vector of cells. */
enum { TALL_ROWS = 18 };

/* What becomes of a sum. The first values are those of pcr_activation. */
typedef enum { END_ADD = PCR_RELU + 1, END_SCALE } ending;

/* out[o] = ending(biases[o] + Σ weights[i * input_step + o * output_step] * in[i]), over tiles. */
typedef struct {
    int64_t n_inputs, n_outputs, input_step, output_step; /* steps count floats */
    const float *weights, *biases;                        /* biases may be null */
    int64_t n_cells, stride;
    const float *in;
    float *out;
    float *slopes; /* written by an activation unless null; read by END_SCALE */
} product;

/* Past this every activation is saturated to rounding, and no result is subnormal. */
constexpr float saturation = 30;

INLINE vfloat activate(int activation, vfloat x, vfloat *slope) {
    if (activation == PCR_TANH) {
        const fraction e = exponential(limit(x, saturation / 2), 2);
        const vfloat y = (e.above - e.below) / (e.above + e.below);
        *slope = 1 - y * y;
        return y;
    }
    if (activation == PCR_SWISH || activation == PCR_SIGMOID) {
        const fraction e = exponential(limit(x, saturation), -1);
        const vfloat sigmoid = e.below / (e.above + e.below);
        const vfloat y = activation == PCR_SWISH ? x * sigmoid : sigmoid;
        *slope = activation == PCR_SWISH ? y + sigmoid * (1 - y) : y - y * y;
        return y;
    }
    *slope = activation == PCR_RELU ? keep(x > 0, splat(1)) : splat(1);
    return activation == PCR_RELU ? keep(x > 0, x) : x;
}

INLINE vfloat weight_at(const float *weights, int64_t index, bool per_lane, int64_t cell) {
    return per_lane ? load(weights + index + cell) : splat(weights[index]);
}

/* The register block behind every product: n_rows outputs by n_vectors vectors of cells. */
INLINE void product_block(const product *p, int64_t first, int64_t cell, int n_rows, int n_vectors,
                          bool per_lane, int end, bool with_slopes) {
    vfloat sums[TALL_ROWS][COLUMNS];
    UNROLLED (int o = 0; o < n_rows; o++)
        UNROLLED (int64_t v = 0; v < n_vectors; v++) {
            sums[o][v] = p->biases ? weight_at(p->biases, (first + o) * p->output_step, per_lane,
                                               cell + v * FLOATS)
                                   : (vfloat){};
        }
    const float *in = p->in + cell;
    const float *weights = p->weights + first * p->output_step;
    int64_t left = p->n_inputs;
    do {
        vfloat x[COLUMNS];
        UNROLLED (int64_t v = 0; v < n_vectors; v++)
            x[v] = load(in + v * FLOATS);
        const float *group = weights;
        UNROLLED (int o = 0; o < n_rows; o++) {
            if (o > 0 && o % 3 == 0) {
                group += 3 * p->output_step;
                /* Or the compiler keeps an offset for every row, and runs out of registers. */
                if (n_rows > ROWS && !__builtin_constant_p(p->output_step))
                    __asm__("" : "+r"(group));
            }
            UNROLLED (int64_t v = 0; v < n_vectors; v++)
                sums[o][v] = in_register(
                    sums[o][v] +
                    weight_at(group, o % 3 * p->output_step, per_lane, cell + v * FLOATS) * x[v]);
        }
        in += p->stride;
        weights += p->input_step;
    } while (--left > 0);
    UNROLLED (int o = 0; o < n_rows; o++)
        UNROLLED (int64_t v = 0; v < n_vectors; v++) {
            const int64_t at = (first + o) * p->stride + cell + v * FLOATS;
            vfloat slope;
            if (end == END_ADD) {
                store(p->out + at, sums[o][v] + load(p->out + at));
            } else if (end == END_SCALE) {
                store(p->out + at, sums[o][v] * load(p->slopes + at));
            } else {
                store(p->out + at, activate(end, sums[o][v], &slope));
                if (with_slopes)
                    store(p->slopes + at, slope);
            }
        }
}

INLINE void product_columns(const product *p, int64_t cell, int n_vectors, bool per_lane, int end,
                            bool with_slopes) {
    int64_t first = 0;
    for (; n_vectors == 1 && first + TALL_ROWS <= p->n_outputs; first += TALL_ROWS)
        product_block(p, first, cell, TALL_ROWS, n_vectors, per_lane, end, with_slopes);
    for (; first + ROWS <= p->n_outputs; first += ROWS)
        product_block(p, first, cell, ROWS, n_vectors, per_lane, end, with_slopes);
    for (; first + 2 <= p->n_outputs; first += 2)
        product_block(p, first, cell, 2, n_vectors, per_lane, end, with_slopes);
    if (first < p->n_outputs)
        product_block(p, first, cell, 1, n_vectors, per_lane, end, with_slopes);
}

INLINE void product_tile(const product *p, bool per_lane, int end, bool with_slopes) {
    const int64_t block = (int64_t)COLUMNS * FLOATS;
    const int64_t n_cells = per_lane ? p->n_cells : (p->n_cells + PCR_LANES - 1) & -PCR_LANES;
    int64_t cell = 0;
    for (; cell < n_cells && (block <= PCR_LANES || (!per_lane && cell + block <= n_cells));
         cell += block)
        product_columns(p, cell, COLUMNS, per_lane, end, with_slopes);
    for (; block > PCR_LANES && cell < n_cells; cell += FLOATS)
        product_columns(p, cell, 1, per_lane, end, with_slopes);
}

INLINE void forward_as(const pcr_layer *layer, int64_t n_cells, int64_t stride, const float *in,
                       float *out, float *slopes, bool per_lane, int end, bool with_slopes) {
    const int64_t step = per_lane ? layer->n_lanes : 1;
    const product p = {.n_inputs = layer->n_inputs,
                       .n_outputs = layer->n_units,
                       .input_step = layer->stride * step,
                       .output_step = step,
                       .weights = layer->weights,
                       .biases = layer->weights + layer->n_inputs * layer->stride * step,
                       .n_cells = n_cells,
                       .stride = stride,
                       .in = in,
                       .out = out,
                       .slopes = slopes};
    product_tile(&p, per_lane, end, with_slopes);
}

/* A function for each ending, since gcc allocates registers with care for only so many loops. */
#define DEFINE_FORWARD(name, end)                                                                  \
    static void name(const pcr_layer *layer, int64_t n_cells, int64_t stride, const float *in,     \
                     float *out, float *slopes) {                                                  \
        if (layer->n_lanes > 0 && slopes)                                                          \
            forward_as(layer, layer->n_lanes, stride, in, out, slopes, true, end, true);           \
        else if (layer->n_lanes > 0)                                                               \
            forward_as(layer, layer->n_lanes, stride, in, out, nullptr, true, end, false);         \
        else if (slopes)                                                                           \
            forward_as(layer, n_cells, stride, in, out, slopes, false, end, true);                 \
        else                                                                                       \
            forward_as(layer, n_cells, stride, in, out, nullptr, false, end, false);               \
    }

DEFINE_FORWARD(forward_linear, PCR_LINEAR)
DEFINE_FORWARD(forward_swish, PCR_SWISH)
DEFINE_FORWARD(forward_tanh, PCR_TANH)
DEFINE_FORWARD(forward_sigmoid, PCR_SIGMOID)
DEFINE_FORWARD(forward_relu, PCR_RELU)
DEFINE_FORWARD(forward_adding, END_ADD)

static void forward(const pcr_layer *layer, int64_t n_cells, int64_t stride, const float *in,
                    float *out, float *slopes) {
    /* NOLINTNEXTLINE(readability-redundant-parentheses): typeof needs them */
    static typeof(forward) *const by_ending[] = {
        [PCR_LINEAR] = forward_linear,   [PCR_SWISH] = forward_swish, [PCR_TANH] = forward_tanh,
        [PCR_SIGMOID] = forward_sigmoid, [PCR_RELU] = forward_relu,   [END_ADD] = forward_adding};
    by_ending[layer->adds ? END_ADD : (int)layer->activation](layer, n_cells, stride, in, out,
                                                              slopes);
}

INLINE void backward_as(const pcr_layer *layer, int64_t n_cells, int64_t stride,
                        const float *deltas, const float *slopes, float *out, bool per_lane) {
    const int64_t step = per_lane ? layer->n_lanes : 1;
    const product p = {.n_inputs = layer->n_units,
                       .n_outputs = layer->n_inputs,
                       .input_step = step,
                       .output_step = layer->stride * step,
                       .weights = layer->weights,
                       .n_cells = n_cells,
                       .stride = stride,
                       .in = deltas,
                       .out = out,
                       .slopes = (float *)slopes};
    product_tile(&p, per_lane, END_SCALE, false);
}

static void backward(const pcr_layer *layer, int64_t n_cells, int64_t stride, const float *deltas,
                     const float *slopes, float *out) {
    if (layer->n_lanes > 0)
        backward_as(layer, layer->n_lanes, stride, deltas, slopes, out, true);
    else
        backward_as(layer, n_cells, stride, deltas, slopes, out, false);
}

static void multiply(const pcr_small *a, bool transpose_a, const pcr_small *b, float *result) {
    const product p = {.n_inputs = b->n_rows,
                       .n_outputs = transpose_a ? a->n_columns : a->n_rows,
                       .input_step = transpose_a ? a->stride : 1,
                       .output_step = transpose_a ? 1 : a->stride,
                       .weights = a->data,
                       .n_cells = b->n_columns,
                       .stride = b->stride,
                       .in = b->data,
                       .out = result};
    product_tile(&p, false, PCR_LINEAR, false);
}

static void decode(const pcr_decoder *decoder, int64_t n_cells, const float *outputs, float *values,
                   float *slopes) {
    for (int64_t cell = 0; cell < n_cells; cell += FLOATS) {
        const int64_t lane = cell % PCR_LANES;
        const vfloat raw = load(outputs + cell);
        const vfloat bounded =
            lesser(greater(raw, load(decoder->low + lane)), load(decoder->high + lane));
        const vfloat size = magnitude(bounded), dead_zone = load(decoder->dead_zone + lane);
        const vfloat ramp = greater(2 * (size - dead_zone), splat(0));
        vfloat value = with_sign_of(lesser(size, ramp), bounded), slope = splat(1);
        if (decoder->compressed) {
            const vfloat half_unit = 0.5F * load(decoder->unit + lane);
            const vint expands = half_unit > 0;
            const fraction e = exponential(keep(expands, value), 1);
            const vfloat up = e.above / e.below, down = e.below / e.above;
            value = half_unit * (up - down) + keep(~expands, value);
            slope = half_unit * (up + down) + keep(~expands, slope);
        }
        store(values + cell, value + 0); /* adding 0 turns -0 into 0 */
        if (slopes)
            store(slopes + cell,
                  keep((raw == bounded) & (size >= dead_zone), slope + keep(ramp < size, slope)));
    }
}
