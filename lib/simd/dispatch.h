/* Choosing among the copies of a table of kernels, one for each instruction set. */
#ifndef PCR_SIMD_DISPATCH_H
#define PCR_SIMD_DISPATCH_H

/* A processor that runs one runs those before it. */
typedef enum { PCR_SIMD_BASELINE, PCR_SIMD_AVX2, PCR_SIMD_AVX512 } pcr_simd_level;

pcr_simd_level pcr_simd_widest(void);

/* The widest, unless PCREM_SIMD names a narrower one. */
pcr_simd_level pcr_simd_chosen(void);

/* The name under which a file of kernels defines this copy of its table. */
#define PCR_KERNEL_TABLE(table) PCR_JOIN_EXPANDED(table, PCR_KERNEL_SET)
#define PCR_JOIN_EXPANDED(table, set) PCR_JOIN(table, set)
#define PCR_JOIN(table, set) table##_##set

#define PCR_DECLARE_KERNELS(type, table)                                                           \
    extern const type table##_baseline, table##_avx2, table##_avx512

/* The address of the copy for a level. */
#ifdef PCR_WIDE_KERNELS
#define PCR_KERNELS_AT(table, level)                                                               \
    ((level) == PCR_SIMD_AVX512 ? &table##_avx512                                                  \
     : (level) == PCR_SIMD_AVX2 ? &table##_avx2                                                    \
                                : &table##_baseline)
#else
#define PCR_KERNELS_AT(table, level) ((void)(level), &table##_baseline)
#endif

#endif
