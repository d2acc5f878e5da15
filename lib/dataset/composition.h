/* What follows from a whole composition, with molar masses from the species' names. */
#ifndef PCR_DATASET_COMPOSITION_H
#define PCR_DATASET_COMPOSITION_H

#include "dataset/dataset.h"

typedef struct {
    pcr_names species;
    const int64_t *columns; /* of their fractions */
} pcr_mixture;

/* Each adds columns as pcr_dataset_derive() does. PCREM_ERR_DATA says which name gives no molar
 * mass, or that the first rows' fractions do not sum to 1; reading says so for later rows. */

/* From mole fractions, the mass fractions of those species that have no column yet. */
pcrem_status pcr_derive_mass_fractions(const pcrem_dataset *dataset, pcr_mixture mixture,
                                       pcrem_dataset **view);

/* From mass fractions and two more columns, p by the ideal gas law. */
pcrem_status pcr_derive_pressure(const pcrem_dataset *dataset, pcr_mixture mixture,
                                 int64_t temperature, int64_t density, pcrem_dataset **view);

#endif
