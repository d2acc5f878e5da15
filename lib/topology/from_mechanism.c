/* A mechanism's reactions as a topology. */
#include "mechanism/mechanism.h"
#include "topology/topology.h"

#include <inttypes.h>

/* Add the species of a side that the reaction makes or uses up; a mere collider is neither. */
static void add_changed(pcr_arena *arena, const pcrem_mechanism *mechanism, pcr_terms side,
                        pcr_terms other, pcr_names *species) {
    for (const pcr_term *term = side.items; term < side.items + side.count; term++)
        if (term->value > pcr_terms_find(other, term->species, 0))
            species->items[species->count++] =
                pcr_arena_string(arena, mechanism->names.items[term->species]);
}

static pcrem_status fill(const pcrem_mechanism *mechanism, pcrem_topology *topology) {
    pcr_arena *arena = &topology->object.arena;
    topology->may_exceed_state = true;
    topology->labels =
        (pcr_names){mechanism->n_reactions, PCR_TAKE(arena, const char *, mechanism->n_reactions)};
    topology->reactions = PCR_TAKE(arena, pcr_global_reaction, mechanism->n_reactions);
    for (int64_t r = 0; r < mechanism->n_reactions; r++) {
        const pcr_reaction *reaction = &mechanism->reactions[r];
        pcr_names species = {
            0, PCR_TAKE(arena, const char *, reaction->reactants.count + reaction->products.count)};
        PCR_TRY(pcr_arena_check(arena));
        add_changed(arena, mechanism, reaction->reactants, reaction->products, &species);
        add_changed(arena, mechanism, reaction->products, reaction->reactants, &species);
        topology->labels.items[r] = pcr_arena_print(arena, "%" PRId64, r + 1);
        topology->reactions[r] =
            (pcr_global_reaction){pcr_arena_string(arena, reaction->equation), species};
    }
    return pcr_arena_check(arena);
}

pcrem_status pcrem_topology_from_mechanism(const pcrem_mechanism *mechanism,
                                           pcrem_topology **topology) {
    PCR_NEED_OUTPUT(topology);
    PCR_NEED(mechanism);
    if (mechanism->n_reactions == 0)
        return PCR_FAIL(PCREM_ERR_DATA, "%s: there are no reactions", mechanism->path);
    pcrem_topology *made = pcr_object_new(sizeof *made, nullptr);
    if (!made)
        return PCR_FAIL_MEMORY();
    const pcrem_status status = fill(mechanism, made);
    return PCR_DELIVER(status, made, topology);
}
