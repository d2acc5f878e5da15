/* Files that hold a store's values and must not change meanwhile. Only some are open at a time. */
#ifndef PCR_DATASET_STORED_FILE_H
#define PCR_DATASET_STORED_FILE_H

#include "core/error.h"

#include <pthread.h>
#include <time.h>

typedef struct pcr_stored_file {
    const char *path;
    int64_t size;
    struct timespec modified;
    int descriptor; /* -1 while it is closed */
    int n_readers;
} pcr_stored_file;

enum { PCR_MAX_OPEN_FILES = 128 };

/* Starts as zeros, with its lock initialised. */
typedef struct {
    pthread_mutex_t lock;                      /* also guards the files' descriptors and readers */
    pcr_stored_file *open[PCR_MAX_OPEN_FILES]; /* a ring, in which the oldest gives way */
    int next_slot;
} pcr_open_files;

/* Lend a file's descriptor to a thread, and take it back. */
pcrem_status pcr_open_files_begin(pcr_open_files *files, pcr_stored_file *file, int *descriptor);
void pcr_open_files_end(pcr_open_files *files, pcr_stored_file *file, int descriptor);

void pcr_open_files_close(pcr_open_files *files);

pcrem_status pcr_stored_file_read(const pcr_stored_file *file, int descriptor, int64_t offset,
                                  char *bytes, int64_t size);

/* The same, with a descriptor that is then closed. */
pcrem_status pcr_stored_file_read_once(const pcr_stored_file *file, int64_t offset, char *bytes,
                                       int64_t size);

#endif
