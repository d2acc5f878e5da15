/* Weighing and searching a graph for a few states at once. Every array of doubles is a tile:
 * array[item * width + lane]. A lane's result does not depend on the others. */
#ifndef PCR_SELECTION_GRAPH_KERNEL_H
#define PCR_SELECTION_GRAPH_KERNEL_H

#include "selection/graph/graph.h"
#include "selection/survival.h"
#include "simd/dispatch.h"

/* Edges that a search has found worth keeping; a node with `first` below 0 has none kept. */
typedef struct {
    int32_t count, room;
    int32_t *first, *end; /* per node */
    int32_t *heads;
    double *weights;
} pcr_kept_edges;

/* The best path from the targets to each species. */
typedef struct {
    const pcr_graph *graph;
    pcr_relation relation;
    const double *progress;
    bool *is_weighed; /* a node's edges are weighed when first reached; clear for new states */
    double *weights;  /* per edge; under PFA, for production */
    double *values;   /* per node; the caller sets the targets' */
    double *passed;   /* the value last passed on, which starts at the least of interest */

    /* For PFA, whose second generation links nearly every pair, too many to store. */
    double *consumption; /* per edge */
    double *row;         /* per node, and zero between uses */
    pcr_kept_edges kept;
} pcr_graph_search;

/* The shortest paths between a root and every species. */
typedef struct {
    int64_t root;
    bool leaves_root;  /* whether the flux runs from the root, or to it */
    double *distances; /* infinite where there is no path */
    int64_t *steps;    /* a tile of each node's edge towards the root */
} pcr_path_tree;

typedef struct {
    /* Sum the weighted sizes of some reactions' net rates, and of their forward rates. */
    void (*gauge)(pcr_summands summands, const double *progress, const double *forward, double *net,
                  double *gross);
    /* Pass the values along the edges until none rises. */
    void (*spread)(pcr_graph_search *search);
    /* Find each edge's length, 1 / flux, and the greater of each node's inflow and outflow. */
    void (*measure)(const pcr_graph *graph, const double *progress, double *lengths,
                    double *throughputs, double *scratch);
    /* Grow a tree in the lanes where the root's distance is 0; elsewhere it is infinite. */
    void (*grow)(const pcr_flux_graph *flux, const double *lengths, const double *root_distance,
                 const pcr_path_tree *tree, double *scratch);
} pcr_graph_kernels;

PCR_DECLARE_KERNELS(pcr_graph_kernels, pcr_graph_kernels);

#endif
