#include "report/directory.h"

#include "io/file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

struct pcr_directory {
    pcr_arena arena;
    char *path;
    int64_t count;
    const char **paths;
    pcrem_buffer **contents;
};

pcrem_buffer **pcr_directory_add(pcr_directory *directory, const char *name, const char *ending) {
    const char *slash = directory->path[strlen(directory->path) - 1] == '/' ? "" : "/";
    directory->paths[directory->count] =
        pcr_arena_print(&directory->arena, "%s%s%s%s", directory->path, slash, name, ending);
    return &directory->contents[directory->count++];
}

/* As mkdir -p. The path is cut at each slash in turn, and put back. */
static pcrem_status make_directories(char *path) {
    for (char *end = path; *end;) {
        end += strspn(end, "/");
        end += strcspn(end, "/");
        const char kept = *end;
        *end = '\0';
        struct stat found;
        if (stat(path, &found) != 0 && mkdir(path, 0777) != 0 && errno != EEXIST)
            return PCR_FAIL_IO(errno, "cannot create the directory %s", path);
        *end = kept;
    }
    return PCREM_OK;
}

static pcrem_status save(pcr_directory *directory, pcr_render_fn render, const void *subject) {
    PCR_TRY(pcr_arena_check(&directory->arena));
    PCR_TRY(render(subject, directory));
    PCR_TRY(pcr_arena_check(&directory->arena));
    PCR_TRY(make_directories(directory->path));
    return pcr_files_save(directory->count, directory->paths,
                          (const pcrem_buffer *const *)directory->contents);
}

pcrem_status pcr_save_directory(const char *path, int64_t most_files, pcr_render_fn render,
                                const void *subject) {
    if (!*path)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "the directory's name is empty");
    pcr_directory directory = {};
    directory.path = pcr_arena_string(&directory.arena, path);
    directory.paths = PCR_TAKE(&directory.arena, const char *, most_files);
    directory.contents = PCR_TAKE(&directory.arena, pcrem_buffer *, most_files);
    const pcrem_status status = save(&directory, render, subject);
    for (int64_t i = 0; i < directory.count; i++)
        pcr_release(directory.contents[i]);
    pcr_arena_free(&directory.arena);
    return status;
}
