/* Counting the library's allocations, and making them fail. A program that includes this links
 * with allocation_link_args, by which the linker sends them to allocations.c. */
#ifndef TESTS_SUPPORT_ALLOCATIONS_H
#define TESTS_SUPPORT_ALLOCATIONS_H

#include "pcrem/common.h"

#include <stddef.h>

typedef struct {
    int64_t n_requests;
    int64_t request_to_fail; /* counting from 0; -1 for none */
    size_t largest;          /* in bytes */
} test_allocator;

/* The calling thread's. */
extern thread_local test_allocator test_allocations;

/* Of all threads. */
int64_t test_count_live_blocks(void);

typedef struct {
    const char *call;
    int64_t request, stride, n_blocks, n_files;
} test_trial;

test_trial test_begin_trial(const char *call, int64_t stride);

/* Whether the attempt met its failure, which must then have left no block and no file behind. */
bool test_check_attempt(test_trial *trial, pcrem_status status);

/* Repeat a call in a scratch directory, failing its first allocation, then one that is `stride`
 * later, until it succeeds. The environment variable PCREM_ALLOCATION_STRIDE overrides strides. */
#define FAIL_SOME(stride, call)                                                                    \
    for (test_trial trial_ = test_begin_trial(#call, stride); test_check_attempt(&trial_, call);)  \
    continue

#define FAIL_EACH(call) FAIL_SOME(1, call)

/* The stride to use in place of a test's own. */
int64_t test_allocation_stride(int64_t usual);

#endif
