/* What readers, writers and restrictions need to know about one reaction. */
#include "core/numbers.h"
#include "core/text.h"
#include "mechanism/mechanism.h"

#include <float.h>
#include <math.h>

double pcr_terms_find(pcr_terms terms, int64_t species, double absent) {
    for (int64_t i = 0; i < terms.count; i++)
        if (terms.items[i].species == species)
            return terms.items[i].value;
    return absent;
}

bool pcr_terms_equal(pcr_terms a, pcr_terms b) {
    bool equal = a.count == b.count;
    for (int64_t i = 0; equal && i < a.count; i++)
        equal = pcr_terms_find(b, a.items[i].species, NAN) == a.items[i].value;
    return equal;
}

int64_t pcr_named_collider(const pcr_reaction *reaction) {
    const bool is_named = pcr_has_falloff(reaction) && reaction->default_efficiency == 0 &&
                          reaction->efficiencies.count == 1 &&
                          reaction->efficiencies.items[0].value == 1;
    return is_named ? reaction->efficiencies.items[0].species : -1;
}

int pcr_shape_count(const pcr_reaction *reaction) {
    if (reaction->blending == PCR_TROE)
        return reaction->shape[3] == 0 ? 3 : 4;
    return reaction->blending == PCR_SRI ? 5 : 0;
}

static double sum_of(pcr_terms terms) {
    double sum = 0;
    for (int64_t i = 0; i < terms.count; i++)
        sum += terms.items[i].value;
    return sum;
}

pcr_total_orders pcr_reaction_total_orders(const pcr_reaction *reaction) {
    const double forward = sum_of(reaction->forward_orders);
    const double third_body = reaction->kind == PCR_RATE_THREE_BODY;
    /* A chemically activated reaction's low-pressure limit does not multiply M. */
    return (pcr_total_orders){forward + third_body,
                              forward + (reaction->kind == PCR_RATE_ACTIVATED ? -1 : 1),
                              sum_of(reaction->reverse_orders) + third_body};
}

void pcr_reaction_split(const pcr_reaction *reaction, pcr_reaction halves[2]) {
    halves[0] = halves[1] = *reaction;
    halves[1].reactants = reaction->products;
    halves[1].products = reaction->reactants;
    halves[1].forward_orders = reaction->reverse_orders;
    halves[1].rate = reaction->reverse_rate;
    for (int i = 0; i < 2; i++) {
        halves[i].reversal = PCR_IRREVERSIBLE;
        halves[i].reverse_orders = halves[i].products;
    }
}

static void *copy_items(pcr_arena *arena, const void *items, int64_t count, size_t size) {
    return count ? pcr_arena_copy(arena, items, count, size) : nullptr;
}

pcr_reaction pcr_reaction_copy(pcr_arena *arena, const pcr_reaction *reaction) {
    enum { N_LISTS = 5 };
    pcr_reaction copy = *reaction;
    pcr_terms *const lists[N_LISTS] = {&copy.reactants, &copy.products, &copy.forward_orders,
                                       &copy.reverse_orders, &copy.efficiencies};
    int64_t n_terms = 0;
    for (int i = 0; i < N_LISTS; i++)
        n_terms += lists[i]->count;
    pcr_term *terms = PCR_TAKE(arena, pcr_term, n_terms);
    for (int i = 0; terms && i < N_LISTS; i++) {
        for (int64_t t = 0; t < lists[i]->count; t++)
            terms[t] = lists[i]->items[t];
        lists[i]->items = terms;
        terms += lists[i]->count;
    }
    pcr_chebyshev *fit = &copy.chebyshev;
    copy.plog = copy_items(arena, copy.plog, copy.n_plog_entries, sizeof *copy.plog);
    fit->coefficients = copy_items(arena, fit->coefficients, fit->n_temperatures * fit->n_pressures,
                                   sizeof(double));
    return copy;
}

void pcr_print_exactly(pcrem_buffer *text, double number, double unit) {
    static const int precisions[] = {6, 10, 15, 16, 17}; /* the first gives 1e+14 its exponent */
    const double round_off = unit == 1 ? 0 : 4 * DBL_EPSILON;
    char digits[32];
    for (int i = 0; i < PCR_COUNT(precisions); i++) {
        pcr_format(digits, sizeof digits, "%.*g", precisions[i], number == 0 ? 0 : number / unit);
        if (fabs(pcr_strtod(digits, nullptr) * unit - number) <= round_off * fabs(number))
            break;
    }
    /* YAML 1.1 takes 1e+20 for a word, and 1.0e+20 for a number. */
    const int mantissa = (int)strcspn(digits, ".e");
    pcr_buffer_print(text, "%.*s%s%s", mantissa, digits, digits[mantissa] == 'e' ? ".0" : "",
                     digits + mantissa);
}

static void print_side(pcrem_buffer *text, pcr_names names, const pcr_reaction *reaction,
                       pcr_terms side, const char *gap) {
    for (int64_t i = 0; i < side.count; i++) {
        const char *name = names.items[side.items[i].species];
        if (i > 0)
            pcr_buffer_print(text, "%s+%s", gap, gap);
        if (side.items[i].value != 1)
            pcr_print_exactly(text, side.items[i].value, 1);
        pcr_buffer_print(text, "%s%s", side.items[i].value != 1 ? gap : "", name);
    }
    const int64_t collider = pcr_named_collider(reaction);
    if (reaction->kind == PCR_RATE_THREE_BODY)
        pcr_buffer_print(text, "%s+%sM", gap, gap);
    else if (pcr_has_falloff(reaction))
        pcr_buffer_print(text, "%s(+%s)", gap, collider >= 0 ? names.items[collider] : "M");
}

void pcr_print_equation(pcrem_buffer *text, pcr_names names, const pcr_reaction *reaction,
                        const char *gap) {
    print_side(text, names, reaction, reaction->reactants, gap);
    pcr_buffer_print(text, "%s%s%s", gap, reaction->reversal == PCR_IRREVERSIBLE ? "=>" : "<=>",
                     gap);
    print_side(text, names, reaction, reaction->products, gap);
}
