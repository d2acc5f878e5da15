/* Whole files, written so that a failure leaves the old one as it was. */
#ifndef PCR_IO_FILE_H
#define PCR_IO_FILE_H

#include "core/buffer.h"

/* Read a file of at most `limit` bytes. */
pcrem_status pcr_file_load(const char *path, int64_t limit, pcrem_buffer **contents);

/* Write each file under a temporary name, and rename them only when all are safely on disk. */
pcrem_status pcr_files_save(int64_t count, const char *const *paths,
                            const pcrem_buffer *const *contents);

#endif
