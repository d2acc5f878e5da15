/* What can be told from the spelling of columns' names. */
#ifndef PCR_DATASET_NAMING_H
#define PCR_DATASET_NAMING_H

#include "core/names.h"
#include "core/words.h"

/* Whether a column, which is -1 or has the name in some case, stands for it; see
 * pcr_dataset_find(). */
bool pcr_column_answers_to(pcr_names columns, int64_t column, const char *name);

/* PCREM_ERR_DATA, with the nearest name and the way to rename a column. */
pcrem_status pcr_fail_missing_column(const char *label, pcr_names columns, const char *name);

/* Whether a name is one that solvers and exporters give to something other than a species. The
 * other columns decide for a name such as h: enthalpy beside H2, but an atom beside h2. */
bool pcr_is_field_name(pcr_names columns, const char *name);

/* Whether a name is spelt as mechanisms spell species. */
bool pcr_is_species_name(const char *name);

/* In kg/kmol, if the name is a plain formula with at most the marks of an isomer or a state, as
 * NC7H16, T-CH2 and CH2(S) are; or else 0. */
double pcr_molar_mass(const char *name);

#endif
