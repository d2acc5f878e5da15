/* Training a candidate on its retained variables alone. */
#include "core/buffer.h"
#include "core/options.h"
#include "pca/fit.h"
#include "topology/candidate.h"

/* Shows the progress of one step as a stretch of the whole call's. */
typedef struct {
    pcr_progress whole;
    double from, to;
} stretch;

static int report_stretch(void *user, const char *stage, double fraction) {
    const stretch *part = user;
    const double done = part->from + (part->to - part->from) * fraction;
    return part->whole.report ? part->whole.report(part->whole.user, stage, done) : 0;
}

/* Set an option to the retained variables, or to the others. */
static pcrem_status set_variables(pcrem_options *options, const char *key,
                                  const pcrem_candidate *candidate, bool retained) {
    const pcr_names variables = candidate->sensitivity->pca->variables;
    pcrem_buffer *list = NULL;
    PCR_TRY(pcr_buffer_create(&list));
    for (int64_t k = 0; k < variables.count; k++)
        if (candidate->is_retained[k] == retained)
            pcr_buffer_print(list, "%s%s", list->size ? ", " : "", variables.items[k]);
    pcrem_status status = pcr_buffer_check(list);
    if (status == PCREM_OK && retained && list->size == 0)
        status = PCR_FAIL(PCREM_ERR_ARGUMENT, "%s retains no variable", candidate->name);
    if (status == PCREM_OK)
        status = pcrem_options_set(options, key, list->data);
    pcr_release(list);
    return status;
}

static pcrem_status refit(const pcrem_candidate *candidate, const pcrem_dataset *dataset,
                          pcrem_options *options, pcrem_ensemble **ensemble) {
    const double pca_share = 0.02;
    stretch part = {pcr_options_progress(options), 0, pca_share};
    pcrem_pca *pca = NULL;
    PCR_TRY(set_variables(options, "variables", candidate, true));
    PCR_TRY(set_variables(options, "retrieve", candidate, false));
    PCR_TRY(pcrem_options_set_progress(options, report_stretch, &part));
    PCR_TRY(pcr_pca_fit_at_most(dataset, options, &pca));
    part = (stretch){part.whole, pca_share, 1};
    const pcrem_status status = pcrem_ensemble_train(dataset, pca, options, ensemble);
    pcr_release(pca);
    return status;
}

pcrem_status pcrem_candidate_refit(const pcrem_candidate *candidate, const pcrem_dataset *dataset,
                                   const pcrem_options *options, pcrem_ensemble **ensemble) {
    PCR_ALL_NEED_OUTPUT(options, ensemble);
    PCR_ALL_NEED(options, candidate);
    PCR_ALL_NEED(options, dataset);
    pcrem_options *own = NULL;
    pcrem_ensemble *made = NULL;
    pcr_team_enter(pcr_options_team(options));
    pcrem_status status = pcr_options_copy(options, &own);
    if (status == PCREM_OK)
        status = refit(candidate, dataset, own, &made);
    status = pcr_team_leave(pcr_options_team(options), status);
    pcr_release(own);
    return PCR_DELIVER(status, made, ensemble);
}
