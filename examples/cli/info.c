/* pcrem info */
#include "print_table.h"
#include "tool.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Print every column after a blank line, and destroy the table. */
static void print_whole(pcrem_table **table) {
    enum { MOST_COLUMNS = 16 };
    const char *columns[MOST_COLUMNS + 1] = {};
    for (int64_t k = 0; k < MOST_COLUMNS && k < pcrem_table_column_count(*table); k++)
        columns[k] = pcrem_table_column_name(*table, k);
    putchar('\n');
    print_table(*table, INT64_MAX, columns);
    pcrem_table_destroy(table);
}

static int describe_dataset(invocation *call) {
    TRY(show_notes(call));
    pcrem_table *summary;
    TRY(check(pcrem_dataset_summary(call->dataset, call->options, &summary)));
    printf("%s%s: a dataset of %" PRId64 " rows and %" PRId64 " columns\n\n", call->arguments[0],
           call->n_arguments > 1 ? " and the rest" : "", pcrem_dataset_row_count(call->dataset),
           pcrem_dataset_column_count(call->dataset));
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

static int describe_closure(const char *path, const pcrem_closure *closure) {
    static const char *const ranges[][2] = {{"T", "K"}, {"p", "Pa"}, {"step", "s"}};
    printf("%s: a closure that transports %" PRId64 " of %" PRId64 " species\n", path,
           pcrem_closure_retained_count(closure), pcrem_closure_species_count(closure));
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        double least, greatest;
        TRY(check(pcrem_closure_range(closure, ranges[i][0], &least, &greatest)));
        printf("%s: %.6g to %.6g %s\n", ranges[i][0], least, greatest, ranges[i][1]);
    }
    pcrem_table *species;
    TRY(check(pcrem_closure_describe(closure, &species)));
    print_whole(&species);
    return STATUS_OK;
}

static int describe_hybrid(const char *path, const pcrem_hybrid *hybrid) {
    pcrem_table *table;
    printf("%s: a hybrid model\n", path);
    TRY(check(pcrem_hybrid_table(hybrid, "conditions", &table)));
    print_whole(&table);
    TRY(check(pcrem_hybrid_table(hybrid, "species", &table)));
    print_whole(&table);
    return STATUS_OK;
}

static int describe_mechanism(const invocation *call) {
    pcrem_table *species;
    TRY(check(pcrem_mechanism_species(call->mechanism, &species)));
    printf("%s: a mechanism of %" PRId64 " species and %" PRId64 " reactions\n", call->arguments[0],
           pcrem_mechanism_species_count(call->mechanism),
           pcrem_mechanism_reaction_count(call->mechanism));
    print_whole(&species);
    return STATUS_OK;
}

/* The endings are a pattern such as "csv|tsv". The file may be gzipped too. */
static bool has_ending(const char *path, const char *endings) {
    char pattern[64];
    snprintf(pattern, sizeof pattern, "*.@(%s)?(.gz)", endings);
    return fnmatch(pattern, path, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

/* Whether the file is any of the library's models; if so, *status is that of describing it. If not,
 * pcrem_last_error() says why it is not a plain one. */
static bool describe_any_model(invocation *call, int *status) {
    const char *path = call->arguments[0];
    pcrem_closure *closure = nullptr;
    pcrem_hybrid *hybrid = nullptr;
    if (pcrem_closure_load(path, &closure) == PCREM_OK)
        *status = describe_closure(path, closure);
    else if (pcrem_hybrid_load(path, &hybrid) == PCREM_OK)
        *status = describe_hybrid(path, hybrid);
    else if (pcrem_model_load(path, &call->model) == PCREM_OK)
        *status = describe_model(call);
    else
        return false;
    pcrem_closure_destroy(&closure);
    pcrem_hybrid_destroy(&hybrid);
    return true;
}

/* A file that is no dataset may be a model, or with any other ending a Chemkin mechanism. */
static int describe_other(invocation *call, pcrem_status as_dataset) {
    const char *path = call->arguments[0];
    const bool is_archive = has_ending(path, "npz");
    char reason[1024];
    snprintf(reason, sizeof reason, "%s", pcrem_last_error());
    int status;
    if (describe_any_model(call, &status))
        return status;
    const bool is_data = as_dataset == PCREM_ERR_ARGUMENT || as_dataset == PCREM_ERR_IO ||
                         has_ending(path, "csv|tsv|npy");
    if (!is_data && !is_archive &&
        pcrem_mechanism_load(path, call->options, &call->mechanism) == PCREM_OK)
        return describe_mechanism(call);
    if (is_data || strcmp(reason, pcrem_last_error()) == 0)
        return fail(as_dataset == PCREM_ERR_ARGUMENT ? STATUS_WRONG_CALL : STATUS_FAILED, "%s",
                    reason);
    const char *other = is_archive ? "model" : "mechanism";
    return fail(STATUS_FAILED, "neither a dataset nor a %s\n  as a dataset: %s\n  as a %s: %s",
                other, reason, other, pcrem_last_error());
}

static int run_info(invocation *call) {
    const char *path = call->arguments[0];
    if (call->n_arguments > 1) {
        TRY(load_data(call));
        return describe_dataset(call);
    }
    if (call->thermo_path || call->transport_path || has_ending(path, "yaml|yml|inp|mech")) {
        TRY(load_mechanism(call));
        return describe_mechanism(call);
    }
    const pcrem_status status = pcrem_dataset_load(path, call->options, &call->dataset);
    return status == PCREM_OK ? describe_dataset(call) : describe_other(call, status);
}

const command info_command = {.name = "info",
                              .usage = "FILE",
                              .summary = "Describe a dataset, a mechanism, a model or a closure.",
                              .n_arguments = 1,
                              .reads_data = true,
                              .mechanism = ARGUMENT_IS_MECHANISM,
                              .run = run_info};
