#include "dataset/paths.h"

#include "core/buffer.h"
#include "core/numbers.h"
#include "core/text.h"
#include "dataset/foam_case.h"
#include "dataset/naming.h"
#include "io/directory_list.h"
#include "io/file.h"

#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { MAX_FILES = 100000 };

static const char *const endings[] = {".npz", ".npy", ".csv", ".tsv", ".dat", ".tec", ".txt"};
enum { N_ENDINGS = 7, TEXT_ENDING = 6, NO_ENDING = N_ENDINGS, OTHER_ENDING };

static const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Which ending a path has, before any .gz, and where it starts. */
static int ending_of(const char *path, int *stem_length) {
    char plain[PATH_MAX];
    *stem_length = (int)strnlen(path, PATH_MAX - 1) - (pcr_path_ends_with(path, ".gz") ? 3 : 0);
    pcr_format(plain, sizeof plain, "%.*s", *stem_length, path);
    for (int i = 0; i < N_ENDINGS; i++)
        if (pcr_path_ends_with(plain, endings[i])) {
            *stem_length -= (int)strlen(endings[i]);
            return i;
        }
    return strchr(base_name(plain), '.') ? OTHER_ENDING : NO_ENDING;
}

const char *pcr_path_stem(const char *path, pcr_arena *arena) {
    int length = 0;
    ending_of(base_name(path), &length);
    char *stem = pcr_arena_string(arena, base_name(path));
    if (stem)
        stem[length] = '\0';
    return stem;
}

static bool has_type(const char *path, mode_t type) {
    struct stat facts;
    return stat(path, &facts) == 0 && (facts.st_mode & S_IFMT) == type;
}

const char *pcr_companion_path(const char *path, const char *word, pcr_arena *arena) {
    int length = 0;
    ending_of(path, &length);
    const char *const tails[] = {path + length, ".csv", ".txt"};
    for (int64_t i = 0; i < 2 * PCR_COUNT(tails); i++) {
        char other[PATH_MAX];
        pcr_format(other, sizeof other, "%.*s%c%s%s", length, path, "-_"[i % 2], word,
                   tails[i / 2]);
        if (has_type(other, S_IFREG))
            return pcr_arena_string(arena, other);
    }
    return nullptr;
}

static pcr_names paths_from(const pcrem_buffer *list, int64_t first) {
    return (pcr_names){list->size / (int64_t)sizeof(char *) - first,
                       (const char **)list->data + first};
}

static pcrem_status add_path(pcrem_buffer *list, const char *path) {
    if (paths_from(list, 0).count == MAX_FILES)
        return PCR_FAIL(PCREM_ERR_DATA, "a dataset is made of at most %d files", MAX_FILES);
    pcr_buffer_append(list, (const void *)&path, sizeof path);
    return path ? pcr_buffer_check(list) : PCR_FAIL_MEMORY();
}

static pcrem_status add_entries(const char *path, pcr_arena *arena, pcrem_buffer *list) {
    const char *slash = pcr_path_ends_with(path, "/") ? "" : "/";
    pcr_names files;
    PCR_TRY(pcr_list_directory(path, false, arena, &files));
    for (const char **name = files.items; name < files.items + files.count; name++)
        if (!pcr_is_listed("README README.txt LICENSE LICENSE.txt Makefile", *name, true))
            PCR_TRY(add_path(list, pcr_arena_print(arena, "%s%s%s", path, slash, *name)));
    return PCREM_OK;
}

static pcrem_status add_matches(const char *pattern, pcr_arena *arena, pcrem_buffer *list) {
    glob_t matches = {};
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): it is safe without GLOB_TILDE */
    const int result = glob(pattern, GLOB_NOSORT, nullptr, &matches);
    pcrem_status status = result == GLOB_NOSPACE ? PCR_FAIL_MEMORY()
                          : result ? PCR_FAIL(PCREM_ERR_IO, "no file is or matches %s", pattern)
                                   : PCREM_OK;
    for (size_t i = 0; status == PCREM_OK && i < matches.gl_pathc; i++)
        status = add_path(list, pcr_arena_string(arena, matches.gl_pathv[i]));
    globfree(&matches);
    return status;
}

static int compare_naturally(const void *left, const void *right) {
    return strverscmp(*(const char *const *)left, *(const char *const *)right);
}

