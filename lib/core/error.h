/* The per-thread error message, and the macros that pass a failure up. */
#ifndef PCR_CORE_ERROR_H
#define PCR_CORE_ERROR_H

#include "pcrem/common.h"

#include <stddef.h>

enum { PCR_MESSAGE_SIZE = 16384 }; /* room for a list of the faults in a file */

#define PCR_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Record a message. Its arguments may include pcrem_last_error(), to add context. */
void pcr_error_set(const char *format, ...) PCR_PRINTF(1);

/* Record a message followed by the system's words for an errno value. */
void pcr_error_set_system(int number, const char *format, ...) PCR_PRINTF(2);

/* Macros, so that static analysers see which status comes back. */
#define PCR_FAIL(status, ...) (pcr_error_set(__VA_ARGS__), (status))
#define PCR_FAIL_IO(number, ...) (pcr_error_set_system(number, __VA_ARGS__), PCREM_ERR_IO)
#define PCR_FAIL_MEMORY() PCR_FAIL(PCREM_ERR_MEMORY, "out of memory")

/* Return a failure to the caller. A function that owns resources leaves the work to one that does
 * not, and cleans up after it. */
#define PCR_TRY(call)                                                                              \
    do {                                                                                           \
        const pcrem_status tried_ = (call);                                                        \
        if (tried_ != PCREM_OK)                                                                    \
            return tried_;                                                                         \
    } while (0)

#define PCR_NEED_OR(pointer, result)                                                               \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return pcr_error_set("%s: %s is null", __func__, #pointer), (result);                  \
    } while (0)

#define PCR_NEED(pointer) PCR_NEED_OR(pointer, PCREM_ERR_ARGUMENT)

/* Check and clear an output handle. Comes first, so that every failure leaves it null. */
#define PCR_NEED_OUTPUT(handle)                                                                    \
    do {                                                                                           \
        PCR_NEED(handle);                                                                          \
        *(handle) = nullptr;                                                                       \
    } while (0)

/* Whether 0 <= index < count; records a message if not. */
bool pcr_index_ok(const char *what, int64_t index, int64_t count);

/* Check the count and element type that a public call was given for its arrays. */
pcrem_status pcr_check_cells(int64_t n_cells, pcrem_type type);

/* The same, and then for the arrays that follow. Without cells the call succeeds at once, and they
 * may be null, as empty ones often are. */
#define PCR_NEED_CELLS(n_cells, type, ...)                                                         \
    do {                                                                                           \
        const void *const arrays_[] = {__VA_ARGS__};                                               \
        PCR_TRY(pcr_check_cells(n_cells, type));                                                   \
        if ((n_cells) == 0)                                                                        \
            return PCREM_OK;                                                                       \
        for (size_t i_ = 0; i_ < sizeof arrays_ / sizeof *arrays_; i_++)                           \
            if (!arrays_[i_])                                                                      \
                return pcr_error_set_null(__func__, #__VA_ARGS__, i_), PCREM_ERR_ARGUMENT;         \
    } while (0)

/* Record that one of a call's arguments, of which there is a list, is null. */
void pcr_error_set_null(const char *call, const char *arguments, size_t index);

#endif
