/* Writing a selection's directory. */
#include "io/table_csv.h"
#include "report/directory.h"
#include "selection/selection.h"

static pcrem_status add_table(const pcrem_selection *selection, const char *name,
                              pcr_directory *directory) {
    pcrem_table *table = nullptr;
    PCR_TRY(pcrem_selection_table(selection, name, &table));
    const pcrem_status status = pcr_table_to_csv(table, pcr_directory_add(directory, name, ".csv"));
    pcr_release(table);
    return status;
}

static pcrem_status render(const void *subject, pcr_directory *directory) {
    const pcrem_selection *selection = subject;
    const pcr_names names = pcr_selection_table_names();
    for (int64_t i = 0; i < names.count; i++)
        PCR_TRY(add_table(selection, names.items[i], directory));
    pcrem_buffer **variables = pcr_directory_add(directory, "variables", ".txt");
    PCR_TRY(pcr_buffer_create(variables));
    for (int64_t row = 0; row < pcrem_selection_row_count(selection); row++)
        pcr_buffer_print(*variables, "%s\n", pcrem_selection_variables(selection, row));
    PCR_TRY(pcr_buffer_check(*variables));
    return pcrem_selection_report(selection, pcr_directory_add(directory, "report", ".html"));
}

pcrem_status pcrem_selection_save(const pcrem_selection *selection, const char *directory) {
    PCR_NEED(selection);
    PCR_NEED(directory);
    return pcr_save_directory(directory, pcr_selection_table_names().count + 2, render, selection);
}
