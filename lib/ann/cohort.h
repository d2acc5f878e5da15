/* Networks of one style. They visit the same rows, so laying those out is paid for once. */
#ifndef PCR_ANN_COHORT_H
#define PCR_ANN_COHORT_H

#include "ann/checkpoint.h"
#include "ann/learner.h"
#include "ann/standard.h"

enum { PCR_ROUNDS_PER_REWEIGHING = 2 };

/* A thread's scratch memory. */
typedef struct {
    pcr_trace trace;
    float *inputs, *tile;
} pcr_bench;

/* What all cohorts share. */
typedef struct {
    const pcr_recipe *recipe;
    pcr_pool training, validation;
    int64_t batches_per_deck;
    pcr_bench *benches; /* per worker */
    pcr_team *team;
    pcr_checkpoint *checkpoint;
    uint64_t fingerprint; /* of the data, if there is a checkpoint */
} pcr_course;

typedef struct {
    const pcr_course *course;
    const pcr_style *style;
    pcr_pool pool; /* the course's training rows that it may learn from */
    uint64_t key;
    pcr_standard standard;
    int64_t n_learners;
    pcr_learner *learners;
    bool is_taught_here;            /* this rank trains some of them */
    double *base_weights, *weights; /* per training row; the second follows the errors */
    int32_t *order;                 /* of this round's rows */
    pcr_deck deck, next_deck;       /* one is filled while the other is learned from */
    pcr_deck validation_deck;
} pcr_cohort;

/* Gather the ensemble's targets that are rates, or the others. */
pcrem_status pcr_cohort_init(pcr_cohort *cohort, const pcr_course *course,
                             const pcrem_ensemble *ensemble, pcr_style_kind kind, int64_t seed,
                             pcr_arena *arena);

/* Lay out the validation rows. Needs the benches. */
pcrem_status pcr_cohort_deal_validation(pcr_cohort *cohort, pcr_arena *arena);

/* Let the rows that the networks now get wrong come up more often. Every rank must have their
 * weights, and measures some of the rows. */
pcrem_status pcr_cohort_reweigh(pcr_cohort *cohort, const pcr_job *job);

/* Draw a round's rows. */
void pcr_cohort_draw(pcr_cohort *cohort, int64_t round, int64_t n_batches);

/* Fill a tile of the next deck, whose first batch is this one of the round. */
void pcr_cohort_deal(const pcr_cohort *cohort, int64_t first_batch, int64_t tile, int64_t worker);

#endif
