/* Yen's algorithm. Its detours are A* searches, guided by the tree's distances to the root. */
#include "selection/graph/routes.h"

#include <math.h>
#include <string.h>

typedef struct pcr_visit {
    int64_t search; /* the last that met this node; the rest is stale for any other */
    bool is_closed;
    int32_t step; /* that led here */
    double length, promise;
} visit;

pcr_routes pcr_take_routes(pcr_arena *arena, int64_t most, int64_t n_nodes) {
    const pcr_routes routes = {0, most, PCR_TAKE(arena, pcr_route, most + 1)};
    for (int64_t i = 0; routes.items && i <= most; i++)
        routes.items[i].steps = PCR_TAKE(arena, int32_t, n_nodes);
    return routes;
}

pcr_router pcr_take_router(pcr_arena *arena, int64_t n_nodes, int64_t width) {
    return (pcr_router){.width = width,
                        .visits = PCR_TAKE(arena, visit, n_nodes),
                        .open = PCR_TAKE(arena, int32_t, n_nodes)};
}

/* A search for a route that follows route `parent` for n_shared steps, and then leaves it and every
 * earlier route that came the same way. */
typedef struct {
    pcr_router *router;
    const pcr_path_tree *tree;
    pcr_routes *routes;
    int64_t parent;
    int32_t n_shared, fork, n_open;
} detour;

static double step_length(const detour *self, int32_t step) {
    const pcr_router *router = self->router;
    const int32_t edge = pcr_flux_edge(router->flux, self->tree, step);
    return router->lengths[edge * router->width + router->lane];
}

static bool same_steps(const pcr_route *a, const pcr_route *b, int32_t count) {
    return a->n_steps >= count && b->n_steps >= count &&
           memcmp(a->steps, b->steps, (size_t)count * sizeof *a->steps) == 0;
}

static bool is_taken(const detour *self, int32_t step) {
    const pcr_route *routes = self->routes->items;
    for (int64_t i = 0; i <= self->parent; i++)
        if (routes[i].n_steps > self->n_shared && routes[i].steps[self->n_shared] == step &&
            same_steps(&routes[i], &routes[self->parent], self->n_shared))
            return true;
    return false;
}

static void open_neighbours(detour *self, int32_t node) {
    const pcr_router *router = self->router;
    const pcr_graph *graph = &router->flux->graph;
    const pcr_routes *routes = self->routes;
    const double bound =
        routes->count == routes->most ? routes->items[routes->count - 1].length : INFINITY;
    for (int32_t step = graph->first_edge[node]; step < graph->first_edge[node + 1]; step++) {
        const int32_t head = graph->heads[step];
        const double length = router->visits[node].length + step_length(self, step);
        const double promise = length + self->tree->distances[head * router->width + router->lane];
        visit *next = &router->visits[head];
        const bool is_new = next->search != router->n_searches;
        if (promise >= bound || (!is_new && (next->is_closed || next->length <= length)) ||
            (node == self->fork && is_taken(self, step)))
            continue;
        if (is_new)
            router->open[self->n_open++] = head;
        *next = (visit){router->n_searches, false, step, length, promise};
    }
}

/* The most promising open node, or -1. */
static int32_t close_next(detour *self) {
    int32_t *open = self->router->open, best = 0;
    visit *visits = self->router->visits;
    if (self->n_open == 0)
        return -1;
    for (int32_t i = 1; i < self->n_open; i++)
        if (visits[open[i]].promise < visits[open[best]].promise)
            best = i;
    const int32_t node = open[best];
    open[best] = open[--self->n_open];
    visits[node].is_closed = true;
    return node;
}

/* Write out the route just found, and put it in its place unless it is known. */
static void add_route(const detour *self, int32_t start) {
    const pcr_flux_graph *flux = self->router->flux;
    const visit *visits = self->router->visits;
    pcr_routes *routes = self->routes;
    pcr_route found = {visits[self->tree->root].length, 0, routes->items[routes->count].steps};
    for (int64_t node = self->tree->root; node != start; found.n_steps++)
        node = flux->graph.heads[flux->twins[visits[node].step]];
    for (int64_t node = self->tree->root, i = found.n_steps; i-- > 0;) {
        found.steps[i] = visits[node].step;
        node = flux->graph.heads[flux->twins[visits[node].step]];
    }
    for (int64_t i = self->parent + 1; i < routes->count; i++)
        if (same_steps(&routes->items[i], &found, found.n_steps))
            return;
    int64_t place = routes->count;
    for (; place > self->parent + 1 && routes->items[place - 1].length > found.length; place--)
        routes->items[place] = routes->items[place - 1];
    routes->items[place] = found;
    routes->count += routes->count < routes->most;
}

static void try_detour(detour self, int32_t start) {
    pcr_router *router = self.router;
    const int32_t *steps = self.routes->items[self.parent].steps;
    visit passed = {.search = ++router->n_searches, .is_closed = true};
    router->visits[self.fork = start] = passed;
    for (int32_t i = 0; i < self.n_shared; i++) {
        passed.step = steps[i];
        passed.length += step_length(&self, steps[i]);
        router->visits[self.fork = router->flux->graph.heads[steps[i]]] = passed;
    }
    int32_t node = self.fork;
    for (; node >= 0 && node != self.tree->root; node = close_next(&self))
        open_neighbours(&self, node);
    if (node >= 0)
        add_route(&self, start);
}

void pcr_find_routes(pcr_router *router, const pcr_path_tree *tree, int32_t start,
                     pcr_routes *routes) {
    pcr_route *shortest = routes->items;
    shortest->length = tree->distances[start * router->width + router->lane];
    shortest->n_steps = 0;
    routes->count = shortest->length < INFINITY;
    for (int32_t node = start; routes->count > 0 && node != tree->root;) {
        const int32_t step = (int32_t)tree->steps[node * router->width + router->lane];
        shortest->steps[shortest->n_steps++] = step;
        node = router->flux->graph.heads[step];
    }
    for (int64_t parent = 0; parent < routes->count && parent + 1 < routes->most; parent++)
        for (int32_t n_shared = 0; n_shared < routes->items[parent].n_steps; n_shared++)
            try_detour((detour){router, tree, routes, parent, n_shared, 0, 0}, start);
}
