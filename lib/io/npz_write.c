#include "io/npy.h"

#include "core/numbers.h"
#include "core/text.h"
#include "io/utf8.h"
#include "io/zip.h"

#include <inttypes.h>

enum { HEADER_ALIGNMENT = 64, HEADER_ROOM = 320 };

static pcrem_status put(pcr_zip_writer *zip, const void *bytes, int64_t size) {
    pcr_zip_write(zip, bytes, size);
    return pcr_sink_check(zip->sink);
}

/* Returns the header's size. */
static int format_header(const pcr_npy *array, int64_t item_size, char *header) {
    enum { START = 10 };
    static const char kinds[] = {[PCR_NPY_FLOAT64] = 'f',
                                 [PCR_NPY_FLOAT32] = 'f',
                                 [PCR_NPY_INT64] = 'i',
                                 [PCR_NPY_TEXT] = 'U'};
    memcpy(header, PCR_NPY_MAGIC "\1", START - 2); /* version 1.0 */
    int size = START;
    size += pcr_format(header + size, HEADER_ROOM - size,
                       "{'descr': '%c%c%" PRId64 "', 'fortran_order': False, 'shape': (",
                       PCR_NPY_NATIVE_ORDER, kinds[array->type],
                       array->type == PCR_NPY_TEXT ? item_size / 4 : item_size);
    for (int axis = 0; axis < array->rank; axis++)
        size += pcr_format(header + size, HEADER_ROOM - size, "%" PRId64 ",", array->shape[axis]);
    size += pcr_format(header + size, HEADER_ROOM - size, ")}");
    const int padded = (int)pcr_round_up(size + 1, HEADER_ALIGNMENT);
    memset(header + size, ' ', (size_t)(padded - size));
    header[padded - 1] = '\n';
    header[START - 2] = (char)((padded - START) & 0xff);
    header[START - 1] = (char)((padded - START) >> 8);
    return padded;
}

static pcrem_status put_texts(pcr_zip_writer *zip, const pcr_npy *array, int64_t item_size) {
    const char *const *texts = array->data;
    for (int64_t i = 0; i < pcr_npy_count(array); i++) {
        const char *rest = texts[i];
        for (int64_t at = 0; at < item_size; at += 4) {
            /* A path that a model records may hold any bytes. */
            int32_t code = *rest ? pcr_utf8_decode(&rest) : 0;
            code = code < 0 ? 0xfffd : code;
            PCR_TRY(put(zip, &code, sizeof code));
        }
    }
    return PCREM_OK;
}

static int64_t item_size_of(const pcr_npy *array) {
    if (array->type != PCR_NPY_TEXT)
        return (int64_t)pcr_npy_item_size(array->type);
    const char *const *texts = array->data;
    int64_t longest = 1;
    for (int64_t i = 0; i < pcr_npy_count(array); i++) {
        const int64_t length = pcr_utf8_length(texts[i]);
        longest = pcr_max(longest, length < 0 ? (int64_t)strlen(texts[i]) : length);
    }
    return 4 * longest;
}

static pcrem_status begin_array(pcr_zip_writer *zip, const pcr_npy *array, int64_t item_size) {
    char header[HEADER_ROOM];
    const int header_size = format_header(array, item_size, header);
    pcr_zip_entry *entry = &zip->entry;
    if (pcr_format(entry->name, sizeof entry->name, "%s.npy", array->name) > PCR_ZIP_MAX_NAME_SIZE)
        return PCR_FAIL(PCREM_ERR_FORMAT, "an array's name is too long");
    entry->size = header_size + pcr_npy_count(array) * item_size;
    pcr_zip_begin_entry(zip);
    return put(zip, header, header_size);
}

static pcrem_status write_arrays(pcr_zip_writer *zip, pcr_npz npz) {
    for (int64_t k = 0; k < npz.count; k++) {
        const pcr_npy *array = &npz.arrays[k];
        const int64_t item_size = item_size_of(array), size = pcr_npy_count(array) * item_size;
        PCR_TRY(begin_array(zip, array, item_size));
        if (size > 0)
            PCR_TRY(array->type == PCR_NPY_TEXT ? put_texts(zip, array, item_size)
                                                : put(zip, array->data, size));
        pcr_zip_end_entry(zip);
    }
    return pcr_zip_finish(zip);
}

