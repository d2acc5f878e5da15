/* Finding one mechanism's species in another, whatever they are called there. */
#ifndef PCR_SELECTION_FOUNDATION_H
#define PCR_SELECTION_FOUNDATION_H

#include "core/options.h"
#include "pcrem/mechanism.h"

/* The mechanism of the options foundation and foundation_thermo, or null if there is none. */
pcrem_status pcr_load_foundation(const pcrem_options *options, pcrem_mechanism **foundation);

/* For each species of the detailed mechanism, the foundation's with the same atoms and nearly the
 * same enthalpy and entropy, or -1. No two get the same one. */
pcrem_status pcr_match_species(const pcrem_mechanism *detailed, const pcrem_mechanism *foundation,
                               int64_t *partners);

#endif
