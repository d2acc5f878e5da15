/* Each round scores the sets that lack one variable and keeps the best. While there are many
 * variables, a round screens them on a few rows, scores only the best on all, and removes a batch.
 */
#include "manifold/elimination.h"

#include "core/numbers.h"
#include "manifold/state.h"

#include <math.h>
#include <stdlib.h>

/* The first two count the variables that may still be removed. */
enum {
    SCREENED_ABOVE = 16,
    SCORED_UP_TO = 64, /* larger sets get no cost, so all rows are read for few columns only */
    BATCH_DIVISOR = 8  /* a screened round removes this part of the excess over SCREENED_ABOVE */
};

typedef struct {
    int64_t variable; /* the one left out */
    double cost;
} candidate;

typedef struct {
    pcr_job job;
    pcr_arena arena;
    pcr_state state;
    pcr_drawn_rows all_rows, few_rows; /* empty until drawn */
    int64_t n_screening_rows;          /* 0 for no screening */
    double work_done, work_in_all;

    bool *is_protected;
    pcr_subset kept;
    int64_t n_removable, n_protected_constants;
    candidate *candidates;
    const pcr_drawn_rows *rows; /* on which the candidates are being scored */

    int64_t *order;
    double *costs;
} eliminator;

static bool is_screened(const eliminator *self, int64_t n_removable) {
    return self->n_screening_rows > 0 && n_removable > SCREENED_ABOVE;
}

static bool is_scored(const eliminator *self, int64_t n_removable) {
    return self->n_screening_rows == 0 || n_removable <= SCORED_UP_TO;
}

/* How many variables a round removes, or 0 at the end. */
static int64_t batch_size(const eliminator *self, int64_t n_removable) {
    const int64_t n_kept = self->kept.count - self->n_removable + n_removable;
    const int64_t wanted =
        is_screened(self, n_removable) ? (n_removable - SCREENED_ABOVE) / BATCH_DIVISOR : 1;
    return pcr_min(pcr_max(wanted, 1), pcr_min(n_removable, n_kept - self->state.n_pcs));
}

/* How many candidates a round scores on all rows. */
static int64_t count_finalists(const eliminator *self, int64_t n_removable, int64_t batch) {
    if (!is_scored(self, n_removable))
        return 0;
    return is_screened(self, n_removable) ? 2 * batch + 2 : n_removable;
}

/* In rows scored, for the progress. */
static double planned_work(const eliminator *self, int64_t n_rows) {
    int64_t work = n_rows * is_scored(self, self->n_removable);
    for (int64_t n = self->n_removable, batch; (batch = batch_size(self, n)) > 0; n -= batch)
        work +=
            n * self->n_screening_rows * is_screened(self, n) +
            n_rows * (count_finalists(self, n, batch) + (batch > 1 && is_scored(self, n - batch)));
    return (double)work;
}

static void cover_work(eliminator *self, int64_t work) {
    self->work_done += (double)work;
    pcr_job_cover(&self->job, self->job.to,
                  pcr_clamp(self->work_done / self->work_in_all, self->job.to, 1));
}

/* The cost of the kept variables without one, which may be -1 for none. */
static pcrem_status score(const eliminator *self, const pcr_job *job, int64_t left_out,
                          double *total) {
    pcr_arena arena = {};
    pcr_subset subset = {0, PCR_TAKE(&arena, int64_t, self->kept.count)};
    for (int64_t a = 0; subset.members && a < self->kept.count; a++)
        if (self->kept.members[a] != left_out)
            subset.members[subset.count++] = self->kept.members[a];
    pcr_cost cost = {};
    pcrem_status status = pcr_arena_check(&arena);
    if (status == PCREM_OK)
        status = pcr_subset_cost(job, &self->state, self->rows, subset, &arena, &cost);
    pcr_arena_free(&arena);
    *total = status == PCREM_OK ? cost.total : INFINITY;
    return status;
}

/* A set without a cost merely loses. */
static pcrem_status excuse(pcrem_status status) {
    return status == PCREM_ERR_DATA ? PCREM_OK : status;
}

