#include "selection/graph/graph.h"

#include "core/numbers.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_LINKS = 50000000 };

static pcr_term *find_term(pcr_terms terms, int64_t species) {
    for (int64_t i = 0; i < terms.count; i++)
        if (terms.items[i].species == species)
            return &terms.items[i];
    return nullptr;
}

/* NaN unless every coefficient is whole. */
static double count_molecules(pcr_terms side) {
    double sum = 0;
    for (int64_t i = 0; i < side.count; i++)
        sum += side.items[i].value == floor(side.items[i].value) ? side.items[i].value : NAN;
    return sum;
}

/* Whether just one molecule is on both sides of a three-body collision. */
static bool names_its_collider(const pcr_reaction *reaction) {
    double on_both_sides = 0;
    for (int64_t i = 0; i < reaction->reactants.count; i++) {
        const pcr_term before = reaction->reactants.items[i];
        on_both_sides +=
            pcr_lesser(before.value, pcr_terms_find(reaction->products, before.species, 0));
    }
    return reaction->kind == PCR_RATE_ELEMENTARY && on_both_sides == 1 &&
           (count_molecules(reaction->reactants) == 3 || count_molecules(reaction->products) == 3);
}

static void add_side(pcr_terms *net, pcr_terms side, double sign) {
    for (int64_t i = 0; i < side.count; i++) {
        pcr_term *known = find_term(*net, side.items[i].species);
        if (known)
            known->value += sign * side.items[i].value;
        else
            net->items[net->count++] =
                (pcr_term){side.items[i].species, sign * side.items[i].value};
    }
}

pcrem_status pcr_list_participants(const pcrem_mechanism *mechanism, pcr_arena *arena,
                                   pcr_terms **participants) {
    int64_t n_terms = 0;
    for (int64_t r = 0; r < mechanism->n_reactions; r++)
        n_terms += mechanism->reactions[r].reactants.count + mechanism->reactions[r].products.count;
    pcr_term *next = PCR_TAKE(arena, pcr_term, n_terms);
    *participants = PCR_TAKE(arena, pcr_terms, mechanism->n_reactions);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t r = 0; r < mechanism->n_reactions; r++) {
        const pcr_reaction *reaction = &mechanism->reactions[r];
        pcr_terms net = {0, next};
        add_side(&net, reaction->reactants, -1);
        add_side(&net, reaction->products, 1);
        const bool has_collider = names_its_collider(reaction);
        for (int64_t i = 0; i < net.count; i++)
            if (!has_collider || net.items[i].value != 0)
                *next++ = net.items[i];
        (*participants)[r] = (pcr_terms){next - net.items, net.items};
    }
    return PCREM_OK;
}

/* One term of one edge. */
typedef struct {
    int32_t tail, head;
    pcr_summand summand;
} link;

typedef struct {
    int64_t count;
    link *items;
} link_list;

static pcrem_status reserve_links(const pcrem_mechanism *mechanism, const pcr_terms *participants,
                                  pcr_arena *scratch, link_list *links) {
    int64_t most = 0;
    for (int64_t r = 0; r < mechanism->n_reactions; r++)
        most += participants[r].count * participants[r].count;
    if (most > MOST_LINKS)
        return PCR_FAIL(PCREM_ERR_DATA, "%s: its reactions link over %d pairs of species",
                        mechanism->path, MOST_LINKS);
    *links = (link_list){0, PCR_TAKE(scratch, link, most)};
    return pcr_arena_check(scratch);
}

static void add_link(link_list *links, pcr_term tail, pcr_term head, pcr_summand summand) {
    links->items[links->count++] = (link){(int32_t)tail.species, (int32_t)head.species, summand};
}

static int compare_links(const void *left, const void *right) {
    const link *a = left, *b = right;
    if (a->tail != b->tail)
        return a->tail - b->tail;
    if (a->head != b->head)
        return a->head == a->tail ? -1 : b->head == b->tail ? 1 : a->head - b->head;
    return (int)(a->summand.reaction - b->summand.reaction);
}

static bool starts_edge(link_list links, int64_t i) {
    return i == 0 || links.items[i].tail != links.items[i - 1].tail ||
           links.items[i].head != links.items[i - 1].head;
}

static pcrem_status assemble(link_list links, int64_t n_nodes, pcr_arena *arena, pcr_graph *graph) {
    qsort(links.items, (size_t)links.count, sizeof *links.items, compare_links);
    int32_t n_edges = 0;
    for (int64_t i = 0; i < links.count; i++)
        n_edges += starts_edge(links, i);
    *graph = (pcr_graph){.n_nodes = (int32_t)n_nodes,
                         .first_edge = PCR_TAKE(arena, int32_t, n_nodes + 1),
                         .heads = PCR_TAKE(arena, int32_t, n_edges),
                         .first_summand = PCR_TAKE(arena, int32_t, n_edges + 1),
                         .summands = PCR_TAKE(arena, pcr_summand, links.count)};
    PCR_TRY(pcr_arena_check(arena));
    for (int32_t i = 0; i < links.count; i++) {
        if (starts_edge(links, i)) {
            graph->first_edge[links.items[i].tail + 1]++;
            graph->heads[graph->n_edges++] = links.items[i].head;
        }
        graph->first_summand[graph->n_edges] = i + 1;
        graph->summands[i] = links.items[i].summand;
    }
    for (int64_t k = 0; k < n_nodes; k++)
        graph->first_edge[k + 1] += graph->first_edge[k];
    return PCREM_OK;
}

