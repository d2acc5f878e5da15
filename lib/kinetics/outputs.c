/* pcrem_kinetics: evaluating chosen quantities for a caller's cells. */
#include "kinetics/outputs.h"

#include "core/numbers.h"
#include "kinetics/cells.h"
#include "kinetics/quantities.h"
#include "kinetics/rate_tables.h"
#include "kinetics/transport.h"
#include "simd/traps.h"

#include <math.h>

/* What clones share. */
typedef struct {
    pcr_object object;
    pcr_quantities quantities;
    bool needs_rates, needs_each_way;
    double *n_products; /* of each reaction */
    pcr_rate_tables *tables;
    pcr_transport *transport; /* null if not needed */
    double *ones;             /* as many as the largest quantity has outputs */
} request;

typedef struct {
    pcr_gas gas;
    double *state, *derivative;
    pcr_transport_tiles transport;
} evaluator;

struct pcrem_kinetics {
    pcr_object object;
    const request *request;
    evaluator wide, single;
};

/* Output i of a lane is tile[i * width] × scales[i] × factor. */
typedef struct {
    const double *tile, *scales;
    double factor;
} recipe;

/* As OpenFOAM's PaSR model defines it: the gas's concentration over the mean rate at which a
 * reaction makes molecules. */
static double chemical_time(const request *wanted, const evaluator *self, int64_t lane) {
    const pcr_gas *gas = &self->gas;
    const int64_t n_reactions = wanted->tables->n_reactions;
    double made = 1e-15;
    for (int64_t r = 0; r < n_reactions; r++)
        made += wanted->n_products[r] * gas->forward[r * gas->width + lane];
    const double amount = self->state[(gas->n_species + 1) * gas->width + lane];
    return (double)n_reactions * gas->density[lane] * amount / made;
}

static recipe find_recipe(const request *wanted, const evaluator *self, pcr_quantity quantity,
                          int64_t lane) {
    const pcr_gas *gas = &self->gas;
    const double *ones = wanted->ones, *per_mass = wanted->tables->per_molar_masses;
    const int64_t of_t = gas->n_species * gas->width + lane;
    const double density = gas->density[lane], cp = gas->heat_capacity[lane];
    switch (quantity) {
    case PCR_DENSITY:
        return (recipe){ones, ones, density};
    case PCR_MOLAR_MASS:
        return (recipe){ones, ones, 1 / self->state[of_t + gas->width]};
    case PCR_HEAT_CAPACITY:
        return (recipe){ones, ones, cp};
    case PCR_ENTHALPY:
        return (recipe){ones, ones, gas->enthalpy[lane]};
    case PCR_HEAT_RELEASE:
        return (recipe){ones, ones, density * cp * self->derivative[of_t]};
    case PCR_VISCOSITY:
        return (recipe){ones, ones, self->transport.viscosity[lane]};
    case PCR_CONDUCTIVITY:
        return (recipe){ones, ones, self->transport.conductivity[lane]};
    case PCR_THERMAL_DIFFUSIVITY:
        return (recipe){ones, ones, self->transport.conductivity[lane] / (density * cp)};
    case PCR_CHEMICAL_TIME:
        return (recipe){ones, ones, chemical_time(wanted, self, lane)};
    case PCR_HEATING:
        return (recipe){ones, ones, self->derivative[of_t]};
    case PCR_SOURCES:
        return (recipe){self->derivative + lane, wanted->tables->molar_masses, 1};
    case PCR_PRODUCTION:
        return (recipe){self->derivative + lane, ones, density};
    case PCR_HEAT_CAPACITIES:
        return (recipe){gas->heat_capacities + lane, per_mass, PCR_GAS_CONSTANT};
    case PCR_ENTHALPIES:
        return (recipe){gas->enthalpies + lane, per_mass, PCR_GAS_CONSTANT * self->state[of_t]};
    case PCR_ENTROPIES:
        return (recipe){gas->entropies + lane, per_mass, PCR_GAS_CONSTANT};
    case PCR_DIFFUSIVITIES:
        return (recipe){self->transport.diffusivities + lane, ones, 1};
    case PCR_FORWARD:
        return (recipe){gas->forward + lane, ones, 1};
    case PCR_REVERSE:
        return (recipe){gas->reverse + lane, ones, 1};
    default:
        return (recipe){gas->progress + lane, ones, 1};
    }
}

