/* Compiled once for each instruction set, which PCR_KERNEL_SET names. */
#include "simd/dispatch.h"
#include "simd/kernels_arrays.h"
#include "simd/kernels_layers.h"
#include "simd/kernels_sums.h"
#include "simd/kernels_training.h"

#define QUOTE(set) #set
#define NAME(set) QUOTE(set)

const pcr_kernel_set PCR_KERNEL_TABLE(pcr_kernels) = {
    .name = NAME(PCR_KERNEL_SET),
    .transform = transform,
    .are_finite = are_finite,
    .gather = gather,
    .narrow = narrow,
    .scatter = scatter,
    .box_distance = box_distance,
    .figures = figures,
    .center = center,
    .add_errors = add_errors,
    .add_gram = add_gram,
    .forward = forward,
    .backward = backward,
    .decode = decode,
    .loss = loss,
    .add_gradient = add_gradient,
    .adam = adam,
    .blend = blend,
    .multiply = multiply,
    .orthonormalize = orthonormalize,
};
