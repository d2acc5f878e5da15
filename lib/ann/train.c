/* From a dataset to a trained ensemble. */
#include "ann/compression.h"
#include "ann/contents.h"
#include "ann/guards.h"
#include "ann/rounds.h"
#include "ann/stretch.h"
#include "ann/targets.h"
#include "ann/tether.h"
#include "core/random.h"
#include "dataset/share.h"
#include "pca/fit.h"

#include <inttypes.h>

enum { FEWEST_TRAINING_ROWS = 10 };

typedef struct {
    pcr_job job;
    pcr_arena scratch;
    pcrem_ensemble *ensemble;
    pcr_share parts[PCREM_ROWS_HELD_OUT + 1]; /* by pcrem_rows */
    pcr_survey surveys[PCREM_ROWS_HELD_OUT + 1];
    pcr_recipe recipe;
    pcr_tether tether;
    pcr_course course;
} training;

static pcrem_status split_rows(training *self, const pcrem_options *options) {
    pcrem_ensemble *ensemble = self->ensemble;
    const pcr_share *all = &self->parts[PCREM_ROWS_ALL];
    ensemble->n_rows = all->total;
    PCR_TRY(pcr_split_choose(all, options, &ensemble->split));
    ensemble->was_shared = all->team;
    PCR_TRY(pcr_split_place(all, ensemble->split, &ensemble->cut));
    int64_t counts[PCREM_ROWS_HELD_OUT + 1];
    for (int part = PCREM_ROWS_TRAINING; part <= PCREM_ROWS_HELD_OUT; part++) {
        pcr_share *share = &self->parts[part];
        share->team = all->team;
        PCR_TRY(pcr_split_part(all->rows, ensemble->split, ensemble->cut, part, &share->rows));
        PCR_TRY(pcr_share_locate(share));
        counts[part] = share->total;
    }
    if (counts[PCREM_ROWS_TRAINING] < FEWEST_TRAINING_ROWS || counts[PCREM_ROWS_VALIDATION] == 0 ||
        counts[PCREM_ROWS_HELD_OUT] == 0)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "too few rows: %" PRId64 " leave %" PRId64 " to train on, %" PRId64
                        " to validate and %" PRId64 " to hold out; at least %d, 1 and 1 are needed",
                        ensemble->n_rows, counts[PCREM_ROWS_TRAINING],
                        counts[PCREM_ROWS_VALIDATION], counts[PCREM_ROWS_HELD_OUT],
                        FEWEST_TRAINING_ROWS);
    return PCREM_OK;
}

static pcrem_status draw_pool(training *self, pcrem_rows part, int64_t size, int64_t seed,
                              pcr_pool *pool) {
    const uint64_t key = pcr_random(pcr_random_key(seed, PCR_STREAM_POOL), part);
    PCR_TRY(pcr_pool_draw(&self->job, self->ensemble, self->parts[part].rows, &self->surveys[part],
                          size, key, &self->scratch, pool));
    return pcr_tether_pool(self->tether, self->ensemble, &self->surveys[PCREM_ROWS_TRAINING], key,
                           &self->scratch, pool);
}

/* All that the rounds learn from, and that the bounds are set by. */
static void training_data(void *object, pcr_parcel *parcel) {
    training *self = object;
    const pcrem_ensemble *ensemble = self->ensemble;
    pcr_ensemble_identity(self->ensemble, parcel);
    for (int part = PCREM_ROWS_TRAINING; part <= PCREM_ROWS_HELD_OUT; part++)
        PCR_PARCEL(parcel, self->surveys[part].inputs,
                   pcr_ensemble_inputs(ensemble) + ensemble->names.count);
    const pcr_pool pools[] = {self->course.training, self->course.validation};
    for (int64_t i = 0; i < PCR_COUNT(pools); i++)
        pcr_parcel_bytes(parcel, pools[i].rows->data, pools[i].n_rows * pools[i].row_size);
}

