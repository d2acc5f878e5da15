/* Words and numbers in a line of text, which is cut up in place. */
#ifndef PCR_MECHANISM_SCAN_H
#define PCR_MECHANISM_SCAN_H

#include "core/text.h"

#define PCR_BLANKS " \t"

static inline char *pcr_skip_blanks(const char *text) {
    while (pcr_is_blank(*text))
        text++;
    return (char *)text;
}

/* The text without the blanks around it. */
char *pcr_trim(char *text);

/* Cut off the next word; null if there is none. */
char *pcr_cut_word(char **text);

/* Read a finite number as Fortran writes it, such as 1.5D+03 or 0.15E 04, and move past it. */
bool pcr_scan_number(const char **text, double *number);

/* Read up to `most` numbers between blanks or commas; -1 if the text has more, or anything else. */
int64_t pcr_scan_numbers(const char *text, int64_t most, double *numbers);

/* Cut the "(+M)" or "(+N2)" off a trimmed side of an equation, and return the name inside; null if
 * there is none. */
char *pcr_cut_collider(char *side);

#endif
