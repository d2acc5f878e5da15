/* What a column's name says that it holds. */
#ifndef PCR_DATASET_ROLES_H
#define PCR_DATASET_ROLES_H

#include "core/names.h"
#include "pcrem/dataset.h"

typedef enum {
    PCR_ROLE_STATE,
    PCR_ROLE_SOURCE,
    PCR_ROLE_DIFFUSIVITY,
    PCR_ROLE_COORDINATE,
    PCR_ROLE_OTHER
} pcr_role;

pcr_role pcr_dataset_role(const pcrem_dataset *dataset, int64_t column);

/* The column of a variable's source, or -1. */
int64_t pcr_find_source(const pcrem_dataset *dataset, const char *name);

/* Whether a column of this name would have a role, so that text in it is a fault and no remark. */
bool pcr_name_needs_numbers(const char *name);

/* The species of the modified Millán-Merino mechanism. */
pcr_names pcr_mm17_species(void);

/* The state's columns: those of the option variables in its order, or else T and every species in
 * the dataset's; either way without those of the options extra and retrieve. */
pcrem_status pcr_dataset_state(const pcrem_dataset *dataset, const pcrem_options *options,
                               pcr_arena *arena, int64_t *count, int64_t **columns);

#endif
