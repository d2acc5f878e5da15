/* The commands that write a dataset, to a file or into an OpenFOAM case: convert and predict. */
#include "tool.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool has_entry(const char *directory, const char *name) {
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s/%s", directory, name) < PATH_MAX &&
           access(path, F_OK) == 0;
}

static bool out_is_case(const invocation *call) {
    const char *ending = strrchr(call->out, '.');
    return (ending && strcmp(ending, ".foam") == 0) || has_entry(call->out, "constant") ||
           has_entry(call->out, "system") || has_entry(call->out, "processor0");
}

static int save(const invocation *call, const pcrem_dataset *dataset) {
    progress_end();
    TRY(check_not_interrupted());
    return check(out_is_case(call) ? pcrem_dataset_save_fields(dataset, call->out, call->options)
                                   : pcrem_dataset_save(dataset, call->out));
}

/* The case has the rest already. The column t tells the writer where each row belongs. */
static int save_added_columns(const invocation *call) {
    const int64_t n_columns = pcrem_dataset_column_count(call->dataset);
    const char **names = calloc((size_t)n_columns, sizeof *names);
    if (!names)
        return fail(STATUS_FAILED, "out of memory");
    int64_t count = 0;
    for (int64_t k = 0; k < n_columns; k++) {
        const char *name = pcrem_dataset_column_name(call->dataset, k);
        if (k >= call->n_loaded_columns || strcmp(name, "t") == 0)
            names[count++] = name;
    }
    pcrem_dataset *added;
    int status = check(pcrem_dataset_select(call->dataset, count, names, &added));
    if (status == STATUS_OK)
        status = save(call, added);
    pcrem_dataset_destroy(&added);
    free(names);
    return status;
}

static int run_convert(invocation *call) {
    if (!out_is_case(call))
        TRY(check_out_file(call));
    TRY(load_filled_data(call));
    progress_begin(call);
    return out_is_case(call) && call->mechanism ? save_added_columns(call)
                                                : save(call, call->dataset);
}

static int predict(const invocation *call, const pcrem_ensemble *ensemble) {
    if (out_is_case(call))
        return check(pcrem_ensemble_save_fields(ensemble, call->dataset, call->out, call->options));
    pcrem_dataset *predicted;
    TRY(check(pcrem_ensemble_predict(ensemble, call->dataset, call->options, &predicted)));
    const int status = save(call, predicted);
    pcrem_dataset_destroy(&predicted);
    return status;
}

static int run_predict(invocation *call) {
    if (!out_is_case(call))
        TRY(check_out_file(call));
    TRY(check(pcrem_model_load(call->arguments[0], &call->model)));
    TRY(load_data(call));
    pcrem_ensemble *ensemble;
    TRY(check(pcrem_model_ensemble(call->model, &ensemble)));
    progress_begin(call);
    const int status = predict(call, ensemble);
    progress_end();
    pcrem_ensemble_destroy(&ensemble);
    return status;
}

static const option_flag convert_flags[] = {{"add", "a,b", true, nullptr}, {}};

const command convert_command = {
    .name = "convert",
    .usage = "DATA --out FILE|CASE",
    .summary =
        "Write data as .npz, .csv or fields. With --mechanism, add sources and diffusivities.",
    .n_arguments = 1,
    .needs_out = true,
    .reads_data = true,
    .mechanism = TAKES_MECHANISM,
    .flags = convert_flags,
    .other_options = "field_tag",
    .run = run_convert};

const command predict_command = {
    .name = "predict",
    .usage = "MODEL DATA --out FILE|CASE",
    .summary = "Project each row of the data and reconstruct the model's targets.",
    .n_arguments = 2,
    .needs_out = true,
    .reads_data = true,
    .other_options = "field_tag",
    .run = run_predict};
