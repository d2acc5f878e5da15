/* The tokens and raw bytes of one OpenFOAM file, plain or gzipped, through a small window. */
#ifndef PCR_FOAM_INPUT_H
#define PCR_FOAM_INPUT_H

#include "io/excerpt.h"
#include "io/input.h"

enum { PCR_FOAM_TOKEN_SIZE = 1024 };

typedef enum {
    PCR_FOAM_END,
    PCR_FOAM_MARK, /* one of ( ) [ ] { } ; */
    PCR_FOAM_WORD, /* numbers, macros and directives too */
    PCR_FOAM_STRING
} pcr_foam_token;

/* How lists are written. A width is 0 if the header does not say, as openfoam.org's never do. */
typedef struct {
    bool binary, swapped;
    int label_width, scalar_width;
} pcr_foam_encoding;

typedef struct {
    pcr_object object;
    const char *path;
    pcr_input *stream;
    pcr_foam_encoding encoding;

    char *window;         /* its bytes are followed by a zero */
    const char *at, *end; /* the unread ones, up to the limit */
    int64_t window_offset, window_size, read_size;
    bool has_read_all;
    int64_t limit; /* where the file or the collated block ends, at the latest */
    int64_t line;  /* 0 once binary data has made lines meaningless */
    bool is_cut;   /* whether the failure was an early end */

    pcr_foam_token token; /* the last one read */
    char text[PCR_FOAM_TOKEN_SIZE];
    bool is_held; /* set to have the next call give the same token again */
} pcr_foam_input;

pcrem_status pcr_foam_input_open(const char *path, pcr_foam_input **input);

static inline int64_t pcr_foam_offset(const pcr_foam_input *input) {
    return input->window_offset + (input->at - input->window);
}

void pcr_foam_set_limit(pcr_foam_input *input, int64_t limit);

pcrem_status pcr_foam_refill(pcr_foam_input *input);

/* Bring `size` bytes into the window, at most PCR_FOAM_TOKEN_SIZE, or as many as are left. */
static inline pcrem_status pcr_foam_fill(pcr_foam_input *input, int64_t size) {
    return input->end - input->at >= size ? PCREM_OK : pcr_foam_refill(input);
}

pcrem_status pcr_foam_seek(pcr_foam_input *input, int64_t offset);
pcrem_status pcr_foam_read_bytes(pcr_foam_input *input, void *bytes, int64_t size);

static inline bool pcr_foam_is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

/* Step over blanks and comments. */
pcrem_status pcr_foam_skip_blanks(pcr_foam_input *input);

pcrem_status pcr_foam_next(pcr_foam_input *input);

/* As pcr_foam_next(), but the end is a failure. */
pcrem_status pcr_foam_next_needed(pcr_foam_input *input);
pcrem_status pcr_foam_expect(pcr_foam_input *input, char mark);

static inline bool pcr_foam_at_mark(const pcr_foam_input *input, char mark) {
    return input->token == PCR_FOAM_MARK && input->text[0] == mark;
}

/* Whether all of a text is a number, or a count. */
bool pcr_foam_is_number(const char *text, double *value);
bool pcr_foam_is_count(const char *text, int64_t *value);

/* Record a message after the file's path and the place in it. */
void pcr_foam_set_error(const pcr_foam_input *input, const char *format, ...) PCR_PRINTF(2);
#define PCR_FOAM_FAIL(input, ...) (pcr_foam_set_error(input, __VA_ARGS__), PCREM_ERR_FORMAT)
#define PCR_FOAM_FAIL_CUT(input, ...) ((input)->is_cut = true, PCR_FOAM_FAIL(input, __VA_ARGS__))

/* "Expected `what`, but found" the last token. */
pcrem_status pcr_foam_fail_expecting(pcr_foam_input *input, const char *what);

#endif
