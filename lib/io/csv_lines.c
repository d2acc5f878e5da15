#include "io/csv_lines.h"

#include "core/numbers.h"

#include <errno.h>
#include <inttypes.h>

pcrem_status pcr_csv_begin(pcr_csv_lines *lines, FILE *file, int64_t size, pcr_arena *arena) {
    const int64_t window_size = pcr_min(size, PCR_MAX_LINE_SIZE) + 1;
    *lines = (pcr_csv_lines){.file = file,
                             .window_size = window_size,
                             .window = PCR_TAKE(arena, char, window_size + 1),
                             .cell_text = PCR_TAKE(arena, char, window_size + 1),
                             .cells = PCR_TAKE(arena, char *, window_size + 1)};
    csv_init(&lines->parser, 0);
    PCR_TRY(pcr_arena_check(arena));
    return pcr_csv_go_back(lines, 0);
}

void pcr_csv_end(pcr_csv_lines *lines) { csv_free(&lines->parser); }

/* Move what is unread to the window's start, and fill the rest. */
static pcrem_status refill(pcr_csv_lines *lines) {
    const int64_t kept = lines->end - lines->unread;
    if (kept == lines->window_size)
        return PCR_FAIL(PCREM_ERR_FORMAT, "line %" PRId64 " is longer than the limit of %d bytes",
                        lines->number + 1, PCR_MAX_LINE_SIZE);
    lines->unread = memmove(lines->window, lines->unread, (size_t)kept);
    lines->end = lines->window + kept;
    lines->end += fread(lines->end, 1, (size_t)(lines->window_size - kept), lines->file);
    *lines->end = '\0';
    return ferror(lines->file) ? PCR_FAIL_IO(errno, "cannot read it") : PCREM_OK;
}

/* Find where the next line stops: at a line break, at a zero byte, or at the file's end. */
static pcrem_status find_stop(pcr_csv_lines *lines, char **stop) {
    for (;;) {
        if (lines->after_return && lines->unread < lines->end) {
            lines->unread += *lines->unread == '\n';
            lines->after_return = false;
        }
        *stop = lines->unread + strcspn(lines->unread, "\r\n");
        if (*stop < lines->end || feof(lines->file))
            return PCREM_OK;
        PCR_TRY(refill(lines));
    }
}

pcrem_status pcr_csv_next(pcr_csv_lines *lines) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    char *stop = NULL;
    PCR_TRY(find_stop(lines, &stop));
    lines->text = lines->unread < lines->end ? lines->unread : NULL;
    if (!lines->text)
        return PCREM_OK;
    lines->number++;
    if (stop < lines->end && *stop == '\0')
        return PCR_FAIL(PCREM_ERR_FORMAT,
                        "line %" PRId64 " has a zero byte, so it is not UTF-8 text; save the "
                        "data as CSV in UTF-8, or as NumPy arrays in a file named *.npz",
                        lines->number);
    lines->after_return = *stop == '\r';
    lines->unread = stop + (stop < lines->end);
    *stop = '\0';
    if (strncmp(lines->text, byte_order_mark, 3) == 0)
        lines->text += 3;
    return PCREM_OK;
}

pcrem_status pcr_csv_go_back(pcr_csv_lines *lines, int64_t number) {
    if (fseek(lines->file, 0, SEEK_SET) != 0)
        return PCR_FAIL_IO(errno, "cannot read it");
    lines->unread = lines->end = lines->window;
    *lines->end = '\0';
    lines->number = 0;
    lines->after_return = false;
    for (int64_t i = 0; i < number; i++)
        PCR_TRY(pcr_csv_next(lines));
    return PCREM_OK;
}

typedef struct {
    pcr_csv_lines *lines;
    char *next;
    int64_t count;
} cell_collector;

/* libcsv has trimmed the blanks outside quotes; those inside mean no more. */
static void collect_cell(void *bytes, size_t size, void *context) {
    cell_collector *collector = context;
    const char *start = bytes;
    for (; size > 0 && *start == ' '; size--)
        start++;
    while (size > 0 && start[size - 1] == ' ')
        size--;
    collector->lines->cells[collector->count++] = collector->next;
    if (size > 0) {
        collector->next = mempcpy(collector->next, start, size);
        collector->lines->n_cells = collector->count;
    }
    *collector->next++ = '\0';
}

pcrem_status pcr_csv_split(pcr_csv_lines *lines, const char *text, char delimiter) {
    cell_collector collector = {lines, lines->cell_text, 0};
    const size_t length = strlen(text);
    lines->n_cells = 0;
    csv_set_delim(&lines->parser, (unsigned char)delimiter);
    /* Outside its strict mode, libcsv can fail only for want of memory. */
    if (csv_parse(&lines->parser, text, length, collect_cell, NULL, &collector) != length ||
        csv_fini(&lines->parser, collect_cell, NULL, &collector) != 0)
        return PCR_FAIL_MEMORY();
    return PCREM_OK;
}
