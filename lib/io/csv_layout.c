#include "io/csv_layout.h"

#include "core/numbers.h"
#include "core/text.h"

#include <inttypes.h>

#define DIGITS "0123456789"

enum { MAX_PREAMBLE_LINES = 10000 };

/* One to three digits that do not start with 0, a comma, and three more. */
static bool may_group_thousands(const char *cell) {
    cell += *cell == '-' || *cell == '+';
    const size_t n_leading = strspn(cell, DIGITS);
    return *cell != '0' && n_leading >= 1 && n_leading <= 3 && strlen(cell + n_leading) == 4 &&
           strspn(cell + n_leading + 1, DIGITS) == 3;
}

/* With a decimal comma, or with Fortran's D for E. */
static pcr_cell_kind respelt_number(const char *cell, double *value) {
    char copy[64];
    const size_t length = strlen(cell);
    if (length >= sizeof copy)
        return PCR_CELL_TEXT;
    memcpy(copy, cell, length + 1);
    char *comma = strchr(copy, ','), *exponent = strpbrk(copy, "dD");
    if (comma && strspn(comma + 1, DIGITS) > 0)
        *comma = '.';
    if (exponent)
        *exponent = 'e';
    const char *end = NULL;
    *value = pcr_strtod(copy, &end);
    if (end == copy || *end)
        return PCR_CELL_TEXT;
    if (comma)
        return may_group_thousands(cell) ? PCR_CELL_DOUBTFUL : PCR_CELL_COMMA;
    return strchr(cell, '.') ? PCR_CELL_POINT : PCR_CELL_WHOLE;
}

pcr_cell_kind pcr_csv_number(const char *cell, double *value) {
    const char *end = NULL;
    *value = pcr_strtod(cell, &end);
    if (end == cell || *end)
        return respelt_number(cell, value);
    return strchr(cell, '.') ? PCR_CELL_POINT : PCR_CELL_WHOLE;
}

/* A row that starts with a spreadsheet's error value must be refused, not passed over. */
bool pcr_csv_is_comment(const char *line) {
    static const char *const errors[] = {"#N/A",  "#DIV/0!", "#VALUE!", "#REF!",
                                         "#NUM!", "#NAME?",  "#NULL!"};
    line += strspn(line, " ");
    if (*line != '#')
        return false;
    for (int64_t i = 0; i < PCR_COUNT(errors); i++)
        if (strncmp(line, errors[i], strlen(errors[i])) == 0)
            return false;
    const char *rest = line + strspn(line, "#"); /* or ####, for a number too wide to show */
    return !(strspn(rest, ",;\t") == 1 && strspn(rest + 1, DIGITS "-") > 0);
}

typedef struct {
    int64_t number; /* of the line; 0 if there is none */
    char delimiter;
    int64_t width, n_filled, n_numbers;
} line_shape;

/* NumPy writes the header as a comment, so a comment's cells are those after its mark. */
static pcrem_status measure(pcr_csv_lines *lines, char delimiter, line_shape *shape) {
    const char *text = lines->text;
    PCR_TRY(pcr_csv_split(lines, text + (pcr_csv_is_comment(text) ? strspn(text, "# ") : 0),
                          delimiter));
    *shape = (line_shape){lines->number, delimiter, lines->n_cells, 0, 0};
    for (int64_t i = 0; i < lines->n_cells; i++) {
        double value = 0;
        shape->n_filled += lines->cells[i][0] != '\0';
        shape->n_numbers += pcr_csv_number(lines->cells[i], &value) != PCR_CELL_TEXT;
    }
    return PCREM_OK;
}

/* By the delimiter that gives the most numbers. A comma comes last, as it may be a decimal one. */
static pcrem_status measure_best(pcr_csv_lines *lines, line_shape *best) {
    *best = (line_shape){.delimiter = ','};
    for (const char *delimiter = "\t;,"; *delimiter; delimiter++) {
        line_shape shape;
        if (*delimiter != ',' && !strchr(lines->text, *delimiter))
            continue;
        PCR_TRY(measure(lines, *delimiter, &shape));
        if (best->number == 0 || shape.n_numbers > best->n_numbers)
            *best = shape;
    }
    return PCREM_OK;
}

/* The first line that is mostly numbers. Failing that, the first with the most numbers stands in,
 * so that reading it says what is wrong with it. */
static pcrem_status find_first_row(pcr_csv_lines *lines, line_shape *row) {
    *row = (line_shape){0};
    while (lines->number < MAX_PREAMBLE_LINES) {
        PCR_TRY(pcr_csv_next(lines));
        if (!lines->text)
            break;
        if (pcr_csv_is_comment(lines->text))
            continue;
        line_shape shape;
        PCR_TRY(measure_best(lines, &shape));
        const bool is_row = 2 * shape.n_numbers > shape.n_filled;
        if (is_row || shape.n_numbers > row->n_numbers)
            *row = shape;
        if (is_row)
            break;
    }
    if (row->number == 0)
        return PCR_FAIL(PCREM_ERR_FORMAT,
                        "found no row of numbers separated by commas, semicolons or tabs");
    return PCREM_OK;
}

/* The header has no numbers. It is the first such line that is as wide as the row, or else the last
 * such comment, or else, so that the row is refused as ragged, the last of another width. */
pcrem_status pcr_csv_find_header(pcr_csv_lines *lines, char *delimiter) {
    enum { NONE, COMMENT, TEXT, FITTING_COMMENT, FITTING_TEXT };
    line_shape row, shape;
    PCR_TRY(find_first_row(lines, &row));
    PCR_TRY(pcr_csv_go_back(lines, 0));
    int64_t header = 0;
    for (int64_t number = 1, best = NONE; number < row.number && best < FITTING_TEXT; number++) {
        PCR_TRY(pcr_csv_next(lines));
        if (!lines->text)
            break;
        PCR_TRY(measure(lines, row.delimiter, &shape));
        const int64_t rank = (pcr_csv_is_comment(lines->text) ? COMMENT : TEXT) +
                             (shape.width == row.width ? FITTING_TEXT - TEXT : 0);
        if (shape.n_filled > 0 && shape.n_numbers == 0 && rank >= best) {
            best = rank;
            header = number;
        }
    }
    PCR_TRY(pcr_csv_go_back(lines, header));
    if (header == 0 || !lines->text)
        return PCR_FAIL(PCREM_ERR_FORMAT,
                        "there is no header: a line that names every column, with no number for a "
                        "name, must come before line %" PRId64,
                        row.number);
    *delimiter = row.delimiter;
    return measure(lines, row.delimiter, &shape);
}
