#include "foam/tree.h"

#include "core/numbers.h"
#include "core/text.h"
#include "io/directory_list.h"
#include "io/file.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_PIECES = 1000000 };

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

int64_t pcr_foam_find_file(pcr_names files, const char *name) {
    if (files.count == 0)
        return -1;
    const char **found =
        bsearch(&name, files.items, (size_t)files.count, sizeof name, compare_names);
    return found ? found - files.items : -1;
}

static bool is_time(const char *name, double *time) {
    return !name[strspn(name, "0123456789.+-eE")] && pcr_foam_is_number(name, time) &&
           pcr_is_finite(*time);
}

static bool take_count(const char **text, int64_t *count) {
    *count = pcr_scan_count(text);
    return *count >= 0 && *count < MAX_PIECES;
}

/* processor3, processors8 or processors8_4-7. The first kind does not tell the total. */
typedef struct {
    pcr_foam_folder folder;
    int64_t total;
    bool is_range;
} processor_folder;

static bool is_processor(const char *name, processor_folder *parsed) {
    *parsed = (processor_folder){.folder = {name, 0, 1}};
    if (strncmp(name, "processor", 9) != 0)
        return false;
    name += 9;
    if (*name != 's')
        return take_count(&name, &parsed->folder.first) && !*name;
    name++;
    if (!take_count(&name, &parsed->total))
        return false;
    int64_t last = parsed->total - 1;
    parsed->is_range = *name == '_';
    if (parsed->is_range) {
        name++;
        if (!take_count(&name, &parsed->folder.first) || *name++ != '-' ||
            !take_count(&name, &last))
            return false;
    }
    parsed->folder.count = last + 1 - parsed->folder.first;
    return !*name && parsed->folder.count > 0 && last < parsed->total;
}

bool pcr_foam_is_case(const char *path) {
    DIR *directory = opendir(path);
    bool has_time = false, has_other = false;
    for (const struct dirent *entry; directory && (entry = readdir(directory));) {
        const char *name = entry->d_name;
        double time = 0;
        processor_folder parsed;
        has_time |= is_time(name, &time) && pcr_entry_is_directory(directory, entry);
        has_other |= (!strcmp(name, "constant") || is_processor(name, &parsed)) &&
                     pcr_entry_is_directory(directory, entry);
    }
    if (directory)
        closedir(directory);
    return has_time || has_other;
}

bool pcr_foam_is_marker(const char *path) {
    return pcr_path_ends_with(path, ".foam") || pcr_path_ends_with(path, ".OpenFOAM");
}

static int64_t layout_key(const processor_folder *parsed) {
    return 2 * parsed->total + parsed->is_range;
}

static int compare_folders(const void *left, const void *right) {
    const processor_folder *a = left, *b = right;
    const int64_t order = layout_key(a) != layout_key(b) ? layout_key(a) - layout_key(b)
                                                         : a->folder.first - b->folder.first;
    return (order > 0) - (order < 0);
}

static pcrem_status find_layouts(pcr_foam_layout whole, pcr_arena *arena, pcr_foam_tree *tree) {
    pcr_names names;
    PCR_TRY(pcr_list_directory(whole.case_path, true, arena, &names));
    processor_folder *parsed = PCR_TAKE(arena, processor_folder, names.count);
    pcr_foam_folder *folders = PCR_TAKE(arena, pcr_foam_folder, names.count + 1);
    tree->layouts = PCR_TAKE(arena, pcr_foam_layout, names.count + 1);
    const char *root = pcr_arena_print(arena, "%s/", whole.case_path);
    PCR_TRY(pcr_arena_check(arena));
    int64_t count = 0;
    for (int64_t i = 0; i < names.count; i++)
        count += is_processor(names.items[i], &parsed[count]);
    qsort(parsed, (size_t)count, sizeof *parsed, compare_folders);
    pcr_foam_layout *layout = tree->layouts;
    *layout = whole;
    layout->folders = folders;
    *folders++ = (pcr_foam_folder){root, 0, 1};
    for (int64_t i = 0; i < count; i++) {
        if (i == 0 || layout_key(&parsed[i]) != layout_key(&parsed[i - 1]))
            *++layout = (pcr_foam_layout){
                whole.case_path, whole.region, true, parsed[i].total > 0, 0, 0, folders + i};
        folders[i] = parsed[i].folder;
        folders[i].path = pcr_arena_print(arena, "%s%s/", root, folders[i].path);
        layout->n_pieces = pcr_max(parsed[i].total, folders[i].first + 1);
        layout->n_folders++;
    }
    tree->n_layouts = layout + 1 - tree->layouts;
    return pcr_arena_check(arena);
}

static int compare_places(const void *left, const void *right) {
    const pcr_foam_place *a = left, *b = right;
    const int by_time = pcr_compare_doubles(&a->time, &b->time);
    const int by_layout = (a->layout > b->layout) - (a->layout < b->layout);
    return by_time ? by_time : by_layout ? by_layout : strcmp(a->instance, b->instance);
}

