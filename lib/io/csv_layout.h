/* How a CSV file is written: its delimiter, its header, its comments and its numbers. */
#ifndef PCR_IO_CSV_LAYOUT_H
#define PCR_IO_CSV_LAYOUT_H

#include "io/csv_lines.h"

typedef enum {
    PCR_CELL_TEXT,
    PCR_CELL_WHOLE,   /* a number without a decimal mark */
    PCR_CELL_POINT,   /* 0.5 */
    PCR_CELL_COMMA,   /* 0,5 */
    PCR_CELL_DOUBTFUL /* 1,234: a decimal comma, as it is read, or else a thousands separator */
} pcr_cell_kind;

pcr_cell_kind pcr_csv_number(const char *cell, double *value);

bool pcr_csv_is_comment(const char *line);

/* Find the delimiter and the header, which becomes the current line and is split. */
pcrem_status pcr_csv_find_header(pcr_csv_lines *lines, char *delimiter);

#endif
