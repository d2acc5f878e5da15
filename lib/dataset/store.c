#include "dataset/store.h"

#include "core/numbers.h"
#include "core/text.h"
#include "dataset/kernels.h"
#include "dataset/stored_file.h"
#include "io/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SPAN_SIZE = 1 << 15 };
enum { CACHE_LINE = 64, SLAB_GROWTH = 3, LARGEST_SLAB = 64 << 20 };

struct pcr_store {
    pcr_object object;
    pthread_mutex_t lock; /* guards the arena, the memory and the spill's size */
    int64_t memory_left, memory_used;
    char *slab; /* what is left of the last one */
    int64_t slab_size;
    pcr_stored_file spill;
    pcr_open_files files;
};

static void finalize(void *self) {
    pcr_store *store = self;
    pcr_open_files_close(&store->files);
    if (store->spill.descriptor >= 0)
        close(store->spill.descriptor);
    pthread_mutex_destroy(&store->lock);
}

pcrem_status pcr_store_create(double megabytes, pcr_store **store) {
    pcr_store *made = *store = pcr_object_new(sizeof *made, finalize);
    if (!made)
        return PCR_FAIL_MEMORY();
    made->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    made->files.lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    made->memory_left = (int64_t)(megabytes * 1e6);
    made->spill = (pcr_stored_file){.path = "the temporary file", .descriptor = -1};
    return PCREM_OK;
}

bool pcr_store_has_room(pcr_store *store, int64_t size) {
    pthread_mutex_lock(&store->lock);
    const bool fits = size <= store->memory_left;
    pthread_mutex_unlock(&store->lock);
    return fits;
}

/* Runs are mostly too short for huge pages of their own, so they are cut from slabs, which grow
 * with the store. The pages of a slab's unused end are never touched. */
static void *cut_from_slab(pcr_store *store, int64_t size) {
    size = pcr_round_up(pcr_max(size, 1), CACHE_LINE);
    if (size > store->slab_size) {
        const int64_t wanted = pcr_min(SLAB_GROWTH * store->memory_used, LARGEST_SLAB);
        const int64_t slab_size = pcr_max(size, pcr_min(wanted, store->memory_left));
        store->slab = pcr_arena_take_unset(&store->object.arena, slab_size);
        store->slab_size = store->slab ? slab_size : 0;
        if (!store->slab)
            return nullptr;
    }
    store->memory_used += size;
    store->slab_size -= size;
    store->slab += size;
    return store->slab - size;
}

/* Null in *memory if the budget does not allow so much. */
static pcrem_status take_memory(pcr_store *store, int64_t size, void **memory) {
    pthread_mutex_lock(&store->lock);
    const bool fits = size <= store->memory_left;
    *memory = fits ? cut_from_slab(store, size) : nullptr;
    store->memory_left -= fits ? size : 0;
    pthread_mutex_unlock(&store->lock);
    return fits && !*memory ? PCR_FAIL_MEMORY() : PCREM_OK;
}

static const char *temporary_directory(void) {
    const char *directory = secure_getenv("TMPDIR");
    return directory && directory[0] ? directory : P_tmpdir;
}

static pcrem_status refuse_spill(int error) {
    return PCR_FAIL_IO(error,
                       "the data need more than the option memory allows, and the rest cannot be "
                       "written to %s (set TMPDIR to use another directory)",
                       temporary_directory());
}

static pcrem_status open_spill(pcr_stored_file *spill) {
    char path[PATH_MAX];
    pcr_format(path, sizeof path, "%s/pcrem-XXXXXX", temporary_directory());
    spill->descriptor = mkostemp(path, O_CLOEXEC);
    if (spill->descriptor < 0)
        return refuse_spill(errno);
    unlink(path);
    return PCREM_OK;
}

static pcrem_status take_disk(pcr_store *store, int64_t size, pcr_piece *piece) {
    pthread_mutex_lock(&store->lock);
    const pcrem_status status = store->spill.descriptor < 0 ? open_spill(&store->spill) : PCREM_OK;
    piece->file = &store->spill;
    piece->offset = store->spill.size;
    store->spill.size += size;
    pthread_mutex_unlock(&store->lock);
    return status;
}

