#include "ann/optimizer.h"

#include "core/numbers.h"

#include <math.h>

/* The eigenvectors drift slowly, so following them at every step would be wasted. */
enum { STEPS_PER_SAMPLE = 4, STEPS_PER_REFRESH = 64 };
constexpr float covariance_decay = 0.96F;

static pcr_small new_small(pcr_arena *arena, int64_t n_rows, int64_t n_columns) {
    const int64_t stride = pcr_round_up(n_columns, PCR_LANES);
    return (pcr_small){n_rows, n_columns, stride, PCR_TAKE(arena, float, n_rows *stride)};
}

static pcr_small new_identity(pcr_arena *arena, int64_t size) {
    const pcr_small identity = new_small(arena, size, size);
    for (int64_t i = 0; identity.data && i < size; i++)
        identity.data[i * identity.stride + i] = 1;
    return identity;
}

static int64_t size_of(const pcr_small *matrix) { return matrix->n_rows * matrix->stride; }

static pcr_small shaped_like(const pcr_small *shape, float *data) {
    return (pcr_small){shape->n_rows, shape->n_columns, shape->stride, data};
}

static pcr_small transpose(const pcr_small *matrix, float *data) {
    const pcr_small result = {matrix->n_columns, matrix->n_rows,
                              pcr_round_up(matrix->n_rows, PCR_LANES), data};
    memset(data, 0, (size_t)size_of(&result) * sizeof *data);
    for (int64_t i = 0; i < matrix->n_rows; i++)
        for (int64_t j = 0; j < matrix->n_columns; j++)
            data[j * result.stride + i] = matrix->data[i * matrix->stride + j];
    return result;
}

void pcr_optimizer_init(pcr_optimizer *optimizer, const pcr_layer *layer, bool rotates,
                        pcr_arena *arena) {
    const int64_t n_rows = layer->n_inputs + 1, n_columns = layer->n_units;
    *optimizer = (pcr_optimizer){.gradient = new_small(arena, n_rows, n_columns),
                                 .mean = new_small(arena, n_rows, n_columns).data,
                                 .square = new_small(arena, n_rows, n_columns).data};
    if (!rotates)
        return;
    optimizer->left = (pcr_side){new_small(arena, n_rows, n_rows), new_identity(arena, n_rows)};
    optimizer->right =
        (pcr_side){new_small(arena, n_columns, n_columns), new_identity(arena, n_columns)};
    optimizer->right_transposed = new_identity(arena, n_columns);
    const int64_t size = pcr_max(n_rows, n_columns);
    for (int i = 0; i < 2; i++)
        optimizer->scratch[i] = new_small(arena, size, size).data;
}

pcr_step pcr_step_at(const pcr_descent *descent, int64_t step, double rate_share) {
    const double rate = descent->rate * rate_share, taken = (double)(step + 1);
    const pcr_adam adam = {.mean_decay = descent->mean_decay,
                           .square_decay = descent->square_decay,
                           .epsilon = descent->epsilon,
                           .rate = (float)(rate / (1 - pow(descent->mean_decay, taken))),
                           .square_scale = (float)(1 / (1 - pow(descent->square_decay, taken)))};
    return (pcr_step){step, adam, (float)(1 - rate * descent->weight_decay)};
}

/* Take a matrix shaped like the gradient into the eigenbasis, or back out of it. */
static void rotate(const pcr_optimizer *self, float *data, bool back) {
    const pcr_small matrix = shaped_like(&self->gradient, data);
    const pcr_small half = shaped_like(&self->gradient, self->scratch[0]);
    pcr_kernels()->multiply(&self->left.basis, back, &matrix, half.data);
    pcr_kernels()->multiply(&half, false, back ? &self->right.basis : &self->right_transposed,
                            data);
}

static void sample(const pcr_side *side, const pcr_small *factor, float *scratch) {
    pcr_kernels()->multiply(factor, true, factor, scratch);
    pcr_kernels()->blend(size_of(&side->covariance), covariance_decay, side->covariance.data, 1,
                         scratch);
}

/* One round of orthogonal iteration. The shift keeps the rows independent in float. */
static void refresh(const pcr_side *side, float *scratch) {
    const float shift = 1e-6F;
    float trace = 0;
    for (int64_t i = 0; i < side->covariance.n_rows; i++)
        trace += side->covariance.data[i * (side->covariance.stride + 1)];
    if (!(trace > 1e-30F))
        return;
    pcr_kernels()->multiply(&side->basis, false, &side->covariance, scratch);
    pcr_kernels()->blend(size_of(&side->basis), shift, side->basis.data, 1 / trace, scratch);
    pcr_kernels()->orthonormalize(&side->basis);
}

static void follow_eigenvectors(pcr_optimizer *self, int64_t step) {
    if (step % STEPS_PER_SAMPLE != 0)
        return;
    const pcr_small transposed = transpose(&self->gradient, self->scratch[1]);
    sample(&self->left, &transposed, self->scratch[0]);
    sample(&self->right, &self->gradient, self->scratch[0]);
    if (step > STEPS_PER_REFRESH && step % STEPS_PER_REFRESH != 0)
        return;
    rotate(self, self->mean, true);
    refresh(&self->left, self->scratch[0]);
    refresh(&self->right, self->scratch[0]);
    transpose(&self->right.basis, self->right_transposed.data);
    rotate(self, self->mean, false);
}

void pcr_optimizer_step(pcr_optimizer *optimizer, const pcr_step *step, float *weights) {
    const bool rotates = optimizer->left.basis.data;
    const int64_t size = size_of(&optimizer->gradient);
    float *change = optimizer->gradient.data;
    if (rotates) {
        follow_eigenvectors(optimizer, step->step);
        rotate(optimizer, change, false);
    }
    pcr_kernels()->adam(&step->adam, size, change, optimizer->mean, optimizer->square);
    if (rotates)
        rotate(optimizer, change, true);
    pcr_kernels()->blend(size, step->shrinkage, weights, -1, change);
    memset(change, 0, (size_t)size * sizeof *change);
}
