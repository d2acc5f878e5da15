/* Checks and random arrays that need only libc, so that the kernels can be tested wherever they can
 * be compiled, such as under an emulator. */
#ifndef TESTS_SIMD_HARNESS_H
#define TESTS_SIMD_HARNESS_H

#include "core/numbers.h"
#include "core/random.h"
#include "simd/kernels.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* The test that is running. */
static struct {
    const pcr_kernel_set *kernels;
    int64_t n_checks, n_failures, n_draws, n_blocks;
    void *blocks[4096];
} current;

#define expect_near(actual, expected, tolerance)                                                   \
    compare(actual, expected, tolerance, #actual, __LINE__)
#define expect(condition) expect_near((condition) != 0, 1, 0)

static inline void compare(double actual, double expected, double tolerance, const char *what,
                           int line) {
    current.n_checks++;
    if (!(fabs(actual - expected) <= tolerance) && current.n_failures++ < 3)
        printf("# line %d: %s is %.12g, not %.12g\n", line, what, actual, expected);
}

static inline double uniform(double low, double high) {
    return low + (high - low) * pcr_random_unit(1, (uint64_t)current.n_draws++);
}

/* Aligned, zeroed, of the exact size so that sanitizers see overruns, and freed after the test. */
static inline void *take(int64_t count, size_t size) {
    void **block = &current.blocks[current.n_blocks++];
    if (current.n_blocks == PCR_COUNT(current.blocks) ||
        posix_memalign(block, 64, (size_t)count * size) != 0)
        abort();
    return memset(*block, 0, (size_t)count * size);
}

static inline float *random_floats(int64_t count, double bound) {
    float *values = take(count, sizeof *values);
    for (int64_t i = 0; i < count; i++)
        values[i] = (float)uniform(-bound, bound);
    return values;
}

static inline double *random_doubles(int64_t count, double bound) {
    double *values = take(count, sizeof *values);
    for (int64_t i = 0; i < count; i++)
        values[i] = uniform(-bound, bound);
    return values;
}

static inline float *copy_of(const float *values, int64_t count) {
    return memcpy(take(count, sizeof *values), values, (size_t)count * sizeof *values);
}

/* Run a test once for each count of cells, and report it in TAP. */
static inline bool run_test(int number, const char *name, void (*test)(int64_t n_cells)) {
    static const int64_t counts[] = {1, 2, 7, 15, 16, 17, 33, 48, 64, 65, 100, 255, PCR_MAX_CELLS};
    current.n_checks = current.n_failures = current.n_draws = 0;
    for (int64_t k = 0; k < PCR_COUNT(counts) && current.n_failures == 0; k++) {
        test(counts[k]);
        if (current.n_failures > 0)
            printf("# with %d cells\n", (int)counts[k]);
        while (current.n_blocks > 0)
            free(current.blocks[--current.n_blocks]);
    }
    const bool passed = current.n_checks > 0 && current.n_failures == 0;
    printf("%s %d - %s: %s\n", passed ? "ok" : "not ok", number, current.kernels->name, name);
    return passed;
}

#endif
