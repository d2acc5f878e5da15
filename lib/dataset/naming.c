#include "dataset/naming.h"

#include "core/formula.h"
#include "core/numbers.h"
#include "core/text.h"

#define DIGITS "0123456789"
#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define SMALL_LETTERS "abcdefghijklmnopqrstuvwxyz"
#define MARKS "()-,*#+=" /* of isomers, radicals, excited states and ions */

/* In any case. */
static const char fields[] =
    "U Ux Uy Uz V W velocity rho density Qdot dQ HRR Z Zvar f fvar mixtureFraction chi k epsilon "
    "omega nu nut mu mut alpha alphat kappa lambda Cp Cv psi phi e ha enthalpy energy entropy "
    "p_rgh ph_rgh pressure temperature G age time index plane PV";
/* Exactly so, since CO, SC and HS are species. */
static const char exact_fields[] = "Co Sc Cs Hs Hc";
/* What is put before or after a species' name to mean some quantity of it. */
static const char *const quantity_prefixes[] = {"X",   "W",    "RR",   "OMEGA", "RHO",
                                                "DDT", "GRAD", "MEAN", "RMS"};
static const char *const quantity_suffixes[] = {"MEAN", "RMS", "AVG", "DT"};
static const char two_letter_elements[] = "Ar He Ne Kr Xe Cl Br Si";

enum { LONGEST_SPECIES_NAME = 63 };

static bool consists_of(const char *name, const char *characters) {
    return name[strspn(name, characters)] == '\0';
}

static bool is_count_or_mark(char c) {
    return pcr_is_digit(c) || (c && !pcr_is_letter(c) && strchr(MARKS, c));
}

static bool has_lower_case_species(pcr_names columns) {
    static const char *const witnesses[] = {"h2", "o2", "oh", "h2o", "co2", "n2", "co", "ch4"};
    for (int64_t i = 0; i < PCR_COUNT(witnesses); i++)
        if (pcr_names_find_exact(columns, witnesses[i]) >= 0)
            return true;
    return false;
}

/* Letters such as h, he, hs and c are species only among others in lower case. */
static bool is_field_by_its_case(pcr_names columns, const char *name) {
    return pcr_is_listed(exact_fields, name, false) ||
           ((consists_of(name, "chonsf") || strcmp(name, "he") == 0) &&
            !has_lower_case_species(columns));
}

/* PC1 is a score, but PC4H9 is a butyl radical. */
static bool is_score(const char *name) {
    return strncmp(name, "PC", 2) == 0 && consists_of(name + 2, DIGITS);
}

bool pcr_is_field_name(pcr_names columns, const char *name) {
    const bool is_component = strchr(name, ':'); /* as ParaView writes them: U:0 */
    return is_component || is_score(name) || pcr_is_listed(fields, name, true) ||
           is_field_by_its_case(columns, name);
}

bool pcr_column_answers_to(pcr_names columns, int64_t column, const char *name) {
    if (column < 0 || strcmp(columns.items[column], name) == 0)
        return column >= 0;
    const char *found = columns.items[column];
    if (strncmp(found, "S_", 2) == 0 || strncmp(found, "D_", 2) == 0)
        found += 2;
    return !pcr_is_listed("t z", found, true) && !is_field_by_its_case(columns, found);
}

pcrem_status pcr_fail_missing_column(const char *label, pcr_names columns, const char *name) {
    if (columns.count == 0)
        return PCR_FAIL(PCREM_ERR_DATA, "%s has no column '%s', nor any other", label, name);
    return PCR_FAIL(PCREM_ERR_DATA,
                    "%s has no column '%s'; the nearest is '%s'. If it has another name, load with "
                    "the option rename set to OTHER=%s",
                    label, name, pcr_names_nearest(columns, name), name);
}

