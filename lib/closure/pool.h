/* The rows that a closure learns from, and the states drawn around them. */
#ifndef PCR_CLOSURE_POOL_H
#define PCR_CLOSURE_POOL_H

#include "closure/closure.h"
#include "mechanism/mechanism.h"

/* Each row holds the mechanism's mass fractions, T and p. */
typedef struct {
    int64_t count;
    double *values;
    double *odds; /* the running sum of each row's weight in a draw */
} pcr_state_rows;

typedef struct {
    int64_t n_species, width;
    pcr_state_rows reacting; /* in the data's order, so that most follow a neighbour */
    pcr_state_rows held_out; /* reacting too, but never learned from */
    pcr_state_rows any;      /* cold ones as well, to mix with */
    pcr_state_rows flagged;  /* may be empty */
    uint64_t key;
} pcr_state_pool;

static inline double *pcr_state_row(const pcr_state_pool *pool, pcr_state_rows rows,
                                    int64_t index) {
    return rows.values + index * pool->width;
}

pcrem_status pcr_state_pool_read(const pcrem_mechanism *mechanism, const pcrem_dataset *dataset,
                                 const pcrem_options *options, pcr_arena *arena,
                                 pcr_state_pool *pool);

/* Give flagged states their retrieved species. places[k] is where the mechanism has the closure's
 * species k. */
pcrem_status pcr_state_pool_add_flagged(pcr_state_pool *pool, const pcrem_closure *earlier,
                                        const int64_t *places, const pcrem_dataset *flagged,
                                        pcr_arena *arena);

/* Make state number `index`: a row as it is, mixed with another, perturbed, or both. */
void pcr_state_pool_draw(const pcr_state_pool *pool, int64_t index, double *state);

#endif
