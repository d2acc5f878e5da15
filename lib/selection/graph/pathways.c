/* Global Pathway Selection (Gao, Yang and Sun, 2016). A hub's pathways do not depend on the
 * threshold, so a species survives up to the greatest alpha of any hub that brings it in. */
#include "core/numbers.h"
#include "selection/graph/pass.h"
#include "selection/graph/routes.h"
#include "selection/graph/tracing.h"

#include <math.h>
#include <stdlib.h>

/* The length of a path through a species with less of the greatest flux swallows, in rounding, the
 * differences between the rest of its steps. */
constexpr double least_terminal_share = 1e-12;

typedef struct {
    double value;
    int64_t index;
} ranked;

typedef struct {
    const pcr_tracing *tracing;
    double beta;
    double *lengths, *throughputs, *scratch; /* tiles */
    pcr_path_tree *trees;                    /* per terminal */
    pcr_routes *routes;
    pcr_router router;
    ranked *hubs, *reactions;
    pcr_set_mask *credited; /* per edge: the sets for which a greater hub has used it */
    bool *is_on_route;

    const pcr_tile *tile;
    const pcr_element_trace *trace;
    double alpha; /* of the current hub */
} tracer;

static void *prepare(const void *plan, int64_t width, pcr_arena *arena) {
    const pcr_tracing *tracing = plan;
    const pcr_graph_query *query = tracing->query;
    const int64_t n_nodes = query->mechanism->names.count;
    int64_t n_edges = 0, n_trees = 0;
    for (int64_t i = 0; i < tracing->n_traces; i++) {
        n_edges = pcr_max(n_edges, tracing->traces[i].flux.graph.n_edges);
        n_trees = pcr_max(n_trees, tracing->traces[i].n_terminals);
    }
    const tracer self = {.tracing = tracing,
                         .beta = pcr_option_number(query->options, PCR_OPTION_BETA),
                         .lengths = PCR_TAKE(arena, double, (n_edges * width)),
                         .throughputs = PCR_TAKE(arena, double, (n_nodes * width)),
                         .scratch = PCR_TAKE(arena, double, (n_nodes * width)),
                         .trees = PCR_TAKE(arena, pcr_path_tree, n_trees),
                         .routes = PCR_TAKE(arena, pcr_routes, n_trees),
                         .router = pcr_take_router(arena, n_nodes, width),
                         .hubs = PCR_TAKE(arena, ranked, n_nodes),
                         .reactions = PCR_TAKE(arena, ranked, query->mechanism->n_reactions),
                         .credited = PCR_TAKE(arena, pcr_set_mask, n_edges),
                         .is_on_route = PCR_TAKE(arena, bool, n_nodes)};
    const int64_t n_routes = pcr_option_integer(query->options, PCR_OPTION_PATHWAYS);
    for (int64_t i = 0; self.trees && self.routes && i < n_trees; i++) {
        self.trees[i].distances = PCR_TAKE(arena, double, (n_nodes * width));
        self.trees[i].steps = PCR_TAKE(arena, int64_t, (n_nodes * width));
        self.routes[i] = pcr_take_routes(arena, n_routes, n_nodes);
    }
    return pcr_arena_copy(arena, &self, 1, sizeof self);
}

static void credit_species(const tracer *self, int64_t species, pcr_set_mask sets) {
    const int64_t n_species = self->trace->flux.graph.n_nodes;
    for (; sets; sets &= sets - 1) {
        double *survival = &self->tile->survival[__builtin_ctzll(sets) * n_species + species];
        *survival = pcr_greater(*survival, self->alpha);
    }
}

/* Keep the species of the fastest reactions, until they carry the share beta of an edge's flux. */
static void credit_reactions(const tracer *self, int32_t edge, pcr_set_mask sets) {
    const pcr_summands summands = pcr_edge_summands(&self->trace->flux.graph, edge);
    const double *progress = self->tile->progress + self->router.lane;
    ranked *reactions = self->reactions;
    int64_t count = 0;
    double total = 0;
    for (const pcr_summand *summand = summands.items; summand < summands.items + summands.count;
         summand++) {
        const double flux = summand->weight * progress[summand->reaction * self->tile->width];
        reactions[count] = (ranked){flux, summand->reaction};
        count += flux > 0;
        total += pcr_greater(flux, 0);
    }
    for (double taken = 0; count > 0 && taken < self->beta * total;) {
        ranked *fastest = reactions;
        for (ranked *other = reactions + 1; other < reactions + count; other++)
            fastest = other->value > fastest->value ? other : fastest;
        const pcr_terms terms = self->tracing->participants[fastest->index];
        for (int64_t i = 0; i < terms.count; i++)
            credit_species(self, terms.items[i].species, sets);
        taken += fastest->value;
        *fastest = reactions[--count];
    }
}

static void credit_route(const tracer *self, const pcr_path_tree *tree, const pcr_route *route,
                         pcr_set_mask sets) {
    const pcr_flux_graph *flux = &self->trace->flux;
    for (const int32_t *step = route->steps; step < route->steps + route->n_steps; step++) {
        const int32_t edge = pcr_flux_edge(flux, tree, *step);
        const pcr_set_mask fresh = sets & ~self->credited[edge];
        if (fresh) {
            self->credited[edge] |= fresh;
            credit_species(self, flux->graph.heads[*step], fresh);
            credit_reactions(self, edge, fresh);
        }
    }
}

static void mark_route(const tracer *self, const pcr_route *route, bool is_on) {
    for (int32_t i = 0; i < route->n_steps; i++)
        self->is_on_route[self->trace->flux.graph.heads[route->steps[i]]] = is_on;
}

static bool meets_marks(const tracer *self, const pcr_route *route) {
    for (int32_t i = 0; i < route->n_steps; i++)
        if (self->is_on_route[self->trace->flux.graph.heads[route->steps[i]]])
            return true;
    return false;
}

