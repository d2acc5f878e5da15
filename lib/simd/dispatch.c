/* Chooses the kernels for this processor. */
#include "simd/dispatch.h"
#include "simd/kernels.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

PCR_DECLARE_KERNELS(pcr_kernel_set, pcr_kernels);

pcr_simd_level pcr_simd_widest(void) {
#ifdef PCR_WIDE_KERNELS
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"))
        return PCR_SIMD_BASELINE;
    const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                        __builtin_cpu_supports("avx512vl");
    return avx512 ? PCR_SIMD_AVX512 : PCR_SIMD_AVX2;
#else
    return PCR_SIMD_BASELINE;
#endif
}

static pcr_simd_level choose(void) {
    const char *wanted = getenv("PCREM_SIMD");
    const pcr_simd_level widest = pcr_simd_widest();
    for (pcr_simd_level level = PCR_SIMD_BASELINE; wanted && level < widest; level++)
        if (strcmp(PCR_KERNELS_AT(pcr_kernels, level)->name, wanted) == 0)
            return level;
    return widest;
}

pcr_simd_level pcr_simd_chosen(void) {
    /* Threads that race here all store the same value. */
    static atomic_int chosen = -1;
    int level = atomic_load_explicit(&chosen, memory_order_relaxed);
    if (level < 0) {
        level = choose();
        atomic_store_explicit(&chosen, level, memory_order_relaxed);
    }
    return level;
}

const pcr_kernel_set *pcr_kernels_supported(int index) {
    const int level = (int)pcr_simd_widest() - index;
    return level < 0 ? nullptr : PCR_KERNELS_AT(pcr_kernels, level);
}

const pcr_kernel_set *pcr_kernels(void) {
    const pcr_simd_level level = pcr_simd_chosen();
    return PCR_KERNELS_AT(pcr_kernels, level);
}

const char *pcrem_simd(void) { return pcr_kernels()->name; }
