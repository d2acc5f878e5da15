/* Chooses the kernels for this processor. */
#include "simd/kernels.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

extern const pcr_kernel_set pcr_kernels_baseline, pcr_kernels_avx2, pcr_kernels_avx512;

const pcr_kernel_set *pcr_kernels_supported(int index) {
#ifdef __x86_64__
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                        __builtin_cpu_supports("avx512vl");
    if (avx512 && index-- == 0)
        return &pcr_kernels_avx512;
    if (avx2 && index-- == 0)
        return &pcr_kernels_avx2;
#endif
    return index == 0 ? &pcr_kernels_baseline : NULL;
}

static const pcr_kernel_set *choose(void) {
    const char *wanted = getenv("PCREM_SIMD");
    const pcr_kernel_set *set;
    for (int index = 0; wanted && (set = pcr_kernels_supported(index)); index++)
        if (strcmp(set->name, wanted) == 0)
            return set;
    return pcr_kernels_supported(0);
}

const pcr_kernel_set *pcr_kernels(void) {
    /* Threads that race here all store the same pointer, to constant data. */
    static _Atomic(const pcr_kernel_set *) chosen;
    const pcr_kernel_set *set = atomic_load_explicit(&chosen, memory_order_relaxed);
    if (!set) {
        set = choose();
        atomic_store_explicit(&chosen, set, memory_order_relaxed);
    }
    return set;
}

const char *pcrem_simd(void) { return pcr_kernels()->name; }
