/* Directed graphs of species, whose pattern the mechanism fixes. At any state, an edge's weight
 * comes from a weighted sum of some rates of progress. */
#ifndef PCR_SELECTION_GRAPH_GRAPH_H
#define PCR_SELECTION_GRAPH_GRAPH_H

#include "mechanism/mechanism.h"

typedef struct {
    int64_t reaction;
    double weight;
} pcr_summand;

typedef struct {
    int64_t count;
    pcr_summand *items;
} pcr_summands;

typedef struct {
    int32_t n_nodes, n_edges;
    int32_t *first_edge; /* node k's edges end where node k + 1's begin; a loop comes first */
    int32_t *heads;
    int32_t *first_summand; /* likewise for each edge */
    pcr_summand *summands;
} pcr_graph;

static inline pcr_summands pcr_edge_summands(const pcr_graph *graph, int64_t edge) {
    const int32_t first = graph->first_summand[edge];
    return (pcr_summands){graph->first_summand[edge + 1] - first, graph->summands + first};
}

/* For each reaction, the species that take part, with their net coefficients. A collider takes no
 * part, even if it is named, as N2 is in H + O2 + N2 = HO2 + N2. */
pcrem_status pcr_list_participants(const pcrem_mechanism *mechanism, pcr_arena *arena,
                                   pcr_terms **participants);

/* An edge from A to B has the reactions that make or use A and in which B takes part, weighted by
 * A's net coefficient. So the loop at A has all of A's. */
pcrem_status pcr_build_relation_graph(const pcrem_mechanism *mechanism,
                                      const pcr_terms *participants, pcr_arena *arena,
                                      pcr_graph *graph);

typedef struct {
    pcr_graph graph;
    int32_t *twins;     /* each edge's opposite */
    pcr_summands moved; /* the atoms that each reaction moves */
} pcr_flux_graph;

/* An edge's flux of an element is the sum of those of its terms that are positive. */
pcrem_status pcr_build_flux_graph(const pcrem_mechanism *mechanism, const pcr_terms *participants,
                                  int64_t element, bool truncates, pcr_arena *arena,
                                  pcr_flux_graph *flux);

#endif
