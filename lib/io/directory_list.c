#include "io/directory_list.h"

#include "core/buffer.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

bool pcr_entry_is_directory(DIR *directory, const struct dirent *entry) {
    struct stat facts;
    if (entry->d_type != DT_UNKNOWN && entry->d_type != DT_LNK)
        return entry->d_type == DT_DIR;
    /* NOLINTNEXTLINE(clang-analyzer-unix.StdCLibraryFunctions): dirfd does not fail on Linux */
    return fstatat(dirfd(directory), entry->d_name, &facts, 0) == 0 && S_ISDIR(facts.st_mode);
}

static pcrem_status gather_entries(const char *path, bool directories, pcrem_buffer *text,
                                   int64_t *count) {
    DIR *directory = opendir(path);
    if (!directory && errno == ENOENT)
        return PCREM_OK;
    if (!directory)
        return errno == ENOMEM ? PCR_FAIL_MEMORY() : PCR_FAIL_IO(errno, "cannot list %s", path);
    for (const struct dirent *entry; (entry = readdir(directory));)
        if (entry->d_name[0] != '.' && pcr_entry_is_directory(directory, entry) == directories) {
            pcr_buffer_append(text, entry->d_name, (int64_t)strlen(entry->d_name) + 1);
            ++*count;
        }
    closedir(directory);
    return pcr_buffer_check(text);
}

pcrem_status pcr_list_directory(const char *path, bool directories, pcr_arena *arena,
                                pcr_names *names) {
    pcrem_buffer *text = nullptr;
    PCR_TRY(pcr_buffer_create(&text));
    int64_t count = 0;
    const pcrem_status status = gather_entries(path, directories, text, &count);
    const char *name = pcr_arena_copy(arena, text->data, text->size, 1);
    pcr_release(text);
    PCR_TRY(status);
    *names = (pcr_names){count, PCR_TAKE(arena, const char *, count)};
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t i = 0; i < count; name += strlen(name) + 1)
        names->items[i++] = name;
    return PCREM_OK;
}
