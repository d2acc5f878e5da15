#include "core/name_index.h"

#include "core/numbers.h"
#include "core/text.h"

#include <string.h>

enum { SLOTS_A_NAME = 4, FIRST_CAPACITY = 32 }; /* powers of two */

static uint32_t wrap(pcr_name_index index, uint32_t slot) {
    return slot & (uint32_t)(SLOTS_A_NAME * index.capacity - 1);
}

/* FNV-1a without case, so that all spellings of a name are in one run of slots. */
static uint32_t first_slot(pcr_name_index index, const char *name, size_t length) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (uint8_t)pcr_lower(name[i])) * 16777619U;
    return wrap(index, hash ^ hash >> 16);
}

static void enter(pcr_name_index index, const char *name, int64_t k) {
    uint32_t slot = first_slot(index, name, strlen(name));
    while (index.slots[slot])
        slot = wrap(index, slot + 1);
    index.slots[slot] = (int32_t)k + 1;
}

static pcrem_status grow(pcr_names *names, pcr_name_index *index, pcr_arena *arena) {
    const int64_t capacity = pcr_max(2 * index->capacity, FIRST_CAPACITY);
    const pcr_name_index larger = {capacity, PCR_TAKE(arena, int32_t, (SLOTS_A_NAME * capacity))};
    const char **items = PCR_TAKE(arena, const char *, capacity);
    if (!larger.slots || !items)
        return PCR_FAIL_MEMORY();
    for (int64_t k = 0; k < names->count; k++)
        enter(larger, items[k] = names->items[k], k);
    names->items = items;
    *index = larger;
    return PCREM_OK;
}

pcrem_status pcr_names_add(pcr_names *names, pcr_name_index *index, pcr_arena *arena,
                           const char *name) {
    if (names->count == index->capacity)
        PCR_TRY(grow(names, index, arena));
    const char *copy = pcr_arena_string(arena, name);
    if (!copy)
        return PCR_FAIL_MEMORY();
    enter(*index, copy, names->count);
    names->items[names->count++] = copy;
    return PCREM_OK;
}

int64_t pcr_names_look_up(pcr_names names, pcr_name_index index, const char *name, size_t length) {
    int64_t similar = -1, n_similar = 0;
    if (names.count == 0)
        return -1;
    for (uint32_t slot = first_slot(index, name, length); index.slots[slot];
         slot = wrap(index, slot + 1)) {
        const int64_t k = index.slots[slot] - 1;
        const char *known = names.items[k];
        size_t i = 0;
        while (i < length && pcr_lower(known[i]) == pcr_lower(name[i]))
            i++;
        if (i < length || known[i])
            continue;
        if (memcmp(known, name, length) == 0)
            return k;
        similar = k;
        n_similar++;
    }
    return n_similar == 1 ? similar : -1;
}

int64_t pcr_names_look_up_exact(pcr_names names, pcr_name_index index, const char *name) {
    const int64_t k = pcr_names_look_up(names, index, name, strlen(name));
    return k >= 0 && strcmp(names.items[k], name) == 0 ? k : -1;
}
