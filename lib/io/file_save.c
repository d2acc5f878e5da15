#include "io/file.h"

#include "core/numbers.h"
#include "core/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { RUN_SIZE = 1 << 20 };

/* A file that is written beside its target, to take its place when it is whole. */
typedef struct {
    char target[PATH_MAX];
    char temporary[PATH_MAX + 64]; /* empty unless that file exists */
} draft_file;

static void write_to_buffer(pcr_sink *sink, const char *bytes, int64_t size) {
    pcrem_buffer *buffer = sink->buffer;
    if (buffer->failed)
        return;
    const int64_t overlap = pcr_min(size, buffer->size - sink->position);
    memcpy(buffer->data + sink->position, bytes, (size_t)overlap);
    pcr_buffer_append(buffer, bytes + overlap, size - overlap);
}

static void write_at(pcr_sink *sink, int64_t position, const char *bytes, int64_t size) {
    for (int64_t done = 0; done < size && !sink->error;) {
        const ssize_t written =
            pwrite(sink->descriptor, bytes + done, (size_t)(size - done), position + done);
        if (written > 0)
            done += written;
        else if (written == 0 || errno != EINTR)
            sink->error = written == 0 ? ENOSPC : errno;
    }
}

static void write_pending(pcr_sink *sink, int64_t next_start) {
    write_at(sink, sink->pending_start, sink->pending, sink->pending_size);
    sink->pending_start = next_start;
    sink->pending_size = 0;
}

/* Runs end at multiples of their size, which lets the system keep them in large pages. */
static void write_to_file(pcr_sink *sink, const char *bytes, int64_t size) {
    if (!sink->pending || sink->position + size <= sink->pending_start) {
        write_at(sink, sink->position, bytes, size);
        return;
    }
    if (sink->position < sink->pending_start ||
        sink->position > sink->pending_start + sink->pending_size)
        write_pending(sink, sink->position);
    for (int64_t done = 0, count = 0; done < size; done += count) {
        const int64_t at = sink->position + done - sink->pending_start;
        const int64_t room = RUN_SIZE - sink->pending_start % RUN_SIZE;
        count = pcr_min(size - done, room - at);
        memcpy(sink->pending + at, bytes + done, (size_t)count);
        sink->pending_size = pcr_max(sink->pending_size, at + count);
        if (sink->pending_size == room)
            write_pending(sink, sink->pending_start + room);
    }
}

void pcr_sink_write(pcr_sink *sink, const void *bytes, int64_t size) {
    if (size > 0)
        (sink->buffer ? write_to_buffer : write_to_file)(sink, bytes, size);
    sink->position += size;
}

/* If this fails, either it does not matter or a write will fail too. */
void pcr_sink_expect(const pcr_sink *sink, int64_t size) {
    if (!sink->buffer && size > RUN_SIZE)
        (void)fallocate(sink->descriptor, FALLOC_FL_KEEP_SIZE, 0, size);
}

pcrem_status pcr_sink_check(const pcr_sink *sink) {
    if (sink->buffer)
        return pcr_buffer_check(sink->buffer);
    return sink->error ? PCR_FAIL_IO(sink->error, "cannot write %s", sink->path) : PCREM_OK;
}

pcrem_status pcr_sink_drain(pcr_sink *sink, pcrem_buffer *text) {
    PCR_TRY(pcr_buffer_check(text));
    pcr_sink_write(sink, text->data, text->size);
    pcr_buffer_clear(text);
    return pcr_sink_check(sink);
}

