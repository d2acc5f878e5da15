/* The PCA-ANN ranking as a method of selection: its cut-offs are shares of the species' importance.
 */
#include "core/numbers.h"
#include "pcrem/sensitivity.h"
#include "reduction/cells.h"
#include "selection/study.h"

static pcrem_status read_importances(pcr_study *study, const pcrem_table *ranking,
                                     double *importances) {
    for (int64_t row = 0; row < pcrem_table_row_count(ranking); row++) {
        const char *name = pcr_cell_text(ranking, row, "variable");
        const double importance = pcr_cell_number(ranking, row, "importance");
        if (!pcr_is_finite(importance) || importance < 0)
            return PCR_FAIL(PCREM_ERR_DATA,
                            "the ranking needs a variable and an importance of 0 or more in each "
                            "row, which '%s' lacks",
                            name);
        int64_t species = 0;
        if (strcmp(name, "T") == 0)
            continue;
        PCR_TRY(pcr_study_find(study, name, "the ranking", &species));
        importances[species] = importance;
    }
    return PCREM_OK;
}

static pcrem_status add_sweep(pcr_study *study, const pcrem_table *ranking) {
    const int64_t n_species = study->species.count;
    double *importances = PCR_TAKE(&study->scratch, double, n_species);
    double *tails = PCR_TAKE(&study->scratch, double, n_species);
    pcr_ranked *ranked = PCR_TAKE(&study->scratch, pcr_ranked, n_species);
    pcr_numbers cutoffs;
    PCR_TRY(pcr_study_numbers(study, PCR_OPTION_CUTOFF, nullptr, &cutoffs));
    PCR_TRY(read_importances(study, ranking, importances));
    memcpy(tails, importances, (size_t)n_species * sizeof *tails);
    pcr_tail_shares(n_species, tails, ranked);
    PCR_TRY(pcr_begin_sweep(study, PCR_BY_PCA_ANN, (pcr_names){}, cutoffs.count));
    pcr_choice *choice = nullptr;
    for (int64_t i = 0; i < study->counts.count; i++) {
        double least = 0;
        PCR_TRY(pcr_choose_best(study, tails, (int64_t)study->counts.items[i], &choice, &least));
        choice->parameters[PCR_CUTOFF] = pcr_greater(1 - least, 0);
    }
    for (int64_t i = 0; study->counts.count == 0 && i < cutoffs.count; i++) {
        PCR_TRY(pcr_choose_by_bar(study, tails, 1 - cutoffs.items[i], &choice));
        choice->parameters[PCR_CUTOFF] = cutoffs.items[i];
    }
    return pcr_end_sweep(study, importances);
}

typedef struct {
    pcrem_options *options;
    pcrem_dataset *dataset;
    pcrem_pca *pca;
    pcrem_ensemble *ensemble;
    pcrem_sensitivity *sensitivity;
    pcrem_table *ranking;
} training;

static pcrem_status train_and_rank(pcr_study *study, training *own) {
    const double after_pca = 0.02, after_training = 0.95;
    PCR_TRY(pcr_study_call_options(study, &own->options));
    PCR_TRY(pcr_study_sources(study, &own->dataset));
    PCR_TRY(pcr_study_cover_call(study, 0, after_pca));
    PCR_TRY(pcrem_pca_fit(own->dataset, own->options, &own->pca));
    PCR_TRY(pcr_study_cover_call(study, after_pca, after_training));
    PCR_TRY(pcrem_ensemble_train(own->dataset, own->pca, own->options, &own->ensemble));
    PCR_TRY(pcr_study_cover_call(study, after_training, 1));
    PCR_TRY(
        pcrem_sensitivity_compute(own->ensemble, own->dataset, own->options, &own->sensitivity));
    PCR_TRY(pcrem_sensitivity_ranking(own->sensitivity, &own->ranking));
    return add_sweep(study, own->ranking);
}

pcrem_status pcr_select_by_ranking(pcr_study *study, const pcrem_table *ranking) {
    if (ranking)
        return add_sweep(study, ranking);
    training own = {};
    const pcrem_status status = train_and_rank(study, &own);
    pcr_release(own.ranking);
    pcr_release(own.sensitivity);
    pcr_release(own.ensemble);
    pcr_release(own.pca);
    pcr_release(own.dataset);
    pcr_release(own.options);
    return status;
}
