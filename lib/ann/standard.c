#include "ann/standard.h"

#include "core/numbers.h"

#include <cblas.h>
#include <lapacke.h>

pcrem_status pcr_standard_init(pcr_standard *standard, int64_t n_inputs, int64_t n_targets,
                               const int64_t *targets, pcr_arena *arena) {
    *standard = (pcr_standard){.n_inputs = n_inputs,
                               .n_targets = n_targets,
                               .targets = targets,
                               .whitening = pcr_layer_new(arena, n_inputs, n_inputs, PCR_LINEAR),
                               .gains = PCR_TAKE(arena, float, n_targets)};
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t i = 0; i < n_inputs; i++)
        standard->whitening.weights[i * n_inputs + i] = 1;
    for (int64_t t = 0; t < n_targets; t++)
        standard->gains[t] = 1;
    return PCREM_OK;
}

/* Weighted moments of the inputs and the first n_targets targets. */
typedef struct {
    int n_inputs, n_values;
    double *means, *variances; /* per value */
    double *covariances;       /* inputs × values */
} moments;

static double value_of(const pcr_standard *self, const pcr_pool_row *row, int64_t k) {
    return row->values[k < self->n_inputs ? k : self->n_inputs + self->targets[k - self->n_inputs]];
}

static pcrem_status measure(const pcr_standard *self, const pcr_pool *pool, const double *weights,
                            pcr_arena *arena, moments *m) {
    enum { BLOCK = 256 };
    const int64_t n = m->n_values;
    m->means = PCR_TAKE(arena, double, n);
    m->variances = PCR_TAKE(arena, double, n);
    m->covariances = PCR_TAKE(arena, double, m->n_inputs *n);
    double *block = PCR_TAKE(arena, double, BLOCK *n);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t r = 0; r < pool->n_rows; r++)
        for (int64_t k = 0; k < n; k++)
            m->means[k] += weights[r] * value_of(self, pcr_pool_at(pool, r), k);
    for (int64_t first = 0; first < pool->n_rows; first += BLOCK) {
        const int64_t count = pcr_min(BLOCK, pool->n_rows - first);
        for (int64_t r = 0; r < count; r++) {
            const double factor = sqrt(weights[first + r]);
            for (int64_t k = 0; k < n; k++) {
                const double x = value_of(self, pcr_pool_at(pool, first + r), k) - m->means[k];
                block[r * n + k] = factor * x;
                m->variances[k] += weights[first + r] * x * x;
            }
        }
        cblas_dgemm(CblasRowMajor, CblasTrans, CblasNoTrans, m->n_inputs, m->n_values, (int)count,
                    1, block, m->n_values, block, m->n_values, 1, m->covariances, m->n_values);
    }
    return PCREM_OK;
}

/* The inverse of the Cholesky factor of the inputs' covariance: whitened = factor (x - mean). */
static pcrem_status whiten(const moments *m, pcr_arena *arena, double **factor) {
    const int64_t n = m->n_inputs;
    double *a = *factor = PCR_TAKE(arena, double, n *n), largest = 1e-30;
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t i = 0; i < n; i++)
        largest = pcr_greater(largest, m->variances[i]);
    for (int64_t i = 0; i < n; i++) {
        memcpy(a + i * n, m->covariances + i * m->n_values, (size_t)(i + 1) * sizeof *a);
        /* An input that holds only rounding error must not be blown up. */
        a[i * n + i] += 1e-8 * m->variances[i] + 1e-12 * largest;
    }
    /* The lower triangle in rows is the upper one in LAPACK's columns. */
    if (LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'U', m->n_inputs, a, m->n_inputs) != 0 ||
        LAPACKE_dtrtri_work(LAPACK_COL_MAJOR, 'U', 'N', m->n_inputs, a, m->n_inputs) != 0)
        return PCR_FAIL(PCREM_ERR_NUMERIC, "the scores' covariance could not be factorised");
    return PCREM_OK;
}

/* Least squares. `slopes` is scratch, one per input. */
static void fit_baseline(pcr_standard *self, const moments *m, const double *factor, int64_t t,
                         double *slopes) {
    const int n = m->n_inputs;
    const int64_t k = n + t;
    cblas_dcopy(n, m->covariances + k, m->n_values, slopes, 1);
    cblas_dtrmv(CblasRowMajor, CblasLower, CblasNoTrans, CblasNonUnit, n, factor, n, slopes, 1);
    const double residual = m->variances[k] - cblas_ddot(n, slopes, 1, slopes, 1);
    cblas_dtrmv(CblasRowMajor, CblasLower, CblasTrans, CblasNonUnit, n, factor, n, slopes, 1);
    /* Below this an encoded target's residual is float's rounding. */
    const double least_variance = 1e-12;
    /* Residuals peak at a hundred deviations, which at unit variance would saturate the tanh. */
    const double deviation = 0.3;
    self->gains[t] = (float)(deviation / sqrt(pcr_greater(residual, least_variance)));
    for (int64_t i = 0; i < n; i++)
        self->baseline.weights[i * self->n_targets + t] = (float)(-self->gains[t] * slopes[i]);
    pcr_layer_biases(&self->baseline)[t] =
        (float)(self->gains[t] * (cblas_ddot(n, slopes, 1, m->means, 1) - m->means[k]));
}