static pcrem_status start(pcr_zip_writer *zip, pcr_npz npz, pcr_sink *sink) {
    if (npz.count > PCR_MAX_ARRAYS)
        return PCR_FAIL(PCREM_ERR_FORMAT, "an .npz file holds at most %d arrays", PCR_MAX_ARRAYS);
    *zip = (pcr_zip_writer){.sink = sink};
    return pcr_buffer_create(&zip->directory);
}

static pcrem_status write_archive(pcr_npz npz, pcr_sink *sink) {
    pcr_zip_writer zip;
    PCR_TRY(start(&zip, npz, sink));
    const pcrem_status status = write_arrays(&zip, npz);
    pcr_release(zip.directory);
    return status;
}

pcrem_status pcr_npz_save_memory(pcr_npz npz, pcrem_buffer **buffer) {
    pcr_sink sink = {};
    PCR_TRY(pcr_buffer_create(&sink.buffer));
    const pcrem_status status = write_archive(npz, &sink);
    return PCR_DELIVER(status, sink.buffer, buffer);
}

/* An entry that is begun, and where its next bytes go. */
typedef struct {
    pcr_zip_entry entry;
    int64_t position;
} open_entry;

static pcrem_status extend(pcr_zip_writer *zip, open_entry *open, const void *bytes, int64_t size) {
    zip->sink->position = open->position;
    zip->entry.crc = open->entry.crc;
    PCR_TRY(put(zip, bytes, size));
    open->position += size;
    open->entry.crc = zip->entry.crc;
    return PCREM_OK;
}

/* Every entry's size is known, so each gets its place first and all are filled side by side. */
static pcrem_status write_group(pcr_zip_writer *zip, pcr_npz npz, int64_t first_array,
                                const pcr_npz_filler *filler, open_entry *entries) {
    const pcr_npy *arrays = npz.arrays + first_array;
    const int64_t n_rows = arrays[0].shape[0];
    for (int64_t k = 0; k < filler->group_size; k++) {
        PCR_TRY(begin_array(zip, &arrays[k], item_size_of(&arrays[k])));
        entries[k] = (open_entry){zip->entry, zip->sink->position};
        zip->sink->position += n_rows * item_size_of(&arrays[k]);
    }
    for (int64_t first = 0; first < n_rows; first += filler->room) {
        const int64_t count = pcr_min(filler->room, n_rows - first);
        PCR_TRY(filler->fill(filler->context, first_array, first, count));
        for (int64_t k = 0; k < filler->group_size; k++)
            PCR_TRY(extend(zip, &entries[k], arrays[k].data, count * item_size_of(&arrays[k])));
    }
    for (int64_t k = 0; k < filler->group_size; k++) {
        zip->entry = entries[k].entry;
        pcr_zip_end_entry(zip);
    }
    return PCREM_OK;
}

static pcrem_status write_groups(pcr_zip_writer *zip, pcr_npz npz, const pcr_npz_filler *filler) {
    open_entry *entries = PCR_TAKE(&zip->directory->object.arena, open_entry, filler->group_size);
    if (!entries)
        return PCR_FAIL_MEMORY();
    int64_t size = 0;
    for (int64_t k = 0; k < npz.count; k++)
        size += pcr_npy_count(&npz.arrays[k]) * item_size_of(&npz.arrays[k]);
    pcr_sink_expect(zip->sink, size);
    for (int64_t k = 0; k < npz.count; k += filler->group_size)
        PCR_TRY(write_group(zip, npz, k, filler, entries));
    return pcr_zip_finish(zip);
}

pcrem_status pcr_npz_write_columns(pcr_npz npz, const pcr_npz_filler *filler, pcr_sink *sink) {
    pcr_zip_writer zip;
    PCR_TRY(start(&zip, npz, sink));
    const pcrem_status status = write_groups(&zip, npz, filler);
    pcr_release(zip.directory);
    return status;
}
