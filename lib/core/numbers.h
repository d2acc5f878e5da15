/* Small arithmetic that every folder needs. */
#ifndef PCR_CORE_NUMBERS_H
#define PCR_CORE_NUMBERS_H

#include <stdint.h>
#include <string.h>

#define PCR_COUNT(array) ((int64_t)(sizeof(array) / sizeof *(array)))

static inline int64_t pcr_min(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t pcr_max(int64_t a, int64_t b) { return a > b ? a : b; }
static inline int64_t pcr_divide_up(int64_t n, int64_t by) { return (n + by - 1) / by; }
static inline int64_t pcr_round_up(int64_t n, int64_t to) { return pcr_divide_up(n, to) * to; }

/* Unlike fmin and fmax these are inlined, but they must not be given NaN. */
static inline double pcr_lesser(double a, double b) { return a < b ? a : b; }
static inline double pcr_greater(double a, double b) { return a > b ? a : b; }
static inline double pcr_clamp(double x, double low, double high) {
    return pcr_lesser(pcr_greater(x, low), high);
}

/* For qsort. */
static inline int pcr_compare_doubles(const void *left, const void *right) {
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* How many of some ascending values, which lie `stride` bytes apart, are below x. */
static inline int64_t pcr_count_below(const double *values, int64_t count, size_t stride,
                                      double x) {
    int64_t low = 0;
    for (int64_t high = count; low < high;) {
        const int64_t middle = low + (high - low) / 2;
        if (*(const double *)((const char *)values + (size_t)middle * stride) < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* By the bits, since comparing a signalling NaN traps. */
static inline bool pcr_is_finite(double x) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return (bits >> 52 & 0x7ff) != 0x7ff;
}

#endif
