/** @file
 * Status values, errors and the conventions that every call follows.
 *
 * A call that can fail returns a status and, on failure, sets any output handle to null. Counts
 * and names are returned directly: -1 or null for a null handle or an index out of range. Either
 * way pcrem_last_error() explains. A returned string lives as long as its handle.
 *
 * Every handle that a call gives out is a counted reference, to be dropped with its destroy call
 * in any order. Indices start at 0. Strings are UTF-8. Null options mean the defaults.
 *
 * Arrays belong to the caller. Element (row, column) is array[row * row_stride + column *
 * column_stride], so strides count elements, and may be negative. Outputs must not overlap inputs.
 */
#ifndef PCREM_COMMON_H
#define PCREM_COMMON_H

#include <stdint.h>

#if defined(__GNUC__)
#define PCREM_API __attribute__((visibility("default")))
#else
#define PCREM_API
#endif

#ifdef __cplusplus
#define PCREM_BEGIN_DECLS extern "C" {
#define PCREM_END_DECLS }
#else
#define PCREM_BEGIN_DECLS
#define PCREM_END_DECLS
#endif

PCREM_BEGIN_DECLS

/** The outcome of a call. Values are only ever added. */
typedef enum pcrem_status {
    PCREM_OK = 0,             /**< Success. */
    PCREM_ERR_ARGUMENT = 1,   /**< A wrong call: a null handle, a bad size or a bad option. */
    PCREM_ERR_MEMORY = 2,     /**< Memory ran out. */
    PCREM_ERR_IO = 3,         /**< A file could not be read or written. */
    PCREM_ERR_FORMAT = 4,     /**< A file is malformed, cut, corrupt or past a stated limit. */
    PCREM_ERR_DATA = 5,       /**< The data cannot serve: NaN, a missing column, too few rows. */
    PCREM_ERR_NUMERIC = 6,    /**< A computation failed, such as a training that diverged. */
    PCREM_ERR_CANCELLED = 7,  /**< The progress callback asked to stop. */
    PCREM_ERR_UNSUPPORTED = 8 /**< This build or processor lacks the feature. */
} pcrem_status;

/** The element type of a caller's array. */
typedef enum pcrem_type {
    PCREM_FLOAT64 = 0, /**< double */
    PCREM_FLOAT32 = 1  /**< float */
} pcrem_type;

/** The library's version, such as "0.1.0". @since 0.1 */
PCREM_API const char *pcrem_version(void);

/** Why the calling thread's last failed call failed. Valid until its next failure. @since 0.1 */
PCREM_API const char *pcrem_last_error(void);

/** The kernels in use: "avx512", "avx2" or "baseline". They are the widest that the processor
 * runs, unless the environment variable PCREM_SIMD names narrower ones. @since 0.1 */
PCREM_API const char *pcrem_simd(void);

PCREM_END_DECLS
#endif
