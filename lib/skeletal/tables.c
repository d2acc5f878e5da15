#include "skeletal/skeleton.h"

#include "core/numbers.h"
#include "core/table.h"

#include <math.h>

static void add_numbers(pcrem_table *table, const double *numbers, int64_t count) {
    for (int64_t i = 0; i < count; i++)
        pcr_table_add_number(table, pcr_is_finite(numbers[i]) ? numbers[i] : NAN);
}

pcrem_table *pcr_stage_table_new(void) {
    return pcr_table_new("stage", "species reactions first_delay_error delay_error T_final_error "
                                  "first_stages_lost trials");
}

void pcr_stage_table_add(pcrem_table *table, const char *stage, const pcr_search *search,
                         const pcrem_mechanism *mechanism) {
    const pcr_trial_standard *standard = search->standard;
    pcr_case_errors worst = {NAN, NAN, NAN};
    double n_lost = 0;
    for (int64_t i = 0; i < standard->cases.count; i++) {
        const pcr_case_errors errors =
            pcr_errors_between(&search->results[i], &standard->references[i]);
        if (isinf(errors.first_delay))
            n_lost++;
        else
            worst.first_delay = fmax(worst.first_delay, fabs(errors.first_delay));
        worst.delay = fmax(worst.delay, fabs(errors.delay));
        worst.temperature = fmax(worst.temperature, fabs(errors.temperature));
    }
    const double figures[] = {(double)mechanism->names.count,
                              (double)mechanism->n_reactions,
                              worst.first_delay,
                              worst.delay,
                              worst.temperature,
                              n_lost,
                              (double)search->n_trials};
    pcr_table_add_text(table, stage);
    add_numbers(table, figures, PCR_COUNT(figures));
}

pcrem_status pcr_tabulate_errors(const pcr_search *search, pcrem_table **output) {
    static const char *const columns[] = {
        "first_delay", "skeletal_first_delay", "first_delay_error",
        "delay",       "skeletal_delay",       "delay_error",
        "T_final",     "skeletal_T_final",     "T_final_error"};
    const pcr_trial_standard *standard = search->standard;
    pcrem_table *table = pcr_case_table_new();
    for (int64_t i = 0; i < PCR_COUNT(columns); i++)
        pcr_table_add_column(table, columns[i], false);
    for (int64_t i = 0; i < standard->cases.count; i++) {
        const pcr_reactor_result *detailed = &standard->references[i],
                                 *skeletal = &search->results[i];
        const pcr_case_errors errors = pcr_errors_between(skeletal, detailed);
        const double figures[] = {
            detailed->delays.first, skeletal->delays.first, errors.first_delay,
            detailed->delays.main,  skeletal->delays.main,  errors.delay,
            detailed->temperature,  skeletal->temperature,  errors.temperature};
        pcr_case_table_add(table, &standard->cases.items[i], detailed->fate);
        add_numbers(table, figures, PCR_COUNT(figures));
    }
    return pcr_table_finish(table, output);
}

pcrem_status pcr_tabulate_species(const pcr_search *search, const char *const *removers,
                                  pcrem_table **output) {
    const pcr_names names = search->standard->mechanism->names;
    pcrem_table *table = pcr_table_new("species removed_by", "importance");
    for (int64_t k = 0; k < names.count; k++) {
        pcr_table_add_text(table, names.items[k]);
        pcr_table_add_text(table, removers[k] ? removers[k] : "");
        add_numbers(table, &search->importance[k], 1);
    }
    return pcr_table_finish(table, output);
}
