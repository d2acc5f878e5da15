/* pcrem info */
#include "print_table.h"
#include "tool.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static int describe_dataset(const invocation *call) {
    TRY(show_notes(call->dataset, 0));
    pcrem_table *summary;
    TRY(check(pcrem_dataset_summary(call->dataset, call->options, &summary)));
    printf("%s: a dataset of %" PRId64 " rows and %" PRId64 " columns\n\n", call->arguments[0],
           pcrem_dataset_row_count(call->dataset), pcrem_dataset_column_count(call->dataset));
    PRINT_TABLE(summary, "column", "role", "minimum", "mean", "maximum");
    pcrem_table_destroy(&summary);
    return STATUS_OK;
}

static int describe_inputs(const pcrem_model *model) {
    double least, greatest;
    pcrem_pca *pca;
    TRY(check(pcrem_model_pressure_range(model, &least, &greatest)));
    TRY(check(pcrem_model_pca(model, &pca)));
    printf("State:");
    for (int64_t i = 0; i < pcrem_pca_variable_count(pca); i++)
        printf(" %s", pcrem_pca_variable_name(pca, i));
    putchar('\n');
    if (greatest > 0 && least == greatest)
        printf("Pressure: %.6g Pa\n", least);
    else if (greatest > 0)
        printf("Pressure: %.6g to %.6g Pa, %s\n", least, greatest,
               pcrem_model_needs_pressure(model) ? "an input" : "not an input");
    pcrem_pca_destroy(&pca);
    return STATUS_OK;
}

static int describe_model(const invocation *call) {
    printf("%s: a model of %" PRId64 " PCs and %" PRId64 " targets\n", call->arguments[0],
           pcrem_model_pc_count(call->model), pcrem_model_target_count(call->model));
    TRY(describe_inputs(call->model));
    pcrem_ensemble *ensemble;
    pcrem_table *targets;
    TRY(check(pcrem_model_ensemble(call->model, &ensemble)));
    const pcrem_status status = pcrem_ensemble_targets(ensemble, &targets);
    pcrem_ensemble_destroy(&ensemble);
    TRY(check(status));
    putchar('\n');
    PRINT_TABLE(targets, "target", "kind", "network", "minimum", "maximum");
    pcrem_table_destroy(&targets);
    return STATUS_OK;
}

static int run_info(invocation *call) {
    const char *path = call->arguments[0], *ending = strrchr(path, '.');
    const pcrem_status status = pcrem_dataset_load(path, call->options, &call->dataset);
    if (status == PCREM_OK)
        return describe_dataset(call);
    char as_dataset[1024];
    snprintf(as_dataset, sizeof as_dataset, "%s", pcrem_last_error());
    if (pcrem_model_load(path, &call->model) == PCREM_OK)
        return describe_model(call);
    if (!ending || strcmp(ending, ".npz") != 0 || strcmp(as_dataset, pcrem_last_error()) == 0)
        return fail(status == PCREM_ERR_ARGUMENT ? STATUS_WRONG_CALL : STATUS_FAILED, "%s",
                    as_dataset);
    return fail(STATUS_FAILED,
                "neither a dataset nor a model\n  as a dataset: %s\n  as a model: %s", as_dataset,
                pcrem_last_error());
}

const command info_command = {.name = "info",
                              .usage = "FILE",
                              .summary = "Describe a dataset or a model.",
                              .n_arguments = 1,
                              .reads_data = true,
                              .run = run_info};
