/* The bytes of a file, unpacked on the way if it is gzipped, whatever its name. */
#ifndef PCR_IO_INPUT_H
#define PCR_IO_INPUT_H

#include "core/object.h"

/* A counted object, for one thread at a time. Its messages name the path. */
typedef struct {
    pcr_object object;
    const char *path;
    bool is_gzipped;
    int64_t file_size;
    int64_t most_bytes; /* that reading can give: a bound for what a header claims */
    struct gzFile_s *stream;
} pcr_input;

pcrem_status pcr_input_open(const char *path, pcr_input **input);

/* Read `size` bytes, or fewer at the end. Gzip that is cut or corrupt is PCREM_ERR_FORMAT. */
pcrem_status pcr_input_read(pcr_input *input, void *bytes, int64_t size, int64_t *n_read);

/* The share of the file that has been read. */
double pcr_input_progress(const pcr_input *input);

/* Go to an offset in the unpacked bytes. In gzip that costs as much as reading up to it. */
pcrem_status pcr_input_seek(pcr_input *input, int64_t offset);

#endif
