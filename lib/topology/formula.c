#include "topology/formula.h"

#include "core/numbers.h"
#include "core/text.h"

enum { LONGEST_NUMBER = 20, LONGEST_FORMULA = 127, DEEPEST_GROUP = 3 };

/* Mechanisms are often in one case, so no symbol here spells two others, as Co or No would. Si
 * does, but sulphur iodides do not burn. Longer symbols come first. */
static const char *const symbols[PCR_N_ELEMENTS] = {"Ar", "He", "Ne", "Kr", "Xe", "Cl", "Br", "Si",
                                                    "Al", "Fe", "Na", "Li", "Mg", "C",  "H",  "O",
                                                    "N",  "S",  "F",  "P",  "B",  "K",  "I"};
static const char digits[] = "0123456789";

const char *pcr_element_symbol(int64_t element) { return symbols[element]; }

static bool is_one_of(char c, const char *set) { return c && strchr(set, c); }

static bool starts_with(const char *text, const char *word) {
    char start[4];
    pcr_format(start, sizeof start, "%.*s", (int)strlen(word), text);
    return pcr_equal_ignoring_case(start, word);
}

bool pcr_read_decimal(const char **text, double *number) {
    size_t length = strspn(*text, digits);
    if ((*text)[length] == '.' && is_one_of((*text)[length + 1], digits))
        length += 1 + strspn(*text + length + 1, digits);
    if (length == 0 || length > LONGEST_NUMBER)
        return false;
    char copy[LONGEST_NUMBER + 1] = {0}; /* lest the E of a name be taken for an exponent */
    memcpy(copy, *text, length);
    *number = pcr_strtod(copy, NULL);
    *text += length;
    return true;
}

static bool read_element(const char **text, pcr_composition *part) {
    for (int64_t e = 0; e < PCR_N_ELEMENTS; e++) {
        if (starts_with(*text, symbols[e])) {
            *text += strlen(symbols[e]);
            part->atoms[e] = 1;
            return true;
        }
    }
    return false;
}

bool pcr_read_formula(const char *formula, pcr_composition *composition) {
    pcr_composition groups[DEEPEST_GROUP + 1] = {0};
    int depth = 0;
    bool has_element = false;
    for (const char *text = formula; *text;) {
        pcr_composition part = {0};
        if (*text == '(' && depth < DEEPEST_GROUP) {
            groups[++depth] = part;
            text++;
            continue;
        }
        if (*text == ')' && depth > 0) {
            part = groups[depth--];
            text++;
        } else if (read_element(&text, &part)) {
            has_element = true;
        } else {
            return false;
        }
        double count = 1;
        /* A count with a leading zero is a mistyped O, as in C02. */
        if (text[0] == '0' && text[1] != '.')
            return false;
        pcr_read_decimal(&text, &count);
        pcr_composition_add(&groups[depth], count, &part);
    }
    *composition = groups[0];
    return has_element && depth == 0;
}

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
    static const char *const marks[] = {"neo", "iso", "cy", "n", "i", "s", "t", "p", "a", "c"};
    const char *rest = name + strspn(name, "abcdefghijklmnopqrstuvwxyz");
    if (rest > name && *rest >= 'A' && *rest <= 'Z')
        return rest;
    for (int64_t i = 0; i < PCR_COUNT(marks); i++) {
        if (!starts_with(name, marks[i]))
            continue;
        rest = name + strlen(marks[i]);
        if (is_one_of(rest[0], "Cc") && is_one_of(rest[1], digits))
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
