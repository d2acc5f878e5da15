/* An object's numbers as bytes. One function lists its contents, and serves to pack them for other
 * ranks or a checkpoint, to unpack them into an object of the same shape, and to fingerprint it. */
#ifndef PCR_CORE_PARCEL_H
#define PCR_CORE_PARCEL_H

#include "core/buffer.h"

/* With neither `packed` nor `unread`, it only takes the fingerprint. */
typedef struct {
    pcrem_buffer *packed;
    const char *unread;
    int64_t n_unread; /* negative once too much has been asked for */
    uint64_t fingerprint;
} pcr_parcel;

/* Must list no padding, and change the object only through the parcel. */
typedef void (*pcr_contents_fn)(void *object, pcr_parcel *parcel);

void pcr_parcel_bytes(pcr_parcel *parcel, void *bytes, int64_t size);
#define PCR_PARCEL(parcel, items, count)                                                           \
    pcr_parcel_bytes(parcel, items, (int64_t)sizeof *(items) * (count))

/* Bytes whose number varies. Check the buffer after unpacking. */
void pcr_parcel_buffer(pcr_parcel *parcel, pcrem_buffer *buffer);

/* Append the contents to a buffer. */
pcrem_status pcr_pack(pcr_contents_fn contents, const void *object, pcrem_buffer *packed);

/* Whether the bytes filled the object exactly. */
bool pcr_unpack(const pcrem_buffer *packed, pcr_contents_fn contents, void *object);

/* These tell accidents apart, not forgeries. A hash continues from an earlier one, or from 0. */
uint64_t pcr_fingerprint(pcr_contents_fn contents, const void *object);
uint64_t pcr_hash(uint64_t earlier, const void *bytes, int64_t size);

#endif
