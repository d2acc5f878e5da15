/* The commands that write a dataset: convert and predict. */
#include "tool.h"

static int save(const invocation *call, const pcrem_dataset *dataset) {
    progress_end();
    TRY(check_not_interrupted());
    return check(pcrem_dataset_save(dataset, call->out));
}

static int run_convert(invocation *call) {
    TRY(check_out_file(call));
    TRY(load_filled_data(call));
    progress_begin(call);
    return save(call, call->dataset);
}

static int run_predict(invocation *call) {
    TRY(check_out_file(call));
    TRY(check(pcrem_model_load(call->arguments[0], &call->model)));
    TRY(load_data(call));
    pcrem_ensemble *ensemble;
    TRY(check(pcrem_model_ensemble(call->model, &ensemble)));

    progress_begin(call);
    pcrem_dataset *predicted;
    int status = check(pcrem_ensemble_predict(ensemble, call->dataset, call->options, &predicted));
    if (status == STATUS_OK)
        status = save(call, predicted);
    pcrem_dataset_destroy(&predicted);
    pcrem_ensemble_destroy(&ensemble);
    return status;
}

static const option_flag convert_flags[] = {{"add", "a,b", true, NULL}, {0}};

const command convert_command = {
    .name = "convert",
    .usage = "DATA --out FILE",
    .summary = "Write data as .npz or .csv. With --mechanism, add sources and diffusivities.",
    .n_arguments = 1,
    .needs_out = true,
    .reads_data = true,
    .mechanism = TAKES_MECHANISM,
    .flags = convert_flags,
    .run = run_convert};

const command predict_command = {
    .name = "predict",
    .usage = "MODEL DATA --out FILE",
    .summary = "Project each row of the data and reconstruct the model's targets.",
    .n_arguments = 2,
    .needs_out = true,
    .reads_data = true,
    .run = run_predict};
