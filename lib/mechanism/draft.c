#include "mechanism/draft.h"

#include "core/numbers.h"

#include <math.h>

bool pcr_terms_set(pcr_builder *builder, pcr_terms *terms, int64_t most, pcr_term term) {
    int64_t i = 0;
    while (i < terms->count && terms->items[i].species != term.species)
        i++;
    if (term.species < 0)
        return false;
    if (i == most)
        return PCR_FAULT(builder, "a list in this reaction has more than %d species", (int)most);
    terms->items[i] = term;
    terms->count += i == terms->count;
    return true;
}

bool pcr_draft_set_efficiency(pcr_builder *builder, pcr_draft *draft, const char *name,
                              double value) {
    if (draft->third_body == PCR_NO_THIRD_BODY || draft->collider >= 0)
        return PCR_FAULT(builder, "%s has an efficiency, but the equation has no M", name);
    if (value < 0)
        return PCR_FAULT(builder, "the efficiency of %s is negative", name);
    return pcr_terms_set(builder, &draft->reaction.efficiencies, PCR_MAX_EFFICIENCIES,
                         (pcr_term){pcr_builder_need_species(builder, name), value});
}

bool pcr_draft_add_plog(pcr_builder *builder, pcr_draft *draft, pcr_plog_entry entry) {
    int64_t i = draft->reaction.n_plog_entries;
    if (i == PCR_MAX_PLOG_ENTRIES)
        return PCR_FAULT(builder, "there are more than %d PLOG rates", PCR_MAX_PLOG_ENTRIES);
    if (entry.pressure <= 0)
        return PCR_FAULT(builder, "a PLOG pressure must be positive");
    for (; i > 0 && draft->plog[i - 1].pressure > entry.pressure; i--)
        draft->plog[i] = draft->plog[i - 1];
    draft->plog[i] = entry;
    draft->reaction.n_plog_entries++;
    return true;
}

bool pcr_draft_size_chebyshev(pcr_builder *builder, pcr_draft *draft, double n_temperatures,
                              double n_pressures) {
    const double counts[] = {n_temperatures, n_pressures};
    for (int i = 0; i < 2; i++)
        if (counts[i] < 1 || counts[i] > PCR_MAX_CHEBYSHEV_DEGREES || counts[i] != floor(counts[i]))
            return PCR_FAULT(builder, "a Chebyshev fit has from 1 to %d rows and columns",
                             PCR_MAX_CHEBYSHEV_DEGREES);
    draft->reaction.chebyshev.n_temperatures = (int64_t)n_temperatures;
    draft->reaction.chebyshev.n_pressures = (int64_t)n_pressures;
    return true;
}

/* Whether rates at one pressure have a positive sum. They are scaled so that none underflows. */
static bool is_positive(const pcr_plog_entry *entries, int64_t count, double temperature) {
    double logarithms[PCR_MAX_PLOG_ENTRIES], largest = -INFINITY, sum = 0;
    if (count == 1)
        return entries->rate.factor > 0;
    for (int64_t i = 0; i < count; i++) {
        const pcr_arrhenius rate = entries[i].rate;
        logarithms[i] = log(fabs(rate.factor)) + rate.exponent * log(temperature) -
                        rate.temperature / temperature;
        largest = fmax(largest, logarithms[i]);
    }
    for (int64_t i = 0; i < count; i++)
        sum += copysign(exp(logarithms[i] - largest), entries[i].rate.factor);
    return sum > 0;
}

static bool check_plog(pcr_builder *builder, const pcr_reaction *reaction) {
    static const double temperatures[] = {300, 500, 1000, 2000, 3000};
    const pcr_plog_entry *plog = reaction->plog;
    for (int64_t first = 0, end = 0; first < reaction->n_plog_entries; first = end) {
        while (end < reaction->n_plog_entries && plog[end].pressure == plog[first].pressure)
            end++;
        for (int64_t t = 0; t < PCR_COUNT(temperatures); t++)
            if (!is_positive(plog + first, end - first, temperatures[t]))
                return PCR_FAULT(builder,
                                 "the PLOG rate at %g atm and %g K is not positive, so its "
                                 "logarithm cannot be interpolated",
                                 plog[first].pressure / PCR_ATMOSPHERE, temperatures[t]);
    }
    return true;
}

