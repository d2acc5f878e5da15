/* Writing a reduction's directory. */
#include "io/table_csv.h"
#include "reduction/reduction.h"
#include "report/directory.h"

static pcrem_status add_model(pcr_directory *files, const char *name,
                              const pcrem_ensemble *ensemble) {
    pcrem_model *model;
    PCR_TRY(pcrem_model_create(ensemble, &model));
    const pcrem_status status =
        pcrem_model_save_memory(model, pcr_directory_add(files, name, ".npz"));
    pcr_release(model);
    return status;
}

static pcrem_status render(const void *subject, pcr_directory *files) {
    const pcrem_reduction *reduction = subject;
    PCR_TRY(add_model(files, "model", reduction->ensemble));
    for (int64_t i = 0; i < reduction->proposals.count; i++) {
        const pcr_proposal *proposal = &reduction->proposals.items[i];
        if (proposal->ensemble)
            PCR_TRY(add_model(files, proposal->name, proposal->ensemble));
    }
    for (int i = 0; i < PCR_N_RESULTS; i++)
        PCR_TRY(pcr_table_to_csv(reduction->tables[i],
                                 pcr_directory_add(files, pcr_result_names().items[i], ".csv")));
    return pcrem_reduction_report(reduction, pcr_directory_add(files, "report", ".html"));
}

pcrem_status pcrem_reduction_save(const pcrem_reduction *reduction, const char *directory) {
    PCR_NEED(reduction);
    PCR_NEED(directory);
    return pcr_save_directory(directory, PCR_N_RESULTS + PCR_MAX_CANDIDATES + 2, render, reduction);
}