static void write_cell(const request *wanted, const evaluator *self, int64_t lane, bool bad,
                       pcr_matrix row) {
    const int64_t width = self->gas.width;
    for (int64_t i = 0, column = 0; i < wanted->quantities.count; i++) {
        const pcr_quantity quantity = wanted->quantities.items[i];
        const recipe from = find_recipe(wanted, self, quantity, lane);
        const double factor = bad ? NAN : from.factor;
        const int64_t size = pcr_quantity_size(self->gas.mechanism, quantity);
        for (int64_t j = 0; j < size; j++)
            pcr_matrix_set(row, 0, column++, from.tile[j * width] * from.scales[j] * factor);
    }
}

static void evaluate_lanes(const request *wanted, evaluator *self, const pcr_gas_cells *cells,
                           int64_t first, int64_t count, pcr_matrix values) {
    pcr_gas *gas = &self->gas;
    for (int64_t lane = 0; lane < gas->width; lane++)
        pcr_gas_load(cells, first + pcr_min(lane, count - 1), gas, self->state, lane);
    const unsigned bad = gas->kernels->admit(gas, self->state);
    if (wanted->needs_rates)
        gas->kernels->derive(gas, self->state, self->derivative);
    else
        gas->kernels->thermo(gas, self->state);
    if (wanted->transport)
        pcr_transport_evaluate(wanted->transport, gas, self->state, &self->transport);
    for (int64_t lane = 0; lane < count; lane++)
        write_cell(wanted, self, lane, bad >> lane & 1, pcr_matrix_from(values, first + lane, 0));
}

pcrem_status pcrem_kinetics_evaluate(pcrem_kinetics *kinetics, int64_t n_cells, pcrem_type type,
                                     const void *temperature, int64_t temperature_stride,
                                     const void *pressure, int64_t pressure_stride,
                                     const void *fractions, int64_t fractions_row_stride,
                                     int64_t fractions_column_stride, void *values,
                                     int64_t values_row_stride, int64_t values_column_stride) {
    PCR_NEED(kinetics);
    if (kinetics->request->quantities.names.count == 0)
        return pcr_check_cells(n_cells, type);
    PCR_NEED_CELLS(n_cells, type, temperature, pressure, fractions, values);
    const pcr_gas_cells cells = {
        pcr_matrix_of(temperature, type, temperature_stride, 0),
        pcr_matrix_of(pressure, type, pressure_stride, 0),
        pcr_matrix_of(fractions, type, fractions_row_stride, fractions_column_stride)};
    const pcr_matrix out = pcr_matrix_of(values, type, values_row_stride, values_column_stride);
    evaluator *self = n_cells <= PCR_FEW_CELLS ? &kinetics->single : &kinetics->wide;
    pcr_traps hosts;
    pcr_hold_traps(&hosts);
    for (int64_t first = 0; first < n_cells; first += self->gas.width)
        evaluate_lanes(kinetics->request, self, &cells, first,
                       pcr_min(self->gas.width, n_cells - first), out);
    pcr_release_traps(&hosts);
    return PCREM_OK;
}

static pcrem_status prepare(evaluator *self, const request *wanted, pcr_arena *arena, bool wide) {
    pcr_gas *gas = &self->gas;
    PCR_TRY(pcr_gas_prepare(gas, arena, wanted->tables, nullptr, pcr_simd_chosen(), wide));
    self->state = PCR_TAKE(arena, double, gas->n_variables * gas->width);
    self->derivative = PCR_TAKE(arena, double, gas->n_variables * gas->width);
    if (wanted->needs_each_way) {
        gas->forward = PCR_TAKE(arena, double, wanted->tables->n_reactions * gas->width);
        gas->reverse = PCR_TAKE(arena, double, wanted->tables->n_reactions * gas->width);
    }
    if (wanted->transport)
        self->transport = pcr_transport_take(wanted->transport, arena, gas->width);
    return pcr_arena_check(arena);
}

