#include "dataset/naming.h"

#include "core/numbers.h"
#include "core/text.h"

#define DIGITS "0123456789"
#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define SMALL_LETTERS "abcdefghijklmnopqrstuvwxyz"
/* Counts, and the marks of isomers, radicals, excited states and ions. */
#define NOT_LETTERS DIGITS "()-,*#+="

/* In any case. */
static const char fields[] =
    "U Ux Uy Uz V W velocity rho density Qdot dQ HRR Z Zvar f fvar mixtureFraction chi k epsilon "
    "omega nu nut mu mut alpha alphat kappa lambda Cp Cv psi phi e ha enthalpy energy entropy "
    "p_rgh ph_rgh pressure temperature G age time index plane PV";
/* Exactly so, since CO, SC and HS are species. */
static const char exact_fields[] = "Co Sc Cs Hs Hc";
/* Species only among others in lower case. */
static const char lower_case_fields[] = "c h n s he hs hc";

static bool is_listed(const char *list, const char *name, bool any_case) {
    while (*list) {
        char word[32];
        const int length = (int)strcspn(list, " ");
        memcpy(word, list, (size_t)length);
        word[length] = '\0';
        if (any_case ? pcr_equal_ignoring_case(word, name) : strcmp(word, name) == 0)
            return true;
        list += length + (list[length] == ' ');
    }
    return false;
}

static bool has_lower_case_species(pcr_names columns) {
    static const char *const witnesses[] = {"h2", "o2", "oh", "h2o", "co2", "n2", "ch4"};
    for (int64_t i = 0; i < PCR_COUNT(witnesses); i++)
        if (pcr_names_find_exact(columns, witnesses[i]) >= 0)
            return true;
    return false;
}

static bool is_field_by_its_case(pcr_names columns, const char *name) {
    return is_listed(exact_fields, name, false) ||
           (is_listed(lower_case_fields, name, false) && !has_lower_case_species(columns));
}

/* PC1 is a score, but PC4H9 is a butyl radical. */
static bool is_score(const char *name) {
    return strncmp(name, "PC", 2) == 0 && name[2 + strspn(name + 2, DIGITS)] == '\0';
}

bool pcr_is_field_name(pcr_names columns, const char *name) {
    const bool is_component = strchr(name, ':'); /* as ParaView writes them: U:0 */
    return is_component || is_score(name) || is_listed(fields, name, true) ||
           is_field_by_its_case(columns, name);
}

int64_t pcr_find_column(pcr_names columns, const char *name) {
    const int64_t column = pcr_names_find(columns, name);
    if (column < 0 || strcmp(columns.items[column], name) == 0)
        return column;
    const char *found = columns.items[column];
    if (strncmp(found, "S_", 2) == 0 || strncmp(found, "D_", 2) == 0)
        found += 2;
    const bool case_matters = is_listed("t z", found, true) || is_field_by_its_case(columns, found);
    return case_matters ? -1 : column;
}

pcrem_status pcr_fail_missing_column(const char *label, pcr_names columns, const char *name) {
    if (columns.count == 0)
        return PCR_FAIL(PCREM_ERR_DATA, "%s has no column '%s', nor any other", label, name);
    return PCR_FAIL(PCREM_ERR_DATA,
                    "%s has no column '%s'; the nearest is '%s'. If it has another name, load with "
                    "the option rename set to OTHER=%s",
                    label, name, pcr_names_nearest(columns, name), name);
}

static bool consists_of(const char *name, const char *characters) {
    return name[strspn(name, characters)] == '\0';
}

/* Nothing but elements of the gas phase, with their counts and marks: CH2(S), HCL, AR. */
static bool is_formula(const char *capitals) {
    bool has_element = false;
    for (const char *rest = capitals; *(rest += strspn(rest, NOT_LETTERS)); has_element = true) {
        const char pair[] = {rest[0], rest[1], '\0'};
        if (is_listed("AR HE NE KR XE CL BR SI", pair, false))
            rest += 2;
        else if (strchr("CHONSF", *rest))
            rest++;
        else
            return false;
    }
    return has_element;
}

/* A formula among other letters: NC7H16, T-CH2, IC4KETII, H15DE25DM. */
static bool has_formula_inside(const char *capitals) {
    for (const char *at = capitals; (at = strpbrk(at, "BCH")); at++) {
        const char *after = at + 1 + strspn(at + 1, DIGITS);
        const bool counted = after > at + 1, in_ch = at > capitals && at[-1] == 'C';
        if (counted && (*at == 'C' ? *after && strchr("CHKO", *after)
                                   : (*at == 'H' && in_ch) || strchr("DE", *after ? *after : ' ')))
            return true;
    }
    return false;
}

/* Bonds spelt out, with V for double, J for a radical, Y for a ring and Q for OOH: CVCCJCVC. */
static bool is_line_notation(const char *name) {
    return consists_of(name, "CHOJVYQ" NOT_LETTERS) &&
           (strstr(name, "CC") || strstr(name, "CH") || strstr(name, "OH"));
}

/* Ethane, TOLUENE, or methanol(3) with the index that RMG adds. */
static bool is_common_name(const char *capitals) {
    const size_t length = strcspn(capitals, "(");
    const char *end = capitals + length;
    return length >= 6 && (strncmp(end - 3, "ANE", 3) == 0 || strncmp(end - 3, "ENE", 3) == 0 ||
                           strncmp(end - 4, "ANOL", 4) == 0);
}

/* Aromatics by their count of rings: A1, A2R5. */
static bool is_aromatic(const char *name) {
    return name[0] == 'A' && name[1] >= '1' && name[1] <= '7' &&
           consists_of(name + 2, "CHOR" NOT_LETTERS);
}

bool pcr_is_species_name(const char *name) {
    if (strncmp(name, "Y_", 2) == 0) /* as Cantera writes mass fractions */
        name += 2;
    char capitals[64] = "";
    if (strlen(name) >= sizeof capitals || !consists_of(name, CAPITALS SMALL_LETTERS NOT_LETTERS))
        return false;
    for (size_t i = 0; name[i]; i++)
        capitals[i] = (char)(name[i] >= 'a' ? name[i] - 'a' + 'A' : name[i]);
    return is_formula(capitals) || has_formula_inside(capitals) || is_line_notation(name) ||
           is_common_name(capitals) || is_aromatic(name);
}
