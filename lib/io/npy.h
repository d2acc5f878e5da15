/* One array in NumPy's .npy format. */
#ifndef PCR_IO_NPY_H
#define PCR_IO_NPY_H

#include "io/npz.h"

#define PCR_NPY_MAGIC "\x93NUMPY"
#define PCR_NPY_NATIVE_ORDER (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? '>' : '<')

/* Supplies exactly the next `size` bytes, or fails. */
typedef pcrem_status (*pcr_npy_input_fn)(void *context, void *bytes, int64_t size);

/* Decode an array that takes up exactly `size` bytes of the input. Sets all but its name. */
pcrem_status pcr_npy_read(pcr_npy_input_fn input, void *context, int64_t size, pcr_arena *arena,
                          pcr_npy *array);

#endif
