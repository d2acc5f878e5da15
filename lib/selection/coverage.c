#include "selection/coverage.h"

#include "selection/graph/graph.h"

#include <inttypes.h>

static pcrem_status check_columns(const pcr_states *states, pcr_arena *arena) {
    const pcrem_mechanism *mechanism = states->mechanism;
    bool *reacts = PCR_TAKE(arena, bool, states->n_species);
    pcr_terms *participants = nullptr;
    PCR_TRY(pcr_list_participants(mechanism, arena, &participants));
    for (int64_t r = 0; r < mechanism->n_reactions; r++)
        for (int64_t i = 0; i < participants[r].count; i++)
            reacts[participants[r].items[i].species] |= participants[r].items[i].value != 0;
    int64_t n_missing = 0, first = 0;
    for (int64_t k = 0; k < states->n_species; k++)
        if (reacts[k] && states->columns[k] < 0 && n_missing++ == 0)
            first = k;
    if (n_missing == 0)
        return PCREM_OK;
    return PCR_FAIL(PCREM_ERR_DATA,
                    "the data lacks %" PRId64 " of the %" PRId64
                    " species of %s, such as '%s'; a selection needs every species that reacts",
                    n_missing, states->n_species, mechanism->path, mechanism->names.items[first]);
}

pcrem_status pcr_match_reacting_species(const pcrem_mechanism *mechanism,
                                        const pcrem_dataset *dataset, pcr_states **states) {
    pcr_states *matched = nullptr;
    PCR_TRY(pcr_states_match(mechanism, dataset, &matched));
    pcr_arena arena = {};
    const pcrem_status status = check_columns(matched, &arena);
    pcr_arena_free(&arena);
    return PCR_DELIVER(status, matched, states);
}
