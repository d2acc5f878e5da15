#include "io/csv_lines.h"

#include "io/csv_cell.h"

#include <errno.h>
#include <string.h>

pcrem_status pcr_csv_begin(pcr_csv_lines *lines, FILE *file, int64_t size, pcr_arena *arena) {
    *lines = (pcr_csv_lines){0};
    if (size > PCR_WINDOW_SIZE)
        return PCR_FAIL(PCREM_ERR_FORMAT, "it is past the limit of %d bytes", PCR_WINDOW_SIZE);
    char *text = PCR_TAKE(arena, char, size + 1);
    PCR_TRY(pcr_arena_check(arena));
    if (fread(text, 1, (size_t)size, file) != strlen(text) && !ferror(file))
        return PCR_FAIL(PCREM_ERR_FORMAT, "it has a zero byte, so it is not UTF-8 text");
    lines->unread = text + (strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
    return ferror(file) ? PCR_FAIL_IO(errno, "cannot read it") : PCREM_OK;
}

void pcr_csv_end(pcr_csv_lines *lines) { pcr_arena_free(&lines->line_arena); }

pcrem_status pcr_csv_next(pcr_csv_lines *lines) {
    pcr_arena_free(&lines->line_arena);
    lines->text = NULL;
    if (!*lines->unread)
        return PCREM_OK;
    const size_t length = strcspn(lines->unread, "\r\n");
    char *text = PCR_TAKE(&lines->line_arena, char, (int64_t)length + 2);
    PCR_TRY(pcr_arena_check(&lines->line_arena));
    *(char *)mempcpy(text, lines->unread, length) = '\n';
    lines->text = text;
    lines->number++;
    lines->unread = pcr_next_line(lines->unread);
    return PCREM_OK;
}

pcrem_status pcr_csv_split(pcr_csv_lines *lines, const char *text, char delimiter) {
    enum { MAX_CELLS = 256 };
    const char *stop = text + strlen(text);
    lines->cells = PCR_TAKE(&lines->line_arena, char *, MAX_CELLS);
    lines->n_cells = 0;
    for (int64_t i = 0; lines->cells && i < MAX_CELLS && *text && !pcr_is_line_end(*text); i++) {
        pcr_cell cell;
        text = pcr_csv_cell(text, stop, delimiter, &cell);
        lines->cells[i] = pcr_cell_name(cell, &lines->line_arena);
        lines->n_cells = cell.start < cell.end ? i + 1 : lines->n_cells;
    }
    return pcr_arena_check(&lines->line_arena);
}

pcr_cell_kind pcr_csv_number(const char *cell, double *value) {
    const pcr_number_style style = {strchr(cell, ',') ? ',' : '.', false};
    return pcr_cell_number((pcr_cell){cell, cell + strlen(cell)}, style, value) ? PCR_CELL_NUMBER
                                                                                : PCR_CELL_TEXT;
}
