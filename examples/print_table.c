#include "print_table.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_COLUMNS = 16, NUMBER_SIZE = 32, WIDEST = 48 };

double number_at(const pcrem_table *table, int64_t row, const char *column) {
    return pcrem_table_number(table, row, pcrem_table_find_column(table, column));
}

const char *text_at(const pcrem_table *table, int64_t row, const char *column) {
    return pcrem_table_text(table, row, pcrem_table_find_column(table, column));
}

/* Row -1 is the heading. */
static const char *format_cell(const pcrem_table *table, int64_t row, const char *column,
                               char number[NUMBER_SIZE]) {
    const char *text = row < 0 ? column : text_at(table, row, column);
    if (text)
        return text;
    const double value = number_at(table, row, column);
    if (isnan(value))
        return "";
    const bool whole = value == floor(value) && fabs(value) < 1e9;
    snprintf(number, NUMBER_SIZE, whole ? "%.9g" : "%#.5g", value);
    return number;
}

/* As printf takes it, negative for text; 0 for a column with no values. */
static int column_width(const pcrem_table *table, const char *column) {
    size_t width = 0;
    for (int64_t row = 0; row < pcrem_table_row_count(table); row++) {
        char number[NUMBER_SIZE];
        const size_t length = strlen(format_cell(table, row, column, number));
        width = length > width ? length : width;
    }
    if (width == 0)
        return 0;
    width = width < strlen(column) ? strlen(column) : width > WIDEST ? WIDEST : width;
    return text_at(table, 0, column) ? -(int)width : (int)width;
}

void print_table(const pcrem_table *table, int64_t most_rows, const char *const *names) {
    int widths[MOST_COLUMNS], count = 0;
    for (; count < MOST_COLUMNS && names[count]; count++)
        widths[count] = column_width(table, names[count]);
    const int64_t n_rows = pcrem_table_row_count(table);
    for (int64_t row = -1; row < n_rows && row < most_rows; row++) {
        for (int k = 0; k < count; k++) {
            char number[NUMBER_SIZE];
            const bool ends_line = k == count - 1 && widths[k] < 0;
            if (widths[k] != 0)
                printf("  %*s", ends_line ? 0 : widths[k],
                       format_cell(table, row, names[k], number));
        }
        putchar('\n');
    }
    if (n_rows > most_rows)
        printf("  ... and %" PRId64 " more\n", n_rows - most_rows);
}
