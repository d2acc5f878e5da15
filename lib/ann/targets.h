/* Which targets an ensemble gets, and what their names mean. */
#ifndef PCR_ANN_TARGETS_H
#define PCR_ANN_TARGETS_H

#include "ann/ensemble.h"

/* Give the ensemble all the targets that the data and options call for, with empty ranges. */
pcrem_status pcr_targets_choose(pcrem_ensemble *ensemble, const pcrem_dataset *dataset,
                                const pcrem_options *options, pcr_arena *scratch);

/* Give it the named targets, telling their kinds from the names. */
pcrem_status pcr_targets_adopt(pcrem_ensemble *ensemble, const pcrem_dataset *dataset,
                               pcr_names names);

/* Read "S_PC<i>" or "D_PC<i>_PC<j>", giving indices from 0. */
bool pcr_is_pc_source(const char *name, int64_t n_pcs, int64_t *pc);
bool pcr_is_pc_diffusion(const char *name, int64_t n_pcs, int64_t *row, int64_t *column);

/* Find the column <prefix><variable> of each variable. A constant variable needs none, and gets its
 * own column, which its zero loadings cancel. */
pcrem_status pcr_partner_columns(const pcrem_pca *pca, const pcrem_dataset *dataset,
                                 const char *prefix, pcr_arena *scratch, int64_t *columns);

#endif
