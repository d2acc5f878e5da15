/* Datasets from files: each is read as it is, all are joined, and then conventions are applied. */
#include "dataset/load.h"

#include "core/numbers.h"
#include "core/text.h"
#include "dataset/conventions.h"
#include "dataset/foam_case.h"
#include "dataset/handle.h"
#include "dataset/join.h"
#include "dataset/paths.h"
#include "io/file.h"
#include "io/tecplot.h"

#include <inttypes.h>
#include <unistd.h>

static pcrem_status load_table(const pcr_table_file *file, pcrem_dataset **dataset) {
    if (pcr_path_ends_with(file->path, ".npz"))
        return pcr_load_npz(file, dataset);
    if (pcr_path_ends_with(file->path, ".npy"))
        return pcr_load_npy(file, dataset);
    pcr_window *window = nullptr;
    PCR_TRY(
        pcr_window_open(file->path, pcr_option_text(file->options, PCR_OPTION_ENCODING), &window));
    const pcrem_status status =
        (pcr_is_tecplot(window) ? pcr_load_tecplot : pcr_load_csv)(file, window, dataset);
    pcr_release(window);
    return status;
}

/* The file that an option names, or else the one of that name beside the matrix; or null. */
static const char *companion(const pcr_table_file *file, pcr_option option, const char *word) {
    const char *named = pcr_option_text(file->options, option);
    return named[0] ? named : pcr_companion_path(file->path, word, file->arena);
}

static pcrem_status find_names(pcr_table_file *file) {
    const char *names = companion(file, PCR_OPTION_NAMES, "names");
    if (!names)
        return pcr_arena_check(file->arena);
    if (strchr(names, ',') && access(names, F_OK) != 0)
        return pcr_names_split(file->arena, names, (pcr_names){}, &file->names);
    return pcr_load_names(names, file->options, file->arena, &file->names);
}

static pcrem_status add_sources(pcrem_dataset *state, const pcrem_dataset *sources) {
    if (sources->n_rows != state->n_rows)
        return PCR_FAIL(PCREM_ERR_DATA, "%s has %" PRId64 " rows, but %s has %" PRId64,
                        sources->label, sources->n_rows, state->label, state->n_rows);
    for (int64_t k = 0; k < sources->names.count; k++) {
        const char *given = sources->names.items[k];
        char name[PCR_MAX_NAME_SIZE + sizeof "S_"];
        pcr_format(name, sizeof name, "S_%s", given + (strncmp(given, "S_", 2) == 0 ? 2 : 0));
        if (pcr_path_ends_with(name, " [K]"))
            name[strlen(name) - strlen(" [K]")] = '\0';
        PCR_TRY(pcr_dataset_add(state, name, state->n_rows, *pcr_column_of(sources, k)));
    }
    return pcr_dataset_note(state, "the sources are those of %s", sources->label);
}

/* Only a bare matrix, which has a list of names, looks for its sources by itself. */
static pcrem_status load_sources(pcr_table_file file, pcrem_dataset *state) {
    if (file.names.count == 0 && !pcr_option_is_set(file.options, PCR_OPTION_SOURCES))
        return PCREM_OK;
    file.path = companion(&file, PCR_OPTION_SOURCES, "sources");
    if (!file.path)
        return pcr_arena_check(file.arena);
    if (file.names.count == 0)
        file.names = state->names;
    file.lone_name = nullptr;
    pcr_job_cover(file.job, file.job->to, file.job->to);
    pcrem_dataset *sources = nullptr;
    PCR_TRY(load_table(&file, &sources));
    const pcrem_status status = add_sources(state, sources);
    pcr_release(sources);
    return status;
}

/* On failure too, *dataset is the caller's to release. */
static pcrem_status load_file(pcr_table_file file, bool is_one_of_many, pcrem_dataset **dataset) {
    if (pcr_path_is_foam_case(file.path))
        return pcr_foam_case_load(file.path, file.options, dataset);
    if (is_one_of_many || pcr_path_ends_with(file.path, ".npy"))
        file.lone_name = pcr_path_stem(file.path, file.arena);
    PCR_TRY(find_names(&file));
    PCR_TRY(load_table(&file, dataset));
    return load_sources(file, *dataset);
}

