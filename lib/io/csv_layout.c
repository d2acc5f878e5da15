#include "io/csv_layout.h"

#include "core/numbers.h"
#include "core/text.h"
#include "io/utf8.h"

#include <inttypes.h>

enum { MAX_PREAMBLE_LINES = 10000, MAX_CELLS = 100000, LONGEST_NAME = 255 };

typedef struct {
    const char *line;  /* null if there is none */
    const char *cells; /* NumPy writes the header as a comment, so a comment's follow its mark */
    char delimiter;
    int64_t width; /* up to the last cell that is not empty */
    int64_t n_filled, n_numbers, n_known;
} line_shape;

/* As pcr_csv_cell(), but blanks do not part a name from its unit, as in "T [K]". */
static const char *next_name(const pcr_window *window, const char *text, char delimiter,
                             pcr_cell *cell) {
    text = pcr_csv_cell(text, window->stop, delimiter, cell);
    const char initial = (char)(*cell->start | ' ');
    if (delimiter != ' ' || (*text != '[' && *text != '(') || initial < 'a' || initial > 'z')
        return text;
    const char *closing = text + strcspn(text, *text == '[' ? "]\r\n" : ")\r\n");
    if (pcr_is_line_end(*closing))
        return text;
    cell->end = closing + 1;
    return cell->end + strspn(cell->end, " \t");
}

static bool is_known(pcr_cell cell, pcr_csv_hints hints) {
    char name[LONGEST_NAME + 1];
    *(char *)mempcpy(name, cell.start, (size_t)pcr_min(cell.end - cell.start, LONGEST_NAME)) = '\0';
    return hints.is_known && hints.is_known(name);
}

static line_shape measure(const pcr_window *window, const char *line, char delimiter,
                          pcr_csv_hints hints) {
    const char *comment = pcr_csv_comment(line);
    line_shape shape = {.line = line, .cells = comment ? comment : line, .delimiter = delimiter};
    const char *at = shape.cells;
    for (int64_t count = 1; !pcr_is_line_end(*at) && count <= MAX_CELLS + 1; count++) {
        pcr_cell cell;
        at = next_name(window, at, delimiter, &cell);
        if (cell.start == cell.end)
            continue;
        shape.width = count;
        shape.n_filled++;
        if (pcr_cell_is_number(cell))
            shape.n_numbers++;
        else
            shape.n_known += is_known(cell, hints);
    }
    return shape;
}

static int64_t surplus_of_numbers(line_shape shape) { return 2 * shape.n_numbers - shape.n_filled; }

/* A comma comes last among equals, as it may be a decimal one. */
static line_shape measure_as_row(const pcr_window *window, const char *line) {
    const size_t length = strcspn(line, "\r\n");
    line_shape best = {};
    for (const char *delimiter = "\t;| ,"; *delimiter; delimiter++) {
        if (*delimiter != ',' && !memchr(line, *delimiter, length))
            continue;
        const line_shape shape = measure(window, line, *delimiter, (pcr_csv_hints){});
        const bool is_split = shape.width > 1 || *delimiter == ',';
        /* Numbers that are aligned with both tabs and blanks may lack either in the next line. */
        const bool is_aligned =
            *delimiter == ' ' && best.delimiter == '\t' && best.n_numbers == best.width;
        if (is_split && shape.n_numbers > 0 &&
            (!best.line || surplus_of_numbers(shape) + is_aligned > surplus_of_numbers(best)))
            best = shape;
    }
    return best;
}

enum { NO_HEADER, COMMENT, TEXT, FITTING_COMMENT, FITTING_TEXT };

/* A row may leave its last cells empty, so a wider line of known names fits it too. */
static int rank_as_header(line_shape shape, line_shape row) {
    if (shape.n_filled == 0 || shape.n_numbers > 0)
        return NO_HEADER;
    if (shape.cells != shape.line)
        return shape.width == row.width ? FITTING_COMMENT : COMMENT;
    return shape.width == row.width || (shape.width > row.width && shape.n_known > 0) ? FITTING_TEXT
                                                                                      : TEXT;
}

/* A header that was typed in may be delimited otherwise than the rows. */
static line_shape measure_as_header(const pcr_window *window, const char *line, line_shape row,
                                    pcr_csv_hints hints) {
    const line_shape shape = measure(window, line, row.delimiter, hints);
    for (const char *delimiter = "\t, "; shape.width != row.width && *delimiter; delimiter++) {
        const line_shape other = measure(window, line, *delimiter, hints);
        if (other.width == row.width && other.n_known > shape.n_known)
            return other;
    }
    return shape;
}

