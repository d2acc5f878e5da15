#include "report/image.h"

#include "core/numbers.h"

#include <zlib.h>

enum { N_LEVELS = 256 };

static void put_big_endian(uint8_t *bytes, uint32_t value, int size) {
    for (int i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * (size - 1 - i));
}

static void append_chunk(pcrem_buffer *png, const char *type, const void *data, size_t size) {
    uint8_t length[4], checksum[4];
    put_big_endian(length, (uint32_t)size, 4);
    put_big_endian(checksum, (uint32_t)crc32(crc32(0, (const Bytef *)type, 4), data, (uInt)size),
                   4);
    pcr_buffer_append(png, length, 4);
    pcr_buffer_append(png, type, 4);
    pcr_buffer_append(png, data, (int64_t)size);
    pcr_buffer_append(png, checksum, 4);
}

static pcrem_status encode(pcrem_buffer *png, pcr_ramp ramp, int64_t width, int64_t height,
                           const uint8_t *levels) {
    /* Each line starts with a zero, for "not filtered". */
    const int64_t size = (width + 1) * height;
    uLongf packed_size = compressBound((uLong)size);
    uint8_t *lines = PCR_TAKE(&png->object.arena, uint8_t, size);
    uint8_t *packed = PCR_TAKE(&png->object.arena, uint8_t, (int64_t)packed_size);
    PCR_TRY(pcr_arena_check(&png->object.arena));
    for (int64_t row = 0; row < height; row++)
        memcpy(lines + row * (width + 1) + 1, levels + row * width, (size_t)width);
    if (compress(packed, &packed_size, lines, (uLong)size) != Z_OK)
        return PCR_FAIL_MEMORY();

    uint8_t header[13] = {[8] = 8, [9] = 3}; /* 8 bits a pixel, which index a palette */
    uint8_t palette[N_LEVELS][3];
    put_big_endian(header, (uint32_t)width, 4);
    put_big_endian(header + 4, (uint32_t)height, 4);
    for (int level = 0; level < N_LEVELS; level++)
        put_big_endian(palette[level], pcr_ramp_color(ramp, (double)level / (N_LEVELS - 1)), 3);
    pcr_buffer_append(png, "\x89PNG\r\n\x1a\n", 8);
    append_chunk(png, "IHDR", header, sizeof header);
    append_chunk(png, "PLTE", palette, sizeof palette);
    append_chunk(png, "IDAT", packed, packed_size);
    append_chunk(png, "IEND", "", 0);
    return pcr_buffer_check(png);
}

static void append_base64(pcrem_buffer *out, const pcrem_buffer *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (int64_t at = 0; at < bytes->size; at += 3) {
        const int64_t count = pcr_min(3, bytes->size - at);
        uint32_t bits = 0;
        for (int64_t i = 0; i < count; i++)
            bits |= (uint32_t)(uint8_t)bytes->data[at + i] << (16 - 8 * i);
        char group[] = "====";
        for (int64_t i = 0; i <= count; i++)
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        pcr_buffer_append(out, group, 4);
    }
}

pcrem_status pcr_svg_image(pcrem_buffer *out, pcr_box box, pcr_ramp ramp, int64_t width,
                           int64_t height, const uint8_t *levels) {
    pcrem_buffer *png;
    PCR_TRY(pcr_buffer_create(&png));
    const pcrem_status status = encode(png, ramp, width, height, levels);
    pcr_buffer_print(out,
                     "<image x='%.1f' y='%.1f' width='%.1f' height='%.1f' "
                     "preserveAspectRatio='none' href='data:image/png;base64,",
                     box.left, box.top, box.width, box.height);
    append_base64(out, png);
    pcr_buffer_print(out, "'/>");
    pcr_release(png);
    return status;
}
