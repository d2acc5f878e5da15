#include "selection/graph/tracing.h"

#include "core/numbers.h"
#include "core/text.h"

/* Each element that is traced by default, and where it ends if no target holds it. */
static const struct {
    const char *element, *product;
} usual[] = {{"C", "CO2"}, {"H", "H2O"}, {"O", nullptr}};

static pcrem_status choose_elements(const pcr_graph_query *query, pcr_arena *arena, int64_t *count,
                                    int64_t **elements) {
    const pcr_names known = query->mechanism->elements;
    PCR_TRY(pcr_names_resolve(arena, pcr_option_text(query->options, PCR_OPTION_ELEMENTS), known,
                              "option elements", PCREM_ERR_ARGUMENT, count, elements));
    if (*count > 0)
        return PCREM_OK;
    *elements = PCR_TAKE(arena, int64_t, PCR_COUNT(usual));
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t i = 0; i < PCR_COUNT(usual); i++)
        if (pcr_names_find(known, usual[i].element) >= 0)
            (*elements)[(*count)++] = pcr_names_find(known, usual[i].element);
    return PCREM_OK;
}

static int64_t usual_product(const pcrem_mechanism *mechanism, int64_t element) {
    for (int64_t i = 0; i < PCR_COUNT(usual); i++)
        if (usual[i].product &&
            pcr_equal_ignoring_case(usual[i].element, mechanism->elements.items[element]))
            return pcr_names_find(mechanism->names, usual[i].product);
    return -1;
}

/* For each species, the sets whose pathways of an element end there. */
static void mark_ends(const pcr_graph_query *query, pcr_species_set fuel, int64_t element,
                      pcr_set_mask *ends) {
    const int64_t product = usual_product(query->mechanism, element);
    for (int64_t set = 0; set < query->targets.count; set++) {
        const pcr_species_set targets = query->targets.items[set];
        bool has_end = false;
        for (const int64_t *k = targets.items; k < targets.items + targets.count; k++) {
            if (query->mechanism->species[*k].atoms[element] > 0 && !pcr_set_has(fuel, *k)) {
                ends[*k] |= (pcr_set_mask)1 << set;
                has_end = true;
            }
        }
        if (!has_end && product >= 0 && !pcr_set_has(fuel, product))
            ends[product] |= (pcr_set_mask)1 << set;
    }
}

static pcrem_status choose_terminals(const pcr_graph_query *query, pcr_species_set fuel,
                                     int64_t element, pcr_arena *arena, pcr_element_trace *trace) {
    const pcrem_mechanism *mechanism = query->mechanism;
    pcr_set_mask *ends = PCR_TAKE(arena, pcr_set_mask, mechanism->names.count);
    trace->terminals = PCR_TAKE(arena, pcr_terminal, mechanism->names.count);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t i = 0; i < fuel.count; i++)
        if (mechanism->species[fuel.items[i]].atoms[element] > 0)
            trace->terminals[trace->n_terminals++] = (pcr_terminal){fuel.items[i], 0};
    trace->n_sources = trace->n_terminals;
    mark_ends(query, fuel, element, ends);
    for (int64_t k = 0; k < mechanism->names.count; k++)
        if (ends[k])
            trace->terminals[trace->n_terminals++] = (pcr_terminal){k, ends[k]};
    if (trace->n_sources == 0 || trace->n_sources == trace->n_terminals)
        trace->n_sources = trace->n_terminals = 0;
    return PCREM_OK;
}

pcrem_status pcr_plan_tracing(const pcr_graph_query *query, pcr_species_set fuel, pcr_arena *arena,
                              pcr_tracing *tracing) {
    const pcrem_mechanism *mechanism = query->mechanism;
    const bool truncates = pcr_option_integer(query->options, PCR_OPTION_ATOMS) == 1;
    *tracing = (pcr_tracing){.query = query};
    for (int64_t set = 0; set < query->targets.count; set++)
        tracing->all_sets |= (pcr_set_mask)1 << set;
    int64_t *elements = nullptr;
    PCR_TRY(choose_elements(query, arena, &tracing->n_traces, &elements));
    tracing->traces = PCR_TAKE(arena, pcr_element_trace, tracing->n_traces);
    PCR_TRY(pcr_list_participants(mechanism, arena, &tracing->participants));
    for (int64_t i = 0; i < tracing->n_traces; i++) {
        pcr_element_trace *trace = &tracing->traces[i];
        trace->atomic_mass = mechanism->atomic_masses[elements[i]];
        PCR_TRY(pcr_build_flux_graph(mechanism, tracing->participants, elements[i], truncates,
                                     arena, &trace->flux));
        PCR_TRY(choose_terminals(query, fuel, elements[i], arena, trace));
    }
    return PCREM_OK;
}
