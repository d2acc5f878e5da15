/** @file
 * Bytes that the library made, such as a serialised model or a report. */
#ifndef PCREM_BUFFER_H
#define PCREM_BUFFER_H

#include "pcrem/common.h"

PCREM_BEGIN_DECLS

/** A block of bytes. Immutable. */
typedef struct pcrem_buffer pcrem_buffer;

/** The bytes, followed by a zero that the size does not count. @since 0.1 */
PCREM_API const void *pcrem_buffer_data(const pcrem_buffer *buffer);

/** The number of bytes. @since 0.1 */
PCREM_API int64_t pcrem_buffer_size(const pcrem_buffer *buffer);

/** Drop this reference and clear *buffer. Null is accepted. @since 0.1 */
PCREM_API void pcrem_buffer_destroy(pcrem_buffer **buffer);

PCREM_END_DECLS
#endif
