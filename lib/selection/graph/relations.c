/* DRG, DRGEP and PFA. At one state a species survives up to the value of the best path to it from a
 * target: the path's lightest edge, or under DRGEP the product of its edges. */
#include "core/numbers.h"
#include "selection/graph/pass.h"

#include <math.h>

typedef struct {
    const pcr_graph_query *query;
    pcr_relation relation;
    pcr_graph graph;
    /* The sets from small to large. One that holds the one before carries on its search. */
    int64_t order[PCR_MAX_TARGET_SETS];
    bool extends[PCR_MAX_TARGET_SETS];
} relation_plan;

static bool holds(pcr_species_set whole, pcr_species_set part) {
    for (int64_t i = 0; i < part.count; i++)
        if (!pcr_set_has(whole, part.items[i]))
            return false;
    return true;
}

static void order_sets(relation_plan *plan) {
    const pcr_species_sets sets = plan->query->targets;
    for (int64_t set = 0; set < sets.count; set++) {
        int64_t place = set;
        for (; place > 0 && sets.items[plan->order[place - 1]].count > sets.items[set].count;
             place--)
            plan->order[place] = plan->order[place - 1];
        plan->order[place] = set;
    }
    for (int64_t i = 1; i < sets.count; i++)
        plan->extends[i] = holds(sets.items[plan->order[i]], sets.items[plan->order[i - 1]]);
}

static void *prepare(const void *shared, int64_t width, pcr_arena *arena) {
    const relation_plan *plan = shared;
    const int32_t n_nodes = plan->graph.n_nodes, n_edges = plan->graph.n_edges;
    pcr_graph_search search = {.graph = &plan->graph,
                               .relation = plan->relation,
                               .is_weighed = PCR_TAKE(arena, bool, n_nodes),
                               .weights = PCR_TAKE(arena, double, (n_edges * width)),
                               .values = PCR_TAKE(arena, double, (n_nodes * width)),
                               .passed = PCR_TAKE(arena, double, (n_nodes * width))};
    if (plan->relation == PCR_PFA) {
        const int32_t room = 2 * (n_edges + n_nodes);
        search.consumption = PCR_TAKE(arena, double, (n_edges * width));
        search.row = PCR_TAKE(arena, double, (n_nodes * width));
        search.kept = (pcr_kept_edges){.room = room,
                                       .first = PCR_TAKE(arena, int32_t, n_nodes),
                                       .end = PCR_TAKE(arena, int32_t, n_nodes),
                                       .heads = PCR_TAKE(arena, int32_t, room),
                                       .weights = PCR_TAKE(arena, double, (room * width))};
    }
    return pcr_arena_copy(arena, &search, 1, sizeof search);
}

static void restart(pcr_graph_search *search, int64_t width, double least) {
    const int64_t n_nodes = search->graph->n_nodes;
    for (int64_t i = 0; i < n_nodes * width; i++) {
        search->values[i] = 0;
        search->passed[i] = least;
    }
    search->kept.count = 0;
    for (int64_t node = 0; search->kept.first && node < n_nodes; node++)
        search->kept.first[node] = -1;
}

static double target_value(pcr_relation relation) { return relation == PCR_PFA ? INFINITY : 1; }

/* Start from each target in the states where it reacts, and return those states. */
static unsigned seed(const relation_plan *plan, pcr_graph_search *search, const pcr_tile *tile,
                     pcr_species_set targets) {
    unsigned used = 0;
    for (int64_t i = 0; i < targets.count; i++) {
        const int64_t target = targets.items[i], loop = plan->graph.first_edge[target];
        if (loop == plan->graph.first_edge[target + 1])
            continue;
        const unsigned states =
            pcr_reacting_states(tile, pcr_edge_summands(&plan->graph, loop),
                                plan->query->mechanism->species[target].molar_mass);
        for (int64_t lane = 0; lane < tile->width; lane++)
            if (states >> lane & 1)
                search->values[target * tile->width + lane] = target_value(plan->relation);
        used |= states;
    }
    return used;
}

static void visit(const void *shared, void *scratch, const pcr_tile *tile) {
    const relation_plan *plan = shared;
    pcr_graph_search *search = scratch;
    const int64_t n_nodes = plan->graph.n_nodes;
    search->progress = tile->progress;
    memset(search->is_weighed, 0, (size_t)n_nodes * sizeof *search->is_weighed);
    for (int64_t i = 0; i < plan->query->targets.count; i++) {
        const int64_t set = plan->order[i];
        if (!plan->extends[i])
            restart(search, tile->width, plan->query->least);
        const unsigned used = seed(plan, search, tile, plan->query->targets.items[set]);
        if (!used)
            continue;
        tile->n_rows_used[set] += __builtin_popcount(used);
        tile->kernels->spread(search);
        double *survival = tile->survival + set * n_nodes;
        for (int64_t lane = 0; lane < tile->n_states; lane++)
            for (int64_t k = 0; k < n_nodes; k++)
                survival[k] = pcr_greater(survival[k], search->values[k * tile->width + lane]);
    }
}

static pcrem_status find_survival(const pcr_job *job, relation_plan *plan, pcr_arena *arena,
                                  double *survival) {
    const pcr_graph_query *query = plan->query;
    pcr_terms *participants = nullptr;
    PCR_TRY(pcr_list_participants(query->mechanism, arena, &participants));
    PCR_TRY(pcr_build_relation_graph(query->mechanism, participants, arena, &plan->graph));
    order_sets(plan);
    PCR_TRY(pcr_run_graph_pass(job, query, (pcr_graph_method){plan, prepare, visit}, survival));
    for (int64_t set = 0; set < query->targets.count; set++)
        pcr_set_fill(query->targets.items[set], target_value(plan->relation),
                     survival + set * plan->graph.n_nodes);
    return PCREM_OK;
}

pcrem_status pcr_find_survival(const pcr_job *job, const pcr_graph_query *query,
                               pcr_relation relation, double *survival) {
    relation_plan plan = {.query = query, .relation = relation};
    pcr_arena arena = {};
    const pcrem_status status = find_survival(job, &plan, &arena, survival);
    pcr_arena_free(&arena);
    return status;
}
