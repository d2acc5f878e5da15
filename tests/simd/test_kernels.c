/* Every kernel of every set that this processor runs, against plain loops in double precision.
 * Needs only lib/simd and libm. */
#include "../support/activation.h"
#include "arrays.h"

/* Inputs by units: around the sizes of the register blocks. */
static const int64_t shapes[][2] = {{1, 1}, {10, 18}, {18, 1}, {3, 7}, {4, 6}, {17, 29}};

static int64_t stride_for(int64_t n_cells) {
    return pcr_round_up(n_cells, PCR_LANES) + n_cells % 2 * PCR_LANES;
}

static pcr_layer random_layer(int64_t shape, pcr_activation activation, bool padded,
                              int64_t n_lanes) {
    pcr_layer layer = {.n_inputs = shapes[shape][0],
                       .n_units = shapes[shape][1],
                       .stride = pcr_round_up(shapes[shape][1], padded ? PCR_LANES : 1),
                       .activation = activation,
                       .n_lanes = n_lanes};
    layer.weights = random_floats(
        (layer.n_inputs + 1) * layer.stride * pcr_max(1, n_lanes) + (n_lanes ? PCR_LANES : 0), 1);
    return layer;
}

static double weight_of(const pcr_layer *layer, int64_t input, int64_t unit, int64_t cell) {
    const int64_t at = input * layer->stride + unit;
    return layer->weights[layer->n_lanes ? at * layer->n_lanes + cell : at];
}

static double slope_of(pcr_activation activation, double x) {
    const double step = 1e-5;
    return (plain_activation(activation, x + step) - plain_activation(activation, x - step)) /
           (2 * step);
}

static void check_forward(const pcr_layer *layer, int64_t n_cells, int64_t stride,
                          bool with_slopes) {
    const int64_t size = layer->n_units * stride;
    const float *in = random_floats(layer->n_inputs * stride, 2), *before = random_floats(size, 1);
    float *out = copy_of(before, size), *slopes = with_slopes ? random_floats(size, 9) : nullptr;
    current.kernels->forward(layer, n_cells, stride, in, out, slopes);
    for (int64_t unit = 0; unit < layer->n_units; unit++)
        for (int64_t cell = 0, at = unit * stride; cell < n_cells; cell++, at++) {
            double x = weight_of(layer, layer->n_inputs, unit, cell);
            for (int64_t i = 0; i < layer->n_inputs; i++)
                x += weight_of(layer, i, unit, cell) * in[i * stride + cell];
            expect_near(out[at],
                        plain_activation(layer->activation, x) + (layer->adds ? before[at] : 0),
                        1e-5);
            if (slopes && fabs(x) > 1e-4) /* clear of ReLU's corner */
                expect_near(slopes[at], slope_of(layer->activation, x), 2e-5);
        }
}

static void check_layers(int64_t n_cells, int64_t stride, int64_t n_lanes) {
    for (int64_t shape = 0; shape < PCR_COUNT(shapes); shape++) {
        for (int activation = PCR_LINEAR; activation <= PCR_RELU; activation++) {
            const pcr_layer layer = random_layer(shape, activation, !n_lanes && shape % 2, n_lanes);
            check_forward(&layer, n_cells, stride, false);
            check_forward(&layer, n_cells, stride, true);
        }
        pcr_layer adding = random_layer(shape, PCR_LINEAR, false, n_lanes);
        adding.adds = true;
        check_forward(&adding, n_cells, stride, false);
    }
}

static void forward(int64_t n_cells) { check_layers(n_cells, stride_for(n_cells), 0); }

static void forward_per_lane(int64_t n_cells) {
    check_layers(pcr_min(n_cells, PCR_LANES), PCR_LANES, pcr_min(n_cells, PCR_LANES));
}

