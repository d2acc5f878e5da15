/* A small table of text, such as a ranking, line by line. Messages do not name the file. */
#ifndef PCR_IO_CSV_LINES_H
#define PCR_IO_CSV_LINES_H

#include "core/arena.h"

#include <stdio.h>

typedef struct {
    const char *text; /* the current line with its ending; null after the last */
    int64_t number;   /* of that line, from 1 */
    char **cells;     /* set by pcr_csv_split(), without quotes or blanks around them */
    int64_t n_cells;  /* up to the last that is not empty */

    const char *unread;
    pcr_arena line_arena;
} pcr_csv_lines;

/* Start before the first line of a file of `size` bytes. Every begin needs its end. */
pcrem_status pcr_csv_begin(pcr_csv_lines *lines, FILE *file, int64_t size, pcr_arena *arena);
void pcr_csv_end(pcr_csv_lines *lines);

pcrem_status pcr_csv_next(pcr_csv_lines *lines);

/* Split the current line, or its tail, into cells. */
pcrem_status pcr_csv_split(pcr_csv_lines *lines, const char *text, char delimiter);

typedef enum { PCR_CELL_TEXT, PCR_CELL_NUMBER } pcr_cell_kind;

/* With a decimal point or a decimal comma. */
pcr_cell_kind pcr_csv_number(const char *cell, double *value);

#endif
