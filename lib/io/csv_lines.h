/* A text file line by line, and a line cell by cell. Messages give the line but not the file. */
#ifndef PCR_IO_CSV_LINES_H
#define PCR_IO_CSV_LINES_H

#include "core/arena.h"

#include <csv.h>
#include <stdio.h>

enum { PCR_MAX_LINE_SIZE = 4 << 20 };

typedef struct {
    const char *text; /* the current line without its ending; null after the last */
    int64_t number;   /* of that line, from 1 */
    char **cells;     /* set by pcr_csv_split(), without quotes or blanks around them */
    int64_t n_cells;  /* up to the last that is not empty */

    FILE *file;
    char *window, *unread, *end, *cell_text;
    int64_t window_size;
    bool after_return;
    struct csv_parser parser;
} pcr_csv_lines;

/* Start before the first line of a file of `size` bytes. Every begin needs its end. */
pcrem_status pcr_csv_begin(pcr_csv_lines *lines, FILE *file, int64_t size, pcr_arena *arena);
void pcr_csv_end(pcr_csv_lines *lines);

/* Lines end in LF, CR LF or CR. */
pcrem_status pcr_csv_next(pcr_csv_lines *lines);

/* Make an earlier line the current one; 0 is before the first. */
pcrem_status pcr_csv_go_back(pcr_csv_lines *lines, int64_t number);

/* Split the current line, or its tail, into cells. */
pcrem_status pcr_csv_split(pcr_csv_lines *lines, const char *text, char delimiter);

#endif
