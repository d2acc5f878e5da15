#include "core/arena.h"

#include "core/text.h"

#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

struct pcr_arena_block {
    struct pcr_arena_block *older;
};

/* Faulting in small pages costs more than filling them. Failure changes nothing. */
static void ask_for_huge_pages(char *start, size_t size) {
    const size_t skipped = -(uintptr_t)start % HUGE_PAGE;
    if (size >= skipped + HUGE_PAGE)
        (void)madvise(start + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}

static void *take(pcr_arena *arena, int64_t count, size_t size, size_t alignment, bool is_zeroed) {
    const size_t overhead = sizeof(struct pcr_arena_block) + alignment;
    size_t bytes = 0;
    struct pcr_arena_block *block = nullptr;
    /* calloc leaves large blocks untouched, so pages that are never used cost nothing. */
    if (count >= 0 && !ckd_mul(&bytes, count, size) && bytes < PTRDIFF_MAX - overhead)
        block = is_zeroed ? calloc(1, bytes + overhead) : malloc(bytes + overhead);
    if (!block) {
        arena->failed = true;
        return nullptr;
    }
    block->older = arena->newest;
    arena->newest = block;
    char *start = (char *)(block + 1);
    start += -(uintptr_t)start & (alignment - 1);
    ask_for_huge_pages(start, bytes);
    return start;
}

void *pcr_arena_take(pcr_arena *arena, int64_t count, size_t size) {
    return take(arena, count, size, CACHE_LINE, true);
}

void *pcr_arena_take_unset(pcr_arena *arena, int64_t size) {
    if (size < HUGE_PAGE)
        return take(arena, size, 1, CACHE_LINE, false);
    return take(arena, (size - 1) / HUGE_PAGE + 1, HUGE_PAGE, HUGE_PAGE, false);
}

void *pcr_arena_copy(pcr_arena *arena, const void *items, int64_t count, size_t size) {
    void *copy = pcr_arena_take(arena, count, size);
    if (copy && count > 0)
        memcpy(copy, items, (size_t)count * size);
    return copy;
}

char *pcr_arena_string(pcr_arena *arena, const char *text) {
    return pcr_arena_copy(arena, text, (int64_t)strlen(text) + 1, 1);
}

char *pcr_arena_print(pcr_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int size = pcr_vformat(nullptr, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = PCR_TAKE(arena, char, size > 0 ? size : -1);
    va_start(arguments, format);
    if (text)
        pcr_vformat(text, (size_t)size, format, arguments);
    va_end(arguments);
    return text;
}

void pcr_arena_free(pcr_arena *arena) {
    struct pcr_arena_block *block = arena->newest;
    *arena = (pcr_arena){};
    while (block) {
        struct pcr_arena_block *older = block->older;
        free(block);
        block = older;
    }
}
