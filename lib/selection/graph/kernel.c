/* Both searches are Bellman and Ford's: a priority queue would order each lane differently, while
 * sweeping the nodes in turn serves all lanes at once. */
#include "selection/graph/kernel.h"

#include "kinetics/lanes.h"

#include <float.h>

static void gauge(pcr_summands summands, const double *progress, const double *forward, double *net,
                  double *gross) {
    lanes net_sum = {}, gross_sum = {};
    for (const pcr_summand *summand = summands.items; summand < summands.items + summands.count;
         summand++) {
        net_sum += magnitude_doubles(summand->weight * const_rows(progress)[summand->reaction]);
        gross_sum += magnitude_doubles(summand->weight * const_rows(forward)[summand->reaction]);
    }
    memcpy(net, &net_sum, sizeof net_sum);
    memcpy(gross, &gross_sum, sizeof gross_sum);
}

typedef struct {
    lanes made, used;
} turnover;

INLINE turnover sum_edge(const pcr_graph *graph, int32_t edge, const double *progress) {
    const pcr_summands summands = pcr_edge_summands(graph, edge);
    turnover sum = {};
    for (const pcr_summand *summand = summands.items; summand < summands.items + summands.count;
         summand++) {
        const lanes rate = summand->weight * const_rows(progress)[summand->reaction];
        sum.made += at_least(rate, 0);
        sum.used -= at_most(rate, 0);
    }
    return sum;
}

INLINE void weigh(pcr_graph_search *search, int32_t node, pcr_relation relation) {
    const pcr_graph graph = *search->graph;
    const int32_t loop = graph.first_edge[node], end = graph.first_edge[node + 1];
    if (search->is_weighed[node] || loop == end)
        return;
    search->is_weighed[node] = true;
    const turnover all = sum_edge(&graph, loop, search->progress);
    const lanes total =
        relation == PCR_DRG ? all.made + all.used : greater_double(all.made, all.used);
    const lanes scale = 1 / at_least(total, DBL_MIN);
    for (int32_t edge = loop + 1; edge < end; edge++) {
        const turnover part = sum_edge(&graph, edge, search->progress);
        if (relation == PCR_PFA)
            rows(search->consumption)[edge] = scale * part.used;
        /* Rounding must not lift a product of coefficients around a cycle. */
        rows(search->weights)[edge] =
            relation == PCR_DRG     ? scale * (part.made + part.used)
            : relation == PCR_DRGEP ? at_most(scale * magnitude_doubles(part.made - part.used), 1)
                                    : scale * part.made;
    }
}

INLINE void pass_on(lanes *values, lanes value, const int32_t *heads, const lanes *weights,
                    int32_t first, int32_t end, bool multiplies) {
    for (int32_t edge = first; edge < end; edge++) {
        const lanes offer =
            multiplies ? value * weights[edge] : lesser_double(value, weights[edge]);
        values[heads[edge]] = greater_double(values[heads[edge]], offer);
    }
}

/* PFA's coefficients from one node to all others: directly, and through each neighbour. */
static void sum_generations(pcr_graph_search *search, int32_t node) {
    const pcr_graph graph = *search->graph;
    const lanes *made = rows(search->weights), *used = rows(search->consumption);
    lanes *row = rows(search->row);
    weigh(search, node, PCR_PFA);
    for (int32_t edge = graph.first_edge[node] + 1; edge < graph.first_edge[node + 1]; edge++) {
        const int32_t middle = graph.heads[edge], end = graph.first_edge[middle + 1];
        weigh(search, middle, PCR_PFA);
        const lanes first_made = made[edge], first_used = used[edge];
        row[middle] += first_made + first_used;
        for (int32_t next = graph.first_edge[middle] + 1; next < end; next++)
            row[graph.heads[next]] += first_made * made[next] + first_used * used[next];
    }
}

/* Values only rise, so an edge no heavier than its head's value can never matter again. The others
 * are few, and are kept for the node's next turn if there is room. */
