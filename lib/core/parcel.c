#include "core/parcel.h"

#include "core/numbers.h"
#include "core/random.h"

uint64_t pcr_hash(uint64_t earlier, const void *bytes, int64_t size) {
    uint64_t hash = pcr_random(earlier, (uint64_t)size);
    for (int64_t at = 0; at < size; at += 8) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, (size_t)pcr_min(8, size - at));
        hash = pcr_random(hash, word);
    }
    return hash;
}

/* Null if there are not so many. */
static const char *take_unread(pcr_parcel *parcel, int64_t size) {
    if (size < 0 || size > parcel->n_unread) {
        parcel->n_unread = -1;
        return nullptr;
    }
    parcel->n_unread -= size;
    parcel->unread += size;
    return parcel->unread - size;
}

void pcr_parcel_bytes(pcr_parcel *parcel, void *bytes, int64_t size) {
    if (size == 0)
        return;
    if (parcel->unread) {
        const char *taken = take_unread(parcel, size);
        if (taken)
            memcpy(bytes, taken, (size_t)size);
    } else if (parcel->packed) {
        pcr_buffer_append(parcel->packed, bytes, size);
    } else {
        parcel->fingerprint = pcr_hash(parcel->fingerprint, bytes, size);
    }
}

void pcr_parcel_buffer(pcr_parcel *parcel, pcrem_buffer *buffer) {
    int64_t size = buffer->size;
    PCR_PARCEL(parcel, &size, 1);
    if (!parcel->unread) {
        pcr_parcel_bytes(parcel, buffer->data, size);
        return;
    }
    const char *taken = take_unread(parcel, size);
    pcr_buffer_clear(buffer);
    if (taken)
        pcr_buffer_append(buffer, taken, size);
}

pcrem_status pcr_pack(pcr_contents_fn contents, const void *object, pcrem_buffer *packed) {
    contents((void *)object, &(pcr_parcel){.packed = packed});
    return pcr_buffer_check(packed);
}

bool pcr_unpack(const pcrem_buffer *packed, pcr_contents_fn contents, void *object) {
    pcr_parcel parcel = {.unread = packed->data, .n_unread = packed->size};
    contents(object, &parcel);
    return parcel.n_unread == 0;
}

uint64_t pcr_fingerprint(pcr_contents_fn contents, const void *object) {
    pcr_parcel parcel = {};
    contents((void *)object, &parcel);
    return parcel.fingerprint;
}
