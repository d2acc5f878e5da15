/* A sweep of reactors over threads. */
#include "pcrem/reactor.h"

#include "core/job.h"
#include "core/numbers.h"
#include "core/table.h"
#include "dataset/dataset.h"
#include "pcrem/kinetics.h"
#include "reactor/reactor.h"
#include "reactor/sheet.h"

#include <stdlib.h>

struct pcrem_simulation {
    pcr_object object;
    pcrem_table *cases;
    pcrem_dataset *dataset; /* null without rows */
};

typedef struct {
    pcr_arena arena;
    pcr_chemistry *chemistry;
    pcr_reactor_settings settings;
    pcr_cases cases;
    pcr_sheet sheet;
    pcr_reactor_result *results;
    char **messages; /* of the cases that failed */
    pcrem_options *fill_options;
} sweep;

static pcrem_status run_case(void *context, int64_t, int64_t index) {
    const sweep *self = context;
    pcr_trajectory *trajectory = nullptr;
    pcrem_status status = pcr_reactor_run(self->chemistry, &self->cases.items[index],
                                          &self->settings, &self->results[index], &trajectory);
    if (status == PCREM_ERR_NUMERIC) {
        self->messages[index] = strdup(pcrem_last_error());
        return self->messages[index] ? PCREM_OK : PCR_FAIL_MEMORY();
    }
    if (status == PCREM_OK && self->sheet.dataset)
        status = pcr_sheet_fill(&self->sheet, index, trajectory);
    pcr_release(trajectory);
    return status;
}

static pcrem_status tabulate(const sweep *self, pcrem_table **output) {
    static const char *const columns[] = {"first_delay", "delay", "T_final",
                                          "t_final",     "steps", "message"};
    pcrem_table *table = pcr_case_table_new();
    for (int64_t i = 0; i < PCR_COUNT(columns); i++)
        pcr_table_add_column(table, columns[i], i == PCR_COUNT(columns) - 1);
    for (int64_t i = 0; i < self->cases.count; i++) {
        const pcr_reactor_result *result = &self->results[i];
        const double figures[] = {result->delays.first, result->delays.main, result->temperature,
                                  result->time, result->n_steps};
        pcr_case_table_add(table, &self->cases.items[i], result->fate);
        for (int64_t k = 0; k < PCR_COUNT(figures); k++)
            pcr_table_add_number(table, figures[k]);
        pcr_table_add_text(table, self->messages[i] ? self->messages[i] : "");
    }
    return pcr_table_finish(table, output);
}

static pcrem_status list_cases(sweep *self, const pcrem_mechanism *mechanism, const char *reactors,
                               const pcrem_options *options) {
    const pcr_names kinds = {2, (const char *[]){"ignition", "psr"}};
    int64_t count = 0, *chosen = nullptr;
    PCR_TRY(pcr_names_resolve(&self->arena, reactors, kinds, "the reactor is ignition or psr",
                              PCREM_ERR_ARGUMENT, &count, &chosen));
    if (count == 0)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "name a reactor: ignition or psr");
    return pcr_cases_sweep(mechanism, options, count == 2 || chosen[0] == 0,
                           count == 2 || chosen[0] == 1, &self->arena, &self->cases);
}

/* Checks the option add before the long work. */
static pcrem_status prepare_rows(sweep *self, const pcrem_options *options, int64_t rows_per_case) {
    const pcrem_mechanism *mechanism = self->chemistry->mechanism;
    PCR_TRY(pcr_options_copy(options, &self->fill_options));
    if (!pcr_option_is_set(options, PCR_OPTION_ADD))
        PCR_TRY(pcrem_options_set(self->fill_options, "add", "sources"));
    const char *outputs = pcr_option_text(self->fill_options, PCR_OPTION_ADD);
    if (strcmp(outputs, "none") == 0) {
        pcrem_options_destroy(&self->fill_options);
    } else {
        pcrem_kinetics *trial = nullptr;
        PCR_TRY(pcrem_kinetics_create(mechanism, outputs, &trial));
        pcr_release(trial);
    }
    self->settings.keeps_states = true;
    return pcr_sheet_prepare(&self->sheet, mechanism, self->cases, rows_per_case, &self->arena);
}