/* Nothing but elements of the gas phase, with their counts and marks: CH2(S), HCL, AR. */
static bool is_formula(const char *capitals) {
    bool has_element = false;
    for (const char *at = capitals; *at; at++) {
        if (is_count_or_mark(*at))
            continue;
        const char pair[] = {at[0], pcr_lower(at[1]), '\0'};
        if (pcr_is_letter(pair[1]) && pcr_is_listed(two_letter_elements, pair, false))
            at++;
        else if (!strchr("CHONSF", *at))
            return false;
        has_element = true;
    }
    return has_element;
}

/* A formula among other letters: NC7H16, T-CH2, IC4KETII, H15DE25DM. */
static bool has_formula_inside(const char *capitals) {
    for (const char *at = capitals; (at = strpbrk(at, "BCH")); at++) {
        const char *after = at + 1 + strspn(at + 1, DIGITS);
        if (after == at + 1)
            continue;
        const bool is_methyl = *at == 'H' && at > capitals && at[-1] == 'C';
        if (is_methyl || (*after && strchr(*at == 'C' ? "CHKO" : "DE", *after)))
            return true;
    }
    return false;
}

/* Bonds spelt out, with V for double, J for a radical, Y for a ring and Q for OOH: CVCCJCVC. */
static bool is_line_notation(const char *name) {
    const char after = name[strspn(name, "CHOJVYQ()#" DIGITS)];
    return (after == '\0' || after == '-') &&
           (strstr(name, "CC") || strstr(name, "CH") || strstr(name, "OH"));
}

/* Ethane, TOLUENE, or methanol(3) with the index that RMG adds. */
static bool is_common_name(const char *capitals) {
    const size_t length = strcspn(capitals, "(");
    const char *end = capitals + length;
    return length >= 6 && (strncmp(end - 3, "ANE", 3) == 0 || strncmp(end - 3, "ENE", 3) == 0 ||
                           strncmp(end - 4, "ANOL", 4) == 0);
}

/* Aromatics by their count of rings, and lumps by their number: A1, A2R5, L52. */
static bool is_numbered(const char *name) {
    return (name[0] == 'A' || name[0] == 'L') && name[1] >= '1' && name[1] <= '9' &&
           consists_of(name + 2, "CHOR" DIGITS MARKS);
}

/* X(CH4), RRCH4, CH4Mean. */
static bool is_quantity_of_a_species(const char *capitals) {
    const size_t length = strlen(capitals);
    for (int64_t i = 0; i < PCR_COUNT(quantity_prefixes); i++) {
        const char *word = quantity_prefixes[i];
        if (capitals[0] == word[0] && strncmp(capitals, word, strlen(word)) == 0 &&
            is_formula(capitals + strlen(word)))
            return true;
    }
    for (int64_t i = 0; i < PCR_COUNT(quantity_suffixes); i++) {
        const char *word = quantity_suffixes[i];
        if (length > strlen(word) && strcmp(capitals + length - strlen(word), word) == 0)
            return true;
    }
    return false;
}

/* Symbols such as Fo, F1 and S11 are made of elements' letters, but no formula is written so. */
static bool is_symbol(const char *name) {
    if (name[0] >= 'A' && name[0] <= 'Z' && name[1] >= 'a' && !name[2])
        return !pcr_is_listed(two_letter_elements, name, false);
    return name[0] && strchr("CHONSFchonsf", name[0]) && name[1] == '1' &&
           consists_of(name + 1, DIGITS);
}

/* Fluent names a quantity of a species in words: net-rate-ch4, concentration-o2. */
static bool has_a_word_before(const char *name) {
    for (const char *part = name, *hyphen; (hyphen = strchr(part, '-')); part = hyphen + 1) {
        char word[LONGEST_SPECIES_NAME + 1] = "";
        memcpy(word, part, (size_t)(hyphen - part));
        if (hyphen - part >= 4 && consists_of(word, SMALL_LETTERS) &&
            !consists_of(word, "chonjvyq") &&
            !pcr_is_listed("cyclo trans ortho meta para tert methyl ethyl", word, false))
            return true;
    }
    return false;
}

