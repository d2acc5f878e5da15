/* Rates of progress, and the state's derivative in time. */
#ifndef PCR_KINETICS_KERNELS_RATES_H
#define PCR_KINETICS_KERNELS_RATES_H

#include "kinetics/kernels_pressure.h"
#include "kinetics/kernels_thermo.h"

/* Where a walk through a pcr_sums has got to. */
typedef struct {
    const int32_t *rows, *columns;
    const double *weights;
} sums_cursor;

INLINE void add_up_short(sums_cursor at, int length, int64_t count, const lanes *in, lanes *out) {
    for (int64_t i = 0; i < count; i++, at.columns += length, at.weights += length) {
        lanes total = at.weights[0] * in[at.columns[0]];
        UNROLLED (int j = 1; j < length; j++)
            total += at.weights[j] * in[at.columns[j]];
        out[at.rows[i]] = total;
    }
}

INLINE void add_up_long(sums_cursor at, int length, int64_t count, const lanes *in, lanes *out) {
    for (int64_t i = 0; i < count; i++, at.columns += length, at.weights += length) {
        lanes totals[4] = {};
        int j = 0;
        for (; j + 4 <= length; j += 4)
            UNROLLED (int part = 0; part < 4; part++)
                totals[part] += at.weights[j + part] * in[at.columns[j + part]];
        for (; j < length; j++)
            totals[0] += at.weights[j] * in[at.columns[j]];
        out[at.rows[i]] = (totals[0] + totals[1]) + (totals[2] + totals[3]);
    }
}

static void add_up(const pcr_sums *sums, const double *in_tile, double *out_tile) {
    const lanes *in = const_rows(in_tile);
    lanes *out = rows(out_tile);
    sums_cursor at = {sums->rows, sums->columns, sums->weights};
    for (int64_t i = 0; i < sums->n_runs; i++) {
        const pcr_run run = sums->runs[i];
        UNROLLED (int length = 1; length <= 6; length++)
            if (run.length == length)
                add_up_short(at, length, run.count, in, out);
        if (run.length > 6)
            add_up_long(at, run.length, run.count, in, out);
        at.rows += run.count;
        at.columns += (int64_t)run.count * run.length;
        at.weights += (int64_t)run.count * run.length;
    }
}

/* The concentration below which an order under 1 turns linear. Its slope has no bound at zero,
 * which stalls an integrator, so a gas with a Jacobian departs from the mechanism there. */
INLINE double trace_of(const pcr_gas *gas) { return gas->plan ? 1e-11 : TINY; }

/* Whole powers keep a negative concentration's sign, which lets an integrator's overshoot decay. */
INLINE lanes power(lanes base, double order, double trace) {
    if (order > 0 && order < 1)
        return base * exp_lanes((order - 1) * log_lanes(at_least(base, trace)));
    if (order < 0 || order > 16 || order != (int)order)
        return where(base > TINY, exp_lanes(order * log_lanes(at_least(base, TINY))), every(0));
    lanes result = every(1);
    for (int i = 0; i < (int)order; i++)
        result *= base;
    return result;
}

/* The product of the powers but the one to skip. */
static lanes power_product(const pcr_gas *gas, pcr_terms orders, int64_t skip) {
    const lanes *concentrations = rows(gas->scratch->concentrations);
    lanes product = every(1);
    for (int64_t i = 0; i < orders.count; i++)
        if (i != skip)
            product *= power(concentrations[orders.items[i].species], orders.items[i].value,
                             trace_of(gas));
    return product;
}

static void find_concentrations(pcr_gas *gas, const lanes *state) {
    const int64_t n_species = gas->n_species;
    const lanes density = *rows(gas->density);
    lanes *concentrations = rows(gas->scratch->concentrations);
    for (int64_t k = 0; k < n_species; k++)
        concentrations[k] = density * state[k];
    concentrations[n_species + PCR_UNITY] = every(1);
    concentrations[n_species + PCR_TOTAL] = density * state[n_species + 1];
    for (int64_t i = 0; i < gas->tables->n_power_products; i++)
        concentrations[n_species + PCR_POWER_PRODUCTS + i] =
            power_product(gas, gas->tables->power_products[i], -1);
    add_up(&gas->tables->colliders, gas->scratch->concentrations, gas->scratch->colliders);
}

/* One direction's rate without its multiplier. */
INLINE lanes one_way(const pcr_rate_law *law, int direction, const lanes *exponentials,
                     const lanes *concentrations) {
    const int32_t *factors = law->factors[direction];
    return (law->constants[direction] * exponentials[law->exponentials[direction]]) *
           (concentrations[factors[0]] * concentrations[factors[1]] * concentrations[factors[2]]);
}

INLINE void find_progress(pcr_gas *gas, bool each_way) {
    const lanes *exponentials = rows(gas->scratch->exponentials);
    const lanes *concentrations = rows(gas->scratch->concentrations);
    const lanes *multipliers = rows(gas->scratch->multipliers);
    const pcr_rate_law *law = gas->tables->laws;
    lanes *progress = rows(gas->progress);
    for (int64_t r = 0, end = gas->tables->n_reactions; r < end; r++, law++) {
        const lanes forward = one_way(law, 0, exponentials, concentrations);
        const lanes reverse = one_way(law, 1, exponentials, concentrations);
        progress[r] = multipliers[law->multiplier] * (forward - reverse);
        if (each_way) {
            rows(gas->forward)[r] = multipliers[law->multiplier] * forward;
            rows(gas->reverse)[r] = multipliers[law->multiplier] * reverse;
        }
    }
}

static void derive(pcr_gas *gas, const double *state, double *derivative_tile) {
    const int64_t n_species = gas->n_species;
    thermo(gas, state);
    find_concentrations(gas, const_rows(state));
    add_up(&gas->tables->exponents, gas->scratch->basis, gas->scratch->exponents);
    exp_rows(gas->tables->n_exponentials, gas->scratch->exponents, gas->scratch->exponentials);
    find_blends(gas);
    find_multipliers(gas, false);
    if (gas->forward)
        find_progress(gas, true);
    else
        find_progress(gas, false);
    add_up(&gas->tables->production, gas->progress, gas->scratch->production);

    const lanes *production = rows(gas->scratch->production), *enthalpies = rows(gas->enthalpies);
    const lanes volume = 1 / *rows(gas->density);
    lanes *derivative = rows(derivative_tile), total = every(0), heat = every(0);
    for (int64_t k = 0; k < n_species; k++) {
        derivative[k] = production[k] * volume;
        total += derivative[k];
        heat -= enthalpies[k] * derivative[k];
    }
    derivative[n_species] =
        heat * PCR_GAS_CONSTANT * const_rows(state)[n_species] / *rows(gas->heat_capacity);
    derivative[n_species + 1] = total;
}

#endif