pcrem_status pcr_store_reserve_columns(pcr_store *store, pcrem_type type, int64_t width,
                                       int64_t n_rows, pcr_piece *pieces) {
    const int64_t size = width * n_rows * pcr_type_size(type);
    void *memory = nullptr;
    PCR_TRY(take_memory(store, size, &memory));
    pcr_piece all = {.type = type, .memory = memory, .stride = 1};
    if (!memory)
        PCR_TRY(take_disk(store, size, &all));
    for (int64_t k = 0; k < width; k++)
        pieces[k] = pcr_piece_slice(all, k * n_rows, 1);
    return PCREM_OK;
}

void *pcr_piece_place(const pcr_piece *piece, int64_t row, void *scratch) {
    return piece->memory ? (char *)piece->memory + piece->offset + row * pcr_type_size(piece->type)
                         : scratch;
}

static pcrem_status write_values(const pcr_piece *piece, int64_t first, int64_t count,
                                 const void *values) {
    const int64_t size = pcr_type_size(piece->type);
    if (piece->memory) {
        void *place = pcr_piece_place(piece, first, nullptr);
        if (place != values)
            memcpy(place, values, (size_t)(count * size));
        return PCREM_OK;
    }
    pcr_sink sink = {.descriptor = piece->file->descriptor,
                     .position = piece->offset + first * size};
    pcr_sink_write(&sink, values, count * size);
    return sink.error ? refuse_spill(sink.error) : PCREM_OK;
}

pcrem_status pcr_store_write_rows(const pcr_piece *pieces, int64_t width, int64_t first,
                                  int64_t n_rows, const void *rows) {
    if (width == 1 && n_rows > 0)
        return write_values(pieces, first, n_rows, rows);
    const pcrem_type type = pieces[0].type;
    if (width > 1 && type == PCREM_FLOAT64 && pieces[0].memory) {
        const int64_t stride = (pieces[1].offset - pieces[0].offset) / pcr_type_size(type);
        pcr_dataset_kernels()->transpose(n_rows, width, rows,
                                         pcr_piece_place(pieces, first, nullptr), stride);
        return PCREM_OK;
    }
    double scratch[PCR_CHUNK_ROWS];
    for (int64_t done = 0; done < n_rows; done += PCR_CHUNK_ROWS) {
        const pcr_chunk chunk = {pcr_min(PCR_CHUNK_ROWS, n_rows - done), done, nullptr};
        for (int64_t k = 0; k < width; k++) {
            const char *column = (const char *)rows + k * pcr_type_size(type);
            void *place = pcr_piece_place(&pieces[k], first + done, scratch);
            PCR_TRY(write_values(&pieces[k], first + done, chunk.count,
                                 pcr_chunk_gather(&chunk, type, column, 0, width, place)));
        }
    }
    return PCREM_OK;
}

/* By its full path, since the host may change its directory. */
static pcrem_status register_file(pcr_store *store, pcr_stored_file file,
                                  pcr_stored_file **registered) {
    char directory[PATH_MAX] = "";
    const bool is_relative = file.path[0] != '/';
    if (is_relative && !getcwd(directory, sizeof directory))
        return PCR_FAIL_IO(errno, "cannot read %s", file.path);
    pthread_mutex_lock(&store->lock);
    file.path = pcr_arena_print(&store->object.arena, "%s%s%s", directory, is_relative ? "/" : "",
                                file.path);
    *registered = pcr_arena_copy(&store->object.arena, &file, 1, sizeof file);
    pthread_mutex_unlock(&store->lock);
    return file.path && *registered ? PCREM_OK : PCR_FAIL_MEMORY();
}

pcrem_status pcr_store_refer(pcr_store *store, const char *path, int64_t offset, pcrem_type type,
                             bool swapped, int64_t count, pcr_piece *piece) {
    struct stat facts;
    if (stat(path, &facts) != 0)
        return PCR_FAIL_IO(errno, "cannot read %s", path);
    if (offset > facts.st_size || count > (facts.st_size - offset) / pcr_type_size(type))
        return PCR_FAIL(PCREM_ERR_FORMAT,
                        "%s is cut: it ends before the %" PRId64 " values from byte %" PRId64, path,
                        count, offset);
    const pcr_stored_file file = {path, facts.st_size, facts.st_mtim, -1, 0};
    const int64_t size = count * pcr_type_size(type);
    void *memory = nullptr;
    PCR_TRY(take_memory(store, size, &memory));
    if (!memory) {
        *piece = (pcr_piece){.type = type, .swapped = swapped, .offset = offset, .stride = 1};
        return register_file(store, file, &piece->file);
    }
    *piece = (pcr_piece){.type = type, .memory = memory, .stride = 1};
    PCR_TRY(pcr_stored_file_read_once(&file, offset, memory, size));
    if (swapped)
        pcr_swap_bytes(memory, size, pcr_type_size(type));
    return PCREM_OK;
}

