#include "manifold/tree.h"

#include "core/numbers.h"
#include "core/random.h"
#include "manifold/kernels.h"

#include <math.h>

enum { LEAF_POINTS = 16 };

static uint64_t hash_position(const double *position, int64_t n_axes) {
    uint64_t hash = 0;
    for (int64_t a = 0; a < n_axes; a++)
        hash = pcr_random(hash, (uint64_t)(int64_t)(position[a] / PCR_COORDINATE_STEP));
    return hash;
}

/* The point at a row's position, which is added if it is new. A slot holds an index plus one. */
static int64_t find_point(pcr_tree *tree, pcr_cloud cloud, int64_t row, int64_t *slots,
                          uint64_t n_slots) {
    const int64_t n_axes = cloud.n_axes;
    double *position = tree->positions + tree->n_points * n_axes;
    for (int64_t a = 0; a < n_axes; a++)
        position[a] = cloud.coordinates[a * cloud.n_rows + row];
    uint64_t slot = hash_position(position, n_axes) % n_slots;
    while (slots[slot] && memcmp(tree->positions + (slots[slot] - 1) * n_axes, position,
                                 (size_t)n_axes * sizeof *position) != 0)
        slot = (slot + 1) % n_slots;
    if (!slots[slot])
        slots[slot] = ++tree->n_points;
    return slots[slot] - 1;
}

/* Welford's update leaves an overlap of exactly zero where coincident rows agree. */
static pcrem_status merge_rows(pcr_tree *tree, pcr_cloud cloud, pcr_arena *arena,
                               double *overlaps) {
    const int64_t n_slots = 2 * cloud.n_rows, width = cloud.n_targets + 1;
    int64_t *slots = PCR_TAKE(arena, int64_t, n_slots);
    double *tallies = PCR_TAKE(arena, double, (cloud.n_rows * width)); /* a count, then means */
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t row = 0; row < cloud.n_rows; row++) {
        const int64_t point = find_point(tree, cloud, row, slots, (uint64_t)n_slots);
        double *tally = tallies + point * width;
        float *load = tree->loads + point * PCR_LOAD_SIZE;
        load[0] = (float)++tally[0];
        for (int64_t m = 1; m < width; m++) {
            const double value = cloud.targets[(m - 1) * cloud.n_rows + row];
            const double deviation = value - tally[m];
            tally[m] += deviation / tally[0];
            overlaps[m - 1] += deviation * (value - tally[m]);
            load[m] = (float)(tally[0] * tally[m]);
        }
    }
    tree->n_stored = tree->n_points;
    return PCREM_OK;
}

static void swap_points(pcr_tree *tree, int64_t i, int64_t j) {
    double *x = tree->positions + i * tree->n_axes, *y = tree->positions + j * tree->n_axes;
    for (int64_t a = 0; a < tree->n_axes; a++) {
        const double held = x[a];
        x[a] = y[a];
        y[a] = held;
    }
    float load[PCR_LOAD_SIZE];
    memcpy(load, tree->loads + i * PCR_LOAD_SIZE, sizeof load);
    memmove(tree->loads + i * PCR_LOAD_SIZE, tree->loads + j * PCR_LOAD_SIZE, sizeof load);
    memcpy(tree->loads + j * PCR_LOAD_SIZE, load, sizeof load);
}

/* Find a node's centre and radius, and return the axis along which it is longest. */
static int64_t measure_node(const pcr_tree *tree, pcr_tree_node *node, double *center) {
    const int64_t n_axes = tree->n_axes, count = node->points.count;
    const double *positions = tree->positions + node->points.first * n_axes;
    int64_t longest = 0;
    double length = 0;
    for (int64_t a = 0; a < n_axes; a++) {
        double least = INFINITY, greatest = -INFINITY;
        for (int64_t i = 0; i < count; i++) {
            least = pcr_lesser(least, positions[i * n_axes + a]);
            greatest = pcr_greater(greatest, positions[i * n_axes + a]);
        }
        center[a] = (least + greatest) / 2;
        longest = greatest - least > length ? a : longest;
        length = pcr_greater(length, greatest - least);
    }
    for (int64_t i = 0; i < count; i++) {
        double square = 0;
        for (int64_t a = 0; a < n_axes; a++)
            square +=
                (positions[i * n_axes + a] - center[a]) * (positions[i * n_axes + a] - center[a]);
        node->square_radius = pcr_greater(node->square_radius, square);
    }
    return longest;
}

/* Move the points below a value to the front, and count them. */
static int64_t partition(pcr_tree *tree, pcr_span points, int64_t axis, double value) {
    const double *x = tree->positions + axis;
    int64_t low = points.first, high = points.first + points.count;
    while (low < high)
        if (x[low * tree->n_axes] < value)
            low++;
        else if (x[--high * tree->n_axes] < value)
            swap_points(tree, low++, high);
    return low - points.first;
}

/* Cutting in the middle, not at the median, keeps nodes round and sets dense clusters apart. The
 * coordinates' step bounds the depth. */
static void grow(pcr_tree *tree, pcr_span points, pcr_skeleton_scratch *scratch) {
    const int64_t index = tree->n_nodes++;
    pcr_tree_node *node = &tree->nodes[index];
    double *center = tree->centers + index * tree->n_axes;
    node->points = points;
    const int64_t axis = measure_node(tree, node, center);
    if (points.count > LEAF_POINTS) {
        const int64_t n_below = partition(tree, points, axis, center[axis]);
        grow(tree, (pcr_span){points.first, n_below}, scratch);
        grow(tree, (pcr_span){points.first + n_below, points.count - n_below}, scratch);
    }
    node->after = tree->n_nodes;
    if (points.count > LEAF_POINTS)
        pcr_manifold_kernels()->find_skeleton(tree, index, scratch);
}

pcrem_status pcr_tree_build(pcr_cloud cloud, pcr_arena *arena, pcr_tree *tree, double *overlaps) {
    const int64_t most_stored = PCR_STORED_PER_POINT * cloud.n_rows, most_nodes = 2 * cloud.n_rows;
    *tree = (pcr_tree){.n_axes = cloud.n_axes,
                       .positions = PCR_TAKE(arena, double, (most_stored * cloud.n_axes)),
                       .loads = PCR_TAKE(arena, float, (most_stored * PCR_LOAD_SIZE)),
                       .nodes = PCR_TAKE(arena, pcr_tree_node, most_nodes),
                       .centers = PCR_TAKE(arena, double, (most_nodes * cloud.n_axes))};
    pcr_skeleton_scratch *scratch = PCR_TAKE(arena, pcr_skeleton_scratch, 1);
    PCR_TRY(merge_rows(tree, cloud, arena, overlaps));
    grow(tree, (pcr_span){0, tree->n_points}, scratch);
    return PCREM_OK;
}
