#include "io/window.h"

#include "core/numbers.h"
#include "core/text.h"

#include <errno.h>
#include <inttypes.h>

enum { ENCODED_SIZE = 1 << 16, LONGEST_CHARACTER = 8 };

static void finalize(void *self) {
    const pcr_window *window = self;
    if (window->is_decoded)
        iconv_close(window->decoder);
    pcr_release(window->input);
}

const char *pcr_next_line(const char *place) {
    place += strcspn(place, "\r\n");
    return place + (*place != '\0') + (place[0] == '\r' && place[1] == '\n');
}

int64_t pcr_window_line(const pcr_window *window, const char *place) {
    int64_t line = window->first_line;
    for (const char *at = window->text; (at = memchr(at, '\n', (size_t)(place - at))); at++)
        line++;
    for (const char *at = window->text; (at = memchr(at, '\r', (size_t)(place - at))); at++)
        line += at[1] != '\n';
    return line;
}

void pcr_window_error(const pcr_window *window, const char *place, const char *format, ...) {
    char rest[PCR_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    pcr_vformat(rest, sizeof rest, format, arguments);
    va_end(arguments);
    pcr_error_set("%s: line %" PRId64 "%s", window->input->path, pcr_window_line(window, place),
                  rest);
}

static int64_t room_left(const pcr_window *window) {
    return window->text + window->size - window->end;
}

static pcrem_status fill_plain(pcr_window *window) {
    int64_t n_read = 0;
    PCR_TRY(pcr_input_read(window->input, window->end, room_left(window), &n_read));
    window->is_last = n_read < room_left(window);
    window->end += n_read;
    return PCREM_OK;
}

static pcrem_status fill_decoded(pcr_window *window) {
    while (room_left(window) >= LONGEST_CHARACTER && !window->is_last) {
        int64_t n_read = 0;
        PCR_TRY(pcr_input_read(window->input, window->encoded + window->n_encoded,
                               ENCODED_SIZE - (int64_t)window->n_encoded, &n_read));
        window->n_encoded += (size_t)n_read;
        window->is_last = window->n_encoded == 0;
        char *next = window->encoded;
        size_t room = (size_t)room_left(window);
        const bool stopped =
            iconv(window->decoder, &next, &window->n_encoded, &window->end, &room) == (size_t)-1;
        *window->end = '\0';
        if (stopped && errno == E2BIG && next == window->encoded)
            break;
        if (stopped && next == window->encoded)
            return PCR_FAIL_AT(window, window->end, " is cut, or is not in the file's encoding");
        memmove(window->encoded, next, window->n_encoded);
    }
    return PCREM_OK;
}

static pcrem_status fill(pcr_window *window) {
    PCR_TRY(window->is_decoded ? fill_decoded(window) : fill_plain(window));
    if (window->is_last && window->end > window->text && !pcr_is_line_end(window->end[-1])) {
        window->lacks_line_end = true;
        *window->end++ = '\n';
    }
    *window->end = '\0';
    const char *zero = window->text + strlen(window->text), *stop = window->end;
    if (zero < stop)
        return PCR_FAIL_AT(window, zero,
                           " has a zero byte, so it is not text; save it as UTF-8 (data as CSV or "
                           "Tecplot ASCII, or as NumPy arrays in a file named *.npz)");
    if (!window->is_last) {
        stop -= stop[-1] == '\r'; /* its LF may be still to come */
        while (stop > window->text && !pcr_is_line_end(stop[-1]))
            stop--;
        if (stop == window->text)
            return PCR_FAIL_AT(window, stop, " is longer than the limit of %d bytes",
                               PCR_WINDOW_SIZE);
    }
    window->start = window->text;
    window->stop = stop;
    return PCREM_OK;
}

pcrem_status pcr_window_advance(pcr_window *window, const char *unread) {
    window->first_line = pcr_window_line(window, unread);
    const int64_t n_kept = window->end - unread;
    window->end = (char *)memmove(window->text, unread, (size_t)n_kept) + n_kept;
    return fill(window);
}

static pcrem_status start_decoding(pcr_window *window, const char *encoding) {
    window->encoded = PCR_TAKE(&window->object.arena, char, ENCODED_SIZE);
    PCR_TRY(pcr_arena_check(&window->object.arena));
    window->decoder = iconv_open("UTF-8", encoding);
    window->is_decoded = (intptr_t)window->decoder != -1;
    if (window->is_decoded)
        return PCREM_OK;
    return errno == ENOMEM ? PCR_FAIL_MEMORY()
                           : PCR_FAIL(PCREM_ERR_ARGUMENT, "%s: the encoding '%s' is not known",
                                      window->input->path, encoding);
}

static pcrem_status start(pcr_window *window, const char *path, const char *encoding) {
    PCR_TRY(pcr_input_open(path, &window->input));
    char mark[4] = "";
    int64_t n_read = 0;
    PCR_TRY(pcr_input_read(window->input, mark, 3, &n_read));
    const bool is_utf8 = strcmp(mark, "\xef\xbb\xbf") == 0;
    if (!is_utf8)
        PCR_TRY(pcr_input_seek(window->input, 0));
    if (strncmp(mark, "\xff\xfe", 2) == 0 || strncmp(mark, "\xfe\xff", 2) == 0)
        encoding = "UTF-16";
    if (!is_utf8 && encoding[0])
        PCR_TRY(start_decoding(window, encoding));
    const int64_t most = window->input->most_bytes * (window->is_decoded ? 4 : 1);
    window->size = pcr_min(most + 2 * (int64_t)LONGEST_CHARACTER, PCR_WINDOW_SIZE);
    window->text = window->end =
        PCR_TAKE(&window->object.arena, char, window->size + 2 + PCR_SCAN_PADDING);
    PCR_TRY(pcr_arena_check(&window->object.arena));
    window->first_line = 1;
    return fill(window);
}

pcrem_status pcr_window_open(const char *path, const char *encoding, pcr_window **window) {
    pcr_window *made = pcr_object_new(sizeof *made, finalize);
    const pcrem_status status = made ? start(made, path, encoding) : PCR_FAIL_MEMORY();
    return PCR_DELIVER(status, made, window);
}

static pcrem_status read_all(pcr_window *window, int64_t limit, pcrem_buffer *text) {
    for (;;) {
        pcr_buffer_append(text, window->start, window->stop - window->start);
        PCR_TRY(pcr_buffer_check(text));
        if (pcr_max(text->size, window->input->file_size) > limit)
            return PCR_FAIL(PCREM_ERR_FORMAT, "%s is past the limit of %" PRId64 " bytes",
                            window->input->path, limit);
        if (window->is_last)
            return PCREM_OK;
        PCR_TRY(pcr_window_advance(window, window->stop));
    }
}

pcrem_status pcr_text_load(const char *path, int64_t limit, pcrem_buffer **text) {
    pcr_window *window = nullptr;
    pcrem_buffer *made = nullptr;
    PCR_TRY(pcr_window_open(path, "", &window));
    pcrem_status status = pcr_buffer_create(&made);
    if (status == PCREM_OK)
        status = read_all(window, limit, made);
    pcr_release(window);
    return PCR_DELIVER(status, made, text);
}
