/* Vectors of the width that this translation unit is compiled for. All that differs between
 * instruction sets is here. */
#ifndef PCR_SIMD_VECTOR_H
#define PCR_SIMD_VECTOR_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* COLUMNS vectors by six rows of accumulators fill the registers. */
#if defined(__AVX512F__)
#include <immintrin.h>
#define VECTOR_BYTES 64
#define COLUMNS 4
#define NATIVE(operation) _mm512_##operation
#define EVEN_LANES 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30
#define ODD_LANES 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31
#elif defined(__AVX2__)
#include <immintrin.h>
#define VECTOR_BYTES 32
#define COLUMNS 2
#define NATIVE(operation) _mm256_##operation
#define EVEN_LANES 0, 2, 4, 6, 8, 10, 12, 14
#define ODD_LANES 1, 3, 5, 7, 9, 11, 13, 15
#else
#define VECTOR_BYTES 16
#define EVEN_LANES 0, 2, 4, 6
#define ODD_LANES 1, 3, 5, 7
#if defined(__SSE2__)
#include <emmintrin.h>
#define NATIVE(operation) _mm_##operation
#endif
#if defined(__aarch64__)
#define COLUMNS 4
#else
#define COLUMNS 2
#endif
#endif

enum { FLOATS = VECTOR_BYTES / 4, DOUBLES = VECTOR_BYTES / 8 };

typedef float vfloat __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t vint __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t vbits __attribute__((vector_size(VECTOR_BYTES)));
typedef double vdouble __attribute__((vector_size(VECTOR_BYTES)));
typedef int64_t vlong __attribute__((vector_size(VECTOR_BYTES)));
typedef float vhalf __attribute__((vector_size(VECTOR_BYTES / 2))); /* as many as a vdouble */

/* Callers pass constants, which turn these functions into specialised code. */
#define INLINE static inline __attribute__((always_inline))
#define UNROLLED(...) _Pragma("GCC unroll 32") for (__VA_ARGS__)

#if defined(__clang__)
#define SHUFFLE(a, b, lanes) __builtin_shufflevector(a, b, lanes)
#else
#define SHUFFLE(a, b, lanes) __builtin_shuffle(a, b, (vint){lanes})
#endif

INLINE vfloat load(const float *from) {
    vfloat v;
    memcpy(&v, from, sizeof v);
    return v;
}

INLINE vdouble load_doubles(const double *from) {
    vdouble v;
    memcpy(&v, from, sizeof v);
    return v;
}

/* Typed stores, since after memcpy the compiler would reload every pointer and size. */
INLINE void store(float *to, vfloat v) { *(vfloat *)to = v; }
INLINE void store_doubles(double *to, vdouble v) { *(vdouble *)to = v; }

/* Subtracting zero, unlike adding it, is exact for -0 and so compiles to a bare broadcast. */
INLINE vfloat splat(float x) { return x - (vfloat){0}; }
INLINE vdouble splat_double(double x) { return x - (vdouble){0}; }

INLINE vfloat keep(vint mask, vfloat v) { return (vfloat)(mask & (vint)v); }
INLINE vfloat magnitude(vfloat v) { return (vfloat)((vbits)v & 0x7fffffffU); }
INLINE vfloat with_sign_of(vfloat positive, vfloat sign) {
    return (vfloat)((vbits)positive | ((vbits)sign & 0x80000000U));
}

#ifdef NATIVE
INLINE vfloat lesser(vfloat a, vfloat b) { return NATIVE(min_ps)(a, b); }
INLINE vfloat greater(vfloat a, vfloat b) { return NATIVE(max_ps)(a, b); }
INLINE vdouble lesser_double(vdouble a, vdouble b) { return NATIVE(min_pd)(a, b); }
INLINE vdouble greater_double(vdouble a, vdouble b) { return NATIVE(max_pd)(a, b); }
INLINE vfloat root(vfloat v) { return NATIVE(sqrt_ps)(v); }
#else
#define CHOOSE(type, bits, mask, a, b) (type)(((mask) & (bits)(a)) | (~(mask) & (bits)(b)))
INLINE vfloat lesser(vfloat a, vfloat b) { return CHOOSE(vfloat, vint, a < b, a, b); }
INLINE vfloat greater(vfloat a, vfloat b) { return CHOOSE(vfloat, vint, a > b, a, b); }
INLINE vdouble lesser_double(vdouble a, vdouble b) { return CHOOSE(vdouble, vlong, a < b, a, b); }
INLINE vdouble greater_double(vdouble a, vdouble b) { return CHOOSE(vdouble, vlong, a > b, a, b); }
INLINE vfloat root(vfloat v) {
    for (int lane = 0; lane < FLOATS; lane++)
        v[lane] = sqrtf(v[lane]);
    return v;
}
#endif

INLINE vfloat limit(vfloat v, float bound) {
    return lesser(greater(v, splat(-bound)), splat(bound));
}

INLINE vdouble clamp_doubles(vdouble v, double low, double high) {
    return lesser_double(greater_double(v, splat_double(low)), splat_double(high));
}

/* Stops the compiler from loading a value again for each use. */
INLINE vfloat in_register(vfloat v) {
#ifdef NATIVE
    __asm__("" : "+v"(v));
#endif
    return v;
}

INLINE bool any_lane(vlong mask) {
    int64_t any = 0;
    for (int lane = 0; lane < DOUBLES; lane++)
        any |= mask[lane];
    return any != 0;
}

/* The sums of neighbouring lanes of a, then of b. */
INLINE vfloat add_pairs(vfloat a, vfloat b) {
    return SHUFFLE(a, b, EVEN_LANES) + SHUFFLE(a, b, ODD_LANES);
}

/* Sum each of `count` vectors. The sum of vector k ends in float k of the array. */
INLINE void sum_each(vfloat *vectors, int count) {
    UNROLLED (int width = FLOATS; width > 1; width /= 2) {
        UNROLLED (int k = 0; k < count; k += 2)
            vectors[k / 2] = add_pairs(vectors[k], vectors[k + 1 < count ? k + 1 : k]);
        count = (count + 1) / 2;
    }
}

INLINE float sum(vfloat v) {
    sum_each(&v, 1);
    return v[0];
}

/* An exponential, left as a fraction so that each use needs only one division. */
typedef struct {
    vfloat above, below;
} fraction;

/* exp(factor * x) for |factor * x| up to 80, within 5e-7 and rounding: a power of two times a
 * minimax rational function of degree two. */
INLINE fraction exponential(vfloat x, float factor) {
    const float to_base_two = factor * 1.44269504F, rounder = 0x1.8p23F;
    const vfloat rounded = x * to_base_two + rounder; /* the low bits hold the nearest integer */
    const vfloat rest = x * to_base_two - (rounded - rounder);
    const vfloat even = rest * rest + 25.0391134F;
    const vfloat above = even + 8.67784114F * rest;
    return (fraction){(vfloat)((vbits)above + ((vbits)rounded << 23)), even - 8.67784114F * rest};
}

#endif
