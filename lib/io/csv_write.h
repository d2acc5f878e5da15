/* The cells of a CSV file. */
#ifndef PCR_IO_CSV_WRITE_H
#define PCR_IO_CSV_WRITE_H

#include "core/buffer.h"

/* A spreadsheet would run a text that starts with one of these, unless an apostrophe precedes. */
#define PCR_CSV_FORMULA_STARTS "=+-@\t\r"

/* Each adds a cell and then a comma, or a line break after the last of a row. */
void pcr_csv_add_text(pcrem_buffer *csv, const char *text, bool is_last);

/* With enough digits to read back the same double. */
void pcr_csv_add_number(pcrem_buffer *csv, double number, bool is_last);

#endif
