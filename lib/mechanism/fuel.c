#include "mechanism/fuel.h"

#include "core/text.h"
#include "dataset/roles.h"
#include "mechanism/mechanism.h"
#include "mechanism/species_name.h"

enum { LONGEST_NAME = 512 };

constexpr double least_share_of_a_blend = 0.02;
constexpr double most_co_per_fuel = 2.4; /* by mass, from pure carbon */

bool pcr_can_burn(const pcrem_mechanism *mechanism, pcr_names species, int64_t index) {
    double demand = 0;
    pcr_composition named;
    if (mechanism)
        for (int64_t e = 0; e < mechanism->elements.count; e++)
            demand += mechanism->species[index].atoms[e] *
                      pcr_oxygen_demand(mechanism->elements.items[e]);
    else if (pcr_read_species_name(species.items[index], &named))
        for (int64_t e = 0; e < PCR_N_ELEMENTS; e++)
            demand += named.atoms[e] * pcr_oxygen_demand(pcr_element_symbol(e));
    else
        return true;
    return demand > 0;
}

typedef struct {
    const pcrem_mechanism *mechanism;
    pcr_names species;
    const double *peaks;
    int64_t chief;
    pcr_share richest, first; /* the rows at the chief's peak, and one of them */
    pcrem_dataset *row;       /* that one, on every rank */
} fuel_search;

static bool is_co(const fuel_search *self, int64_t k) {
    return pcr_equal_ignoring_case(self->species.items[k], "CO");
}

static pcrem_status find_richest_row(fuel_search *self, const pcr_share *data, pcr_arena *arena) {
    const int64_t n_columns = pcr_dataset_names(data->rows).count;
    bool *wanted = PCR_TAKE(arena, bool, n_columns);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t column = 0; column < n_columns; column++)
        wanted[column] = pcr_dataset_role(data->rows, column) == PCR_ROLE_STATE;
    const double peak = self->peaks[self->chief];
    self->richest.team = data->team;
    PCR_TRY(pcrem_dataset_filter(data->rows, self->species.items[self->chief], peak, peak,
                                 &self->richest.rows));
    PCR_TRY(pcr_share_locate(&self->richest));
    PCR_TRY(pcr_share_sample(&self->richest, 1, 0, &self->first));
    return pcr_share_gather(&self->first, wanted, &self->row);
}

/* 0 if there is no such column, or if the peak was of other data and there is no row. */
static pcrem_status read_fraction(const fuel_search *self, const char *name, double *fraction) {
    const int64_t column = pcr_dataset_find(self->row, name);
    *fraction = 0;
    return column < 0 ? PCREM_OK
                      : pcr_dataset_read(self->row, 1, &column, 0, self->first.total, fraction, 1);
}

/* A blend's species peak together. What else is beside them is a product, as in the cell over a
 * pool, unless there is too little water for anything to have burnt. */
static pcrem_status read_blend(const fuel_search *self, pcr_species_set *fuel) {
    const double *peaks = self->peaks, most = peaks[self->chief];
    double water = 0;
    PCR_TRY(read_fraction(self, "H2O", &water));
    for (int64_t k = 0; k < self->species.count; k++) {
        if (peaks[k] <= 0 || !pcr_can_burn(self->mechanism, self->species, k))
            continue;
        double fraction = 0;
        PCR_TRY(read_fraction(self, self->species.items[k], &fraction));
        const bool is_fed = fraction >= 0.95 * peaks[k] || water < 1e-3 * fraction;
        if (k == self->chief || (is_fed && fraction >= least_share_of_a_blend * most) ||
            (is_co(self, k) && peaks[k] > most_co_per_fuel * most))
            fuel->items[fuel->count++] = k;
    }
    return PCREM_OK;
}

/* Stirred reactors may hold little of their fuel, but their data says what was fed. */
static void read_inlet(const pcrem_dataset *dataset, const fuel_search *self,
                       pcr_species_set *fuel) {
    for (int64_t k = 0; k < self->species.count; k++) {
        char name[LONGEST_NAME];
        pcr_format(name, sizeof name, "inlet_%s", self->species.items[k]);
        if (pcr_dataset_find(dataset, name) >= 0 && self->peaks[k] > 0 &&
            pcr_can_burn(self->mechanism, self->species, k))
            fuel->items[fuel->count++] = k;
    }
}

/* In a rich flame CO outweighs the fuel that it came from. */
static int64_t find_chief(const fuel_search *self) {
    int64_t chief = -1;
    for (int64_t k = 0; k < self->species.count; k++)
        if (self->peaks[k] > (chief < 0 ? 0 : self->peaks[chief]) && !is_co(self, k) &&
            pcr_can_burn(self->mechanism, self->species, k))
            chief = k;
    return chief;
}

pcrem_status pcr_find_fuel(const pcr_share *data, const pcrem_mechanism *mechanism,
                           pcr_names species, const double *peaks, pcr_arena *arena,
                           pcr_species_set *fuel) {
    *fuel = (pcr_species_set){.items = PCR_TAKE(arena, int64_t, species.count)};
    PCR_TRY(pcr_arena_check(arena));
    fuel_search self = {.mechanism = mechanism, .species = species, .peaks = peaks};
    read_inlet(data->rows, &self, fuel);
    self.chief = find_chief(&self);
    if (fuel->count > 0 || self.chief < 0)
        return PCREM_OK;
    pcrem_status status = find_richest_row(&self, data, arena);
    if (status == PCREM_OK)
        status = read_blend(&self, fuel);
    pcr_release(self.row);
    pcr_release(self.first.rows);
    pcr_release(self.richest.rows);
    return status;
}
