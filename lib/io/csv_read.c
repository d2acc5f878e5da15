#include "io/csv_read.h"

#include "core/numbers.h"
#include "core/text.h"

#include <inttypes.h>

const char *pcr_csv_block_end(const pcr_csv_reader *reader, const char *start, int64_t size) {
    /* A quoted cell near the window's end may go on in the next. */
    enum { MARGIN = 1 << 16 };
    const pcr_window *window = reader->window;
    const int64_t left = window->stop - start;
    if (!window->is_last && left < pcr_max(MARGIN, size / 2) && start > window->start)
        return start;
    if (left == 0)
        return start;
    size = pcr_max(1, pcr_min(size, window->is_last ? left : pcr_max(left - MARGIN / 2, left / 2)));
    const char *end = pcr_next_line(start + size - 1);
    if (!memchr(start, '"', (size_t)(end - start)))
        return end;
    for (end = start; end < start + size;)
        end = pcr_csv_next_record(end, window->stop, reader->layout.delimiter);
    return end;
}

/* The end of a line that repeats another, as in files that were joined end to end; or null. */
static const char *end_of_copy(const char *line, const char *original) {
    const size_t length = strlen(original);
    const bool is_copy = length > 0 && strncmp(line, original, length) == 0;
    return is_copy && pcr_is_line_end(line[length]) ? line + length : nullptr;
}

/* A place in the last line of a record that holds no row, or else null. */
static const char *skip_other_record(const pcr_csv_layout *layout, const char *line) {
    if (*line >= '0' && *line <= '9' && *line != layout->header[0])
        return nullptr;
    if (strncmp(line, "\xef\xbb\xbf", 3) == 0)
        line += 3;
    const char fillers[] = {' ', '\t', '"', layout->delimiter, '\0'};
    if (pcr_is_line_end(line[strspn(line, fillers)]) || pcr_csv_comment(line))
        return line;
    const char *end = end_of_copy(line, layout->header);
    return end ? end : end_of_copy(line, layout->units);
}

static pcrem_status refuse_cell(const pcr_csv_reader *reader, int64_t column, pcr_cell cell) {
    const pcr_number_style style = reader->layout.style;
    const char *name = reader->layout.names.items[column], *fault = "is not a plain number";
    pcrem_status status = PCREM_ERR_FORMAT;
    double value = 0;
    if (cell.start == cell.end) {
        pcr_window_error(reader->window, cell.start, ", column '%s': the cell is empty", name);
        return PCREM_ERR_DATA;
    }
    if (pcr_cell_to_number(cell, style, &value)) {
        fault = "is NaN or infinite";
        status = PCREM_ERR_DATA;
    } else if (pcr_cell_to_number(cell, (pcr_number_style){style.mark, true}, &value)) {
        fault = style.mark == '.' ? "may have a decimal comma or a thousands separator; write "
                                    "numbers with a decimal point and no separators"
                                  : "may have a decimal point or a thousands separator, as other "
                                    "numbers have a decimal comma; write them all with a point";
    } else if (pcr_cell_is_number(cell)) {
        fault = style.mark == '.' ? "has a decimal comma, unlike the numbers before it"
                                  : "has a decimal point, unlike the numbers before it";
    }
    pcr_window_error(reader->window, cell.start, ", column '%s': '%s' %s", name,
                     pcr_excerpt_of(cell.start, cell.end).text, fault);
    return status;
}

typedef struct {
    const char *at, *stop;
    double *next_value;
    bool is_masked;
    int64_t bad_column; /* the first whose cell is not a finite number, or -1 */
    pcr_cell bad_cell;
} row_cursor;

