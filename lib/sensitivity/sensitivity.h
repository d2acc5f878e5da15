/* A matrix of sensitivities and its ranking. */
#ifndef PCR_SENSITIVITY_SENSITIVITY_H
#define PCR_SENSITIVITY_SENSITIVITY_H

#include "mechanism/species_set.h"
#include "pca/pca.h"
#include "pcrem/sensitivity.h"

struct pcrem_sensitivity {
    pcr_object object;
    pcrem_pca *pca; /* names the variables */
    pcr_names targets;
    double *matrix;       /* targets × variables */
    double *importance;   /* per variable; sums to 1, unless all are 0 */
    int64_t *ranking;     /* variables, best first */
    pcr_species_set fuel; /* the variables that the data shows to be its fuel */
};

/* A sensitivity with a zeroed matrix. Fill that, then rank it with a weight per target. */
pcrem_status pcr_sensitivity_allocate(const pcrem_pca *pca, pcr_names targets,
                                      pcrem_sensitivity **sensitivity);
void pcr_sensitivity_rank(pcrem_sensitivity *sensitivity, const double *weights);

#endif
