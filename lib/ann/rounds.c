#include "ann/rounds.h"

#include "core/table.h"

/* Rows laid out at a time: enough to outweigh starting threads, few enough to stay in cache. */
enum { DECK_ROWS = 32768, TILES_PER_TASK = 8 };

typedef struct {
    pcr_cohort *cohort;
    pcr_learner *learner;
} member;

typedef struct {
    pcr_job *job;
    pcr_course *course;
    pcrem_ensemble *ensemble;
    int64_t n_cohorts, n_members;
    pcr_cohort cohorts[PCR_N_STYLES];
    member *members; /* the costly ones first, so that threads finish together */
    pcrem_table *history;
    double from, to; /* the stretch of progress */
    int64_t round;
    int64_t round_start, round_end, deck_start, deck_end; /* in the recipe's steps */
} school;

static pcrem_status enrol(school *self, int64_t seed, pcr_arena *arena) {
    const int64_t n_targets = self->ensemble->names.count;
    const int64_t n_inputs = pcr_ensemble_inputs(self->ensemble);
    self->members = PCR_TAKE(arena, member, n_targets);
    pcr_net *nets = PCR_TAKE(arena, pcr_net, n_targets);
    pcr_bench *benches = self->course->benches = PCR_TAKE(arena, pcr_bench, self->job->n_workers);
    PCR_TRY(pcr_arena_check(arena));
    for (int kind = PCR_N_STYLES - 1; kind >= 0; kind--) {
        pcr_cohort *cohort = &self->cohorts[self->n_cohorts];
        PCR_TRY(pcr_cohort_init(cohort, self->course, self->ensemble, kind, seed, arena));
        self->n_cohorts += cohort->n_learners > 0;
        for (int64_t k = 0; k < cohort->n_learners; k++) {
            nets[self->n_members] = cohort->learners[k].net;
            self->members[self->n_members++] = (member){cohort, &cohort->learners[k]};
        }
    }
    for (pcr_bench *bench = benches; bench < benches + self->job->n_workers; bench++) {
        pcr_trace_init(&bench->trace, arena, self->n_members, nets, PCR_DECK_STRIDE);
        bench->inputs = PCR_TAKE(arena, float, n_inputs *PCR_DECK_STRIDE);
        bench->tile = PCR_TAKE(arena, float, (n_inputs + n_targets) * PCR_DECK_STRIDE);
    }
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t c = 0; c < self->n_cohorts; c++)
        PCR_TRY(pcr_cohort_deal_validation(&self->cohorts[c], arena));
    return PCREM_OK;
}

/* The batches that a cohort takes between two of the recipe's steps. */
static int64_t batches_between(const school *self, const pcr_cohort *cohort, int64_t from,
                               int64_t to) {
    const pcr_recipe *recipe = self->course->recipe;
    return pcr_style_steps(recipe, cohort->style, to) -
           pcr_style_steps(recipe, cohort->style, from);
}

static pcrem_status draw_task(void *context, int64_t worker, int64_t task) {
    (void)worker;
    school *self = context;
    pcr_cohort *cohort = &self->cohorts[task];
    pcr_cohort_draw(cohort, self->round,
                    batches_between(self, cohort, self->round_start, self->round_end));
    return PCREM_OK;
}

static pcrem_status deal_task(void *context, int64_t worker, int64_t task) {
    const school *self = context;
    for (const pcr_cohort *cohort = self->cohorts; cohort < self->cohorts + self->n_cohorts;
         cohort++) {
        const int64_t first_batch =
            batches_between(self, cohort, self->round_start, self->deck_start);
        const int64_t n_tiles = batches_between(self, cohort, self->deck_start, self->deck_end) *
                                cohort->deck.tiles_per_batch;
        const int64_t end = pcr_min((task + 1) * TILES_PER_TASK, n_tiles);
        for (int64_t tile = task * TILES_PER_TASK; tile < end; tile++)
            pcr_cohort_deal(cohort, first_batch, tile, worker);
    }
    return PCREM_OK;
}

static pcrem_status train_task(void *context, int64_t worker, int64_t task) {
    const school *self = context;
    const member *one = &self->members[task];
    if (!one->learner->stopped)
        pcr_learner_train(one->learner, self->course->recipe, &one->cohort->deck,
                          batches_between(self, one->cohort, self->deck_start, self->deck_end),
                          &self->course->benches[worker].trace);
    return PCREM_OK;
}

static pcrem_status validate_task(void *context, int64_t worker, int64_t task) {
    const school *self = context;
    const member *one = &self->members[task];
    if (!one->learner->stopped)
        pcr_learner_validate(one->learner, self->course->recipe, &one->cohort->validation_deck,
                             &self->course->benches[worker].trace);
    return PCREM_OK;
}

