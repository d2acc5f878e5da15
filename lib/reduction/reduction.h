/* The results of a whole reduction, and the steps that fill them in. */
#ifndef PCR_REDUCTION_REDUCTION_H
#define PCR_REDUCTION_REDUCTION_H

#include "ann/ensemble.h"
#include "core/options.h"
#include "pcrem/reduction.h"
#include "pcrem/topology.h"
#include "reduction/slice.h"
#include "topology/candidate.h"

enum { PCR_MAX_CANDIDATES = 256, PCR_CANDIDATE_NAME_SIZE = 48 };

/* In the order of pcr_result_names. */
typedef enum {
    PCR_RESULT_VARIANCE,
    PCR_RESULT_LOADINGS,
    PCR_RESULT_METRICS,
    PCR_RESULT_ACCURACY,
    PCR_RESULT_HISTORY,
    PCR_RESULT_SENSITIVITY,
    PCR_RESULT_RANKING,
    PCR_RESULT_CANDIDATES,
    PCR_RESULT_REACTIONS,
    PCR_RESULT_RETRIEVAL,
    PCR_RESULT_TIMINGS,
    PCR_RESULT_NOTES,
    PCR_N_RESULTS
} pcr_result;

pcr_names pcr_result_names(void);

/* The held-out figures by which a target is judged. NaN stands for an undefined one. */
typedef struct {
    int64_t row; /* in the metrics: scaled units, all rows */
    double r2, hot_r2;
    double hot_l1; /* relative, in physical units */
} pcr_target_fit;

/* A candidate and what is known of it. */
typedef struct {
    char name[PCR_CANDIDATE_NAME_SIZE]; /* unique within its reduction */
    pcrem_candidate *candidate;
    pcrem_table *variables;   /* in the ranking's order */
    int64_t n_agreeing;       /* trainings whose own ranking retains the same species */
    pcrem_table *reactions;   /* null without a topology */
    pcrem_ensemble *ensemble; /* this and the rest are null without a refit */
    pcrem_table *metrics;
    pcr_target_fit *fits;
} pcr_proposal;

typedef struct {
    int64_t count;
    pcr_proposal items[PCR_MAX_CANDIDATES];
} pcr_proposals;

struct pcrem_reduction {
    pcr_object object;
    pcrem_dataset *dataset; /* this rank's rows */
    pcrem_options *options; /* without callbacks, which need not outlive the call, or checkpoint */
    /* Rows of all ranks for the report's figures, so that any one can draw them alone. */
    pcr_slice slice;
    pcrem_dataset *held_out;
    pcrem_topology *topology; /* may be null */
    pcrem_pca *pca;
    pcrem_ensemble *ensemble;
    int64_t n_runs; /* the first is that of the ensemble */
    pcrem_sensitivity **runs;
    pcr_proposals proposals;
    pcr_target_fit *fits; /* of each of the ensemble's targets */
    pcrem_table *tables[PCR_N_RESULTS];
};

/* One with no results yet. */
pcrem_status pcr_reduction_create(const pcr_share *share, const pcrem_options *options,
                                  pcrem_reduction **reduction);

/* The index of T among the state's variables, or -1. */
int64_t pcr_reduction_temperature(const pcrem_reduction *reduction);

/* The state's variables other than T. */
int64_t pcr_reduction_species_count(const pcrem_reduction *reduction);

/* Whether a target of the full model is a species that the PCA damped. */
static inline bool pcr_is_minor(const pcrem_reduction *reduction, int64_t target) {
    return target < reduction->pca->variables.count && reduction->pca->is_minor[target];
}

/* Find the fit of each of an ensemble's targets in its metrics. Null if memory ran out. */
pcr_target_fit *pcr_find_fits(const pcrem_ensemble *ensemble, const pcrem_table *metrics,
                              pcr_arena *arena);

/* Fill in the fits, and make the table "accuracy". */
pcrem_status pcr_summarize_accuracy(pcrem_reduction *reduction);

/* Add the distinct candidates that the options ask for, classified if there is a topology. */
pcrem_status pcr_propose(const pcrem_reduction *reduction, const pcrem_sensitivity *sensitivity,
                         pcr_proposals *proposals);
void pcr_proposals_clear(pcr_proposals *proposals);

/* Whether a candidate retrieves the variable of a rank, counted from 0. */
static inline bool pcr_proposal_retrieves(const pcr_proposal *proposal, int64_t rank) {
    return !proposal->candidate->is_retained[proposal->candidate->sensitivity->ranking[rank]];
}

/* Fill in each candidate's n_agreeing. */
pcrem_status pcr_count_agreement(pcrem_reduction *reduction);

/* Make the tables "candidates", "reactions" and "retrieval". */
pcrem_status pcr_tabulate_candidates(pcrem_reduction *reduction);

/* Replace the share of the slice by a sample that every rank has whole, and take one of the
 * held-out rows likewise. Collective. */
pcrem_status pcr_collect_exhibits(pcrem_reduction *reduction, const pcr_share *data);

/* Make the table "notes". */
pcrem_status pcr_write_notes(pcrem_reduction *reduction);

#endif
