/* Kernels between callers' arrays and tiles, in double precision. Part of kernels.c. */
#include "core/numbers.h"
#include "simd/kernels.h"
#include "simd/prefetch.h"
#include "simd/vector.h"

#include <float.h>

/* Squares and long sums of such numbers stay finite. */
constexpr double largest_input = 1e100;

typedef int32_t vhalf_int __attribute__((vector_size(VECTOR_BYTES / 2)));

/* The elements of a vector of doubles, or of as many floats. Lanes past `count` repeat the first.
 */
#define LANE(k, from) (from)[(k) < count ? (k) * step : 0]
#define TWO_LANES(quad, from) LANE(2 * (int64_t)(quad), from), LANE(2 * (int64_t)(quad) + 1, from)

/* Load `count` cells of a column. Lanes that are not finite become zero and are marked in *bad.
 * Bits are tested as integers, since even a signalling NaN must not trap. */
INLINE vdouble load_cells(const void *from, pcrem_type type, int64_t step, int64_t count,
                          vlong *bad) {
    const bool contiguous = count >= DOUBLES && step == 1;
    if (type == PCREM_FLOAT32) {
        vhalf values;
        if (contiguous)
            memcpy(&values, from, sizeof values);
        else
            values = (vhalf){EACH_QUAD(TWO_LANES, (const float *)from)};
        const vhalf_int wrong = ((vhalf_int)values & 0x7f800000) == 0x7f800000;
        *bad |= __builtin_convertvector(wrong, vlong);
        return __builtin_convertvector((vhalf)((vhalf_int)values & ~wrong), vdouble);
    }
    const vdouble values =
        contiguous ? load_doubles(from) : (vdouble){EACH_QUAD(TWO_LANES, (const double *)from)};
    const vlong wrong = ((vlong)values & 0x7ff0000000000000) == 0x7ff0000000000000;
    *bad |= wrong;
    return clamp_doubles((vdouble)((vlong)values & ~wrong), -largest_input, largest_input);
}

INLINE vlong gather_vector(pcr_matrix in, int64_t count, int64_t n_columns, double *tile,
                           int64_t stride) {
    vlong bad = {};
    for (int64_t column = 0; column < n_columns; column++)
        store_doubles(tile + column * stride, load_cells(pcr_matrix_from(in, 0, column).data,
                                                         in.type, in.row_stride, count, &bad));
    return bad;
}

/* Where each cell's numbers are adjacent, squares of them move faster than columns do. The last
 * square overlaps the one before. */
INLINE bool has_squares(pcr_matrix matrix, int64_t n_columns) {
    return matrix.column_stride == 1 && n_columns >= DOUBLES;
}

/* A vector of cells. Returns whether all are finite. Callers go through their cells a tile at a
 * time, in steps that the processor does not foresee, so this asks for those `ahead`. */
INLINE bool gather_squares(pcr_matrix in, int64_t ahead, int64_t n_columns, double *tile,
                           int64_t stride) {
    vlong bad = {};
    for (int64_t next = 0; next < n_columns; next += DOUBLES) {
        const int64_t first = pcr_min(next, n_columns - DOUBLES);
        vdouble square[DOUBLES];
        UNROLLED (int k = 0; k < DOUBLES; k++) {
            const void *from = pcr_matrix_from(in, k, first).data;
            square[k] = load_cells(from, in.type, 1, DOUBLES, &bad);
            pcr_prefetch(from, ahead * in.row_stride * (in.type == PCREM_FLOAT64 ? 8 : 4));
        }
        transpose_doubles(square);
        UNROLLED (int k = 0; k < DOUBLES; k++)
            store_doubles(tile + (first + k) * stride, square[k]);
    }
    return !any_lane(bad);
}