static pcrem_status set_up(training *self, const pcrem_dataset *dataset, const pcrem_pca *pca,
                           const pcrem_options *options) {
    pcr_share *all = &self->parts[PCREM_ROWS_ALL];
    PCR_TRY(pcr_team_require_same(self->job.team, "basis", pcr_pca_contents, pca));
    PCR_TRY(pcr_checkpoint_open(options, "training", &self->course.checkpoint));
    PCR_TRY(pcr_share_open(self->job.team, dataset, all));
    PCR_TRY(pcr_ensemble_new(pca, &self->ensemble));
    PCR_TRY(pcr_targets_choose(self->ensemble, all->rows, options, &self->scratch));
    PCR_TRY(pcr_tether_read(options, self->ensemble, &self->tether));
    PCR_TRY(split_rows(self, options));
    PCR_TRY(pcr_recipe_read(options, self->parts[PCREM_ROWS_TRAINING].total, &self->scratch,
                            &self->recipe));
    pcr_job_cover(&self->job, 0, 0);
    return pcr_survey_conditions(&self->job, self->ensemble, all->rows);
}

static pcrem_status train(training *self, int64_t seed) {
    pcrem_ensemble *ensemble = self->ensemble;
    const pcrem_dataset *rows = self->parts[PCREM_ROWS_TRAINING].rows;
    const pcr_survey *survey = &self->surveys[PCREM_ROWS_TRAINING];

    /* A pass costs about a tenth as much per row as training; there are five stretches of them. */
    const double n_visits = (double)self->recipe.n_steps * (double)self->recipe.batch;
    const double pass = 0.2 * (double)ensemble->n_rows / ((double)ensemble->n_rows + 10 * n_visits);
    for (int part = PCREM_ROWS_TRAINING; part <= PCREM_ROWS_HELD_OUT; part++) {
        pcr_job_cover(&self->job, (part - 1) * pass, part * pass);
        PCR_TRY(pcr_survey_rows(&self->job, ensemble, self->parts[part].rows, &self->scratch,
                                &self->surveys[part]));
    }
    if (!self->recipe.is_paper)
        pcr_compression_choose(ensemble, survey);
    PCR_TRY(pcr_team_broadcast(self->job.team, pcr_ensemble_contents, ensemble));
    self->course.recipe = &self->recipe;
    pcr_job_cover(&self->job, 3 * pass, 4 * pass);
    PCR_TRY(
        draw_pool(self, PCREM_ROWS_TRAINING, self->recipe.pool_size, seed, &self->course.training));
    if (!self->recipe.is_paper)
        PCR_TRY(pcr_pool_stretch(&self->course.training, ensemble, survey, &self->scratch));
    pcr_job_cover(&self->job, 4 * pass, 4 * pass);
    PCR_TRY(draw_pool(self, PCREM_ROWS_VALIDATION, 4 * self->recipe.validation_rows, seed,
                      &self->course.validation));
    if (self->course.checkpoint)
        self->course.fingerprint = pcr_fingerprint(training_data, self);
    pcr_job_cover(&self->job, 4 * pass, 1 - pass);
    PCR_TRY(pcr_rounds_run(&self->job, &self->course, seed, &self->scratch, ensemble));
    pcr_job_cover(&self->job, 1 - pass, 1);
    pcr_tether_survey(self->tether, ensemble->pca->n_pcs, &self->surveys[PCREM_ROWS_TRAINING]);
    return pcr_guards_fit(&self->job, ensemble, rows, survey, &self->course.training,
                          &self->scratch);
}

pcrem_status pcrem_ensemble_train(const pcrem_dataset *dataset, const pcrem_pca *pca,
                                  const pcrem_options *options, pcrem_ensemble **ensemble) {
    PCR_ALL_NEED_OUTPUT(options, ensemble);
    PCR_ALL_NEED(options, dataset);
    PCR_ALL_NEED(options, pca);
    training self = {};
    pcrem_status status = pcr_job_begin_together(&self.job, options, "training");
    if (status == PCREM_OK)
        status = set_up(&self, dataset, pca, options);
    if (status == PCREM_OK)
        status = train(&self, pcr_option_integer(options, PCR_OPTION_SEED));
    status = pcr_job_end_together(&self.job, pcr_checkpoint_close(self.course.checkpoint, status));
    for (int part = PCREM_ROWS_ALL; part <= PCREM_ROWS_HELD_OUT; part++)
        pcr_release(self.parts[part].rows);
    pcr_release(self.course.training.rows);
    pcr_release(self.course.validation.rows);
    pcr_arena_free(&self.scratch);
    return PCR_DELIVER(status, self.ensemble, ensemble);
}
