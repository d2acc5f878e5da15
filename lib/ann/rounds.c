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
    int64_t deck_start, deck_end; /* in the recipe's steps */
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

static int64_t round_end(const school *self, int64_t round) {
    const pcr_recipe *recipe = self->course->recipe;
    return pcr_min((round + 1) * recipe->steps_per_round, recipe->n_steps);
}

/* The step up to which the next decks reach. */
static int64_t next_deck_end(const school *self) {
    return pcr_min(self->deck_end + self->course->batches_per_deck, round_end(self, self->round));
}

static void deal(const school *self, const pcr_cohort *cohort, int64_t worker, int64_t task) {
    const int64_t first_batch =
        batches_between(self, cohort, round_end(self, self->round - 1), self->deck_end);
    const int64_t n_tiles = batches_between(self, cohort, self->deck_end, next_deck_end(self)) *
                            cohort->deck.tiles_per_batch;
    const int64_t end = pcr_min((task + 1) * TILES_PER_TASK, n_tiles);
    for (int64_t tile = task * TILES_PER_TASK; tile < end; tile++)
        pcr_cohort_deal(cohort, first_batch, tile, worker);
}

/* The networks' tasks are long, so the short ones of dealing come last and keep threads busy. */
static pcrem_status train_or_deal(void *context, int64_t worker, int64_t task) {
    const school *self = context;
    if (task >= self->n_members) {
        for (int64_t c = 0; c < self->n_cohorts; c++)
            deal(self, &self->cohorts[c], worker, task - self->n_members);
        return PCREM_OK;
    }
    const member *one = &self->members[task];
    if (!one->learner->stopped)
        pcr_learner_train(one->learner, self->course->recipe, &one->cohort->deck,
                          batches_between(self, one->cohort, self->deck_start, self->deck_end),
                          &self->course->benches[worker].trace);
    return PCREM_OK;
}

/* Between rounds: draw the coming one's rows, and validate the one that has ended. */
static pcrem_status draw_or_validate(void *context, int64_t worker, int64_t task) {
    school *self = context;
    if (task < self->n_cohorts) {
        pcr_cohort *cohort = &self->cohorts[task];
        pcr_cohort_draw(
            cohort, self->round,
            batches_between(self, cohort, self->deck_end, round_end(self, self->round)));
        return PCREM_OK;
    }
    const member *one = &self->members[task - self->n_cohorts];
    if (!one->learner->stopped)
        pcr_learner_validate(one->learner, self->course->recipe, &one->cohort->validation_deck,
                             &self->course->benches[worker].trace);
    return PCREM_OK;
}

static void set_progress(const school *self) {
    const double done = (double)self->deck_end / (double)self->course->recipe->n_steps;
    const double at = self->from + (self->to - self->from) * done;
    pcr_job_cover(self->job, at, at);
}

static pcrem_status prepare_round(school *self) {
    const bool reweigh = self->round > 0 && self->round % PCR_ROUNDS_PER_REWEIGHING == 0 &&
                         self->deck_end < self->course->recipe->n_steps;
    for (int64_t c = 0; reweigh && c < self->n_cohorts; c++)
        PCR_TRY(pcr_cohort_reweigh(&self->cohorts[c], self->job));
    return pcr_job_run(self->job, self->n_cohorts + self->n_members, draw_or_validate, NULL, self);
}

/* Starts with empty decks, and ends when the next ones are empty. */
static pcrem_status run_round(school *self) {
    do {
        const int64_t end = next_deck_end(self);
        const int64_t n_tiles = (end - self->deck_end) * self->cohorts[0].deck.tiles_per_batch;
        PCR_TRY(pcr_job_run(self->job, self->n_members + pcr_divide_up(n_tiles, TILES_PER_TASK),
                            train_or_deal, NULL, self));
        set_progress(self);
        for (pcr_cohort *cohort = self->cohorts; cohort < self->cohorts + self->n_cohorts;
             cohort++) {
            const pcr_deck used = cohort->deck;
            cohort->deck = cohort->next_deck;
            cohort->next_deck = used;
        }
        self->deck_start = self->deck_end;
        self->deck_end = end;
    } while (self->deck_start < self->deck_end);
    return PCREM_OK;
}

/* Note the losses of the networks that took part in the round, and say whether any goes on. */
static bool record_round(const school *self, int64_t round) {
    bool any_left = false;
    for (const member *one = self->members; one < self->members + self->n_members; one++) {
        const pcr_learner *learner = one->learner;
        any_left |= !learner->stopped;
        if (learner->n_steps <= batches_between(self, one->cohort, 0, round_end(self, round - 1)))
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
    set_progress(self);
    PCR_TRY(enrol(self, seed, scratch));
    PCR_TRY(prepare_round(self));
    do {
        PCR_TRY(run_round(self));
        self->round++;
        PCR_TRY(prepare_round(self));
    } while (record_round(self, self->round - 1) && self->deck_end < recipe->n_steps);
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
