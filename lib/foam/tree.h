/* The directories of a case: whole, processor0 and so on, or collated; and the times in each. */
#ifndef PCR_FOAM_TREE_H
#define PCR_FOAM_TREE_H

#include "core/names.h"
#include "foam/file.h"

#include <limits.h>

/* Holds pieces first to first + count - 1. A piece is the whole mesh, or one processor's part. */
typedef struct {
    const char *path; /* ends in a slash */
    int64_t first, count;
} pcr_foam_folder;

typedef struct {
    const char *case_path;
    const char *region; /* empty, or else ends in a slash */
    bool is_decomposed, is_collated;
    int64_t n_pieces, n_folders;
    pcr_foam_folder *folders; /* in the order of their pieces */
} pcr_foam_layout;

/* A time's directory, or constant, in all the folders of a layout. */
typedef struct {
    const pcr_foam_layout *layout;
    const char *instance;
    double time;
} pcr_foam_place;

/* A case may hold several layouts at once, and a time may be in more than one. */
typedef struct {
    int64_t n_layouts, n_places;
    pcr_foam_layout *layouts; /* the whole one comes first */
    pcr_foam_place *places;   /* by time, and then by layout */
} pcr_foam_tree;

/* Whether a directory has times, processors or a mesh. */
bool pcr_foam_is_case(const char *path);

/* Whether a path is that of the empty file by which ParaView opens the case around it. */
bool pcr_foam_is_marker(const char *path);

pcrem_status pcr_foam_tree_scan(const char *path, const char *region, pcr_arena *arena,
                                pcr_foam_tree *tree);

/* The names of the files in a place's first folder, sorted, without .gz, and without backups. */
pcrem_status pcr_foam_place_list(pcr_foam_place place, pcr_arena *arena, pcr_names *files);

/* The index of a name among sorted ones, or -1. */
int64_t pcr_foam_find_file(pcr_names files, const char *name);

void pcr_foam_plain_path(pcr_foam_place place, int64_t folder, const char *name,
                         char path[static PATH_MAX]);

/* The same, or the path of the .gz or .orig form if only that exists. Returns whether any does. */
bool pcr_foam_place_path(pcr_foam_place place, int64_t folder, const char *name,
                         char path[static PATH_MAX]);

bool pcr_foam_place_has(pcr_foam_place place, const char *name);

/* Goes through the pieces of one file. Starts as {place, name}; close its file, whatever comes. */
typedef struct {
    pcr_foam_place place;
    const char *name;
    int64_t folder;
    pcr_foam_file file;
} pcr_foam_walk;

/* Pieces must come in rising order. */
pcrem_status pcr_foam_walk_to(pcr_foam_walk *walk, int64_t piece);

#endif