static bool gather(pcr_matrix in, int64_t n_cells, int64_t n_columns, double *tile, int64_t stride,
                   bool *bad) {
    bool any = false;
    for (int64_t cell = 0; cell < n_cells; cell += DOUBLES) {
        const pcr_matrix part = pcr_matrix_from(in, cell, 0);
        const int64_t count = pcr_min(DOUBLES, n_cells - cell);
        if (count == DOUBLES && has_squares(in, n_columns) &&
            gather_squares(part, n_cells, n_columns, tile + cell, stride))
            continue;
        const vlong wrong =
            count == DOUBLES ? gather_vector(part, DOUBLES, n_columns, tile + cell, stride)
            : count == 1     ? gather_vector(part, 1, n_columns, tile + cell, stride)
                             : gather_vector(part, count, n_columns, tile + cell, stride);
        if (!any_lane(wrong))
            continue;
        any = true;
        for (int64_t k = 0; k < count; k++)
            bad[cell + k] |= wrong[k] != 0;
    }
    return any;
}

static void narrow(int64_t n_rows, int64_t n_cells, int64_t stride, const double *tile,
                   const double *low, const double *high, float *out) {
    for (int64_t row = 0; row < n_rows; row++)
        for (int64_t at = row * stride; at < row * stride + n_cells; at += DOUBLES)
            *(vhalf *)(out + at) = __builtin_convertvector(
                clamp_doubles(load_doubles(tile + at), low[row], high[row]), vhalf);
}

/* Store `count` lanes, which for floats must be within their range. */
INLINE void store_cells(vdouble values, int64_t count, void *to, pcrem_type type, int64_t step) {
    const vhalf floats = type == PCREM_FLOAT32 ? __builtin_convertvector(values, vhalf) : (vhalf){};
    if (count == DOUBLES && step == 1) {
        if (type == PCREM_FLOAT32)
            memcpy(to, &floats, sizeof floats);
        else
            memcpy(to, &values, sizeof values);
        return;
    }
    UNROLLED (int k = 0; k < DOUBLES; k++) {
        if (k < count && type == PCREM_FLOAT32)
            ((float *)to)[k * step] = floats[k];
        else if (k < count)
            ((double *)to)[k * step] = values[k];
    }
}

/* From a tile of floats or of doubles, within the range of the type that they will be stored as. */
INLINE vdouble load_tile(const float *floats, const double *doubles, int64_t at, pcrem_type type) {
    if (!doubles)
        return __builtin_convertvector(*(const vhalf *)(floats + at), vdouble);
    const vdouble values = load_doubles(doubles + at);
    return type == PCREM_FLOAT32 ? clamp_doubles(values, -FLT_MAX, FLT_MAX) : values;
}

INLINE void scatter_as(int64_t n_rows, int64_t n_cells, int64_t stride, const float *floats,
                       const double *doubles, pcr_matrix out, pcrem_type type) {
    out.type = type;
    const int64_t n_squared = has_squares(out, n_rows) ? n_cells & -DOUBLES : 0;
    for (int64_t cell = 0; cell < n_squared; cell += DOUBLES)
        for (int64_t next = 0; next < n_rows; next += DOUBLES) {
            const int64_t first = pcr_min(next, n_rows - DOUBLES);
            vdouble square[DOUBLES];
            UNROLLED (int k = 0; k < DOUBLES; k++)
                square[k] = load_tile(floats, doubles, (first + k) * stride + cell, type);
            transpose_doubles(square);
            UNROLLED (int k = 0; k < DOUBLES; k++)
                store_cells(square[k], DOUBLES, pcr_matrix_from(out, cell + k, first).data, type,
                            1);
        }
    for (int64_t row = 0; n_squared < n_cells && row < n_rows; row++)
        for (int64_t cell = n_squared; cell < n_cells; cell += DOUBLES) {
            const vdouble values = load_tile(floats, doubles, row * stride + cell, type);
            void *to = pcr_matrix_from(out, cell, row).data;
            if (n_cells - cell >= DOUBLES)
                store_cells(values, DOUBLES, to, type, out.row_stride);
            else
                store_cells(values, n_cells - cell, to, type, out.row_stride);
        }
}

INLINE void scatter_either(int64_t n_rows, int64_t n_cells, int64_t stride, const float *floats,
                           const double *doubles, pcr_matrix out) {
    if (out.type == PCREM_FLOAT64)
        scatter_as(n_rows, n_cells, stride, floats, doubles, out, PCREM_FLOAT64);
    else
        scatter_as(n_rows, n_cells, stride, floats, doubles, out, PCREM_FLOAT32);
}

