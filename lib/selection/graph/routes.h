/* The K shortest loop-free paths between a species and the root of a tree, at one state. */
#ifndef PCR_SELECTION_GRAPH_ROUTES_H
#define PCR_SELECTION_GRAPH_ROUTES_H

#include "selection/graph/kernel.h"

typedef struct {
    double length;
    int32_t n_steps;
    int32_t *steps; /* edges towards the root, whichever way the flux runs */
} pcr_route;

typedef struct {
    int64_t count, most;
    pcr_route *items; /* shortest first, and one to spare */
} pcr_routes;

/* One lane of a flux graph's tiles, and scratch memory for searching it. */
typedef struct {
    const pcr_flux_graph *flux;
    const double *lengths;
    int64_t width, lane;

    struct pcr_visit *visits;
    int32_t *open;
    int64_t n_searches;
} pcr_router;

/* Check the arena after each. */
pcr_routes pcr_take_routes(pcr_arena *arena, int64_t most, int64_t n_nodes);
pcr_router pcr_take_router(pcr_arena *arena, int64_t n_nodes, int64_t width);

/* The edge that the flux takes at a step. */
static inline int32_t pcr_flux_edge(const pcr_flux_graph *flux, const pcr_path_tree *tree,
                                    int32_t step) {
    return tree->leaves_root ? flux->twins[step] : step;
}

void pcr_find_routes(pcr_router *router, const pcr_path_tree *tree, int32_t start,
                     pcr_routes *routes);

#endif
