/* Loading what a command works on. */
#include "print_table.h"
#include "tool.h"

#include <stdio.h>

int show_notes(invocation *call) {
    pcrem_table *notes;
    TRY(check(pcrem_dataset_notes(call->dataset, &notes)));
    progress_end();
    while (call->n_notes_shown < pcrem_table_row_count(notes))
        fprintf(stderr, "pcrem: note: %s\n", text_at(notes, call->n_notes_shown++, "note"));
    pcrem_table_destroy(&notes);
    return STATUS_OK;
}

int load_data(invocation *call) {
    const int first = call->command->n_arguments - 1;
    TRY(check(pcrem_dataset_load_many(call->n_arguments - first, call->arguments + first,
                                      call->options, &call->dataset)));
    call->n_loaded_columns = pcrem_dataset_column_count(call->dataset);
    return show_notes(call);
}

int load_mechanism(invocation *call) {
    const char *path = call->command->mechanism == ARGUMENT_IS_MECHANISM ? call->arguments[0]
                                                                         : call->mechanism_path;
    return path ? check(pcrem_mechanism_load(path, call->options, &call->mechanism)) : STATUS_OK;
}

int load_filled_data(invocation *call) {
    TRY(load_mechanism(call)); /* first, since its faults are found sooner */
    TRY(load_data(call));
    if (!call->mechanism)
        return STATUS_OK;
    pcrem_dataset *filled;
    TRY(check(pcrem_kinetics_fill(call->mechanism, call->dataset, call->options, &filled)));
    pcrem_dataset_destroy(&call->dataset);
    call->dataset = filled;
    return show_notes(call);
}
