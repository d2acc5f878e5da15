/* Bytes that grow at the end. A failure sticks, so a run of writes needs one check. */
#ifndef PCR_CORE_BUFFER_H
#define PCR_CORE_BUFFER_H

#include "core/object.h"
#include "pcrem/buffer.h"

#include <stdarg.h>

struct pcrem_buffer {
    pcr_object object;
    char *data; /* always ends in a zero that size does not count */
    int64_t size, capacity;
    bool failed;
};

pcrem_status pcr_buffer_create(pcrem_buffer **buffer);

/* Make room for this many bytes in all; false if memory ran out. */
bool pcr_buffer_reserve(pcrem_buffer *buffer, int64_t size);

void pcr_buffer_append(pcrem_buffer *buffer, const void *bytes, int64_t size);
void pcr_buffer_vprint(pcrem_buffer *buffer, const char *format, va_list arguments);
void pcr_buffer_print(pcrem_buffer *buffer, const char *format, ...) PCR_PRINTF(2);

/* Empty it, keeping its memory. */
void pcr_buffer_clear(pcrem_buffer *buffer);

static inline pcrem_status pcr_buffer_check(const pcrem_buffer *buffer) {
    return buffer->failed ? PCR_FAIL_MEMORY() : PCREM_OK;
}

#endif
