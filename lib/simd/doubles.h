/* Elementary functions on vectors of doubles, within a few units of the last place. */
#ifndef PCR_SIMD_DOUBLES_H
#define PCR_SIMD_DOUBLES_H

#include "simd/vector.h"

typedef uint64_t vulong __attribute__((vector_size(VECTOR_BYTES)));

INLINE vdouble choose_doubles(vlong mask, vdouble yes, vdouble no) {
    return (vdouble)((mask & (vlong)yes) | (~mask & (vlong)no));
}

INLINE vdouble magnitude_doubles(vdouble v) { return (vdouble)((vlong)v & INT64_MAX); }

INLINE vdouble root_doubles(vdouble v) {
#ifdef NATIVE
    return NATIVE(sqrt_pd)(v);
#else
    for (int lane = 0; lane < DOUBLES; lane++)
        v[lane] = sqrt(v[lane]);
    return v;
#endif
}

#define LN_2 0.6931471805599453
#define LN_10 2.302585092994046

/* The argument is limited to ±690, so the result is finite and positive, even for NaN. */
INLINE vdouble exp_doubles(vdouble x) {
    const double rounder = 0x1.8p52, ln_2_head = 0x1.62e42fee00000p-1,
                 ln_2_tail = 0x1.a39ef35793c76p-33;
    x = clamp_doubles(x, -690, 690);
    const vdouble rounded = x * (1 / LN_2) + rounder; /* the low bits hold the nearest integer */
    const vdouble power = rounded - rounder, r = x - power * ln_2_head - power * ln_2_tail;
    /* Taylor's series to r¹¹, in two chains that run side by side. */
    const vdouble s = r * r;
    const vdouble even =
        1 + s * (1 / 2. + s * (1 / 24. + s * (1 / 720. + s * (1 / 40320. + s * (1 / 3628800.)))));
    const vdouble odd =
        1 +
        s * (1 / 6. + s * (1 / 120. + s * (1 / 5040. + s * (1 / 362880. + s * (1 / 39916800.)))));
    return (vdouble)((vulong)(even + r * odd) + ((vulong)rounded << 52));
}

/* For positive, normal numbers. */
INLINE vdouble log_doubles(vdouble x) {
    /* Split into a power of two and a mantissa between 1/√2 and √2. */
    const uint64_t one = 0x3ff0000000000000U, root_half = 0x3fe6a09e667f3bcdU;
    const vulong biased = ((vulong)x + (one - root_half)) >> 52;
    const vdouble mantissa = (vdouble)((vulong)x + one - (biased << 52));
    const vdouble power = (vdouble)(biased | 0x4330000000000000U) - (0x1p52 + 1023);
    /* ln m = 2 artanh t */
    const vdouble t = (mantissa - 1) / (mantissa + 1), s = t * t, q = s * s;
    const vdouble even = 2 + q * (2 / 5. + q * (2 / 9. + q * (2 / 13. + q * (2 / 17.))));
    const vdouble odd = 2 / 3. + q * (2 / 7. + q * (2 / 11. + q * (2 / 15. + q * (2 / 19.))));
    return power * LN_2 + t * (even + s * odd);
}

#endif
