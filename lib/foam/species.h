/* What a case's thermophysical dictionary says of its species. */
#ifndef PCR_FOAM_SPECIES_H
#define PCR_FOAM_SPECIES_H

#include "foam/tree.h"

typedef struct {
    pcr_names names;   /* none if they are in a Chemkin file */
    const char *inert; /* may be empty */
} pcr_foam_species;

/* Results can be read without the dictionary, so one that is missing or wrong says nothing. */
pcrem_status pcr_foam_species_read(const pcr_foam_layout *whole, pcr_arena *arena,
                                   pcr_foam_species *species);

#endif
