/* All the networks of one training: which rank trains which, and the state that they reach. */
#ifndef PCR_ANN_SCHOOL_H
#define PCR_ANN_SCHOOL_H

#include "ann/cohort.h"

typedef struct {
    pcr_cohort *cohort;
    pcr_learner *learner;
    int64_t rank; /* that trains it; the others hear of its progress between rounds */
} pcr_member;

/* How a member stood after a round. */
typedef struct {
    double n_steps, training_loss, validation_loss;
} pcr_mark;

typedef struct {
    pcr_course *course;
    int64_t n_cohorts, n_members;
    pcr_cohort cohorts[PCR_N_STYLES];
    pcr_member *members; /* the costly ones first, so that threads finish together */
    int64_t round;       /* how many are done */
    pcrem_buffer *marks; /* rounds × members; release it, even if enrolling failed */
} pcr_school;

/* Set up a school that has only its course, from the course's checkpoint if that has a state. */
pcrem_status pcr_school_enrol(pcr_school *school, const pcrem_ensemble *ensemble, int64_t n_workers,
                              int64_t seed, pcr_arena *arena);

static inline bool pcr_school_trains(const pcr_school *school, const pcr_member *member) {
    return member->rank == pcr_team_rank(school->course->team) && !member->learner->stopped;
}

/* Tell every rank the weights and losses of all the members. */
pcrem_status pcr_school_confer(pcr_school *school);

/* After a round's validation: confer, give the marks, and note the state in the checkpoint. */
pcrem_status pcr_school_end_round(pcr_school *school);

/* Give the ensemble its networks and history. */
pcrem_status pcr_school_graduate(const pcr_school *school, pcrem_ensemble *ensemble);

#endif
