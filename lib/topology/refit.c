/* Training a candidate on its retained variables alone. */
#include "core/buffer.h"
#include "core/relay.h"
#include "dataset/dataset.h"
#include "pca/fit.h"
#include "topology/candidate.h"

/* Set an option to the retained variables, or to the others, and to the further names that are not
 * among the variables. */
static pcrem_status set_variables(pcrem_options *options, const char *key,
                                  const pcrem_candidate *candidate, bool retained,
                                  pcr_names further) {
    const pcr_names variables = candidate->sensitivity->pca->variables;
    pcrem_buffer *list = nullptr;
    PCR_TRY(pcr_buffer_create(&list));
    for (int64_t k = 0; k < variables.count; k++)
        if (candidate->is_retained[k] == retained)
            pcr_buffer_print(list, "%s%s", list->size ? ", " : "", variables.items[k]);
    for (int64_t k = 0; k < further.count; k++)
        if (pcr_names_find(variables, further.items[k]) < 0)
            pcr_buffer_print(list, "%s%s", list->size ? ", " : "", further.items[k]);
    pcrem_status status = pcr_buffer_check(list);
    if (status == PCREM_OK && retained && list->size == 0)
        status = PCR_FAIL(PCREM_ERR_ARGUMENT, "%s retains no variable", candidate->name);
    if (status == PCREM_OK)
        status = pcrem_options_set(options, key, list->data);
    pcr_release(list);
    return status;
}

static pcrem_status set_retrieved(pcrem_options *options, const pcrem_candidate *candidate,
                                  const pcrem_dataset *dataset) {
    pcr_arena scratch = {};
    pcr_names asked;
    pcrem_status status = pcr_names_split(&scratch, pcr_option_text(options, PCR_OPTION_RETRIEVE),
                                          pcr_dataset_names(dataset), &asked);
    if (status == PCREM_OK)
        status = set_variables(options, "retrieve", candidate, false, asked);
    pcr_arena_free(&scratch);
    return status;
}

static pcrem_status refit(const pcrem_candidate *candidate, const pcrem_dataset *dataset,
                          pcrem_options *options, pcr_relay *relay, pcrem_pca **pca,
                          pcrem_ensemble **ensemble) {
    const double pca_share = 0.02;
    PCR_TRY(set_variables(options, "variables", candidate, true, (pcr_names){}));
    PCR_TRY(set_retrieved(options, candidate, dataset));
    PCR_TRY(pcrem_options_set_progress(options, pcr_relay_report, relay));
    PCR_TRY(pcr_relay_cover(relay, 0, pca_share));
    PCR_TRY(pcr_pca_refit(candidate->sensitivity->pca, dataset, options, pca));
    PCR_TRY(pcr_relay_cover(relay, pca_share, 1));
    PCR_TRY(pcrem_ensemble_train(dataset, *pca, options, ensemble));
    return pcr_relay_cover(relay, 1, 1);
}

pcrem_status pcrem_candidate_refit(const pcrem_candidate *candidate, const pcrem_dataset *dataset,
                                   const pcrem_options *options, pcrem_ensemble **ensemble) {
    PCR_ALL_NEED_OUTPUT(options, ensemble);
    PCR_ALL_NEED(options, candidate);
    PCR_ALL_NEED(options, dataset);
    pcrem_options *own = nullptr;
    pcrem_ensemble *made = nullptr;
    pcrem_pca *pca = nullptr;
    pcr_relay relay = {};
    pcrem_status status = pcr_job_begin_together(&relay.job, options, "refitting");
    if (status == PCREM_OK)
        status = pcr_options_copy(options, &own);
    if (status == PCREM_OK)
        status = refit(candidate, dataset, own, &relay, &pca, &made);
    status = pcr_job_end_together(&relay.job, status);
    pcr_release(pca);
    pcr_release(own);
    return PCR_DELIVER(status, made, ensemble);
}
