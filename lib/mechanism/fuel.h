/* Which species are the fuel. */
#ifndef PCR_MECHANISM_FUEL_H
#define PCR_MECHANISM_FUEL_H

#include "dataset/share.h"
#include "mechanism/species_set.h"
#include "pcrem/mechanism.h"

/* Those fed to stirred reactors. Or else the most abundant species that can burn, unless that is CO
 * made from another, and any that it is blended with. The set is empty if the data has none. The
 * mechanism may be null; if not, `species` are its names. Each one's peak is its greatest mass
 * fraction, or 0 to rule it out. Collective. */
pcrem_status pcr_find_fuel(const pcr_share *data, const pcrem_mechanism *mechanism,
                           pcr_names species, const double *peaks, pcr_arena *arena,
                           pcr_species_set *fuel);

/* Whether a species takes up oxygen, by its atoms or else its name. An unreadable name does. */
bool pcr_can_burn(const pcrem_mechanism *mechanism, pcr_names species, int64_t index);

#endif