static void finalize_kinetics(void *self) { pcr_release(((pcrem_kinetics *)self)->request); }

static pcrem_status serve(const request *wanted, pcrem_kinetics **kinetics) {
    pcrem_kinetics *self = pcr_object_new(sizeof *self, finalize_kinetics);
    if (!self)
        return PCR_FAIL_MEMORY();
    self->request = pcr_retain(wanted);
    pcrem_status status = prepare(&self->wide, wanted, &self->object.arena, true);
    if (status == PCREM_OK)
        status = prepare(&self->single, wanted, &self->object.arena, false);
    return PCR_DELIVER(status, self, kinetics);
}

static pcrem_status fill_request(request *self, const pcrem_mechanism *mechanism,
                                 const char *outputs) {
    PCR_TRY(pcr_quantities_parse(mechanism, outputs, &self->object.arena, &self->quantities));
    const bool *has = self->quantities.has;
    self->needs_each_way = has[PCR_FORWARD] || has[PCR_REVERSE] || has[PCR_CHEMICAL_TIME];
    self->needs_rates = has[PCR_HEAT_RELEASE] || has[PCR_HEATING] || has[PCR_PRODUCTION] ||
                        has[PCR_PROGRESS] || self->needs_each_way;
    const pcr_transport_needs needs = {has[PCR_VISCOSITY],
                                       has[PCR_CONDUCTIVITY] || has[PCR_THERMAL_DIFFUSIVITY],
                                       has[PCR_DIFFUSIVITIES]};
    if (needs.viscosity || needs.conductivity || needs.diffusivities)
        PCR_TRY(pcr_transport_create(mechanism, needs, &self->transport));

    const int64_t most = pcr_max(mechanism->names.count, mechanism->n_reactions);
    self->ones = PCR_TAKE(&self->object.arena, double, most);
    self->n_products = PCR_TAKE(&self->object.arena, double, mechanism->n_reactions);
    PCR_TRY(pcr_arena_check(&self->object.arena));
    for (int64_t i = 0; i < most; i++)
        self->ones[i] = 1;
    for (int64_t r = 0; r < mechanism->n_reactions; r++)
        for (int64_t i = 0; i < mechanism->reactions[r].products.count; i++)
            self->n_products[r] += mechanism->reactions[r].products.items[i].value;
    return pcr_rate_tables_create(mechanism, &self->tables);
}

static void finalize_request(void *self) {
    pcr_release(((request *)self)->tables);
    pcr_release(((request *)self)->transport);
}

pcrem_status pcrem_kinetics_create(const pcrem_mechanism *mechanism, const char *outputs,
                                   pcrem_kinetics **kinetics) {
    PCR_NEED_OUTPUT(kinetics);
    PCR_NEED(mechanism);
    PCR_NEED(outputs);
    request *wanted = pcr_object_new(sizeof *wanted, finalize_request);
    if (!wanted)
        return PCR_FAIL_MEMORY();
    pcrem_status status = fill_request(wanted, mechanism, outputs);
    if (status == PCREM_OK)
        status = serve(wanted, kinetics);
    pcr_release(wanted);
    return status;
}

pcrem_status pcr_kinetics_clone(const pcrem_kinetics *kinetics, pcrem_kinetics **clone) {
    return serve(kinetics->request, clone);
}

pcr_names pcr_kinetics_names(const pcrem_kinetics *kinetics) {
    return kinetics->request->quantities.names;
}

int64_t pcrem_kinetics_output_count(const pcrem_kinetics *kinetics) {
    PCR_NEED_OR(kinetics, -1);
    return pcr_kinetics_names(kinetics).count;
}

const char *pcrem_kinetics_output_name(const pcrem_kinetics *kinetics, int64_t output) {
    PCR_NEED_OR(kinetics, nullptr);
    const pcr_names names = pcr_kinetics_names(kinetics);
    return pcr_index_ok("output", output, names.count) ? names.items[output] : nullptr;
}

PCR_DEFINE_DESTROY(kinetics)
