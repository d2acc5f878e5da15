#include "report/html.h"

#include "core/text.h"

#include <math.h>
#include <string.h>

enum { LONGEST_CELL = 400 };

void pcr_html_short_text(pcrem_buffer *out, const char *text, int64_t limit) {
    for (int64_t n_characters = 0; *text; text++) {
        const unsigned char byte = (unsigned char)*text;
        const bool starts_character = (byte & 0xc0) != 0x80;
        if (starts_character && n_characters++ == limit) {
            pcr_buffer_print(out, "…");
            return;
        }
        if (strchr("&<>\"'", byte))
            pcr_buffer_print(out, "&#%d;", byte);
        else
            pcr_buffer_append(out, byte < ' ' ? " " : text, 1);
    }
}

void pcr_html_text(pcrem_buffer *out, const char *text) {
    pcr_html_short_text(out, text, INT64_MAX);
}

void pcr_html_number(pcrem_buffer *out, double value, int digits) {
    if (isnan(value)) {
        pcr_buffer_print(out, "–");
        return;
    }
    char text[40];
    const bool is_plain = fabs(value) >= 1e-3 && fabs(value) < 1e5;
    if (is_plain || value == 0 || isinf(value)) {
        /* %g turns to an exponent when a number has more whole digits than it was asked for. */
        const bool is_long = fabs(value) >= pow(10, digits) - 0.5;
        pcr_buffer_print(out, "%.*g", is_long ? 6 : digits, is_long ? round(value) : value + 0.0);
        return;
    }
    pcr_format(text, sizeof text, "%.*e", digits - 1, value);
    char *exponent = strchr(text, 'e');
    *exponent++ = '\0';
    pcr_buffer_print(out, "%.*ge%.0f", digits, pcr_strtod(text, nullptr),
                     pcr_strtod(exponent, nullptr));
}

void pcr_html_caption(pcrem_buffer *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    pcr_buffer_print(out, "<p class='caption'>");
    pcr_buffer_vprint(out, format, arguments);
    pcr_buffer_print(out, "</p>\n<div class='scroll'><table><tr>");
    va_end(arguments);
}

static void element(pcrem_buffer *out, const char *tag, const char *attributes, const char *text) {
    pcr_buffer_print(out, "<%s%s>", tag, attributes);
    pcr_html_short_text(out, text, LONGEST_CELL);
    pcr_buffer_print(out, "</%s>", tag);
}

void pcr_html_heading(pcrem_buffer *out, const char *text, bool over_numbers) {
    element(out, "th", over_numbers ? " class='n'" : "", text);
}

void pcr_html_headings(pcrem_buffer *out, const char *headings) {
    while (*headings) {
        char heading[64];
        const size_t length = strcspn(headings, "|");
        pcr_format(heading, sizeof heading, "%.*s", (int)length, headings);
        pcr_html_heading(out, heading + (*heading == '~'), *heading == '~');
        headings += length + (headings[length] == '|');
    }
}

void pcr_html_next_row(pcrem_buffer *out) { pcr_buffer_print(out, "</tr>\n<tr>"); }

void pcr_html_table_end(pcrem_buffer *out) { pcr_buffer_print(out, "</tr></table></div>\n"); }

void pcr_html_marked_cell(pcrem_buffer *out, const char *text, bool is_marked) {
    element(out, "td", is_marked ? " class='marked'" : "", *text ? text : "–");
}

void pcr_html_text_cell(pcrem_buffer *out, const char *text) {
    pcr_html_marked_cell(out, text, false);
}

void pcr_html_list_cell(pcrem_buffer *out, const char *separated_by_spaces) {
    char list[4 * LONGEST_CELL + 4]; /* room for the limit in any script */
    size_t length = 0;
    for (const char *next = separated_by_spaces; *next && length + 2 < sizeof list; next++) {
        if (*next == ' ')
            list[length++] = ',';
        list[length++] = *next;
    }
    list[length] = '\0';
    pcr_html_text_cell(out, list);
}

void pcr_html_number_cell(pcrem_buffer *out, double value, int digits) {
    pcr_buffer_print(out, "<td class='n'>");
    if (isnan(value))
        pcr_html_number(out, value, digits);
    else
        pcr_buffer_print(out, "%.*e", digits - 1, value);
    pcr_buffer_print(out, "</td>");
}

void pcr_html_fixed_cell(pcrem_buffer *out, double value, int decimals) {
    if (fabs(value) < 1e9)
        pcr_buffer_print(out, "<td class='n'>%.*f</td>", decimals, value);
    else
        pcr_html_number_cell(out, value, 3);
}
