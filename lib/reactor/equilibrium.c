/* Gibbs energy is minimised by Gordon and McBride's damped Newton iteration (NASA RP-1311), whose
 * unknowns are a potential for each element and the changes in ln N and ln T. */
#include "reactor/equilibrium.h"

#include "core/numbers.h"

#include <lapacke.h>
#include <math.h>

enum { MAX_ITERATIONS = 500 };

typedef struct {
    pcr_gas *gas;
    double *state;
    int64_t n_elements, n_unknowns, n_members;
    int64_t *elements; /* those present */
    int64_t *members;  /* the species made of them alone */
    double *totals;    /* of each element present */
    double enthalpy;
    double *logs, *changes; /* of each member's amount */
    double *gradient;       /* of one member's ln n with the unknowns */
    double *matrix, *unknowns;
    lapack_int *pivots;
} problem;

static void list_members(problem *self, bool *absent) {
    const pcrem_mechanism *mechanism = self->gas->mechanism;
    for (int64_t e = 0; e < mechanism->elements.count; e++) {
        double total = 0;
        for (int64_t k = 0; k < mechanism->names.count; k++)
            total += self->state[k] * mechanism->species[k].atoms[e];
        absent[e] = total <= 0;
        self->elements[self->n_elements] = e;
        self->totals[self->n_elements] = total;
        self->n_elements += !absent[e];
    }
    self->n_unknowns = self->n_elements + 2;
    for (int64_t k = 0; k < mechanism->names.count; k++) {
        bool possible = true;
        for (int64_t e = 0; e < mechanism->elements.count; e++)
            possible &= !absent[e] || mechanism->species[k].atoms[e] == 0;
        self->state[k] = 0;
        if (possible)
            self->members[self->n_members++] = k;
    }
}

static void find_gradient(const problem *self, int64_t species) {
    for (int64_t e = 0; e < self->n_elements; e++)
        self->gradient[e] = self->gas->mechanism->species[species].atoms[self->elements[e]];
    self->gradient[self->n_elements] = 1;
    self->gradient[self->n_elements + 1] = self->gas->enthalpies[species];
}

/* Leaves minus each member's chemical potential, over RT, in changes. */
static void assemble(const problem *self) {
    const pcr_gas *gas = self->gas;
    const int64_t n = self->n_unknowns, by_sum = n - 2, by_temperature = n - 1;
    const double temperature = self->state[gas->n_species], sum = self->state[gas->n_species + 1],
                 log_scale = log(*gas->pressure / PCR_ATMOSPHERE / sum);
    memset(self->matrix, 0, (size_t)(n * n) * sizeof(double));
    memcpy(self->unknowns, self->totals, (size_t)self->n_elements * sizeof(double));
    self->unknowns[by_sum] = sum;
    self->unknowns[by_temperature] = self->enthalpy / (PCR_GAS_CONSTANT * temperature);
    for (int64_t m = 0; m < self->n_members; m++) {
        const int64_t k = self->members[m];
        const double amount = self->state[k];
        self->changes[m] = gas->entropies[k] - gas->enthalpies[k] - self->logs[m] - log_scale;
        find_gradient(self, k);
        for (int64_t i = 0; i < n; i++) {
            self->unknowns[i] -= amount * self->gradient[i] * (1 + self->changes[m]);
            for (int64_t j = 0; j < n; j++)
                self->matrix[i * n + j] += amount * self->gradient[i] * self->gradient[j];
        }
        self->matrix[by_temperature * (n + 1)] += amount * gas->heat_capacities[k];
    }
    self->matrix[by_sum * (n + 1)] -= sum;
    /* Elements that occur only in one ratio would make the matrix singular. */
    for (int64_t e = 0; e < self->n_elements; e++)
        self->matrix[e * (n + 1)] *= 1 + 1e-14;
}

/* The share of Newton's step that is safe. *error is the size of the whole step. */
static double find_changes(const problem *self, double *error) {
    const double trace = log(1e-8), trace_limit = log(1e-4);
    const double sum = self->state[self->gas->n_species + 1], log_sum = log(sum),
                 sum_change = self->unknowns[self->n_elements];
    *error = pcr_greater(fabs(sum_change), fabs(self->unknowns[self->n_elements + 1]));
    double share = 0.4 / pcr_greater(*error, 0.4);
    for (int64_t m = 0; m < self->n_members; m++) {
        find_gradient(self, self->members[m]);
        for (int64_t i = 0; i < self->n_unknowns; i++)
            self->changes[m] += self->gradient[i] * self->unknowns[i];
        const double change = self->changes[m], log_fraction = self->logs[m] - log_sum;
        if (log_fraction > trace && change > 2)
            share = pcr_lesser(share, 2 / change);
        else if (log_fraction <= trace && change > sum_change)
            share = pcr_lesser(share, (trace_limit - log_fraction) / (change - sum_change));
        const double larger = exp(pcr_lesser(log_fraction + pcr_greater(change, 0), 0));
        *error = pcr_greater(*error, larger * fabs(change));
    }
    return share;
}

static pcrem_status iterate(problem *self) {
    pcr_gas *gas = self->gas;
    double *temperature = &self->state[gas->n_species], *sum = temperature + 1;
    const lapack_int n = (lapack_int)self->n_unknowns;
    *temperature = 2000;
    for (int64_t m = 0; m < self->n_members; m++) {
        self->state[self->members[m]] = *sum / (double)self->n_members;
        self->logs[m] = log(self->state[self->members[m]]);
    }
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
        gas->kernels->thermo(gas, self->state);
        assemble(self);
        if (LAPACKE_dgesv_work(LAPACK_COL_MAJOR, n, 1, self->matrix, n, self->pivots,
                               self->unknowns, n) != 0 ||
            !pcr_is_finite(self->unknowns[0]))
            break;
        double error = 0;
        const double share = find_changes(self, &error);
        for (int64_t m = 0; m < self->n_members; m++) {
            self->logs[m] += share * self->changes[m];
            self->state[self->members[m]] = self->logs[m] > -300 ? exp(self->logs[m]) : 0;
        }
        *sum *= exp(share * self->unknowns[n - 2]);
        *temperature *= exp(share * self->unknowns[n - 1]);
        if (error < 1e-9)
            return PCREM_OK;
    }
    return PCR_FAIL(PCREM_ERR_NUMERIC, "the mixture's equilibrium was not found");
}

pcrem_status pcr_equilibrate(pcr_gas *gas, double *state) {
    const int64_t n_species = gas->n_species, n = gas->mechanism->elements.count + 2;
    gas->kernels->thermo(gas, state);
    pcr_arena arena = {};
    problem self = {.gas = gas,
                    .state = state,
                    .elements = PCR_TAKE(&arena, int64_t, n),
                    .members = PCR_TAKE(&arena, int64_t, n_species),
                    .totals = PCR_TAKE(&arena, double, n),
                    .enthalpy = *gas->enthalpy,
                    .logs = PCR_TAKE(&arena, double, n_species),
                    .changes = PCR_TAKE(&arena, double, n_species),
                    .gradient = PCR_TAKE(&arena, double, n),
                    .matrix = PCR_TAKE(&arena, double, (n * n)),
                    .unknowns = PCR_TAKE(&arena, double, n),
                    .pivots = PCR_TAKE(&arena, lapack_int, n)};
    bool *absent = PCR_TAKE(&arena, bool, n);
    pcrem_status status = pcr_arena_check(&arena);
    if (status == PCREM_OK) {
        list_members(&self, absent);
        status = iterate(&self);
    }
    pcr_arena_free(&arena);
    return status;
}
