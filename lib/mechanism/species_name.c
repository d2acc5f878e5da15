#include "mechanism/species_name.h"

#include "core/text.h"
#include "core/words.h"

#include <string.h>

enum { LONGEST_FORMULA = 127, LONGEST_MARK = 3 };

static bool is_one_of(char c, const char *set) { return c && strchr(set, c); }

/* Cut the stars and brackets that end OH*, CH2(S) or C5H5O(1,3), but not the group of CH3CH(OH). */
static void cut_states(char *name) {
    for (size_t length; (length = strlen(name)) > 0;) {
        char *last = name + length - 1, *bracket = strrchr(name, '(');
        if (*last == '*')
            *last = '\0';
        else if (*last == ')' && bracket && !is_one_of(bracket[1], "CHOcho"))
            *bracket = '\0';
        else
            return;
    }
}

/* Of the parts of T-CH2, 1,3-C4H6 or C3H5-A, the longest that has a letter. */
static char *longest_part(char *name) {
    char *longest = name + strlen(name);
    for (char *part; (part = strsep(&name, "-"));)
        if (strlen(part) > strlen(longest) && part[strspn(part, "0123456789,")])
            longest = part;
    return longest;
}

/* Skip small letters before a capital, as in aC3H4, or the isomer's mark before a chain of carbons
 * in a name of one case, as in NC7H16 or ic8h18. */
static const char *skip_isomer(const char *name) {
    const char *rest = name + strspn(name, "abcdefghijklmnopqrstuvwxyz");
    if (rest > name && *rest >= 'A' && *rest <= 'Z')
        return rest;
    for (int length = 1; length <= LONGEST_MARK && name[length - 1]; length++) {
        char mark[LONGEST_MARK + 1];
        pcr_format(mark, sizeof mark, "%.*s", length, name);
        rest = name + length;
        if (is_one_of(rest[0], "Cc") && is_one_of(rest[1], "0123456789") &&
            pcr_is_listed("neo iso cy n i s t p a c", mark, true))
            return rest;
    }
    return name;
}

bool pcr_read_species_name(const char *name, pcr_composition *composition) {
    char copy[LONGEST_FORMULA + 1];
    if (pcr_format(copy, sizeof copy, "%s", name) > LONGEST_FORMULA)
        return false;
    cut_states(copy);
    return pcr_read_formula(skip_isomer(longest_part(copy)), composition);
}
