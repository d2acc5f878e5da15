/* Giving the fragments' elements and enthalpy back to the foundation's species. Each amount is
 * multiplied by exp(its atoms · λ), which is the least change in relative entropy and keeps it
 * positive. */
#include "hybrid/run.h"
#include "mechanism/fuel.h"

#include <lapacke.h>

enum { MAX_ITERATIONS = 100 };

/* Newton's equations for λ. Returns the worst imbalance, relative to the sum of the amounts. */
static double assemble(const pcr_runner *self, double *matrix, double *lacking) {
    const pcrem_mechanism *mechanism = self->gas.mechanism;
    const int64_t m = mechanism->elements.count, n = self->gas.n_species;
    memset(matrix, 0, (size_t)(m * m) * sizeof *matrix);
    double worst = 0;
    for (int64_t e = 0; e < m; e++) {
        lacking[e] = 0;
        for (int64_t k = 0; k < n; k++) {
            const double *atoms = mechanism->species[k].atoms;
            lacking[e] += atoms[e] * (self->unburnt[k] - self->state[k]);
            for (int64_t f = 0; atoms[e] != 0 && f < m; f++)
                matrix[e * m + f] += atoms[e] * atoms[f] * self->state[k];
        }
        /* An element may be absent, or occur only in one ratio with another. */
        matrix[e * (m + 1)] = matrix[e * (m + 1)] * (1 + 1e-12) + 1e-30;
        worst = pcr_greater(worst, fabs(lacking[e]) / self->unburnt[n + 1]);
    }
    return worst;
}

static pcrem_status balance_elements(pcr_runner *self) {
    const pcrem_mechanism *mechanism = self->gas.mechanism;
    const int m = (int)mechanism->elements.count;
    double *matrix = PCR_TAKE(&self->arena, double, ((int64_t)m * m)),
           *change = PCR_TAKE(&self->arena, double, m);
    PCR_TRY(pcr_arena_check(&self->arena));
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
        if (assemble(self, matrix, change) < 1e-12)
            return PCREM_OK;
        if (LAPACKE_dposv_work(LAPACK_COL_MAJOR, 'L', m, 1, matrix, m, change, m) != 0)
            break;
        double largest = 0.2;
        for (int e = 0; e < m; e++)
            largest = pcr_greater(largest, fabs(change[e]));
        for (int64_t k = 0; k < self->gas.n_species; k++) {
            double exponent = 0;
            for (int e = 0; e < m; e++)
                exponent += mechanism->species[k].atoms[e] * change[e];
            self->state[k] *= exp(exponent * 0.2 / largest);
        }
    }
    return PCR_FAIL(PCREM_ERR_NUMERIC, "at the handover, the foundation's species cannot hold the "
                                       "mixture's elements");
}

static pcrem_status balance_enthalpy(pcr_runner *self) {
    pcr_gas *gas = &self->gas;
    gas->kernels->thermo(gas, self->unburnt);
    const double enthalpy = *gas->enthalpy;
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
        gas->kernels->thermo(gas, self->state);
        const double change = (enthalpy - *gas->enthalpy) / *gas->heat_capacity;
        self->state[gas->n_species] += change;
        /* The polynomials may jump a little where they meet. */
        if (fabs(change) < (iteration < 10 ? 1e-6 : 0.1))
            return PCREM_OK;
    }
    return PCR_FAIL(PCREM_ERR_NUMERIC,
                    "at the handover, no temperature has the mixture's enthalpy");
}

pcrem_status pcr_hand_over(pcr_runner *self) {
    const pcrem_mechanism *mechanism = self->gas.mechanism;
    const int64_t n = self->gas.n_species;
    for (int64_t k = 0; k < n; k++)
        if (self->state[k] < 0 ||
            (k >= self->hybrid->n_founded && pcr_can_burn(mechanism, mechanism->names, k)))
            self->state[k] = 0;
    PCR_TRY(balance_elements(self));
    self->state[n + 1] = 0;
    for (int64_t k = 0; k < n; k++)
        self->state[n + 1] += self->state[k];
    return balance_enthalpy(self);
}
