/* Numbers to and from text, with a decimal point whatever the host's locale. */
#ifndef PCR_CORE_TEXT_H
#define PCR_CORE_TEXT_H

#include "core/error.h"

#include <stdarg.h>
#include <stddef.h>

/* As vsnprintf and snprintf. */
int pcr_vformat(char *text, size_t size, const char *format, va_list arguments);
int pcr_format(char *text, size_t size, const char *format, ...) PCR_PRINTF(3);

/* Read a plain decimal number with the given decimal mark, rounded exactly as by strtod and several
 * times as fast, and return its end. Null for anything else, and for the few numbers that need
 * strtod: those almost halfway between two doubles, or outside the normal range. */
const char *pcr_scan_double(const char *text, char mark, double *value);

/* The same but faster, for a text in which so many bytes past any number's end may be read. */
enum { PCR_SCAN_PADDING = 8 };
const char *pcr_scan_padded_double(const char *text, char mark, double *value);

/* As strtod, but overflow does not trap. */
double pcr_strtod(const char *text, const char **end);

/* As "%.*g" with 2 to 17 digits; returns the length. Through printf, writing a .csv is only 1.4 to
 * 2.1 times as fast as in pandas, and through this 5 to 12 times. */
enum { PCR_DOUBLE_TEXT_SIZE = 32 };
int pcr_format_double(char text[PCR_DOUBLE_TEXT_SIZE], int n_digits, double value);

/* Read a run of digits, saturating at 2^53, and move past it; -1 if there is none. */
int64_t pcr_scan_count(const char **text);

/* As those of <ctype.h>, which follow the host's locale. */
static inline bool pcr_is_blank(char c) { return c == ' ' || c == '\t'; }
static inline bool pcr_is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool pcr_is_letter(char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; }
static inline char pcr_lower(char c) { return (char)(pcr_is_letter(c) ? c | ' ' : c); }
static inline char pcr_upper(char c) { return (char)(pcr_is_letter(c) ? c & ~' ' : c); }

/* Whether two strings are equal but for the case of ASCII letters. */
bool pcr_equal_ignoring_case(const char *a, const char *b);

#endif