static void activations_over_their_range(int64_t n_cells) {
    const int64_t stride = stride_for(n_cells);
    float identity[] = {1, 0}, *in = random_floats(stride, 1);
    float *out = random_floats(stride, 1), *slopes = random_floats(stride, 1);
    for (int64_t cell = 0; cell < n_cells; cell++)
        in[cell] = copysignf((float)pow(10, uniform(-4, 4)), in[cell]);
    for (int activation = PCR_LINEAR; activation <= PCR_RELU; activation++) {
        const pcr_layer layer = {1, 1, 1, identity, .activation = activation};
        current.kernels->forward(&layer, n_cells, stride, in, out, slopes);
        for (int64_t cell = 0; cell < n_cells; cell++) {
            const double y = plain_activation(activation, in[cell]);
            expect_near(out[cell], y, 2e-6 * (1 + fabs(y)));
            expect_near(slopes[cell], slope_of(activation, in[cell]), 2e-5);
        }
    }
}

static void check_backward(int64_t n_cells, int64_t stride, int64_t n_lanes) {
    for (int64_t k = 0; k < 2 * PCR_COUNT(shapes); k++) {
        const bool in_place = k % 2;
        const pcr_layer layer = random_layer(k / 2, PCR_TANH, in_place && !n_lanes, n_lanes);
        const float *deltas = random_floats(layer.n_units * stride, 1);
        const float *slopes = random_floats(layer.n_inputs * stride, 1);
        float *out = in_place ? copy_of(slopes, layer.n_inputs * stride)
                              : random_floats(layer.n_inputs * stride, 9);
        current.kernels->backward(&layer, n_cells, stride, deltas, in_place ? out : slopes, out);
        for (int64_t i = 0; i < layer.n_inputs; i++)
            for (int64_t cell = 0; cell < n_cells; cell++) {
                double sum = 0;
                for (int64_t unit = 0; unit < layer.n_units; unit++)
                    sum += weight_of(&layer, i, unit, cell) * deltas[unit * stride + cell];
                expect_near(out[i * stride + cell], sum * slopes[i * stride + cell], 1e-5);
            }
    }
}

static void backward(int64_t n_cells) { check_backward(n_cells, stride_for(n_cells), 0); }

static void backward_per_lane(int64_t n_cells) {
    check_backward(pcr_min(n_cells, PCR_LANES), PCR_LANES, pcr_min(n_cells, PCR_LANES));
}

static void figures(int64_t count) {
    const double *values = random_doubles(count, 1), origin = 3, weight = 0.25;
    pcr_figures plain = {INFINITY, 0, -INFINITY};
    for (int64_t i = 0; i < count; i++)
        plain = (pcr_figures){fmin(plain.minimum, values[i]),
                              plain.mean + weight * (values[i] - origin),
                              fmax(plain.maximum, values[i])};
    const pcr_figures found = current.kernels->figures(values, count, origin, weight);
    expect(found.minimum == plain.minimum && found.maximum == plain.maximum);
    expect_near(found.mean, plain.mean, 1e-11);
}

static void center(int64_t count) {
    double *values = random_doubles(count + 1, 1);
    const double first = values[0], last = values[count - 1], beyond = values[count];
    current.kernels->center(values, count, 3, 0.25);
    expect_near(values[0], first - 3.25, 1e-14);
    expect_near(values[count - 1], last - 3.25, 1e-14);
    expect(values[count] == beyond);
}

static void add_errors(int64_t count) {
    const int64_t padded = pcr_round_up(count, PCR_LANES);
    const double *wanted = random_doubles(count, 1), middle = 0.5;
    const float *predicted = random_floats(padded, 1);
    double *chosen = take(padded, sizeof *chosen);
    pcr_errors found = {1, 0.9, -0.9, 2, 3, 4, 5, 6, 0.1}, plain = found;
    for (int64_t i = 0; i < count; i += 1 + i % 3) {
        const double value = wanted[i], error = fabs(predicted[i] - value);
        chosen[i] = 1;
        plain = (pcr_errors){plain.count + 1,
                             fmin(plain.minimum, value),
                             fmax(plain.maximum, value),
                             plain.magnitude + fabs(value),
                             plain.deviation + value - middle,
                             plain.squared_deviation + pow(value - middle, 2),
                             plain.error + error,
                             plain.squared_error + error * error,
                             fmax(plain.largest_error, error)};
    }
    current.kernels->add_errors(&found, count, chosen, wanted, predicted, middle);
    double fields[2][sizeof found / sizeof(double)];
    memcpy(fields, (pcr_errors[]){found, plain}, sizeof fields);
    for (int64_t k = 0; k < PCR_COUNT(fields[0]); k++)
        expect_near(fields[0][k], fields[1][k], 1e-11);
}