/* Join one way into the hub to each way out of it that makes no loop. */
static void join_routes(const tracer *self, const pcr_path_tree *source, const pcr_route *way_in) {
    const pcr_element_trace *trace = self->trace;
    pcr_set_mask served = 0;
    mark_route(self, way_in, true);
    for (int64_t end = trace->n_sources; end < trace->n_terminals; end++) {
        const pcr_routes ways = self->routes[end];
        for (const pcr_route *way_out = ways.items; way_out < ways.items + ways.count; way_out++) {
            if (!meets_marks(self, way_out)) {
                credit_route(self, &self->trees[end], way_out, trace->terminals[end].sets);
                served |= trace->terminals[end].sets;
            }
        }
    }
    mark_route(self, way_in, false);
    credit_route(self, source, way_in, served);
}

static void trace_hub(tracer *self, int32_t hub) {
    for (int64_t i = 0; i < self->trace->n_terminals; i++)
        pcr_find_routes(&self->router, &self->trees[i], hub, &self->routes[i]);
    for (int64_t source = 0; source < self->trace->n_sources; source++)
        for (int64_t i = 0; i < self->routes[source].count; i++)
            join_routes(self, &self->trees[source], &self->routes[source].items[i]);
}

static int compare_hubs(const void *left, const void *right) {
    return pcr_compare_doubles(&((const ranked *)right)->value, &((const ranked *)left)->value);
}

/* Hubs go from great to small, so the first to use an edge is the one that counts. */
static void trace_state(tracer *self, int64_t lane, double greatest) {
    const pcr_graph *graph = &self->trace->flux.graph;
    const double least = self->tracing->query->least * greatest;
    int64_t n_hubs = 0;
    for (int64_t k = 0; k < graph->n_nodes; k++) {
        self->hubs[n_hubs] = (ranked){self->throughputs[k * self->tile->width + lane], k};
        n_hubs += self->hubs[n_hubs].value > least;
    }
    if (self->trace->n_terminals > 0) {
        qsort(self->hubs, (size_t)n_hubs, sizeof *self->hubs, compare_hubs);
        memset(self->credited, 0, (size_t)graph->n_edges * sizeof *self->credited);
    }
    self->router.lane = lane;
    for (int64_t i = 0; i < n_hubs; i++) {
        self->alpha = self->hubs[i].value / greatest;
        credit_species(self, self->hubs[i].index, self->tracing->all_sets);
        trace_hub(self, (int32_t)self->hubs[i].index);
    }
}

static void grow_trees(const tracer *self, unsigned states, const double *greatest) {
    const pcr_tile *tile = self->tile;
    const double least_share = tile->least_rate > 0 ? least_terminal_share : 0;
    for (int64_t i = 0; i < self->trace->n_terminals; i++) {
        pcr_path_tree *tree = &self->trees[i];
        tree->root = self->trace->terminals[i].species;
        tree->leaves_root = i < self->trace->n_sources;
        double distance[PCR_MAX_LANES];
        for (int64_t lane = 0; lane < tile->width; lane++) {
            const double throughput = self->throughputs[tree->root * tile->width + lane];
            const bool is_used = states >> lane & 1 && throughput > least_share * greatest[lane];
            distance[lane] = is_used ? 0 : INFINITY;
        }
        tile->kernels->grow(&self->trace->flux, self->lengths, distance, tree, self->scratch);
    }
}

static void trace_element(tracer *self, unsigned states) {
    const pcr_tile *tile = self->tile;
    const pcr_graph *graph = &self->trace->flux.graph;
    tile->kernels->measure(graph, tile->progress, self->lengths, self->throughputs, self->scratch);
    double greatest[PCR_MAX_LANES] = {};
    for (int64_t k = 0; k < graph->n_nodes; k++)
        for (int64_t lane = 0; lane < tile->width; lane++)
            greatest[lane] = pcr_greater(greatest[lane], self->throughputs[k * tile->width + lane]);
    grow_trees(self, states, greatest);
    self->router.flux = &self->trace->flux;
    self->router.lengths = self->lengths;
    for (int64_t lane = 0; lane < tile->width; lane++)
        if (states >> lane & 1)
            trace_state(self, lane, greatest[lane]);
}

static void visit(const void *plan, void *scratch, const pcr_tile *tile) {
    const pcr_tracing *tracing = plan;
    tracer *self = scratch;
    self->tile = tile;
    unsigned used = 0;
    for (int64_t i = 0; i < tracing->n_traces; i++) {
        const pcr_element_trace *trace = self->trace = &tracing->traces[i];
        const unsigned states = pcr_reacting_states(tile, trace->flux.moved, trace->atomic_mass);
        if (states)
            trace_element(self, states);
        used |= states;
    }
    for (int64_t set = 0; set < tracing->query->targets.count; set++)
        tile->n_rows_used[set] += __builtin_popcount(used);
}

pcrem_status pcr_find_pathway_survival(const pcr_job *job, const pcr_graph_query *query,
                                       pcr_species_set fuel, double *survival) {
    pcr_arena arena = {};
    pcr_tracing tracing;
    pcrem_status status = pcr_plan_tracing(query, fuel, &arena, &tracing);
    if (status == PCREM_OK)
        status =
            pcr_run_graph_pass(job, query, (pcr_graph_method){&tracing, prepare, visit}, survival);
    pcr_arena_free(&arena);
    for (int64_t set = 0; set < query->targets.count; set++) {
        double *of_set = survival + set * query->mechanism->names.count;
        pcr_set_fill(query->targets.items[set], INFINITY, of_set);
        pcr_set_fill(fuel, INFINITY, of_set);
    }
    return status;
}
