#include "selection/fuel.h"

#include "core/text.h"
#include "dataset/summary.h"
#include "reactor/mixture.h"
#include "topology/formula.h"

enum { LONGEST_NAME = 512 };

static const double least_share_of_a_blend = 0.02;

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

pcrem_status pcr_find_peaks(const pcrem_dataset *dataset, pcr_names species,
                            const pcrem_options *options, pcr_arena *arena, double **peaks) {
    int64_t *columns = PCR_TAKE(arena, int64_t, species.count), n_columns = 0;
    int64_t *owners = PCR_TAKE(arena, int64_t, species.count);
    pcr_figures *figures = PCR_TAKE(arena, pcr_figures, species.count);
    *peaks = PCR_TAKE(arena, double, species.count);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t k = 0; k < species.count; k++) {
        owners[n_columns] = k;
        columns[n_columns] = pcr_dataset_find(dataset, species.items[k]);
        n_columns += columns[n_columns] >= 0;
    }
    if (n_columns == 0)
        return PCREM_OK;
    pcr_job job;
    pcr_job_begin(&job, options, "surveying");
    pcr_job_cover(&job, 0, 0);
    const pcrem_status status = pcr_dataset_figures(&job, dataset, n_columns, columns, figures);
    pcr_job_end(&job);
    for (int64_t i = 0; i < n_columns; i++)
        (*peaks)[owners[i]] = figures[i].maximum;
    return status;
}

/* From the first row; 0 if there is no such column. */
static pcrem_status read_fraction(const pcrem_dataset *rows, const char *name, double *fraction) {
    const int64_t column = pcr_dataset_find(rows, name);
    *fraction = 0;
    return column < 0 ? PCREM_OK : pcr_dataset_read(rows, 1, &column, 0, 1, fraction, 1);
}

/* A blend's species peak together. What else is beside them is a product, as in the cell over a
 * pool, unless there is too little water for anything to have burnt. */
static pcrem_status read_blend(const pcrem_dataset *richest, const pcrem_mechanism *mechanism,
                               pcr_names species, const double *peaks, int64_t chief,
                               pcr_species_set *fuel) {
    double water = 0;
    PCR_TRY(read_fraction(richest, "H2O", &water));
    for (int64_t k = 0; k < species.count; k++) {
        double fraction = 0;
        PCR_TRY(read_fraction(richest, species.items[k], &fraction));
        const bool is_fed = fraction >= 0.95 * peaks[k] || water < 1e-3 * fraction;
        if (is_fed && fraction >= least_share_of_a_blend * peaks[chief] &&
            pcr_can_burn(mechanism, species, k))
            fuel->items[fuel->count++] = k;
    }
    return PCREM_OK;
}

/* Leaves room for every species. */
static pcrem_status read_named(const pcrem_options *options, pcr_names species, pcr_arena *arena,
                               pcr_species_set *fuel) {
    pcr_terms moles;
    PCR_TRY(pcr_mixture_read(species, options, PCR_OPTION_FUEL, arena, &moles));
    *fuel = (pcr_species_set){.items = PCR_TAKE(arena, int64_t, species.count)};
    PCR_TRY(pcr_arena_check(arena));
    for (; fuel->count < moles.count; fuel->count++)
        fuel->items[fuel->count] = moles.items[fuel->count].species;
    return PCREM_OK;
}

/* Stirred reactors may hold little of their fuel, but their data says what was fed. */
static void read_inlet(const pcrem_dataset *dataset, const pcrem_mechanism *mechanism,
                       pcr_names species, pcr_species_set *fuel) {
    for (int64_t k = 0; k < species.count; k++) {
        char name[LONGEST_NAME];
        pcr_format(name, sizeof name, "inlet_%s", species.items[k]);
        if (pcr_dataset_find(dataset, name) >= 0 && pcr_can_burn(mechanism, species, k))
            fuel->items[fuel->count++] = k;
    }
}

pcrem_status pcr_find_fuel(const pcrem_dataset *dataset, const pcrem_mechanism *mechanism,
                           pcr_names species, const pcrem_options *options, pcr_arena *arena,
                           pcr_species_set *fuel) {
    PCR_TRY(read_named(options, species, arena, fuel));
    if (fuel->count > 0)
        return PCREM_OK;
    read_inlet(dataset, mechanism, species, fuel);
    if (fuel->count > 0)
        return PCREM_OK;
    double *peaks = NULL;
    PCR_TRY(pcr_find_peaks(dataset, species, options, arena, &peaks));
    /* In a rich flame CO outweighs the fuel that it came from. */
    int64_t chief = -1;
    for (int64_t k = 0; k < species.count; k++)
        if (peaks[k] > (chief < 0 ? 0 : peaks[chief]) && pcr_can_burn(mechanism, species, k) &&
            !pcr_equal_ignoring_case(species.items[k], "CO"))
            chief = k;
    if (chief < 0)
        return PCREM_OK;
    pcrem_dataset *richest = NULL;
    PCR_TRY(
        pcrem_dataset_filter(dataset, species.items[chief], peaks[chief], peaks[chief], &richest));
    const pcrem_status status = read_blend(richest, mechanism, species, peaks, chief, fuel);
    pcr_release(richest);
    return status;
}
