/* The part of a mechanism that a set of species spans. */
#include "mechanism/mechanism.h"

#include <inttypes.h>

/* `places` has each species' index in the restriction, or -1. */
static pcrem_status place_species(const pcrem_mechanism *whole, pcr_names kept, int64_t *places) {
    for (int64_t i = 0; i < kept.count; i++) {
        if (!kept.items[i])
            return PCR_FAIL(PCREM_ERR_ARGUMENT, "name %" PRId64 " is null", i);
        const int64_t k = pcr_names_find(whole->names, kept.items[i]);
        if (k < 0)
            return PCR_FAIL(PCREM_ERR_ARGUMENT, "%s has no species '%s'; the nearest is '%s'",
                            whole->path, kept.items[i],
                            pcr_names_nearest(whole->names, kept.items[i]));
        places[k] = 1;
    }
    for (int64_t k = 0, count = 0; k < whole->names.count; k++)
        places[k] = places[k] ? count++ : -1;
    return PCREM_OK;
}

static void keep_species(const pcrem_mechanism *whole, const int64_t *places,
                         pcrem_mechanism *part) {
    pcr_arena *arena = &part->object.arena;
    for (int64_t k = 0; k < whole->names.count; k++) {
        if (places[k] < 0)
            continue;
        pcr_species species = whole->species[k];
        species.atoms = pcr_arena_copy(arena, species.atoms, whole->elements.count, sizeof(double));
        species.ranges =
            pcr_arena_copy(arena, species.ranges, species.n_ranges, sizeof *species.ranges);
        part->species[places[k]] = species;
        part->names.items[part->names.count++] = pcr_arena_string(arena, whole->names.items[k]);
    }
}

static bool keeps_all(pcr_terms terms, const int64_t *places) {
    for (int64_t i = 0; i < terms.count; i++)
        if (places[terms.items[i].species] < 0)
            return false;
    return true;
}

static bool keeps_a_collider(const pcr_reaction *reaction, const int64_t *places) {
    const pcr_terms listed = reaction->efficiencies;
    for (int64_t i = 0; i < listed.count; i++)
        if (places[listed.items[i].species] >= 0 && listed.items[i].value != 0)
            return true;
    return !pcr_has_third_body(reaction) || reaction->default_efficiency != 0;
}

static void renumber(pcr_terms *terms, const int64_t *places) {
    int64_t count = 0;
    for (int64_t i = 0; i < terms->count; i++)
        if (places[terms->items[i].species] >= 0)
            terms->items[count++] =
                (pcr_term){places[terms->items[i].species], terms->items[i].value};
    terms->count = count;
}

static pcrem_status keep_reaction(const pcr_reaction *reaction, const int64_t *places,
                                  pcrem_mechanism *part) {
    if (!keeps_all(reaction->reactants, places) || !keeps_all(reaction->products, places) ||
        !keeps_all(reaction->forward_orders, places) ||
        !keeps_all(reaction->reverse_orders, places) || !keeps_a_collider(reaction, places))
        return PCREM_OK;
    pcr_arena *arena = &part->object.arena;
    pcr_reaction copy = pcr_reaction_copy(arena, reaction);
    copy.equation = pcr_arena_string(arena, reaction->equation);
    PCR_TRY(pcr_arena_check(arena));
    renumber(&copy.reactants, places);
    renumber(&copy.products, places);
    renumber(&copy.forward_orders, places);
    renumber(&copy.reverse_orders, places);
    renumber(&copy.efficiencies, places);
    part->reactions[part->n_reactions++] = copy;
    return PCREM_OK;
}

static pcrem_status fill(const pcrem_mechanism *whole, pcr_names kept, pcrem_mechanism *part) {
    pcr_arena *arena = &part->object.arena;
    int64_t *places = PCR_TAKE(arena, int64_t, whole->names.count);
    part->path = pcr_arena_string(arena, whole->path);
    for (int i = 0; i < 2; i++)
        part->databases[i] =
            whole->databases[i] ? pcr_arena_string(arena, whole->databases[i]) : nullptr;
    part->elements = pcr_names_copy(arena, whole->elements);
    part->atomic_masses =
        pcr_arena_copy(arena, whole->atomic_masses, whole->elements.count, sizeof(double));
    part->names.items = PCR_TAKE(arena, const char *, whole->names.count);
    part->species = PCR_TAKE(arena, pcr_species, whole->names.count);
    part->reactions = PCR_TAKE(arena, pcr_reaction, whole->n_reactions);
    PCR_TRY(pcr_arena_check(arena));
    PCR_TRY(place_species(whole, kept, places));
    keep_species(whole, places, part);
    for (int64_t r = 0; r < whole->n_reactions; r++)
        PCR_TRY(keep_reaction(&whole->reactions[r], places, part));
    return pcr_arena_check(arena);
}

pcrem_status pcrem_mechanism_restrict(const pcrem_mechanism *mechanism, int64_t n_names,
                                      const char *const *names, pcrem_mechanism **restricted) {
    PCR_NEED_OUTPUT(restricted);
    PCR_NEED(mechanism);
    if (n_names < 1)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "a restriction must keep at least one species");
    PCR_NEED(names);
    pcrem_mechanism *part = pcr_object_new(sizeof *part, nullptr);
    if (!part)
        return PCR_FAIL_MEMORY();
    const pcrem_status status = fill(mechanism, (pcr_names){n_names, (const char **)names}, part);
    return PCR_DELIVER(status, part, restricted);
}
