/* Tests of the kernels between callers' arrays and tiles. Part of test_kernels.c. */
#include "harness.h"

#include <float.h>

enum { N_LAYOUTS = 8 };

/* Both types, by rows, by columns, with gaps and backwards. */
static pcr_matrix random_matrix(int layout, int64_t n_rows, int64_t n_columns) {
    const int64_t strides[][2] = {
        {n_columns, 1}, {1, n_rows}, {2 * n_columns + 1, 2}, {-1, -(n_rows + 3)}};
    const int64_t by_row = strides[layout / 2][0], by_column = strides[layout / 2][1];
    const int64_t last = (n_rows - 1) * llabs(by_row) + (n_columns - 1) * llabs(by_column);
    const int64_t first = by_row < 0 ? last : 0;
    if (layout % 2)
        return pcr_matrix_of(random_floats(last + 1, 2) + first, PCREM_FLOAT32, by_row, by_column);
    return pcr_matrix_of(random_doubles(last + 1, 2) + first, PCREM_FLOAT64, by_row, by_column);
}

static double entry(pcr_matrix matrix, int64_t row, int64_t column) {
    const int64_t at = row * matrix.row_stride + column * matrix.column_stride;
    return matrix.type == PCREM_FLOAT64 ? ((double *)matrix.data)[at] : ((float *)matrix.data)[at];
}

static void check_transform(const pcr_affine *map, int64_t n_cells, int layout) {
    const pcr_matrix in = random_matrix(layout, n_cells, map->n_inputs);
    const pcr_matrix out = random_matrix((layout + 3) % N_LAYOUTS, n_cells, map->n_outputs);
    const int64_t bad = n_cells > 1 ? (int64_t)uniform(0, (double)n_cells) : -1;
    if (bad >= 0)
        pcr_matrix_set(in, bad, map->n_inputs - 1, layout < 4 ? NAN : -INFINITY);
    current.kernels->transform(map, n_cells, in, out);
    for (int64_t o = 0; o < map->n_outputs; o++)
        for (int64_t cell = 0; cell < n_cells; cell++) {
            double sum = map->offset ? map->offset[o] : 0;
            for (int64_t i = 0; i < map->n_inputs; i++)
                sum += map->weights[i * map->input_stride + o * map->output_stride] *
                       (entry(in, cell, i) - (map->shift ? map->shift[i] : 0));
            if (cell == bad)
                expect(isnan(entry(out, cell, o)));
            else
                expect_near(entry(out, cell, o), sum, out.type == PCREM_FLOAT64 ? 1e-12 : 2e-6);
        }
}

static void transform(int64_t n_cells) {
    const int64_t shapes[][2] = {{1, 1}, {18, 10}, {3, 49}, {97, 3}};
    for (int64_t s = 0; s < PCR_COUNT(shapes); s++)
        for (int layout = 0; layout < N_LAYOUTS; layout++) {
            const int64_t n_inputs = shapes[s][0], n_outputs = shapes[s][1];
            const bool by_input = layout % 3 == 0;
            const pcr_affine map = {.n_inputs = n_inputs,
                                    .n_outputs = n_outputs,
                                    .weights = random_doubles(n_inputs * n_outputs, 1),
                                    .input_stride = by_input ? n_outputs : 1,
                                    .output_stride = by_input ? 1 : n_inputs,
                                    .shift = layout & 1 ? random_doubles(n_inputs, 1) : nullptr,
                                    .offset = layout & 2 ? random_doubles(n_outputs, 1) : nullptr};
            check_transform(&map, n_cells, layout);
        }
}

static void transform_saturates(int64_t n_cells) {
    const double weights[] = {1e10, -1e10}, huge = 1e300;
    const pcr_matrix out = random_matrix(1, n_cells, 2);
    current.kernels->transform(&(pcr_affine){1, 2, weights, 2, 1, nullptr, nullptr}, n_cells,
                               pcr_matrix_of(&huge, PCREM_FLOAT64, 0, 0), out);
    for (int64_t cell = 0; cell < n_cells; cell++)
        expect(entry(out, cell, 0) == FLT_MAX && entry(out, cell, 1) == -FLT_MAX);
}