static pcrem_status create_temporary(draft_file *draft, pcr_sink *sink) {
    static atomic_uint serial;
    const char *slash = strrchr(draft->target, '/');
    const int directory_length = slash ? (int)(slash + 1 - draft->target) : 0;
    /* mkstemp would ignore the umask, and make a file that only its owner can read. */
    do {
        pcr_format(draft->temporary, sizeof draft->temporary, "%.*s.pcrem-%d-%u.tmp",
                   directory_length, draft->target, (int)getpid(), atomic_fetch_add(&serial, 1));
        sink->descriptor = open(draft->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (sink->descriptor < 0 && errno == EEXIST);
    if (sink->descriptor < 0) {
        sink->error = errno;
        draft->temporary[0] = '\0';
    }
    return pcr_sink_check(sink);
}

/* An existing file keeps its permissions, and a link to it stays a link. */
static pcrem_status begin_draft(draft_file *draft, pcr_sink *sink) {
    struct stat old;
    if (stat(sink->path, &old) != 0) {
        if (errno != ENOENT)
            return PCR_FAIL_IO(errno, "cannot write %s", sink->path);
        pcr_format(draft->target, sizeof draft->target, "%s", sink->path);
        return create_temporary(draft, sink);
    }
    if (!S_ISREG(old.st_mode))
        return PCR_FAIL(PCREM_ERR_IO, "cannot write %s: it is %s", sink->path,
                        S_ISDIR(old.st_mode) ? "a directory" : "not a regular file");
    if (!realpath(sink->path, draft->target) || access(draft->target, W_OK) != 0)
        return PCR_FAIL_IO(errno, "cannot write %s", sink->path);
    PCR_TRY(create_temporary(draft, sink));
    /* NOLINTNEXTLINE(clang-analyzer-unix.StdCLibraryFunctions): it is open by now */
    (void)fchmod(sink->descriptor, old.st_mode & 0777); /* some file systems have no permissions */
    return PCREM_OK;
}

static pcrem_status fill_draft(draft_file *draft, pcr_write_fn writer, const void *contents,
                               pcr_sink *sink) {
    PCR_TRY(begin_draft(draft, sink));
    const pcrem_status status = writer(contents, sink);
    if (status == PCREM_OK)
        write_pending(sink, 0);
    if (status == PCREM_OK && !sink->error && fsync(sink->descriptor) != 0)
        sink->error = errno;
    if (close(sink->descriptor) != 0 && !sink->error)
        sink->error = errno;
    return status == PCREM_OK ? pcr_sink_check(sink) : status;
}

static pcrem_status write_draft(draft_file *draft, const char *path, pcr_write_fn writer,
                                const void *contents) {
    pcr_arena arena = {};
    pcr_sink sink = {.path = path, .pending = pcr_arena_take_unset(&arena, RUN_SIZE)};
    const pcrem_status status =
        sink.pending ? fill_draft(draft, writer, contents, &sink) : PCR_FAIL_MEMORY();
    pcr_arena_free(&arena);
    return status;
}

/* Put the draft in its target's place if all has gone well, and otherwise remove it. */
static pcrem_status end_draft(const draft_file *draft, const char *path, pcrem_status status) {
    if (status == PCREM_OK && rename(draft->temporary, draft->target) != 0)
        status = PCR_FAIL_IO(errno, "cannot write %s", path);
    if (status != PCREM_OK && draft->temporary[0])
        unlink(draft->temporary);
    return status;
}

pcrem_status pcr_file_save_with(const char *path, pcr_write_fn writer, const void *contents) {
    draft_file draft = {};
    return end_draft(&draft, path, write_draft(&draft, path, writer, contents));
}

static pcrem_status write_buffer(const void *contents, pcr_sink *sink) {
    const pcrem_buffer *buffer = contents;
    PCR_TRY(pcr_buffer_check(buffer));
    pcr_sink_write(sink, buffer->data, buffer->size);
    return PCREM_OK;
}

pcrem_status pcr_files_save(int64_t count, const char *const *paths,
                            const pcrem_buffer *const *contents) {
    pcr_arena arena = {};
    draft_file *drafts = PCR_TAKE(&arena, draft_file, count);
    if (!drafts)
        return PCR_FAIL_MEMORY();
    pcrem_status status = PCREM_OK;
    for (int64_t i = 0; i < count && status == PCREM_OK; i++)
        status = write_draft(&drafts[i], paths[i], write_buffer, contents[i]);
    for (int64_t i = 0; i < count; i++)
        status = end_draft(&drafts[i], paths[i], status);
    pcr_arena_free(&arena);
    return status;
}
