/* Records are laid out as in PKWARE's APPNOTE, section 4.3. */
#include "io/zip.h"

#include <string.h>

enum { PLAIN_VERSION = 20, ZIP64_VERSION = 45, UTF8_NAME_FLAG = 1 << 11, FIRST_OF_1980 = 0x21 };

static void put(pcr_sink *sink, uint64_t number, int size) {
    uint8_t bytes[8];
    for (int i = 0; i < size; i++)
        bytes[i] = (uint8_t)(number >> 8 * i);
    pcr_sink_write(sink, bytes, size);
}

/* An entry's local header, or its listing in the directory, which adds a few fields. */
static void put_header(pcr_sink *sink, const pcr_zip_entry *entry, bool is_listing) {
    const bool wide = entry->size >= UINT32_MAX || entry->offset >= UINT32_MAX;
    const int wide_size = is_listing ? 24 : 16;
    put(sink, is_listing ? PCR_ZIP_DIRECTORY_ENTRY : PCR_ZIP_LOCAL_HEADER, 4);
    for (int i = 0; i <= is_listing; i++) /* made by, and needed to read */
        put(sink, wide ? ZIP64_VERSION : PLAIN_VERSION, 2);
    put(sink, UTF8_NAME_FLAG, 2);
    put(sink, 0, 4); /* stored, at midnight */
    put(sink, FIRST_OF_1980, 2);
    put(sink, entry->crc, 4);
    for (int i = 0; i < 2; i++) /* packed and not */
        put(sink, wide ? UINT32_MAX : entry->size, 4);
    put(sink, strlen(entry->name), 2);
    put(sink, wide ? 4 + wide_size : 0, 2);
    if (is_listing) {
        put(sink, 0, 4); /* no comment, first disk */
        put(sink, 0, 6); /* no attributes */
        put(sink, wide ? UINT32_MAX : entry->offset, 4);
    }
    pcr_sink_write(sink, entry->name, (int64_t)strlen(entry->name));
    if (!wide)
        return;
    put(sink, PCR_ZIP64_FIELD, 2);
    put(sink, wide_size, 2);
    put(sink, entry->size, 8);
    put(sink, entry->size, 8);
    if (is_listing)
        put(sink, entry->offset, 8);
}

void pcr_zip_begin_entry(pcr_zip_writer *zip) {
    zip->entry.offset = zip->sink->position;
    zip->entry.crc = 0;
    put_header(zip->sink, &zip->entry, false);
}

void pcr_zip_write(pcr_zip_writer *zip, const void *bytes, int64_t size) {
    zip->entry.crc = (uint32_t)crc32_z(zip->entry.crc, bytes, (size_t)size);
    pcr_sink_write(zip->sink, bytes, size);
}

void pcr_zip_end_entry(pcr_zip_writer *zip) {
    enum { CRC_OFFSET = 14 };
    const int64_t end = zip->sink->position;
    zip->sink->position = (int64_t)zip->entry.offset + CRC_OFFSET;
    put(zip->sink, zip->entry.crc, 4);
    zip->sink->position = end;
    put_header(&(pcr_sink){.buffer = zip->directory, .position = zip->directory->size}, &zip->entry,
               true);
    zip->n_entries++;
}

static void put_zip64_end(const pcr_zip_writer *zip, uint64_t directory_offset) {
    pcr_sink *sink = zip->sink;
    const uint64_t offset = sink->position;
    put(sink, PCR_ZIP64_END, 4);
    put(sink, 44, 8); /* the size of the rest of the record */
    put(sink, ZIP64_VERSION, 2);
    put(sink, ZIP64_VERSION, 2);
    put(sink, 0, 8); /* first disk */
    put(sink, zip->n_entries, 8);
    put(sink, zip->n_entries, 8);
    put(sink, zip->directory->size, 8);
    put(sink, directory_offset, 8);
    put(sink, PCR_ZIP64_LOCATOR, 4);
    put(sink, 0, 4);
    put(sink, offset, 8);
    put(sink, 1, 4); /* disks in all */
}

pcrem_status pcr_zip_finish(pcr_zip_writer *zip) {
    pcr_sink *sink = zip->sink;
    PCR_TRY(pcr_buffer_check(zip->directory));
    const uint64_t directory_offset = sink->position;
    const bool wide = directory_offset >= UINT32_MAX;
    pcr_sink_write(sink, zip->directory->data, zip->directory->size);
    if (wide)
        put_zip64_end(zip, directory_offset);
    put(sink, PCR_ZIP_END, 4);
    put(sink, 0, 4); /* first disk */
    put(sink, zip->n_entries, 2);
    put(sink, zip->n_entries, 2);
    put(sink, zip->directory->size, 4);
    put(sink, wide ? UINT32_MAX : directory_offset, 4);
    put(sink, 0, 2); /* no comment */
    return pcr_sink_check(sink);
}
