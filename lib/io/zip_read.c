/* Offsets into records are those of PKWARE's APPNOTE, section 4.3. */
#include "io/zip.h"

#include "core/numbers.h"
#include "io/utf8.h"

#include <errno.h>

enum {
    LOCAL_HEADER_SIZE = 30,
    LISTING_SIZE = 46,
    END_SIZE = 22,
    END64_SIZE = 56,
    LOCATOR_SIZE = 20
};
enum { PIECE_SIZE = 1 << 18 };

static pcrem_status corrupt(void) {
    return PCR_FAIL(PCREM_ERR_FORMAT, "the file is cut or corrupt");
}

static uint64_t number_at(const uint8_t *bytes, int size) {
    uint64_t number = 0;
    while (size-- > 0)
        number = number << 8 | bytes[size];
    return number;
}

static pcrem_status read_on(pcr_zip_reader *zip, void *bytes, uint64_t size) {
    if (fread(bytes, 1, size, zip->file) == size)
        return PCREM_OK;
    return ferror(zip->file) ? PCR_FAIL_IO(errno, "cannot read it") : corrupt();
}

static pcrem_status read_at(pcr_zip_reader *zip, uint64_t offset, void *bytes, uint64_t size) {
    if (offset > zip->file_size || fseeko(zip->file, (off_t)offset, SEEK_SET) != 0)
        return corrupt();
    return read_on(zip, bytes, size);
}

static pcrem_status read_record(pcr_zip_reader *zip, uint64_t offset, uint32_t signature,
                                uint8_t *record, uint64_t size) {
    PCR_TRY(read_at(zip, offset, record, size));
    return number_at(record, 4) == signature ? PCREM_OK : corrupt();
}

/* The end record is last but for a comment, whose length it gives. */
static pcrem_status find_end(pcr_zip_reader *zip, const uint8_t **end) {
    const int64_t size = pcr_min((int64_t)zip->file_size, sizeof zip->packed);
    PCR_TRY(read_at(zip, zip->file_size - size, zip->packed, size));
    for (int64_t at = size - END_SIZE; at >= LOCATOR_SIZE; at--) {
        *end = zip->packed + at;
        if (number_at(*end, 4) == PCR_ZIP_END &&
            (int64_t)number_at(*end + 20, 2) <= size - END_SIZE - at)
            return PCREM_OK;
    }
    return PCR_FAIL(PCREM_ERR_FORMAT, "not an .npz file, or one that is empty, cut or corrupt");
}

pcrem_status pcr_zip_open(pcr_zip_reader *zip, FILE *file, int64_t size) {
    *zip = (pcr_zip_reader){.file = file, .file_size = size, .unclaimed = size};
    if (inflateInit2(&zip->inflater, -MAX_WBITS) != Z_OK)
        return PCR_FAIL_MEMORY();
    const uint8_t *end = nullptr;
    PCR_TRY(find_end(zip, &end));
    zip->n_entries = number_at(end + 10, 2);
    zip->next_listing = number_at(end + 16, 4);
    zip->directory_end = zip->next_listing + number_at(end + 12, 4);
    const uint8_t *locator = end - LOCATOR_SIZE;
    if (number_at(locator, 4) != PCR_ZIP64_LOCATOR)
        return PCREM_OK;
    uint8_t end64[END64_SIZE];
    PCR_TRY(read_record(zip, number_at(locator + 8, 8), PCR_ZIP64_END, end64, sizeof end64));
    zip->n_entries = number_at(end64 + 32, 8);
    zip->next_listing = number_at(end64 + 48, 8);
    zip->directory_end = zip->next_listing + number_at(end64 + 40, 8);
    return PCREM_OK;
}

void pcr_zip_close(pcr_zip_reader *zip) { inflateEnd(&zip->inflater); }

/* Numbers too large for a listing are all ones there, and follow in an extra field. */
static pcrem_status read_wide_numbers(pcr_zip_reader *zip, uint64_t extra_size) {
    if (extra_size > sizeof zip->packed)
        return corrupt();
    const uint8_t *extra = zip->packed;
    PCR_TRY(read_on(zip, zip->packed, extra_size));
    uint64_t at = 0;
    while (at + 4 <= extra_size && number_at(extra + at, 2) != PCR_ZIP64_FIELD)
        at += 4 + number_at(extra + at + 2, 2);
    at += 4;
    uint64_t *numbers[] = {&zip->entry.size, &zip->entry.packed_size, &zip->entry.offset};
    for (int i = 0; i < 3; i++)
        if (*numbers[i] == UINT32_MAX && at + 8 <= extra_size) {
            *numbers[i] = number_at(extra + at, 8);
            at += 8;
        }
    return PCREM_OK;
}

