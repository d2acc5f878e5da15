/* The arithmetic on whole states that an integrator does between evaluations. Distributions ship
 * SUNDIALS' own unoptimised, where it would cost more than the chemistry. */
#ifndef PCR_REACTOR_VECTORS_H
#define PCR_REACTOR_VECTORS_H

#include "simd/dispatch.h"

#include <stdint.h>

typedef struct {
    /* z = a x + b y; any of them may be the same array. */
    void (*combine)(int64_t size, double a, const double *x, double b, const double *y, double *z);
    /* weights = 1 / (relative |x| + scale·absolute) */
    void (*weigh)(int64_t size, const double *x, double relative, double scale,
                  const double *absolute, double *weights);
    /* The root mean square of x times the weights. */
    double (*norm)(int64_t size, const double *x, const double *weights);
} pcr_vector_kernels;

PCR_DECLARE_KERNELS(pcr_vector_kernels, pcr_vectors);

#endif
