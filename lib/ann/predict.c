/* An ensemble's targets for every row of a dataset: predicted, or as they should be. */
#include "ann/examples.h"

#include <string.h>

typedef struct {
    int64_t n_rows, n_targets;
    double *columns;
    pcr_evaluator **evaluators; /* null for the reference */
} writer;

static pcrem_status visit(void *context, int64_t worker, const pcr_examples *examples) {
    const writer *self = context;
    double *first = self->columns + examples->first;
    if (self->evaluators)
        pcr_examples_evaluate(examples, self->evaluators[worker],
                              pcr_matrix_of(first, PCREM_FLOAT64, 1, self->n_rows));
    else
        for (int64_t t = 0; t < self->n_targets; t++)
            memcpy(first + t * self->n_rows, examples->targets[t],
                   (size_t)examples->count * sizeof *first);
    return PCREM_OK;
}

static pcrem_status write_targets(const pcrem_ensemble *ensemble, const pcrem_dataset *dataset,
                                  const pcrem_options *options, bool predict,
                                  pcrem_dataset **result) {
    writer self = {.n_rows = pcrem_dataset_row_count(dataset), .n_targets = ensemble->names.count};
    pcrem_dataset *made;
    PCR_TRY(pcr_dataset_allocate(ensemble->names, self.n_rows, &self.columns, &made));
    pcr_job job;
    pcr_arena scratch = {};
    pcr_job_begin(&job, options, "predicting");
    pcrem_status status =
        predict ? pcr_evaluators_create(&job, ensemble, &scratch, &self.evaluators) : PCREM_OK;
    if (status == PCREM_OK)
        status = pcr_examples_scan(&job, ensemble, dataset,
                                   &(pcr_pass){!predict, visit, nullptr, &self});
    pcr_job_end(&job);
    pcr_arena_free(&scratch);
    return PCR_DELIVER(status, made, result);
}

pcrem_status pcrem_ensemble_predict(const pcrem_ensemble *ensemble, const pcrem_dataset *dataset,
                                    const pcrem_options *options, pcrem_dataset **predicted) {
    PCR_NEED_OUTPUT(predicted);
    PCR_NEED(ensemble);
    PCR_NEED(dataset);
    return write_targets(ensemble, dataset, options, true, predicted);
}

pcrem_status pcrem_ensemble_reference(const pcrem_ensemble *ensemble, const pcrem_dataset *dataset,
                                      const pcrem_options *options, pcrem_dataset **reference) {
    PCR_NEED_OUTPUT(reference);
    PCR_NEED(ensemble);
    PCR_NEED(dataset);
    return write_targets(ensemble, dataset, options, false, reference);
}
