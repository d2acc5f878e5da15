/* Files are read with pread and never mapped: a file that is cut meanwhile then gives an error
 * instead of SIGBUS, and its pages do not count as the process's memory. */
#include "dataset/stored_file.h"

#include "core/numbers.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static pcrem_status refuse_changed(const pcr_stored_file *file) {
    return PCR_FAIL(PCREM_ERR_IO, "%s was cut or changed while it was in use; load it again",
                    file->path);
}

static pcrem_status open_unchanged(const pcr_stored_file *file, int *descriptor) {
    *descriptor = open(file->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (*descriptor < 0)
        return PCR_FAIL_IO(errno, "cannot read %s", file->path);
    struct stat facts;
    if (fstat(*descriptor, &facts) == 0 && facts.st_size == file->size &&
        facts.st_mtim.tv_sec == file->modified.tv_sec &&
        facts.st_mtim.tv_nsec == file->modified.tv_nsec)
        return PCREM_OK;
    close(*descriptor);
    return refuse_changed(file);
}

/* Put an open file in the ring, unless every file there is being read. */
static void remember(pcr_open_files *files, pcr_stored_file *file, int descriptor) {
    for (int tries = 0; tries < PCR_MAX_OPEN_FILES && file->descriptor < 0; tries++) {
        pcr_stored_file **slot = &files->open[files->next_slot];
        files->next_slot = (files->next_slot + 1) % PCR_MAX_OPEN_FILES;
        if (*slot && (*slot)->n_readers > 0)
            continue;
        if (*slot) {
            close((*slot)->descriptor);
            (*slot)->descriptor = -1;
        }
        *slot = file;
        file->descriptor = descriptor;
    }
}

pcrem_status pcr_open_files_begin(pcr_open_files *files, pcr_stored_file *file, int *descriptor) {
    pthread_mutex_lock(&files->lock);
    *descriptor = file->descriptor;
    const pcrem_status status = *descriptor < 0 ? open_unchanged(file, descriptor) : PCREM_OK;
    if (status == PCREM_OK) {
        remember(files, file, *descriptor);
        file->n_readers++;
    }
    pthread_mutex_unlock(&files->lock);
    return status;
}

void pcr_open_files_end(pcr_open_files *files, pcr_stored_file *file, int descriptor) {
    pthread_mutex_lock(&files->lock);
    file->n_readers--;
    if (descriptor != file->descriptor)
        close(descriptor);
    pthread_mutex_unlock(&files->lock);
}

pcrem_status pcr_stored_file_read(const pcr_stored_file *file, int descriptor, int64_t offset,
                                  char *bytes, int64_t size) {
    for (int64_t done = 0; done < size;) {
        const ssize_t n_read =
            pread(descriptor, bytes + done, (size_t)(size - done), offset + done);
        if (n_read == 0)
            return refuse_changed(file);
        if (n_read < 0 && errno != EINTR)
            return PCR_FAIL_IO(errno, "cannot read %s", file->path);
        done += pcr_max(n_read, 0);
    }
    return PCREM_OK;
}

pcrem_status pcr_stored_file_read_once(const pcr_stored_file *file, int64_t offset, char *bytes,
                                       int64_t size) {
    int descriptor = -1;
    PCR_TRY(open_unchanged(file, &descriptor));
    const pcrem_status status = pcr_stored_file_read(file, descriptor, offset, bytes, size);
    close(descriptor);
    return status;
}

void pcr_open_files_close(pcr_open_files *files) {
    for (int slot = 0; slot < PCR_MAX_OPEN_FILES; slot++)
        if (files->open[slot])
            close(files->open[slot]->descriptor);
    pthread_mutex_destroy(&files->lock);
}
