/* Writing a directory of results. Everything is rendered before the disk is touched. */
#ifndef PCR_REPORT_DIRECTORY_H
#define PCR_REPORT_DIRECTORY_H

#include "core/buffer.h"

typedef struct pcr_directory pcr_directory;

/* Name the next file, and give the place for its contents, which the directory then owns. */
pcrem_buffer **pcr_directory_add(pcr_directory *directory, const char *name, const char *ending);

typedef pcrem_status (*pcr_render_fn)(const void *subject, pcr_directory *directory);

/* Have the files rendered, create the directory if need be, and write them all or none. */
pcrem_status pcr_save_directory(const char *path, int64_t most_files, pcr_render_fn render,
                                const void *subject);

#endif