static void scatter(int64_t n_rows, int64_t n_cells, int64_t stride, const float *tile,
                    pcr_matrix out) {
    scatter_either(n_rows, n_cells, stride, tile, nullptr, out);
}

/* A transform works through its arrays in pieces that fit on any thread's stack. */
enum { PIECE_CELLS = COLUMNS * DOUBLES, PIECE_COLUMNS = 48 };

/* In one pass over the inputs, beside COLUMNS vectors of cells and beside one. */
enum { MOST_OUTPUTS = 5, MOST_NARROW_OUTPUTS = 10 };

/* A piece has COLUMNS vectors of cells, or up to one vector, or one cell. */
typedef enum { WHOLE_PIECE, NARROW_PIECE, SINGLE_PIECE } piece_form;

INLINE int vectors_in(piece_form form) { return form == WHOLE_PIECE ? COLUMNS : 1; }

/* A single cell's inputs lie side by side, and others' in a tile. Returns whether any is bad. */
INLINE bool take_inputs(pcr_matrix in, int64_t n_cells, int64_t n_inputs, const double *shift,
                        piece_form form, double *inputs, bool *bad) {
    if (form == SINGLE_PIECE) {
        bool wrong[PIECE_COLUMNS] = {};
        in.row_stride = in.column_stride;
        *bad |= gather(in, n_inputs, 1, inputs, 0, wrong);
        for (int64_t i = 0; shift && i < n_inputs; i++)
            inputs[i] -= shift[i];
        return *bad;
    }
    const bool any_bad = gather(in, n_cells, n_inputs, inputs, PIECE_CELLS, bad);
    for (int64_t i = 0; shift && i < n_inputs; i++)
        for (int k = 0; k < vectors_in(form) * DOUBLES; k++)
            inputs[i * PIECE_CELLS + k] -= shift[i];
    return any_bad;
}

/* Returns n_outputs. */
INLINE int add_products(const double *weights, const pcr_affine *map, int64_t n_inputs,
                        const double *in, double *out, int n_outputs, piece_form form) {
    vdouble sums[MOST_NARROW_OUTPUTS][COLUMNS];
    UNROLLED (int o = 0; o < n_outputs; o++)
        UNROLLED (int v = 0; v < vectors_in(form); v++) {
            sums[o][v] = load_doubles(out + (ptrdiff_t)(o * PIECE_CELLS + v * DOUBLES));
        }
    for (int64_t i = 0; i < n_inputs; i++, weights += map->input_stride)
        UNROLLED (int o = 0; o < n_outputs; o++)
            UNROLLED (int64_t v = 0; v < vectors_in(form); v++) {
                const vdouble x = form == SINGLE_PIECE
                                      ? splat_double(in[i])
                                      : load_doubles(in + i * PIECE_CELLS + v * DOUBLES);
                /* Or gcc multiplies two scalars, which is slower and does not fuse. */
                sums[o][v] += weights[o * map->output_stride] * (vdouble)in_register((vfloat)x);
            }
    UNROLLED (int o = 0; o < n_outputs; o++)
        UNROLLED (int v = 0; v < vectors_in(form); v++) {
            store_doubles(out + (ptrdiff_t)(o * PIECE_CELLS + v * DOUBLES), sums[o][v]);
        }
    return n_outputs;
}