/* Some counts pass a panel's width, and some a span's length. */
static void add_gram(int64_t count) {
    const int64_t n = count % 128 + 1, n_rows = n < 40 ? 31 * n : 5,
                  stride = pcr_round_up(n_rows, PCR_LANES);
    double *values = take(n * stride, sizeof *values), *gram = random_doubles(n * n, 1);
    const double *before = memcpy(take(n * n, sizeof *gram), gram, (size_t)(n * n) * sizeof *gram);
    for (int64_t at = 0; at < n * stride; at++)
        values[at] = at % stride < n_rows ? uniform(-1, 1) : 0;
    current.kernels->add_gram(&(pcr_block){n_rows, n, stride, values}, gram);
    for (int64_t i = 0; i < n; i++)
        for (int64_t j = 0; j < n; j++) {
            double sum = before[i * n + j];
            for (int64_t row = 0; j <= i && row < n_rows; row++)
                sum += values[i * stride + row] * values[j * stride + row];
            expect_near(gram[i * n + j], sum, 1e-10);
        }
}

static double decoded(const pcr_decoder *decoder, int64_t lane, double raw) {
    const double dead_zone = decoder->dead_zone[lane];
    double x = fmin(fmax(raw, decoder->low[lane]), decoder->high[lane]);
    if (fabs(x) < 2 * dead_zone)
        x = fabs(x) < dead_zone ? 0 : 2 * (x - copysign(dead_zone, x));
    return decoder->compressed ? decoder->unit[lane] * sinh(x) : x;
}

static void decode(int64_t n_cells) {
    const int64_t size = pcr_round_up(n_cells, PCR_LANES);
    for (int variant = 0; variant < 4; variant++) {
        pcr_decoder decoder = {.compressed = variant & 1};
        for (int lane = 0; lane < PCR_LANES; lane++) {
            decoder.low[lane] = (float)uniform(-6, -1);
            decoder.high[lane] = (float)uniform(1, 6);
            decoder.dead_zone[lane] = lane % 3 ? (float)uniform(0, 1) : 0;
            decoder.unit[lane] = (float)uniform(0.5, 2);
        }
        const float *raw = random_floats(size, 5);
        float *values = copy_of(raw, size),
              *slopes = variant & 2 ? random_floats(size, 9) : nullptr;
        current.kernels->decode(&decoder, n_cells, values, values, slopes);
        for (int64_t cell = 0; cell < n_cells; cell++) {
            const int64_t lane = cell % PCR_LANES;
            const double step = 1e-9, value = decoded(&decoder, lane, raw[cell]);
            const double slope = (decoded(&decoder, lane, raw[cell] + step) - value) / step;
            expect_near(values[cell], value, value == 0 ? 0 : 3e-6 * (1 + fabs(value)));
            if (slopes)
                expect_near(slopes[cell], slope, 2e-5 * fabs(slope));
        }
    }
}

