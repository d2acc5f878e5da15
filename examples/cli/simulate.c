/* pcrem simulate */
#include "conditions.h"
#include "print_table.h"
#include "tool.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

/* The table of cases lies beside the dataset: sweep.npz has sweep-cases.csv. */
static int name_table(const invocation *call, char path[PATH_MAX]) {
    const char *ending = strrchr(call->out, '.');
    if (!ending || (strcasecmp(ending, ".npz") != 0 && strcasecmp(ending, ".csv") != 0))
        return fail(STATUS_WRONG_CALL, "--out must end in .npz or .csv");
    if (snprintf(path, PATH_MAX, "%.*s-cases.csv", (int)(ending - call->out), call->out) >=
        PATH_MAX)
        return fail(STATUS_FAILED, "cannot write to %s: the name is too long", call->out);
    return STATUS_OK;
}

static int report_failures(const pcrem_table *cases) {
    int status = STATUS_OK;
    for (int64_t row = 0; row < pcrem_table_row_count(cases); row++)
        if (strcmp(text_at(cases, row, "status"), "failed") == 0)
            status = fail(STATUS_FAILED, "case %" PRId64 " failed and has no rows: %s", row,
                          text_at(cases, row, "message"));
    return status;
}

static int save_and_print(invocation *call, const pcrem_simulation *simulation,
                          const pcrem_table *cases, const char *table_path) {
    TRY(check_not_interrupted());
    const pcrem_status rows = pcrem_simulation_dataset(simulation, &call->dataset);
    if (rows != PCREM_ERR_DATA) {
        TRY(check(rows));
        TRY(check(pcrem_dataset_save(call->dataset, call->out)));
    }
    TRY(check(pcrem_table_save(cases, table_path)));
    progress_end();
    PRINT_TABLE(cases, "case", "T0", "p", "phi", "tau", "status", "first_delay", "delay",
                "T_final");
    printf("\nCases: %s\n", table_path);
    if (call->dataset)
        printf("Data: %s, %" PRId64 " rows\n", call->out, pcrem_dataset_row_count(call->dataset));
    return report_failures(cases);
}

static int run_simulate(invocation *call) {
    char table_path[PATH_MAX];
    TRY(name_table(call, table_path));
    TRY(check_out_file(call));
    TRY(load_mechanism(call));
    progress_begin(call);
    pcrem_simulation *simulation;
    pcrem_table *cases = nullptr;
    int status =
        check(pcrem_simulate(call->mechanism, call->arguments[0], call->options, &simulation));
    if (status == STATUS_OK)
        status = check(pcrem_simulation_cases(simulation, &cases));
    if (status == STATUS_OK)
        status = save_and_print(call, simulation, cases, table_path);
    pcrem_table_destroy(&cases);
    pcrem_simulation_destroy(&simulation);
    return status;
}

static const option_flag flags[] = {CONDITION_FLAGS, {"rows", "N", false, "rows_per_case"}, {}};

const command simulate_command = {
    .name = "simulate",
    .usage = "ignition|psr --mechanism M --fuel F --T LIST --out FILE",
    .summary = "Sweep reactors into a dataset and a table of delays and temperatures.",
    .n_arguments = 1,
    .needs_out = true,
    .mechanism = NEEDS_MECHANISM,
    .flags = flags,
    .other_options = "end_time reactor_steps rtol atol add phase",
    .run = run_simulate};
