/* A few states of an ideal gas side by side, and the kernels that work on all of them at once.
 *
 * Every array is a tile: array[quantity * width + lane]. A state has a row for each species' amount
 * (Y / W, in kmol/kg), then T, then the sum of the amounts. With that sum as a variable of its own,
 * the exact Jacobian at constant pressure is sparse. Call the kernels with traps held. */
#ifndef PCR_KINETICS_GAS_H
#define PCR_KINETICS_GAS_H

#include "mechanism/mechanism.h"
#include "simd/dispatch.h"

enum { PCR_MAX_LANES = 8 };

typedef struct pcr_rate_tables pcr_rate_tables;
typedef struct pcr_jacobian_plan pcr_jacobian_plan;
typedef struct pcr_stepper pcr_stepper;
typedef struct pcr_gas pcr_gas;

/* Both are counted objects, immutable, that threads share. Each keeps what it was made from. */
pcrem_status pcr_rate_tables_create(const pcrem_mechanism *mechanism, pcr_rate_tables **tables);
pcrem_status pcr_jacobian_plan_create(const pcr_rate_tables *tables, pcr_jacobian_plan **plan);

typedef struct {
    int64_t width;
    /* Make a state of a tile that holds mass fractions and T. Returns a bit for each lane whose
     * input or pressure cannot serve; these get a harmless state and pressure. */
    unsigned (*admit)(pcr_gas *gas, double *state);
    /* Fill the thermodynamic properties. */
    void (*thermo)(pcr_gas *gas, const double *state);
    /* The same, then the rates of progress, and d(state)/dt at constant pressure and enthalpy. */
    void (*derive)(pcr_gas *gas, const double *state, double *derivative);
    /* Find the Jacobian J of the last derive, given its arguments. It and the next need a plan. */
    void (*linearize)(pcr_gas *gas, const double *state, const double *derivative);
    /* Factor shift·I - J, with a shift for each lane. A singular matrix makes solve give NaN. */
    void (*factor)(pcr_gas *gas, const double *shift);
    /* Multiply a vector, laid out as a state, by the inverse of that matrix. */
    void (*solve)(pcr_gas *gas, double *vector);
    /* Try one step of a Rosenbrock method in each lane. */
    void (*step)(pcr_gas *gas, const pcr_stepper *stepper);
} pcr_gas_kernels;

struct pcr_gas {
    const pcr_gas_kernels *kernels;
    const pcrem_mechanism *mechanism;
    const pcr_rate_tables *tables;
    const pcr_jacobian_plan *plan;
    pcr_simd_level level;
    int64_t width, n_species, n_variables;

    double *pressure;   /* for the caller to set */
    bool holds_density; /* if set, a lane's density is found only while it is 0 */
    /* A row per species: cp/R, h/RT, and s/R at one atmosphere. */
    double *heat_capacities, *enthalpies, *entropies;
    double *density, *heat_capacity, *enthalpy; /* the mixture's, per mass */
    double *progress;                           /* a row per reaction */
    double *forward, *reverse;                  /* the same, if the caller supplies both */
    double *least_pivot; /* of the last factor; negative if a mode grows faster than the shift */
    struct pcr_gas_scratch *scratch;
};

/* Take a gas's memory from an arena. It borrows the tables and the plan, which may be null. Its
 * width is 1, or else that of the instruction set's vectors; pcr_simd_chosen() is the usual one. */
pcrem_status pcr_gas_prepare(pcr_gas *gas, pcr_arena *arena, const pcr_rate_tables *tables,
                             const pcr_jacobian_plan *plan, pcr_simd_level level, bool wide);

/* Between linearize and factor: make a variable's derivative depend on nothing, in every lane. */
void pcr_gas_prescribe(pcr_gas *gas, int64_t variable);

#endif
