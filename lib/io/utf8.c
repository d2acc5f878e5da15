#include "io/utf8.h"

static int encoded_size(uint32_t code) {
    if (code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
        return 0;
    return 1 + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
}

int pcr_utf8_encode(uint32_t code, char *bytes) {
    static const uint8_t lead_marks[] = {0, 0, 0xc0, 0xe0, 0xf0};
    const int size = encoded_size(code);
    for (int i = size - 1; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3f));
    bytes[0] = (char)(lead_marks[size] | code);
    return size;
}

int32_t pcr_utf8_decode(const char **text) {
    const uint8_t lead = (uint8_t)*(*text)++;
    if (lead < 0x80)
        return lead;
    if (lead < 0xc0 || lead >= 0xf8)
        return -1;
    const int size = 2 + (lead >= 0xe0) + (lead >= 0xf0);
    uint32_t code = lead & 0x7fU >> size;
    for (int i = 1; i < size; i++) {
        if ((**text & 0xc0) != 0x80)
            return -1;
        code = code << 6 | (*(*text)++ & 0x3f);
    }
    return encoded_size(code) == size ? (int32_t)code : -1;
}

int64_t pcr_utf8_length(const char *text) {
    int64_t length = 0;
    for (; *text; length++)
        if (pcr_utf8_decode(&text) < 0)
            return -1;
    return length;
}
