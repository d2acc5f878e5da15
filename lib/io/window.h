/* A text file, seen through a window of whole lines in UTF-8. */
#ifndef PCR_IO_WINDOW_H
#define PCR_IO_WINDOW_H

#include "core/buffer.h"
#include "io/excerpt.h"
#include "io/input.h"

#include <iconv.h>

enum { PCR_WINDOW_SIZE = 8 << 20 };

/* A counted object. Lines end in LF, CR LF or CR, the last one too, and hold no zero bytes. */
typedef struct {
    pcr_object object;
    const char *start, *stop;
    bool is_last;        /* it reaches the file's end */
    bool lacks_line_end; /* the file does, and one was added */
    pcr_input *input;

    char *text, *end; /* which may be past the last whole line; a zero and padding follow */
    int64_t size, first_line;
    bool is_decoded;
    iconv_t decoder;
    char *encoded;
    size_t n_encoded;
} pcr_window;

/* The encoding is that of the file's byte order mark, or else the one named, or else UTF-8. */
pcrem_status pcr_window_open(const char *path, const char *encoding, pcr_window **window);

/* Read all of such a file, which may have at most `limit` bytes. */
pcrem_status pcr_text_load(const char *path, int64_t limit, pcrem_buffer **text);

/* Move on, so that the window starts with what has not been read. */
pcrem_status pcr_window_advance(pcr_window *window, const char *unread);

/* The number of the line that holds a place, from 1. It counts, so keep it for messages. */
int64_t pcr_window_line(const pcr_window *window, const char *place);

/* Record a message that starts with the path and the line of a place. The format goes on from the
 * line's number, and so starts with a blank or a mark of punctuation. */
void pcr_window_error(const pcr_window *window, const char *place, const char *format, ...)
    PCR_PRINTF(3);
#define PCR_FAIL_AT(window, place, ...)                                                            \
    (pcr_window_error(window, place, __VA_ARGS__), PCREM_ERR_FORMAT)

static inline bool pcr_is_line_end(char c) { return c == '\n' || c == '\r'; }

/* The start of the line after the one that holds a place. */
const char *pcr_next_line(const char *place);

#endif
