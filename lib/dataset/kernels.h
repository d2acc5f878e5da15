/* Turning the rows of a file into the store's columns. */
#ifndef PCR_DATASET_KERNELS_H
#define PCR_DATASET_KERNELS_H

#include "simd/dispatch.h"

#include <stdint.h>

typedef struct {
    /* columns[k * stride + i] = rows[i * width + k]. Only bits are moved, so nothing traps. */
    void (*transpose)(int64_t n_rows, int64_t width, const double *rows, double *columns,
                      int64_t stride);
} pcr_dataset_kernel_set;

PCR_DECLARE_KERNELS(pcr_dataset_kernel_set, pcr_dataset_kernels);

static inline const pcr_dataset_kernel_set *pcr_dataset_kernels(void) {
    const pcr_simd_level level = pcr_simd_chosen();
    return PCR_KERNELS_AT(pcr_dataset_kernels, level);
}

#endif
