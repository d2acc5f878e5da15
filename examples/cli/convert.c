/* The commands that write a dataset: convert and predict. */
#include "tool.h"

static int save(const invocation *call, const pcrem_dataset *dataset) {
    progress_end();
    TRY(check_not_interrupted());
    return check(pcrem_dataset_save(dataset, call->out));
}

int run_convert(invocation *call) {
    TRY(check_out_file(call));
    TRY(check(pcrem_dataset_load(call->paths[0], call->options, &call->dataset)));
    progress_begin(call);
    return save(call, call->dataset);
}

int run_predict(invocation *call) {
    TRY(check_out_file(call));
    TRY(check(pcrem_model_load(call->paths[0], &call->model)));
    TRY(check(pcrem_dataset_load(call->paths[1], call->options, &call->dataset)));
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
