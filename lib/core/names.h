/* Finding names, and splitting users' lists of them. */
#ifndef PCR_CORE_NAMES_H
#define PCR_CORE_NAMES_H

#include "core/arena.h"

typedef struct {
    int64_t count;
    const char **items;
} pcr_names;

/* The index of a name: its exact match, or else the only one that differs in case, or else -1. */
int64_t pcr_names_find(pcr_names names, const char *name);

/* The index of a name's exact match, or -1. */
int64_t pcr_names_find_exact(pcr_names names, const char *name);

/* The closest spelling, for "did you mean"; null if there are no names. */
const char *pcr_names_nearest(pcr_names names, const char *name);

/* Split at commas, trim blanks and skip empty items. A comma inside brackets or inside a known
 * name, as in C5H5O(1,3) or 1,3-C4H6, does not split. */
pcrem_status pcr_names_split(pcr_arena *arena, const char *list, pcr_names known, pcr_names *items);

/* Split a list and find each item among the known names, refusing unknown and repeated ones with
 * the given status. `what` starts the message, such as "option drop". */
pcrem_status pcr_names_resolve(pcr_arena *arena, const char *list, pcr_names known,
                               const char *what, pcrem_status failure, int64_t *count,
                               int64_t **indices);

/* A deep copy; check the arena afterwards. */
pcr_names pcr_names_copy(pcr_arena *arena, pcr_names names);

#endif
