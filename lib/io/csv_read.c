#include "io/csv_read.h"

#include "core/numbers.h"
#include "core/text.h"
#include "io/csv_layout.h"
#include "io/csv_write.h"
#include "io/file.h"
#include "io/utf8.h"

#include <inttypes.h>

enum { MAX_CELLS = 100000 };

/* Where a way of writing numbers was first seen. */
typedef struct {
    int64_t line, column;
    char text[40];
} sighting;

struct pcr_csv_reader {
    pcr_object object;
    const char *path, *header;
    FILE *file;
    pcr_csv_lines lines;
    char delimiter;
    bool (*needs_numbers)(const char *name);
    int64_t header_line, first_row_line;
    pcr_names all, names; /* of every cell in a row, and of those that are delivered */
    bool *is_left_out;    /* for each cell */
    sighting first[PCR_CELL_DOUBTFUL + 1];
};

static void finalize(void *self) {
    pcr_csv_reader *reader = self;
    if (reader->file) {
        pcr_csv_end(&reader->lines);
        fclose(reader->file);
    }
}

/* Split the next line that has cells. Files that were joined end to end repeat their header. */
static pcrem_status next_row(pcr_csv_reader *reader) {
    pcr_csv_lines *lines = &reader->lines;
    for (lines->n_cells = 0; lines->n_cells == 0;) {
        PCR_TRY(pcr_csv_next(lines));
        if (!lines->text)
            break;
        if (!pcr_csv_is_comment(lines->text) && strcmp(lines->text, reader->header) != 0)
            PCR_TRY(pcr_csv_split(lines, lines->text, reader->delimiter));
    }
    return PCREM_OK;
}

static pcrem_status check_header(const pcr_csv_lines *lines) {
    int64_t n_quotes = 0;
    for (const char *at = lines->text; *at; at++)
        n_quotes += *at == '"';
    const char *fault = n_quotes % 2                       ? "has a quote that is not closed"
                        : pcr_utf8_length(lines->text) < 0 ? "is not UTF-8; save the file as UTF-8"
                        : lines->n_cells > MAX_CELLS       ? "has too many columns"
                                                           : NULL;
    if (fault)
        return PCR_FAIL(PCREM_ERR_FORMAT, "the header in line %" PRId64 " %s", lines->number,
                        fault);
    return PCREM_OK;
}

/* Without the apostrophe that keeps a spreadsheet from running it. */
static const char *unguarded(const char *name) {
    return name + (name[0] == '\'' && name[1] && strchr(PCR_CSV_FORMULA_STARTS, name[1]));
}

static const char *cell_at(const pcr_csv_lines *lines, int64_t index) {
    return index < lines->n_cells ? lines->cells[index] : "";
}

static bool is_number(const char *cell) {
    double value = 0;
    return pcr_csv_number(cell, &value) != PCR_CELL_TEXT;
}

/* Name the columns, and let the first row say which to leave out. */
static pcrem_status choose_columns(pcr_csv_reader *reader) {
    pcr_arena *arena = &reader->object.arena;
    const pcr_names all = reader->all;
    reader->first_row_line = reader->lines.number;
    reader->is_left_out = PCR_TAKE(arena, bool, all.count);
    reader->names.items = PCR_TAKE(arena, const char *, all.count);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t i = 0; i < all.count; i++) {
        char stand_in[32];
        pcr_format(stand_in, sizeof stand_in, "unnamed_%" PRId64, i + 1);
        all.items[i] =
            all.items[i][0] ? unguarded(all.items[i]) : pcr_arena_string(arena, stand_in);
        PCR_TRY(pcr_arena_check(arena));
        reader->is_left_out[i] =
            !is_number(cell_at(&reader->lines, i)) && !reader->needs_numbers(all.items[i]);
        if (!reader->is_left_out[i])
            reader->names.items[reader->names.count++] = all.items[i];
    }
    if (reader->names.count == 0)
        return PCR_FAIL(PCREM_ERR_FORMAT,
                        "line %" PRId64 ", the first row, has no number in any column",
                        reader->first_row_line);
    return PCREM_OK;
}

static pcrem_status read_header(pcr_csv_reader *reader) {
    pcr_csv_lines *lines = &reader->lines;
    pcr_arena *arena = &reader->object.arena;
    PCR_TRY(pcr_csv_find_header(lines, &reader->delimiter));
    PCR_TRY(check_header(lines));
    reader->header = pcr_arena_string(arena, lines->text);
    reader->header_line = lines->number;
    reader->all = pcr_names_copy(arena, (pcr_names){lines->n_cells, (const char **)lines->cells});
    PCR_TRY(pcr_arena_check(arena));
    PCR_TRY(next_row(reader));
    return choose_columns(reader);
}

static pcrem_status name_the_file(const char *path, pcrem_status status) {
    return status ? PCR_FAIL(status, "%s: %s", path, pcrem_last_error()) : PCREM_OK;
}

static pcrem_status start(pcr_csv_reader *reader, const char *path) {
    int64_t size = 0;
    reader->path = pcr_arena_string(&reader->object.arena, path);
    PCR_TRY(pcr_file_open(path, &reader->file, &size));
    PCR_TRY(pcr_csv_begin(&reader->lines, reader->file, size, &reader->object.arena));
    return name_the_file(path, read_header(reader));
}

