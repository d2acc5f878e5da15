/* What the detailed chemistry makes of states, as a closure's species see it. */
#ifndef PCR_CLOSURE_LABEL_H
#define PCR_CLOSURE_LABEL_H

#include "closure/kernels.h"
#include "closure/pool.h"
#include "pcrem/integrator.h"
#include "pcrem/kinetics.h"

/* One thread's. After pcr_label(), the tiles hold a column for each state that was advanced. */
typedef struct {
    const pcrem_closure *closure;
    const pcr_state_pool *pool;
    const int64_t *places;
    pcrem_kinetics *kinetics;
    pcrem_integrator *integrator;

    double *rows; /* for the caller to fill, as the pool's */
    int64_t count;
    double *states, *changes, *whole, *chemical_times;
    double *advanced, *reordered;
} pcr_labeller;

/* Make one for each worker. Release them with pcr_labellers_release(), even after a failure. */
pcrem_status pcr_labellers_prepare(pcr_labeller *labellers, int64_t count,
                                   const pcrem_mechanism *mechanism, const pcrem_options *options,
                                   pcr_arena *arena);
void pcr_labellers_release(pcr_labeller *labellers, int64_t count);

/* Advance up to PCR_CLOSURE_CELLS rows, each by a step drawn with the key. */
pcrem_status pcr_label(pcr_labeller *self, int64_t n_rows, uint64_t key);

#endif
