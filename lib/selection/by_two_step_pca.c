/* Two-step PCA (Alqahtani and Echekki, 2021). The second step's covariance is part of the first's,
 * so one pass over the data serves the whole sweep, and trials whose first steps leave the same
 * species share an eigenproblem. */
#include "core/numbers.h"
#include "dataset/roles.h"
#include "pca/statistics.h"
#include "selection/loadings.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_TRIALS = 10000, MOST_SOURCES = 8192 };

static const char usual_variances[] = "0.85,0.9,0.95,0.99,0.999,0.9999,0.99999";

typedef struct {
    double variance, cutoff;
    bool *survives;   /* the first step, by column */
    int64_t original; /* the first trial with the same survivors */
    double *scores;   /* of the second step, by species */
} trial;

typedef struct {
    pcr_loadings loadings;
    double *scores; /* by column */
} solver;

typedef struct {
    pcr_study *study;
    pcr_columns columns;
    int64_t *species; /* of each column */
    pcr_covariance covariance;
    int64_t n_trials;
    trial *trials;
    solver *solvers;
} two_steps;

static pcrem_status plan_trials(two_steps *self) {
    pcr_study *study = self->study;
    pcr_numbers variances, cutoffs;
    const bool has_one = pcr_option_is_set(study->options, PCR_OPTION_VARIANCE);
    PCR_TRY(pcr_study_numbers(study, PCR_OPTION_VARIANCES,
                              has_one ? pcr_option_text(study->options, PCR_OPTION_VARIANCE)
                                      : usual_variances,
                              &variances));
    PCR_TRY(pcr_study_numbers(study, PCR_OPTION_CUTOFF, nullptr, &cutoffs));
    const int64_t n_pairs = variances.count * cutoffs.count;
    if (n_pairs > MOST_TRIALS)
        return PCR_FAIL(PCREM_ERR_ARGUMENT,
                        "%" PRId64 " pairs of variance and cutoff; the limit is %d", n_pairs,
                        MOST_TRIALS);
    /* A count may be beyond every pair, so one more trial keeps all that varies. */
    self->n_trials = n_pairs + (study->counts.count > 0);
    self->trials = PCR_TAKE(&study->scratch, trial, self->n_trials);
    for (int64_t i = 0; self->trials && i < self->n_trials; i++)
        self->trials[i] =
            (trial){.variance = i < n_pairs ? variances.items[i / cutoffs.count] : 1,
                    .cutoff = i < n_pairs ? cutoffs.items[i % cutoffs.count] : 1,
                    .survives = PCR_TAKE(&study->scratch, bool, self->columns.count),
                    .scores = PCR_TAKE(&study->scratch, double, study->species.count)};
    return pcr_arena_check(&study->scratch);
}

/* The species of the option variables, or all. */
static pcrem_status mark_wanted(pcr_study *study, bool *is_wanted) {
    const bool wants_all = !pcr_option_is_set(study->options, PCR_OPTION_VARIABLES);
    int64_t count = 0, *columns = nullptr;
    if (!wants_all)
        PCR_TRY(
            pcr_dataset_state(study->dataset, study->options, &study->scratch, &count, &columns));
    for (int64_t k = 0; k < study->species.count; k++)
        is_wanted[k] =
            !study->is_excluded[k] &&
            (wants_all || pcr_set_has((pcr_species_set){count, columns},
                                      pcr_dataset_find(study->dataset, study->species.items[k])));
    return PCREM_OK;
}

