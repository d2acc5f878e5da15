/* Which reactions a candidate closes directly. */
#include "core/buffer.h"
#include "core/table.h"
#include "topology/candidate.h"
#include "topology/topology.h"

/* List the retrieved species of a reaction, separated by spaces. */
static pcrem_status list_needs(const pcrem_topology *topology, int64_t reaction,
                               const pcrem_candidate *candidate, pcrem_buffer *needs) {
    const pcr_names species = topology->reactions[reaction].species;
    const pcr_names variables = candidate->sensitivity->pca->variables;
    pcr_buffer_clear(needs);
    for (int64_t i = 0; i < species.count; i++) {
        const int64_t k = pcr_names_find(variables, species.items[i]);
        if (k < 0)
            return PCR_FAIL(PCREM_ERR_DATA,
                            "reaction %s has '%s', which is not a variable of the state; the "
                            "nearest is '%s'",
                            topology->labels.items[reaction], species.items[i],
                            pcr_names_nearest(variables, species.items[i]));
        if (!candidate->is_retained[k])
            pcr_buffer_print(needs, "%s%s", needs->size ? " " : "", variables.items[k]);
    }
    return pcr_buffer_check(needs);
}

static bool is_within_state(pcr_names species, const pcrem_candidate *candidate) {
    for (int64_t i = 0; i < species.count; i++)
        if (pcr_names_find(candidate->sensitivity->pca->variables, species.items[i]) < 0)
            return false;
    return true;
}

static pcrem_status add_reactions(const pcrem_topology *topology, const pcrem_candidate *candidate,
                                  pcrem_buffer *needs, pcrem_table *table) {
    int64_t n_added = 0;
    for (int64_t r = 0; r < topology->labels.count; r++) {
        if (candidate && topology->may_exceed_state &&
            !is_within_state(topology->reactions[r].species, candidate))
            continue;
        n_added++;
        if (candidate)
            PCR_TRY(list_needs(topology, r, candidate, needs));
        pcr_table_add_text(table, topology->labels.items[r]);
        pcr_table_add_text(table, topology->reactions[r].equation);
        pcr_table_add_text(table, needs->size ? "ann" : "direct");
        pcr_table_add_text(table, needs->data);
    }
    return n_added ? PCREM_OK
                   : PCR_FAIL(PCREM_ERR_DATA, "no reaction of the mechanism has all its species "
                                              "among the variables of the state");
}

pcrem_status pcrem_topology_classify(const pcrem_topology *topology,
                                     const pcrem_candidate *candidate, pcrem_table **table) {
    PCR_NEED_OUTPUT(table);
    PCR_NEED(topology);
    pcrem_buffer *needs = nullptr;
    PCR_TRY(pcr_buffer_create(&needs));
    pcrem_table *made = pcr_table_new("label equation closure needs", "");
    const pcrem_status status = add_reactions(topology, candidate, needs, made);
    pcr_release(needs);
    if (status == PCREM_OK)
        return pcr_table_finish(made, table);
    pcr_release(made);
    return status;
}