static void gather(int64_t n_cells) {
    const int64_t n_columns = 11, stride = pcr_round_up(n_cells, PCR_LANES) + PCR_LANES;
    for (int layout = 0; layout < N_LAYOUTS; layout++) {
        const pcr_matrix in = random_matrix(layout, n_cells, n_columns);
        double *tile = take(n_columns * stride, sizeof *tile);
        bool *bad = take(n_cells, sizeof *bad);
        expect(!current.kernels->gather(in, n_cells, n_columns, tile, stride, bad));
        const int64_t wrong = (int64_t)uniform(0, (double)n_cells);
        pcr_matrix_set(in, wrong, 1, layout < 4 ? INFINITY : NAN);
        if (in.type == PCREM_FLOAT64)
            *(double *)in.data = -1e300;
        expect(current.kernels->gather(in, n_cells, n_columns, tile, stride, bad));
        for (int64_t cell = 0; cell < n_cells; cell++) {
            expect(bad[cell] == (cell == wrong));
            for (int64_t column = 0; column < n_columns; column++) {
                const double x = entry(in, cell, column);
                expect_near(tile[column * stride + cell], isfinite(x) ? fmax(x, -1e100) : 0, 0);
            }
        }
    }
}

static void narrow(int64_t n_cells) {
    const double low[] = {-1, 0.5, -3}, high[] = {1, 0.5, 0};
    const int64_t n_rows = PCR_COUNT(low), stride = pcr_round_up(n_cells, PCR_LANES);
    double *tile = random_doubles(n_rows * stride, 2);
    float *out = random_floats(n_rows * stride, 9);
    tile[0] = 1e100;
    current.kernels->narrow(n_rows, n_cells, stride, tile, low, high, out);
    for (int64_t row = 0; row < n_rows; row++)
        for (int64_t at = row * stride; at < row * stride + n_cells; at++)
            expect_near(out[at], (float)fmin(fmax(tile[at], low[row]), high[row]), 0);
}

static void scatter(int64_t n_cells) {
    const int64_t stride = pcr_round_up(n_cells, PCR_LANES);
    for (int64_t n_rows = 1; n_rows < 20; n_rows += 6)
        for (int layout = 0; layout < N_LAYOUTS; layout++) {
            const float *tile = random_floats(n_rows * stride, 1);
            const pcr_matrix out = random_matrix(layout, n_cells, n_rows + 1);
            for (int64_t cell = 0; cell < n_cells; cell++)
                pcr_matrix_set(out, cell, n_rows, 7);
            current.kernels->scatter(n_rows, n_cells, stride, tile, out);
            for (int64_t cell = 0; cell < n_cells; cell++)
                for (int64_t row = 0; row <= n_rows; row++)
                    expect(entry(out, cell, row) == (row < n_rows ? tile[row * stride + cell] : 7));
        }
}

static double gap_to_boxes(const pcr_boxes *boxes, const double *point, int64_t stride) {
    double nearest = INFINITY;
    for (int64_t box = 0; box < boxes->n_boxes; box++) {
        double gap = 0;
        for (int64_t axis = 0; axis < boxes->n_axes; axis++) {
            const int64_t at = box * boxes->n_axes + axis;
            const double x = point[axis * stride];
            const double inside = fmin(fmax(x, boxes->lower[at]), boxes->upper[at]);
            gap = fmax(gap, fabs(x - inside) * boxes->per_range[axis]);
        }
        nearest = fmin(nearest, gap);
    }
    return nearest;
}

static void box_distance(int64_t n_cells) {
    const int64_t n_axes = 3, stride = pcr_round_up(n_cells, PCR_LANES);
    for (int64_t n_boxes = 1; n_boxes <= 25; n_boxes *= 5) {
        double *lower = random_doubles(n_boxes * n_axes, 1);
        double *upper = take(n_boxes * n_axes, sizeof *upper), per_range[] = {0.5, 1, 3};
        for (int64_t at = 0; at < n_boxes * n_axes; at++)
            upper[at] = lower[at] + uniform(0, 1.5);
        const pcr_boxes boxes = {n_boxes, n_axes, lower, upper, per_range};
        const double *tile = random_doubles(n_axes * stride, 1);
        double *distance = take(stride, sizeof *distance);
        for (int64_t cell = 2; cell < n_cells; cell += 3)
            distance[cell] = 0.25;
        current.kernels->box_distance(&boxes, n_cells, stride, tile, distance);
        for (int64_t cell = 0; cell < n_cells; cell++) {
            const double gap =
                fmax(gap_to_boxes(&boxes, tile + cell, stride), cell % 3 == 2 ? 0.25 : 0);
            expect_near(distance[cell], gap, 1e-6 * gap);
        }
    }
}
