/* The elements of a species, guessed from its name. */
#ifndef PCR_MECHANISM_SPECIES_NAME_H
#define PCR_MECHANISM_SPECIES_NAME_H

#include "core/formula.h"

/* Read a formula without the marks of isomers and states, as in nC7H16, T-CH2 or C5H5O(1,3). */
bool pcr_read_species_name(const char *name, pcr_composition *composition);

#endif
