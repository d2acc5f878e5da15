/* pcrem hybrid */
#include "print_table.h"
#include "tool.h"

#include <stdio.h>
#include <string.h>

static int describe(const pcrem_hybrid *hybrid) {
    pcrem_table *table;
    TRY(check(pcrem_hybrid_table(hybrid, "species", &table)));
    fputs("Representative species:", stdout);
    for (int64_t row = 0; row < pcrem_table_row_count(table); row++)
        if (strstr(text_at(table, row, "source"), "network"))
            printf(" %s", text_at(table, row, "species"));
    puts("\n");
    pcrem_table_destroy(&table);
    TRY(check(pcrem_hybrid_table(hybrid, "networks", &table)));
    PRINT_TABLE(table, "network", "method", "outputs", "error");
    pcrem_table_destroy(&table);
    TRY(check(pcrem_hybrid_table(hybrid, "checks", &table)));
    if (pcrem_table_row_count(table) > 0) {
        puts("\nRelative error of the delays, far from the training cases");
        PRINT_TABLE(table, "T0", "p", "phi", "error");
    }
    pcrem_table_destroy(&table);
    return STATUS_OK;
}

static int train(invocation *call, pcrem_hybrid **hybrid) {
    if (!call->mechanism_path)
        return fail(STATUS_WRONG_CALL, "hybrid train needs --mechanism, the detailed one");
    TRY(check_out_file(call));
    TRY(load_data(call));
    TRY(load_mechanism(call));
    progress_begin(call);
    TRY(check(pcrem_hybrid_train(call->dataset, call->mechanism, call->options, hybrid)));
    progress_end();
    TRY(check_not_interrupted());
    TRY(check(pcrem_hybrid_save(*hybrid, call->out)));
    TRY(describe(*hybrid));
    printf("\nModel: %s\n", call->out);
    return STATUS_OK;
}

static int run(invocation *call, pcrem_hybrid **hybrid, pcrem_ignition **ignition) {
    if (call->n_arguments > 2)
        return fail(STATUS_WRONG_CALL, "hybrid run takes one model, not also %s",
                    call->arguments[2]);
    TRY(check_out_directory(call));
    TRY(check(pcrem_hybrid_load(call->arguments[1], hybrid)));
    TRY(load_mechanism(call));
    progress_begin(call);
    TRY(check(pcrem_hybrid_ignite(*hybrid, call->mechanism, call->options, ignition)));
    progress_end();
    TRY(check_not_interrupted());
    TRY(check(pcrem_ignition_save(*ignition, call->out)));
    pcrem_table *cases;
    TRY(check(pcrem_ignition_cases(*ignition, &cases)));
    if (call->mechanism)
        PRINT_TABLE(cases, "T0", "p", "phi", "status", "first_delay", "first_delay_error", "delay",
                    "delay_error", "T_final", "T_final_error");
    else
        PRINT_TABLE(cases, "T0", "p", "phi", "status", "first_delay", "delay", "T_final");
    pcrem_table_destroy(&cases);
    printf("\nSee cases.csv, profiles.npz and report.html in %s\n", call->out);
    return STATUS_OK;
}

static int run_hybrid(invocation *call) {
    pcrem_hybrid *hybrid = nullptr;
    pcrem_ignition *ignition = nullptr;
    const char *verb = call->arguments[0];
    const int status =
        strcmp(verb, "train") == 0 ? train(call, &hybrid)
        : strcmp(verb, "run") == 0
            ? run(call, &hybrid, &ignition)
            : fail(STATUS_WRONG_CALL, "hybrid is followed by train or run, not '%s'", verb);
    pcrem_ignition_destroy(&ignition);
    pcrem_hybrid_destroy(&hybrid);
    return status;
}

static const option_flag flags[] = {
    {"foundation", "FILE", false, nullptr}, {"representatives", "a,b", true, nullptr},
    {"error", "F", false, nullptr},         {"recipe", "default|paper", false, nullptr},
    {"T", "LIST", true, "temperatures"},    {"p", "LIST", true, "pressures"},
    {"phi", "LIST", true, nullptr},         {}};

const command hybrid_command = {
    .name = "hybrid",
    .usage = "train DATA --mechanism M --foundation F --out FILE | run MODEL --out DIR",
    .summary = "Train networks for representative species, or ignite with them and a foundation.",
    .n_arguments = 2,
    .needs_out = true,
    .reads_data = true,
    .mechanism = TAKES_MECHANISM,
    .flags = flags,
    .other_options = "foundation_thermo count targets leaders handover damping lm_steps steps "
                     "reactor_steps rtol atol phase",
    .run = run_hybrid};