static void pass_on_generations(pcr_graph_search *search, int32_t node, lanes value) {
    pcr_kept_edges *kept = &search->kept;
    lanes *values = rows(search->values), *row = rows(search->row);
    if (kept->first[node] >= 0) {
        pass_on(values, value, kept->heads, rows(kept->weights), kept->first[node], kept->end[node],
                false);
        return;
    }
    sum_generations(search, node);
    const int32_t n_nodes = search->graph->n_nodes;
    const bool has_room = kept->room - kept->count > n_nodes;
    int32_t end = kept->count;
    for (int32_t head = 0; head < n_nodes; head++) {
        values[head] = greater_double(values[head], lesser_double(value, row[head]));
        if (has_room &&
            anywhere(row[head] > greater_double(values[head], rows(search->passed)[head]))) {
            kept->heads[end] = head;
            rows(kept->weights)[end++] = row[head];
        }
        row[head] = every(0);
    }
    if (has_room) {
        kept->first[node] = kept->count;
        kept->end[node] = kept->count = end;
    }
}

INLINE void spread_as(pcr_graph_search *search, pcr_relation relation) {
    const pcr_graph graph = *search->graph;
    lanes *values = rows(search->values), *passed = rows(search->passed);
    for (int32_t node = 0, n_idle = 0; n_idle < graph.n_nodes; n_idle++) {
        const lanes value = values[node];
        if (anywhere(value > passed[node])) {
            n_idle = 0;
            passed[node] = greater_double(value, passed[node]);
            if (relation == PCR_PFA) {
                pass_on_generations(search, node, value);
            } else {
                weigh(search, node, relation);
                pass_on(values, value, graph.heads, rows(search->weights),
                        graph.first_edge[node] + 1, graph.first_edge[node + 1],
                        relation == PCR_DRGEP);
            }
        }
        node = node + 1 < graph.n_nodes ? node + 1 : 0;
    }
}

static void spread(pcr_graph_search *search) {
    if (search->relation == PCR_DRG)
        spread_as(search, PCR_DRG);
    else if (search->relation == PCR_DRGEP)
        spread_as(search, PCR_DRGEP);
    else
        spread_as(search, PCR_PFA);
}

static void measure(const pcr_graph *shared, const double *progress, double *lengths,
                    double *throughputs, double *scratch) {
    const pcr_graph graph = *shared;
    lanes *inflows = rows(scratch), *outflows = rows(throughputs);
    for (int32_t node = 0; node < graph.n_nodes; node++)
        inflows[node] = every(0);
    for (int32_t node = 0; node < graph.n_nodes; node++) {
        lanes outflow = {};
        for (int32_t edge = graph.first_edge[node]; edge < graph.first_edge[node + 1]; edge++) {
            const lanes flux = sum_edge(&graph, edge, progress).made;
            rows(lengths)[edge] = 1 / flux;
            inflows[graph.heads[edge]] += flux;
            outflow += flux;
        }
        outflows[node] = outflow;
    }
    for (int32_t node = 0; node < graph.n_nodes; node++)
        outflows[node] = greater_double(inflows[node], outflows[node]);
}

static void grow(const pcr_flux_graph *flux, const double *lengths, const double *root_distance,
                 const pcr_path_tree *tree, double *scratch) {
    const pcr_graph graph = flux->graph;
    const bool leaves_root = tree->leaves_root;
    lanes *distances = rows(tree->distances), *passed = rows(scratch);
    lane_mask *steps = (lane_mask *)tree->steps;
    for (int32_t node = 0; node < graph.n_nodes; node++)
        distances[node] = passed[node] = every(INFINITY);
    distances[tree->root] = load_doubles(root_distance);
    for (int32_t node = 0, n_idle = 0; n_idle < graph.n_nodes; n_idle++) {
        const lanes distance = distances[node];
        if (anywhere(distance < passed[node])) {
            n_idle = 0;
            passed[node] = distance;
            for (int32_t edge = graph.first_edge[node]; edge < graph.first_edge[node + 1]; edge++) {
                const int32_t head = graph.heads[edge], back = flux->twins[edge];
                const lanes offer = distance + const_rows(lengths)[leaves_root ? edge : back];
                const lane_mask is_shorter = offer < distances[head];
                distances[head] = lesser_double(offer, distances[head]);
                steps[head] = (is_shorter & back) | (~is_shorter & steps[head]);
            }
        }
        node = node + 1 < graph.n_nodes ? node + 1 : 0;
    }
}

const pcr_graph_kernels PCR_KERNEL_TABLE(pcr_graph_kernels) = {gauge, spread, measure, grow};
