#include "io/npy.h"

#include "core/numbers.h"
#include "core/text.h"
#include "io/utf8.h"

#include <inttypes.h>
#include <math.h>
#include <stdckdint.h>

/* NumPy's own limit. */
enum { MAX_HEADER_SIZE = 10000 };

static pcrem_status bad_header(void) {
    return PCR_FAIL(PCREM_ERR_FORMAT, "its header is corrupt, or is not NumPy's");
}

/* The header is a Python dictionary. Returns the text of a key's value, or "". */
static const char *value_of(const char *header, const char *quoted_key) {
    const char *key = strstr(header, quoted_key);
    if (!key)
        return "";
    key += strlen(quoted_key);
    return key + strspn(key, ": ");
}

static pcrem_status parse_type(const char *text, pcr_npy_format *format) {
    if (text[0] == '[')
        return PCR_FAIL(PCREM_ERR_FORMAT, "it is a structured array; save each field on its own");
    if (text[0] != '\'' || !text[1] || !strchr("<>|=", text[1]) || !text[2])
        return bad_header();
    const char kind = text[2], *rest = text + 3;
    if (kind == 'O')
        return PCR_FAIL(PCREM_ERR_FORMAT, "it holds pickled Python objects, which are never read; "
                                          "convert it with astype(float) or astype(str)");
    const int64_t size = pcr_scan_count(&rest);
    const bool is_word = size == 2 || size == 4 || size == 8;
    const bool known = (kind == 'f' && is_word) || (strchr("iu", kind) && (is_word || size == 1)) ||
                       (kind == 'b' && size == 1) || (kind == 'U' && size > 0);
    if (!known || *rest != '\'')
        return PCR_FAIL(PCREM_ERR_FORMAT, "its type is not a real number of up to 64 bits or a "
                                          "unicode string; convert it with astype()");
    format->kind = kind;
    format->size = kind == 'U' ? 4 * size : size;
    format->swapped = strchr("<>", text[1]) && text[1] != PCR_NPY_NATIVE_ORDER;
    return PCREM_OK;
}

static pcrem_status parse_shape(const char *text, pcr_npy *array) {
    if (*text++ != '(')
        return bad_header();
    int64_t bound = 1; /* leaves out zeros, so that no product of lengths can overflow later */
    for (array->rank = 0; *(text += strspn(text, ", ")) != ')'; array->rank++) {
        const int64_t length = pcr_scan_count(&text);
        if (length < 0 || ckd_mul(&bound, bound, pcr_max(length, 1)))
            return bad_header();
        if (array->rank == PCR_MAX_RANK)
            return PCR_FAIL(PCREM_ERR_FORMAT, "it has more than %d dimensions", PCR_MAX_RANK);
        array->shape[array->rank] = length;
        text += *text == 'L'; /* Python 2 */
    }
    return PCREM_OK;
}

/* Leaves in *size the bytes that follow the header. */
static pcrem_status read_header(pcr_npy_input_fn input, void *context, int64_t *size,
                                pcr_npy_format *format, pcr_npy *array) {
    uint8_t start[12] = {}; /* magic, major and minor version, and the header's length */
    PCR_TRY(input(context, start, 10));
    const int version = start[6];
    if (memcmp(start, PCR_NPY_MAGIC, 6) != 0 || version < 1 || version > 3)
        return bad_header();
    if (version > 1)
        PCR_TRY(input(context, start + 10, 2));
    const int64_t length = start[8] | start[9] << 8;
    if (length > MAX_HEADER_SIZE || start[10] || start[11])
        return bad_header();
    char header[MAX_HEADER_SIZE + 1];
    PCR_TRY(input(context, header, length));
    header[length] = '\0';
    *size -= (version > 1 ? 12 : 10) + length;

    const char *order = value_of(header, "'fortran_order'");
    format->by_columns = strncmp(order, "True", 4) == 0;
    if (!format->by_columns && strncmp(order, "False", 5) != 0)
        return bad_header();
    PCR_TRY(parse_type(value_of(header, "'descr'"), format));
    return parse_shape(value_of(header, "'shape'"), array);
}

static uint64_t word_at(const char *bytes, int64_t size) {
    uint64_t word = 0;
    memcpy((char *)&word + (PCR_NPY_NATIVE_ORDER == '>' ? 8 - size : 0), bytes, (size_t)size);
    return word;
}

/* The widening functions work in place, from the end, so they overwrite only what they have read.
 */
static pcrem_status widen_integers(char *data, int64_t count, pcr_npy_format format) {
    const uint64_t sign = format.kind == 'i' ? UINT64_C(1) << (8 * format.size - 1) : 0;
    for (int64_t i = count - 1; i >= 0; i--) {
        const uint64_t word = (word_at(data + i * format.size, format.size) ^ sign) - sign;
        if (!sign && word > INT64_MAX)
            return PCR_FAIL(PCREM_ERR_FORMAT, "%" PRIu64 " is too large an integer", word);
        memcpy(data + 8 * i, &word, sizeof word);
    }
    return PCREM_OK;
}

