#include "core/buffer.h"

#include "core/numbers.h"
#include "core/text.h"

#include <stdlib.h>

static void finalize(void *self) { free(((pcrem_buffer *)self)->data); }

pcrem_status pcr_buffer_create(pcrem_buffer **buffer) {
    pcrem_buffer *made = pcr_object_new(sizeof *made, finalize);
    const pcrem_status status = made && pcr_buffer_reserve(made, 0) ? PCREM_OK : PCR_FAIL_MEMORY();
    return PCR_DELIVER(status, made, buffer);
}

bool pcr_buffer_reserve(pcrem_buffer *buffer, int64_t size) {
    if (buffer->failed || size < buffer->capacity)
        return !buffer->failed;
    const int64_t capacity = pcr_max(size + 1, pcr_max(256, 2 * buffer->capacity));
    char *data = realloc(buffer->data, (size_t)capacity);
    if (!data) {
        buffer->failed = true;
        return false;
    }
    data[buffer->size] = '\0';
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void pcr_buffer_append(pcrem_buffer *buffer, const void *bytes, int64_t size) {
    if (size == 0 || !pcr_buffer_reserve(buffer, buffer->size + size))
        return;
    memcpy(buffer->data + buffer->size, bytes, (size_t)size);
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
}

void pcr_buffer_vprint(pcrem_buffer *buffer, const char *format, va_list arguments) {
    int length = 0;
    while (pcr_buffer_reserve(buffer, buffer->size + length)) {
        const int64_t room = buffer->capacity - buffer->size;
        va_list copy;
        va_copy(copy, arguments);
        length = pcr_vformat(buffer->data + buffer->size, (size_t)room, format, copy);
        va_end(copy);
        if (length < 0) {
            buffer->failed = true;
        } else if (length < room) {
            buffer->size += length;
            return;
        }
    }
}

void pcr_buffer_print(pcrem_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    pcr_buffer_vprint(buffer, format, arguments);
    va_end(arguments);
}

void pcr_buffer_clear(pcrem_buffer *buffer) {
    buffer->size = 0;
    buffer->data[0] = '\0';
}

const void *pcrem_buffer_data(const pcrem_buffer *buffer) {
    PCR_NEED_OR(buffer, nullptr);
    return buffer->data;
}

int64_t pcrem_buffer_size(const pcrem_buffer *buffer) {
    PCR_NEED_OR(buffer, -1);
    return buffer->size;
}

PCR_DEFINE_DESTROY(buffer)
