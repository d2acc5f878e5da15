/* The largest threshold at which each species survives a graph method, in one pass over the data.
 */
#ifndef PCR_SELECTION_SURVIVAL_H
#define PCR_SELECTION_SURVIVAL_H

#include "core/job.h"
#include "mechanism/species_set.h"
#include "pcrem/dataset.h"
#include "pcrem/mechanism.h"

typedef enum { PCR_DRG, PCR_DRGEP, PCR_PFA } pcr_relation;

typedef struct {
    const pcrem_dataset *dataset; /* with T, p and every species that reacts */
    const pcrem_mechanism *mechanism;
    const pcrem_options *options; /* for least_rate, and those of GPS */
    pcr_species_sets targets;
    double least; /* thresholds below this are of no interest, and come out as 0; may be 0 */
    int64_t *n_rows_used; /* may be null, or gets for each set the rows not passed over */
} pcr_graph_query;

/* Species k is kept for set s at every threshold up to survival[s * n_species + k], unless that is
 * 0. Targets get 1, or infinity under PFA, whose coefficients can exceed 1.
 * PCREM_ERR_DATA if the targets of a set react in no row. */
pcrem_status pcr_find_survival(const pcr_job *job, const pcr_graph_query *query,
                               pcr_relation relation, double *survival);

/* The same for Global Pathway Selection, which keeps a species at every alpha below its value.
 * Pathways run from the fuel to the other targets; both get infinity. */
pcrem_status pcr_find_pathway_survival(const pcr_job *job, const pcr_graph_query *query,
                                       pcr_species_set fuel, double *survival);

#endif
