/* The two formats, between text and a mechanism. */
#ifndef PCR_MECHANISM_FORMATS_H
#define PCR_MECHANISM_FORMATS_H

#include "mechanism/builder.h"

bool pcr_is_yaml_path(const char *path);

/* As pcr_text_load(), with the limit on a mechanism. */
pcrem_status pcr_mechanism_text(const char *path, pcrem_buffer **text);

/* As pcrem_mechanism_load(), given the text of its file, which is cut up in place. */
pcrem_status pcr_mechanism_parse(const char *path, char *text, const pcrem_options *options,
                                 pcrem_mechanism **mechanism);

/* Faults go to the builder; a failure is one of memory or of another file. */
pcrem_status pcr_read_chemkin(pcr_builder *builder, char *text, const pcrem_options *options);
pcrem_status pcr_read_yaml(pcr_builder *builder, const char *text, const pcrem_options *options);

/* Whether text starts as a Chemkin mechanism does. */
bool pcr_looks_like_chemkin(const char *text);

/* Append a mechanism; PCREM_ERR_UNSUPPORTED if the format cannot express it. Chemkin's thermo and
 * transport may go to the buffer of its text. */
pcrem_status pcr_write_chemkin(const pcrem_mechanism *mechanism, pcrem_buffer *text,
                               pcrem_buffer *thermo, pcrem_buffer *transport);
pcrem_status pcr_write_yaml(const pcrem_mechanism *mechanism, pcrem_buffer *text);

#endif
