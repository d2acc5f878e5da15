/* Keeps a gas's lanes filled with cells, each at its own time and with its own step. */
#include "kinetics/integrator.h"

#include "core/numbers.h"
#include "core/options.h"
#include "kinetics/cells.h"
#include "kinetics/jacobian_plan.h"
#include "kinetics/stepper.h"
#include "simd/traps.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_STEPS = 100000 };

/* A step is this share of what its error allows, and within these factors of the last. */
constexpr double safety = 0.8;
constexpr double least_factor = 0.1;
constexpr double greatest_factor = 6;

typedef struct {
    double rtol, atol;
    bool holds_density;
} settings;

typedef struct {
    int64_t cell; /* -1 if the lane is idle */
    int64_t n_steps;
    double remaining;
    bool was_rejected;
} lane_clock;

typedef struct {
    pcr_gas gas;
    pcr_stepper stepper;
    lane_clock clocks[PCR_MAX_LANES];
} marcher;

struct pcrem_integrator {
    pcr_object object;
    const pcr_jacobian_plan *plan;
    settings settings;
    marcher wide, single;
};

/* One call. */
typedef struct {
    pcrem_integrator *integrator;
    pcr_gas_cells cells;
    pcr_matrix steps;
    int64_t n_cells, next_cell;
    int32_t *outcomes;
    int64_t first_failure; /* n_cells if there is none */
    pcrem_outcome first_outcome;
} batch;

static void record(batch *self, int64_t cell, pcrem_outcome outcome) {
    if (self->outcomes)
        self->outcomes[cell] = outcome;
    if (outcome != PCREM_OUTCOME_ADVANCED && cell < self->first_failure) {
        self->first_failure = cell;
        self->first_outcome = outcome;
    }
}

/* Give a lane the next cell that has a step to take. An idle lane keeps its last state. */
static void refill(batch *self, marcher *lanes, int64_t lane) {
    pcr_gas *one = &self->integrator->single.gas;
    double *admitted = self->integrator->single.stepper.state;
    lanes->clocks[lane].cell = -1;
    while (self->next_cell < self->n_cells) {
        const int64_t cell = self->next_cell++;
        const double step = pcr_matrix_get(self->steps, cell, 0);
        pcr_gas_load(&self->cells, cell, one, admitted, 0);
        const bool valid = !one->kernels->admit(one, admitted) && pcr_is_finite(step) && step >= 0;
        if (!valid || step < 1e-100) {
            record(self, cell, valid ? PCREM_OUTCOME_ADVANCED : PCREM_OUTCOME_INVALID);
            continue;
        }
        for (int64_t k = 0; k < one->n_variables; k++)
            lanes->stepper.state[k * lanes->gas.width + lane] = admitted[k];
        lanes->gas.pressure[lane] = *one->pressure;
        lanes->gas.density[lane] = 0;
        lanes->stepper.enthalpy[lane] = NAN;
        lanes->stepper.step[lane] = step;
        lanes->clocks[lane] = (lane_clock){.cell = cell, .remaining = step};
        return;
    }
}

static void deliver(const batch *self, const marcher *lanes, int64_t lane) {
    const pcr_gas *gas = &lanes->gas;
    const double *state = lanes->stepper.state + lane, *masses = gas->tables->molar_masses;
    const int64_t cell = lanes->clocks[lane].cell, width = gas->width;
    double mass = 0;
    for (int64_t k = 0; k < gas->n_species; k++)
        mass += pcr_greater(state[k * width], 0) * masses[k];
    const double per_mass = 1 / mass;
    for (int64_t k = 0; k < gas->n_species; k++)
        pcr_matrix_set(self->cells.fractions, cell, k,
                       pcr_greater(state[k * width], 0) * masses[k] * per_mass);
    pcr_matrix_set(self->cells.temperature, cell, 0, state[gas->n_species * width]);
}

/* Take note of a lane's step, and choose its next. Returns whether the cell has more to take. */
static bool review(batch *self, marcher *lanes, int64_t lane) {
    lane_clock *clock = &lanes->clocks[lane];
    double *step = &lanes->stepper.step[lane];
    const double error = lanes->stepper.error[lane];
    const bool accepted = error <= 1;
    if (accepted && *step >= clock->remaining) {
        deliver(self, lanes, lane);
        record(self, clock->cell, PCREM_OUTCOME_ADVANCED);
        return false;
    }
    if (++clock->n_steps == MOST_STEPS || *step < 1e-100) {
        record(self, clock->cell, PCREM_OUTCOME_STALLED);
        return false;
    }
    if (accepted)
        clock->remaining -= *step;
    const double ideal = safety / cbrt(error + 1e-30);
    const double wanted =
        *step * pcr_clamp(ideal, least_factor, clock->was_rejected ? 1 : greatest_factor);
    /* Equal steps to the end, so that the last is not a short one. */
    *step = clock->remaining / pcr_greater(ceil(clock->remaining / wanted - 0.05), 1);
    clock->was_rejected = !accepted;
    return true;
}