/* Any cell but a plain number that a delimiter follows. */
static pcrem_status read_other_cell(const pcr_csv_reader *reader, int64_t column, row_cursor *row) {
    const pcr_csv_layout *layout = &reader->layout;
    const bool is_missing = pcr_is_line_end(*row->at);
    pcr_cell cell;
    double value = 0;
    row->at = pcr_csv_cell(row->at, row->stop, layout->delimiter, &cell);
    if (reader->uses[column] == PCR_CSV_IGNORED)
        return PCREM_OK;
    const bool is_number = pcr_cell_to_number(cell, layout->style, &value) && pcr_is_finite(value);
    if (reader->uses[column] == PCR_CSV_TEXT)
        return !is_number ? PCREM_OK
                          : PCR_FAIL(PCREM_ERR_FORMAT,
                                     "%s: line %" PRId64 ", column '%s': no number, though line "
                                     "%" PRId64 " has one; the option ignore leaves a column out",
                                     reader->window->input->path, layout->first_row_line,
                                     layout->names.items[column],
                                     pcr_window_line(reader->window, cell.start));
    if (is_missing)
        return PCR_FAIL_AT(reader->window, cell.start,
                           ", column '%s': no value; the line has %" PRId64 " of %" PRId64 " cells",
                           layout->names.items[column], column, layout->names.count);
    if (!is_number && row->bad_column < 0) {
        row->bad_column = column;
        row->bad_cell = cell;
    }
    row->is_masked |= reader->uses[column] == PCR_CSV_MASK && is_number && value == 0;
    *row->next_value++ = value;
    return PCREM_OK;
}

static pcrem_status check_rest(const pcr_csv_reader *reader, row_cursor *row) {
    const pcr_csv_layout *layout = &reader->layout;
    int64_t width = layout->names.count;
    for (int64_t count = width + 1; !pcr_is_line_end(*row->at); count++) {
        pcr_cell cell;
        row->at = pcr_csv_cell(row->at, row->stop, layout->delimiter, &cell);
        width = cell.start < cell.end ? count : width;
    }
    if (width == layout->names.count)
        return PCREM_OK;
    return PCR_FAIL_AT(reader->window, row->at,
                       " has %" PRId64 " cells, but the %s in line %" PRId64 " has %" PRId64, width,
                       layout->header_line ? "header" : "row",
                       layout->header_line ? layout->header_line : layout->first_row_line,
                       layout->names.count);
}

static pcrem_status read_row(const pcr_csv_reader *reader, row_cursor *row) {
    const char delimiter = reader->layout.delimiter, mark = reader->layout.style.mark;
    for (int64_t column = 0; column < reader->layout.names.count; column++) {
        while (*row->at == ' ')
            row->at++;
        const char *end = reader->uses[column] == PCR_CSV_NUMBERS && mark != delimiter
                              ? pcr_scan_padded_double(row->at, mark, row->next_value)
                              : nullptr;
        if (end && (*end == delimiter || pcr_is_line_end(*end)) && end[-1] != ',') {
            row->at = end + (*end == delimiter);
            row->next_value++;
        } else {
            PCR_TRY(read_other_cell(reader, column, row));
        }
    }
    if (row->bad_column >= 0 && !row->is_masked)
        return refuse_cell(reader, row->bad_column, row->bad_cell);
    return check_rest(reader, row);
}

pcrem_status pcr_csv_read_block(const pcr_csv_reader *reader, const char *start, const char *stop,
                                pcrem_buffer *values, int64_t *n_masked) {
    const int64_t row_size = reader->layout.names.count * (int64_t)sizeof(double);
    for (const char *line = start; line < stop;) {
        const char *end = skip_other_record(&reader->layout, line);
        if (!end) {
            if (!pcr_buffer_reserve(values, values->size + row_size))
                return PCR_FAIL_MEMORY();
            row_cursor row = {line, stop, (double *)(values->data + values->size),
                              .bad_column = -1};
            PCR_TRY(read_row(reader, &row));
            if (row.is_masked)
                ++*n_masked;
            else
                values->size = (char *)row.next_value - values->data;
            end = row.at;
        }
        line = *end == '\n' ? end + 1 : pcr_next_line(end);
    }
    return PCREM_OK;
}
