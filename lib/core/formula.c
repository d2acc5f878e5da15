#include "core/formula.h"

#include "core/text.h"

#include <string.h>

enum { LONGEST_NUMBER = 20, DEEPEST_GROUP = 3 };

/* Mechanisms are often in one case, so no symbol here spells two others, as Co or No would. Si
 * does, but sulphur iodides do not burn. Longer symbols come first. */
static const char *const symbols[PCR_N_ELEMENTS] = {"Ar", "He", "Ne", "Kr", "Xe", "Cl", "Br", "Si",
                                                    "Al", "Fe", "Na", "Li", "Mg", "C",  "H",  "O",
                                                    "N",  "S",  "F",  "P",  "B",  "K",  "I"};
static const char digits[] = "0123456789";

const char *pcr_element_symbol(int64_t element) { return symbols[element]; }

static bool starts_with(const char *text, const char *symbol) {
    char start[3] = "";
    memcpy(start, text, strnlen(text, strlen(symbol)));
    return pcr_equal_ignoring_case(start, symbol);
}

bool pcr_read_decimal(const char **text, double *number) {
    size_t length = strspn(*text, digits);
    if ((*text)[length] == '.' && strspn(*text + length + 1, digits) > 0)
        length += 1 + strspn(*text + length + 1, digits);
    if (length == 0 || length > LONGEST_NUMBER)
        return false;
    char copy[LONGEST_NUMBER + 1] = {}; /* lest the E of a name be taken for an exponent */
    memcpy(copy, *text, length);
    *number = pcr_strtod(copy, nullptr);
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
    pcr_composition groups[DEEPEST_GROUP + 1] = {};
    int depth = 0;
    bool has_element = false;
    for (const char *text = formula; *text;) {
        pcr_composition part = {};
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