static void widen_halves(char *data, int64_t count) {
    for (int64_t i = count - 1; i >= 0; i--) {
        const int bits = (int)word_at(data + 2 * i, 2);
        const int exponent = bits >> 10 & 31, fraction = bits & 1023;
        float value = fraction ? NAN : INFINITY;
        if (exponent == 0)
            value = ldexpf((float)fraction, -24);
        else if (exponent < 31)
            value = ldexpf((float)(1024 + fraction), exponent - 25);
        value = bits >> 15 ? -value : value;
        memcpy(data + 4 * i, &value, sizeof value);
    }
}

static pcrem_status decode_texts(const char *data, int64_t count, int64_t size, pcr_arena *arena,
                                 pcr_npy *array) {
    const char **texts = PCR_TAKE(arena, const char *, count);
    char *next = PCR_TAKE(arena, char, count *(size + 1));
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t i = 0; i < count; i++, next++) {
        texts[i] = next;
        for (int64_t at = 0; at < size; at += 4) {
            const uint32_t code = (uint32_t)word_at(data + i * size + at, 4);
            if (code == 0)
                break;
            const int n_bytes = pcr_utf8_encode(code, next);
            if (n_bytes == 0)
                return PCR_FAIL(PCREM_ERR_FORMAT, "its text is not valid Unicode");
            next += n_bytes;
        }
    }
    array->data = texts;
    return PCREM_OK;
}

static pcrem_status order_by_rows(pcr_npy *array, int64_t element_size, pcr_arena *arena) {
    const int64_t count = pcr_npy_count(array);
    char *ordered = pcr_arena_take(arena, count, (size_t)element_size);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t from = 0; from < count; from++) {
        int64_t to = 0, rest = from;
        for (int axis = 0; axis < array->rank; axis++) {
            to = to * array->shape[axis] + rest % array->shape[axis];
            rest /= array->shape[axis];
        }
        memcpy(ordered + to * element_size, (const char *)array->data + from * element_size,
               (size_t)element_size);
    }
    array->data = ordered;
    return PCREM_OK;
}

static pcr_npy_type nearest_type(pcr_npy_format format) {
    if (format.kind == 'f')
        return format.size == 8 ? PCR_NPY_FLOAT64 : PCR_NPY_FLOAT32;
    return format.kind == 'U' ? PCR_NPY_TEXT : PCR_NPY_INT64;
}

pcrem_status pcr_npy_read_header(pcr_npy_input_fn input, void *context, int64_t *size,
                                 pcr_npy_format *format, pcr_npy *array) {
    PCR_TRY(read_header(input, context, size, format, array));
    const int64_t count = pcr_npy_count(array);
    int64_t claimed = 0;
    if (ckd_mul(&claimed, count, format->size) || claimed != *size)
        return PCR_FAIL(PCREM_ERR_FORMAT,
                        "its header claims %" PRId64 " elements, but %" PRId64 " bytes follow",
                        count, *size);
    array->type = nearest_type(*format);
    return PCREM_OK;
}

pcrem_status pcr_npy_read_numbers(pcr_npy_input_fn input, void *context, pcr_npy_format format,
                                  int64_t count, char *data) {
    PCR_TRY(input(context, data, count * format.size));
    if (format.swapped)
        pcr_swap_bytes(data, count * format.size, format.kind == 'U' ? 4 : format.size);
    if (nearest_type(format) == PCR_NPY_INT64)
        return widen_integers(data, count, format);
    if (format.size == 2)
        widen_halves(data, count);
    return PCREM_OK;
}

pcrem_status pcr_npy_read_elements(pcr_npy_input_fn input, void *context, pcr_npy_format format,
                                   pcr_arena *arena, pcr_npy *array) {
    const int64_t count = pcr_npy_count(array), item_size = (int64_t)pcr_npy_item_size(array->type);
    char *data = pcr_arena_take(arena, count, (size_t)pcr_max(format.size, item_size));
    PCR_TRY(pcr_arena_check(arena));
    PCR_TRY(pcr_npy_read_numbers(input, context, format, count, data));
    array->data = data;
    if (array->type == PCR_NPY_TEXT)
        PCR_TRY(decode_texts(data, count, format.size, arena, array));
    return format.by_columns && array->rank > 1 ? order_by_rows(array, item_size, arena) : PCREM_OK;
}

pcrem_status pcr_npy_read(pcr_npy_input_fn input, void *context, int64_t size, pcr_arena *arena,
                          pcr_npy *array) {
    pcr_npy_format format = {};
    PCR_TRY(pcr_npy_read_header(input, context, &size, &format, array));
    return pcr_npy_read_elements(input, context, format, arena, array);
}
