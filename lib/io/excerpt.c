#include "io/excerpt.h"

#include "core/numbers.h"
#include "io/utf8.h"

#include <string.h>

void pcr_make_printable(char *text) {
    const bool is_utf8 = pcr_utf8_length(text) >= 0;
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || (!is_utf8 && *text & 0x80))
            *text = *text == '\t' ? ' ' : '?';
}

pcr_excerpt pcr_excerpt_of(const char *start, const char *end) {
    pcr_excerpt excerpt = {""};
    memcpy(excerpt.text, start, (size_t)pcr_min(end - start, sizeof excerpt.text - 1));
    pcr_make_printable(excerpt.text);
    return excerpt;
}

pcr_excerpt pcr_quote(const char *text) { return pcr_excerpt_of(text, text + strlen(text)); }
