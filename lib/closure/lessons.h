/* Labelled states in the units that a closure's networks learn. */
#ifndef PCR_CLOSURE_LESSONS_H
#define PCR_CLOSURE_LESSONS_H

#include "closure/label.h"
#include "core/job.h"

/* A row for each state: the inputs, and then each network's targets in turn. */
typedef struct {
    int64_t count, width;
    float *rows;
    int64_t first_target[PCR_N_CLOSURE_NETS];
    double time_centre; /* has been taken from ln tc */
} pcr_closure_lessons;

/* Draw and label the states, with a labeller for each of the job's workers. Sets the closure's
 * inputs, units and region, and its ranges of T and p. */
pcrem_status pcr_lessons_make(const pcr_job *job, pcr_labeller *labellers, int64_t n_states,
                              pcr_arena *scratch, pcrem_closure *closure,
                              pcr_closure_lessons *lessons);

#endif
