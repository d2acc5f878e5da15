/* pcrem select */
#include "print_table.h"
#include "tool.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_ROWS_SHOWN = 12 };

static bool same_sweep(const pcrem_table *rows, int64_t a, int64_t b) {
    return strcmp(text_at(rows, a, "method"), text_at(rows, b, "method")) == 0 &&
           strcmp(text_at(rows, a, "targets"), text_at(rows, b, "targets")) == 0;
}

static void print_sweeps(const pcrem_table *rows) {
    const int64_t n_rows = pcrem_table_row_count(rows);
    for (int64_t first = 0, end = 0; first < n_rows; first = end) {
        double fewest = INFINITY, most = 0;
        for (; end < n_rows && same_sweep(rows, first, end); end++) {
            fewest = fmin(fewest, number_at(rows, end, "count"));
            most = fmax(most, number_at(rows, end, "count"));
        }
        const char *targets = text_at(rows, first, "targets");
        printf("  %s%s%s: %" PRId64 " selections of %.0f to %.0f species\n",
               text_at(rows, first, "method"), *targets ? " for " : "", targets, end - first,
               fewest, most);
    }
}

static int save_and_print(const invocation *call, const pcrem_selection *selection) {
    TRY(check_not_interrupted());
    TRY(check(pcrem_selection_save(selection, call->out)));
    pcrem_table *table;
    TRY(check(pcrem_selection_table(selection, "selection", &table)));
    if (pcrem_table_row_count(table) <= MOST_ROWS_SHOWN)
        PRINT_TABLE(table, "method", "targets", "variance", "cutoff", "threshold", "cost",
                    "reduction", "count", "species");
    else
        print_sweeps(table);
    pcrem_table_destroy(&table);
    TRY(check(pcrem_selection_table(selection, "notes", &table)));
    for (int64_t row = 0; row < pcrem_table_row_count(table); row++)
        printf("%s%s\n", row == 0 ? "\n" : "", text_at(table, row, "note"));
    pcrem_table_destroy(&table);
    printf("\nSee selection.csv and report.html in %s\n", call->out);
    return STATUS_OK;
}

static int run_select(invocation *call) {
    TRY(check_out_directory(call));
    TRY(load_mechanism(call));
    TRY(load_data(call));
    progress_begin(call);
    pcrem_selection *selection;
    TRY(check(pcrem_select(call->dataset, call->mechanism, call->arguments[0], call->options,
                           &selection)));
    progress_end();
    const int status = save_and_print(call, selection);
    pcrem_selection_destroy(&selection);
    return status;
}

static const option_flag flags[] = {{"targets", "a,b", true, nullptr},
                                    {"variance", "LIST", true, "variances"},
                                    {"cutoff", "LIST", true, nullptr},
                                    {"threshold", "LIST", true, nullptr},
                                    {"count", "LIST", true, nullptr},
                                    {"exclude", "a,b", true, nullptr},
                                    {"protect", "a,b", true, nullptr},
                                    {"fuel", "a,b", true, nullptr},
                                    {"foundation", "FILE", false, nullptr},
                                    {"ranking", "FILE|DIR", false, nullptr},
                                    {}};

const command select_command = {
    .name = "select",
    .usage = "METHOD[,METHOD] DATA --out DIR",
    .summary = "Choose species by two-step-pca, drg, drgep, pfa, gps, manifold or pca-ann.",
    .n_arguments = 2,
    .needs_out = true,
    .reads_data = true,
    .mechanism = TAKES_MECHANISM,
    .flags = flags,
    .other_options = "foundation_thermo variables least_rate pathways beta elements atoms scaling "
                     "recenter pcs manifold_box source_targets bandwidths min_bandwidth "
                     "max_bandwidth penalty penalty_power penalty_shift to_peak cost_norm overlap "
                     "manifold_sums manifold_rows screening_rows",
    .run = run_select};
