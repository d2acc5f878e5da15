#include "core/text.h"

#include "core/numbers.h"

#include <endian.h>
#include <fenv.h>
#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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

enum { LEAST_POWER = -326, GREATEST_POWER = 308, MOST_DIGITS = 19 };

/* A power of ten is bits * 2^exponent, with the top bit set and the rest cut off. */
static struct {
    uint64_t bits;
    int exponent;
} powers[GREATEST_POWER - LEAST_POWER + 1];
static atomic_bool has_powers;

enum { N_LIMBS = 40, LIMB_BITS = 32 };

/* Record 10^power, which is limbs * 2^scale with the lowest limb first. */
static void record_power(int power, const uint32_t *limbs, int scale) {
    int top = N_LIMBS - 1;
    while (!limbs[top])
        top--;
    const int spare = __builtin_clz(limbs[top]);
    powers[power - LEAST_POWER].bits = ((uint64_t)limbs[top] << LIMB_BITS | limbs[top - 1])
                                           << spare |
                                       (uint64_t)limbs[top - 2] >> (LIMB_BITS - spare);
    powers[power - LEAST_POWER].exponent = scale + LIMB_BITS * (top - 1) - spare;
}

static void compute_powers(void) {
    uint32_t rising[N_LIMBS] = {[2] = 1}, falling[N_LIMBS] = {[N_LIMBS - 1] = 1};
    for (int power = 0; power <= GREATEST_POWER; power++) {
        record_power(power, rising, -2 * LIMB_BITS);
        uint64_t carry = 0;
        for (int i = 0; i < N_LIMBS; i++, carry >>= LIMB_BITS)
            rising[i] = (uint32_t)(carry += 10 * (uint64_t)rising[i]);
    }
    for (int power = -1; power >= LEAST_POWER; power--) {
        uint64_t rest = 0;
        for (int i = N_LIMBS - 1; i >= 0; i--, rest %= 10)
            falling[i] = (uint32_t)((rest = rest << LIMB_BITS | falling[i]) / 10);
        record_power(power, falling, -(N_LIMBS - 1) * LIMB_BITS);
    }
    atomic_store_explicit(&has_powers, true, memory_order_release);
}

static bool knows_power(int64_t power) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!atomic_load_explicit(&has_powers, memory_order_acquire))
        pthread_once(&once, compute_powers);
    return power >= LEAST_POWER && power <= GREATEST_POWER;
}

/* The bits of the double nearest digits * 10^power, or 0 if one multiplication cannot tell. This is
 * the first step of Lemire's method (Number parsing at a gigabyte per second, 2021). The product
 * is too small by under 4 in its last place, and by 19 more if digits were dropped. */
static uint64_t nearest_double(uint64_t digits, int64_t power, bool dropped_digits) {
    enum { SPARE_BITS = 11, HALF = 1 << (SPARE_BITS - 1), BIAS = 1023 + 52 };
    if (!knows_power(power))
        return 0;
    const int shift = __builtin_clzll(digits);
    uint64_t product =
        (uint64_t)((__uint128_t)(digits << shift) * powers[power - LEAST_POWER].bits >> 64);
    const int lacking = !(product >> 63);
    product <<= lacking;
    const uint64_t rest = product & (2 * HALF - 1);
    const int exponent =
        powers[power - LEAST_POWER].exponent + 64 - shift - lacking + SPARE_BITS + BIAS;
    if (HALF - rest < (dropped_digits ? 24U : 4U) || exponent < 1 || exponent > 2045)
        return 0;
    /* The leading bit adds one to the exponent, and so does a carry out of rounding. */
    return ((uint64_t)(exponent - 1) << 52) + (product >> SPARE_BITS) + (rest > HALF);
}

static const char *scan_digits(const char *text, uint64_t *digits) {
    uint64_t sum = *digits; /* may wrap */
    for (; pcr_is_digit(*text); text++)
        sum = 10 * sum + (uint64_t)(*text - '0');
    *digits = sum;
    return text;
}

/* Eight bytes at a time, with no branch on the count of digits, which is hard to predict. */
static inline const char *scan_padded_digits(const char *text, uint64_t *digits) {
    static const uint32_t scales[] = {1,      10,      100,      1000,     10000,
                                      100000, 1000000, 10000000, 100000000};
    const uint64_t ones = UINT64_MAX / 255;
    for (;;) {
        uint64_t word;
        memcpy(&word, text, sizeof word);
        word = le64toh(word) ^ '0' * ones;
        const uint64_t others = ((word + (0x80 - 10) * ones) | word) & 0x80 * ones;
        const int count = others ? __builtin_ctzll(others) / 8 : 8;
        word = word << (32 - 4 * count) << (32 - 4 * count);
        /* Neighbours join into pairs, fours and an eight. */
        word = (word * (1 + (10 << 8)) >> 8) & 0x00ff00ff00ff00ff;
        word = (word * (1 + (100 << 16)) >> 16) & 0x0000ffff0000ffff;
        *digits = *digits * scales[count] + (word * (1 + (UINT64_C(10000) << 32)) >> 32);
        text += count;
        if (!pcr_is_digit(*text))
            return text;
    }
}

/* Keep the first significant digits of a long number, and return how many are dropped. */
static int64_t shorten(const char *text, const char *end, uint64_t *digits) {
    int64_t n_significant = 0;
    for (*digits = 0; text < end; text++)
        if (pcr_is_digit(*text) && (*digits || *text != '0') && ++n_significant <= MOST_DIGITS)
            *digits = 10 * *digits + (uint64_t)(*text - '0');
    return n_significant > MOST_DIGITS ? n_significant - MOST_DIGITS : 0;
}