static pcrem_status read_listing(pcr_zip_reader *zip) {
    uint8_t listing[LISTING_SIZE];
    PCR_TRY(read_record(zip, zip->next_listing, PCR_ZIP_DIRECTORY_ENTRY, listing, sizeof listing));
    const uint64_t method = number_at(listing + 10, 2), name_size = number_at(listing + 28, 2);
    const uint64_t extra_size = number_at(listing + 30, 2);
    if ((listing[8] & 1) || (method != 0 && method != Z_DEFLATED))
        return PCR_FAIL(PCREM_ERR_FORMAT,
                        "it is encrypted, corrupt, or compressed other than by deflate");
    zip->entry = (pcr_zip_entry){.deflated = method == Z_DEFLATED,
                                 .crc = (uint32_t)number_at(listing + 16, 4),
                                 .packed_size = number_at(listing + 20, 4),
                                 .size = number_at(listing + 24, 4),
                                 .offset = number_at(listing + 42, 4)};
    if (name_size <= PCR_ZIP_MAX_NAME_SIZE)
        PCR_TRY(read_on(zip, zip->entry.name, name_size));
    if (strlen(zip->entry.name) != name_size || pcr_utf8_length(zip->entry.name) < 0)
        return PCR_FAIL(PCREM_ERR_FORMAT, "a name in it is corrupt or too long");
    zip->next_listing += LISTING_SIZE + name_size + extra_size + number_at(listing + 32, 2);
    return read_wide_numbers(zip, extra_size);
}

/* No checksum covers a name, but its two copies must agree. */
static pcrem_status skip_local_header(pcr_zip_reader *zip) {
    uint8_t header[LOCAL_HEADER_SIZE];
    const uint64_t name_size = strlen(zip->entry.name);
    PCR_TRY(read_record(zip, zip->entry.offset, PCR_ZIP_LOCAL_HEADER, header, sizeof header));
    PCR_TRY(read_on(zip, zip->packed, name_size));
    if (number_at(header + 26, 2) != name_size ||
        memcmp(zip->packed, zip->entry.name, name_size) != 0)
        return corrupt();
    const uint64_t start =
        zip->entry.offset + sizeof header + name_size + number_at(header + 28, 2);
    return read_at(zip, start, zip->packed, 0);
}

pcrem_status pcr_zip_next(pcr_zip_reader *zip) {
    PCR_TRY(read_listing(zip));
    /* A count that is too low must not hide the last entries. */
    if ((--zip->n_entries == 0) != (zip->next_listing == zip->directory_end))
        return corrupt();
    /* Counting down the unclaimed bytes bounds memory even if entries overlap. */
    const pcr_zip_entry *entry = &zip->entry;
    if (entry->packed_size > zip->unclaimed ||
        entry->size > entry->packed_size * (entry->deflated ? PCR_MAX_DEFLATE_RATIO : 1))
        return PCR_FAIL(PCREM_ERR_FORMAT, "'%s' claims more data than the file can hold",
                        entry->name);
    zip->unclaimed -= entry->packed_size;
    zip->left = entry->size;
    zip->packed_left = entry->packed_size;
    zip->crc = 0;
    zip->inflater.avail_in = 0;
    inflateReset(&zip->inflater);
    return skip_local_header(zip);
}

static pcrem_status inflate_piece(pcr_zip_reader *zip, uint8_t *bytes, uInt size) {
    z_stream *stream = &zip->inflater;
    stream->next_out = bytes;
    stream->avail_out = size;
    while (stream->avail_out > 0) {
        if (stream->avail_in == 0) {
            stream->next_in = zip->packed;
            stream->avail_in = (uInt)pcr_min((int64_t)zip->packed_left, sizeof zip->packed);
            zip->packed_left -= stream->avail_in;
            PCR_TRY(read_on(zip, zip->packed, stream->avail_in));
        }
        const int result = inflate(stream, Z_NO_FLUSH);
        if (result == Z_MEM_ERROR)
            return PCR_FAIL_MEMORY();
        if (result != Z_OK && (result != Z_STREAM_END || stream->avail_out > 0))
            return corrupt();
    }
    return PCREM_OK;
}

pcrem_status pcr_zip_read(pcr_zip_reader *zip, void *bytes, int64_t size) {
    if ((uint64_t)size > zip->left)
        return corrupt();
    zip->left -= size;
    /* In pieces, so that the checksum finds each still in the cache. */
    for (int64_t done = 0; done < size; done += PIECE_SIZE) {
        uint8_t *piece = (uint8_t *)bytes + done;
        const uInt count = (uInt)pcr_min(PIECE_SIZE, size - done);
        PCR_TRY(zip->entry.deflated ? inflate_piece(zip, piece, count)
                                    : read_on(zip, piece, count));
        zip->crc = (uint32_t)crc32(zip->crc, piece, count);
    }
    if (zip->left == 0 && zip->crc != zip->entry.crc)
        return PCR_FAIL(PCREM_ERR_FORMAT, "the file is corrupt: a checksum differs");
    return PCREM_OK;
}
