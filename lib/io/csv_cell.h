/* The cells of delimited text, and the numbers in them. All text lies in a pcr_window. */
#ifndef PCR_IO_CSV_CELL_H
#define PCR_IO_CSV_CELL_H

#include "io/window.h"

/* Without the quotes and blanks around it. */
typedef struct {
    const char *start, *end;
} pcr_cell;

/* How numbers are written. */
typedef struct {
    char mark;       /* the decimal one: a point or a comma */
    bool is_grouped; /* the other of the two separates thousands */
} pcr_number_style;

/* Read a cell and return the start of the next, or else the end of the record. A blank as the
 * delimiter stands for any run of blanks and tabs. A quoted cell may hold line breaks. */
const char *pcr_csv_cell(const char *text, const char *stop, char delimiter, pcr_cell *cell);

/* The start of the record after the one that starts here. */
const char *pcr_csv_next_record(const char *record, const char *stop, char delimiter);

/* The text after a comment's mark, or null if the line is not a comment. */
const char *pcr_csv_comment(const char *line);

/* Whether a cell is a number in this style, which may be NaN or infinite. */
bool pcr_cell_to_number(pcr_cell cell, pcr_number_style style, double *value);

/* Whether it is one in any style. */
bool pcr_cell_is_number(pcr_cell cell);

/* A cell as a name on one line, or null. */
char *pcr_cell_name(pcr_cell cell, pcr_arena *arena);

#endif
