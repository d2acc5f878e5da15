/* What Global Pathway Selection traces: for each element, its graph and the ends of its pathways.
 */
#ifndef PCR_SELECTION_GRAPH_TRACING_H
#define PCR_SELECTION_GRAPH_TRACING_H

#include "selection/graph/graph.h"
#include "selection/survival.h"

/* A bit for each set of targets. */
typedef uint64_t pcr_set_mask;

typedef struct {
    int64_t species;
    pcr_set_mask sets; /* that have it as an end */
} pcr_terminal;

typedef struct {
    pcr_flux_graph flux;
    double atomic_mass;
    int64_t n_sources, n_terminals;
    pcr_terminal *terminals; /* the sources, and then the ends */
} pcr_element_trace;

typedef struct {
    const pcr_graph_query *query;
    pcr_terms *participants;
    pcr_set_mask all_sets;
    int64_t n_traces;
    pcr_element_trace *traces;
} pcr_tracing;

pcrem_status pcr_plan_tracing(const pcr_graph_query *query, pcr_species_set fuel, pcr_arena *arena,
                              pcr_tracing *tracing);

#endif
