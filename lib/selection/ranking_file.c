#include "selection/ranking_file.h"

#include "core/table.h"
#include "core/text.h"
#include "io/csv_cell.h"

#include <limits.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_ROWS = 20001 };

typedef struct {
    const pcr_window *window;
    char delimiter;
    int64_t of_name, of_importance; /* columns */
} ranking_reader;

/* The first column of that name, or -1. */
static int64_t find_column(const ranking_reader *self, const char *at, const char *name) {
    const char *stop = self->window->stop;
    for (int64_t column = 0; at < stop && !pcr_is_line_end(*at); column++) {
        pcr_cell cell;
        at = pcr_csv_cell(at, stop, self->delimiter, &cell);
        if (pcr_equal_ignoring_case(pcr_excerpt_of(cell.start, cell.end).text, name))
            return column;
    }
    return -1;
}

/* If it is, the delimiter and the columns are set. */
static bool is_header(ranking_reader *self, const char *record) {
    const char *mark = record + strcspn(record, ",;\t\r\n");
    self->delimiter = *(*mark && !pcr_is_line_end(*mark) ? mark : ",");
    self->of_name = find_column(self, record, "variable");
    self->of_importance = find_column(self, record, "importance");
    return self->of_name >= 0 && self->of_importance >= 0;
}

static pcrem_status read_row(const ranking_reader *self, const char *record, pcr_arena *arena,
                             pcrem_table *table) {
    pcr_cell cell, name = {record, record}, number = name;
    bool is_empty = true;
    const char *at = record;
    for (int64_t column = 0; !pcr_is_line_end(*at); column++) {
        at = pcr_csv_cell(at, self->window->stop, self->delimiter, &cell);
        is_empty &= cell.start == cell.end;
        name = column == self->of_name ? cell : name;
        number = column == self->of_importance ? cell : number;
    }
    if (is_empty || pcr_csv_comment(record))
        return PCREM_OK;
    if (pcrem_table_row_count(table) == MOST_ROWS)
        return PCR_FAIL_AT(self->window, record, ": a ranking has at most %d rows", MOST_ROWS);
    if (name.start == name.end)
        return PCR_FAIL_AT(self->window, record, ": the variable has no name");
    double importance = 0;
    if (!pcr_cell_to_number(number, (pcr_number_style){'.', false}, &importance) &&
        !pcr_cell_to_number(number, (pcr_number_style){',', false}, &importance))
        return PCR_FAIL_AT(self->window, record, ": the importance is not a number");
    const char *text = pcr_cell_name(name, arena);
    PCR_TRY(pcr_arena_check(arena));
    pcr_table_add_text(table, text);
    pcr_table_add_number(table, importance);
    return PCREM_OK;
}

static pcrem_status read_rows(const pcr_window *window, pcr_arena *arena, pcrem_table *table) {
    if (!window->is_last)
        return PCR_FAIL(PCREM_ERR_FORMAT, "%s: a ranking has under %d bytes", window->input->path,
                        PCR_WINDOW_SIZE);
    ranking_reader self = {.window = window};
    const char *record = window->start;
    while (record < window->stop && !is_header(&self, record))
        record = pcr_csv_next_record(record, window->stop, self.delimiter);
    if (record >= window->stop)
        return PCR_FAIL_AT(window, window->start,
                           ": a ranking has the columns variable and importance");
    while ((record = pcr_csv_next_record(record, window->stop, self.delimiter)) < window->stop)
        PCR_TRY(read_row(&self, record, arena, table));
    if (pcrem_table_row_count(table) == 0)
        return PCR_FAIL(PCREM_ERR_FORMAT, "%s: the ranking has no rows", window->input->path);
    return PCREM_OK;
}

pcrem_status pcr_read_ranking(const char *path, pcrem_table **ranking) {
    char inside[PATH_MAX];
    struct stat found;
    if (stat(path, &found) == 0 && S_ISDIR(found.st_mode)) {
        pcr_format(inside, sizeof inside, "%s/ranking.csv", path);
        path = inside;
    }
    pcr_window *window = nullptr;
    PCR_TRY(pcr_window_open(path, "", &window));
    pcr_arena arena = {};
    pcrem_table *table = pcr_table_new("variable", "importance");
    const pcrem_status status = table ? read_rows(window, &arena, table) : PCR_FAIL_MEMORY();
    pcr_arena_free(&arena);
    pcr_release(window);
    if (status == PCREM_OK)
        return pcr_table_finish(table, ranking);
    pcr_release(table);
    return status;
}
