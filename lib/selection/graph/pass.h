/* A pass over the data that hands a graph method the rates of a few states at a time. */
#ifndef PCR_SELECTION_GRAPH_PASS_H
#define PCR_SELECTION_GRAPH_PASS_H

#include "kinetics/gas.h"
#include "selection/graph/kernel.h"

/* One thread's current states, and what it has found so far. */
typedef struct {
    const pcr_graph_kernels *kernels;
    int64_t width, n_states;
    const double *progress, *forward, *density; /* tiles */
    double least_rate;

    double *survival;     /* sets × species */
    int64_t *n_rows_used; /* per set */
} pcr_tile;

/* A bit for each state in which some reactions, whose weights count a substance of this molar mass,
 * are neither too slow to matter nor so balanced that their net rates are rounding errors. */
unsigned pcr_reacting_states(const pcr_tile *tile, pcr_summands reactions, double molar_mass);

typedef struct {
    const void *plan;
    /* One thread's scratch memory; the arena is checked afterwards. */
    void *(*prepare)(const void *plan, int64_t width, pcr_arena *arena);
    void (*visit)(const void *plan, void *scratch, const pcr_tile *tile);
} pcr_graph_method;

/* Fill survival with the greatest values that any visit finds. */
pcrem_status pcr_run_graph_pass(const pcr_job *job, const pcr_graph_query *query,
                                pcr_graph_method method, double *survival);

#endif
