/* States and their thermodynamic properties. */
#ifndef PCR_KINETICS_KERNELS_THERMO_H
#define PCR_KINETICS_KERNELS_THERMO_H

#include "kinetics/lanes.h"
#include "kinetics/scratch.h"

static unsigned admit(pcr_gas *gas, double *tile) {
    const int64_t n_species = gas->n_species;
    lanes *state = rows(tile), *pressure = rows(gas->pressure);
    lanes mass = every(0), poison = every(0); /* the second turns NaN unless all are finite */
    for (int64_t k = 0; k < n_species; k++) {
        poison += 0 * state[k];
        state[k] = at_least(state[k], 0);
        mass += state[k];
    }
    const lanes temperature = state[n_species];
    const lane_mask good =
        both(between(mass + poison, 1e-100, 1e100),
             both(between(temperature, 10, 1e5), between(*pressure, 1e-100, 1e100)));
    const lanes per_mass = 1 / mass;
    lanes total = every(0);
    for (int64_t k = 0; k < n_species; k++) {
        state[k] =
            where(good, state[k] * per_mass, every(k == 0)) * gas->tables->per_molar_masses[k];
        total += state[k];
    }
    state[n_species] = where(good, temperature, every(300));
    state[n_species + 1] = total;
    *pressure = where(good, *pressure, every(PCR_ATMOSPHERE));

    const lanes flags = where(good, every(0), every(1));
    unsigned bad = 0;
    for (int lane = 0; lane < WIDTH; lane++)
        bad |= (unsigned)lane_of(flags, lane) << lane;
    return bad;
}

static void thermo(pcr_gas *gas, const double *tile) {
    const pcr_rate_tables *tables = gas->tables;
    const int64_t n_species = gas->n_species;
    const lanes *amounts = const_rows(tile);
    const lanes t = amounts[n_species], per_t = 1 / t, log_t = log_lanes(t), t2 = t * t;
    const lanes powers[] = {per_t * per_t, per_t, every(1), t, t2, t2 * t, t2 * t2};
    const lanes log_standard = log(PCR_ATMOSPHERE / PCR_GAS_CONSTANT) - log_t;
    lanes *basis = rows(gas->scratch->basis), *heat_capacities = rows(gas->heat_capacities);
    lanes *enthalpies = rows(gas->enthalpies), *entropies = rows(gas->entropies);
    basis[PCR_LOG_T] = log_t;
    basis[PCR_PER_T] = per_t;
    basis[PCR_T] = t;

    lanes total_cp = every(0), total_h = every(0), total_slope = every(0);
    const pcr_fit *fit = tables->fits;
    for (int64_t k = 0; k < n_species; k++) {
        lanes a[9];
        UNROLLED (int i = 0; i < 9; i++)
            a[i] = every(fit->a[i]);
        for (const pcr_fit *end = tables->fits + tables->first_fit[k + 1]; ++fit < end;) {
            const lane_mask applies = t > fit->above;
            UNROLLED (int i = 0; i < 9; i++)
                a[i] = where(applies, every(fit->a[i]), a[i]);
        }
        UNROLLED (int i = 0; i < 7; i++)
            a[i] *= powers[i];
        const lanes cp = a[0] + a[1] + a[2] + a[3] + a[4] + a[5] + a[6];
        const lanes h = a[2] - a[0] + a[1] * log_t + a[3] * 0.5 + a[4] * (1 / 3.) + a[5] * 0.25 +
                        a[6] * 0.2 + a[7] * per_t;
        const lanes s =
            a[8] + a[3] - a[1] + (a[4] - a[0]) * 0.5 + a[2] * log_t + a[5] * (1 / 3.) + a[6] * 0.25;
        heat_capacities[k] = cp;
        enthalpies[k] = h;
        entropies[k] = s;
        basis[PCR_POTENTIALS + k] = h - s - log_standard;
        total_cp += amounts[k] * cp;
        total_h += amounts[k] * h;
        total_slope += amounts[k] * (a[3] - a[1] + 2 * (a[4] - a[0]) + 3 * a[5] + 4 * a[6]);
    }
    const lanes held = gas->holds_density ? *rows(gas->density) : every(0);
    *rows(gas->density) = where(
        held > 0, held, *rows(gas->pressure) * per_t / (PCR_GAS_CONSTANT * amounts[n_species + 1]));
    *rows(gas->heat_capacity) = PCR_GAS_CONSTANT * total_cp;
    *rows(gas->enthalpy) = PCR_GAS_CONSTANT * t * total_h;
    *rows(gas->scratch->heat_capacity_slope) = PCR_GAS_CONSTANT * per_t * total_slope;
}

#endif
