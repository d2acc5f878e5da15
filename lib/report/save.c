/* Writing a reduction's directory. Everything is rendered before the disk is touched. */
#include "core/numbers.h"
#include "core/text.h"
#include "io/file.h"
#include "io/table_csv.h"
#include "reduction/reduction.h"

#include <errno.h>
#include <sys/stat.h>

enum { MOST_FILES = PCR_N_RESULTS + PCR_MAX_CANDIDATES + 2 };

typedef struct {
    const char *directory;
    pcr_arena arena;
    int64_t count;
    const char *paths[MOST_FILES];
    pcrem_buffer *contents[MOST_FILES];
} file_list;

/* Name the next file, and give the place for its contents. Check the arena afterwards. */
static pcrem_buffer **add_file(file_list *files, const char *name, const char *ending) {
    const size_t length = strlen(files->directory),
                 size = length + strlen(name) + strlen(ending) + 2;
    char *path = PCR_TAKE(&files->arena, char, (int64_t)size);
    if (path)
        pcr_format(path, size, "%s%s%s%s", files->directory,
                   files->directory[length - 1] == '/' ? "" : "/", name, ending);
    files->paths[files->count] = path;
    return &files->contents[files->count++];
}

static pcrem_status add_model(file_list *files, const char *name, const pcrem_ensemble *ensemble) {
    pcrem_model *model;
    PCR_TRY(pcrem_model_create(ensemble, &model));
    const pcrem_status status = pcrem_model_save_memory(model, add_file(files, name, ".npz"));
    pcr_release(model);
    return status;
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

static pcrem_status save(const pcrem_reduction *reduction, file_list *files) {
    PCR_TRY(add_model(files, "model", reduction->ensemble));
    for (int64_t i = 0; i < reduction->proposals.count; i++) {
        const pcr_proposal *proposal = &reduction->proposals.items[i];
        if (proposal->ensemble)
            PCR_TRY(add_model(files, proposal->name, proposal->ensemble));
    }
    for (int i = 0; i < PCR_N_RESULTS; i++)
        PCR_TRY(pcr_table_to_csv(reduction->tables[i],
                                 add_file(files, pcr_result_names().items[i], ".csv")));
    PCR_TRY(pcrem_reduction_report(reduction, add_file(files, "report", ".html")));
    char *directory = pcr_arena_string(&files->arena, files->directory);
    PCR_TRY(pcr_arena_check(&files->arena));
    PCR_TRY(make_directories(directory));
    return pcr_files_save(files->count, files->paths, (const pcrem_buffer *const *)files->contents);
}

pcrem_status pcrem_reduction_save(const pcrem_reduction *reduction, const char *directory) {
    PCR_NEED(reduction);
    PCR_NEED(directory);
    if (!*directory)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "the directory's name is empty");
    file_list files = {.directory = directory};
    const pcrem_status status = save(reduction, &files);
    for (int64_t i = 0; i < files.count; i++)
        pcr_release(files.contents[i]);
    pcr_arena_free(&files.arena);
    return status;
}
