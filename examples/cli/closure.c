/* pcrem closure */
#include "print_table.h"
#include "tool.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { RETRAIN, FLAGGED };

static int save_and_print(const invocation *call, const pcrem_closure *closure) {
    progress_end();
    TRY(check_not_interrupted());
    TRY(check(pcrem_closure_save(closure, call->out)));
    pcrem_table *table;
    TRY(check(pcrem_closure_describe(closure, &table)));
    printf("A solver transports %" PRId64 " of the %" PRId64 " species.\n",
           pcrem_closure_retained_count(closure), pcrem_closure_species_count(closure));
    for (int64_t row = 0; row < pcrem_table_row_count(table); row++)
        if (strcmp(text_at(table, row, "role"), "added") == 0)
            printf("%s was added: it is up to %.3g %% of the mass, which cannot be folded.\n",
                   text_at(table, row, "species"), 100 * number_at(table, row, "peak"));
    puts("\nRelative L1 errors on held-out rows, of each change or retrieved mass fraction");
    PRINT_TABLE(table, "species", "role", "peak", "error", "folded_onto");
    pcrem_table_destroy(&table);
    return STATUS_OK;
}

static int retrain(const invocation *call, pcrem_closure **closure) {
    pcrem_closure *earlier;
    TRY(check(pcrem_closure_load(call->own[RETRAIN], &earlier)));
    pcrem_dataset *flagged;
    pcrem_status status = pcrem_dataset_load(call->own[FLAGGED], nullptr, &flagged);
    if (status == PCREM_OK)
        status = pcrem_closure_retrain(earlier, call->mechanism, call->dataset, flagged,
                                       call->options, closure);
    pcrem_dataset_destroy(&flagged);
    pcrem_closure_destroy(&earlier);
    return check(status);
}

static int run_closure(invocation *call) {
    if (!call->own[RETRAIN] != !call->own[FLAGGED])
        return fail(STATUS_WRONG_CALL, "--retrain and --flagged go together");
    TRY(check_out_file(call));
    TRY(load_mechanism(call));
    TRY(load_data(call));
    progress_begin(call);
    pcrem_closure *closure = nullptr;
    TRY(call->own[RETRAIN]
            ? retrain(call, &closure)
            : check(pcrem_closure_train(call->mechanism, call->dataset, call->options, &closure)));
    const int status = save_and_print(call, closure);
    pcrem_closure_destroy(&closure);
    return status;
}

static const option_flag flags[] = {{"variables", "a,b|mm17", true, nullptr},
                                    {"drop", "a,b", true, nullptr},
                                    {"time-steps", "LEAST,MOST", false, "time_steps"},
                                    {}};

static const own_flag own_flags[] = {
    [RETRAIN] = {"retrain", "FILE", "An earlier closure, whose species and time steps are kept.",
                 true},
    [FLAGGED] = {"flagged", "DATA", "The states that it flagged in a run, to learn as well.", true},
    {}};

const command closure_command = {
    .name = "closure",
    .usage = "DATA --mechanism M --variables a,b|mm17 --out FILE",
    .summary = "Train a model that advances a few species by a time step, for a CFD solver.",
    .n_arguments = 1,
    .needs_out = true,
    .reads_data = true,
    .mechanism = NEEDS_MECHANISM,
    .flags = flags,
    .own_flags = own_flags,
    .other_options =
        "hold states fold_limit inert_below hidden steps batch learning_rate rtol atol",
    .run = run_closure};
