/* Tecplot's ASCII format: its variables, then zone by zone its values. */
#ifndef PCR_IO_TECPLOT_H
#define PCR_IO_TECPLOT_H

#include "core/names.h"
#include "io/window.h"

/* Starts as {window, arena}. */
typedef struct {
    pcr_window *window;
    pcr_arena *arena;
    pcr_names variables;
    int64_t n_zones; /* so far, with the current one */

    const char *at;
    double repeated;
    int64_t n_repeats, n_claimed;
} pcr_tecplot;

typedef struct {
    bool is_centred; /* it has a value for each cell, not each node */
    bool is_passive; /* it has none, and is 0 */
    int64_t shared;  /* the earlier zone, from 1, whose values it has; or 0 */
} pcr_tecplot_variable;

typedef struct {
    int64_t n_nodes, n_cells; /* n_nodes is 0 if the zone does not say */
    bool is_block;            /* variable by variable, not node by node */
    bool has_elements, has_time;
    double time;
    pcr_tecplot_variable *variables; /* the caller's, one for each */
} pcr_tecplot_zone;

bool pcr_is_tecplot(const pcr_window *window);

/* Read up to the first zone. */
pcrem_status pcr_tecplot_begin(pcr_tecplot *file);

/* Read the next zone's header; *found is false at the file's end. */
pcrem_status pcr_tecplot_next_zone(pcr_tecplot *file, pcr_tecplot_zone *zone, bool *found);

/* Read `count` finite values, or fewer if the zone has no more. */
pcrem_status pcr_tecplot_read(pcr_tecplot *file, int64_t count, double *values, int64_t *n_read);

/* Pass over the zone's elements, and refuse values that it has not declared. */
pcrem_status pcr_tecplot_end_zone(pcr_tecplot *file, const pcr_tecplot_zone *zone);

#endif
