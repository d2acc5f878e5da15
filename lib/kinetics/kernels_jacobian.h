/* The exact Jacobian at constant enthalpy, and constant pressure or density.
 *
 * The rows of T and of the sum of amounts are nearly combinations of the species' rows, since
 * enthalpy is conserved. Only what is left of them is stored; factor and solve subtract the same
 * combinations from the identity and from the right-hand side. */
#ifndef PCR_KINETICS_KERNELS_JACOBIAN_H
#define PCR_KINETICS_KERNELS_JACOBIAN_H

#include "kinetics/kernels_rates.h"

static void find_slopes(pcr_gas *gas) {
    const lanes per_t = rows(gas->scratch->basis)[PCR_PER_T];
    lanes *slopes = rows(gas->scratch->basis_slopes);
    slopes[PCR_LOG_T] = per_t;
    slopes[PCR_PER_T] = -per_t * per_t;
    slopes[PCR_T] = every(1);
    for (int64_t k = 0; k < gas->n_species; k++)
        slopes[PCR_POTENTIALS + k] = (1 - rows(gas->enthalpies)[k]) * per_t;
    add_up(&gas->tables->exponents, gas->scratch->basis_slopes, gas->scratch->exponent_slopes);
    find_multipliers(gas, true);
}

/* Returns the end of those it wrote. The partials by T are per unit of density. */
static lanes *differentiate_laws(pcr_gas *gas) {
    const pcr_gas_scratch *scratch = gas->scratch;
    const lanes *exponentials = rows(scratch->exponentials),
                *slopes = rows(scratch->exponent_slopes);
    const lanes *concentrations = rows(scratch->concentrations);
    const lanes *multipliers = rows(scratch->multipliers);
    const lanes *multiplier_slopes = rows(scratch->multiplier_slopes);
    const lanes *by_collider = rows(scratch->multipliers_by_collider);
    const lanes volume = 1 / *rows(gas->density);
    const int64_t unity = gas->n_species + PCR_UNITY, n_colliders = pcr_collider_count(gas->tables);
    lanes *partial = rows(scratch->partials);
    const pcr_rate_law *law = gas->tables->laws;
    for (const pcr_rate_law *end = law + gas->tables->n_reactions; law < end; law++) {
        const lanes scale = multipliers[law->multiplier];
        lanes net = every(0), net_slope = every(0);
        UNROLLED (int direction = 0; direction < 2; direction++) {
            const int32_t *factors = law->factors[direction];
            const lanes a = concentrations[factors[0]], b = concentrations[factors[1]],
                        c = concentrations[factors[2]];
            const lanes constant = (direction ? -law->constants[1] : law->constants[0]) *
                                   exponentials[law->exponentials[direction]];
            const lanes whole = constant * scale, rate = constant * c * (a * b);
            /* A partial by unity is written over by the next, which saves a branch. */
            *partial = whole * c * b;
            partial += factors[0] != unity;
            *partial = whole * c * a;
            partial += factors[1] != unity;
            if (factors[2] != unity)
                *partial++ = whole * (a * b);
            net += rate;
            net_slope += rate * slopes[law->exponentials[direction]];
        }
        if (law->multiplier > 0 && law->multiplier <= n_colliders)
            *partial++ = by_collider[law->multiplier] * net;
        *partial++ = (scale * net_slope + multiplier_slopes[law->multiplier] * net) * volume;
    }
    return partial;
}

static void differentiate_power_products(pcr_gas *gas, lanes *partial) {
    const lanes *concentrations = rows(gas->scratch->concentrations);
    for (int64_t product = 0; product < gas->tables->n_power_products; product++) {
        const pcr_terms orders = gas->tables->power_products[product];
        const lanes outer = rows(gas->scratch->partials)[gas->plan->partial_by_product[product]];
        for (int64_t i = 0; i < orders.count; i++) {
            const double order = orders.items[i].value;
            const lanes base = concentrations[orders.items[i].species];
            const double trace = trace_of(gas);
            const lanes slope = order < 1 ? where(base > trace, every(order), every(order > 0)) *
                                                power(at_least(base, trace), order - 1, trace)
                                          : order * power(base, order - 1, trace);
            *partial++ = outer * slope * power_product(gas, orders, i);
        }
    }
}

/* Add what comes of the density's fall with T and with the sum of amounts. Those two columns end
 * every row. */
static void release_density(pcr_gas *gas, const lanes *state, const lanes *derivative) {
    const pcr_pattern *pattern = &gas->plan->pattern;
    const lanes per_t = 1 / state[gas->n_species], per_total = 1 / state[gas->n_species + 1];
    lanes *jacobian = rows(gas->scratch->jacobian);
    for (int64_t k = 0; k < gas->n_species; k++) {
        const pcr_pattern_row row = pattern->rows[k];
        lanes by_log_density = jacobian[row.end - 1] * state[gas->n_species + 1] - derivative[k];
        for (int64_t at = row.start; at < row.end - 2; at++)
            by_log_density += jacobian[at] * state[pattern->columns[at]];
        jacobian[row.end - 2] -= by_log_density * per_t;
        jacobian[row.end - 1] -= by_log_density * per_total;
    }
}

static void fill_temperature_row(pcr_gas *gas, const lanes *state, const lanes *derivative) {
    const pcr_pattern *pattern = &gas->plan->pattern;
    const int64_t n_species = gas->n_species;
    const lanes per_cp = 1 / *rows(gas->heat_capacity), heating = derivative[n_species];
    lanes *row = rows(gas->scratch->jacobian) + pattern->rows[n_species].start;
    lanes by_t = -heating * *rows(gas->scratch->heat_capacity_slope) * per_cp;
    for (int64_t k = 0; k < n_species; k++) {
        const lanes share = PCR_GAS_CONSTANT * rows(gas->heat_capacities)[k] * per_cp;
        row[pattern->rank[k]] = -heating * share;
        by_t -= derivative[k] * share;
        rows(gas->scratch->heats)[k] =
            PCR_GAS_CONSTANT * state[n_species] * rows(gas->enthalpies)[k] * per_cp;
    }
    row[n_species] = by_t;
}

static void linearize(pcr_gas *gas, const double *state, const double *derivative) {
    find_slopes(gas);
    differentiate_power_products(gas, differentiate_laws(gas));
    /* The sums leave alone the last two columns' entries that no reaction has a part in. */
    for (int64_t k = 0; k < gas->n_species; k++) {
        lanes *end = rows(gas->scratch->jacobian) + gas->plan->pattern.rows[k].end;
        end[-2] = end[-1] = every(0);
    }
    add_up(&gas->plan->entries, gas->scratch->partials, gas->scratch->jacobian);
    if (!gas->holds_density)
        release_density(gas, const_rows(state), const_rows(derivative));
    fill_temperature_row(gas, const_rows(state), const_rows(derivative));
}

#endif
