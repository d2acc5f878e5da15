/* Loading what a command works on. */
#include "print_table.h"
#include "tool.h"

#include <stdio.h>

int show_notes(const pcrem_dataset *dataset, int64_t n_shown) {
    pcrem_table *notes;
    TRY(check(pcrem_dataset_notes(dataset, &notes)));
    progress_end();
    for (int64_t row = n_shown; row < pcrem_table_row_count(notes); row++)
        fprintf(stderr, "pcrem: note: %s\n", text_at(notes, row, "note"));
    pcrem_table_destroy(&notes);
    return STATUS_OK;
}

int load_data(invocation *call) {
    const char *path = call->arguments[call->command->n_arguments - 1];
    TRY(check(pcrem_dataset_load(path, call->options, &call->dataset)));
    return show_notes(call->dataset, 0);
}
