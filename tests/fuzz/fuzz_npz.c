/* Any bytes, as an archive and as one array, are read or refused. What is read must survive being
 * written and read again. */
#include "core/text.h"
#include "dataset/load.h"
#include "io/npy.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    const uint8_t *next;
    int64_t left;
} byte_cursor;

static pcrem_status take_bytes(void *context, void *bytes, int64_t size) {
    byte_cursor *cursor = context;
    if (size > cursor->left)
        return PCREM_ERR_FORMAT;
    memcpy(bytes, cursor->next, (size_t)size);
    cursor->next += size;
    cursor->left -= size;
    return PCREM_OK;
}

static void check_round_trip(pcr_npz npz, pcr_arena *arena) {
    pcrem_buffer *first = nullptr, *second = nullptr;
    if (pcr_npz_save_memory(npz, &first) ||
        pcr_npz_load_memory(first->data, first->size, "copy", arena, &npz) ||
        pcr_npz_save_memory(npz, &second) || first->size != second->size ||
        memcmp(first->data, second->data, (size_t)first->size) != 0)
        abort();
    pcr_release(first);
    pcr_release(second);
}

/* As a dataset, with no memory for its values if the size is odd. */
static void load_as_dataset(const uint8_t *bytes, size_t size, pcr_arena *arena) {
    const int descriptor = memfd_create("input", 0);
    char path[64];
    pcr_format(path, sizeof path, "/proc/self/fd/%d", descriptor);
    pcr_job job;
    pcr_table_file file = {.path = path, .job = &job, .arena = arena, .lone_name = "T"};
    file.names = (pcr_names){2, (const char *[]){"T", "H2"}};
    if (descriptor < 0 || write(descriptor, bytes, size) != (ssize_t)size ||
        pcr_store_create(size % 2 ? 0 : 9, &file.store))
        abort();
    pcr_job_begin(&job, nullptr, "reading");
    pcrem_dataset *dataset = nullptr;
    pcrem_table *summary = nullptr;
    if ((size > 0 && bytes[0] == 'P' ? pcr_load_npz : pcr_load_npy)(&file, &dataset) == PCREM_OK)
        (void)pcrem_dataset_summary(dataset, nullptr, &summary);
    pcr_job_end(&job);
    pcrem_table_destroy(&summary);
    pcrem_dataset_destroy(&dataset);
    pcr_release(file.store);
    close(descriptor);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    pcr_arena arena = {};
    pcr_npz npz;
    if (pcr_npz_load_memory(bytes, (int64_t)size, "input", &arena, &npz) == PCREM_OK)
        check_round_trip(npz, &arena);
    /* A bare array has no checksum to keep mutations from its parser. */
    pcr_npy array = {.name = "bare"};
    byte_cursor cursor = {bytes, (int64_t)size};
    if (pcr_npy_read(take_bytes, &cursor, cursor.left, &arena, &array) == PCREM_OK)
        check_round_trip((pcr_npz){1, &array}, &arena);
    load_as_dataset(bytes, size, &arena);
    pcr_arena_free(&arena);
    return 0;
}
