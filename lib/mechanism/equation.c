/* Reading an equation. Names may hold digits and signs, so the declared species decide where its
 * terms begin and end. */
#include "core/numbers.h"
#include "core/text.h"
#include "mechanism/draft.h"
#include "mechanism/scan.h"

enum { THIRD_BODY = -2, LONGEST_TERM = PCR_LONGEST_SPECIES_NAME + 64 };

static const char coefficient_characters[] = "0123456789.";

static int64_t find(const pcr_builder *builder, const char *name, const char *end) {
    const int64_t k = pcr_builder_find_species(builder, name, (size_t)(end - name));
    const bool is_exact = k >= 0 && *builder->mechanism->names.items[k] == *name;
    return end - name == 1 && (*name == 'M' || *name == 'm') && !is_exact ? THIRD_BODY : k;
}

static bool read_coefficient(const char *start, const char *end, double *coefficient) {
    char digits[LONGEST_TERM + 1] = {};
    memcpy(digits, start, (size_t)(end - start));
    return pcr_scan_numbers(digits, 1, coefficient) == 1 && *coefficient > 0;
}

/* Whether the text is a name, or a coefficient and a name. The longest name wins, as in 22-BTP. */
static bool match_term(const pcr_builder *builder, const char *start, const char *end,
                       pcr_term *term) {
    while (end > start && pcr_is_blank(end[-1]))
        end--;
    if (end - start > LONGEST_TERM)
        return false;
    *term = (pcr_term){find(builder, start, end), 1};
    if (term->species != -1 || !strchr(coefficient_characters, *start))
        return term->species != -1;
    for (const char *name = start + 1; name < end; name++) {
        term->species = find(builder, name, end);
        if (term->species >= 0 && read_coefficient(start, name, &term->value))
            return true;
    }
    return false;
}

/* The end of the longest term that starts here and leaves no lone '+'; null if there is none. */
static char *find_term(const pcr_builder *builder, char *start, pcr_term *term) {
    char *found = nullptr;
    for (char *end = start + 1; end[-1] && end - start <= 2 * (int64_t)LONGEST_TERM; end++) {
        pcr_term candidate;
        if ((!*end || (*end == '+' && end[1])) && match_term(builder, start, end, &candidate)) {
            *term = candidate;
            found = end;
        }
    }
    return found;
}

/* Report a term that is not known, and return what follows it. */
static char *skip_unknown(pcr_builder *builder, char *text) {
    char *term = pcr_trim(strsep(&text, "+")), *name = term + strspn(term, coefficient_characters);
    name = pcr_is_blank(*name) || pcr_is_letter(*name) ? pcr_skip_blanks(name) : term;
    if (!*term)
        pcr_builder_fault(builder, "a species is missing beside a '+' or the arrow");
    else if (strpbrk(name, PCR_BLANKS) || pcr_builder_need_species(builder, name) >= 0)
        pcr_builder_fault(builder, "'%s' is not a term such as 'O2' or '0.5 O2'", term);
    return text;
}

typedef struct {
    pcr_terms *terms;
    int64_t n_plus_m, collider; /* the latter is -1 without brackets */
} side;

static bool read_side(pcr_builder *builder, char *text, side *into) {
    const int64_t n_faults = builder->n_faults;
    const char *collider = pcr_cut_collider(pcr_trim(text));
    into->collider = collider ? find(builder, collider, collider + strlen(collider)) : -1;
    if (collider && into->collider == -1)
        pcr_builder_need_species(builder, collider);
    for (text = pcr_trim(text); text;) {
        pcr_term term = {};
        char *end = find_term(builder, pcr_skip_blanks(text), &term);
        text = !end ? skip_unknown(builder, text) : *end ? end + 1 : nullptr;
        if (end && term.species == THIRD_BODY) {
            into->n_plus_m++;
        } else if (end) {
            term.value += pcr_terms_find(*into->terms, term.species, 0);
            pcr_terms_set(builder, into->terms, PCR_MAX_TERMS, term);
        }
    }
    if (builder->n_faults == n_faults && into->terms->count == 0)
        return PCR_FAULT(builder, "a side of the equation has no species");
    return builder->n_faults == n_faults;
}

/* Cut at =, <=>, =>, <-> or ->, and return the products; null if there is no single arrow. */
static char *cut_arrow(char *text, pcr_reversal *reversal) {
    char *shaft = strchr(text, '=');
    shaft = shaft ? shaft : strstr(text, "->");
    if (!shaft || strchr(shaft + 1, '='))
        return nullptr;
    const bool points_left = shaft > text && shaft[-1] == '<', points_right = shaft[1] == '>';
    *reversal = points_right && !points_left ? PCR_IRREVERSIBLE : PCR_REVERSE_BY_EQUILIBRIUM;
    *(shaft - points_left) = '\0';
    return points_left && !points_right ? nullptr : shaft + 1 + points_right;
}

static bool set_third_body(pcr_builder *builder, pcr_draft *draft, side left, side right) {
    pcr_reaction *reaction = &draft->reaction;
    if (left.n_plus_m != right.n_plus_m || left.collider != right.collider ||
        left.n_plus_m + (left.collider != -1) > 1)
        return PCR_FAULT(builder, "a third body must be on both sides, once and in the same form");
    draft->third_body = left.n_plus_m         ? PCR_PLUS_M
                        : left.collider != -1 ? PCR_BRACKETED
                                              : PCR_NO_THIRD_BODY;
    draft->collider = pcr_max(left.collider, -1);
    if (draft->third_body != PCR_NO_THIRD_BODY)
        reaction->kind = left.n_plus_m ? PCR_RATE_THREE_BODY : PCR_RATE_FALLOFF;
    reaction->default_efficiency = draft->collider < 0;
    if (draft->collider >= 0)
        draft->efficiencies[reaction->efficiencies.count++] = (pcr_term){draft->collider, 1};
    return true;
}

static pcr_terms copy_terms(pcr_terms terms, pcr_term *items) {
    memcpy(items, terms.items, (size_t)terms.count * sizeof *items);
    return (pcr_terms){terms.count, items};
}

bool pcr_draft_begin(pcr_builder *builder, pcr_draft *draft, char *equation) {
    pcr_reaction *reaction = &draft->reaction;
    *reaction = (pcr_reaction){.reactants.items = draft->reactants,
                               .products.items = draft->products,
                               .efficiencies.items = draft->efficiencies,
                               .plog = draft->plog,
                               .chebyshev.coefficients = draft->chebyshev};
    draft->place = builder->place;
    draft->is_duplicate = false;
    char *products = cut_arrow(equation, &reaction->reversal);
    if (!products)
        return PCR_FAULT(builder, "an equation needs one arrow: =, <=> or =>");
    side left = {.terms = &reaction->reactants}, right = {.terms = &reaction->products};
    const bool has_left = read_side(builder, equation, &left);
    if (!read_side(builder, products, &right) || !has_left)
        return false;
    reaction->forward_orders = copy_terms(reaction->reactants, draft->forward_orders);
    reaction->reverse_orders = copy_terms(reaction->products, draft->reverse_orders);
    return set_third_body(builder, draft, left, right);
}
