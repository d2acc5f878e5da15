/* Backward elimination as a method of selection: a sweep for each set of targets. */
#include "dataset/roles.h"
#include "pca/damping.h"
#include "pca/pca.h"
#include "selection/study.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* Factors above 1 mark the minor species. A state that the user named has none. */
static pcrem_status find_minor(pcr_study *study, pcr_columns state, double *factors) {
    if (state.count <= PCR_LARGEST_CHOSEN_STATE || state.count > PCR_MAX_VARIABLES ||
        pcr_option_is_set(study->options, PCR_OPTION_VARIABLES))
        return PCREM_OK;
    pcr_job job = study->job;
    pcr_job_cover(&job, job.from, job.from);
    pcr_moments moments;
    PCR_TRY(pcr_find_moments(&job, state, false, &study->scratch, &moments));
    const pcr_share all = {.rows = (pcrem_dataset *)state.dataset,
                           .total = pcrem_dataset_row_count(state.dataset)};
    return pcr_find_damping(&job, &all, state, moments.columns, study->options, true, factors);
}

/* List the state less what is excluded and, unless factors is null, less the minor species that are
 * not always kept. Return how many of those there were. */
static int64_t list_state(const pcr_study *study, pcr_columns columns, const double *factors,
                          pcr_names *state) {
    int64_t n_minor = 0;
    state->count = 0;
    for (int64_t i = 0; i < columns.count; i++) {
        const char *name = pcrem_dataset_column_name(columns.dataset, columns.indices[i]);
        const int64_t species =
            strcmp(name, "T") == 0 ? study->species.count : pcr_names_find(study->species, name);
        if (species >= 0 && study->is_excluded[species])
            continue;
        if (species >= 0 && factors && factors[i] > 1 && study->standings[species] != PCR_ALWAYS)
            n_minor++;
        else
            state->items[state->count++] = name;
    }
    return n_minor;
}

/* Set the option variables. Scaled to its range, a species of 1e-8 makes as good an axis as any,
 * and would be selected; so minor ones take part only if a count needs them. */
static pcrem_status narrow_state(pcr_study *study, const pcrem_dataset *dataset,
                                 pcrem_options *own) {
    pcr_columns columns = {.dataset = dataset};
    PCR_TRY(pcr_dataset_state(dataset, own, &study->scratch, &columns.count, &columns.indices));
    pcr_names state = {0, PCR_TAKE(&study->scratch, const char *, columns.count)};
    double *factors = PCR_TAKE(&study->scratch, double, columns.count);
    PCR_TRY(pcr_arena_check(&study->scratch));
    PCR_TRY(find_minor(study, columns, factors));
    int64_t n_minor = list_state(study, columns, factors, &state);
    for (int64_t i = 0; i < study->counts.count; i++)
        if (study->counts.items[i] >= (double)state.count)
            n_minor = list_state(study, columns, nullptr, &state);
    if (n_minor > 0)
        pcr_buffer_print(study->selection->notes,
                         "The manifold left out %" PRId64
                         " minor species; trace=0 and stiffness=0 keep them.\n",
                         n_minor);
    if (state.count == 0)
        return PCR_FAIL(PCREM_ERR_DATA, "the selection by manifold is empty: all is excluded");
    const char *list = pcr_join_names(&study->scratch, "", state, ',');
    PCR_TRY(pcr_arena_check(&study->scratch));
    return pcrem_options_set(own, "variables", list);
}

/* A species scores the number of variables from its place to the end of the order. */
static pcrem_status score_order(pcr_study *study, pcr_names order, double **scores) {
    *scores = PCR_TAKE(&study->scratch, double, study->species.count);
    PCR_TRY(pcr_arena_check(&study->scratch));
    for (int64_t i = 0; i < order.count; i++) {
        const int64_t species = pcr_names_find(study->species, order.items[i]);
        if (species >= 0)
            (*scores)[species] = (double)(order.count - i);
    }
    return PCREM_OK;
}

static pcrem_status add_rows(pcr_study *study, const pcr_elimination *found, const double *scores) {
    pcr_choice *choice = nullptr;
    const int64_t n_variables = found->order.count;
    for (int64_t i = 0; i < study->counts.count; i++) {
        double least = 0;
        PCR_TRY(pcr_choose_best(study, scores, (int64_t)study->counts.items[i], &choice, &least));
        if (isfinite(least))
            choice->parameters[PCR_COST] = found->costs[n_variables - (int64_t)least];
    }
    if (study->counts.count > 0)
        return PCREM_OK;
    PCR_TRY(
        pcr_choose_by_bar(study, scores, (double)(n_variables - found->n_selected + 1), &choice));
    choice->parameters[PCR_COST] = found->costs[found->n_selected - 1];
    const char *variables = pcr_join_names(&study->scratch, "",
                                           (pcr_names){found->n_selected, found->order.items}, ' ');
    pcr_buffer_print(study->selection->notes, "The manifold of least cost has the variables %s.\n",
                     variables);
    return pcr_arena_check(&study->scratch);
}

static pcrem_status add_sweep(pcr_study *study, const pcrem_dataset *dataset, pcrem_options *own,
                              int64_t set) {
    pcrem_selection *selection = study->selection;
    const char *list = study->target_sets.items[set];
    const double n_sets = (double)study->target_sets.count;
    PCR_TRY(pcr_study_cover_call(study, (double)set / n_sets, (double)(set + 1) / n_sets));
    pcr_names targets;
    PCR_TRY(pcr_names_split(&study->scratch, list, pcr_dataset_names(dataset), &targets));
    PCR_TRY(pcrem_options_set(own, "targets", *list ? list : nullptr));
    PCR_TRY(pcr_begin_sweep(study, PCR_BY_MANIFOLD, targets, 1));
    pcr_elimination *found = &selection->sweeps[selection->n_sweeps - 1].elimination;
    PCR_TRY(pcr_eliminate(dataset, own, &selection->object.arena, found));
    double *scores = nullptr;
    PCR_TRY(score_order(study, found->order, &scores));
    PCR_TRY(add_rows(study, found, scores));
    return pcr_end_sweep(study, scores);
}

pcrem_status pcr_select_by_manifold(pcr_study *study) {
    pcrem_dataset *with_sources = nullptr;
    pcrem_options *own = nullptr;
    pcrem_status status = pcr_study_sources(study, &with_sources);
    if (status == PCREM_OK)
        status = pcr_study_call_options(study, &own);
    if (status == PCREM_OK)
        status = narrow_state(study, with_sources, own);
    for (int64_t i = 0; status == PCREM_OK && i < study->target_sets.count; i++)
        status = add_sweep(study, with_sources, own, i);
    pcr_release(own);
    pcr_release(with_sources);
    return status;
}
