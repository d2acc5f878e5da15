#include "io/input.h"

#include "core/numbers.h"
#include "io/file.h"
#include "io/zip.h"

#include <errno.h>

enum { BUFFER_SIZE = 1 << 14, LONGEST_READ = 1 << 30 };

static void finalize(void *self) {
    const pcr_input *input = self;
    if (input->stream)
        gzclose_r(input->stream);
}

static pcrem_status check_stream(const pcr_input *input) {
    int error = Z_OK;
    gzerror(input->stream, &error);
    if (error == Z_OK)
        return PCREM_OK;
    if (error == Z_MEM_ERROR)
        return PCR_FAIL_MEMORY();
    if (error == Z_ERRNO)
        return PCR_FAIL_IO(errno, "cannot read %s", input->path);
    return PCR_FAIL(PCREM_ERR_FORMAT, "%s: the gzipped file is %s", input->path,
                    error == Z_BUF_ERROR ? "cut" : "corrupt");
}

static pcrem_status start(pcr_input *input, const char *path) {
    input->path = pcr_arena_string(&input->object.arena, path);
    PCR_TRY(pcr_arena_check(&input->object.arena));
    PCR_TRY(pcr_file_size(path, &input->file_size));
    errno = ENOMEM;
    input->stream = gzopen(path, "rbe");
    if (!input->stream)
        return errno == ENOMEM ? PCR_FAIL_MEMORY() : PCR_FAIL_IO(errno, "cannot read %s", path);
    gzbuffer(input->stream, BUFFER_SIZE);
    input->is_gzipped = !gzdirect(input->stream);
    input->most_bytes = input->file_size * (input->is_gzipped ? PCR_MAX_DEFLATE_RATIO : 1);
    return check_stream(input);
}

pcrem_status pcr_input_open(const char *path, pcr_input **input) {
    pcr_input *made = pcr_object_new(sizeof *made, finalize);
    const pcrem_status status = made ? start(made, path) : PCR_FAIL_MEMORY();
    return PCR_DELIVER(status, made, input);
}

pcrem_status pcr_input_read(pcr_input *input, void *bytes, int64_t size, int64_t *n_read) {
    for (*n_read = 0; *n_read < size;) {
        const int count = gzread(input->stream, (char *)bytes + *n_read,
                                 (unsigned)pcr_min(size - *n_read, LONGEST_READ));
        if (count <= 0)
            return check_stream(input);
        *n_read += count;
    }
    return PCREM_OK;
}

double pcr_input_progress(const pcr_input *input) {
    const double done = (double)gzoffset(input->stream);
    return pcr_clamp(done / (double)pcr_max(input->file_size, 1), 0, 1);
}

pcrem_status pcr_input_seek(pcr_input *input, int64_t offset) {
    if (gzseek(input->stream, (z_off_t)offset, SEEK_SET) >= 0)
        return PCREM_OK;
    PCR_TRY(check_stream(input));
    return PCR_FAIL_IO(errno, "cannot read %s", input->path);
}
