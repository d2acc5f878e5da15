/* A k-d tree that cuts the inputs' space into cells, each to hold one box of the region. The boxes
 * follow a curved manifold far more closely than one around it all. */
#ifndef PCR_ANN_PARTITION_H
#define PCR_ANN_PARTITION_H

#include "ann/pool.h"

enum { PCR_MOST_BOXES = 32 };

typedef struct {
    int32_t axis;  /* -1 for a leaf */
    int32_t below; /* the node for inputs up to the threshold, before the other; or a leaf's box */
    double threshold;
} pcr_node;

typedef struct {
    pcr_node nodes[2 * PCR_MOST_BOXES];
} pcr_partition;

/* Cut the pool's rows apart and fit the region's boxes, for which there must be room, to them. */
pcrem_status pcr_partition_build(const pcr_pool *pool, pcr_arena *scratch, pcr_boxes *region,
                                 pcr_partition *partition);

/* The box for inputs[axis * stride]. */
static inline int64_t pcr_partition_find(const pcr_partition *partition, const double *inputs,
                                         int64_t stride) {
    const pcr_node *node = partition->nodes;
    while (node->axis >= 0)
        node = &partition->nodes[node->below + (inputs[node->axis * stride] > node->threshold)];
    return node->below;
}

#endif