pcrem_status pcr_csv_open(const char *path, bool (*needs_numbers)(const char *name),
                          pcr_csv_reader **reader) {
    pcr_csv_reader *made = pcr_object_new(sizeof *made, finalize);
    if (!made)
        return PCR_FAIL_MEMORY();
    made->needs_numbers = needs_numbers;
    const pcrem_status status = start(made, path);
    return PCR_DELIVER(status, made, reader);
}

pcr_names pcr_csv_names(const pcr_csv_reader *reader) { return reader->names; }

static pcrem_status refuse_cell(const pcr_csv_reader *reader, int64_t line, int64_t column,
                                const char *cell, pcrem_status status, const char *fault) {
    char shown[41];
    pcr_format(shown, sizeof shown, "%s", cell);
    if (pcr_utf8_length(shown) < 0) /* messages are UTF-8 */
        for (char *at = shown; *at; at++)
            *at = (char)(*at & 0x80 ? '?' : *at);
    return PCR_FAIL(status, "line %" PRId64 ", column '%s': '%s' %s", line,
                    reader->all.items[column], shown, fault);
}

static pcrem_status read_cell(pcr_csv_reader *reader, int64_t column, const char *cell,
                              double *value) {
    const int64_t line = reader->lines.number;
    if (!cell[0])
        return PCR_FAIL(PCREM_ERR_DATA, "line %" PRId64 ", column '%s': the cell is empty", line,
                        reader->all.items[column]);
    const pcr_cell_kind kind = pcr_csv_number(cell, value);
    if (kind == PCR_CELL_TEXT)
        return refuse_cell(reader, line, column, cell, PCREM_ERR_FORMAT, "is not a plain number");
    if (!pcr_is_finite(*value))
        return refuse_cell(reader, line, column, cell, PCREM_ERR_DATA, "is NaN or infinite");
    sighting *first = &reader->first[kind];
    if (!first->line) {
        *first = (sighting){line, column, ""};
        pcr_format(first->text, sizeof first->text, "%s", cell);
    }
    return PCREM_OK;
}

static pcrem_status read_row(pcr_csv_reader *reader, double *values) {
    const pcr_csv_lines *lines = &reader->lines;
    for (int64_t i = 0; i < reader->all.count; i++) {
        const char *name = reader->all.items[i];
        if (reader->is_left_out[i] && is_number(cell_at(lines, i)))
            return PCR_FAIL(PCREM_ERR_FORMAT,
                            "line %" PRId64 ", column '%s': no number, though line %" PRId64
                            " has one",
                            reader->first_row_line, name, lines->number);
        if (reader->is_left_out[i])
            continue;
        if (i >= lines->n_cells)
            return PCR_FAIL(PCREM_ERR_FORMAT,
                            "line %" PRId64 ", column '%s': no value; the line has %" PRId64
                            " of %" PRId64 " cells",
                            lines->number, name, lines->n_cells, reader->all.count);
        PCR_TRY(read_cell(reader, i, lines->cells[i], values++));
    }
    if (lines->n_cells > reader->all.count)
        return PCR_FAIL(PCREM_ERR_FORMAT,
                        "line %" PRId64 " has %" PRId64 " cells, but the header in line %" PRId64
                        " has %" PRId64,
                        lines->number, lines->n_cells, reader->header_line, reader->all.count);
    return PCREM_OK;
}

/* A comma in a number is a decimal one only if the whole file bears that out. */
static pcrem_status check_decimal_marks(const pcr_csv_reader *reader) {
    const sighting *point = &reader->first[PCR_CELL_POINT], *comma = &reader->first[PCR_CELL_COMMA];
    const sighting *doubtful = &reader->first[PCR_CELL_DOUBTFUL];
    if (comma->line && point->line) {
        char fault[128];
        pcr_format(fault, sizeof fault,
                   "has a decimal comma, but line %" PRId64 " has a point in '%s'", point->line,
                   point->text);
        return refuse_cell(reader, comma->line, comma->column, comma->text, PCREM_ERR_FORMAT,
                           fault);
    }
    if (doubtful->line && !comma->line)
        return refuse_cell(reader, doubtful->line, doubtful->column, doubtful->text,
                           PCREM_ERR_FORMAT,
                           "may have a decimal comma or a thousands separator; write numbers with "
                           "a decimal point and no separators");
    return PCREM_OK;
}

/* The current line is always the next row to deliver. */
static pcrem_status read_rows(pcr_csv_reader *reader, int64_t room, double *values,
                              int64_t *n_rows) {
    for (*n_rows = 0; *n_rows < room; ++*n_rows) {
        if (!reader->lines.text)
            return check_decimal_marks(reader);
        PCR_TRY(read_row(reader, values + *n_rows * reader->names.count));
        PCR_TRY(next_row(reader));
    }
    return PCREM_OK;
}

pcrem_status pcr_csv_read(pcr_csv_reader *reader, int64_t room, double *values, int64_t *n_rows) {
    return name_the_file(reader->path, read_rows(reader, room, values, n_rows));
}
