/* The activations and Huber's loss by their definitions, in double precision. Needs only libm. */
#ifndef TESTS_SUPPORT_ACTIVATION_H
#define TESTS_SUPPORT_ACTIVATION_H

#include "simd/kernels.h"

#include <math.h>

static inline double plain_activation(pcr_activation activation, double x) {
    switch (activation) {
    case PCR_SWISH:
        return x / (1 + exp(-x));
    case PCR_TANH:
        return tanh(x);
    case PCR_SIGMOID:
        return 1 / (1 + exp(-x));
    case PCR_RELU:
        return fmax(x, 0);
    case PCR_LINEAR:
        break;
    }
    return x;
}

static inline double plain_huber(double error, double delta) {
    return fabs(error) <= delta ? error * error / 2 : delta * (fabs(error) - delta / 2);
}

#endif
