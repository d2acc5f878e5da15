/* Tests that run in a scratch directory and must end with every block freed. */
#ifndef TESTS_ALLOCATIONS_FAILING_H
#define TESTS_ALLOCATIONS_FAILING_H

#include "../io/scratch.h"
#include "../support/allocations.h"
#include "../support/flame.h"
#include "core/numbers.h"

#define RELEASE(...)                                                                               \
    do {                                                                                           \
        const void *const handles_[] = {__VA_ARGS__};                                              \
        for (int64_t k_ = 0; k_ < PCR_COUNT(handles_); k_++)                                       \
            pcr_release(handles_[k_]);                                                             \
    } while (0)

static inline int leave_nothing(void **name) {
    return leave_scratch(name) || test_count_live_blocks() != 0;
}

#define leakless_test(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_nothing)

#endif
