/* The names of the columns of a matrix that has no header. */
#include "dataset/load.h"

#include "core/numbers.h"
#include "dataset/handle.h"
#include "io/csv_cell.h"
#include "io/file.h"
#include "io/utf8.h"

#include <inttypes.h>
#include <string.h>

pcrem_status pcr_matrix_names(const pcr_table_file *file, int64_t width, pcr_names *names) {
    if (width == 1 && file->lone_name && file->names.count != 1)
        *names = (pcr_names){1, (const char **)&file->lone_name};
    else if (file->names.count == 0)
        return PCR_FAIL(PCREM_ERR_FORMAT,
                        "%s: there is no header that names its %" PRId64
                        " columns, with no number for a name; add one, or set the option names to "
                        "a list of them or to a file that holds one",
                        file->path, width);
    else if (file->names.count != width)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "%s has %" PRId64 " columns, but there are %" PRId64 " names for them",
                        file->path, width, file->names.count);
    else
        *names = file->names;
    return PCREM_OK;
}

/* A name on a line of its own may hold a comma, as C5H5O(1,3) does. */
static char delimiter_of(const pcr_window *window, const char *line) {
    const char *next = pcr_next_line(line);
    if (next + strspn(next, " \t\r\n") < window->stop)
        return '\t';
    for (const char *delimiter = "\t;,"; *delimiter; delimiter++)
        if (strchr(line, *delimiter))
            return *delimiter;
    return ' ';
}

static pcrem_status read_names(const pcr_window *window, pcr_arena *arena, pcr_names *names) {
    const int64_t most = pcr_min(window->stop - window->start, PCR_MAX_COLUMNS);
    *names = (pcr_names){0, PCR_TAKE(arena, const char *, most)};
    PCR_TRY(pcr_arena_check(arena));
    const char *at = window->start;
    while (at < window->stop && (pcr_is_line_end(*at) || pcr_csv_comment(at)))
        at = pcr_next_line(at);
    for (const char delimiter = delimiter_of(window, at); at < window->stop;) {
        pcr_cell cell;
        at = pcr_csv_cell(at, window->stop, delimiter, &cell);
        at += pcr_is_line_end(*at);
        if (cell.start == cell.end || (names->count == 0 && pcr_cell_is_number(cell)))
            continue; /* pandas heads a list with a 0 */
        if (names->count == PCR_MAX_COLUMNS || !window->is_last)
            return PCR_FAIL_AT(window, cell.start, ": too many names for a list of columns");
        const char *name = names->items[names->count++] = pcr_cell_name(cell, arena);
        PCR_TRY(pcr_arena_check(arena));
        if (pcr_utf8_length(name) < 0)
            return PCR_FAIL_AT(window, cell.start, " is not UTF-8; set the option encoding");
    }
    return PCREM_OK;
}

pcrem_status pcr_load_names(const char *path, const pcrem_options *options, pcr_arena *arena,
                            pcr_names *names) {
    if (pcr_path_ends_with(path, ".npy"))
        return pcr_load_npy_names(path, arena, names);
    pcr_window *window = nullptr;
    PCR_TRY(pcr_window_open(path, pcr_option_text(options, PCR_OPTION_ENCODING), &window));
    const pcrem_status status = read_names(window, arena, names);
    pcr_release(window);
    return status;
}
