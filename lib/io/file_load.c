#include "io/file.h"

#include "core/text.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

bool pcr_path_ends_with(const char *path, const char *ending) {
    const size_t length = strlen(path), tail = strlen(ending);
    return length >= tail && pcr_equal_ignoring_case(path + length - tail, ending);
}

char *pcr_path_beside(const char *file, const char *name, pcr_arena *arena) {
    const char *slash = strrchr(file, '/');
    const int folder_length = slash && *name != '/' ? (int)(slash + 1 - file) : 0;
    return pcr_arena_print(arena, "%.*s%s", folder_length, file, name);
}

void pcr_swap_bytes(char *bytes, int64_t n_bytes, int64_t word_size) {
    for (char *word = bytes; word < bytes + n_bytes; word += word_size)
        for (int64_t low = 0, high = word_size - 1; low < high; low++, high--) {
            const char byte = word[low];
            word[low] = word[high];
            word[high] = byte;
        }
}

pcrem_status pcr_file_size(const char *path, int64_t *size) {
    struct stat facts;
    if (stat(path, &facts) != 0)
        return PCR_FAIL_IO(errno, "cannot read %s", path);
    if (!S_ISREG(facts.st_mode))
        return PCR_FAIL(PCREM_ERR_IO, "cannot read %s: it is %s", path,
                        S_ISDIR(facts.st_mode) ? "a directory" : "not a regular file");
    *size = facts.st_size;
    return PCREM_OK;
}

pcrem_status pcr_file_open(const char *path, FILE **file, int64_t *size) {
    PCR_TRY(pcr_file_size(path, size)); /* first, as opening a pipe would wait for a writer */
    *file = fopen(path, "rbe");
    if (*file)
        return PCREM_OK;
    return errno == ENOMEM ? PCR_FAIL_MEMORY() : PCR_FAIL_IO(errno, "cannot read %s", path);
}

static pcrem_status read_all(FILE *file, const char *path, int64_t size, pcrem_buffer *buffer) {
    if (!pcr_buffer_reserve(buffer, size))
        return PCR_FAIL_MEMORY();
    buffer->size = (int64_t)fread(buffer->data, 1, (size_t)size, file);
    buffer->data[buffer->size] = '\0';
    return ferror(file) ? PCR_FAIL_IO(errno, "cannot read %s", path) : PCREM_OK;
}

pcrem_status pcr_file_load(const char *path, int64_t limit, pcrem_buffer **contents) {
    FILE *file = nullptr;
    int64_t size = 0;
    PCR_TRY(pcr_file_open(path, &file, &size));
    pcrem_buffer *buffer = nullptr;
    pcrem_status status =
        size <= limit
            ? pcr_buffer_create(&buffer)
            : PCR_FAIL(PCREM_ERR_FORMAT, "%s has %" PRId64 " bytes; the limit is %" PRId64, path,
                       size, limit);
    if (status == PCREM_OK)
        status = read_all(file, path, size, buffer);
    fclose(file);
    return PCR_DELIVER(status, buffer, contents);
}
