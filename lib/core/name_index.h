/* A hash table beside a list of names that may grow long. */
#ifndef PCR_CORE_NAME_INDEX_H
#define PCR_CORE_NAME_INDEX_H

#include "core/names.h"

/* Starts as {}, with its list empty. */
typedef struct {
    int64_t capacity; /* of the list */
    int32_t *slots;   /* each a name's index + 1 */
} pcr_name_index;

/* Add a copy of a name to the list. Earlier copies stay where they are. */
pcrem_status pcr_names_add(pcr_names *names, pcr_name_index *index, pcr_arena *arena,
                           const char *name);

/* As pcr_names_find(), for a name that need not end in a zero. */
int64_t pcr_names_look_up(pcr_names names, pcr_name_index index, const char *name, size_t length);

/* As pcr_names_find_exact(). */
int64_t pcr_names_look_up_exact(pcr_names names, pcr_name_index index, const char *name);

#endif
