/* The sweeps of DRG, DRGEP, PFA and GPS. */
#include "core/numbers.h"
#include "selection/study.h"
#include "selection/survival.h"

#include <inttypes.h>
#include <math.h>

/* Those of DRG and GPS are the selection paper's. */
static const char *const usual_thresholds[PCR_N_METHODS] = {[PCR_BY_DRG] = "0.1:0.74:0.01",
                                                            [PCR_BY_DRGEP] =
                                                                "0.001:0.009:0.001,0.01:0.5:0.01",
                                                            [PCR_BY_PFA] = "0.1:0.74:0.01",
                                                            [PCR_BY_GPS] = "0.001,0.01:0.5:0.01"};

static pcrem_status need_fuel(pcr_study *study) {
    PCR_TRY(pcr_study_seek_fuel(study));
    return study->fuel.count > 0
               ? PCREM_OK
               : PCR_FAIL(PCREM_ERR_DATA, "the data shows no fuel; set the option fuel");
}

static pcrem_status resolve_targets(pcr_study *study, pcr_species_sets *sets) {
    const pcr_names lists = study->target_sets;
    *sets =
        (pcr_species_sets){lists.count, PCR_TAKE(&study->scratch, pcr_species_set, lists.count)};
    PCR_TRY(pcr_arena_check(&study->scratch));
    for (int64_t i = 0; i < lists.count; i++)
        PCR_TRY(pcr_names_resolve(&study->scratch, lists.items[i], study->species, "option targets",
                                  PCREM_ERR_ARGUMENT, &sets->items[i].count,
                                  &sets->items[i].items));
    if (sets->items->count == 0) {
        PCR_TRY(need_fuel(study));
        *sets->items = study->fuel;
    }
    return PCREM_OK;
}

static pcrem_status read_thresholds(pcr_study *study, pcr_method method, pcr_numbers *thresholds,
                                    double *least) {
    PCR_TRY(pcr_study_numbers(study, PCR_OPTION_THRESHOLD, usual_thresholds[method], thresholds));
    *least = study->counts.count > 0 ? 0 : INFINITY;
    for (int64_t i = 0; i < thresholds->count; i++) {
        if (thresholds->items[i] > 1 && method != PCR_BY_PFA)
            return PCR_FAIL(PCREM_ERR_ARGUMENT, "option threshold: %s takes 0 to 1, not %g",
                            pcr_method_names[method].key, thresholds->items[i]);
        *least = pcr_lesser(*least, thresholds->items[i] * (1 - 1e-9));
    }
    return PCREM_OK;
}

static pcrem_status add_rows(pcr_study *study, pcr_method method, pcr_numbers thresholds,
                             const double *scores) {
    pcr_choice *choice = nullptr;
    for (int64_t i = 0; i < study->counts.count; i++) {
        double least = 0;
        PCR_TRY(pcr_choose_best(study, scores, (int64_t)study->counts.items[i], &choice, &least));
        choice->parameters[PCR_THRESHOLD] = least;
    }
    for (int64_t i = 0; study->counts.count == 0 && i < thresholds.count; i++) {
        /* A hub must exceed the threshold, where an edge need only reach it. */
        const double threshold = thresholds.items[i];
        PCR_TRY(pcr_choose_by_bar(
            study, scores, method == PCR_BY_GPS ? nextafter(threshold, 2) : threshold, &choice));
        choice->parameters[PCR_THRESHOLD] = threshold;
    }
    return PCREM_OK;
}

static pcrem_status add_sweep(pcr_study *study, pcr_method method, pcr_species_set targets,
                              pcr_numbers thresholds, double *scores) {
    const pcr_names names = {targets.count, PCR_TAKE(&study->scratch, const char *, targets.count)};
    PCR_TRY(pcr_arena_check(&study->scratch));
    for (int64_t i = 0; i < targets.count; i++)
        names.items[i] = study->species.items[targets.items[i]];
    for (int64_t k = 0; k < study->species.count; k++)
        scores[k] = pcr_tidy(scores[k]);
    pcr_set_fill(targets, INFINITY, scores);
    PCR_TRY(pcr_begin_sweep(study, method, names, thresholds.count));
    PCR_TRY(add_rows(study, method, thresholds, scores));
    return pcr_end_sweep(study, scores);
}

static void note_idle_rows(const pcr_study *study, pcr_method method, const int64_t *n_rows_used) {
    const int64_t n_rows = pcrem_dataset_row_count(study->dataset);
    int64_t fewest = n_rows;
    for (int64_t set = 0; set < study->target_sets.count; set++)
        fewest = pcr_min(fewest, n_rows_used[set]);
    if (fewest < n_rows)
        pcr_buffer_print(study->selection->notes,
                         "%s passed over %s%" PRId64 " of %" PRId64
                         " rows, as inert or at equilibrium; least_rate=0 uses them all.\n",
                         pcr_method_names[method].title,
                         study->target_sets.count > 1 ? "up to " : "", n_rows - fewest, n_rows);
}

pcrem_status pcr_select_by_graph(pcr_study *study, pcr_method method) {
    int64_t n_rows_used[PCR_MAX_TARGET_SETS] = {};
    pcr_graph_query query = {study->dataset, study->mechanism, study->options,
                             .n_rows_used = n_rows_used};
    pcr_numbers thresholds;
    PCR_TRY(read_thresholds(study, method, &thresholds, &query.least));
    PCR_TRY(resolve_targets(study, &query.targets));
    double *survival =
        PCR_TAKE(&study->scratch, double, (query.targets.count * study->species.count));
    PCR_TRY(pcr_arena_check(&study->scratch));
    if (method == PCR_BY_GPS) {
        PCR_TRY(need_fuel(study));
        PCR_TRY(pcr_find_pathway_survival(&study->job, &query, study->fuel, survival));
    } else {
        PCR_TRY(
            pcr_find_survival(&study->job, &query, (pcr_relation)(method - PCR_BY_DRG), survival));
    }
    note_idle_rows(study, method, n_rows_used);
    for (int64_t set = 0; set < query.targets.count; set++)
        PCR_TRY(add_sweep(study, method, query.targets.items[set], thresholds,
                          survival + set * study->species.count));
    return PCREM_OK;
}