static void capitalize(const char *name, char capitals[static LONGEST_SPECIES_NAME + 1]) {
    for (; *name; name++)
        *capitals++ = pcr_upper(*name);
    *capitals = '\0';
}

static double count_of(const pcr_composition *composition, const char *symbol) {
    int64_t e = 0;
    while (strcmp(pcr_element_symbol(e), symbol) != 0)
        e++;
    return composition->atoms[e];
}

/* The mass of a formula that ends at a mark. Counts that no molecule has, as in C4H612, are the
 * numbers of an isomer. Numbers after a hyphen may start before it too, as in C7H14O2-5. The
 * letters of rarer elements, such as I, P and K, are more often marks. */
static double mass_of_formula(const char *name) {
    enum { MOST_ATOMS = 99, MOST_OXYGEN = 8 };
    char formula[LONGEST_SPECIES_NAME + 1] = "";
    const char *rest = name + strcspn(name, "(*-");
    memcpy(formula, name, (size_t)(rest - name));
    pcr_composition found;
    if (!consists_of(formula, CAPITALS DIGITS) || !pcr_read_formula(formula, &found))
        return 0;
    double mass = 0;
    for (int64_t e = 0; e < PCR_N_ELEMENTS; e++) {
        const char *symbol = pcr_element_symbol(e);
        if (found.atoms[e] == 0)
            continue;
        if (found.atoms[e] > MOST_ATOMS || !pcr_is_listed("C H N O S Ar He Ne Cl", symbol, false))
            return 0;
        mass += found.atoms[e] * pcr_standard_atomic_mass(symbol);
    }
    const double oxygen = count_of(&found, "O");
    const bool is_group = rest[0] == '(' && rest[1] && strchr("CHO", rest[1]);
    const bool is_cut =
        rest[0] == '-' && (strspn(rest + 1, DIGITS) > 0 ? oxygen > 0 : strlen(rest) > 2);
    const bool is_possible =
        count_of(&found, "H") <= 2 * count_of(&found, "C") + count_of(&found, "N") + 3 &&
        oxygen <= MOST_OXYGEN;
    return is_possible && !is_group && !is_cut ? mass : 0;
}

double pcr_molar_mass(const char *name) {
    char capitals[LONGEST_SPECIES_NAME + 1];
    if (strlen(name) > LONGEST_SPECIES_NAME)
        return 0;
    capitalize(name, capitals);
    const char *formula = capitals, *hyphen = strchr(capitals, '-');
    if (hyphen && hyphen[1] == 'C' &&
        (hyphen == capitals + 1 || hyphen == capitals + strspn(capitals, DIGITS ",")))
        formula = hyphen + 1; /* T-CH2, 1,3-C4H6 */
    else if (name[0] && capitals[1] == 'C' &&
             ((name[0] >= 'a' && name[1] == 'C') ||
              (strchr("NISTPAC", capitals[0]) && strspn(capitals + 2, DIGITS) > 0)))
        formula++; /* nC7H16, IC8H18 */
    return mass_of_formula(formula);
}

bool pcr_is_species_name(const char *name) {
    if (strncmp(name, "Y_", 2) == 0) /* as Cantera writes mass fractions */
        name += 2;
    size_t length = 0;
    while (pcr_is_letter(name[length]) || is_count_or_mark(name[length]))
        length++;
    if (name[length] || length > LONGEST_SPECIES_NAME)
        return false;
    char capitals[LONGEST_SPECIES_NAME + 1] = "";
    capitalize(name, capitals);
    if (is_symbol(name) || has_a_word_before(name) || is_quantity_of_a_species(capitals))
        return false;
    return is_formula(capitals) || has_formula_inside(capitals) || is_line_notation(name) ||
           is_common_name(capitals) || is_numbered(name);
}
