#include "topology/equation.h"

#include "core/numbers.h"
#include "core/text.h"
#include "mechanism/scan.h"

#include <math.h>

/* Published coefficients are rounded, so the sides may differ by this share of an element. */
constexpr double imbalance_allowed = 1e-4;

typedef struct {
    const pcr_declarations *declared;
    pcr_equation *equation;
    pcr_composition atoms;
    bool has_species, has_third_body;
} side;

/* The length of the coefficient that starts a term: 2, 0.5, 1/2 or none. The digits of 1-C4H8 and
 * 1,3-C4H6 belong to the name. */
static size_t read_coefficient(const char *term, double *coefficient) {
    const char *rest = term;
    double numerator = 1, denominator = 1;
    *coefficient = 1;
    if (!pcr_read_decimal(&rest, &numerator) || *rest == '-' || *rest == ',')
        return 0;
    if (*rest == '/') {
        rest++;
        if (!pcr_read_decimal(&rest, &denominator) || denominator == 0)
            return 0;
    }
    *coefficient = numerator / denominator;
    return (size_t)(rest - term);
}

static pcrem_status note_species(pcr_equation *equation, const char *name) {
    if (pcr_names_find((pcr_names){equation->n_species, equation->species}, name) >= 0)
        return PCREM_OK;
    if (equation->n_species == PCR_MAX_REACTION_SPECIES)
        return PCR_FAIL(PCREM_ERR_FORMAT, "a reaction may have at most %d species",
                        PCR_MAX_REACTION_SPECIES);
    equation->species[equation->n_species++] = name;
    return PCREM_OK;
}

static pcrem_status add_species(side *into, double coefficient, const char *name) {
    const int64_t declared = pcr_names_find(into->declared->names, name);
    pcr_composition composition;
    if (declared >= 0) {
        composition = into->declared->compositions[declared];
    } else if (pcr_equal_ignoring_case(name, "M")) {
        into->has_third_body = true;
        return PCREM_OK;
    } else if (!pcr_read_species_name(name, &composition)) {
        return PCR_FAIL(PCREM_ERR_FORMAT,
                        "'%s' is not a formula; if it is a name, declare it on an earlier line as "
                        "'species %s = FORMULA'",
                        name, name);
    }
    into->has_species = true;
    pcr_composition_add(&into->atoms, coefficient, &composition);
    return note_species(into->equation, name);
}

static pcrem_status read_term(side *into, const char *term) {
    double coefficient = 1;
    const bool is_declared = pcr_names_find(into->declared->names, term) >= 0;
    const size_t length = is_declared ? 0 : read_coefficient(term, &coefficient);
    const char *name = term + length + strspn(term + length, " *");
    if (!*name)
        return PCR_FAIL(PCREM_ERR_FORMAT, "a species is missing beside a '+' or the arrow");
    if (strchr(name, ' ') || coefficient == 0)
        return PCR_FAIL(PCREM_ERR_FORMAT,
                        "'%s' is not a term such as 'O2' or '0.5 O2'; '+' joins terms, ':' ends a "
                        "label and '#' starts a comment",
                        term);
    pcr_buffer_print(into->equation->text, "%.*s%s%s", (int)length, term, length ? " " : "", name);
    return add_species(into, coefficient, name);
}

static pcrem_status read_side(side *into, char *text) {
    pcrem_buffer *regular = into->equation->text;
    const char *collider = pcr_cut_collider(pcr_trim(text));
    for (char *term; (term = strsep(&text, "+"));) {
        PCR_TRY(read_term(into, pcr_trim(term)));
        pcr_buffer_print(regular, "%s", text ? " + " : "");
    }
    if (collider) {
        into->has_third_body = true;
        pcr_buffer_print(regular, " (+%s)", collider);
    }
    if (!into->has_species)
        return PCR_FAIL(PCREM_ERR_FORMAT, "a side has no species");
    return PCREM_OK;
}

/* Cut the text at its arrow: ->, =>, =, <->, <=>, or one of these with a longer shaft. */
static pcrem_status cut_at_arrow(char *text, char **products, bool *is_reversible) {
    char *start = strpbrk(text, "<=>");
    while (start && start > text && start[-1] == '-')
        start--;
    if (!start || *start == '>')
        return PCR_FAIL(PCREM_ERR_FORMAT, "'%s' has no arrow, such as '->'", text);
    char *end = start + (*start == '<');
    end += strspn(end, "-=");
    const bool points_right = *end == '>', points_left = *start == '<';
    *products = end + points_right;
    *is_reversible = points_left || !points_right;
    *start = '\0';
    if (points_left && !points_right)
        return PCR_FAIL(PCREM_ERR_FORMAT, "the arrow points left");
    if (strpbrk(*products, "<=>"))
        return PCR_FAIL(PCREM_ERR_FORMAT, "there is more than one arrow; write a reaction a line");
    return PCREM_OK;
}

static pcrem_status check_balance(const side *left, const side *right) {
    for (int64_t e = 0; e < PCR_N_ELEMENTS; e++) {
        const double before = left->atoms.atoms[e], after = right->atoms.atoms[e];
        if (fabs(before - after) > imbalance_allowed * pcr_greater(before, after))
            return PCR_FAIL(PCREM_ERR_FORMAT,
                            "'%s' is unbalanced in %s: %g on the left, %g on the right",
                            left->equation->text->data, pcr_element_symbol(e), before, after);
    }
    if (left->has_third_body != right->has_third_body)
        return PCR_FAIL(PCREM_ERR_FORMAT, "'%s' has a third body on one side only",
                        left->equation->text->data);
    return PCREM_OK;
}

pcrem_status pcr_read_equation(char *text, const pcr_declarations *declared,
                               pcr_equation *equation) {
    side left = {.declared = declared, .equation = equation}, right = left;
    char *products = nullptr;
    bool is_reversible = false;
    equation->n_species = 0;
    pcr_buffer_clear(equation->text);
    PCR_TRY(cut_at_arrow(text, &products, &is_reversible));
    PCR_TRY(read_side(&left, text));
    pcr_buffer_print(equation->text, " %s ", is_reversible ? "<=>" : "->");
    PCR_TRY(read_side(&right, products));
    PCR_TRY(pcr_buffer_check(equation->text));
    return check_balance(&left, &right);
}
