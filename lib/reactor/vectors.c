/* Compiled once for each instruction set. */
#include "reactor/vectors.h"

#include "simd/doubles.h"

static void combine(int64_t size, double a, const double *x, double b, const double *y, double *z) {
    int64_t i = 0;
    for (; i + DOUBLES <= size; i += DOUBLES) {
        const vdouble total = a * load_doubles(x + i) + b * load_doubles(y + i);
        memcpy(z + i, &total, sizeof total); /* SUNDIALS' arrays are not aligned */
    }
    for (; i < size; i++)
        z[i] = a * x[i] + b * y[i];
}

static void weigh(int64_t size, const double *restrict x, double relative, double scale,
                  const double *restrict absolute, double *restrict weights) {
    for (int64_t i = 0; i < size; i++)
        weights[i] = 1 / (relative * fabs(x[i]) + scale * absolute[i]);
}

static double norm(int64_t size, const double *x, const double *weights) {
    vdouble squares = {};
    int64_t i = 0;
    for (; i + DOUBLES <= size; i += DOUBLES) {
        const vdouble weighted = load_doubles(x + i) * load_doubles(weights + i);
        squares += weighted * weighted;
    }
    double total = 0;
    for (; i < size; i++)
        total += (x[i] * weights[i]) * (x[i] * weights[i]);
    for (int lane = 0; lane < DOUBLES; lane++)
        total += squares[lane];
    return sqrt(total / (double)size);
}

const pcr_vector_kernels PCR_KERNEL_TABLE(pcr_vectors) = {combine, weigh, norm};
