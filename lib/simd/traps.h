/* A floating-point environment for kernels that may overflow on the way to an answer. */
#ifndef PCR_SIMD_TRAPS_H
#define PCR_SIMD_TRAPS_H

#include <fenv.h>

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

/* Turn off traps, and the subnormal numbers that some processors take a hundred times as long over.
 * fesetenv(hosts) restores both, and the host's exception flags. */
static inline void pcr_hold_traps(fenv_t *hosts) {
    feholdexcept(hosts);
#ifdef __SSE2__
    _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
#endif
}

#endif
