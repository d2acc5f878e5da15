/* A floating-point environment for kernels that may overflow on the way to an answer. */
#ifndef PCR_SIMD_TRAPS_H
#define PCR_SIMD_TRAPS_H

/* Holding turns off traps, and the subnormal numbers that some processors take a hundred times as
 * long over. Releasing restores both, and the host's exception flags. */
#ifdef __x86_64__
#include <xmmintrin.h>

/* Doubles never reach the x87 unit, whose state takes a fifth of a small cell's time to save. */
typedef unsigned pcr_traps;

static inline void pcr_hold_traps(pcr_traps *hosts) {
    *hosts = _mm_getcsr();
    _mm_setcsr(*hosts | _MM_MASK_MASK | _MM_FLUSH_ZERO_ON);
}

static inline void pcr_release_traps(const pcr_traps *hosts) { _mm_setcsr(*hosts); }
#else
#include <fenv.h>

typedef fenv_t pcr_traps;
static inline void pcr_hold_traps(pcr_traps *hosts) { feholdexcept(hosts); }
static inline void pcr_release_traps(const pcr_traps *hosts) { fesetenv(hosts); }
#endif

#endif