static pcrem_status choose_columns(two_steps *self) {
    pcr_study *study = self->study;
    pcr_columns *columns = &self->columns;
    bool *is_wanted = PCR_TAKE(&study->scratch, bool, study->species.count);
    columns->indices = PCR_TAKE(&study->scratch, int64_t, study->species.count);
    self->species = PCR_TAKE(&study->scratch, int64_t, study->species.count);
    PCR_TRY(pcr_arena_check(&study->scratch));
    PCR_TRY(mark_wanted(study, is_wanted));
    int64_t n_lacking = 0, lacking = 0;
    for (int64_t k = 0; k < study->species.count; k++) {
        const int64_t column = pcr_find_source(columns->dataset, study->species.items[k]);
        if (is_wanted[k] && column >= 0) {
            self->species[columns->count] = k;
            columns->indices[columns->count++] = column;
        } else if (is_wanted[k] && n_lacking++ == 0) {
            lacking = k;
        }
    }
    if (columns->count == 0 && n_lacking == 0)
        return PCR_FAIL(PCREM_ERR_DATA, "the selection by two-step-pca is empty: all is excluded");
    if (columns->count == 0)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "two-step-pca needs the species' sources, such as 'S_%s', or a mechanism",
                        study->species.items[lacking]);
    if (columns->count > MOST_SOURCES)
        return PCR_FAIL(PCREM_ERR_DATA, "two-step-pca takes up to %d sources, not %" PRId64,
                        MOST_SOURCES, columns->count);
    if (n_lacking > 0)
        pcr_buffer_print(study->selection->notes,
                         "Two-step PCA left out %" PRId64
                         " species without a source, such as %s.\n",
                         n_lacking, study->species.items[lacking]);
    return PCREM_OK;
}

static pcrem_status find_covariance(two_steps *self, bool *varies) {
    pcr_moments moments;
    PCR_TRY(
        pcr_find_moments(&self->study->job, self->columns, false, &self->study->scratch, &moments));
    self->covariance = (pcr_covariance){self->columns.count, moments.products};
    double total = 0;
    for (int64_t i = 0; i < self->columns.count; i++) {
        varies[i] = moments.columns[i].squares > 0;
        total += moments.columns[i].squares;
        if (!pcr_is_finite(total))
            return PCR_FAIL(PCREM_ERR_DATA, "the source of '%s' is too large to square",
                            self->study->species.items[self->species[i]]);
    }
    return total > 0 ? PCREM_OK
                     : PCR_FAIL(PCREM_ERR_DATA,
                                "the selection by two-step-pca is empty: no source varies");
}

static pcrem_status take_first_step(two_steps *self, const bool *varies) {
    solver *first = self->solvers;
    const size_t n_columns = (size_t)self->columns.count;
    double variance = 0;
    for (int64_t i = 0; i < self->n_trials; i++)
        variance = pcr_greater(variance, self->trials[i].variance);
    PCR_TRY(pcr_find_loadings(&first->loadings, self->covariance, varies, variance));
    for (trial *next = self->trials; next < self->trials + self->n_trials; next++) {
        pcr_score_loadings(&first->loadings, next->variance, first->scores);
        for (size_t i = 0; i < n_columns; i++)
            next->survives[i] = first->scores[i] > 0 && first->scores[i] >= 1 - next->cutoff;
        while (memcmp(self->trials[next->original].survives, next->survives, n_columns) != 0)
            next->original++;
    }
    return PCREM_OK;
}

static pcrem_status take_second_step(void *context, int64_t worker, int64_t original) {
    const two_steps *self = context;
    solver *own = &self->solvers[worker];
    trial *first = &self->trials[original], *end = self->trials + self->n_trials;
    if (first->original != original)
        return PCREM_OK;
    double variance = 0;
    for (const trial *next = first; next < end; next++)
        variance = next->original == original ? pcr_greater(variance, next->variance) : variance;
    PCR_TRY(pcr_find_loadings(&own->loadings, self->covariance, first->survives, variance));
    for (trial *next = first; next < end; next++) {
        if (next->original != original)
            continue;
        pcr_score_loadings(&own->loadings, next->variance, own->scores);
        for (int64_t i = 0; i < self->columns.count; i++)
            next->scores[self->species[i]] = own->scores[i];
    }
    return PCREM_OK;
}

