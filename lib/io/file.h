/* Whole files, written so that a failure leaves the old one as it was. */
#ifndef PCR_IO_FILE_H
#define PCR_IO_FILE_H

#include "core/buffer.h"

#include <stdio.h>

/* In any case. */
bool pcr_path_ends_with(const char *path, const char *ending);

/* The path that a name means inside a file, or null. */
char *pcr_path_beside(const char *file, const char *name, pcr_arena *arena);

/* Turn words that were read in the other byte order. */
void pcr_swap_bytes(char *bytes, int64_t n_bytes, int64_t word_size);

/* The size of a regular file; anything else is an error. */
pcrem_status pcr_file_size(const char *path, int64_t *size);

/* Open a regular file for reading. */
pcrem_status pcr_file_open(const char *path, FILE **file, int64_t *size);

/* Read a file of at most `limit` bytes. */
pcrem_status pcr_file_load(const char *path, int64_t limit, pcrem_buffer **contents);

/* Write each file under a temporary name, and rename them only when all are safely on disk. */
pcrem_status pcr_files_save(int64_t count, const char *const *paths,
                            const pcrem_buffer *const *contents);

/* Where a writer's bytes go: a buffer, or else a file. A failure sticks, so a run of writes needs
 * one check. */
typedef struct {
    pcrem_buffer *buffer;
    const char *path;
    int descriptor, error;
    int64_t position; /* may be set back, to write over earlier bytes */
    char *pending;    /* if not null, a run of the file's bytes that is gathered for one write */
    int64_t pending_start, pending_size;
} pcr_sink;

void pcr_sink_write(pcr_sink *sink, const void *bytes, int64_t size);
pcrem_status pcr_sink_check(const pcr_sink *sink);

/* Say that a file will have at least so many bytes, which the system then places in one go. */
void pcr_sink_expect(const pcr_sink *sink, int64_t size);

/* Write a buffer out and empty it, checking both. */
pcrem_status pcr_sink_drain(pcr_sink *sink, pcrem_buffer *text);

typedef pcrem_status (*pcr_write_fn)(const void *contents, pcr_sink *sink);

/* As pcr_files_save(), for one file that is made piece by piece. */
pcrem_status pcr_file_save_with(const char *path, pcr_write_fn writer, const void *contents);

#endif
