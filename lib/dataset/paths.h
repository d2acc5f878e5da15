/* Which files a user means. */
#ifndef PCR_DATASET_PATHS_H
#define PCR_DATASET_PATHS_H

#include "core/names.h"

/* Put the tables of a directory, or the matches of a pattern, in its place, in natural order (2
 * before 10). Files of names and sources that go with a matrix among them are left out. */
pcrem_status pcr_expand_paths(pcr_names given, pcr_arena *arena, pcr_names *paths);

/* The file beside a matrix such as flame.csv that is called flame-WORD.csv or flame_WORD.csv, or
 * null. Check the arena afterwards. */
const char *pcr_companion_path(const char *path, const char *word, pcr_arena *arena);

/* A file's name without its directory and endings, or null. */
const char *pcr_path_stem(const char *path, pcr_arena *arena);

#endif
