/* The times of a case that the option times asks for, each with its files and its mesh. */
#ifndef PCR_FOAM_TIMES_H
#define PCR_FOAM_TIMES_H

#include "foam/cells.h"

#include <string.h>

typedef struct {
    pcr_foam_place place;
    pcr_names files;
    pcr_foam_mesh mesh;
} pcr_foam_time;

typedef struct {
    int64_t count;
    pcr_foam_time *items;
} pcr_foam_times;

/* The first of the places with the same time as this one. */
int64_t pcr_foam_time_start(const pcr_foam_tree *tree, int64_t place);

/* List the time that starts at a place, in the favoured layout if there is one and it has the
 * time, or else where it has the most files. */
pcrem_status pcr_foam_time_list(const pcr_foam_tree *tree, int64_t start,
                                const pcr_foam_layout *favoured, pcr_arena *arena,
                                pcr_foam_time *time);

/* Choose and list times, perhaps none. If the last time is decomposed, that layout is favoured.
 * Their meshes are left unset. */
pcrem_status pcr_foam_times_choose(const pcr_foam_tree *tree, const char *option, pcr_arena *arena,
                                   pcr_foam_times *times);

/* Give each time the mesh last written at or before it. */
pcrem_status pcr_foam_times_find_meshes(const pcr_foam_tree *tree, pcr_arena *arena,
                                        pcr_foam_times times);

/* The fields that this library writes start so. */
#define PCR_FOAM_PREFIX "pcrem_"

static inline bool pcr_foam_is_output(const char *name) {
    return strncmp(name, PCR_FOAM_PREFIX, strlen(PCR_FOAM_PREFIX)) == 0;
}

#endif
