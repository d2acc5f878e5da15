#include "ann/rounds.h"

#include "ann/school.h"

/* Rows laid out at a time: enough to outweigh starting threads, few enough to stay in cache. */
enum { DECK_ROWS = 32768, TILES_PER_TASK = 8 };

typedef struct {
    pcr_job *job;
    const pcr_course *course;
    pcr_school school;
    double from, to;              /* the stretch of progress */
    int64_t deck_start, deck_end; /* in the recipe's steps */
} teacher;

/* The batches that a cohort takes between two of the recipe's steps. */
static int64_t batches_between(const teacher *self, const pcr_cohort *cohort, int64_t from,
                               int64_t to) {
    const pcr_recipe *recipe = self->course->recipe;
    return pcr_style_steps(recipe, cohort->style, to) -
           pcr_style_steps(recipe, cohort->style, from);
}

static int64_t round_end(const teacher *self, int64_t round) {
    const pcr_recipe *recipe = self->course->recipe;
    return pcr_min((round + 1) * recipe->steps_per_round, recipe->n_steps);
}

/* The step up to which the next decks reach. */
static int64_t next_deck_end(const teacher *self) {
    return pcr_min(self->deck_end + self->course->batches_per_deck,
                   round_end(self, self->school.round));
}

static void deal(const teacher *self, const pcr_cohort *cohort, int64_t worker, int64_t task) {
    const int64_t first_batch =
        batches_between(self, cohort, round_end(self, self->school.round - 1), self->deck_end);
    const int64_t n_tiles = batches_between(self, cohort, self->deck_end, next_deck_end(self)) *
                            cohort->deck.tiles_per_batch;
    const int64_t end = pcr_min((task + 1) * TILES_PER_TASK, n_tiles);
    for (int64_t tile = task * TILES_PER_TASK; tile < end; tile++)
        pcr_cohort_deal(cohort, first_batch, tile, worker);
}

/* The networks' tasks are long, so the short ones of dealing come last and keep threads busy. */
static pcrem_status train_or_deal(void *context, int64_t worker, int64_t task) {
    const teacher *self = context;
    if (task >= self->school.n_members) {
        for (int64_t c = 0; c < self->school.n_cohorts; c++)
            if (self->school.cohorts[c].is_taught_here)
                deal(self, &self->school.cohorts[c], worker, task - self->school.n_members);
        return PCREM_OK;
    }
    const pcr_member *one = &self->school.members[task];
    if (pcr_school_trains(&self->school, one))
        pcr_learner_train(one->learner, self->course->recipe, &one->cohort->deck,
                          batches_between(self, one->cohort, self->deck_start, self->deck_end),
                          &self->course->benches[worker].trace);
    return PCREM_OK;
}

/* Between rounds: draw the coming one's rows, and validate the one that has ended. */
static pcrem_status draw_or_validate(void *context, int64_t worker, int64_t task) {
    teacher *self = context;
    if (task < self->school.n_cohorts) {
        pcr_cohort *cohort = &self->school.cohorts[task];
        if (cohort->is_taught_here)
            pcr_cohort_draw(
                cohort, self->school.round,
                batches_between(self, cohort, self->deck_end, round_end(self, self->school.round)));
        return PCREM_OK;
    }
    const pcr_member *one = &self->school.members[task - self->school.n_cohorts];
    if (pcr_school_trains(&self->school, one))
        pcr_learner_validate(one->learner, self->course->recipe, &one->cohort->validation_deck,
                             &self->course->benches[worker].trace);
    return PCREM_OK;
}

static void set_progress(const teacher *self) {
    const double done = (double)self->deck_end / (double)self->course->recipe->n_steps;
    const double at = self->from + (self->to - self->from) * done;
    pcr_job_cover(self->job, at, at);
}

static pcrem_status prepare_round(teacher *self) {
    const bool reweigh = self->school.round > 0 &&
                         self->school.round % PCR_ROUNDS_PER_REWEIGHING == 0 &&
                         self->deck_end < self->course->recipe->n_steps;
    if (reweigh)
        PCR_TRY(pcr_school_confer(&self->school));
    for (int64_t c = 0; reweigh && c < self->school.n_cohorts; c++)
        PCR_TRY(pcr_cohort_reweigh(&self->school.cohorts[c], self->job));
    return pcr_job_run(self->job, self->school.n_cohorts + self->school.n_members, draw_or_validate,
                       nullptr, self);
}

/* Starts with empty decks, and ends when the next ones are empty. */
static pcrem_status run_round(teacher *self) {
    do {
        const int64_t end = next_deck_end(self);
        const int64_t n_tiles =
            (end - self->deck_end) * self->school.cohorts[0].deck.tiles_per_batch;
        PCR_TRY(pcr_job_run(self->job,
                            self->school.n_members + pcr_divide_up(n_tiles, TILES_PER_TASK),
                            train_or_deal, nullptr, self));
        set_progress(self);
        for (pcr_cohort *cohort = self->school.cohorts;
             cohort < self->school.cohorts + self->school.n_cohorts; cohort++) {
            const pcr_deck used = cohort->deck;
            cohort->deck = cohort->next_deck;
            cohort->next_deck = used;
        }
        self->deck_start = self->deck_end;
        self->deck_end = end;
    } while (self->deck_start < self->deck_end);
    return PCREM_OK;
}

static bool is_over(const teacher *self) {
    bool any_left = false;
    for (int64_t k = 0; k < self->school.n_members; k++)
        any_left |= !self->school.members[k].learner->stopped;
    return !any_left || self->deck_end == self->course->recipe->n_steps;
}

/* Preparing a round twice changes nothing, so a resumed school starts as a new one does. */
static pcrem_status teach(teacher *self) {
    self->deck_start = self->deck_end = round_end(self, self->school.round - 1);
    set_progress(self);
    PCR_TRY(prepare_round(self));
    while (!is_over(self)) {
        PCR_TRY(run_round(self));
        self->school.round++;
        PCR_TRY(prepare_round(self));
        PCR_TRY(pcr_school_end_round(&self->school));
    }
    return PCREM_OK;
}

pcrem_status pcr_rounds_run(pcr_job *job, pcr_course *course, int64_t seed, pcr_arena *scratch,
                            pcrem_ensemble *ensemble) {
    const pcr_recipe *recipe = course->recipe;
    course->team = job->team;
    course->batches_per_deck =
        pcr_min(recipe->steps_per_round, pcr_max(1, DECK_ROWS / pcr_max(PCR_LANES, recipe->batch)));
    teacher self = {job, course, {.course = course}, .from = job->from, .to = job->to};
    pcrem_status status = pcr_school_enrol(&self.school, ensemble, job->n_workers, seed, scratch);
    if (status == PCREM_OK)
        status = teach(&self);
    if (status == PCREM_OK)
        status = pcr_school_graduate(&self.school, ensemble);
    pcr_release(self.school.marks);
    return status;
}
