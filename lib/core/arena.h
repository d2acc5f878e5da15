/* Allocations that are freed together. A failure sticks, so a run of them needs one check. */
#ifndef PCR_CORE_ARENA_H
#define PCR_CORE_ARENA_H

#include "core/error.h"

#include <stddef.h>

/* Starts as {}. */
typedef struct {
    struct pcr_arena_block *newest;
    bool failed;
} pcr_arena;

/* Zeroed memory aligned to a cache line, or null. A count of 0 is allowed. */
void *pcr_arena_take(pcr_arena *arena, int64_t count, size_t size);
#define PCR_TAKE(arena, type, count) ((type *)pcr_arena_take(arena, count, sizeof(type)))

/* As pcr_arena_take(), for bytes that are all written before they are read, and so are not zeroed.
 * Megabytes of them get whole huge pages. */
void *pcr_arena_take_unset(pcr_arena *arena, int64_t size);

/* Copies, or null. */
void *pcr_arena_copy(pcr_arena *arena, const void *items, int64_t count, size_t size);
char *pcr_arena_string(pcr_arena *arena, const char *text);
char *pcr_arena_print(pcr_arena *arena, const char *format, ...) PCR_PRINTF(2);

/* PCREM_ERR_MEMORY if any allocation so far has failed. */
static inline pcrem_status pcr_arena_check(const pcr_arena *arena) {
    return arena->failed ? PCR_FAIL_MEMORY() : PCREM_OK;
}

/* Free everything. The arena itself may live in one of its allocations. */
void pcr_arena_free(pcr_arena *arena);

#endif