static void march(batch *self, marcher *lanes) {
    pcr_gas *gas = &lanes->gas;
    int64_t n_busy = 0;
    for (int64_t lane = 0; lane < gas->width; lane++) {
        refill(self, lanes, lane);
        n_busy += lanes->clocks[lane].cell >= 0;
    }
    while (n_busy > 0) {
        gas->kernels->step(gas, &lanes->stepper);
        for (int64_t lane = 0; lane < gas->width; lane++) {
            if (lanes->clocks[lane].cell < 0 || review(self, lanes, lane))
                continue;
            refill(self, lanes, lane);
            n_busy -= lanes->clocks[lane].cell < 0;
        }
    }
}

pcrem_status pcrem_integrator_advance(pcrem_integrator *integrator, int64_t n_cells,
                                      pcrem_type type, const void *step, int64_t step_stride,
                                      void *temperature, int64_t temperature_stride,
                                      const void *pressure, int64_t pressure_stride,
                                      void *fractions, int64_t fractions_row_stride,
                                      int64_t fractions_column_stride, int32_t *outcomes) {
    PCR_NEED(integrator);
    PCR_NEED_CELLS(n_cells, type, step, temperature, pressure, fractions);
    batch self = {
        .integrator = integrator,
        .cells = {pcr_matrix_of(temperature, type, temperature_stride, 0),
                  pcr_matrix_of(pressure, type, pressure_stride, 0),
                  pcr_matrix_of(fractions, type, fractions_row_stride, fractions_column_stride)},
        .steps = pcr_matrix_of(step, type, step_stride, 0),
        .n_cells = n_cells,
        .first_failure = n_cells};
    self.outcomes = outcomes;
    pcr_traps hosts;
    pcr_hold_traps(&hosts);
    march(&self, n_cells <= PCR_FEW_CELLS ? &integrator->single : &integrator->wide);
    pcr_release_traps(&hosts);
    if (outcomes || self.first_failure == n_cells)
        return PCREM_OK;
    return PCR_FAIL(PCREM_ERR_NUMERIC, "cell %" PRId64 " was not advanced: %s", self.first_failure,
                    self.first_outcome == PCREM_OUTCOME_INVALID
                        ? "its step, temperature, pressure or composition is out of range"
                        : "its sub-steps became too short to meet the tolerances");
}

static pcrem_status prepare(pcrem_integrator *self, marcher *lanes) {
    pcr_arena *arena = &self->object.arena;
    PCR_TRY(pcr_gas_prepare(&lanes->gas, arena, self->plan->tables, self->plan, pcr_simd_chosen(),
                            lanes == &self->wide));
    lanes->gas.holds_density = self->settings.holds_density;
    const int64_t width = lanes->gas.width, size = lanes->gas.n_variables * width;
    lanes->stepper = (pcr_stepper){.rtol = self->settings.rtol,
                                   .atol = self->settings.atol,
                                   .state = PCR_TAKE(arena, double, size),
                                   .step = PCR_TAKE(arena, double, width),
                                   .enthalpy = PCR_TAKE(arena, double, width),
                                   .error = PCR_TAKE(arena, double, width),
                                   .trial = PCR_TAKE(arena, double, size),
                                   .derivative = PCR_TAKE(arena, double, size)};
    for (int64_t i = 0; i < PCR_STAGES; i++)
        lanes->stepper.stages[i] = PCR_TAKE(arena, double, size);
    return pcr_arena_check(arena);
}

static void finalize(void *self) { pcr_release(((pcrem_integrator *)self)->plan); }

static pcrem_status create(const pcr_jacobian_plan *plan, settings chosen,
                           pcrem_integrator **integrator) {
    pcrem_integrator *self = pcr_object_new(sizeof *self, finalize);
    if (!self)
        return PCR_FAIL_MEMORY();
    self->plan = pcr_retain(plan);
    self->settings = chosen;
    pcrem_status status = prepare(self, &self->wide);
    if (status == PCREM_OK)
        status = prepare(self, &self->single);
    return PCR_DELIVER(status, self, integrator);
}

pcrem_status pcrem_integrator_create(const pcrem_mechanism *mechanism, const pcrem_options *options,
                                     pcrem_integrator **integrator) {
    PCR_NEED_OUTPUT(integrator);
    PCR_NEED(mechanism);
    pcr_rate_tables *tables;
    PCR_TRY(pcr_rate_tables_create(mechanism, &tables));
    const settings chosen = {pcr_option_number_or(options, PCR_OPTION_RTOL, 1e-2),
                             pcr_option_number_or(options, PCR_OPTION_ATOL, 1e-12),
                             pcr_option_integer(options, PCR_OPTION_HOLD) ==
                                 1}; /* pressure|density */
    pcr_jacobian_plan *plan = nullptr;
    pcrem_status status = pcr_jacobian_plan_create(tables, &plan);
    if (status == PCREM_OK)
        status = create(plan, chosen, integrator);
    pcr_release(plan);
    pcr_release(tables);
    return status;
}

pcrem_status pcr_integrator_clone(const pcrem_integrator *integrator, pcrem_integrator **clone) {
    return create(integrator->plan, integrator->settings, clone);
}

PCR_DEFINE_DESTROY(integrator)
