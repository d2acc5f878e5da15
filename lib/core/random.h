/* Counter-based random numbers: draw i of a stream needs none before it, so results do not depend
 * on how rows are shared among threads. The mixer is that of SplitMix64. */
#ifndef PCR_CORE_RANDOM_H
#define PCR_CORE_RANDOM_H

#include <stdint.h>

/* Each use of a seed has its own stream. Changing a value changes the results of every seed. */
typedef enum {
    PCR_STREAM_SPLIT = 1,
    PCR_STREAM_SAMPLE,
    PCR_STREAM_POOL,
    PCR_STREAM_WEIGHTS,
    PCR_STREAM_DRAW,
    PCR_STREAM_HYBRID = 7,
    PCR_STREAM_AUGMENT
} pcr_stream;

/* 64 random bits, which may in turn serve as the key of a sub-stream. */
static inline uint64_t pcr_random(uint64_t key, uint64_t index) {
    uint64_t bits = key + (index + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

static inline uint64_t pcr_random_key(int64_t seed, pcr_stream stream) {
    return pcr_random(pcr_random((uint64_t)seed, 0), stream);
}

/* Uniform in [0, 1). */
static inline double pcr_random_unit(uint64_t key, uint64_t index) {
    return (double)(int64_t)(pcr_random(key, index) >> 11) * 0x1p-53;
}

#endif