static inline __attribute__((always_inline)) const char *
scan_double(const char *text, char mark, bool is_padded, double *value) {
    const bool is_negative = *text == '-';
    text += is_negative || *text == '+';
    uint64_t digits = 0;
    const char *end = scan_digits(text, &digits);
    int64_t n_digits = end - text, power = 0;
    if (*end == mark) {
        const char *fraction = end + 1;
        end = is_padded ? scan_padded_digits(fraction, &digits) : scan_digits(fraction, &digits);
        power = fraction - end;
        n_digits -= power;
    }
    if (n_digits == 0 || (*end | ' ') == 'x')
        return nullptr;
    const int64_t n_dropped = n_digits > MOST_DIGITS ? shorten(text, end, &digits) : 0;
    if ((*end | ' ') == 'e') {
        const char *first = end + 1 + (end[1] == '-' || end[1] == '+');
        uint64_t exponent = 0;
        const char *last = scan_digits(first, &exponent);
        if (last == first || last - first > 9)
            return nullptr;
        power += end[1] == '-' ? -(int64_t)exponent : (int64_t)exponent;
        end = last;
    }
    uint64_t bits = digits ? nearest_double(digits, power + n_dropped, n_dropped > 0) : 0;
    if (digits && !bits)
        return nullptr;
    bits |= (uint64_t)is_negative << 63;
    memcpy(value, &bits, sizeof bits);
    return end;
}

const char *pcr_scan_double(const char *text, char mark, double *value) {
    return scan_double(text, mark, false, value);
}

const char *pcr_scan_padded_double(const char *text, char mark, double *value) {
    return scan_double(text, mark, true, value);
}

double pcr_strtod(const char *text, const char **end) {
    double value = 0;
    const char *scanned = pcr_scan_double(text, '.', &value);
    if (scanned) {
        if (end)
            *end = scanned;
        return value;
    }
    const int traps = fegetexcept();
    fenv_t hosts;
    if (traps)
        feholdexcept(&hosts);
    value = strtod_l(text, (char **)end, c_locale());
    if (traps)
        fesetenv(&hosts);
    return value;
}

/* The integer nearest a normal double's size times 10^power, which must be between 9 and 2^60; or 0
 * if one multiplication cannot tell. The product is too small by under 2^64. */
static uint64_t nearest_integer(uint64_t bits, int binary_exponent, int power) {
    if (!knows_power(power))
        return 0;
    const __uint128_t product =
        (__uint128_t)(bits << 11 | UINT64_C(1) << 63) * powers[power - LEAST_POWER].bits;
    const uint64_t high = (uint64_t)(product >> 64);
    const int n_spare = -1 - binary_exponent - powers[power - LEAST_POWER].exponent;
    const uint64_t half = UINT64_C(1) << (n_spare - 1), rest = high & (2 * half - 1);
    return half - rest < 2 ? 0 : (high >> n_spare) + (rest > half);
}

/* Write digits with a point after the first n_whole, and without zeros at the end of a fraction. */
static char *put_digits(char *text, uint64_t digits, int n_digits, int n_whole) {
    for (; n_digits > n_whole && digits % 10 == 0; n_digits--)
        digits /= 10;
    for (int k = n_digits - 1; k >= 0; k--, digits /= 10)
        text[k + (k >= n_whole)] = (char)('0' + digits % 10);
    text[n_whole] = '.';
    return text + n_digits + (n_digits > n_whole);
}

int pcr_format_double(char text[PCR_DOUBLE_TEXT_SIZE], int n_digits, double value) {
    uint64_t bits = 0, too_many = 1;
    memcpy(&bits, &value, sizeof bits);
    for (int k = 0; k < n_digits; k++)
        too_many *= 10;
    const int binary_exponent = (int)(bits >> 52 & 0x7ff) - 1023;
    int exponent = (int)floor(binary_exponent * M_LN2 / M_LN10); /* or one more */
    uint64_t digits = abs(binary_exponent) < 1023
                          ? nearest_integer(bits, binary_exponent, n_digits - 1 - exponent)
                          : 0;
    if (digits >= too_many)
        digits = nearest_integer(bits, binary_exponent, n_digits - 1 - ++exponent);
    if (digits == 0 && bits != 0)
        return pcr_format(text, PCR_DOUBLE_TEXT_SIZE, "%.*g", n_digits, value);
    text[0] = '-';
    char *end = text + (bits >> 63);
    if (digits == 0) {
        *end++ = '0';
    } else if (exponent >= -4 && exponent < n_digits) {
        const int n_zeros = exponent < 0 ? -exponent : 0;
        end = put_digits(end, digits, n_digits + n_zeros, exponent + n_zeros + 1);
    } else {
        end = put_digits(end, digits, n_digits, 1);
        *end++ = 'e';
        *end++ = exponent < 0 ? '-' : '+';
        const int length = abs(exponent) < 100 ? 2 : 3;
        end = put_digits(end, (uint64_t)abs(exponent), length, length);
    }
    *end = '\0';
    return (int)(end - text);
}

int64_t pcr_scan_count(const char **text) {
    int64_t count = pcr_is_digit(**text) ? 0 : -1;
    for (; pcr_is_digit(**text); ++*text)
        count = pcr_min(10 * count + (**text - '0'), INT64_C(1) << 53);
    return count;
}

bool pcr_equal_ignoring_case(const char *a, const char *b) {
    return strcasecmp_l(a, b, c_locale()) == 0;
}