/* Rows that are not side by side in the file come a span at a time. */
static pcrem_status read_rows(const pcr_piece *piece, int descriptor, const pcr_chunk *chunk,
                              int64_t origin, char *packed) {
    const int64_t size = pcr_type_size(piece->type), step = piece->stride * size;
    if (!chunk->list && step == size)
        return pcr_stored_file_read(piece->file, descriptor,
                                    piece->offset + (chunk->first - origin) * size, packed,
                                    chunk->count * size);
    char span[SPAN_SIZE];
    for (int64_t i = 0, end = 0; i < chunk->count; i = end) {
        const int64_t first = pcr_chunk_row(chunk, i);
        while (end < chunk->count && (pcr_chunk_row(chunk, end) - first) * step + size <= SPAN_SIZE)
            end++;
        PCR_TRY(pcr_stored_file_read(piece->file, descriptor,
                                     piece->offset + (first - origin) * step, span,
                                     (pcr_chunk_row(chunk, end - 1) - first) * step + size));
        const pcr_chunk within = {end - i, first, chunk->list ? chunk->list + i : nullptr};
        pcr_chunk_gather(&within, piece->type, span, first, piece->stride, packed + i * size);
    }
    return PCREM_OK;
}

static pcrem_status fetch(pcr_store *store, const pcr_piece *piece, const pcr_chunk *chunk,
                          int64_t origin, void *scratch, const void **values) {
    if (piece->memory) {
        *values = pcr_chunk_gather(chunk, piece->type, piece->memory + piece->offset, origin,
                                   piece->stride, scratch);
        return PCREM_OK;
    }
    *values = scratch;
    int descriptor = -1;
    PCR_TRY(pcr_open_files_begin(&store->files, piece->file, &descriptor));
    const pcrem_status status = read_rows(piece, descriptor, chunk, origin, scratch);
    pcr_open_files_end(&store->files, piece->file, descriptor);
    const int64_t size = pcr_type_size(piece->type);
    if (status == PCREM_OK && piece->swapped)
        pcr_swap_bytes(scratch, chunk->count * size, size);
    return status;
}

static void fill(pcrem_type type, double value, int64_t count, void *values) {
    for (int64_t i = 0; type == PCREM_FLOAT32 && i < count; i++)
        ((float *)values)[i] = (float)value;
    for (int64_t i = 0; type == PCREM_FLOAT64 && i < count; i++)
        ((double *)values)[i] = value;
}

/* From the end, as the floats may lie at the start of the doubles. */
static void widen(const char *floats, int64_t count, char *doubles) {
    for (int64_t i = count - 1; i >= 0; i--) {
        uint32_t bits;
        memcpy(&bits, floats + 4 * i, sizeof bits);
        if (bits << 1 > 0xffU << 24)
            bits |= 1U << 22; /* a signalling NaN would trap */
        float narrow;
        memcpy(&narrow, &bits, sizeof narrow);
        const double wide = narrow;
        memcpy(doubles + 8 * i, &wide, sizeof wide);
    }
}

pcrem_status pcr_store_fetch(pcr_store *store, const pcr_piece *piece, pcrem_type type,
                             const pcr_chunk *chunk, int64_t origin, void *scratch,
                             const void **values) {
    *values = scratch;
    if (pcr_piece_is_constant(piece)) {
        fill(type, piece->constant, chunk->count, scratch);
        return PCREM_OK;
    }
    PCR_TRY(fetch(store, piece, chunk, origin, scratch, values));
    if (piece->type != type) {
        widen(*values, chunk->count, scratch);
        *values = scratch;
    }
    return PCREM_OK;
}