static void loss(int64_t n_cells) {
    const pcr_loss losses[] = {{.delta = 0.7F}, {.delta = INFINITY}, {0.3F, 0.5F, 1.5F}};
    const int64_t size = pcr_round_up(n_cells, PCR_LANES);
    for (const pcr_loss *shape = losses; shape < losses + PCR_COUNT(losses); shape++) {
        const float *predicted = random_floats(size, 2), *wanted = random_floats(size, 2);
        float *deltas = random_floats(size, 9);
        const float total = current.kernels->loss(shape, n_cells, predicted, wanted, 3, deltas);
        double sum = 0;
        for (int64_t cell = 0; cell < n_cells; cell++) {
            const double error = (double)predicted[cell] - wanted[cell], delta = shape->delta;
            const double largest = fmaxf(fabsf(predicted[cell]), fabsf(wanted[cell]));
            const double weight = exp(shape->emphasis * fmin(largest, shape->emphasis_limit));
            sum += weight * plain_huber(error, delta);
            expect_near(deltas[cell], 3 * weight * fmin(fmax(error, -delta), delta), 1e-5);
        }
        expect_near(total, sum, 1e-5 * sum);
        for (int64_t cell = n_cells; cell < size; cell++)
            expect_near(deltas[cell], 0, 0);
    }
}

static void add_gradient(int64_t n_cells) {
    const int64_t stride = stride_for(n_cells);
    for (int64_t shape = 0; shape < PCR_COUNT(shapes); shape++) {
        const pcr_layer layer = random_layer(shape, PCR_LINEAR, true, false);
        const int64_t size = (layer.n_inputs + 1) * layer.stride;
        const float *in = random_floats(layer.n_inputs * stride, 1),
                    *before = random_floats(size, 1);
        float *deltas = random_floats(layer.n_units * stride, 1), *gradient = copy_of(before, size);
        for (int64_t at = 0; at < layer.n_units * stride; at++)
            if (at % stride >= n_cells)
                deltas[at] = 0; /* as the loss leaves them */
        current.kernels->add_gradient(&layer, n_cells, stride, in, deltas, gradient);
        for (int64_t at = 0; at < size; at++) {
            const int64_t i = at / layer.stride, unit = at % layer.stride;
            double sum = before[at];
            for (int64_t cell = 0; unit < layer.n_units && cell < n_cells; cell++)
                sum += (i < layer.n_inputs ? in[i * stride + cell] : 1.0) *
                       deltas[unit * stride + cell];
            expect_near(gradient[at], sum, 3e-5);
        }
    }
}

static void adam(int64_t n_cells) {
    const int64_t count = pcr_round_up(n_cells, PCR_LANES);
    const pcr_adam settings = {0.9F, 0.99F, 0.01F, 0.3F, 2};
    const float *gradient = random_floats(count, 1), *old_mean = random_floats(count, 1);
    float *step = copy_of(gradient, count), *mean = copy_of(old_mean, count);
    float *square = take(count, sizeof *square);
    for (int64_t i = 0; i < count; i++)
        square[i] = fabsf(old_mean[i]);
    current.kernels->adam(&settings, count, step, mean, square);
    for (int64_t i = 0; i < count; i++) {
        const double m = 0.9 * old_mean[i] + 0.1 * gradient[i];
        const double v = 0.99 * fabsf(old_mean[i]) + 0.01 * gradient[i] * gradient[i];
        expect_near(mean[i], m, 1e-6);
        expect_near(square[i], v, 1e-6);
        expect_near(step[i], 0.3 * m / (sqrt(2 * v) + 0.01), 1e-4);
    }
}

static void blend(int64_t n_cells) {
    const int64_t count = pcr_round_up(n_cells, PCR_LANES);
    const float *x = random_floats(count, 1), *before = random_floats(count, 1);
    float *y = copy_of(before, count);
    current.kernels->blend(count, 0.75F, y, -2, x);
    for (int64_t i = 0; i < count; i++)
        expect_near(y[i], 0.75 * before[i] - 2.0 * x[i], 1e-6);
}

static pcr_small random_small(int64_t n_rows, int64_t n_columns) {
    const int64_t stride = pcr_round_up(n_columns, PCR_LANES);
    const pcr_small matrix = {n_rows, n_columns, stride, take(n_rows * stride, sizeof(float))};
    for (int64_t at = 0; at < n_rows * stride; at++)
        matrix.data[at] = at % stride < n_columns ? (float)uniform(-1, 1) : 0;
    return matrix;
}

