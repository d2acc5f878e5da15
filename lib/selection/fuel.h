/* Which species are the fuel. */
#ifndef PCR_SELECTION_FUEL_H
#define PCR_SELECTION_FUEL_H

#include "pcrem/dataset.h"
#include "pcrem/mechanism.h"
#include "selection/species_set.h"

/* Those of the option fuel, or those fed to stirred reactors. Or else the most abundant species
 * that can burn, other than CO, and any that it is blended with. The set is empty if the data has
 * none. The mechanism may be null; if not, `species` are its names. */
pcrem_status pcr_find_fuel(const pcrem_dataset *dataset, const pcrem_mechanism *mechanism,
                           pcr_names species, const pcrem_options *options, pcr_arena *arena,
                           pcr_species_set *fuel);

/* Whether a species takes up oxygen, by its atoms or else its name. An unreadable name does. */
bool pcr_can_burn(const pcrem_mechanism *mechanism, pcr_names species, int64_t index);

/* Each species' greatest mass fraction, or 0 if it has no column. */
pcrem_status pcr_find_peaks(const pcrem_dataset *dataset, pcr_names species,
                            const pcrem_options *options, pcr_arena *arena, double **peaks);

#endif
