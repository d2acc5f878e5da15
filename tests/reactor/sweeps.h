/* Sweeps of hydrogen, whose mechanism the environment variable HYDROGEN names. */
#ifndef TESTS_REACTOR_SWEEPS_H
#define TESTS_REACTOR_SWEEPS_H

#include "../support/check.h"
#include "../support/flame.h"

static inline pcrem_mechanism *load_hydrogen(void) {
    pcrem_mechanism *mechanism = nullptr;
    assert_ok(pcrem_mechanism_load(getenv("HYDROGEN"), nullptr, &mechanism));
    return mechanism;
}

typedef struct {
    pcrem_table *cases;
    pcrem_dataset *dataset; /* null without rows */
} sweep;

static inline pcrem_status try_sweep(const char *reactors, const char *settings, sweep *result) {
    pcrem_mechanism *mechanism = load_hydrogen();
    pcrem_options *options = test_options(settings);
    pcrem_simulation *simulation = nullptr;
    const pcrem_status status = pcrem_simulate(mechanism, reactors, options, &simulation);
    pcrem_options_destroy(&options);
    pcrem_mechanism_destroy(&mechanism);
    *result = (sweep){};
    if (status == PCREM_OK) {
        assert_ok(pcrem_simulation_cases(simulation, &result->cases));
        pcrem_simulation_dataset(simulation, &result->dataset);
    }
    pcrem_simulation_destroy(&simulation);
    return status;
}

static inline sweep run_sweep(const char *reactors, const char *settings) {
    sweep result;
    assert_ok(try_sweep(reactors, settings, &result));
    return result;
}

static inline void end_sweep(sweep result) {
    pcrem_table_destroy(&result.cases);
    pcrem_dataset_destroy(&result.dataset);
}

static inline double number_in(const pcrem_table *table, int64_t row, const char *column) {
    return pcrem_table_number(table, row, pcrem_table_find_column(table, column));
}

static inline const char *text_in(const pcrem_table *table, int64_t row, const char *column) {
    return pcrem_table_text(table, row, pcrem_table_find_column(table, column));
}

#endif
