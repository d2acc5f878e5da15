#include "core/words.h"

#include "core/text.h"

#include <string.h>

bool pcr_next_word(const char **list, char word[static PCR_WORD_SIZE]) {
    const size_t length = strcspn(*list, " ");
    memcpy(word, *list, length);
    word[length] = '\0';
    *list += length + ((*list)[length] == ' ');
    return length > 0;
}

bool pcr_is_listed(const char *list, const char *name, bool any_case) {
    for (char word[PCR_WORD_SIZE]; pcr_next_word(&list, word);)
        if (any_case ? pcr_equal_ignoring_case(word, name) : strcmp(word, name) == 0)
            return true;
    return false;
}