static bool is_range(const double bounds[2]) {
    return bounds[0] > 0 && bounds[0] < bounds[1] && pcr_is_finite(bounds[1]);
}

static bool is_finite_rate(pcr_arrhenius rate) {
    return pcr_is_finite(rate.factor) && pcr_is_finite(rate.temperature);
}

/* Numbers are finite when read, but a change of units may overflow. */
static bool has_finite_rates(const pcr_draft *draft) {
    const pcr_reaction *reaction = &draft->reaction;
    bool finite = is_finite_rate(reaction->rate) && is_finite_rate(reaction->other_limit) &&
                  is_finite_rate(reaction->reverse_rate);
    for (int64_t i = 0; i < reaction->n_plog_entries; i++)
        finite =
            finite && is_finite_rate(draft->plog[i].rate) && pcr_is_finite(draft->plog[i].pressure);
    return finite && (reaction->kind != PCR_RATE_CHEBYSHEV || pcr_is_finite(draft->chebyshev[0]));
}

static bool check_rate(pcr_builder *builder, const pcr_draft *draft) {
    const pcr_reaction *reaction = &draft->reaction;
    const double *shape = reaction->shape;
    if (!has_finite_rates(draft))
        return PCR_FAULT(builder, "a rate parameter is too large");
    if (reaction->kind == PCR_RATE_CHEBYSHEV &&
        !(is_range(reaction->chebyshev.temperatures) && is_range(reaction->chebyshev.pressures)))
        return PCR_FAULT(builder, "the bounds of a Chebyshev fit must be positive and rise");
    if (pcr_has_falloff(reaction) && reaction->rate.factor * reaction->other_limit.factor < 0)
        return PCR_FAULT(builder, "the low- and high-pressure limits differ in sign");
    if (reaction->blending == PCR_SRI && (shape[2] < 0 || shape[3] < 0))
        return PCR_FAULT(builder, "the third and fourth SRI parameters must not be negative");
    if (!pcr_has_third_body(reaction) && reaction->efficiencies.count)
        return PCR_FAULT(builder,
                         "PLOG and Chebyshev rates take no efficiencies or named colliders");
    if (reaction->default_efficiency < 0)
        return PCR_FAULT(builder, "the default efficiency is negative");
    return check_plog(builder, reaction);
}

/* A zero in a divisor of Troe's or SRI's formula switches its term off, as a tiny one does. */
static void replace_zero_divisors(pcr_reaction *reaction) {
    for (int i = reaction->blending == PCR_TROE ? 1 : 2; i <= 2; i++)
        if (reaction->blending != PCR_LINDEMANN && fabs(reaction->shape[i]) < 1e-300)
            reaction->shape[i] = 1e-30;
}

bool pcr_draft_finish(pcr_builder *builder, pcr_draft *draft) {
    pcrem_mechanism *mechanism = builder->mechanism;
    pcr_reaction *reaction = &draft->reaction;
    builder->place = draft->place;
    if (mechanism->n_reactions == PCR_MAX_REACTIONS)
        return PCR_FAULT(builder, "there are more than %d reactions", PCR_MAX_REACTIONS);
    if (!check_rate(builder, draft))
        return false;
    replace_zero_divisors(reaction);
    if (!pcr_has_third_body(reaction))
        reaction->default_efficiency = 1;
    const pcr_reaction_entry entry = {pcr_reaction_copy(&mechanism->object.arena, reaction),
                                      draft->place, draft->is_duplicate};
    pcr_buffer_append(builder->entries, &entry, sizeof entry);
    mechanism->n_reactions++;
    return true;
}
