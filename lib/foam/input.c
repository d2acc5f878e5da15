#include "foam/input.h"

#include "core/numbers.h"
#include "core/text.h"

#include <inttypes.h>

/* Reads start small, since often only a header is wanted. */
enum { FIRST_READ = 1 << 12, LARGEST_READ = 1 << 15 };

static void finalize(void *self) { pcr_release(((pcr_foam_input *)self)->stream); }

void pcr_foam_set_limit(pcr_foam_input *input, int64_t limit) {
    input->limit = limit;
    const int64_t size = pcr_min(input->window_size, limit - input->window_offset);
    input->end = input->window + pcr_max(size, input->at - input->window);
}

static pcrem_status read_stream(pcr_foam_input *input, void *bytes, int64_t size, int64_t *n_read) {
    const pcrem_status status = pcr_input_read(input->stream, bytes, size, n_read);
    input->is_cut = status == PCREM_ERR_FORMAT;
    input->has_read_all = *n_read < size;
    return status;
}

/* Start the window at an offset, with the bytes that are already at its start. */
static void place_window(pcr_foam_input *input, int64_t offset, int64_t size) {
    input->window_offset = offset;
    input->window_size = size;
    input->window[size] = '\0';
    input->at = input->window;
    pcr_foam_set_limit(input, input->limit);
}

pcrem_status pcr_foam_refill(pcr_foam_input *input) {
    if (input->has_read_all || input->window_offset + input->window_size >= input->limit)
        return PCREM_OK;
    const int64_t offset = pcr_foam_offset(input), n_kept = input->end - input->at;
    memmove(input->window, input->at, (size_t)n_kept);
    int64_t n_read = 0;
    const pcrem_status status =
        read_stream(input, input->window + n_kept, input->read_size, &n_read);
    input->read_size = pcr_min(2 * input->read_size, LARGEST_READ);
    place_window(input, offset, n_kept + n_read);
    return status;
}

static pcrem_status start(pcr_foam_input *input, const char *path) {
    PCR_TRY(pcr_input_open(path, &input->stream));
    input->path = input->stream->path;
    input->window = PCR_TAKE(&input->object.arena, char, PCR_FOAM_TOKEN_SIZE + LARGEST_READ + 1);
    PCR_TRY(pcr_arena_check(&input->object.arena));
    input->limit = input->stream->most_bytes;
    input->read_size = FIRST_READ;
    input->line = 1;
    place_window(input, 0, 0);
    PCR_TRY(pcr_foam_refill(input));
    if (strncmp(input->at, "\xff\xfe", 2) == 0 || strncmp(input->at, "\xfe\xff", 2) == 0)
        return PCR_FAIL(PCREM_ERR_UNSUPPORTED, "%s is UTF-16, which OpenFOAM cannot read", path);
    if (input->end - input->at >= 3 && strncmp(input->at, "\xef\xbb\xbf", 3) == 0)
        input->at += 3;
    return PCREM_OK;
}

pcrem_status pcr_foam_input_open(const char *path, pcr_foam_input **input) {
    pcr_foam_input *made = pcr_object_new(sizeof *made, finalize);
    const pcrem_status status = made ? start(made, path) : PCR_FAIL_MEMORY();
    return PCR_DELIVER(status, made, input);
}

pcrem_status pcr_foam_seek(pcr_foam_input *input, int64_t offset) {
    const int64_t into_window = offset - input->window_offset;
    input->is_held = false;
    if (into_window >= 0 && into_window <= input->window_size) {
        input->at = input->window + into_window;
        pcr_foam_set_limit(input, input->limit);
        return PCREM_OK;
    }
    place_window(input, offset, 0);
    input->has_read_all = false;
    input->read_size = FIRST_READ;
    return pcr_input_seek(input->stream, offset);
}

pcrem_status pcr_foam_read_bytes(pcr_foam_input *input, void *bytes, int64_t size) {
    const int64_t n_at_hand = pcr_min(size, input->end - input->at);
    const int64_t end = pcr_foam_offset(input) + size;
    memcpy(bytes, input->at, (size_t)n_at_hand);
    input->at += n_at_hand;
    if (n_at_hand == size)
        return PCREM_OK;
    int64_t n_read = 0;
    if (end <= input->limit) {
        PCR_TRY(read_stream(input, (char *)bytes + n_at_hand, size - n_at_hand, &n_read));
        place_window(input, pcr_foam_offset(input) + n_read, 0);
    }
    if (n_at_hand + n_read < size)
        return PCR_FOAM_FAIL_CUT(input, "the file is cut short inside a binary list");
    return PCREM_OK;
}

void pcr_foam_set_error(const pcr_foam_input *input, const char *format, ...) {
    char text[PCR_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    pcr_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    pcr_error_set("%s, %s %" PRId64 ": %s", input->path, input->line ? "line" : "byte",
                  input->line ? input->line : pcr_foam_offset(input), text);
}
