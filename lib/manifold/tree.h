/* A k-d tree whose nodes can stand for their points by a few weighted ones, a skeleton, when they
 * are seen from afar. A skeleton follows the points, so a thin manifold gets a small one however
 * many axes it has. */
#ifndef PCR_MANIFOLD_TREE_H
#define PCR_MANIFOLD_TREE_H

#include "manifold/residuals.h"

/* What a point adds to a kernel sum: its number of rows, then their sum of each target. */
enum { PCR_LOAD_SIZE = 16, PCR_LOAD_TARGETS = PCR_LOAD_SIZE - 1 };

typedef struct {
    int64_t first, count;
} pcr_span;

/* Nodes are stored depth first, so a node's first child follows it. */
typedef struct {
    pcr_span points, skeleton; /* the latter may be empty */
    int64_t after;             /* the first node that is no descendant */
    double square_radius;
} pcr_tree_node;

typedef struct {
    int64_t n_axes, n_nodes;
    int64_t n_points; /* the distinct ones, which come first; the skeletons' follow */
    int64_t n_stored;
    double *positions; /* n_axes per point */
    float *loads;      /* PCR_LOAD_SIZE per point */
    pcr_tree_node *nodes;
    double *centers; /* n_axes per node */
} pcr_tree;

/* The cloud has at most PCR_LOAD_TARGETS targets. Coincident rows become one point, and each
 * target's sum of squares about their means is added to its overlap. */
pcrem_status pcr_tree_build(pcr_cloud cloud, pcr_arena *arena, pcr_tree *tree, double *overlaps);

/* Where a walk goes from a node, and the points that it takes there. It uses the node's skeleton
 * if it may, and otherwise the points of a leaf. */
static inline int64_t pcr_tree_step(const pcr_tree *tree, int64_t index, bool use_skeleton,
                                    pcr_span *taken) {
    const pcr_tree_node *node = &tree->nodes[index];
    if (use_skeleton && node->skeleton.count > 0) {
        *taken = node->skeleton;
        return node->after;
    }
    *taken = node->after == index + 1 ? node->points : (pcr_span){};
    return index + 1;
}

#endif
