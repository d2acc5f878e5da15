/* The rows that a closure learns from. */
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
    const pcrem_mechanism *mechanism;
    int64_t n_species, width;
    pcr_state_rows reacting; /* in the data's order, so that most follow a neighbour */
    pcr_state_rows held_out; /* reacting too, but never learned from */
    pcr_state_rows any;      /* cold ones as well, to mix with */
    pcr_state_rows flagged;  /* may be empty */
    uint64_t key;
} pcr_state_pool;

/* By mass. */
static inline double pcr_element_share(const pcrem_mechanism *mechanism, int64_t species,
                                       int64_t element) {
    const pcr_species *described = &mechanism->species[species];
    return described->atoms[element] * mechanism->atomic_masses[element] / described->molar_mass;
}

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

#endif