static void set_progress(const school *self, int64_t step) {
    const double done = (double)step / (double)self->course->recipe->n_steps;
    const double at = self->from + (self->to - self->from) * done;
    pcr_job_cover(self->job, at, at);
}

static pcrem_status run_round(school *self) {
    const bool reweigh = self->round > 0 && self->round % PCR_ROUNDS_PER_REWEIGHING == 0;
    for (int64_t c = 0; reweigh && c < self->n_cohorts; c++)
        PCR_TRY(pcr_cohort_reweigh(&self->cohorts[c], self->job));
    PCR_TRY(pcr_job_run(self->job, self->n_cohorts, draw_task, NULL, self));
    for (self->deck_start = self->round_start; self->deck_start < self->round_end;
         self->deck_start = self->deck_end) {
        self->deck_end =
            pcr_min(self->deck_start + self->course->batches_per_deck, self->round_end);
        const int64_t n_tiles =
            (self->deck_end - self->deck_start) * self->cohorts[0].deck.tiles_per_batch;
        PCR_TRY(
            pcr_job_run(self->job, pcr_divide_up(n_tiles, TILES_PER_TASK), deal_task, NULL, self));
        PCR_TRY(pcr_job_run(self->job, self->n_members, train_task, NULL, self));
        set_progress(self, self->deck_end);
    }
    return pcr_job_run(self->job, self->n_members, validate_task, NULL, self);
}

/* Note the losses of the networks that took part in the round, and say whether any goes on. */
static bool record_round(const school *self) {
    bool any_left = false;
    for (const member *one = self->members; one < self->members + self->n_members; one++) {
        const pcr_learner *learner = one->learner;
        any_left |= !learner->stopped;
        if (learner->n_steps <= batches_between(self, one->cohort, 0, self->round_start))
            continue;
        pcr_table_add_text(self->history, "%s",
                           self->ensemble->names.items[learner->net.first_target]);
        pcr_table_add_number(self->history, (double)learner->n_steps);
        pcr_table_add_number(self->history,
                             (double)(learner->n_steps * self->course->recipe->batch));
        pcr_table_add_number(self->history, learner->training_loss);
        pcr_table_add_number(self->history, learner->validation_loss);
    }
    return any_left;
}

static pcrem_status graduate(const school *self) {
    pcrem_ensemble *ensemble = self->ensemble;
    ensemble->nets = PCR_TAKE(&ensemble->object.arena, pcr_net, self->n_members);
    PCR_TRY(pcr_arena_check(&ensemble->object.arena));
    for (const member *one = self->members; one < self->members + self->n_members; one++) {
        const pcr_learner *learner = one->learner;
        if (pcr_learner_diverged(learner))
            return PCR_FAIL(PCREM_ERR_NUMERIC,
                            "training diverged for '%s': its validation loss went from %g to %g; "
                            "lower the option learning_rate",
                            ensemble->names.items[learner->net.first_target],
                            learner->first_validation_loss, learner->validation_loss);
        int64_t place = 0; /* in the order of the targets */
        for (int64_t k = 0; k < self->n_members; k++)
            place += self->members[k].learner->net.first_target < learner->net.first_target;
        const pcr_standard *standard = &one->cohort->standard;
        PCR_TRY(pcr_standard_fold(standard, &learner->best, learner->first_row - standard->n_inputs,
                                  ensemble, &ensemble->nets[place]));
    }
    ensemble->n_nets = self->n_members;
    return PCREM_OK;
}

static pcrem_status teach(school *self, int64_t seed, pcr_arena *scratch) {
    const pcr_recipe *recipe = self->course->recipe;
    self->course->batches_per_deck =
        pcr_min(recipe->steps_per_round, pcr_max(1, DECK_ROWS / pcr_max(PCR_LANES, recipe->batch)));
    set_progress(self, 0);
    PCR_TRY(enrol(self, seed, scratch));
    PCR_TRY(pcr_job_run(self->job, self->n_members, validate_task, NULL, self));
    for (; self->round_end < recipe->n_steps; self->round++) {
        self->round_start = self->round_end;
        self->round_end = pcr_min(self->round_start + recipe->steps_per_round, recipe->n_steps);
        PCR_TRY(run_round(self));
        if (!record_round(self))
            break;
    }
    return graduate(self);
}

pcrem_status pcr_rounds_run(pcr_job *job, pcr_course *course, int64_t seed, pcr_arena *scratch,
                            pcrem_ensemble *ensemble) {
    school self = {.job = job,
                   .course = course,
                   .ensemble = ensemble,
                   .history = pcr_history_new(),
                   .from = job->from,
                   .to = job->to};
    const pcrem_status status = teach(&self, seed, scratch);
    if (status == PCREM_OK)
        return pcr_table_finish(self.history, &ensemble->history);
    pcr_release(self.history);
    return status;
}
