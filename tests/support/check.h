/* cmocka, and assertions for statuses and tolerances. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include "pcrem/pcrem.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* fail_msg() does not return, but does not say so to static analysers. */
#define check_that(condition, ...)                                                                 \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg(__VA_ARGS__);                                                                 \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define assert_ok(call) check_that((call) == PCREM_OK, "%s", pcrem_last_error())

/* The call fails with this status, and its message has these words. */
#define assert_fails(call, status, words)                                                          \
    do {                                                                                           \
        assert_int_equal(call, status);                                                            \
        check_that(strstr(pcrem_last_error(), words), "'%s' lacks '%s'", pcrem_last_error(),       \
                   words);                                                                         \
    } while (0)

#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        const double actual_ = (actual), expected_ = (expected);                                   \
        check_that(fabs(actual_ - expected_) <= (tolerance), "%s is %.17g, not %.17g", #actual,    \
                   actual_, expected_);                                                            \
    } while (0)

#define TEST(name) static void name(void **)

#endif
