/* A selection as it is being made: what every method is given, and how it hands in its results.
 *
 * A method scores the species. 0 means never, infinity always, and a row takes those that reach a
 * bar, or else a number of the best. */
#ifndef PCR_SELECTION_STUDY_H
#define PCR_SELECTION_STUDY_H

#include "core/relay.h"
#include "mechanism/mechanism.h"
#include "mechanism/species_set.h"
#include "selection/selection.h"

typedef enum { PCR_IF_CHOSEN, PCR_EXCLUDED, PCR_NOT_IN_FOUNDATION, PCR_ALWAYS } pcr_standing;

typedef struct {
    int64_t count;
    double *items;
} pcr_numbers;

typedef struct {
    const pcrem_dataset *dataset;
    const pcrem_mechanism *mechanism; /* may be null */
    const pcrem_options *options;
    pcrem_selection *selection;
    pcr_job job;
    pcr_relay call; /* of the long call that a method is making */
    pcr_arena scratch;

    pcr_names species; /* the mechanism's, or else the dataset's; the selection owns them */
    pcr_standing *standings;
    bool *is_excluded;     /* even if added back; after the species comes T */
    pcr_species_set fuel;  /* has null items until it has been sought */
    pcr_numbers counts;    /* that were asked for */
    double *peaks;         /* which break ties, if there are counts */
    pcr_names target_sets; /* a list each; one empty list if there are none */
} pcr_study;

/* Given the first four members and the job, fill in the rest. */
pcrem_status pcr_study_prepare(pcr_study *study);

pcrem_status pcr_study_seek_fuel(pcr_study *study);

/* PCREM_ERR_DATA, starting with `what`, if the mechanism or the data has no such species. */
pcrem_status pcr_study_find(const pcr_study *study, const char *name, const char *what,
                            int64_t *species);

/* An option's numbers, or else those of the fallback, without the noise that steps leave. */
pcrem_status pcr_study_numbers(pcr_study *study, pcr_option option, const char *fallback,
                               pcr_numbers *numbers);

/* A reference to the data, with the sources of the species that it holds if they can be had. */
pcrem_status pcr_study_sources(const pcr_study *study, pcrem_dataset **with_sources);

/* Options for the long calls that a method makes, which are never collective. The caller releases
 * them, even after a failure. */
pcrem_status pcr_study_call_options(pcr_study *study, pcrem_options **options);
/* Give the next such call its part of the method's progress. */
pcrem_status pcr_study_cover_call(pcr_study *study, double from, double to);

/* To twelve digits, so that rounding errors break no ties. */
double pcr_tidy(double number);

/* Start a sweep, with room for some rows or for the counts. */
pcrem_status pcr_begin_sweep(pcr_study *study, pcr_method method, pcr_names targets,
                             int64_t most_choices);

/* These add a row to the sweep, whose parameters are all NaN at first. */
pcrem_status pcr_choose_by_bar(pcr_study *study, const double *scores, double bar,
                               pcr_choice **choice);
pcrem_status pcr_choose_best(pcr_study *study, const double *scores, int64_t count,
                             pcr_choice **choice, double *least_score);

/* The number of species that a bar would give. */
int64_t pcr_count_by_bar(const pcr_study *study, const double *scores, double bar);

/* Record the method's order. PCREM_ERR_DATA if every row is empty. */
pcrem_status pcr_end_sweep(pcr_study *study, const double *scores);

/* Replace each of some sizes with the share of their sum that it and all smaller ones hold: those
 * needed to pass a cut-off are then the ones whose share is at least 1 less the cut-off. */
typedef struct {
    double score, peak;
    int64_t index;
} pcr_ranked;
void pcr_tail_shares(int64_t count, double *sizes, pcr_ranked *scratch);

/* The methods. */
pcrem_status pcr_select_by_two_step_pca(pcr_study *study);
pcrem_status pcr_select_by_graph(pcr_study *study, pcr_method method);
pcrem_status pcr_select_by_manifold(pcr_study *study);
pcrem_status pcr_select_by_ranking(pcr_study *study,
                                   const pcrem_table *ranking); /* null trains one */

#endif
