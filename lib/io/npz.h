/* NumPy's .npz archives, from and to files or memory. Each array carries zip's CRC-32. */
#ifndef PCR_IO_NPZ_H
#define PCR_IO_NPZ_H

#include "core/buffer.h"
#include "core/names.h"

enum { PCR_MAX_RANK = 8 };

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

/* Read every array into the arena, checking checksums. Messages start with the path or label. */
pcrem_status pcr_npz_load(const char *path, pcr_arena *arena, pcr_npz *npz);
pcrem_status pcr_npz_load_memory(const void *bytes, int64_t size, const char *label,
                                 pcr_arena *arena, pcr_npz *npz);

/* The same arrays always give the same bytes. */
pcrem_status pcr_npz_save_memory(pcr_npz npz, pcrem_buffer **buffer);

#endif
