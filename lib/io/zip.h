/* The part of the zip format that NumPy uses: stored and deflated entries, and zip64. It is built
 * straight on zlib because Debian's minizip 1.1 misreads zip64, which NumPy writes from 2 GiB on,
 * and crashes while writing if memory runs out. */
#ifndef PCR_IO_ZIP_H
#define PCR_IO_ZIP_H

#include "io/file.h"

#include <zlib.h>

enum {
    PCR_ZIP_LOCAL_HEADER = 0x04034b50,
    PCR_ZIP_DIRECTORY_ENTRY = 0x02014b50,
    PCR_ZIP_END = 0x06054b50,
    PCR_ZIP64_END = 0x06064b50,
    PCR_ZIP64_LOCATOR = 0x07064b50,
    PCR_ZIP64_FIELD = 1,
    PCR_ZIP_MAX_NAME_SIZE = 1024,
    PCR_MAX_DEFLATE_RATIO = 1032
};

typedef struct {
    char name[PCR_ZIP_MAX_NAME_SIZE + 1];
    uint64_t size, packed_size, offset;
    uint32_t crc;
    bool deflated;
} pcr_zip_entry;

typedef struct {
    uint64_t n_entries;  /* still to come */
    pcr_zip_entry entry; /* the current one */

    FILE *file;
    uint64_t file_size, next_listing, directory_end;
    uint64_t unclaimed;         /* bytes of the file that no entry has yet claimed */
    uint64_t left, packed_left; /* of the current entry */
    uint32_t crc;
    z_stream inflater;
    uint8_t packed[1 << 14];
} pcr_zip_reader;

/* Every open needs its close, even if it fails. The file stays the caller's. */
pcrem_status pcr_zip_open(pcr_zip_reader *zip, FILE *file, int64_t size);
void pcr_zip_close(pcr_zip_reader *zip);

/* Go to the next entry, refusing one that claims more than the file can hold. */
pcrem_status pcr_zip_next(pcr_zip_reader *zip);

/* Read exactly `size` more bytes of the entry. Reading its last byte checks its CRC. */
pcrem_status pcr_zip_read(pcr_zip_reader *zip, void *bytes, int64_t size);

/* Starts as {sink, an empty buffer}. Entries are stored and dated 1980, which is fast and
 * repeatable. Failures stick in the sink and the buffer until pcr_zip_finish(). */
typedef struct {
    pcr_sink *sink;
    pcrem_buffer *directory;
    uint64_t n_entries;
    pcr_zip_entry entry;
} pcr_zip_writer;

/* Begin an entry whose name and size are set in zip->entry, write that many bytes, and end it. */
void pcr_zip_begin_entry(pcr_zip_writer *zip);
void pcr_zip_write(pcr_zip_writer *zip, const void *bytes, int64_t size);
void pcr_zip_end_entry(pcr_zip_writer *zip);

/* There must be fewer than 65535 entries. */
pcrem_status pcr_zip_finish(pcr_zip_writer *zip);

#endif
