/* What a closure does before and after its networks, on tiles of a fixed stride. Call with traps
 * held. */
#ifndef PCR_CLOSURE_KERNELS_H
#define PCR_CLOSURE_KERNELS_H

#include "closure/closure.h"
#include "simd/dispatch.h"

enum { PCR_CLOSURE_CELLS = 64, PCR_CLOSURE_STRIDE = PCR_CLOSURE_CELLS + PCR_LANES };

typedef struct {
    /* Make the networks' inputs from states. */
    void (*encode)(const pcrem_closure *closure, int64_t n_cells, const double *states,
                   float *inputs);
    /* Turn the first network's outputs into changes that conserve each element and take no mass
     * fraction below zero. */
    void (*decode)(const pcrem_closure *closure, int64_t n_cells, const double *states,
                   const float *outputs, double *changes);
} pcr_closure_kernel_set;

PCR_DECLARE_KERNELS(pcr_closure_kernel_set, pcr_closure_kernels);

static inline const pcr_closure_kernel_set *pcr_closure_kernels(void) {
    const pcr_simd_level level = pcr_simd_chosen();
    return PCR_KERNELS_AT(pcr_closure_kernels, level);
}

#endif