static pcrem_status collect_rows(const sweep *self, pcrem_dataset **dataset) {
    int64_t n_failed = 0;
    for (int64_t i = 0; i < self->cases.count; i++)
        n_failed += self->results[i].fate == PCR_FAILED;
    if (!self->sheet.dataset || n_failed == self->cases.count)
        return PCREM_OK;
    if (!self->fill_options)
        return pcr_sheet_view(&self->sheet, dataset);
    pcrem_dataset *states = nullptr;
    PCR_TRY(pcr_sheet_view(&self->sheet, &states));
    const pcrem_status status =
        pcrem_kinetics_fill(self->chemistry->mechanism, states, self->fill_options, dataset);
    pcr_release(states);
    return status;
}

static pcrem_status run_sweep(sweep *self, const pcr_job *job, const pcrem_mechanism *mechanism,
                              const pcrem_options *options, pcrem_simulation *simulation) {
    self->results = PCR_TAKE(&self->arena, pcr_reactor_result, self->cases.count);
    self->messages = PCR_TAKE(&self->arena, char *, self->cases.count);
    PCR_TRY(pcr_arena_check(&self->arena));
    PCR_TRY(pcr_chemistry_create(mechanism, &self->chemistry));
    self->settings = pcr_reactor_settings_read(options);
    const int64_t rows_per_case = pcr_option_integer(options, PCR_OPTION_ROWS_PER_CASE);
    if (rows_per_case > 0)
        PCR_TRY(prepare_rows(self, options, rows_per_case));
    PCR_TRY(pcr_job_run(job, self->cases.count, run_case, nullptr, self));
    PCR_TRY(tabulate(self, &simulation->cases));
    return collect_rows(self, &simulation->dataset);
}

static void end_sweep(sweep *self) {
    for (int64_t i = 0; self->messages && i < self->cases.count; i++)
        free(self->messages[i]);
    pcr_release(self->fill_options);
    pcr_release(self->sheet.dataset);
    pcr_release(self->chemistry);
    pcr_arena_free(&self->arena);
}

static void finalize(void *self) {
    const pcrem_simulation *simulation = self;
    pcr_release(simulation->cases);
    pcr_release(simulation->dataset);
}

pcrem_status pcrem_simulate(const pcrem_mechanism *mechanism, const char *reactors,
                            const pcrem_options *options, pcrem_simulation **simulation) {
    PCR_NEED_OUTPUT(simulation);
    PCR_NEED(mechanism);
    PCR_NEED(reactors);
    PCR_TRY(pcr_ode_check_available());
    pcrem_simulation *made = pcr_object_new(sizeof *made, finalize);
    if (!made)
        return PCR_FAIL_MEMORY();
    pcr_job job;
    pcr_job_begin(&job, options, "simulating");
    sweep self = {};
    pcrem_status status = list_cases(&self, mechanism, reactors, options);
    if (status == PCREM_OK)
        status = run_sweep(&self, &job, mechanism, options, made);
    end_sweep(&self);
    pcr_job_end(&job);
    return PCR_DELIVER(status, made, simulation);
}

pcrem_status pcrem_simulation_cases(const pcrem_simulation *simulation, pcrem_table **table) {
    PCR_NEED_OUTPUT(table);
    PCR_NEED(simulation);
    *table = pcr_retain(simulation->cases);
    return PCREM_OK;
}

pcrem_status pcrem_simulation_dataset(const pcrem_simulation *simulation, pcrem_dataset **dataset) {
    PCR_NEED_OUTPUT(dataset);
    PCR_NEED(simulation);
    if (!simulation->dataset)
        return PCR_FAIL(PCREM_ERR_DATA, "there are no rows: every case failed, or rows_per_case "
                                        "was 0");
    /* A view, since a dataset of the caller's own could be changed. */
    const pcr_names names = pcr_dataset_names(simulation->dataset);
    return pcrem_dataset_select(simulation->dataset, names.count, names.items, dataset);
}

PCR_DEFINE_DESTROY(simulation)
