#include "io/csv_cell.h"

#include "core/numbers.h"
#include "core/text.h"
#include "io/csv_write.h"

#define DIGITS "0123456789"

enum { LONGEST_QUOTED = 4096, LONGEST_NUMBER = 400 };

static bool ends_cell(char c, char delimiter) {
    return c == delimiter || pcr_is_line_end(c) || (delimiter == ' ' && c == '\t');
}

static const char *skip_padding(const char *text, char delimiter) {
    while (pcr_is_blank(*text) && (*text != delimiter || delimiter == ' '))
        text++;
    return text;
}

/* The quote that ends a cell, or null if the opening one was a stray. */
static const char *closing_quote(const char *opening, const char *stop, char delimiter) {
    const char *limit = opening + pcr_min(stop - opening, LONGEST_QUOTED);
    for (const char *at = opening + 1; at < limit; at++) {
        if (*at != '"')
            continue;
        if (at[1] != '"')
            return ends_cell(at[1], delimiter) ||
                           ends_cell(*skip_padding(at + 1, delimiter), delimiter)
                       ? at
                       : nullptr;
        at++;
    }
    return nullptr;
}

const char *pcr_csv_cell(const char *text, const char *stop, char delimiter, pcr_cell *cell) {
    text = skip_padding(text, delimiter);
    const char *quote = *text == '"' ? closing_quote(text, stop, delimiter) : nullptr;
    const char *end = quote ? quote : text;
    while (!ends_cell(*end, delimiter))
        end++;
    *cell = quote ? (pcr_cell){text + 1, quote} : (pcr_cell){text, end};
    while (cell->start < cell->end && pcr_is_blank(*cell->start))
        cell->start++;
    while (cell->start < cell->end && pcr_is_blank(cell->end[-1]))
        cell->end--;
    return delimiter == ' ' ? skip_padding(end, ' ') : end + (*end == delimiter);
}

const char *pcr_csv_next_record(const char *record, const char *stop, char delimiter) {
    pcr_cell cell;
    if (!pcr_csv_comment(record))
        while (!pcr_is_line_end(*record))
            record = pcr_csv_cell(record, stop, delimiter, &cell);
    return pcr_next_line(record);
}

/* A row that starts with a spreadsheet's error value must be refused, not passed over. */
static bool is_error_value(const char *line) {
    static const char *const errors[] = {"#N/A",  "#DIV/0!", "#VALUE!", "#REF!",
                                         "#NUM!", "#NAME?",  "#NULL!"};
    for (int64_t i = 0; i < PCR_COUNT(errors); i++)
        if (strncmp(line, errors[i], strlen(errors[i])) == 0)
            return true;
    const char *rest = line + strspn(line, "#"); /* or ####, for a number too wide to show */
    return strspn(rest, ",;\t") == 1 && strspn(rest + 1, DIGITS "-") > 0;
}

const char *pcr_csv_comment(const char *line) {
    line += strspn(line, " ");
    if (strncmp(line, "```", 3) == 0) /* a fence, pasted from Markdown */
        return line + strcspn(line, "\r\n");
    if (*line == '#' ? is_error_value(line) : *line != '%' && *line != '!')
        return nullptr;
    return line + strspn(line, "#%! ");
}

/* The length of the thousands separator that the text starts with, or 0. */
static size_t separator_length(const char *text, pcr_number_style style) {
    static const char *const spaces[] = {"\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x89", "'"};
    for (int64_t i = 0; i < PCR_COUNT(spaces); i++)
        if (strncmp(text, spaces[i], strlen(spaces[i])) == 0)
            return strlen(spaces[i]);
    return style.is_grouped && *text == (style.mark == '.' ? ',' : '.');
}

static void remove_bytes(char *text, size_t count) {
    memmove(text, text + count, strlen(text + count) + 1);
}

/* No program groups the digits before an exponent, so 4.954e-07 is never 4954e-07. */
static void remove_separators(char *digits, pcr_number_style style) {
    const size_t n_leading = strspn(digits, DIGITS);
    if (*digits == '0' || n_leading < 1 || n_leading > 3 || strpbrk(digits, "eEdD"))
        return;
    size_t length = 0;
    for (char *at = digits + n_leading;
         (length = separator_length(at, style)) && strspn(at + length, DIGITS) == 3; at += 3)
        remove_bytes(at, length);
}

/* Fortran writes D for E, and leaves the letter out before an exponent of three digits. */
static void respell_exponent(char *number) {
    char *exponent = number + strspn(number, DIGITS ".");
    if (*exponent == 'd' || *exponent == 'D') {
        *exponent = 'e';
    } else if ((*exponent == '-' || *exponent == '+') && strchr(number, '.') &&
               strspn(exponent + 1, DIGITS) == 3 && !exponent[4]) {
        memmove(exponent + 1, exponent, 5);
        *exponent = 'e';
    }
}

/* Spell the number as strtod wants it; false if it has the wrong marks. */
static bool respell(char *text, pcr_number_style style) {
    for (char *minus; (minus = strstr(text, "\xe2\x88\x92"));) {
        remove_bytes(minus, 2);
        *minus = '-';
    }
    char *digits = text + (*text == '-' || *text == '+');
    remove_separators(digits, style);
    if (strchr(text, style.mark == '.' ? ',' : '.') || strpbrk(text, "xX"))
        return false;
    char *comma = strchr(text, ',');
    if (comma && strspn(comma + 1, DIGITS) > 0)
        *comma = '.';
    respell_exponent(digits);
    return true;
}

bool pcr_cell_to_number(pcr_cell cell, pcr_number_style style, double *value) {
    const int64_t length = cell.end - cell.start;
    if (length == 0 || length > LONGEST_NUMBER)
        return false;
    if (pcr_scan_double(cell.start, style.mark, value) == cell.end && cell.end[-1] != ',')
        return true;
    if (!strchr(DIGITS "+-.,nNiI\xe2", *cell.start))
        return false;
    char text[LONGEST_NUMBER + 2];
    *(char *)mempcpy(text, cell.start, (size_t)length) = '\0';
    const char *end = text;
    if (respell(text, style))
        *value = pcr_strtod(text, &end);
    return end > text && !*end;
}

bool pcr_cell_is_number(pcr_cell cell) {
    double value = 0;
    return pcr_cell_to_number(cell, (pcr_number_style){'.', true}, &value) ||
           (memchr(cell.start, ',', (size_t)(cell.end - cell.start)) &&
            pcr_cell_to_number(cell, (pcr_number_style){',', true}, &value));
}

char *pcr_cell_name(pcr_cell cell, pcr_arena *arena) {
    char *name = PCR_TAKE(arena, char, cell.end - cell.start + 1), *next = name;
    const char *at = cell.start;
    /* The apostrophe keeps a spreadsheet from running the name. */
    at += cell.end - at > 1 && at[0] == '\'' && strchr(PCR_CSV_FORMULA_STARTS, at[1]);
    for (; name && at < cell.end; at++) {
        at += at + 1 < cell.end && ((at[0] == '"' && at[1] == '"') || strncmp(at, "\r\n", 2) == 0);
        *next++ = (char)(pcr_is_line_end(*at) || *at == '\t' ? ' ' : *at);
    }
    return name;
}
