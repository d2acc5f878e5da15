#include "io/npy.h"

#include "core/numbers.h"
#include "core/text.h"
#include "io/utf8.h"
#include "io/zip.h"

#include <inttypes.h>

enum { PIECE_SIZE = 1 << 17, HEADER_ALIGNMENT = 64, HEADER_ROOM = 320 };

typedef struct {
    pcr_zip_writer zip;
    pcr_npy_fill_fn fill;
    const void *context;
    void *piece;
} npz_writer;

static pcrem_status put(npz_writer *writer, const void *bytes, int64_t size) {
    pcr_zip_write(&writer->zip, bytes, size);
    return pcr_sink_check(writer->zip.sink);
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

static pcrem_status put_numbers(npz_writer *writer, const pcr_npy *array, int64_t index,
                                int64_t item_size) {
    const int64_t count = pcr_npy_count(array), step = PIECE_SIZE / item_size;
    for (int64_t first = 0; first < count; first += step) {
        const int64_t n_items = pcr_min(step, count - first);
        const void *items = writer->piece;
        if (writer->fill)
            PCR_TRY(writer->fill(writer->context, index, first, n_items, writer->piece));
        else
            items = (const char *)array->data + first * item_size;
        PCR_TRY(put(writer, items, n_items * item_size));
    }
    return PCREM_OK;
}

static pcrem_status put_texts(npz_writer *writer, const pcr_npy *array, int64_t item_size) {
    const char *const *texts = array->data;
    for (int64_t i = 0; i < pcr_npy_count(array); i++) {
        const char *rest = texts[i];
        for (int64_t at = 0; at < item_size; at += 4) {
            /* A path that a model records may hold any bytes. */
            int32_t code = *rest ? pcr_utf8_decode(&rest) : 0;
            code = code < 0 ? 0xfffd : code;
            PCR_TRY(put(writer, &code, sizeof code));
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

static pcrem_status write_array(npz_writer *writer, const pcr_npy *array, int64_t index) {
    const int64_t item_size = item_size_of(array);
    char header[HEADER_ROOM];
    const int header_size = format_header(array, item_size, header);
    pcr_zip_entry *entry = &writer->zip.entry;
    if (pcr_format(entry->name, sizeof entry->name, "%s.npy", array->name) > PCR_ZIP_MAX_NAME_SIZE)
        return PCR_FAIL(PCREM_ERR_FORMAT, "an array's name is too long");
    entry->size = header_size + pcr_npy_count(array) * item_size;
    pcr_zip_begin_entry(&writer->zip);
    PCR_TRY(put(writer, header, header_size));
    PCR_TRY(array->type == PCR_NPY_TEXT ? put_texts(writer, array, item_size)
                                        : put_numbers(writer, array, index, item_size));
    pcr_zip_end_entry(&writer->zip);
    return PCREM_OK;
}

static pcrem_status write_arrays(npz_writer *writer, pcr_npz npz) {
    writer->piece = PCR_TAKE(&writer->zip.directory->object.arena, char, PIECE_SIZE);
    if (!writer->piece)
        return PCR_FAIL_MEMORY();
    for (int64_t i = 0; i < npz.count; i++)
        PCR_TRY(write_array(writer, &npz.arrays[i], i));
    return pcr_zip_finish(&writer->zip);
}

pcrem_status pcr_npz_write(pcr_npz npz, pcr_npy_fill_fn fill, const void *context, pcr_sink *sink) {
    if (npz.count > PCR_MAX_ARRAYS)
        return PCR_FAIL(PCREM_ERR_FORMAT, "an .npz file holds at most %d arrays", PCR_MAX_ARRAYS);
    npz_writer writer = {.zip = {.sink = sink}, .fill = fill, .context = context};
    PCR_TRY(pcr_buffer_create(&writer.zip.directory));
    const pcrem_status status = write_arrays(&writer, npz);
    pcr_release(writer.zip.directory);
    return status;
}

pcrem_status pcr_npz_save_memory(pcr_npz npz, pcrem_buffer **buffer) {
    pcr_sink sink = {0};
    PCR_TRY(pcr_buffer_create(&sink.buffer));
    const pcrem_status status = pcr_npz_write(npz, NULL, NULL, &sink);
    return PCR_DELIVER(status, sink.buffer, buffer);
}
