/* Lists of short words that blanks separate, as tables in the code spell them. */
#ifndef PCR_CORE_WORDS_H
#define PCR_CORE_WORDS_H

bool pcr_is_listed(const char *list, const char *name, bool any_case);

#endif
