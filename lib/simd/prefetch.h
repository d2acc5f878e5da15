#ifndef PCR_SIMD_PREFETCH_H
#define PCR_SIMD_PREFETCH_H

#include <stdint.h>

/* Ask for what lies so many bytes ahead. That may be past the array's end, which a prefetch allows
 * but a pointer does not. */
static inline __attribute__((always_inline)) void pcr_prefetch(const void *here, int64_t ahead) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    __builtin_prefetch((const void *)((uintptr_t)here + (uintptr_t)ahead), 0, 2);
}

#endif
