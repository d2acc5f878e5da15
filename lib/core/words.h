/* Lists of short words that blanks separate, as tables in the code spell them. */
#ifndef PCR_CORE_WORDS_H
#define PCR_CORE_WORDS_H

#include <stdbool.h>

enum { PCR_WORD_SIZE = 32 };

/* Copy the first word of a list and step past it; false at the list's end. */
bool pcr_next_word(const char **list, char word[static PCR_WORD_SIZE]);

bool pcr_is_listed(const char *list, const char *name, bool any_case);

#endif
