#include "io/npy.h"

#include "core/numbers.h"
#include "core/text.h"
#include "io/utf8.h"

#include <inttypes.h>
#include <zip.h>

enum { PIECE_SIZE = 1 << 15, HEADER_ALIGNMENT = 64, HEADER_ROOM = 320, UTF8_NAME_FLAG = 1 << 11 };

typedef struct {
    zipFile zip;
    pcr_npy_fill_fn fill;
    const void *context;
    pcr_arena arena;
    void *piece;
    pcr_sink *sink;
} npz_writer;

static voidpf open_sink(voidpf opaque, const void *sink, int mode) {
    (void)opaque, (void)mode;
    return (voidpf)sink;
}

/* The sink remembers a failure, so minizip need not hear of it and always closes cleanly. */
static uLong write_sink(voidpf opaque, voidpf sink, const void *bytes, uLong size) {
    (void)opaque;
    pcr_sink_write(sink, bytes, (int64_t)size);
    return size;
}

static ZPOS64_T tell_sink(voidpf opaque, voidpf sink) {
    (void)opaque;
    return (ZPOS64_T)((pcr_sink *)sink)->position;
}

static long seek_sink(voidpf opaque, voidpf sink, ZPOS64_T offset, int origin) {
    (void)opaque;
    if (origin != ZLIB_FILEFUNC_SEEK_SET)
        return -1;
    ((pcr_sink *)sink)->position = (int64_t)offset;
    return 0;
}

static int do_nothing(voidpf opaque, voidpf sink) {
    (void)opaque, (void)sink;
    return 0;
}

/* With writes that never fail, minizip can only run out of memory. */
static pcrem_status check_zip(const npz_writer *writer, int result) {
    return result == ZIP_OK ? pcr_sink_check(writer->sink) : PCR_FAIL_MEMORY();
}

static pcrem_status put(const npz_writer *writer, const void *bytes, int64_t size) {
    return check_zip(writer, zipWriteInFileInZip(writer->zip, bytes, (unsigned)size));
}

static pcrem_status put_header(const npz_writer *writer, const pcr_npy *array, int64_t item_size) {
    enum { START = 10 };
    static const char kinds[] = {[PCR_NPY_FLOAT64] = 'f',
                                 [PCR_NPY_FLOAT32] = 'f',
                                 [PCR_NPY_INT64] = 'i',
                                 [PCR_NPY_TEXT] = 'U'};
    char header[HEADER_ROOM] = PCR_NPY_MAGIC "\1";
    int size = START;
    size += pcr_format(header + size, sizeof header - size,
                       "{'descr': '%c%c%" PRId64 "', 'fortran_order': False, 'shape': (",
                       PCR_NPY_NATIVE_ORDER, kinds[array->type],
                       array->type == PCR_NPY_TEXT ? item_size / 4 : item_size);
    for (int axis = 0; axis < array->rank; axis++)
        size += pcr_format(header + size, sizeof header - size, "%" PRId64 ",", array->shape[axis]);
    size += pcr_format(header + size, sizeof header - size, ")}");
    const int padded = (int)pcr_round_up(size + 1, HEADER_ALIGNMENT);
    memset(header + size, ' ', (size_t)(padded - size));
    header[padded - 1] = '\n';
    header[START - 2] = (char)((padded - START) & 0xff);
    header[START - 1] = (char)((padded - START) >> 8);
    return put(writer, header, padded);
}

static pcrem_status put_numbers(const npz_writer *writer, const pcr_npy *array, int64_t index,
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

static pcrem_status put_texts(const npz_writer *writer, const pcr_npy *array, int64_t item_size) {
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
        return array->type == PCR_NPY_FLOAT32 ? 4 : 8;
    const char *const *texts = array->data;
    int64_t longest = 1;
    for (int64_t i = 0; i < pcr_npy_count(array); i++) {
        const int64_t length = pcr_utf8_length(texts[i]);
        longest = pcr_max(longest, length < 0 ? (int64_t)strlen(texts[i]) : length);
    }
    return 4 * longest;
}

/* Entries are stored, not deflated, and all dated 1980: that is fast, and repeatable. */
static pcrem_status write_array(npz_writer *writer, const pcr_npy *array, int64_t index) {
    const zip_fileinfo date = {.tmz_date = {.tm_mday = 1, .tm_year = 1980}};
    const int64_t item_size = item_size_of(array);
    const bool zip64 = pcr_npy_count(array) * item_size + HEADER_ROOM >= UINT32_MAX;
    pcr_format(writer->piece, PIECE_SIZE, "%s.npy", array->name);
    PCR_TRY(check_zip(writer, zipOpenNewFileInZip4_64(writer->zip, writer->piece, &date, NULL, 0,
                                                      NULL, 0, NULL, 0, 0, 0, 0, 0, 0, NULL, 0, 0,
                                                      UTF8_NAME_FLAG, zip64)));
    PCR_TRY(put_header(writer, array, item_size));
    PCR_TRY(array->type == PCR_NPY_TEXT ? put_texts(writer, array, item_size)
                                        : put_numbers(writer, array, index, item_size));
    return check_zip(writer, zipCloseFileInZip(writer->zip));
}

pcrem_status pcr_npz_write(pcr_npz npz, pcr_npy_fill_fn fill, const void *context, pcr_sink *sink) {
    if (npz.count > PCR_MAX_ARRAYS)
        return PCR_FAIL(PCREM_ERR_FORMAT, "an .npz file holds at most %d arrays", PCR_MAX_ARRAYS);
    zlib_filefunc64_def access = {.zopen64_file = open_sink,
                                  .zwrite_file = write_sink,
                                  .ztell64_file = tell_sink,
                                  .zseek64_file = seek_sink,
                                  .zclose_file = do_nothing,
                                  .zerror_file = do_nothing};
    npz_writer writer = {.fill = fill, .context = context, .sink = sink};
    writer.piece = PCR_TAKE(&writer.arena, char, PIECE_SIZE);
    writer.zip = writer.piece ? zipOpen2_64(sink, APPEND_STATUS_CREATE, NULL, &access) : NULL;
    pcrem_status status = writer.zip ? PCREM_OK : PCR_FAIL_MEMORY();
    for (int64_t i = 0; i < npz.count && status == PCREM_OK; i++)
        status = write_array(&writer, &npz.arrays[i], i);
    const int closed = writer.zip ? zipClose(writer.zip, NULL) : ZIP_OK;
    pcr_arena_free(&writer.arena);
    return status == PCREM_OK ? check_zip(&writer, closed) : status;
}

pcrem_status pcr_npz_save_memory(pcr_npz npz, pcrem_buffer **buffer) {
    pcr_sink sink = {0};
    PCR_TRY(pcr_buffer_create(&sink.buffer));
    const pcrem_status status = pcr_npz_write(npz, NULL, NULL, &sink);
    return PCR_DELIVER(status, sink.buffer, buffer);
}