static pcrem_status load_files(pcr_table_file shared, pcr_names paths, pcrem_dataset **members) {
    if (paths.count > 1 && pcr_option_is_set(shared.options, PCR_OPTION_SOURCES))
        return PCR_FAIL(PCREM_ERR_ARGUMENT,
                        "the option sources goes with one file; with more, put NAME-sources.csv "
                        "beside each NAME.csv");
    pcrem_status status = PCREM_OK;
    for (int64_t i = 0; i < paths.count && status == PCREM_OK; i++) {
        pcr_arena arena = {};
        pcr_table_file file = shared;
        file.path = paths.items[i];
        file.arena = &arena;
        pcr_job_cover(file.job, (double)i / (double)paths.count,
                      (double)(i + 1) / (double)paths.count);
        status = load_file(file, paths.count > 1, &members[i]);
        pcr_arena_free(&arena);
    }
    return status;
}

static pcr_origin origin_of(const char *path) {
    if (pcr_path_is_foam_case(path))
        return PCR_FROM_FOAM;
    return pcr_path_ends_with(path, ".npz") ? PCR_FROM_NPZ : PCR_FROM_EXPORT;
}

static pcrem_status load(pcr_table_file shared, pcr_names given, pcrem_dataset **dataset) {
    pcr_names paths;
    PCR_TRY(pcr_expand_paths(given, shared.arena, &paths));
    PCR_TRY(pcr_names_split(shared.arena, pcr_option_text(shared.options, PCR_OPTION_IGNORE),
                            (pcr_names){}, &shared.ignored));
    pcrem_dataset **members = PCR_TAKE(shared.arena, pcrem_dataset *, paths.count),
                  *joined = nullptr;
    const char *label = pcr_arena_print(shared.arena, "%s%s", given.items[0],
                                        given.count > 1 ? " (with other files)" : "");
    PCR_TRY(pcr_arena_check(shared.arena));
    pcrem_status status = load_files(shared, paths, members);
    if (status == PCREM_OK)
        status = pcr_dataset_join(paths.count, members, label, &joined);
    if (status == PCREM_OK && paths.count > given.count)
        status = pcr_dataset_note(joined, "%" PRId64 " files are read, from %s to %s", paths.count,
                                  paths.items[0], paths.items[paths.count - 1]);
    if (status == PCREM_OK)
        status = pcr_apply_conventions(joined, origin_of(paths.items[0]), shared.options, dataset);
    for (int64_t i = 0; i < paths.count; i++)
        pcr_release(members[i]);
    pcr_release(joined);
    return status;
}

pcrem_status pcrem_dataset_load_many(int64_t n_paths, const char *const *paths,
                                     const pcrem_options *options, pcrem_dataset **dataset) {
    PCR_NEED_OUTPUT(dataset);
    PCR_NEED(paths);
    if (n_paths < 1)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "cannot load %" PRId64 " files", n_paths);
    pcr_arena arena = {};
    pcr_job job;
    pcr_job_begin(&job, options, "reading");
    pcr_table_file shared = {.options = options, .job = &job, .arena = &arena};
    pcrem_status status =
        pcr_store_create(pcr_option_number(options, PCR_OPTION_MEMORY), &shared.store);
    if (status == PCREM_OK)
        status = load(shared, (pcr_names){n_paths, (const char **)paths}, dataset);
    pcr_release(shared.store);
    pcr_job_end(&job);
    pcr_arena_free(&arena);
    return status;
}

pcrem_status pcrem_dataset_load(const char *path, const pcrem_options *options,
                                pcrem_dataset **dataset) {
    PCR_NEED_OUTPUT(dataset);
    PCR_NEED(path);
    return pcrem_dataset_load_many(1, &path, options, dataset);
}
