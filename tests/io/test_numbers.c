/* The fast reading of numbers, against the C library's. */
#include "../support/check.h"

#include "core/numbers.h"
#include "core/random.h"
#include "core/text.h"

/* Returns whether the fast way read it. */
static bool assert_as_strtod(const char *text) {
    char *expected_end = nullptr;
    const char *end = nullptr;
    double value = pcr_strtod(text, &end);
    const double expected = strtod(text, &expected_end);
    uint64_t bits[2];
    memcpy(&bits[0], &value, sizeof value);
    memcpy(&bits[1], &expected, sizeof expected);
    check_that(bits[0] == bits[1] && end == expected_end, "%s is read as %a", text, value);
    const bool is_fast = pcr_scan_double(text, '.', &value) != nullptr;

    char padded[1024];
    memset(padded, '7', sizeof padded);
    assert_true(strlen(text) + PCR_SCAN_PADDING < sizeof padded);
    memcpy(padded, text, strlen(text) + 1);
    end = pcr_scan_padded_double(padded, '.', &value);
    memcpy(&bits[0], &value, sizeof value);
    check_that(is_fast ? bits[0] == bits[1] && end == padded + (expected_end - text) : !end,
               "%s with padding is read as %a", text, value);
    return is_fast;
}

TEST(edges_are_read_as_strtod_reads_them) {
    char texts[] = "0 -0 -0.0e5 +.5 5. . - e5 1e 1e+ 1e5x 0x1p3 inf 1,5 1e23 9007199254740993 "
                   "9007199254740992.9999999999 9007199254740993.0000000001 1.7976931348623157e308 "
                   "1.7976931348623159e308 2.2250738585072014e-308 2.2250738585072011e-308 5e-324 "
                   "1e-400 1e400 0e999999999999 1e99999999999999999999 18446744073709551616 "
                   "0.12345678 0.1234567: 0.1/2 0.12\xb5 0.1234567890123456 "
                   "0.000000000000000000000000123 9999999999999999999 0.99999999999999999999";
    char *rest = texts;
    for (const char *text; (text = strsep(&rest, " "));)
        assert_as_strtod(text);
}

TEST(random_numbers_and_near_ties_are_exact) {
    enum { N_DRAWS = 60000 };
    int64_t n_fast = 0;
    for (uint64_t i = 0; i < N_DRAWS; i++) {
        const uint64_t bits = pcr_random(1, i);
        double value;
        memcpy(&value, &bits, sizeof value);
        if (!pcr_is_finite(value))
            continue;
        char text[64];
        pcr_format(text, sizeof text, "%.*e", (int)(i % 25), value);
        n_fast += assert_as_strtod(text);
        const long double tie = ((long double)value + nextafter(value, 0)) / 2;
        pcr_format(text, sizeof text, "%.*Le", 16 + (int)(i % 8), tie);
        assert_as_strtod(text);
    }
    assert_true(n_fast > N_DRAWS * 0.98);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edges_are_read_as_strtod_reads_them),
        cmocka_unit_test(random_numbers_and_near_ties_are_exact),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
