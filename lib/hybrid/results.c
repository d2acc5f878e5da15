/* The runs as a table, a dataset and a directory. */
#include "core/table.h"
#include "dataset/dataset.h"
#include "hybrid/ignition.h"
#include "io/npz.h"
#include "io/table_csv.h"
#include "report/directory.h"

enum { N_FIGURES = 3 };

static void add_case(const pcrem_ignition *ignition, int64_t index, pcrem_table *table) {
    const pcr_hybrid_run *run = &ignition->outcomes[index].hybrid;
    const pcr_reactor_result *own = &run->result, *detailed = &ignition->outcomes[index].detailed;
    const double figures[N_FIGURES][2] = {{own->delays.first, detailed->delays.first},
                                          {own->delays.main, detailed->delays.main},
                                          {own->temperature, detailed->temperature}},
                 others[] = {own->n_steps, run->handover_time, run->fragments, run->shift};
    pcr_case_table_add(table, &ignition->cases.items[index], own->fate);
    for (int i = 0; i < N_FIGURES; i++) {
        pcr_table_add_number(table, figures[i][0]);
        if (!ignition->detailed)
            continue;
        pcr_table_add_number(table, figures[i][1]);
        pcr_table_add_number(table, figures[i][1] != 0 ? figures[i][0] / figures[i][1] - 1 : NAN);
    }
    for (int64_t i = 0; i < PCR_COUNT(others); i++)
        pcr_table_add_number(table, others[i]);
}

pcrem_status pcrem_ignition_cases(const pcrem_ignition *ignition, pcrem_table **table) {
    PCR_NEED_OUTPUT(table);
    PCR_NEED(ignition);
    static const char *const figures[N_FIGURES][3] = {
        {"first_delay", "first_delay_detailed", "first_delay_error"},
        {"delay", "delay_detailed", "delay_error"},
        {"T_final", "T_final_detailed", "T_final_error"}};
    static const char *const others[] = {"steps", "handover_t", "handover_fragments",
                                         "handover_shift"};
    pcrem_table *made = pcr_case_table_new();
    for (int i = 0; i < N_FIGURES; i++)
        for (int k = 0; k < (ignition->detailed ? 3 : 1); k++)
            pcr_table_add_column(made, figures[i][k], false);
    for (int64_t i = 0; i < PCR_COUNT(others); i++)
        pcr_table_add_column(made, others[i], false);
    for (int64_t index = 0; index < ignition->cases.count; index++)
        add_case(ignition, index, made);
    return pcr_table_finish(made, table);
}

/* The columns of a run's rows follow these. */
enum { CASE, PRESSURE, FIRST_OF_ROW };

static void fill(const pcrem_ignition *ignition, int64_t n_rows, double *values) {
    const int64_t width = pcr_ignition_width(ignition);
    for (int64_t index = 0; index < ignition->cases.count; index++) {
        const double *row = pcr_ignition_rows(ignition, index);
        for (int64_t i = pcr_ignition_row_count(ignition, index); i > 0;
             i--, row += width, values++) {
            values[CASE * n_rows] = (double)index;
            values[PRESSURE * n_rows] = ignition->cases.items[index].pressure;
            for (int64_t k = 0; k < width; k++)
                values[(FIRST_OF_ROW + k) * n_rows] = row[k];
        }
    }
}

static pcrem_status gather(const pcrem_ignition *ignition, double **values,
                           pcrem_dataset **dataset) {
    static const char *const first[] = {"case", "p", "t", "T", "fragments"};
    const pcr_names species = ignition->hybrid->mechanism->names;
    int64_t n_rows = 0;
    for (int64_t index = 0; index < ignition->cases.count; index++)
        n_rows += pcr_ignition_row_count(ignition, index);
    pcr_arena arena = {};
    const int64_t count = PCR_COUNT(first) + species.count;
    const char **names = PCR_TAKE(&arena, const char *, count);
    if (!names)
        return PCR_FAIL_MEMORY();
    for (int64_t k = 0; k < count; k++)
        names[k] = k < PCR_COUNT(first) ? first[k] : species.items[k - PCR_COUNT(first)];
    const pcrem_status status =
        pcr_dataset_allocate((pcr_names){count, names}, n_rows, values, dataset);
    pcr_arena_free(&arena);
    if (status == PCREM_OK)
        fill(ignition, n_rows, *values);
    return status;
}

pcrem_status pcrem_ignition_dataset(const pcrem_ignition *ignition, pcrem_dataset **dataset) {
    PCR_NEED_OUTPUT(dataset);
    PCR_NEED(ignition);
    double *values = nullptr;
    return gather(ignition, &values, dataset);
}

static pcrem_status render_states(const pcrem_ignition *ignition, pcrem_buffer **bytes) {
    double *values = nullptr;
    pcrem_dataset *dataset = nullptr;
    PCR_TRY(gather(ignition, &values, &dataset));
    const pcr_names names = pcr_dataset_names(dataset);
    const int64_t n_rows = pcrem_dataset_row_count(dataset);
    pcr_arena arena = {};
    const pcr_npz npz = {names.count, PCR_TAKE(&arena, pcr_npy, names.count)};
    for (int64_t k = 0; npz.arrays && k < npz.count; k++)
        npz.arrays[k] =
            (pcr_npy){names.items[k], PCR_NPY_FLOAT64, 1, {n_rows}, values + k * n_rows};
    const pcrem_status status = npz.arrays ? pcr_npz_save_memory(npz, bytes) : PCR_FAIL_MEMORY();
    pcr_arena_free(&arena);
    pcr_release(dataset);
    return status;
}

static pcrem_status render(const void *ignition, pcr_directory *directory) {
    PCR_TRY(render_states(ignition, pcr_directory_add(directory, "profiles", ".npz")));
    PCR_TRY(pcr_ignition_report(ignition, pcr_directory_add(directory, "report", ".html")));
    pcrem_table *cases = nullptr;
    PCR_TRY(pcrem_ignition_cases(ignition, &cases));
    const pcrem_status status =
        pcr_table_to_csv(cases, pcr_directory_add(directory, "cases", ".csv"));
    pcr_release(cases);
    return status;
}

pcrem_status pcrem_ignition_save(const pcrem_ignition *ignition, const char *directory) {
    PCR_NEED(ignition);
    PCR_NEED(directory);
    return pcr_save_directory(directory, 3, render, ignition);
}
