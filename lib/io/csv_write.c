#include "io/csv_write.h"

#include "core/numbers.h"
#include "core/text.h"

#include <math.h>

static void end_cell(pcrem_buffer *csv, bool is_last) {
    pcr_buffer_append(csv, is_last ? "\n" : ",", 1);
}

void pcr_csv_add_text(pcrem_buffer *csv, const char *text, bool is_last) {
    const bool is_formula = text[0] && strchr(PCR_CSV_FORMULA_STARTS, text[0]);
    const bool quoted = strpbrk(text, ",;\"\t\r\n") || text[0] == '#';
    pcr_buffer_append(csv, "\"", quoted);
    pcr_buffer_append(csv, "'", is_formula);
    for (; *text; text++)
        pcr_buffer_append(csv, *text == '"' ? "\"\"" : text, 1 + (*text == '"'));
    pcr_buffer_append(csv, "\"", quoted);
    end_cell(csv, is_last);
}

void pcr_csv_add_number(pcrem_buffer *csv, double number, bool is_last) {
    char text[PCR_DOUBLE_TEXT_SIZE];
    /* Fifteen digits keep 0.1 short; seventeen always suffice. NaN is written without its sign. */
    int length = pcr_format_double(text, 15, isnan(number) ? NAN : number);
    if (pcr_is_finite(number) && pcr_strtod(text, nullptr) != number)
        length = pcr_format_double(text, 17, number);
    pcr_buffer_append(csv, text, length);
    end_cell(csv, is_last);
}
