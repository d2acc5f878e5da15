#include "kinetics/scratch.h"

#include <string.h>

PCR_DECLARE_KERNELS(pcr_gas_kernels, pcr_gas_wide);
PCR_DECLARE_KERNELS(pcr_gas_kernels, pcr_gas_single);

/* Padded, since exponentials are taken in whole vectors whatever the width. */
static double *take(pcr_arena *arena, const pcr_gas *gas, int64_t n_rows) {
    return PCR_TAKE(arena, double, n_rows * gas->width + PCR_MAX_LANES);
}

static void take_for_rates(pcr_arena *arena, pcr_gas *gas) {
    const pcr_rate_tables *tables = gas->tables;
    pcr_gas_scratch *scratch = gas->scratch;
    const int64_t n_species = gas->n_species;
    gas->pressure = take(arena, gas, 1);
    gas->heat_capacities = take(arena, gas, n_species);
    gas->enthalpies = take(arena, gas, n_species);
    gas->entropies = take(arena, gas, n_species);
    gas->density = take(arena, gas, 1);
    gas->heat_capacity = take(arena, gas, 1);
    gas->enthalpy = take(arena, gas, 1);
    gas->progress = take(arena, gas, tables->n_reactions);
    scratch->basis = take(arena, gas, PCR_POTENTIALS + n_species);
    scratch->exponentials = take(arena, gas, tables->n_exponentials);
    scratch->concentrations =
        take(arena, gas, n_species + PCR_POWER_PRODUCTS + tables->n_power_products);
    scratch->colliders = take(arena, gas, 1 + pcr_collider_count(tables));
    scratch->multipliers = take(arena, gas, pcr_multiplier_count(tables));
    scratch->falloff_arguments = take(arena, gas, 2 * tables->n_falloffs);
    scratch->falloff_logs = take(arena, gas, 2 * tables->n_falloffs);
    scratch->blends = take(arena, gas, tables->n_falloffs);
    scratch->production = take(arena, gas, n_species);
    scratch->heat_capacity_slope = take(arena, gas, 1);
    scratch->exponents = take(arena, gas, tables->n_exponentials);
}

static void take_for_jacobian(pcr_arena *arena, pcr_gas *gas) {
    const pcr_rate_tables *tables = gas->tables;
    pcr_gas_scratch *scratch = gas->scratch;
    gas->least_pivot = take(arena, gas, 1);
    scratch->basis_slopes = take(arena, gas, PCR_POTENTIALS + gas->n_species);
    scratch->exponent_slopes = take(arena, gas, tables->n_exponentials);
    scratch->multiplier_slopes = take(arena, gas, pcr_multiplier_count(tables));
    scratch->multipliers_by_collider = take(arena, gas, 1 + pcr_collider_count(tables));
    scratch->partials = take(arena, gas, gas->plan->n_partials);
    scratch->jacobian = take(arena, gas, gas->plan->pattern.n_entries);
    scratch->factors = take(arena, gas, gas->plan->pattern.n_entries);
    scratch->work = take(arena, gas, gas->n_variables);
    scratch->heats = take(arena, gas, gas->n_species);
}

pcrem_status pcr_gas_prepare(pcr_gas *gas, pcr_arena *arena, const pcr_rate_tables *tables,
                             const pcr_jacobian_plan *plan, pcr_simd_level level, bool wide) {
    const pcr_gas_kernels *kernels =
        wide ? PCR_KERNELS_AT(pcr_gas_wide, level) : PCR_KERNELS_AT(pcr_gas_single, level);
    *gas = (pcr_gas){.kernels = kernels,
                     .mechanism = tables->mechanism,
                     .tables = tables,
                     .plan = plan,
                     .level = level,
                     .width = kernels->width,
                     .n_species = tables->n_species,
                     .n_variables = tables->n_species + 2,
                     .scratch = PCR_TAKE(arena, pcr_gas_scratch, 1)};
    PCR_TRY(pcr_arena_check(arena));
    take_for_rates(arena, gas);
    if (plan)
        take_for_jacobian(arena, gas);
    return pcr_arena_check(arena);
}

void pcr_gas_prescribe(pcr_gas *gas, int64_t variable) {
    const size_t size = (size_t)gas->width * sizeof(double);
    const pcr_pattern_row row = gas->plan->pattern.rows[variable];
    memset(gas->scratch->jacobian + row.start * gas->width, 0,
           (size_t)(row.end - row.start) * size);
    if (variable == gas->n_species) /* T also follows the species through their heats */
        memset(gas->scratch->heats, 0, (size_t)gas->n_species * size);
}
