/* The handle: its lifetime, and the calls that give out its results. */
#include "reduction/reduction.h"

#include "core/numbers.h"
#include "dataset/dataset.h"

pcr_names pcr_result_names(void) {
    static const char *names[PCR_N_RESULTS] = {"variance",  "loadings",    "metrics", "accuracy",
                                               "history",   "sensitivity", "ranking", "candidates",
                                               "reactions", "retrieval",   "timings", "notes"};
    return (pcr_names){PCR_N_RESULTS, names};
}

static void finalize(void *self) {
    pcrem_reduction *reduction = self;
    for (int i = 0; i < PCR_N_RESULTS; i++)
        pcr_release(reduction->tables[i]);
    pcr_proposals_clear(&reduction->proposals);
    for (int64_t i = 0; reduction->runs && i < reduction->n_runs; i++)
        pcr_release(reduction->runs[i]);
    pcr_release(reduction->ensemble);
    pcr_release(reduction->pca);
    pcr_release(reduction->topology);
    pcr_release(reduction->options);
    pcr_release(reduction->held_out);
    pcr_release(reduction->slice.share.rows);
    pcr_release(reduction->dataset);
}

static pcrem_status set_up(pcrem_reduction *reduction, const pcr_share *share,
                           const pcrem_options *options) {
    reduction->dataset = pcr_retain(share->rows);
    reduction->n_runs = 1 + pcr_option_integer(options, PCR_OPTION_STABILITY_RUNS);
    reduction->runs = PCR_TAKE(&reduction->object.arena, pcrem_sensitivity *, reduction->n_runs);
    PCR_TRY(pcr_arena_check(&reduction->object.arena));
    PCR_TRY(pcr_options_copy(options, &reduction->options));
    PCR_TRY(pcrem_options_set_progress(reduction->options, nullptr, nullptr));
    PCR_TRY(pcrem_options_set_collective(reduction->options, 0, 1, nullptr, nullptr));
    PCR_TRY(pcrem_options_set(reduction->options, "checkpoint_interval", nullptr));
    return pcrem_options_set(reduction->options, "checkpoint", nullptr);
}

pcrem_status pcr_reduction_create(const pcr_share *share, const pcrem_options *options,
                                  pcrem_reduction **reduction) {
    pcrem_reduction *made = pcr_object_new(sizeof *made, finalize);
    const pcrem_status status = made ? set_up(made, share, options) : PCR_FAIL_MEMORY();
    return PCR_DELIVER(status, made, reduction);
}

int64_t pcr_reduction_temperature(const pcrem_reduction *reduction) {
    return pcr_names_find_exact(reduction->pca->variables, "T");
}

int64_t pcr_reduction_species_count(const pcrem_reduction *reduction) {
    return reduction->pca->variables.count - (pcr_reduction_temperature(reduction) >= 0);
}

pcrem_status pcrem_reduction_table(const pcrem_reduction *reduction, const char *name,
                                   pcrem_table **table) {
    PCR_NEED_OUTPUT(table);
    PCR_NEED(reduction);
    PCR_NEED(name);
    const int64_t result = pcr_names_find_exact(pcr_result_names(), name);
    if (result < 0)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "a reduction has no table '%s'; did you mean '%s'?",
                        name, pcr_names_nearest(pcr_result_names(), name));
    *table = pcr_retain(reduction->tables[result]);
    return PCREM_OK;
}

pcrem_status pcrem_reduction_model(const pcrem_reduction *reduction, const char *name,
                                   pcrem_model **model) {
    PCR_NEED_OUTPUT(model);
    PCR_NEED(reduction);
    if (!name)
        return pcrem_model_create(reduction->ensemble, model);
    for (int64_t i = 0; i < reduction->proposals.count; i++) {
        const pcr_proposal *proposal = &reduction->proposals.items[i];
        if (strcmp(proposal->name, name) != 0)
            continue;
        if (!proposal->ensemble)
            return PCR_FAIL(PCREM_ERR_ARGUMENT, "%s has no model, as the option refit was false",
                            name);
        return pcrem_model_create(proposal->ensemble, model);
    }
    return PCR_FAIL(PCREM_ERR_ARGUMENT,
                    "there is no candidate '%s'; the table \"candidates\" lists them", name);
}

PCR_DEFINE_DESTROY(reduction)
