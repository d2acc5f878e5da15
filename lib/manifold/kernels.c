/* Compiled once for each instruction set. */
#include "manifold/kernels_skeleton.h"
#include "manifold/kernels_smoothing.h"

const pcr_manifold_kernel_set PCR_KERNEL_TABLE(pcr_manifold_kernels) = {
    .find_skeleton = find_skeleton,
    .smooth = smooth,
};