pcrem_status pcr_standard_fit(pcr_standard *standard, const pcr_pool *pool, const double *weights,
                              bool with_residuals, pcr_arena *arena) {
    const int64_t n = standard->n_inputs;
    moments m = {.n_inputs = (int)n, .n_values = (int)(n + with_residuals * standard->n_targets)};
    double *factor;
    PCR_TRY(measure(standard, pool, weights, arena, &m));
    PCR_TRY(whiten(&m, arena, &factor));
    for (int64_t unit = 0; unit < n; unit++) {
        double bias = 0;
        for (int64_t i = 0; i <= unit; i++) {
            standard->whitening.weights[i * n + unit] = (float)factor[unit * n + i];
            bias -= factor[unit * n + i] * m.means[i];
        }
        pcr_layer_biases(&standard->whitening)[unit] = (float)bias;
    }
    if (!with_residuals)
        return PCREM_OK;
    standard->baseline = pcr_layer_new(arena, n, standard->n_targets, PCR_LINEAR);
    standard->baseline.adds = true;
    double *slopes = PCR_TAKE(arena, double, n);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t t = 0; t < standard->n_targets; t++)
        fit_baseline(standard, &m, factor, t, slopes);
    return PCREM_OK;
}

void pcr_standard_fill(const pcr_standard *standard, const pcr_pool *pool, const int32_t *rows,
                       int64_t count, int64_t stride, float *scratch, float *tile) {
    enum { AHEAD = 8, CACHE_LINE = 64 };
    const int64_t n_inputs = standard->n_inputs;
    float *targets = tile + n_inputs * stride;
    for (int64_t cell = 0; cell < count; cell++) {
        const char *next = (const char *)pcr_pool_at(pool, rows[pcr_min(cell + AHEAD, count - 1)]);
        for (int64_t at = 0; at < pool->row_size + CACHE_LINE; at += CACHE_LINE)
            __builtin_prefetch(next + pcr_min(at, pool->row_size - 1));
        const float *values = pcr_pool_at(pool, rows[cell])->values;
        for (int64_t i = 0; i < n_inputs; i++)
            scratch[i * stride + cell] = values[i];
        for (int64_t t = 0; t < standard->n_targets; t++)
            targets[t * stride + cell] =
                standard->gains[t] * values[n_inputs + standard->targets[t]];
    }
    /* The padding would otherwise depend on what this thread filled before. */
    for (int64_t cell = count; cell < pcr_round_up(count, PCR_LANES); cell++) {
        for (int64_t i = 0; i < n_inputs; i++)
            scratch[i * stride + cell] = 0;
        for (int64_t t = 0; t < standard->n_targets; t++)
            targets[t * stride + cell] = 0;
    }
    pcr_kernels()->forward(&standard->whitening, count, stride, scratch, tile, nullptr);
    if (standard->baseline.weights)
        pcr_kernels()->forward(&standard->baseline, count, stride, scratch, targets, nullptr);
}

static void fold_whitening(const pcr_layer *whitening, const pcr_layer *learned,
                           const pcr_layer *folded) {
    const int64_t n = whitening->n_inputs;
    for (int64_t i = 0; i <= n; i++)
        for (int64_t unit = 0; unit < folded->n_units; unit++) {
            double sum = i == n ? pcr_layer_biases(learned)[unit] : 0;
            for (int64_t k = i < n ? i : 0; k < n; k++) /* the weights are a triangle */
                sum += (double)whitening->weights[i * n + k] *
                       learned->weights[k * learned->stride + unit];
            folded->weights[i * folded->stride + unit] = (float)sum;
        }
}

/* The baseline was subtracted from the targets, so the skip adds it back. */
static pcrem_status fold_baseline(const pcr_standard *self, int64_t first, int64_t n_outputs,
                                  pcr_arena *arena, pcr_layer *skip) {
    *skip = pcr_layer_new(arena, self->n_inputs, n_outputs, PCR_LINEAR);
    skip->adds = true;
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t i = 0; i <= self->n_inputs; i++)
        for (int64_t o = 0; o < n_outputs; o++)
            skip->weights[i * n_outputs + o] =
                -self->baseline.weights[i * self->n_targets + first + o];
    return PCREM_OK;
}

pcrem_status pcr_standard_fold(const pcr_standard *standard, const pcr_net *learned, int64_t first,
                               pcrem_ensemble *ensemble, pcr_net *net) {
    pcr_arena *arena = &ensemble->object.arena;
    const int64_t n_outputs = pcr_net_outputs(learned);
    const bool has_skip = standard->baseline.weights;
    PCR_TRY(pcr_net_copy(learned, arena, net));
    net->first_target = standard->targets[first];
    fold_whitening(&standard->whitening, &learned->layers[0], &net->layers[0]);
    if (has_skip)
        PCR_TRY(fold_baseline(standard, first, n_outputs, arena, &net->skip));
    for (int64_t o = 0; o < n_outputs; o++) {
        const pcr_encoding encoding = pcr_encoding_of(&ensemble->targets[net->first_target + o]);
        const double scale = encoding.half_range / standard->gains[first + o];
        pcr_layer_rescale(pcr_net_last(net), o, scale, has_skip ? 0 : encoding.middle);
        if (has_skip)
            pcr_layer_rescale(&net->skip, o, scale, encoding.middle);
    }
    return PCREM_OK;
}
