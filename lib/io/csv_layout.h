/* How a file of delimited text is written: its delimiter, its header and its numbers. */
#ifndef PCR_IO_CSV_LAYOUT_H
#define PCR_IO_CSV_LAYOUT_H

#include "core/names.h"
#include "io/csv_cell.h"

typedef struct {
    char delimiter;
    pcr_number_style style;
    pcr_names names;            /* of every cell in a row; null items if there is no header */
    bool *has_number;           /* for each cell of the first row */
    const char *body;           /* where the rows start, in the first window */
    const char *header, *units; /* copies of those lines, or "" */
    int64_t header_line, first_row_line;
} pcr_csv_layout;

/* What the caller knows. */
typedef struct {
    bool (*is_known)(const char *name); /* picks the header among titles */
    bool has_names;                     /* from elsewhere, so that a title is not taken for one */
} pcr_csv_hints;

/* Study a file's first window. A row of units under the header joins the names, as in "T [K]". A
 * column without a name is called unnamed_1 if it is the first, and so on. */
pcrem_status pcr_csv_find_layout(const pcr_window *window, pcr_csv_hints hints, pcr_arena *arena,
                                 pcr_csv_layout *layout);

#endif
