/* What can be told from the spelling of columns' names. */
#ifndef PCR_DATASET_NAMING_H
#define PCR_DATASET_NAMING_H

#include "core/names.h"

/* See pcr_dataset_find(). */
int64_t pcr_find_column(pcr_names columns, const char *name);

/* PCREM_ERR_DATA, with the nearest name and the way to rename a column. */
pcrem_status pcr_fail_missing_column(const char *label, pcr_names columns, const char *name);

/* Whether a name is one that solvers and exporters give to something other than a species. The
 * other columns decide for a name such as h: enthalpy beside H2, but an atom beside h2. */
bool pcr_is_field_name(pcr_names columns, const char *name);

/* Whether a name is spelt as mechanisms spell species. */
bool pcr_is_species_name(const char *name);

#endif
