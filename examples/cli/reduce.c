/* pcrem reduce */
#include "print_table.h"
#include "tool.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MOST_RANKS = 40 };

static void print_accuracy(const pcrem_table *accuracy) {
    puts("\nAccuracy on held-out rows");
    PRINT_TABLE(accuracy, "kind", "targets", "median_r2", "worst_r2", "worst_target",
                "median_hot_l1");
}

static void print_notes(const pcrem_table *notes) {
    for (int64_t row = 0; row < pcrem_table_row_count(notes); row++)
        printf("%s  %s\n", row == 0 ? "\nNotes\n" : "", text_at(notes, row, "note"));
}

static void print_ranking(const pcrem_table *ranking) {
    puts("\nRanking");
    PRINT_HEAD(ranking, MOST_RANKS, "variable", "importance", "cumulative", "best_rank",
               "worst_rank");
}

static void print_candidates(const pcrem_table *candidates) {
    if (pcrem_table_row_count(candidates) == 0)
        return;
    puts("\nCandidates");
    const bool retains_fewer =
        strlen(text_at(candidates, 0, "retained")) < strlen(text_at(candidates, 0, "retrieved"));
    PRINT_TABLE(candidates, "name", "n_directly_closed", "n_ann_closed", "worst_retrieved_r2",
                retains_fewer ? "retained" : "retrieved");
}

static int print_headline(invocation *call, const pcrem_reduction *reduction) {
    pcrem_table *variance;
    TRY(check(pcrem_reduction_model(reduction, nullptr, &call->model)));
    TRY(check(pcrem_reduction_table(reduction, "variance", &variance)));
    const int64_t n_pcs = pcrem_model_pc_count(call->model);
    printf("%" PRId64 " rows; %" PRId64 " of %" PRId64 " PCs hold %.3f %% of the variance.\n",
           pcrem_dataset_row_count(call->dataset), n_pcs, pcrem_table_row_count(variance),
           100 * number_at(variance, n_pcs - 1, "cumulative"));
    pcrem_table_destroy(&variance);
    return STATUS_OK;
}

static int save_and_print(invocation *call, const pcrem_reduction *reduction) {
    static const struct {
        const char *table;
        void (*print)(const pcrem_table *);
    } parts[] = {{"accuracy", print_accuracy},
                 {"notes", print_notes},
                 {"ranking", print_ranking},
                 {"candidates", print_candidates}};
    TRY(check_not_interrupted());
    TRY(check(pcrem_reduction_save(reduction, call->out)));
    if (call->checkpoint)
        remove(call->checkpoint);
    TRY(print_headline(call, reduction));
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        pcrem_table *table;
        TRY(check(pcrem_reduction_table(reduction, parts[i].table, &table)));
        parts[i].print(table);
        pcrem_table_destroy(&table);
    }
    printf("\nReport: %s%sreport.html\n", call->out,
           call->out[strlen(call->out) - 1] == '/' ? "" : "/");
    return STATUS_OK;
}

static int run_reduce(invocation *call) {
    TRY(check_out_directory(call));
    TRY(load_filled_data(call));
    progress_begin(call);
    pcrem_reduction *reduction;
    const pcrem_status outcome = pcrem_reduce(call->dataset, call->options, &reduction);
    if (outcome == PCREM_ERR_CANCELLED && call->checkpoint && access(call->checkpoint, F_OK) == 0)
        return fail(STATUS_FAILED, "cancelled; run the same command to resume from %s",
                    call->checkpoint);
    TRY(check(outcome));
    progress_end();
    const int status = save_and_print(call, reduction);
    pcrem_reduction_destroy(&reduction);
    return status;
}

static const option_flag flags[] = {{"variables", "a,b|mm17", true, nullptr},
                                    {"pcs", "N", false, nullptr},
                                    {"variance", "F", false, nullptr},
                                    {"recipe", "default|paper", false, nullptr},
                                    {"keep", "16,15,13", true, nullptr},
                                    {"drop", "a,b", true, nullptr},
                                    {"protect", "a,b", true, nullptr},
                                    {"extra", "a,b", true, nullptr},
                                    {"split", "random|time|order|case", false, nullptr},
                                    {"topology", "FILE|mm17", false, nullptr},
                                    {"add", "a,b", true, nullptr},
                                    {"checkpoint", "FILE", false, nullptr},
                                    {}};

const command reduce_command = {
    .name = "reduce",
    .usage = "DATA --out DIR",
    .summary = "Fit a model, rank the species, build reduced candidates and write a report.",
    .n_arguments = 1,
    .needs_out = true,
    .reads_data = true,
    .mechanism = TAKES_MECHANISM,
    .flags = flags,
    .other_options = "scaling recenter trace stiffness test_share validation_share retrieve hidden "
                     "source_hidden activations outputs loss huber_delta optimizer learning_rate "
                     "batch steps patience conserved relaxation_time perturbation perturb_by "
                     "sensitivity_rows weights stability_runs keep_share fuel refit map_time "
                     "checkpoint_interval",
    .run = run_reduce};