static pcrem_status score_task(void *context, int64_t, int64_t task) {
    const eliminator *self = context;
    const pcr_job alone = {.n_workers = 1};
    candidate *one = &self->candidates[task];
    return excuse(score(self, &alone, one->variable, &one->cost));
}

static int compare_candidates(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    const int by_cost = pcr_compare_doubles(&a->cost, &b->cost);
    return by_cost ? by_cost : (a->variable > b->variable) - (a->variable < b->variable);
}

/* Score the first candidates and sort them, the best first. Threads take a candidate each, unless
 * one takes so long that progress must be reported from within it. */
static pcrem_status rank(eliminator *self, const pcr_drawn_rows *rows, int64_t count) {
    self->rows = rows;
    if (self->state.rules.exact) {
        for (candidate *one = self->candidates; one < self->candidates + count; one++) {
            cover_work(self, rows->n_rows);
            PCR_TRY(excuse(score(self, &self->job, one->variable, &one->cost)));
        }
    } else {
        cover_work(self, count * rows->n_rows);
        PCR_TRY(pcr_job_run(&self->job, count, score_task, nullptr, self));
    }
    qsort(self->candidates, (size_t)count, sizeof *self->candidates, compare_candidates);
    return PCREM_OK;
}

static pcrem_status draw_all_rows(eliminator *self) {
    const int64_t most = pcr_option_integer(self->state.rules.options, PCR_OPTION_MANIFOLD_ROWS);
    return self->all_rows.n_rows > 0
               ? PCREM_OK
               : pcr_state_draw(&self->state, self->kept, most, &self->arena, &self->all_rows);
}

static double *cost_of_kept(const eliminator *self) {
    return &self->costs[self->n_protected_constants + self->kept.count - 1];
}

static pcrem_status score_kept(eliminator *self) {
    cover_work(self, self->all_rows.n_rows);
    self->rows = &self->all_rows;
    return score(self, &self->job, -1, cost_of_kept(self));
}

static void remove_variable(eliminator *self, int64_t variable) {
    int64_t count = 0;
    for (int64_t a = 0; a < self->kept.count; a++)
        if (self->kept.members[a] != variable)
            self->kept.members[count++] = self->kept.members[a];
    self->kept.count = count;
    self->n_removable--;
    self->order[self->n_protected_constants + count] = variable;
}

static pcrem_status run_round(eliminator *self, int64_t batch) {
    int64_t count = 0;
    for (int64_t a = 0; a < self->kept.count; a++)
        if (!self->is_protected[self->kept.members[a]])
            self->candidates[count++].variable = self->kept.members[a];
    if (is_screened(self, count))
        PCR_TRY(rank(self, &self->few_rows, count));
    const int64_t n_finalists = count_finalists(self, count, batch);
    if (n_finalists > 0)
        PCR_TRY(rank(self, &self->all_rows, n_finalists));
    for (int64_t i = 0; i < batch; i++)
        remove_variable(self, self->candidates[i].variable);
    if (n_finalists > 0 && batch == 1) {
        *cost_of_kept(self) = self->candidates[0].cost;
        return PCREM_OK;
    }
    if (!is_scored(self, self->n_removable))
        return PCREM_OK;
    PCR_TRY(draw_all_rows(self));
    return excuse(score_kept(self));
}

/* Constant variables take no part: protected ones open the order, and the others close it. */
static pcrem_status set_out(eliminator *self) {
    const pcr_names names = self->state.names;
    self->is_protected = PCR_TAKE(&self->arena, bool, names.count);
    self->candidates = PCR_TAKE(&self->arena, candidate, names.count);
    self->order = PCR_TAKE(&self->arena, int64_t, names.count);
    self->costs = PCR_TAKE(&self->arena, double, names.count);
    PCR_TRY(pcr_arena_check(&self->arena));
    int64_t n_protected = 0, *protected = nullptr, end = names.count;
    PCR_TRY(pcr_names_resolve(&self->arena,
                              pcr_option_text(self->state.rules.options, PCR_OPTION_PROTECT), names,
                              "option protect", PCREM_ERR_DATA, &n_protected, &protected));
    for (int64_t i = 0; i < n_protected; i++)
        self->is_protected[protected[i]] = true;
    for (int64_t k = 0; k < names.count; k++) {
        self->costs[k] = NAN;
        if (self->state.scales.scale[k] != 0)
            self->n_removable += !self->is_protected[k];
        else
            self->order[self->is_protected[k] ? self->n_protected_constants++ : --end] = k;
    }
    return PCREM_OK;
}

