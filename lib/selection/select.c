/* pcrem_select: running each method that was named. */
#include "selection/ranking_file.h"
#include "selection/study.h"

typedef struct {
    int64_t count;
    pcr_method items[PCR_N_METHODS];
} method_list;

static bool uses_graphs(pcr_method method) { return method >= PCR_BY_DRG && method <= PCR_BY_GPS; }

/* A ranking brings its method with it. */
static pcrem_status read_methods(pcr_study *study, const char *list, bool has_ranking,
                                 method_list *methods) {
    const char *keys[PCR_N_METHODS];
    for (int i = 0; i < PCR_N_METHODS; i++)
        keys[i] = pcr_method_names[i].key;
    pcr_species_set named;
    PCR_TRY(pcr_names_resolve(&study->scratch, list, (pcr_names){PCR_N_METHODS, keys}, "method",
                              PCREM_ERR_ARGUMENT, &named.count, &named.items));
    for (int64_t i = 0; i < named.count; i++) {
        const pcr_method method = methods->items[methods->count++] = (pcr_method)named.items[i];
        if (uses_graphs(method) && !study->mechanism)
            return PCR_FAIL(PCREM_ERR_ARGUMENT, "the method %s needs a mechanism", keys[method]);
    }
    if (has_ranking && !pcr_set_has(named, PCR_BY_PCA_ANN))
        methods->items[methods->count++] = PCR_BY_PCA_ANN;
    return methods->count > 0 ? PCREM_OK : PCR_FAIL(PCREM_ERR_ARGUMENT, "no method is named");
}

static pcrem_status run_methods(pcr_study *study, const char *list, const pcrem_table *ranking) {
    method_list methods = {};
    PCR_TRY(read_methods(study, list, ranking != nullptr, &methods));
    PCR_TRY(pcr_selection_create(study->dataset, methods.count * PCR_MAX_TARGET_SETS,
                                 &study->selection));
    PCR_TRY(pcr_study_prepare(study));
    for (int64_t i = 0; i < methods.count; i++) {
        const pcr_method method = methods.items[i];
        study->job.stage = pcr_method_names[method].title;
        pcr_job_cover(&study->job, (double)i / (double)methods.count,
                      (double)(i + 1) / (double)methods.count);
        PCR_TRY(uses_graphs(method)             ? pcr_select_by_graph(study, method)
                : method == PCR_BY_TWO_STEP_PCA ? pcr_select_by_two_step_pca(study)
                : method == PCR_BY_MANIFOLD     ? pcr_select_by_manifold(study)
                                                : pcr_select_by_ranking(study, ranking));
    }
    PCR_TRY(pcr_job_report(&study->job, 1));
    return pcr_buffer_check(study->selection->notes);
}

static pcrem_status run_study(pcr_study study, const char *methods, const pcrem_table *ranking,
                              pcrem_selection **selection) {
    pcr_job_begin(&study.job, study.options, "selection");
    const pcrem_status status = run_methods(&study, methods, ranking);
    pcr_job_end(&study.job);
    pcr_arena_free(&study.scratch);
    return PCR_DELIVER(status, study.selection, selection);
}

pcrem_status pcrem_select(const pcrem_dataset *dataset, const pcrem_mechanism *mechanism,
                          const char *methods, const pcrem_options *options,
                          pcrem_selection **selection) {
    PCR_NEED_OUTPUT(selection);
    PCR_NEED(dataset);
    PCR_NEED(methods);
    pcrem_table *ranking = nullptr;
    if (pcr_option_is_set(options, PCR_OPTION_RANKING))
        PCR_TRY(pcr_read_ranking(pcr_option_text(options, PCR_OPTION_RANKING), &ranking));
    const pcr_study study = {.dataset = dataset, .mechanism = mechanism, .options = options};
    const pcrem_status status = run_study(study, methods, ranking, selection);
    pcr_release(ranking);
    return status;
}

pcrem_status pcrem_select_by_ranking(const pcrem_dataset *dataset, const pcrem_mechanism *mechanism,
                                     const pcrem_table *ranking, const pcrem_options *options,
                                     pcrem_selection **selection) {
    PCR_NEED_OUTPUT(selection);
    PCR_NEED(dataset);
    PCR_NEED(ranking);
    const pcr_study study = {.dataset = dataset, .mechanism = mechanism, .options = options};
    return run_study(study, "", ranking, selection);
}
