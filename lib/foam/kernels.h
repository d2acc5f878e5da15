/* The geometry of a mesh's faces. Call with traps held. */
#ifndef PCR_FOAM_KERNELS_H
#define PCR_FOAM_KERNELS_H

#include "simd/dispatch.h"

#include <stdint.h>

typedef struct {
    double x, y, z;
} pcr_foam_vector;

/* Face i joins the points corners[starts[i]] to corners[starts[i + 1] - 1], of which there are
 * three or more. */
typedef struct {
    int64_t count;
    const int32_t *starts, *corners;
    const pcr_foam_vector *points;
} pcr_foam_faces;

typedef struct {
    /* Give each face's centroid, and its normal times its area. */
    void (*measure_faces)(const pcr_foam_faces *faces, pcr_foam_vector *centres,
                          pcr_foam_vector *areas);
} pcr_foam_kernel_set;

PCR_DECLARE_KERNELS(pcr_foam_kernel_set, pcr_foam_kernels);

static inline const pcr_foam_kernel_set *pcr_foam_kernels(void) {
    const pcr_simd_level level = pcr_simd_chosen();
    return PCR_KERNELS_AT(pcr_foam_kernels, level);
}

#endif
