#include "../support/check.h"
#include "../support/flame.h"
#include "core/buffer.h"
#include "core/numbers.h"
#include "core/options.h"
#include "core/random.h"
#include "core/text.h"

#include <fenv.h>
#include <float.h>
#include <locale.h>
#include <stdio.h>

TEST(numbers_have_a_point_when_the_hosts_have_a_comma) {
    if (!setlocale(LC_ALL, "de_DE.UTF-8") && !setlocale(LC_ALL, "fr_FR.UTF-8"))
        skip();
    char ours[16], hosts[16];
    pcr_format(ours, sizeof ours, "%g", 1234.5);
    const double number = pcr_strtod("1.5", nullptr);
    pcrem_options *options = test_options("variance=0.25");
    const double variance = pcr_option_number(options, PCR_OPTION_VARIANCE);
    snprintf(hosts, sizeof hosts, "%g", 1234.5);
    setlocale(LC_ALL, "C");
    assert_string_equal(ours, "1234.5");
    assert_string_equal(hosts, "1234,5");
    assert_near(number, 1.5, 0);
    assert_near(variance, 0.25, 0);
    pcrem_options_destroy(&options);
}

TEST(overflow_in_a_number_does_not_trap) {
    const char *end = nullptr;
    feenableexcept(FE_OVERFLOW | FE_INVALID);
    const double number = pcr_strtod("1e999 K", &end);
    fedisableexcept(FE_ALL_EXCEPT);
    assert_true(isinf(number));
    assert_string_equal(end, " K");
}

static void assert_printed_alike(double value) {
    for (int n_digits = 2; n_digits <= 17; n_digits++) {
        char ours[PCR_DOUBLE_TEXT_SIZE], theirs[PCR_DOUBLE_TEXT_SIZE];
        assert_int_equal(pcr_format_double(ours, n_digits, value),
                         snprintf(theirs, sizeof theirs, "%.*g", n_digits, value));
        assert_string_equal(ours, theirs);
    }
}

TEST(doubles_are_printed_as_by_printf) {
    const double edges[] = {0,       -0.0,         0.125,    0.375,    99.5, 9.995,
                            DBL_MIN, DBL_TRUE_MIN, -DBL_MAX, INFINITY, NAN};
    for (int64_t i = 0; i < PCR_COUNT(edges); i++)
        assert_printed_alike(edges[i]);
    for (int power = -310; power <= 308; power++) {
        assert_printed_alike(pow(10, power));
        assert_printed_alike(nextafter(pow(10, power), 0));
        assert_printed_alike(-ldexp(1, 3 * power));
    }
    for (uint64_t i = 0; i < 5000; i++) {
        const double draw = pcr_random_unit(1, i);
        assert_printed_alike(ldexp(draw, (int)(i % 2040) - 1020));
        assert_printed_alike(-round(1e5 * draw) * pow(10, (double)(i % 24) - 10));
    }
}

TEST(a_buffer_grows_to_hold_what_is_printed) {
    pcrem_buffer *buffer = nullptr;
    assert_ok(pcr_buffer_create(&buffer));
    assert_string_equal(buffer->data, "");
    for (int i = 0; i < 500; i++)
        pcr_buffer_print(buffer, "%6.1f;", i + 0.5);
    assert_ok(pcr_buffer_check(buffer));
    assert_int_equal(buffer->size, 3500);
    assert_string_equal(buffer->data + 3486, " 498.5; 499.5;");
    pcrem_buffer_destroy(&buffer);
}

TEST(a_message_can_wrap_the_last_one) {
    pcr_error_set("bad %s", "row");
    assert_fails(PCR_FAIL(PCREM_ERR_DATA, "data.csv: %s", pcrem_last_error()), PCREM_ERR_DATA,
                 "data.csv: bad row");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_have_a_point_when_the_hosts_have_a_comma),
        cmocka_unit_test(overflow_in_a_number_does_not_trap),
        cmocka_unit_test(doubles_are_printed_as_by_printf),
        cmocka_unit_test(a_buffer_grows_to_hold_what_is_printed),
        cmocka_unit_test(a_message_can_wrap_the_last_one),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