static void link_relations(pcr_terms terms, int64_t reaction, link_list *links) {
    for (int64_t i = 0; i < terms.count; i++)
        for (int64_t j = 0; j < terms.count && terms.items[i].value != 0; j++)
            add_link(links, terms.items[i], terms.items[j],
                     (pcr_summand){reaction, terms.items[i].value});
}

pcrem_status pcr_build_relation_graph(const pcrem_mechanism *mechanism,
                                      const pcr_terms *participants, pcr_arena *arena,
                                      pcr_graph *graph) {
    pcr_arena scratch = {};
    link_list links = {};
    pcrem_status status = reserve_links(mechanism, participants, &scratch, &links);
    for (int64_t r = 0; status == PCREM_OK && r < mechanism->n_reactions; r++)
        link_relations(participants[r], r, &links);
    if (status == PCREM_OK)
        status = assemble(links, mechanism->names.count, arena, graph);
    pcr_arena_free(&scratch);
    return status;
}

typedef struct {
    const pcrem_mechanism *mechanism;
    int64_t element;
    bool truncates;
} atom_counter;

static double atoms_gained(atom_counter counter, pcr_term term) {
    const double atoms =
        term.value * counter.mechanism->species[term.species].atoms[counter.element];
    return counter.truncates ? trunc(atoms) : atoms;
}

/* Each giver's atoms go to the receivers in proportion to what these gain. A reaction that runs
 * backwards swaps the two. Returns the atoms moved. */
static double link_fluxes(atom_counter counter, pcr_terms terms, int64_t reaction,
                          link_list *links) {
    double gained = 0, lost = 0;
    for (int64_t i = 0; i < terms.count; i++) {
        gained += pcr_greater(atoms_gained(counter, terms.items[i]), 0);
        lost -= pcr_lesser(atoms_gained(counter, terms.items[i]), 0);
    }
    for (const pcr_term *giver = terms.items; giver < terms.items + terms.count; giver++) {
        for (const pcr_term *taker = terms.items; taker < terms.items + terms.count; taker++) {
            const double out = -atoms_gained(counter, *giver), in = atoms_gained(counter, *taker);
            if (out > 0 && in > 0) {
                add_link(links, *giver, *taker, (pcr_summand){reaction, out * in / gained});
                add_link(links, *taker, *giver, (pcr_summand){reaction, -out * in / lost});
            }
        }
    }
    return gained;
}

/* Heads rise within a node, so the edges into a node are met in the order of its own. */
static pcrem_status pair_edges(pcr_flux_graph *flux, pcr_arena *arena, pcr_arena *scratch) {
    const pcr_graph *graph = &flux->graph;
    int32_t *next = pcr_arena_copy(scratch, graph->first_edge, graph->n_nodes, sizeof *next);
    flux->twins = PCR_TAKE(arena, int32_t, graph->n_edges);
    if (!next || !flux->twins)
        return PCR_FAIL_MEMORY();
    for (int32_t edge = 0; edge < graph->n_edges; edge++)
        flux->twins[edge] = next[graph->heads[edge]]++;
    return PCREM_OK;
}

static pcrem_status build_flux_graph(atom_counter counter, const pcr_terms *participants,
                                     pcr_arena *arena, pcr_arena *scratch, pcr_flux_graph *flux) {
    const pcrem_mechanism *mechanism = counter.mechanism;
    link_list links = {};
    PCR_TRY(reserve_links(mechanism, participants, scratch, &links));
    flux->moved = (pcr_summands){0, PCR_TAKE(arena, pcr_summand, mechanism->n_reactions)};
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t r = 0; r < mechanism->n_reactions; r++)
        flux->moved.items[flux->moved.count++] =
            (pcr_summand){r, link_fluxes(counter, participants[r], r, &links)};
    PCR_TRY(assemble(links, mechanism->names.count, arena, &flux->graph));
    return pair_edges(flux, arena, scratch);
}

pcrem_status pcr_build_flux_graph(const pcrem_mechanism *mechanism, const pcr_terms *participants,
                                  int64_t element, bool truncates, pcr_arena *arena,
                                  pcr_flux_graph *flux) {
    pcr_arena scratch = {};
    const pcrem_status status = build_flux_graph((atom_counter){mechanism, element, truncates},
                                                 participants, arena, &scratch, flux);
    pcr_arena_free(&scratch);
    return status;
}