/* The header has no numbers. Of such lines it is the one that fits the row best, and then the one
 * with the most known names. One of another width serves to refuse the row as ragged. */
static int find_header(const pcr_window *window, line_shape row, pcr_csv_hints hints,
                       line_shape *header) {
    int best = NO_HEADER;
    *header = (line_shape){};
    for (const char *line = window->start; line < row.line;
         line = pcr_csv_next_record(line, window->stop, row.delimiter)) {
        const line_shape shape = measure_as_header(window, line, row, hints);
        const int rank = rank_as_header(shape, row);
        if (rank < (hints.has_names ? FITTING_TEXT : TEXT) || rank < best)
            continue;
        /* Units follow a header, but titles come before one. */
        if (rank > best || shape.n_known + (rank < FITTING_TEXT) > header->n_known) {
            best = rank;
            *header = shape;
        }
    }
    return best;
}

/* The first line that is mostly numbers, unless it is a title such as "Run 12 2024". Failing that,
 * the first with the most numbers stands in, so that reading it says what is wrong with it. */
static line_shape find_first_row(const pcr_window *window, pcr_csv_hints hints) {
    enum { MAX_TITLES = 20 };
    line_shape best = {}, header;
    const char *line = window->start;
    for (int n_lines = 0, n_titles = 0; n_lines < MAX_PREAMBLE_LINES && line < window->stop;
         n_lines++, line = pcr_next_line(line)) {
        if (pcr_csv_comment(line))
            continue;
        const line_shape shape = measure_as_row(window, line);
        if (surplus_of_numbers(shape) > 0) {
            if (shape.n_numbers == shape.n_filled && n_titles == 0)
                return shape;
            if (find_header(window, shape, hints, &header) >= FITTING_COMMENT)
                return shape;
            if (n_titles++ == 0)
                best = shape;
            if (shape.n_numbers == shape.n_filled || n_titles == MAX_TITLES)
                break;
        } else if (n_titles == 0 && shape.n_numbers > best.n_numbers) {
            best = shape;
        }
    }
    return best;
}

static pcrem_status read_names(const pcr_window *window, line_shape shape, pcr_arena *arena,
                               pcr_names names, const char **copy) {
    const char *at = shape.cells;
    for (int64_t i = 0; i < names.count; i++) {
        pcr_cell cell;
        at = next_name(window, at, shape.delimiter, &cell);
        if (*cell.start == '"' && cell.start < cell.end && cell.start[1] != '"')
            return PCR_FAIL_AT(window, cell.start, ", the header, has a quote that is not closed");
        names.items[i] = pcr_cell_name(cell, arena);
        PCR_TRY(pcr_arena_check(arena));
        if (pcr_utf8_length(names.items[i]) < 0)
            return PCR_FAIL_AT(window, cell.start,
                               ", the header, is not UTF-8; save the file as UTF-8, or set the "
                               "option encoding, as to windows-1252");
    }
    const size_t length = (size_t)(at - shape.line) + strcspn(at, "\r\n");
    char *text = PCR_TAKE(arena, char, (int64_t)length + 1);
    PCR_TRY(pcr_arena_check(arena));
    *copy = memcpy(text, shape.line, length);
    return PCREM_OK;
}

/* Skip comments and empty lines. */
static line_shape next_filled(const pcr_window *window, const char *line, char delimiter) {
    for (; line < window->stop; line = pcr_csv_next_record(line, window->stop, delimiter)) {
        const line_shape shape = measure(window, line, delimiter, (pcr_csv_hints){});
        if (shape.n_filled > 0 && shape.cells == line)
            return shape;
    }
    return (line_shape){};
}

static const char *full_name(const char *name, const char *unit, int64_t index, pcr_arena *arena) {
    if (!name[0])
        return pcr_arena_print(arena, "unnamed_%" PRId64, index + 1);
    if (!unit[0] || strcmp(unit, "-") == 0)
        return name;
    return pcr_arena_print(arena, strchr("[(", unit[0]) ? "%s %s" : "%s [%s]", name, unit);
}

