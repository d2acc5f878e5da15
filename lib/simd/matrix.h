/* A view of a caller's strided array. */
#ifndef PCR_SIMD_MATRIX_H
#define PCR_SIMD_MATRIX_H

#include "pcrem/common.h"

/* An array with a row per cell. The library writes only to those that a call names as outputs. */
typedef struct {
    void *data;
    pcrem_type type;
    int64_t row_stride, column_stride;
} pcr_matrix;

static inline pcr_matrix pcr_matrix_of(const void *data, pcrem_type type, int64_t row_stride,
                                       int64_t column_stride) {
    return (pcr_matrix){(void *)data, type, row_stride, column_stride};
}

/* The part that starts at a row and a column. */
static inline pcr_matrix pcr_matrix_from(pcr_matrix matrix, int64_t row, int64_t column) {
    const int64_t size = matrix.type == PCREM_FLOAT64 ? 8 : 4;
    if (matrix.data)
        matrix.data =
            (char *)matrix.data + size * (row * matrix.row_stride + column * matrix.column_stride);
    return matrix;
}

static inline double pcr_matrix_get(pcr_matrix matrix, int64_t row, int64_t column) {
    const int64_t at = row * matrix.row_stride + column * matrix.column_stride;
    return matrix.type == PCREM_FLOAT64 ? ((double *)matrix.data)[at] : ((float *)matrix.data)[at];
}

static inline void pcr_matrix_set(pcr_matrix matrix, int64_t row, int64_t column, double value) {
    const int64_t at = row * matrix.row_stride + column * matrix.column_stride;
    if (matrix.type == PCREM_FLOAT64)
        ((double *)matrix.data)[at] = value;
    else
        ((float *)matrix.data)[at] = (float)value;
}

#endif