pcrem_status pcr_foam_tree_scan(const char *path, const char *region, pcr_arena *arena,
                                pcr_foam_tree *tree) {
    *tree = (pcr_foam_tree){};
    const pcr_foam_layout whole = {.case_path = pcr_arena_string(arena, path),
                                   .region = *region ? pcr_arena_print(arena, "%s/", region) : "",
                                   .n_pieces = 1,
                                   .n_folders = 1};
    PCR_TRY(pcr_arena_check(arena));
    PCR_TRY(find_layouts(whole, arena, tree));
    pcr_names *listings = PCR_TAKE(arena, pcr_names, tree->n_layouts);
    PCR_TRY(pcr_arena_check(arena));
    int64_t room = 0;
    for (int64_t k = 0; k < tree->n_layouts; room += listings[k++].count)
        PCR_TRY(pcr_list_directory(tree->layouts[k].folders[0].path, true, arena, &listings[k]));
    tree->places = PCR_TAKE(arena, pcr_foam_place, room);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t k = 0; k < tree->n_layouts; k++)
        for (int64_t i = 0; i < listings[k].count; i++) {
            pcr_foam_place *place = &tree->places[tree->n_places];
            *place = (pcr_foam_place){&tree->layouts[k], listings[k].items[i], 0};
            tree->n_places += is_time(place->instance, &place->time);
        }
    qsort(tree->places, (size_t)tree->n_places, sizeof *tree->places, compare_places);
    return PCREM_OK;
}

static void drop_ending(char *name, const char *ending) {
    if (pcr_path_ends_with(name, ending))
        name[strlen(name) - strlen(ending)] = '\0';
}

/* As OpenFOAM's own tools, which also pass over the old-time levels of fields. */
static bool is_backup(const char *name) {
    static const char *const endings[] = {"~", ".bak", ".old", ".save", ".org", "_0"};
    for (int64_t i = 0; i < PCR_COUNT(endings); i++)
        if (pcr_path_ends_with(name, endings[i]))
            return true;
    return strchr(name, ' ');
}

void pcr_foam_plain_path(pcr_foam_place place, int64_t folder, const char *name,
                         char path[static PATH_MAX]) {
    pcr_format(path, PATH_MAX, "%s%s/%s%s", place.layout->folders[folder].path, place.instance,
               place.layout->region, name);
}

pcrem_status pcr_foam_place_list(pcr_foam_place place, pcr_arena *arena, pcr_names *files) {
    char path[PATH_MAX];
    pcr_foam_plain_path(place, 0, "", path);
    pcr_names all;
    PCR_TRY(pcr_list_directory(path, false, arena, &all));
    for (int64_t i = 0; i < all.count; i++) {
        drop_ending((char *)all.items[i], ".gz");
        drop_ending((char *)all.items[i], ".orig");
    }
    qsort(all.items, (size_t)all.count, sizeof *all.items, compare_names);
    *files = (pcr_names){0, all.items};
    for (int64_t i = 0; i < all.count; i++)
        if (!is_backup(all.items[i]) &&
            (files->count == 0 || strcmp(all.items[i], files->items[files->count - 1]) != 0))
            files->items[files->count++] = all.items[i];
    return PCREM_OK;
}

bool pcr_foam_place_path(pcr_foam_place place, int64_t folder, const char *name,
                         char path[static PATH_MAX]) {
    static const char *const endings[] = {"", ".gz", ".orig", ".orig.gz"};
    pcr_foam_plain_path(place, folder, name, path);
    const size_t length = strlen(path);
    for (int64_t i = 0; i < PCR_COUNT(endings); i++) {
        pcr_format(path + length, PATH_MAX - length, "%s", endings[i]);
        if (access(path, F_OK) == 0)
            return true;
    }
    path[length] = '\0';
    return false;
}

bool pcr_foam_place_has(pcr_foam_place place, const char *name) {
    char path[PATH_MAX];
    return pcr_foam_place_path(place, 0, name, path);
}

pcrem_status pcr_foam_walk_to(pcr_foam_walk *walk, int64_t piece) {
    const pcr_foam_layout *layout = walk->place.layout;
    const pcr_foam_folder *folder = &layout->folders[walk->folder];
    for (; piece >= folder->first + folder->count && walk->folder + 1 < layout->n_folders;
         folder++) {
        walk->folder++;
        pcr_foam_file_close(&walk->file);
    }
    if (piece < folder->first || piece >= folder->first + folder->count)
        return PCR_FAIL(PCREM_ERR_IO, "%s has no directory for processor %" PRId64 " of %" PRId64,
                        layout->case_path, piece, layout->n_pieces);
    if (!walk->file.input) {
        char path[PATH_MAX];
        pcr_foam_place_path(walk->place, walk->folder, walk->name, path);
        PCR_TRY(pcr_foam_file_open(path, &walk->file));
    }
    return pcr_foam_file_enter(&walk->file, piece - folder->first);
}
