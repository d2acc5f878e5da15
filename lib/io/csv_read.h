/* The rows of delimited text, in blocks that threads can read side by side. */
#ifndef PCR_IO_CSV_READ_H
#define PCR_IO_CSV_READ_H

#include "core/buffer.h"
#include "io/csv_layout.h"

typedef enum {
    PCR_CSV_NUMBERS,
    PCR_CSV_MASK,   /* numbers; a row with a 0 here is left out, and may hold NaN */
    PCR_CSV_TEXT,   /* left out; a number in it shows that the first row lacked one */
    PCR_CSV_IGNORED /* left out, whatever it holds */
} pcr_csv_use;

typedef struct {
    const pcr_window *window;
    pcr_csv_layout layout;   /* with a name for each cell */
    const pcr_csv_use *uses; /* for each cell */
} pcr_csv_reader;

/* Where a block of whole records ends that starts here and has about `size` bytes. It is empty if
 * the window must advance first. */
const char *pcr_csv_block_end(const pcr_csv_reader *reader, const char *start, int64_t size);

/* Append the numbers of a block's rows to `values`, as finite doubles, and count masked rows. */
pcrem_status pcr_csv_read_block(const pcr_csv_reader *reader, const char *start, const char *stop,
                                pcrem_buffer *values, int64_t *n_masked);

#endif