/* Of the paths from `first` on, drop those that are another's companion of this word. */
static pcrem_status drop_companions(pcrem_buffer *list, int64_t first, const char *word,
                                    pcr_arena *arena) {
    const pcr_names paths = paths_from(list, first);
    bool may_have_any = false;
    for (int64_t i = 0; i < paths.count && !may_have_any; i++)
        may_have_any = strstr(base_name(paths.items[i]), word);
    if (!may_have_any)
        return PCREM_OK;
    const char **companions = PCR_TAKE(arena, const char *, paths.count);
    size_t n_companions = 0;
    for (int64_t i = 0; companions && i < paths.count; i++) {
        companions[n_companions] = pcr_companion_path(paths.items[i], word, arena);
        n_companions += companions[n_companions] != nullptr;
    }
    PCR_TRY(pcr_arena_check(arena));
    qsort((void *)companions, n_companions, sizeof(char *), compare_naturally);
    int64_t count = 0;
    for (int64_t i = 0; i < paths.count; i++)
        if (!bsearch((const void *)&paths.items[i], (const void *)companions, n_companions,
                     sizeof(char *), compare_naturally))
            paths.items[count++] = paths.items[i];
    list->size = (first + count) * (int64_t)sizeof(char *);
    return PCREM_OK;
}

static pcrem_status keep_tables(pcrem_buffer *list, int64_t first, pcr_arena *arena) {
    PCR_TRY(drop_companions(list, first, "names", arena));
    return drop_companions(list, first, "sources", arena);
}

static void keep_ending(pcrem_buffer *list, int64_t first, int ending) {
    const pcr_names paths = paths_from(list, first);
    int64_t count = 0;
    for (int64_t i = 0; i < paths.count; i++)
        if (ending_of(paths.items[i], &(int){}) == ending)
            paths.items[count++] = paths.items[i];
    list->size = (first + count) * (int64_t)sizeof(char *);
}

/* A directory's tables are of one kind, lest a converted copy be read as well. Files without an
 * ending, as Fluent writes them, and then .txt files count only where there are no others. */
static pcrem_status choose_ending(const char *directory, pcr_names paths, int *ending) {
    bool has[OTHER_ENDING + 1] = {false};
    for (int64_t i = 0; i < paths.count; i++) {
        int length = 0;
        has[ending_of(paths.items[i], &length)] = true;
    }
    *ending = has[NO_ENDING] ? NO_ENDING : TEXT_ENDING;
    for (int i = 0; i < TEXT_ENDING; i++) {
        if (has[i] && *ending < TEXT_ENDING)
            return PCR_FAIL(PCREM_ERR_DATA,
                            "%s holds both %s and %s files; choose with a pattern in quotes, such "
                            "as '%s/*%s'",
                            directory, endings[*ending], endings[i], directory, endings[i]);
        *ending = has[i] ? i : *ending;
    }
    if (!has[*ending])
        return PCR_FAIL(PCREM_ERR_IO, "%s is a directory with no OpenFOAM case and no tables",
                        directory);
    return PCREM_OK;
}

static pcrem_status expand(const char *path, pcr_arena *arena, pcrem_buffer *list) {
    struct stat facts;
    const int64_t first = paths_from(list, 0).count;
    if (has_type(path, S_IFDIR) && !pcr_path_is_foam_case(path)) {
        int ending = 0;
        PCR_TRY(add_entries(path, arena, list));
        PCR_TRY(keep_tables(list, first, arena));
        PCR_TRY(choose_ending(path, paths_from(list, first), &ending));
        keep_ending(list, first, ending);
    } else if (strpbrk(path, "*?[") && stat(path, &facts) != 0) {
        PCR_TRY(add_matches(path, arena, list));
    } else {
        return add_path(list, path);
    }
    const pcr_names added = paths_from(list, first);
    qsort((void *)added.items, (size_t)added.count, sizeof(char *), compare_naturally);
    return PCREM_OK;
}

pcrem_status pcr_expand_paths(pcr_names given, pcr_arena *arena, pcr_names *paths) {
    pcrem_buffer *list = nullptr;
    PCR_TRY(pcr_buffer_create(&list));
    pcrem_status status = PCREM_OK;
    for (int64_t i = 0; i < given.count && status == PCREM_OK; i++)
        status = given.items[i] ? expand(given.items[i], arena, list)
                                : PCR_FAIL(PCREM_ERR_ARGUMENT, "a path is null");
    if (status == PCREM_OK)
        status = keep_tables(list, 0, arena);
    if (status == PCREM_OK) {
        *paths = pcr_names_copy(arena, paths_from(list, 0));
        status = pcr_arena_check(arena);
    }
    pcr_release(list);
    return status;
}
