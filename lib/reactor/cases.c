#include "reactor/cases.h"

#include "core/formula.h"
#include "core/numbers.h"
#include "core/table.h"
#include "core/text.h"
#include "reactor/mixture.h"

#include <inttypes.h>
#include <math.h>

static pcrem_status read_stream(const pcrem_mechanism *mechanism, const pcrem_options *options,
                                pcr_option option, pcr_arena *arena, pcr_terms *moles) {
    PCR_TRY(pcr_mixture_read(mechanism->names, options, option, arena, moles));
    if (moles->count == 0)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "option %s must name a species",
                        pcr_option_key(option));
    return PCREM_OK;
}

/* The atoms of oxygen that a mixture lacks to burn to CO2, H2O and SO2. */
static double oxygen_demand(const pcrem_mechanism *mechanism, pcr_terms moles) {
    double demand = 0;
    for (int64_t e = 0; e < mechanism->elements.count; e++)
        for (int64_t i = 0; i < moles.count; i++)
            demand += pcr_oxygen_demand(mechanism->elements.items[e]) * moles.items[i].value *
                      mechanism->species[moles.items[i].species].atoms[e];
    return demand;
}

typedef struct {
    int64_t count;
    double *values;
} number_list;

typedef struct {
    const pcrem_mechanism *mechanism;
    pcr_terms fuel, oxidizer;
    double fuel_per_phi;
    number_list phis, pressures, temperatures, taus;
} sweep;

static pcrem_status read_streams(sweep *self, const pcrem_options *options, pcr_arena *arena) {
    const pcrem_mechanism *mechanism = self->mechanism;
    PCR_TRY(read_stream(mechanism, options, PCR_OPTION_FUEL, arena, &self->fuel));
    PCR_TRY(read_stream(mechanism, options, PCR_OPTION_OXIDIZER, arena, &self->oxidizer));
    const double demand = oxygen_demand(mechanism, self->fuel),
                 supply = -oxygen_demand(mechanism, self->oxidizer);
    if (demand < 1e-30)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "option fuel: '%s' needs no oxygen to burn",
                        pcr_option_text(options, PCR_OPTION_FUEL));
    if (supply < 1e-30)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "option oxidizer: '%s' has no oxygen to give",
                        pcr_option_text(options, PCR_OPTION_OXIDIZER));
    self->fuel_per_phi = supply / demand;
    return PCREM_OK;
}

static pcrem_status read_lists(sweep *self, const pcrem_options *options, bool stirred,
                               pcr_arena *arena) {
    if (!pcr_option_is_set(options, PCR_OPTION_TEMPERATURES))
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "reactors need the option temperatures, in K");
    if (stirred && !pcr_option_is_set(options, PCR_OPTION_TAU))
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "stirred reactors need the option tau, in s");
    const pcr_option keys[] = {PCR_OPTION_PHI, PCR_OPTION_PRESSURES, PCR_OPTION_TEMPERATURES,
                               PCR_OPTION_TAU};
    number_list *lists[] = {&self->phis, &self->pressures, &self->temperatures, &self->taus};
    for (int i = 0; i < 3 + stirred; i++)
        PCR_TRY(pcr_option_numbers(options, keys[i], arena, &lists[i]->count, &lists[i]->values));
    return PCREM_OK;
}

static pcrem_status mix(const sweep *self, double phi, pcr_arena *arena, pcr_terms *fractions) {
    *fractions = (pcr_terms){0, PCR_TAKE(arena, pcr_term, self->fuel.count + self->oxidizer.count)};
    PCR_TRY(pcr_arena_check(arena));
    const pcr_terms streams[] = {self->fuel, self->oxidizer};
    const double shares[] = {phi * self->fuel_per_phi, 1};
    double total = 0;
    for (int s = 0; s < 2; s++)
        for (int64_t i = 0; i < streams[s].count; i++) {
            const pcr_term term = streams[s].items[i];
            const double mass =
                shares[s] * term.value * self->mechanism->species[term.species].molar_mass;
            pcr_terms_add(fractions, term.species, mass);
            total += mass;
        }
    for (int64_t i = 0; i < fractions->count; i++)
        fractions->items[i].value /= total;
    return PCREM_OK;
}

static pcrem_status add_cases(const sweep *self, number_list taus, pcr_arena *arena,
                              pcr_cases *cases) {
    for (int64_t f = 0; f < self->phis.count; f++) {
        pcr_terms fractions;
        PCR_TRY(mix(self, self->phis.values[f], arena, &fractions));
        for (int64_t p = 0; p < self->pressures.count; p++)
            for (int64_t t = 0; t < self->temperatures.count; t++)
                for (int64_t r = 0; r < taus.count; r++, cases->count++)
                    cases->items[cases->count] =
                        (pcr_case){.number = cases->count,
                                   .temperature = self->temperatures.values[t],
                                   .pressure = self->pressures.values[p],
                                   .phi = self->phis.values[f],
                                   .residence_time = taus.values[r],
                                   .fractions = fractions};
    }
    return PCREM_OK;
}

pcrem_status pcr_cases_sweep(const pcrem_mechanism *mechanism, const pcrem_options *options,
                             bool ignition, bool stirred, pcr_arena *arena, pcr_cases *cases) {
    sweep self = {.mechanism = mechanism};
    PCR_TRY(read_streams(&self, options, arena));
    PCR_TRY(read_lists(&self, options, stirred, arena));
    const int64_t count = self.phis.count * self.pressures.count * self.temperatures.count *
                          (ignition + self.taus.count);
    if (count > PCR_MAX_CASES)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "the sweep has %" PRId64 " cases; the limit is %d",
                        count, PCR_MAX_CASES);
    *cases = (pcr_cases){0, PCR_TAKE(arena, pcr_case, count)};
    PCR_TRY(pcr_arena_check(arena));
    if (ignition)
        PCR_TRY(add_cases(&self, (number_list){1, (double[]){0}}, arena, cases));
    return stirred ? add_cases(&self, self.taus, arena, cases) : PCREM_OK;
}

void pcr_case_state(const pcr_case *conditions, const pcrem_mechanism *mechanism, double *state) {
    const int64_t n = mechanism->names.count;
    for (int64_t i = 0; i < conditions->fractions.count; i++) {
        const pcr_term term = conditions->fractions.items[i];
        state[term.species] = term.value / mechanism->species[term.species].molar_mass;
        state[n + 1] += state[term.species];
    }
    state[n] = conditions->temperature;
}

pcrem_table *pcr_case_table_new(void) {
    static const char *const columns[] = {"case", "reactor", "T0", "p", "phi", "tau", "status"};
    pcrem_table *table = pcr_table_new("", "");
    for (int64_t i = 0; i < PCR_COUNT(columns); i++)
        pcr_table_add_column(table, columns[i], i == 1 || i == PCR_COUNT(columns) - 1);
    return table;
}

void pcr_case_table_add(pcrem_table *table, const pcr_case *conditions, pcr_fate fate) {
    static const char *const fates[] = {"failed", "ignited", "unignited", "burning",
                                        "extinguished"};
    const bool stirred = pcr_case_is_stirred(conditions);
    pcr_table_add_number(table, (double)conditions->number);
    pcr_table_add_text(table, stirred ? "psr" : "ignition");
    pcr_table_add_number(table, conditions->temperature);
    pcr_table_add_number(table, conditions->pressure);
    pcr_table_add_number(table, conditions->phi);
    pcr_table_add_number(table, stirred ? conditions->residence_time : NAN);
    pcr_table_add_text(table, fates[fate]);
}
