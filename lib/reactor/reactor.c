#include "reactor/reactor.h"

#include "core/numbers.h"
#include "reactor/equilibrium.h"

#include <math.h>

/* Of the rise to equilibrium, the shares past which a mixture has ignited and a stirred one burns.
 * Cool flames stay below them. */
constexpr double ignited_share = 0.5;
constexpr double burning_share = 0.2;

/* In residence times. The first washes out all but 2e-9 of the starting mixture. */
constexpr double least_stirring = 20;
constexpr double most_stirring = 2000;

static void finalize(void *self) {
    const pcr_chemistry *chemistry = self;
    pcr_release(chemistry->plan);
    pcr_release(chemistry->tables);
}

pcrem_status pcr_chemistry_create(const pcrem_mechanism *mechanism, pcr_chemistry **chemistry) {
    pcr_chemistry *made = pcr_object_new(sizeof *made, finalize);
    if (!made)
        return PCR_FAIL_MEMORY();
    made->mechanism = mechanism; /* the tables keep it */
    pcrem_status status = pcr_rate_tables_create(mechanism, &made->tables);
    if (status == PCREM_OK)
        status = pcr_jacobian_plan_create(made->tables, &made->plan);
    return PCR_DELIVER(status, made, chemistry);
}

/* A delay hangs on the first radicals, however few, but once heat is released such traces only cost
 * steps. So the default atol starts tiny and grows. */
pcr_reactor_settings pcr_reactor_settings_read(const pcrem_options *options) {
    return (pcr_reactor_settings){
        .rtol = pcr_option_number_or(options, PCR_OPTION_RTOL, 1e-5),
        .atol = pcr_option_number_or(options, PCR_OPTION_ATOL, 1e-20),
        .atol_growth = pcr_option_is_set(options, PCR_OPTION_ATOL) ? 0 : 1e6,
        .max_steps = pcr_option_integer(options, PCR_OPTION_REACTOR_STEPS),
        .end_time = pcr_option_number_or(options, PCR_OPTION_END_TIME, 1e4),
        .may_settle = !pcr_option_is_set(options, PCR_OPTION_END_TIME)};
}

typedef struct {
    pcr_gas gas;
    const pcr_case *conditions;
    double flushing; /* 1 / residence time, or 0 */
    double inlet_enthalpy, least_amount;
    double *inlet, *equilibrium; /* states */
    double *chemical;            /* the last derivative, without the flow */
    double *tolerances;
} reactor;

/* dY/dt gains (Y_in - Y) / tau, and dh/dt = (h_in - h) / tau. */
static void add_flow(const reactor *self, const double *state, double *derivative) {
    const pcr_gas *gas = &self->gas;
    const int64_t n = gas->n_species;
    for (int64_t k = 0; k < gas->n_variables; k++)
        derivative[k] = self->chemical[k] + self->flushing * (self->inlet[k] - state[k]);
    const pcr_terms fed = self->conditions->fractions;
    double heated = 0; /* the inlet's h/RT at the reactor's temperature */
    for (int64_t i = 0; i < fed.count; i++)
        heated += self->inlet[fed.items[i].species] * gas->enthalpies[fed.items[i].species];
    const double surplus = self->inlet_enthalpy - heated * PCR_GAS_CONSTANT * state[n];
    derivative[n] = self->chemical[n] + self->flushing * surplus / *gas->heat_capacity;
}

/* Fractional orders can lead Newton's iteration far below zero without its noticing. */
static bool is_in_bounds(const reactor *self, const double *state) {
    const int64_t n = self->gas.n_species;
    int64_t n_negative = 0;
    for (int64_t k = 0; k < n; k++)
        n_negative += state[k] < self->least_amount;
    return n_negative == 0 && state[n] > 10 && state[n] < 1e5 && state[n + 1] > 0;
}

static bool derive(void *context, const double *state, double *derivative) {
    reactor *self = context;
    const int64_t n = self->gas.n_species;
    if (!is_in_bounds(self, state))
        return false;
    self->gas.kernels->derive(&self->gas, state, self->flushing > 0 ? self->chemical : derivative);
    if (self->flushing > 0)
        add_flow(self, state, derivative);
    return pcr_is_finite(derivative[n]); /* which every rate enters */
}

/* The flow's Jacobian is -I / tau: exactly for the species, and nearly enough for T. */
static void prepare(void *context, const double *state, const double *derivative, double shift) {
    reactor *self = context;
    pcr_gas *gas = &self->gas;
    gas->kernels->linearize(gas, state, self->flushing > 0 ? self->chemical : derivative);
    shift += self->flushing;
    gas->kernels->factor(gas, &shift);
}

static void solve(void *context, double *vector) {
    pcr_gas *gas = &((reactor *)context)->gas;
    gas->kernels->solve(gas, vector);
}

