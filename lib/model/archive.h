/* The named arrays of a saved model or closure. Nothing that is read is trusted. */
#ifndef PCR_MODEL_ARCHIVE_H
#define PCR_MODEL_ARCHIVE_H

#include "ann/net.h"
#include "io/npz.h"

/* In place of a size: an array of lower rank, or when reading, any size. */
enum { PCR_ABSENT = -1, PCR_ANY = -2 };

/* Its array `format` holds "pcrem-" and the kind. */
typedef struct {
    const char *kind;
    int64_t version;
} pcr_file_format;

enum { PCR_ARRAY_NAME_SIZE = 64 };

/* "network<index>_<part>", followed by the layer's index unless that is negative. */
const char *pcr_network_array_name(char name[PCR_ARRAY_NAME_SIZE], int64_t network,
                                   const char *part, int64_t layer);

/* Starts as {}; the caller frees the arena. */
typedef struct {
    pcr_arena arena;
    pcr_npz npz;
} pcr_archive_writer;

/* Make room for up to 32 arrays and the networks', and put the format. */
pcrem_status pcr_archive_begin(pcr_archive_writer *self, pcr_file_format format, int64_t n_nets,
                               const pcr_net *nets);

/* The data is copied, so it may be a temporary. */
void pcr_archive_put(pcr_archive_writer *self, const char *name, pcr_npy_type type, int64_t n_rows,
                     int64_t n_columns, const void *data);

/* Put the networks, and give the file's bytes. */
pcrem_status pcr_archive_finish(pcr_archive_writer *self, int64_t n_nets, const pcr_net *nets,
                                pcrem_buffer **buffer);

/* The arrays stay where they were read, in the arena. A failure sticks in the status, so a run of
 * calls needs one check. */
typedef struct {
    const char *label;
    pcr_file_format format;
    pcr_arena *arena;
    pcr_npz npz;
    int64_t next;     /* where to look first, since arrays are asked for in the order written */
    int64_t shape[2]; /* of the last array found */
    pcrem_status status;
} pcr_archive_reader;

/* A file, or else bytes. */
typedef struct {
    const char *path;
    const void *bytes;
    int64_t size;
} pcr_archive_source;

/* Read the arrays into an arena and check their format. Then have `take` give them to an object,
 * with traps held, since a faulty file may hold NaN. */
typedef pcrem_status (*pcr_archive_take_fn)(pcr_archive_reader *reader, void *object);
pcrem_status pcr_archive_load(pcr_archive_source source, pcr_file_format format, pcr_arena *arena,
                              pcr_archive_take_fn take, void *object);

pcrem_status pcr_archive_refuse(pcr_archive_reader *self, const char *name, const char *fault);

/* An array's data, which must be finite unless it is a single number. */
void *pcr_archive_get(pcr_archive_reader *self, const char *name, pcr_npy_type type, int64_t n_rows,
                      int64_t n_columns);

pcrem_status pcr_archive_get_network(pcr_archive_reader *self, int64_t index, int64_t n_inputs,
                                     pcr_net *net);

#endif
