/* Quoting a file, which may hold anything, in a message. */
#ifndef PCR_IO_EXCERPT_H
#define PCR_IO_EXCERPT_H

/* Replace control characters, and all but ASCII in a text that is not UTF-8. */
void pcr_make_printable(char *text);

/* A printable copy of the start of a text. */
typedef struct {
    char text[64];
} pcr_excerpt;
pcr_excerpt pcr_excerpt_of(const char *start, const char *end);
pcr_excerpt pcr_quote(const char *text);

#endif