static pcrem_status run_trials(two_steps *self) {
    pcr_arena *scratch = &self->study->scratch;
    pcr_job job = self->study->job;
    const int64_t n_columns = self->columns.count;
    job.n_workers = pcr_min(job.n_workers, self->n_trials);
    bool *varies = PCR_TAKE(scratch, bool, n_columns);
    self->solvers = PCR_TAKE(scratch, solver, job.n_workers);
    for (int64_t w = 0; self->solvers && w < job.n_workers; w++)
        self->solvers[w] =
            (solver){pcr_take_loadings(scratch, n_columns), PCR_TAKE(scratch, double, n_columns)};
    PCR_TRY(pcr_arena_check(scratch));
    PCR_TRY(find_covariance(self, varies));
    PCR_TRY(take_first_step(self, varies));
    pcr_job_cover(&job, job.to, job.to);
    return pcr_job_run(&job, self->n_trials, take_second_step, nullptr, self);
}

/* The first trial that gives the count, or else the least more. */
static const trial *nearest_trial(const two_steps *self, int64_t count) {
    const trial *nearest = &self->trials[self->n_trials - 1];
    int64_t fewest = INT64_MAX;
    for (const trial *next = self->trials; next < self->trials + self->n_trials; next++) {
        const int64_t given = pcr_count_by_bar(self->study, next->scores, 1 - next->cutoff);
        if (given >= count && given < fewest) {
            fewest = given;
            nearest = next;
        }
    }
    if (fewest > count)
        pcr_buffer_print(self->study->selection->notes,
                         "No variance and cut-off give %" PRId64
                         " species; two-step PCA keeps the best of %" PRId64 ".\n",
                         count, fewest);
    return nearest;
}

static pcrem_status add_rows(const two_steps *self) {
    pcr_study *study = self->study;
    const bool by_count = study->counts.count > 0;
    for (int64_t i = 0; i < (by_count ? study->counts.count : self->n_trials); i++) {
        const int64_t count = by_count ? (int64_t)study->counts.items[i] : 0;
        const trial *from = by_count ? nearest_trial(self, count) : &self->trials[i];
        pcr_choice *choice = nullptr;
        double least = 0;
        PCR_TRY(by_count ? pcr_choose_best(study, from->scores, count, &choice, &least)
                         : pcr_choose_by_bar(study, from->scores, 1 - from->cutoff, &choice));
        choice->parameters[PCR_VARIANCE] = from->variance;
        choice->parameters[PCR_CUTOFF] = from->cutoff;
    }
    return PCREM_OK;
}

/* A species' score is the share of the trials that select it. */
static pcrem_status end_sweep(const two_steps *self) {
    pcr_study *study = self->study;
    double *shares = PCR_TAKE(&study->scratch, double, study->species.count);
    PCR_TRY(pcr_arena_check(&study->scratch));
    for (int64_t k = 0; k < study->species.count; k++) {
        for (const trial *next = self->trials; next < self->trials + self->n_trials; next++)
            shares[k] += next->scores[k] > 0 && next->scores[k] >= 1 - next->cutoff;
        shares[k] /= (double)self->n_trials;
    }
    return pcr_end_sweep(study, shares);
}

static pcrem_status sweep(two_steps *self) {
    PCR_TRY(choose_columns(self));
    PCR_TRY(plan_trials(self));
    PCR_TRY(run_trials(self));
    PCR_TRY(pcr_begin_sweep(self->study, PCR_BY_TWO_STEP_PCA, (pcr_names){}, self->n_trials));
    PCR_TRY(add_rows(self));
    return end_sweep(self);
}

pcrem_status pcr_select_by_two_step_pca(pcr_study *study) {
    pcrem_dataset *with_sources = nullptr;
    PCR_TRY(pcr_study_sources(study, &with_sources));
    const pcrem_status status = sweep(&(two_steps){study, .columns.dataset = with_sources});
    pcr_release(with_sources);
    return status;
}
