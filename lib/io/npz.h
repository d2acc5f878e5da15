/* NumPy's .npz archives, from and to files or memory. Each array carries zip's CRC-32. */
#ifndef PCR_IO_NPZ_H
#define PCR_IO_NPZ_H

#include "core/names.h"
#include "io/file.h"

enum { PCR_MAX_RANK = 8, PCR_MAX_ARRAYS = 60000 };

/* Other numeric types and byte orders in a file are converted to the nearest of these. */
typedef enum {
    PCR_NPY_FLOAT64,
    PCR_NPY_FLOAT32,
    PCR_NPY_INT64,
    PCR_NPY_TEXT /* const char *, in UTF-8; NumPy's unicode strings in the file */
} pcr_npy_type;

/* Data is in row-major order. */
typedef struct {
    const char *name; /* without ".npy" */
    pcr_npy_type type;
    int rank;
    int64_t shape[PCR_MAX_RANK];
    const void *data;
} pcr_npy;

typedef struct {
    int64_t count;
    pcr_npy *arrays; /* in the archive's order */
} pcr_npz;

/* The number of elements: 1 for rank 0. */
static inline int64_t pcr_npy_count(const pcr_npy *array) {
    int64_t count = 1;
    for (int axis = 0; axis < array->rank; axis++)
        count *= array->shape[axis];
    return count;
}

static inline size_t pcr_npy_item_size(pcr_npy_type type) {
    return type == PCR_NPY_TEXT ? sizeof(const char *) : type == PCR_NPY_FLOAT32 ? 4 : 8;
}

/* Read every array into the arena, checking checksums. Messages start with the path or label. */
pcrem_status pcr_npz_load(const char *path, pcr_arena *arena, pcr_npz *npz);
pcrem_status pcr_npz_load_memory(const void *bytes, int64_t size, const char *label,
                                 pcr_arena *arena, pcr_npz *npz);

/* The same arrays always give the same bytes. */
pcrem_status pcr_npz_save_memory(pcr_npz npz, pcrem_buffer **buffer);

/* Makes numeric 1-D arrays of one length, a group of them and `room` elements of each at a time. */
typedef struct {
    int64_t group_size; /* which divides the count of arrays */
    int64_t room;
    /* Put elements first to first + count - 1 of each array of a group at the start of its data. */
    pcrem_status (*fill)(const void *context, int64_t first_array, int64_t first, int64_t count);
    const void *context;
} pcr_npz_filler;

pcrem_status pcr_npz_write_columns(pcr_npz npz, const pcr_npz_filler *filler, pcr_sink *sink);

#endif
