/* What a directory holds. */
#ifndef PCR_IO_DIRECTORY_LIST_H
#define PCR_IO_DIRECTORY_LIST_H

#include "core/names.h"

#include <dirent.h>

/* The subdirectories or else the files, in no order and without hidden ones. A missing directory
 * has none. */
pcrem_status pcr_list_directory(const char *path, bool directories, pcr_arena *arena,
                                pcr_names *names);

/* Links are followed. */
bool pcr_entry_is_directory(DIR *directory, const struct dirent *entry);

#endif
