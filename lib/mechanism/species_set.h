/* Some of a list of species, such as a set of targets. */
#ifndef PCR_MECHANISM_SPECIES_SET_H
#define PCR_MECHANISM_SPECIES_SET_H

#include "core/names.h"

enum { PCR_MAX_TARGET_SETS = 64 };

typedef struct {
    int64_t count;
    int64_t *items; /* indices into the list */
} pcr_species_set;

typedef struct {
    int64_t count;
    pcr_species_set *items;
} pcr_species_sets;

static inline bool pcr_set_has(pcr_species_set set, int64_t species) {
    for (int64_t i = 0; i < set.count; i++)
        if (set.items[i] == species)
            return true;
    return false;
}

static inline void pcr_set_fill(pcr_species_set set, double value, double *by_species) {
    for (int64_t i = 0; i < set.count; i++)
        by_species[set.items[i]] = value;
}

#endif
