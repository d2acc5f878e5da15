/* The inside of a pcrem_skeleton, and its tables. */
#ifndef PCR_SKELETAL_SKELETON_H
#define PCR_SKELETAL_SKELETON_H

#include "pcrem/skeletal.h"
#include "skeletal/search.h"

enum { PCR_SKELETON_STAGES, PCR_SKELETON_ERRORS, PCR_SKELETON_SPECIES, PCR_N_SKELETON_TABLES };

struct pcrem_skeleton {
    pcr_object object;
    pcrem_mechanism *mechanism;
    pcrem_table *tables[PCR_N_SKELETON_TABLES];
};

/* The table of stages is built as they end. The mechanism is that of the search's set. */
pcrem_table *pcr_stage_table_new(void);
void pcr_stage_table_add(pcrem_table *table, const char *stage, const pcr_search *search,
                         const pcrem_mechanism *mechanism);

pcrem_status pcr_tabulate_errors(const pcr_search *search, pcrem_table **output);

/* `removers` names the stage that removed each species, or is null for it. */
pcrem_status pcr_tabulate_species(const pcr_search *search, const char *const *removers,
                                  pcrem_table **output);

#endif
