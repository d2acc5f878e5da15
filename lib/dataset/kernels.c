#include "dataset/kernels.h"

#include "core/numbers.h"
#include "simd/vector.h"

INLINE void transpose_square(const double *rows, int64_t width, double *columns, int64_t stride) {
    vdouble square[DOUBLES];
    UNROLLED (int i = 0; i < DOUBLES; i++)
        square[i] = load_doubles(rows + i * width);
    transpose_doubles(square);
    UNROLLED (int k = 0; k < DOUBLES; k++)
        memcpy(columns + k * stride, &square[k], sizeof *square);
}

/* The last square each way overlaps the one before it, so that none is partial. */
static void transpose(int64_t n_rows, int64_t width, const double *rows, double *columns,
                      int64_t stride) {
    if (n_rows < DOUBLES || width < DOUBLES) {
        for (int64_t k = 0; k < width; k++)
            for (int64_t i = 0; i < n_rows; i++)
                memcpy(columns + k * stride + i, rows + i * width + k, sizeof *rows);
        return;
    }
    for (int64_t across = 0; across < width; across += DOUBLES)
        for (int64_t down = 0; down < n_rows; down += DOUBLES) {
            const int64_t k = pcr_min(across, width - DOUBLES), i = pcr_min(down, n_rows - DOUBLES);
            transpose_square(rows + i * width + k, width, columns + k * stride + i, stride);
        }
}

const pcr_dataset_kernel_set PCR_KERNEL_TABLE(pcr_dataset_kernels) = {transpose};
