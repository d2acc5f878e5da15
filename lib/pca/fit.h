/* Fitting a basis. */
#ifndef PCR_PCA_FIT_H
#define PCR_PCA_FIT_H

#include "core/parcel.h"
#include "pca/pca.h"

/* As pcrem_pca_fit(), for some of a basis's variables. Species are damped as they were there, and
 * the option pcs is lowered to the number of variables that vary. */
pcrem_status pcr_pca_refit(const pcrem_pca *parent, const pcrem_dataset *dataset,
                           const pcrem_options *options, pcrem_pca **pca);

/* The contents of a pcrem_pca. */
void pcr_pca_contents(void *pca, pcr_parcel *parcel);

#endif
