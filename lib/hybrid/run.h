/* One ignition of a hybrid model. The networks lead its onset; then the fragments are given back to
 * the foundation's species, and the foundation alone burns out. Call these with traps held. */
#ifndef PCR_HYBRID_RUN_H
#define PCR_HYBRID_RUN_H

#include "hybrid/hybrid.h"

/* A row of a run's history. The species' mass fractions follow. */
enum { PCR_RUN_TIME, PCR_RUN_T, PCR_RUN_FRAGMENTS, PCR_RUN_SPECIES };

typedef struct {
    pcr_reactor_result result;
    double handover_time, fragments, shift; /* what the handover gave back, and its change in T */
    pcrem_buffer *rows;                     /* for the caller to release, even after a failure */
} pcr_hybrid_run;

pcrem_status pcr_hybrid_run_case(const pcrem_hybrid *hybrid, const pcr_case *conditions,
                                 const pcr_reactor_settings *settings, pcr_hybrid_run *run);

/* What the stages of a run share. */
typedef struct {
    const pcrem_hybrid *hybrid;
    const pcr_case *conditions;
    const pcr_reactor_settings *settings;
    pcr_arena arena;
    pcr_gas gas;
    double *unburnt, *state; /* as a gas's */
    double *row;
    pcrem_buffer *rows, *moments;
} pcr_runner;

/* Add the state to the history. */
void pcr_runner_record(const pcr_runner *self, double time, double heating);

/* Integrate to progress 1, and leave the state there. */
pcrem_status pcr_run_onset(pcr_runner *runner);

/* Change the state as little as will restore the unburnt elements and enthalpy, within the species
 * that the foundation can burn. */
pcrem_status pcr_hand_over(pcr_runner *self);

#endif
