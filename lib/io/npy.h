/* One array in NumPy's .npy format. */
#ifndef PCR_IO_NPY_H
#define PCR_IO_NPY_H

#include "io/npz.h"
#include "io/zip.h"

#define PCR_NPY_MAGIC "\x93NUMPY"
#define PCR_NPY_NATIVE_ORDER (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? '>' : '<')

/* Supplies exactly the next `size` bytes, or fails. */
typedef pcrem_status (*pcr_npy_input_fn)(void *context, void *bytes, int64_t size);

/* Decode an array that takes up exactly `size` bytes of the input. Sets all but its name. */
pcrem_status pcr_npy_read(pcr_npy_input_fn input, void *context, int64_t size, pcr_arena *arena,
                          pcr_npy *array);

/* How the file stores the elements. */
typedef struct {
    char kind;       /* NumPy's letter: f, i, u, b or U */
    int64_t size;    /* in bytes */
    bool swapped;    /* in the other byte order */
    bool by_columns; /* Fortran's order */
} pcr_npy_format;

/* The same in steps. The header sets the array's type and shape, and leaves in *size the bytes that
 * follow it. Then come either all the elements, or any count at a time of a numeric array's, in the
 * file's order and the array's type. */
pcrem_status pcr_npy_read_header(pcr_npy_input_fn input, void *context, int64_t *size,
                                 pcr_npy_format *format, pcr_npy *array);
pcrem_status pcr_npy_read_elements(pcr_npy_input_fn input, void *context, pcr_npy_format format,
                                   pcr_arena *arena, pcr_npy *array);
pcrem_status pcr_npy_read_numbers(pcr_npy_input_fn input, void *context, pcr_npy_format format,
                                  int64_t count, char *data);

/* An archive array by array: pcr_zip_open(), pcr_zip_next() and pcr_zip_read() for NumPy's. */
pcrem_status pcr_npz_open(pcr_zip_reader *zip, FILE *file, int64_t size);
pcrem_status pcr_npz_next(pcr_zip_reader *zip, pcr_arena *arena, const char **name);
pcrem_status pcr_npz_input(void *zip, void *bytes, int64_t size);

#endif
