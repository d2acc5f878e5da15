/* A pass over a dataset that sees its rows as an ensemble does: as inputs and targets. */
#ifndef PCR_ANN_EXAMPLES_H
#define PCR_ANN_EXAMPLES_H

#include "ann/ensemble.h"
#include "ann/evaluator.h"
#include "dataset/dataset.h"

enum { PCR_EXAMPLE_ROWS = 512, PCR_EXAMPLE_STRIDE = PCR_EXAMPLE_ROWS + PCR_LANES };

/* Consecutive rows. The tiles' stride is PCR_EXAMPLE_STRIDE. */
typedef struct {
    int64_t first, count;
    const double *inputs;   /* a tile */
    const double *pressure; /* null unless it is an input */
    /* The rest only if the pass has targets. */
    const double **targets; /* a row of values for each */
    const bool *hot;
    const bool *inert; /* every PC source is exactly zero */
} pcr_examples;

typedef struct {
    bool with_targets;
    pcrem_status (*visit)(void *context, int64_t worker, const pcr_examples *examples);
    pcr_task_fn merge; /* as for pcr_job_run(), after up to PCR_TASK_ROWS rows */
    void *context;
} pcr_pass;

/* Needs the ensemble's targets' names and kinds, needs_pressure and hot_above. */
pcrem_status pcr_examples_scan(const pcr_job *job, const pcrem_ensemble *ensemble,
                               const pcrem_dataset *dataset, const pcr_pass *pass);

/* Mark, among a flag for each of the dataset's columns, those that a pass with targets reads. */
pcrem_status pcr_examples_mark_columns(const pcrem_ensemble *ensemble, const pcrem_dataset *dataset,
                                       bool *used);

/* Evaluate the examples into values, which has a row per example. */
void pcr_examples_evaluate(const pcr_examples *examples, pcr_evaluator *evaluator,
                           pcr_matrix values);

/* An evaluator of all targets for each of the job's workers. */
pcrem_status pcr_evaluators_create(const pcr_job *job, const pcrem_ensemble *ensemble,
                                   pcr_arena *arena, pcr_evaluator ***evaluators);

#endif
