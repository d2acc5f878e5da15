/* Vectors of the width that this translation unit is compiled for. All that differs between
 * instruction sets is here. */
#ifndef PCR_SIMD_VECTOR_H
#define PCR_SIMD_VECTOR_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* COLUMNS vectors by ROWS rows of accumulators fill the registers. EACH_QUAD lists a vector's
 * groups of 16 bytes. */
#if defined(__AVX512F__)
#include <immintrin.h>
#define VECTOR_BYTES 64
#define COLUMNS 4
#define NATIVE(operation) _mm512_##operation
#define EACH_QUAD(f, x) f(0, x), f(1, x), f(2, x), f(3, x)
#elif defined(__AVX2__)
#include <immintrin.h>
#define VECTOR_BYTES 32
#define COLUMNS 2
#define NATIVE(operation) _mm256_##operation
#define EACH_QUAD(f, x) f(0, x), f(1, x)
#else
#define VECTOR_BYTES 16
#define EACH_QUAD(f, x) f(0, x)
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

enum { FLOATS = VECTOR_BYTES / 4, DOUBLES = VECTOR_BYTES / 8, ROWS = 6 };

typedef float vfloat __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t vint __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t vbits __attribute__((vector_size(VECTOR_BYTES)));
typedef double vdouble __attribute__((vector_size(VECTOR_BYTES)));
typedef int64_t vlong __attribute__((vector_size(VECTOR_BYTES)));
typedef float vhalf __attribute__((vector_size(VECTOR_BYTES / 2))); /* as many as a vdouble */

/* Callers pass constants, which turn these functions into specialised code. */
#define INLINE static inline __attribute__((always_inline))

#if defined(__clang__)
#define UNROLLED(...) _Pragma("clang loop unroll(full)") for (__VA_ARGS__)
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define UNROLLED(...) _Pragma("GCC unroll 32") for (__VA_ARGS__)
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (vint){__VA_ARGS__})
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
INLINE vfloat splat(float x) { return x - (vfloat){}; }
INLINE vdouble splat_double(double x) { return x - (vdouble){}; }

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
#ifdef __AVX512DQ__
    return _mm512_range_ps(v, splat(bound), 2); /* the lesser magnitude, with the sign of v */
#else
    return lesser(greater(v, splat(-bound)), splat(bound));
#endif
}

INLINE vdouble clamp_doubles(vdouble v, double low, double high) {
    return lesser_double(greater_double(v, splat_double(low)), splat_double(high));
}

/* Stops the compiler from loading a value again for each use, or from keeping a sum in memory. */
INLINE vfloat in_register(vfloat v) {
#ifdef NATIVE
    __asm__("" : "+v"(v));
#endif
    return v;
}

/* Of the result of a comparison. */
INLINE bool any_lane(vlong mask) {
#if defined(__AVX512F__)
    return _mm512_movepi64_mask((__m512i)mask) != 0;
#elif defined(NATIVE)
    return NATIVE(movemask_pd)((vdouble)mask) != 0;
#else
    return (mask[0] | mask[1]) != 0;
#endif
}

/* Shuffles of a and b. The first takes the even or odd lanes of a quad of each, which is cheap
 * since it stays within quads; the second takes their even or odd quads. */
#define ALTERNATE_LANES(quad, odd)                                                                 \
    4 * (quad) + (odd), 4 * (quad) + (odd) + 2, FLOATS + 4 * (quad) + (odd),                       \
        FLOATS + 4 * (quad) + (odd) + 2
#define ALTERNATE_QUADS(quad, odd)                                                                 \
    8 * (quad) + 4 * (odd), 8 * (quad) + 4 * (odd) + 1, 8 * (quad) + 4 * (odd) + 2,                \
        8 * (quad) + 4 * (odd) + 3
#define ADD_ALTERNATE(a, b, which)                                                                 \
    (SHUFFLE(a, b, EACH_QUAD(which, 0)) + SHUFFLE(a, b, EACH_QUAD(which, 1)))

/* Add neighbouring lanes or quads, which packs each pair of vectors into one. */
INLINE int halve(vfloat *vectors, int count, bool quads) {
    UNROLLED (int k = 0; k < count; k += 2) {
        const vfloat a = vectors[k], b = vectors[k + 1 < count ? k + 1 : k];
        vectors[k / 2] =
            quads ? ADD_ALTERNATE(a, b, ALTERNATE_QUADS) : ADD_ALTERNATE(a, b, ALTERNATE_LANES);
    }
    return (count + 1) / 2;
}

/* Sum each of `count` vectors. The sum of vector k ends in float k of the array. Spelled out, since
 * with a loop the array does not stay in registers. */
INLINE void sum_each(vfloat *vectors, int count) {
    halve(vectors, halve(vectors, count, false), false);
    if (FLOATS == 8)
        halve(vectors, (count + 3) / 4, true);
    if (FLOATS == 16)
        halve(vectors, halve(vectors, (count + 3) / 4, true), true);
}

INLINE float sum(vfloat v) {
    sum_each(&v, 1);
    return v[0];
}

/* Swap the rows and columns of a square of doubles, by parting even ones from odd ones within
 * quads, and then even quads from odd ones. */
#define ALTERNATE_DOUBLES(quad, odd)                                                               \
    4 * (quad) + 2 * (odd), 4 * (quad) + 2 * (odd) + 1, FLOATS + 4 * (quad) + 2 * (odd),           \
        FLOATS + 4 * (quad) + 2 * (odd) + 1
#define PART(a, b, quads, odd)                                                                     \
    ((quads) ? SHUFFLE(a, b, EACH_QUAD(ALTERNATE_QUADS, odd))                                      \
             : SHUFFLE(a, b, EACH_QUAD(ALTERNATE_DOUBLES, odd)))
INLINE void transpose_doubles(vdouble *rows) {
    UNROLLED (int round = 0; round < __builtin_ctz(DOUBLES); round++) {
        vfloat parted[DOUBLES];
        UNROLLED (int k = 0; k < DOUBLES; k += 2) {
            const vfloat a = (vfloat)rows[k], b = (vfloat)rows[k + 1];
            parted[k / 2] = PART(a, b, round > 0, 0);
            parted[(k + DOUBLES) / 2] = PART(a, b, round > 0, 1);
        }
        UNROLLED (int k = 0; k < DOUBLES; k++)
            rows[k] = (vdouble)parted[k];
    }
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
    const vfloat power = rounded - rounder, rest = x * to_base_two - power;
    const vfloat even = rest * rest + 25.0391134F;
    const vfloat above = even + 8.67784114F * rest, below = even - 8.67784114F * rest;
#ifdef __AVX512F__
    return (fraction){_mm512_scalef_ps(above, power), below};
#else
    return (fraction){(vfloat)((vbits)above + ((vbits)rounded << 23)), below};
#endif
}

#endif
