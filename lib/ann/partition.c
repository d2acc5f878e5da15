#include "ann/partition.h"

#include "core/numbers.h"

enum { MOST_ROWS = 16384 };

typedef struct {
    int64_t *rows, n_rows;
    int32_t node, longest_axis;
    double girth; /* the sum of its sides, as shares of the ranges */
} leaf;

static void fit_box(const pcr_pool *pool, const pcr_boxes *region, int64_t box, leaf *self) {
    double *lower = region->lower + box * region->n_axes;
    double *upper = region->upper + box * region->n_axes;
    for (int64_t r = 0; r < self->n_rows; r++) {
        const float *inputs = pcr_pool_at(pool, self->rows[r])->values;
        for (int64_t axis = 0; axis < region->n_axes; axis++) {
            lower[axis] = r > 0 ? pcr_lesser(lower[axis], inputs[axis]) : inputs[axis];
            upper[axis] = r > 0 ? pcr_greater(upper[axis], inputs[axis]) : inputs[axis];
        }
    }
    double longest = 0;
    self->girth = 0;
    for (int32_t axis = 0; axis < region->n_axes; axis++) {
        const double side = (upper[axis] - lower[axis]) * region->per_range[axis];
        self->girth += side;
        if (side > longest) {
            longest = side;
            self->longest_axis = axis;
        }
    }
}

/* Move the rows up to the threshold to the front, and count them. */
static int64_t divide(const pcr_pool *pool, const leaf *self, double threshold) {
    int64_t n_below = 0;
    for (int64_t r = 0; r < self->n_rows; r++) {
        const int64_t row = self->rows[r];
        if (pcr_pool_at(pool, row)->values[self->longest_axis] <= threshold) {
            self->rows[r] = self->rows[n_below];
            self->rows[n_below++] = row;
        }
    }
    return n_below;
}

pcrem_status pcr_partition_build(const pcr_pool *pool, pcr_arena *scratch, pcr_boxes *region,
                                 pcr_partition *partition) {
    const int64_t n_rows = pcr_min(MOST_ROWS, pool->n_rows);
    leaf leaves[PCR_MOST_BOXES] = {{.rows = PCR_TAKE(scratch, int64_t, n_rows), .n_rows = n_rows}};
    PCR_TRY(pcr_arena_check(scratch));
    for (int64_t r = 0; r < n_rows; r++)
        leaves[0].rows[r] = r * pool->n_rows / n_rows;
    fit_box(pool, region, 0, &leaves[0]);
    partition->nodes[0] = (pcr_node){.axis = -1};
    int32_t n_boxes = 1;
    for (; n_boxes < PCR_MOST_BOXES; n_boxes++) {
        int32_t box = 0;
        for (int32_t other = 1; other < n_boxes; other++)
            box = leaves[other].girth > leaves[box].girth ? other : box;
        const leaf whole = leaves[box];
        if (whole.girth == 0)
            break;
        const int64_t at = box * region->n_axes + whole.longest_axis;
        const double middle = (region->lower[at] + region->upper[at]) / 2;
        const int64_t n_below = divide(pool, &whole, middle);
        const int32_t node = 2 * n_boxes - 1;
        partition->nodes[whole.node] = (pcr_node){whole.longest_axis, node, middle};
        partition->nodes[node] = (pcr_node){.axis = -1, .below = box};
        partition->nodes[node + 1] = (pcr_node){.axis = -1, .below = n_boxes};
        leaves[box] = (leaf){.rows = whole.rows, .n_rows = n_below, .node = node};
        leaves[n_boxes] = (leaf){
            .rows = whole.rows + n_below, .n_rows = whole.n_rows - n_below, .node = node + 1};
        fit_box(pool, region, box, &leaves[box]);
        fit_box(pool, region, n_boxes, &leaves[n_boxes]);
    }
    region->n_boxes = n_boxes;
    return PCREM_OK;
}
