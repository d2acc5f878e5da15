#include "mechanism/review.h"

#include "core/numbers.h"
#include "mechanism/twins.h"

#include <inttypes.h>
#include <math.h>

/* Published coefficients are rounded, so the sides may differ by this share of their atoms. */
constexpr double imbalance_allowed = 1e-4;

static void weigh_species(pcr_builder *builder) {
    const pcrem_mechanism *mechanism = builder->mechanism;
    for (int64_t k = 0; k < mechanism->names.count; k++) {
        pcr_species *species = &mechanism->species[k];
        for (int64_t e = 0; e < mechanism->elements.count; e++)
            species->molar_mass += species->atoms[e] * mechanism->atomic_masses[e];
        builder->place = builder->declarations[k];
        /* The readers report missing and faulty thermodynamic data. */
        if (species->n_ranges && !(species->molar_mass > 0 && pcr_is_finite(species->molar_mass)))
            pcr_builder_fault(builder, "%s has no mass; check its elements",
                              mechanism->names.items[k]);
    }
}

/* NaN if a species' composition is unknown, which is a fault already. */
static double count_atoms(const pcrem_mechanism *mechanism, pcr_terms side, int64_t element) {
    double count = 0;
    for (int64_t i = 0; i < side.count; i++) {
        const pcr_species *species = &mechanism->species[side.items[i].species];
        count += species->n_ranges ? side.items[i].value * species->atoms[element] : NAN;
    }
    return count;
}

static void check_balance(pcr_builder *builder, const pcr_reaction *reaction, pcrem_buffer *text) {
    const pcrem_mechanism *mechanism = builder->mechanism;
    for (int64_t e = 0; e < mechanism->elements.count; e++) {
        const double left = count_atoms(mechanism, reaction->reactants, e);
        const double right = count_atoms(mechanism, reaction->products, e);
        if (fabs(left - right) > imbalance_allowed * (fabs(left) + fabs(right))) {
            pcr_buffer_clear(text);
            pcr_print_equation(text, mechanism->names, reaction, " ");
            pcr_builder_fault(builder, "'%s' is unbalanced in %s: %g on the left, %g on the right",
                              text->data, mechanism->elements.items[e], left, right);
            return;
        }
    }
}

static pcrem_status check_reactions(pcr_builder *builder, const pcr_reaction_entry *entries,
                                    pcrem_buffer *text) {
    const pcrem_mechanism *mechanism = builder->mechanism;
    int64_t *twins = nullptr;
    PCR_TRY(pcr_find_twins(mechanism, PCR_SAME_FORM_OF_RATE, &builder->scratch, &twins));
    for (int64_t r = 0; r < mechanism->n_reactions; r++) {
        builder->place = entries[r].place;
        check_balance(builder, &mechanism->reactions[r], text);
        const int64_t twin = twins[r];
        /* A pair that both lack the mark is reported once. */
        if (twin >= 0 && !entries[r].is_duplicate && (twin < r || entries[twin].is_duplicate))
            pcr_builder_fault(builder,
                              "this reaction repeats that of line %" PRId64
                              "; mark both as duplicates if their rates should add",
                              entries[twin].place.line);
    }
    return PCREM_OK;
}

static bool is_reverse_of(const pcr_reaction *second, const pcr_reaction *first) {
    return first->reversal == PCR_IRREVERSIBLE && second->reversal == PCR_IRREVERSIBLE &&
           first->kind == second->kind && second->rate.factor != 0 &&
           (first->kind == PCR_RATE_ELEMENTARY || first->kind == PCR_RATE_THREE_BODY) &&
           pcr_terms_equal(first->reactants, second->products) &&
           pcr_terms_equal(first->products, second->reactants) &&
           first->default_efficiency == second->default_efficiency &&
           pcr_terms_equal(first->efficiencies, second->efficiencies);
}

/* Cantera's YAML has a REV reaction as such a pair. Methods that weigh net rates need it whole. */
static void merge_reverse_pairs(pcrem_mechanism *mechanism) {
    int64_t count = 0;
    for (int64_t r = 0; r < mechanism->n_reactions; r++) {
        const pcr_reaction *next = &mechanism->reactions[r];
        pcr_reaction *last = &mechanism->reactions[pcr_max(count - 1, 0)];
        if (count > 0 && is_reverse_of(next, last)) {
            last->reversal = PCR_REVERSE_GIVEN;
            last->reverse_rate = next->rate;
            last->reverse_orders = next->forward_orders;
        } else {
            mechanism->reactions[count++] = *next;
        }
    }
    mechanism->n_reactions = count;
}

static pcrem_status review_reactions(pcr_builder *builder, pcrem_buffer *text) {
    pcrem_mechanism *mechanism = builder->mechanism;
    pcr_arena *arena = &mechanism->object.arena;
    const pcr_reaction_entry *entries = (const void *)builder->entries->data;
    mechanism->reactions = PCR_TAKE(arena, pcr_reaction, mechanism->n_reactions);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t r = 0; r < mechanism->n_reactions; r++)
        mechanism->reactions[r] = entries[r].reaction;
    PCR_TRY(check_reactions(builder, entries, text));
    merge_reverse_pairs(mechanism);
    for (int64_t r = 0; r < mechanism->n_reactions; r++) {
        pcr_buffer_clear(text);
        pcr_print_equation(text, mechanism->names, &mechanism->reactions[r], " ");
        PCR_TRY(pcr_buffer_check(text));
        mechanism->reactions[r].equation = pcr_arena_string(arena, text->data);
    }
    return PCREM_OK;
}

pcrem_status pcr_review(pcr_builder *builder) {
    builder->place = (pcr_place){builder->mechanism->path, 0};
    if (builder->mechanism->names.count == 0 && builder->n_faults == 0)
        pcr_builder_fault(builder, "there are no species");
    weigh_species(builder);
    pcrem_buffer *text = nullptr;
    PCR_TRY(pcr_buffer_create(&text));
    const pcrem_status status = review_reactions(builder, text);
    pcr_release(text);
    return status;
}
