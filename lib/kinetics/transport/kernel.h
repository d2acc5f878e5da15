/* The mixing rules, for the width that lanes.h gives. */
#ifndef PCR_KINETICS_TRANSPORT_KERNEL_H
#define PCR_KINETICS_TRANSPORT_KERNEL_H

#include "kinetics/lanes.h"
#include "kinetics/transport/tables.h"

/* A trace of a species' own kind, which makes its diffusivity that of self-diffusion when it is
 * pure. It lies well above the rounding of 1 - Y. */
constexpr double TRACE = 1e-12;

typedef struct {
    lanes temperature, per_amount;
    lanes x;          /* the quartics' argument */
    lanes root;       /* √T, within the quartics' bounds */
    lanes *fractions; /* by mole, of each kind */
    lanes *scratch;
    const lanes *amounts;
    const pcr_transport *tables;
} mixture;

INLINE lanes quartic_at(const pcr_quartic *quartic, lanes x) {
    const double *a = quartic->terms;
    return a[0] + x * (a[1] + x * (a[2] + x * (a[3] + x * a[4])));
}

/* Mathur, Tondon and Saxena's rule: the mean of the series and the parallel bound. */
static lanes conductivity(const mixture *gas) {
    lanes parallel = every(0), series = every(0);
    for (int64_t k = 0; k < gas->tables->n_species; k++) {
        /* A poor heat capacity can bend a quartic to zero outside the range of its fit. */
        const lanes own = at_least(quartic_at(&gas->tables->conductivities[k], gas->x), 1e-6);
        parallel += gas->amounts[k] * own;
        series += gas->amounts[k] / own;
    }
    return gas->root * (parallel * gas->per_amount + 1 / (series * gas->per_amount)) / 2;
}

static void gather_kinds(const mixture *gas) {
    const pcr_transport *tables = gas->tables;
    for (int64_t i = 0; i < tables->n_kinds; i++)
        gas->fractions[i] = every(0);
    for (int64_t k = 0; k < tables->n_species; k++)
        gas->fractions[tables->kinds[k]] += gas->amounts[k] * gas->per_amount;
}

/* Wilke's rule. With a = √μ / ⁴√W, its factor (1 + ai / aj)² is expanded, so that a pair costs
 * three multiply-adds and no division. */
static lanes viscosity(const mixture *gas) {
    const pcr_transport *tables = gas->tables;
    const int64_t n = tables->n_kinds;
    lanes *roots = gas->scratch, *once = roots + n, *twice = once + n;
    for (int64_t j = 0; j < n; j++) {
        roots[j] = quartic_at(&tables->viscosities[j], gas->x);
        const lanes inverse = 1 / (roots[j] * tables->mass_factors[j]);
        once[j] = gas->fractions[j] * inverse;
        twice[j] = once[j] * inverse;
    }
    lanes total = every(0);
    for (int64_t i = 0; i < n; i++) {
        const double *weights = tables->wilke_weights + i * n;
        lanes constant = every(0), linear = every(0), square = every(0);
        for (int64_t j = 0; j < n; j++) {
            constant += weights[j] * gas->fractions[j];
            linear += weights[j] * once[j];
            square += weights[j] * twice[j];
        }
        const lanes a = roots[i] * tables->mass_factors[i];
        total +=
            gas->fractions[i] * roots[i] * roots[i] / (constant + a * (2 * linear + a * square));
    }
    return gas->root * total;
}

/* Hirschfelder and Curtiss's rule: (1 - Yk) over the sum of Xj / Djk for the other species. */
static void diffusivities(const mixture *gas, lanes pressure, lanes *result) {
    const pcr_transport *tables = gas->tables;
    const lanes x = gas->x, *restrict fractions = gas->fractions;
    lanes *restrict from_others = gas->scratch, *restrict own = from_others + tables->n_kinds;
    const pcr_quartic *pair = tables->diffusivities;
    for (int64_t i = 0; i < tables->n_kinds; i++) {
        lanes sum = every(0);
        const lanes share = fractions[i];
        for (int64_t j = 0; j < i; j++) {
            const lanes resistance = 1 / quartic_at(pair++, x);
            sum += fractions[j] * resistance;
            from_others[j] += share * resistance;
        }
        from_others[i] = sum;
        own[i] = 1 / quartic_at(pair++, x);
    }
    const lanes scale = gas->temperature * gas->root / pressure;
    for (int64_t k = 0; k < tables->n_species; k++) {
        const int64_t kind = tables->kinds[k];
        const lanes kin = at_least(fractions[kind] - gas->amounts[k] * gas->per_amount, 0) + TRACE;
        const lanes rest = at_least(1 - gas->amounts[k] * tables->molar_masses[k], 0) + TRACE;
        result[k] = scale * rest / (from_others[kind] + kin * own[kind]);
    }
}

static void evaluate(const pcr_transport *tables, const double *state, const double *pressure,
                     const pcr_transport_tiles *tiles) {
    const lanes *amounts = const_rows(state);
    const lanes temperature = amounts[tables->n_species], log_temperature = log_lanes(temperature);
    const lanes bounded = at_most(at_least(log_temperature, tables->lowest), tables->highest);
    const mixture gas = {
        .tables = tables,
        .amounts = amounts,
        .temperature = temperature,
        .per_amount = 1 / amounts[tables->n_species + 1],
        .x = bounded - tables->centre,
        /* Past the bounds, cross-sections fall as the sixth root of T, as the r⁻¹² core's do. */
        .root = exp_lanes(log_temperature / 2 + (log_temperature - bounded) * (1 / 6.)),
        .fractions = rows(tiles->scratch),
        .scratch = rows(tiles->scratch) + tables->n_kinds,
    };
    if (tiles->conductivity)
        *rows(tiles->conductivity) = conductivity(&gas);
    if (tiles->viscosity || tiles->diffusivities)
        gather_kinds(&gas);
    if (tiles->viscosity)
        *rows(tiles->viscosity) = viscosity(&gas);
    if (tiles->diffusivities)
        diffusivities(&gas, *const_rows(pressure), rows(tiles->diffusivities));
}

#endif
