/* What one pass over a part of the rows tells about its inputs and targets. */
#ifndef PCR_ANN_SURVEY_H
#define PCR_ANN_SURVEY_H

#include "ann/examples.h"

typedef struct {
    double minimum, maximum;
    double magnitude, hot_magnitude, inert_magnitude; /* sums of absolute values */
    double squares;
} pcr_extent;

typedef struct {
    double n_rows, n_hot, n_inert, remoteness; /* the last is summed over the rows too */
    pcr_extent *inputs, *targets;
} pcr_survey;

/* Set the ensemble's pressures and the temperature above which rows are hot. */
pcrem_status pcr_survey_conditions(const pcr_job *job, pcrem_ensemble *ensemble,
                                   const pcrem_dataset *dataset);

/* Survey the rows of all the job's ranks, and widen the range of each of the ensemble's targets to
 * cover them. */
pcrem_status pcr_survey_rows(const pcr_job *job, pcrem_ensemble *ensemble,
                             const pcrem_dataset *rows, pcr_arena *arena, pcr_survey *survey);

/* Each example's Mahalanobis distance from the centre of the data, within limits. Most rows of a
 * flame are near the centre, and alike; the few remote ones hold its chemistry. */
void pcr_remoteness(const pcrem_pca *pca, const pcr_examples *examples, double *remoteness);

/* A target's typical size where things happen: its mean magnitude over the hot rows, if any. */
double pcr_typical_size(const pcr_survey *survey, int64_t target);

/* A target's greatest magnitude, and whether that dwarfs its mean one. */
double pcr_peak(const pcr_survey *survey, int64_t target);
bool pcr_is_spiky(const pcr_survey *survey, int64_t target);

/* Whether a target is exactly zero in the inert rows, as a rate of reaction is. */
bool pcr_vanishes_when_inert(const pcr_survey *survey, int64_t target);

#endif
