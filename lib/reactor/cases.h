/* The conditions of reactors. */
#ifndef PCR_REACTOR_CASES_H
#define PCR_REACTOR_CASES_H

#include "core/options.h"
#include "mechanism/mechanism.h"

enum { PCR_MAX_CASES = 1000000 };

/* The dataset's columns that describe a stirred reactor. A species' name follows the prefix. */
#define PCR_TAU_COLUMN "tau"
#define PCR_INLET_PREFIX "inlet_"

typedef struct {
    int64_t number;
    double temperature, pressure; /* at the start, or at the inlet */
    double phi;                   /* NaN if unknown */
    double residence_time;        /* 0 for ignition */
    pcr_terms fractions;          /* of mass */
    int64_t first_row;            /* in the dataset that it was read from */
} pcr_case;

typedef struct {
    int64_t count;
    pcr_case *items;
} pcr_cases;

static inline bool pcr_case_is_stirred(const pcr_case *conditions) {
    return conditions->residence_time > 0;
}

/* Write the start, or the inlet, into a zeroed state of a gas of width 1. */
void pcr_case_state(const pcr_case *conditions, const pcrem_mechanism *mechanism, double *state);

typedef enum { PCR_FAILED, PCR_IGNITED, PCR_UNIGNITED, PCR_BURNING, PCR_EXTINGUISHED } pcr_fate;

static inline bool pcr_fate_is_hot(pcr_fate fate) {
    return fate == PCR_IGNITED || fate == PCR_BURNING;
}

/* Every combination of the options' conditions: ignition first, and then by phi, pressure,
 * temperature and residence time, the last varying fastest. */
pcrem_status pcr_cases_sweep(const pcrem_mechanism *mechanism, const pcrem_options *options,
                             bool ignition, bool stirred, pcr_arena *arena, pcr_cases *cases);

/* A table whose first columns describe a case, and the start of a row of it. */
pcrem_table *pcr_case_table_new(void);
void pcr_case_table_add(pcrem_table *table, const pcr_case *conditions, pcr_fate fate);

#endif