static pcrem_status set_up(reactor *self, const pcr_chemistry *chemistry, double atol,
                           pcr_arena *arena) {
    pcr_gas *gas = &self->gas;
    PCR_TRY(
        pcr_gas_prepare(gas, arena, chemistry->tables, chemistry->plan, pcr_simd_chosen(), false));
    const int64_t n = gas->n_species;
    self->inlet = PCR_TAKE(arena, double, gas->n_variables);
    self->equilibrium = PCR_TAKE(arena, double, gas->n_variables);
    self->chemical = PCR_TAKE(arena, double, gas->n_variables);
    self->tolerances = PCR_TAKE(arena, double, gas->n_variables);
    PCR_TRY(pcr_arena_check(arena));

    const pcr_case *conditions = self->conditions;
    const pcr_species *species = chemistry->mechanism->species;
    for (int64_t k = 0; k < gas->n_variables; k++)
        self->tolerances[k] = k < n ? atol / species[k].molar_mass : atol;
    pcr_case_state(conditions, chemistry->mechanism, self->inlet);
    self->least_amount = -pcr_greater(1e-7, 100 * atol) * self->inlet[n + 1];
    *gas->pressure = conditions->pressure;
    gas->kernels->thermo(gas, self->inlet);
    self->inlet_enthalpy = *gas->enthalpy;
    self->flushing = pcr_case_is_stirred(conditions) ? 1 / conditions->residence_time : 0;
    memcpy(self->equilibrium, self->inlet, (size_t)gas->n_variables * sizeof(double));
    return pcr_equilibrate(gas, self->equilibrium);
}

/* The temperature at a share of the rise to equilibrium, but clear of the start's. */
static double part_way(const reactor *self, double share) {
    const double start = self->conditions->temperature;
    return start + pcr_greater(share * (self->equilibrium[self->gas.n_species] - start), 0.1);
}

static pcrem_status integrate(reactor *self, const pcr_reactor_settings *settings,
                              pcr_trajectory **trajectory) {
    const pcr_ode_system system = {self->gas.n_variables, self, derive, prepare, solve};
    pcr_ode_course course = {.tolerances = {settings->rtol, self->tolerances, settings->atol_growth,
                                            self->gas.n_species, settings->is_coarse},
                             .temperature = self->gas.n_species,
                             .max_steps = settings->max_steps,
                             .keeps_states = settings->keeps_states};
    if (pcr_case_is_stirred(self->conditions)) {
        course.may_settle = true;
        course.least_time = least_stirring * self->conditions->residence_time;
        course.end_time = most_stirring * self->conditions->residence_time;
        return pcr_trajectory_create(&system, self->equilibrium, &course, trajectory);
    }
    course.may_settle = settings->may_settle;
    course.patience = 100;  /* a slow reaction may yet shift the products */
    course.aftermath = 1e4; /* but a rich mixture can creep for ever */
    course.least_peak = part_way(self, ignited_share);
    course.end_time = settings->end_time;
    return pcr_trajectory_create(&system, self->inlet, &course, trajectory);
}

static pcrem_status judge(const reactor *self, const pcr_trajectory *trajectory,
                          pcr_reactor_result *result) {
    const pcr_moment *end = pcr_trajectory_end(trajectory);
    if (pcr_case_is_stirred(self->conditions)) {
        if (!trajectory->settled)
            return PCR_FAIL(PCREM_ERR_NUMERIC,
                            "no steady state within %g residence times; it may oscillate",
                            most_stirring);
        const bool burns = end->temperature >= part_way(self, burning_share);
        result->fate = burns ? PCR_BURNING : PCR_EXTINGUISHED;
    } else if (trajectory->peak >= part_way(self, ignited_share)) {
        result->fate = PCR_IGNITED;
        result->delays = pcr_delays_find(trajectory->moments, trajectory->n_moments);
    } else {
        result->fate = PCR_UNIGNITED;
    }
    result->temperature = end->temperature;
    result->time = end->time;
    result->n_steps = (double)(trajectory->n_moments - 1);
    return PCREM_OK;
}

pcrem_status pcr_reactor_run(const pcr_chemistry *chemistry, const pcr_case *conditions,
                             const pcr_reactor_settings *settings, pcr_reactor_result *result,
                             pcr_trajectory **trajectory) {
    *result = (pcr_reactor_result){PCR_FAILED, {NAN, NAN}, NAN, NAN, NAN};
    pcr_arena arena = {};
    reactor self = {.conditions = conditions};
    pcr_trajectory *history = nullptr;
    pcrem_status status = set_up(&self, chemistry, settings->atol, &arena);
    if (status == PCREM_OK)
        status = integrate(&self, settings, &history);
    if (status == PCREM_OK)
        status = judge(&self, history, result);
    pcr_arena_free(&arena);
    if (trajectory)
        return PCR_DELIVER(status, history, trajectory);
    pcr_release(history);
    return status;
}
