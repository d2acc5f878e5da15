/* From a dataset to a trained ensemble. */
#include "ann/compression.h"
#include "ann/guards.h"
#include "ann/rounds.h"
#include "ann/stretch.h"
#include "ann/targets.h"
#include "core/random.h"

#include <inttypes.h>

enum { FEWEST_TRAINING_ROWS = 10 };

typedef struct {
    pcr_job job;
    pcr_arena scratch;
    pcrem_ensemble *ensemble;
    pcrem_dataset *parts[PCREM_ROWS_HELD_OUT + 1];
    pcr_survey surveys[PCREM_ROWS_HELD_OUT + 1];
    pcr_recipe recipe;
    pcr_course course;
} training;

static pcrem_status split_rows(training *self, const pcrem_dataset *dataset,
                               const pcrem_options *options) {
    self->ensemble->n_rows = pcrem_dataset_row_count(dataset);
    self->ensemble->split = pcr_split_from_options(options);
    int64_t counts[PCREM_ROWS_HELD_OUT + 1];
    for (int part = PCREM_ROWS_TRAINING; part <= PCREM_ROWS_HELD_OUT; part++) {
        PCR_TRY(pcr_split_view(dataset, self->ensemble->split, part, &self->parts[part]));
        counts[part] = pcrem_dataset_row_count(self->parts[part]);
    }
    if (counts[PCREM_ROWS_TRAINING] < FEWEST_TRAINING_ROWS || counts[PCREM_ROWS_VALIDATION] == 0 ||
        counts[PCREM_ROWS_HELD_OUT] == 0)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "too few rows: %" PRId64 " leave %" PRId64 " to train on, %" PRId64
                        " to validate and %" PRId64 " to hold out; at least %d, 1 and 1 are needed",
                        self->ensemble->n_rows, counts[PCREM_ROWS_TRAINING],
                        counts[PCREM_ROWS_VALIDATION], counts[PCREM_ROWS_HELD_OUT],
                        FEWEST_TRAINING_ROWS);
    return PCREM_OK;
}

static pcrem_status draw_pool(training *self, pcrem_rows part, int64_t size, int64_t seed,
                              pcr_pool *pool) {
    const uint64_t key = pcr_random(pcr_random_key(seed, PCR_STREAM_POOL), part);
    return pcr_pool_draw(&self->job, self->ensemble, self->parts[part], &self->surveys[part], size,
                         key, &self->scratch, pool);
}

static pcrem_status train(training *self, const pcrem_dataset *dataset,
                          const pcrem_options *options) {
    pcrem_ensemble *ensemble = self->ensemble;
    const int64_t seed = pcr_option_integer(options, PCR_OPTION_SEED);
    PCR_TRY(pcr_targets_choose(ensemble, dataset, options, &self->scratch));
    PCR_TRY(split_rows(self, dataset, options));
    const pcrem_dataset *rows = self->parts[PCREM_ROWS_TRAINING];
    const pcr_survey *survey = &self->surveys[PCREM_ROWS_TRAINING];
    PCR_TRY(pcr_recipe_read(options, pcrem_dataset_row_count(rows), &self->scratch, &self->recipe));
    PCR_TRY(pcr_survey_conditions(ensemble, dataset));

    /* A pass costs about a tenth as much per row as training; there are five stretches of them. */
    const double n_visits = (double)self->recipe.n_steps * (double)self->recipe.batch;
    const double pass = 0.2 * (double)ensemble->n_rows / ((double)ensemble->n_rows + 10 * n_visits);
    for (int part = PCREM_ROWS_TRAINING; part <= PCREM_ROWS_HELD_OUT; part++) {
        pcr_job_cover(&self->job, (part - 1) * pass, part * pass);
        PCR_TRY(pcr_survey_rows(&self->job, ensemble, self->parts[part], &self->scratch,
                                &self->surveys[part]));
    }
    if (!self->recipe.is_paper)
        pcr_compression_choose(ensemble, survey);
    self->course.recipe = &self->recipe;
    pcr_job_cover(&self->job, 3 * pass, 4 * pass);
    PCR_TRY(
        draw_pool(self, PCREM_ROWS_TRAINING, self->recipe.pool_size, seed, &self->course.training));
    if (!self->recipe.is_paper)
        PCR_TRY(pcr_pool_stretch(&self->course.training, ensemble, survey, &self->scratch));
    pcr_job_cover(&self->job, 4 * pass, 4 * pass);
    PCR_TRY(draw_pool(self, PCREM_ROWS_VALIDATION, 4 * self->recipe.validation_rows, seed,
                      &self->course.validation));
    pcr_job_cover(&self->job, 4 * pass, 1 - pass);
    PCR_TRY(pcr_rounds_run(&self->job, &self->course, seed, &self->scratch, ensemble));
    pcr_job_cover(&self->job, 1 - pass, 1);
    return pcr_guards_fit(&self->job, ensemble, rows, survey, &self->course.training,
                          &self->scratch);
}

pcrem_status pcrem_ensemble_train(const pcrem_dataset *dataset, const pcrem_pca *pca,
                                  const pcrem_options *options, pcrem_ensemble **ensemble) {
    PCR_NEED_OUTPUT(ensemble);
    PCR_NEED(dataset);
    PCR_NEED(pca);
    training self = {0};
    PCR_TRY(pcr_ensemble_new(pca, &self.ensemble));
    pcr_job_begin(&self.job, options, "training");
    const pcrem_status status = train(&self, dataset, options);
    pcr_job_end(&self.job);
    for (int part = PCREM_ROWS_TRAINING; part <= PCREM_ROWS_HELD_OUT; part++)
        pcr_release(self.parts[part]);
    pcr_release(self.course.training.rows);
    pcr_release(self.course.validation.rows);
    pcr_arena_free(&self.scratch);
    return PCR_DELIVER(status, self.ensemble, ensemble);
}
