#include "core/text.h"

#include <fenv.h>
#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

static locale_t c_locale_object;

/* The C library answers with a static object for "C", so this neither fails nor leaks. */
static void create_c_locale(void) { c_locale_object = newlocale(LC_ALL_MASK, "C", (locale_t)0); }

static locale_t c_locale(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_c_locale);
    return c_locale_object;
}

int pcr_vformat(char *text, size_t size, const char *format, va_list arguments) {
    /* There is no vsnprintf_l; uselocale affects this thread alone, until it is put back. */
    locale_t hosts = uselocale(c_locale());
    const int length = vsnprintf(text, size, format, arguments);
    uselocale(hosts);
    return length;
}

int pcr_format(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = pcr_vformat(text, size, format, arguments);
    va_end(arguments);
    return length;
}

double pcr_strtod(const char *text, const char **end) {
    const int traps = fegetexcept();
    fenv_t hosts;
    if (traps)
        feholdexcept(&hosts);
    const double value = strtod_l(text, (char **)end, c_locale());
    if (traps)
        fesetenv(&hosts);
    return value;
}

bool pcr_equal_ignoring_case(const char *a, const char *b) {
    return strcasecmp_l(a, b, c_locale()) == 0;
}