static pcrem_status read_header(const pcr_window *window, line_shape header, pcr_arena *arena,
                                pcr_csv_layout *layout) {
    const pcr_names names = {header.width, PCR_TAKE(arena, const char *, header.width)};
    const pcr_names units = {header.width, PCR_TAKE(arena, const char *, header.width)};
    PCR_TRY(pcr_arena_check(arena));
    PCR_TRY(read_names(window, header, arena, names, &layout->header));
    layout->names = names;
    layout->header_line = pcr_window_line(window, header.line);
    layout->body = pcr_csv_next_record(header.line, window->stop, header.delimiter);
    const line_shape next = next_filled(window, layout->body, layout->delimiter);
    const bool has_units = next.line && next.n_numbers == 0 && next.width <= header.width &&
                           strncmp(next.line, layout->header, strlen(layout->header)) != 0;
    if (has_units) {
        if (layout->delimiter == ' ' && next.width < header.width)
            return PCR_FAIL_AT(window, next.line, " is neither a row nor a unit for every column");
        PCR_TRY(read_names(window, next, arena, units, &layout->units));
        layout->body = pcr_csv_next_record(next.line, window->stop, layout->delimiter);
    }
    for (int64_t i = 0; i < names.count; i++)
        names.items[i] = full_name(names.items[i], has_units ? units.items[i] : "", i, arena);
    return pcr_arena_check(arena);
}

/* pandas numbers the columns of a bare matrix. */
static bool counts_columns(const pcr_window *window, line_shape row) {
    const char *at = row.line;
    for (int64_t i = 0; i < row.width; i++) {
        pcr_cell cell;
        char number[24];
        at = pcr_csv_cell(at, window->stop, row.delimiter, &cell);
        const int length = pcr_format(number, sizeof number, "%" PRId64, i);
        if (cell.end - cell.start != length || memcmp(cell.start, number, (size_t)length) != 0)
            return false;
    }
    return row.width > 2;
}

/* 1,250 and 1.250 can be read two ways, so the first number that cannot decides the decimal mark.
 * Thousands are separated only if a number such as 1,250.5 shows it. */
static pcr_number_style find_style(const pcr_window *window, const char *body, char delimiter) {
    enum { USUAL_SAMPLE = 1 << 15, LONGEST_SAMPLE = 1 << 20 };
    pcr_number_style style = {};
    for (const char *at = body;
         at < window->stop && at - body < (style.mark ? USUAL_SAMPLE : LONGEST_SAMPLE);
         at = pcr_next_line(at))
        for (const bool is_row = !pcr_csv_comment(at); is_row && !pcr_is_line_end(*at);) {
            pcr_cell cell;
            double value = 0;
            at = pcr_csv_cell(at, window->stop, delimiter, &cell);
            const bool by_point = pcr_cell_to_number(cell, (pcr_number_style){'.', true}, &value);
            if (by_point == pcr_cell_to_number(cell, (pcr_number_style){',', true}, &value))
                continue;
            const pcr_number_style plain = {by_point ? '.' : ',', false};
            if (!style.mark)
                style = plain;
            style.is_grouped |=
                plain.mark == style.mark && !pcr_cell_to_number(cell, plain, &value);
        }
    return style.mark ? style : (pcr_number_style){'.', false};
}

static pcrem_status study_first_row(const pcr_window *window, pcr_arena *arena,
                                    pcr_csv_layout *layout) {
    const char *at = next_filled(window, layout->body, layout->delimiter).line;
    if (!at)
        return PCR_FAIL(PCREM_ERR_FORMAT, "%s: found no row of numbers under the header",
                        window->input->path);
    layout->first_row_line = pcr_window_line(window, at);
    layout->has_number = PCR_TAKE(arena, bool, layout->names.count);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t i = 0; i < layout->names.count; i++) {
        pcr_cell cell;
        at = pcr_csv_cell(at, window->stop, layout->delimiter, &cell);
        layout->has_number[i] = pcr_cell_is_number(cell);
    }
    layout->style = find_style(window, layout->body, layout->delimiter);
    return PCREM_OK;
}

pcrem_status pcr_csv_find_layout(const pcr_window *window, pcr_csv_hints hints, pcr_arena *arena,
                                 pcr_csv_layout *layout) {
    const line_shape row = find_first_row(window, hints);
    if (!row.line)
        return PCR_FAIL(PCREM_ERR_FORMAT,
                        "%s: found no row of numbers separated by commas, semicolons, tabs or "
                        "blanks",
                        window->input->path);
    line_shape header;
    find_header(window, row, hints, &header);
    if (pcr_max(row.width, header.width) > MAX_CELLS)
        return PCR_FAIL_AT(window, row.line, " or its header has more than %d cells", MAX_CELLS);
    *layout = (pcr_csv_layout){.delimiter = row.delimiter,
                               .names = {row.width, nullptr},
                               .body = row.line,
                               .header = "",
                               .units = ""};
    if (header.line)
        PCR_TRY(read_header(window, header, arena, layout));
    else if (counts_columns(window, row))
        layout->body = pcr_next_line(row.line);
    return study_first_row(window, arena, layout);
}