INLINE void transform_piece(const pcr_affine *map, int64_t first, int64_t n_cells, pcr_matrix in,
                            pcr_matrix out, piece_form form) {
    alignas(64) double inputs[PIECE_COLUMNS * PIECE_CELLS], sums[PIECE_COLUMNS][PIECE_CELLS];
    bool bad[PIECE_CELLS] = {}, any_bad = false;
    const int64_t n_outputs = pcr_min(PIECE_COLUMNS, map->n_outputs - first);
    for (int64_t o = 0; o < n_outputs; o++)
        for (int k = 0; k < vectors_in(form) * DOUBLES; k++)
            sums[o][k] = map->offset ? map->offset[first + o] : 0;
    for (int64_t start = 0; start < map->n_inputs; start += PIECE_COLUMNS) {
        const int64_t n_inputs = pcr_min(PIECE_COLUMNS, map->n_inputs - start);
        any_bad |= take_inputs(pcr_matrix_from(in, 0, start), n_cells, n_inputs,
                               map->shift ? map->shift + start : nullptr, form, inputs, bad);
        for (int64_t o = 0; o < n_outputs;) {
            const double *weights =
                map->weights + start * map->input_stride + (first + o) * map->output_stride;
            if (form != WHOLE_PIECE && o + MOST_NARROW_OUTPUTS <= n_outputs)
                o += add_products(weights, map, n_inputs, inputs, sums[o], MOST_NARROW_OUTPUTS,
                                  form);
            else if (o + MOST_OUTPUTS <= n_outputs)
                o += add_products(weights, map, n_inputs, inputs, sums[o], MOST_OUTPUTS, form);
            else if (o + 2 <= n_outputs)
                o += add_products(weights, map, n_inputs, inputs, sums[o], 2, form);
            else
                o += add_products(weights, map, n_inputs, inputs, sums[o], 1, form);
        }
    }
    scatter_either(n_outputs, n_cells, PIECE_CELLS, nullptr, *sums, pcr_matrix_from(out, 0, first));
    for (int64_t cell = 0; any_bad && cell < n_cells; cell++)
        for (int64_t o = 0; bad[cell] && o < n_outputs; o++)
            pcr_matrix_set(out, cell, first + o, NAN);
}

static void transform(const pcr_affine *map, int64_t n_cells, pcr_matrix in, pcr_matrix out) {
    for (int64_t cell = 0; cell < n_cells;) {
        const bool whole = n_cells - cell >= PIECE_CELLS;
        const int64_t count = whole ? PIECE_CELLS : pcr_min(DOUBLES, n_cells - cell);
        const pcr_matrix from = pcr_matrix_from(in, cell, 0), to = pcr_matrix_from(out, cell, 0);
        for (int64_t first = 0; first < map->n_outputs; first += PIECE_COLUMNS) {
            if (whole)
                transform_piece(map, first, PIECE_CELLS, from, to, WHOLE_PIECE);
            else if (count == 1)
                transform_piece(map, first, 1, from, to, SINGLE_PIECE);
            else
                transform_piece(map, first, count, from, to, NARROW_PIECE);
        }
        cell += count;
    }
}

static void box_distance(const pcr_boxes *boxes, int64_t n_cells, int64_t stride,
                         const double *tile, double *distance) {
    for (int64_t cell = 0; cell < n_cells; cell += DOUBLES) {
        const double *lower = boxes->lower, *upper = boxes->upper;
        vdouble nearest = splat_double(FLT_MAX);
        for (int64_t box = 0; box < boxes->n_boxes && any_lane(nearest > 0); box++) {
            vdouble gap = {};
            for (int64_t axis = 0; axis < boxes->n_axes; axis++) {
                const vdouble x = load_doubles(tile + axis * stride + cell);
                gap = greater_double(gap, greater_double(*lower++ - x, x - *upper++) *
                                              boxes->per_range[axis]);
            }
            nearest = lesser_double(nearest, gap);
        }
        store_doubles(distance + cell, greater_double(nearest, load_doubles(distance + cell)));
    }
}

/* Adding one to an exponent carries into the sign bit only for NaN and infinity. These integer
 * loops vectorise, and cannot trap as converting a signalling NaN would. */
static bool floats_are_finite(const char *values, int64_t count) {
    uint32_t carries = 0;
    for (int64_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, values + 4 * i, sizeof bits);
        carries |= (bits & 0xffU << 23) + (1U << 23);
    }
    return !(carries >> 31);
}

static bool doubles_are_finite(const char *values, int64_t count) {
    uint64_t carries = 0;
    for (int64_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, values + 8 * i, sizeof bits);
        carries |= (bits & UINT64_C(0x7ff) << 52) + (UINT64_C(1) << 52);
    }
    return !(carries >> 63);
}

static bool are_finite(pcrem_type type, const char *values, int64_t count) {
    return (type == PCREM_FLOAT32 ? floats_are_finite : doubles_are_finite)(values, count);
}
