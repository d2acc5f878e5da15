/* A Rosenbrock step in each lane, with its own length. */
#ifndef PCR_KINETICS_KERNELS_STEP_H
#define PCR_KINETICS_KERNELS_STEP_H

#include "kinetics/kernels_jacobian.h"
#include "kinetics/kernels_lu.h"
#include "kinetics/stepper.h"

/* RODAS3 (Sandu et al., 1997): L-stable, stiffly accurate, and of order 3 with an estimate of order
 * 2. Stage i solves (I / (gamma h) - J) u_i = f(y + Σ a_ij u_j) + Σ c_ij u_j / h. The result is
 * y + Σ m_i u_i, and the last stage is its error. The first two stages share their f. */
static const struct {
    double gamma, a[PCR_STAGES][PCR_STAGES], c[PCR_STAGES][PCR_STAGES], m[PCR_STAGES];
} method = {.gamma = 0.5,
            .a = {{0}, {0}, {2, 0}, {2, 0, 1}},
            .c = {{0}, {4}, {1, -1}, {1, -1, -8 / 3.}},
            .m = {2, 0, 1, 1}};

INLINE lanes weigh_stages(const pcr_stepper *stepper, const double *weights, int count, int64_t k) {
    lanes total = every(0);
    for (int j = 0; j < count; j++)
        total += weights[j] * rows(stepper->stages[j])[k];
    return total;
}

static void find_stages(pcr_gas *gas, const pcr_stepper *stepper) {
    const lanes per_step = 1 / *rows(stepper->step), shift = per_step * (1 / method.gamma);
    factor(gas, (const double *)&shift);
    for (int i = 0; i < PCR_STAGES; i++) {
        if (i >= 2) {
            for (int64_t k = 0; k < gas->n_variables; k++)
                rows(stepper->trial)[k] =
                    rows(stepper->state)[k] + weigh_stages(stepper, method.a[i], i, k);
            derive(gas, stepper->trial, stepper->derivative);
        }
        for (int64_t k = 0; k < gas->n_variables; k++)
            rows(stepper->stages[i])[k] =
                rows(stepper->derivative)[k] + per_step * weigh_stages(stepper, method.c[i], i, k);
        solve(gas, stepper->stages[i]);
    }
}

/* Put the result in the trial tile, and return its worst error. A fall below zero is an error too.
 * T needs no test, since it is then found from the enthalpy. */
static lanes finish_step(pcr_gas *gas, const pcr_stepper *stepper) {
    const int64_t n_species = gas->n_species;
    const lanes *state = rows(stepper->state);
    lanes *trial = rows(stepper->trial), worst = every(0), total = every(0);
    for (int64_t k = 0; k <= n_species; k++)
        trial[k] = state[k] + weigh_stages(stepper, method.m, PCR_STAGES, k);
    for (int64_t k = 0; k < n_species; k++) {
        const lanes error = size_of(rows(stepper->stages[PCR_STAGES - 1])[k]);
        const lanes fall = at_most(state[k], 0) - trial[k];
        const lanes allowed = stepper->atol * gas->tables->per_molar_masses[k] +
                              stepper->rtol * at_least(larger(state[k], trial[k]), 0);
        worst = larger(worst, larger(error, fall) / allowed);
        total += trial[k];
    }
    trial[n_species + 1] = total;

    thermo(gas, stepper->trial);
    const lanes warming =
        (*rows(stepper->enthalpy) - *rows(gas->enthalpy)) / *rows(gas->heat_capacity);
    trial[n_species] += warming;
    /* An implicit step damps a mode that grows faster than it can follow, such as the radicals
     * before ignition, and the estimate above would not tell. This also catches NaN. */
    const lane_mask sound =
        both(*rows(gas->least_pivot) > 0,
             size_of(warming) < 0.1 * smaller(state[n_species], trial[n_species]));
    return where(sound, worst, at_least(worst, 100));
}

static void step(pcr_gas *gas, const pcr_stepper *stepper) {
    lanes *state = rows(stepper->state), *enthalpy = rows(stepper->enthalpy);
    derive(gas, stepper->state, stepper->derivative);
    *enthalpy = where(*enthalpy > -INFINITY, *enthalpy, *rows(gas->enthalpy));
    linearize(gas, stepper->state, stepper->derivative);
    find_stages(gas, stepper);
    const lanes error = *rows(stepper->error) = finish_step(gas, stepper);
    for (int64_t k = 0; k < gas->n_variables; k++)
        state[k] = where(error <= 1, rows(stepper->trial)[k], state[k]);
}

#define GAS_KERNELS {WIDTH, admit, thermo, derive, linearize, factor, solve, step}

#endif
