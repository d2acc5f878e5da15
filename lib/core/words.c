#include "core/words.h"

#include "core/text.h"

#include <string.h>

static bool starts_with_word(const char *text, const char *name, bool any_case) {
    for (; *text && *text != ' '; text++, name++)
        if (any_case ? pcr_lower(*text) != pcr_lower(*name) : *text != *name)
            return false;
    return !*name;
}

/* Leaping from one initial to the next skips most of a list. */
static bool is_listed_under(char initial, const char *list, const char *name, bool any_case) {
    for (const char *at = list; initial && (at = strchr(at, initial)); at++)
        if ((at == list || at[-1] == ' ') && starts_with_word(at, name, any_case))
            return true;
    return false;
}

bool pcr_is_listed(const char *list, const char *name, bool any_case) {
    if (!any_case)
        return is_listed_under(*name, list, name, false);
    return is_listed_under(pcr_lower(*name), list, name, true) ||
           is_listed_under(pcr_upper(*name), list, name, true);
}
