/* One species or one reaction of Cantera's YAML. */
#ifndef PCR_MECHANISM_YAML_ENTRIES_H
#define PCR_MECHANISM_YAML_ENTRIES_H

#include "mechanism/yaml_units.h"

/* What a phase asks to leave out, where it would otherwise be a fault. */
typedef struct {
    bool reactions, third_bodies; /* with species that it lacks */
} pcr_yaml_skips;

/* The species' elements must have been declared. */
void pcr_yaml_read_species(pcr_builder *builder, int64_t species, const pcr_yaml *entry,
                           pcr_yaml_units units);

void pcr_yaml_read_reaction(pcr_builder *builder, const pcr_yaml *entry, pcr_yaml_units units,
                            pcr_yaml_skips skips);

#endif