static pcrem_status prepare_screening(eliminator *self) {
    PCR_TRY(pcr_state_draw(&self->state, self->kept, self->n_screening_rows, &self->arena,
                           &self->few_rows));
    double cost = 0;
    self->rows = &self->few_rows;
    cover_work(self, 0);
    const pcrem_status status = score(self, &self->job, -1, &cost);
    if (status == PCREM_ERR_DATA)
        return PCR_FAIL(status, "in the rows drawn by the option screening_rows, %s",
                        pcrem_last_error());
    return status;
}

static pcrem_status eliminate(eliminator *self, const pcrem_dataset *dataset,
                              const pcrem_options *options) {
    const double first_pass = 0.02;
    pcr_job_cover(&self->job, 0, first_pass);
    PCR_TRY(
        pcr_state_measure(&self->job, dataset, options, &self->arena, &self->state, &self->kept));
    PCR_TRY(set_out(self));
    const int64_t n_rows = pcr_min(pcrem_dataset_row_count(dataset),
                                   pcr_option_integer(options, PCR_OPTION_MANIFOLD_ROWS));
    self->n_screening_rows =
        pcr_min(pcr_option_integer(options, PCR_OPTION_SCREENING_ROWS), n_rows);
    self->work_in_all = planned_work(self, n_rows) / (1 - first_pass);
    self->work_done = first_pass * self->work_in_all;

    /* What keeps the whole state from having a cost is the user's to mend. */
    if (is_scored(self, self->n_removable)) {
        PCR_TRY(draw_all_rows(self));
        PCR_TRY(score_kept(self));
    }
    if (is_screened(self, self->n_removable))
        PCR_TRY(prepare_screening(self));
    for (int64_t batch; (batch = batch_size(self, self->n_removable)) > 0;)
        PCR_TRY(run_round(self, batch));
    pcr_job_cover(&self->job, 0, 1);
    return pcr_job_report(&self->job, 1);
}

static pcrem_status deliver(eliminator *self, pcr_arena *arena, pcr_elimination *result) {
    const int64_t count = self->state.names.count, n_kept = self->kept.count;
    for (int64_t a = 0; a < n_kept; a++)
        self->order[self->n_protected_constants + a] = self->kept.members[a];
    *result = (pcr_elimination){.order = {count, PCR_TAKE(arena, const char *, count)},
                                .costs = pcr_arena_copy(arena, self->costs, count, sizeof(double))};
    PCR_TRY(pcr_arena_check(arena));
    double least = INFINITY;
    for (int64_t j = 0; j < count; j++) {
        result->order.items[j] = pcr_arena_string(arena, self->state.names.items[self->order[j]]);
        if (self->costs[j] < least) {
            least = self->costs[j];
            result->n_selected = j + 1;
        }
    }
    if (result->n_selected == 0)
        return PCR_FAIL(PCREM_ERR_DATA, "no subset of the state has a manifold cost");
    return pcr_arena_check(arena);
}

pcrem_status pcr_eliminate(const pcrem_dataset *dataset, const pcrem_options *options,
                           pcr_arena *arena, pcr_elimination *result) {
    eliminator self = {};
    pcr_job_begin(&self.job, options, "manifold elimination");
    pcrem_status status = eliminate(&self, dataset, options);
    if (status == PCREM_OK)
        status = deliver(&self, arena, result);
    pcr_job_end(&self.job);
    pcr_arena_free(&self.arena);
    return status;
}