static void multiply(int64_t n_columns) {
    for (int64_t k = 0; k < 2 * PCR_COUNT(shapes); k++) {
        const bool transposed = k % 2;
        const int64_t n_inner = shapes[k / 2][0], n_rows = shapes[k / 2][1];
        const pcr_small a =
            transposed ? random_small(n_inner, n_rows) : random_small(n_rows, n_inner);
        const pcr_small b = random_small(n_inner, n_columns);
        float *product = random_floats(n_rows * b.stride, 9);
        current.kernels->multiply(&a, transposed, &b, product);
        for (int64_t row = 0; row < n_rows; row++)
            for (int64_t column = 0; column < b.stride; column++) {
                double sum = 0;
                for (int64_t i = 0; i < n_inner; i++)
                    sum += (double)a.data[transposed ? i * a.stride + row : row * a.stride + i] *
                           b.data[i * b.stride + column];
                expect_near(product[row * b.stride + column], sum, 1e-5);
            }
    }
}

static double dot(const float *a, const float *b, int64_t count) {
    double sum = 0;
    for (int64_t i = 0; i < count; i++)
        sum += (double)a[i] * b[i];
    return sum;
}

/* In order: each new row is orthogonal to the old rows before it, and leans towards its own. */
static void orthonormalize(int64_t n_columns) {
    const pcr_small rows = random_small(pcr_min(n_columns, 33), n_columns);
    const float *before = copy_of(rows.data, rows.n_rows * rows.stride);
    current.kernels->orthonormalize(&rows);
    for (int64_t i = 0; i < rows.n_rows; i++) {
        const float *row = rows.data + i * rows.stride;
        expect(dot(row, before + i * rows.stride, n_columns) > 0);
        for (int64_t j = 0; j <= i; j++)
            expect_near(dot(row, rows.data + j * rows.stride, n_columns), i == j, 1e-5);
        for (int64_t j = 0; j < i; j++)
            expect_near(dot(row, before + j * rows.stride, n_columns), 0, 1e-4);
    }
}

/* Rows that differ by a millionth, as the optimiser's do when a gradient has rank one. */
static void orthonormalize_near_twins(int64_t n_columns) {
    const pcr_small rows = random_small(pcr_min(n_columns, 33), n_columns);
    for (int64_t i = 1; i < rows.n_rows; i++)
        for (int64_t j = 0; j < n_columns; j++)
            rows.data[i * rows.stride + j] = rows.data[j] + (i == j ? 1e-6F : 0);
    current.kernels->orthonormalize(&rows);
    for (int64_t i = 0; i < rows.n_rows; i++)
        for (int64_t j = 0; j <= i; j++)
            expect_near(dot(rows.data + i * rows.stride, rows.data + j * rows.stride, n_columns),
                        i == j, 1e-4);
}

#define NAMED(test) {#test, test}

int main(void) {
    const struct {
        const char *name;
        void (*run)(int64_t n_cells);
    } tests[] = {NAMED(transform),
                 NAMED(transform_saturates),
                 NAMED(gather),
                 NAMED(narrow),
                 NAMED(scatter),
                 NAMED(box_distance),
                 NAMED(forward),
                 NAMED(forward_per_lane),
                 NAMED(activations_over_their_range),
                 NAMED(backward),
                 NAMED(backward_per_lane),
                 NAMED(figures),
                 NAMED(center),
                 NAMED(add_errors),
                 NAMED(add_gram),
                 NAMED(decode),
                 NAMED(loss),
                 NAMED(add_gradient),
                 NAMED(adam),
                 NAMED(blend),
                 NAMED(multiply),
                 NAMED(orthonormalize),
                 NAMED(orthonormalize_near_twins)};
    int n_run = 0, n_failed = 0;
    for (int set = 0; (current.kernels = pcr_kernels_supported(set)); set++)
        for (int64_t t = 0; t < PCR_COUNT(tests); t++)
            n_failed += !run_test(++n_run, tests[t].name, tests[t].run);
    printf("1..%d\n", n_run);
    return n_run == 0 || n_failed > 0;
}
