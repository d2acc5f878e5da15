#include "selection/ranking_file.h"

#include "core/names.h"
#include "core/numbers.h"
#include "core/table.h"
#include "core/text.h"
#include "io/csv_layout.h"
#include "io/file.h"

#include <inttypes.h>
#include <limits.h>
#include <sys/stat.h>

enum { MOST_ROWS = 20001 };

static pcrem_status read_rows(pcr_csv_lines *lines, pcrem_table *table) {
    PCR_TRY(pcr_csv_next(lines));
    const char *header = lines->text ? lines->text : "", *mark = strpbrk(header, ",;\t");
    const char delimiter = *(mark ? mark : ",");
    PCR_TRY(pcr_csv_split(lines, header, delimiter));
    const pcr_names columns = {lines->n_cells, (const char **)lines->cells};
    const int64_t of_name = pcr_names_find(columns, "variable");
    const int64_t of_value = pcr_names_find(columns, "importance");
    if (of_name < 0 || of_value < 0)
        return PCR_FAIL(PCREM_ERR_FORMAT,
                        "line 1: a ranking has the columns variable and importance");
    for (;;) {
        PCR_TRY(pcr_csv_next(lines));
        if (!lines->text)
            return PCREM_OK;
        PCR_TRY(pcr_csv_split(lines, lines->text, delimiter));
        if (lines->n_cells == 0)
            continue;
        if (pcrem_table_row_count(table) == MOST_ROWS)
            return PCR_FAIL(PCREM_ERR_FORMAT, "a ranking has at most %d rows", MOST_ROWS);
        double importance = 0;
        if (lines->n_cells <= pcr_max(of_name, of_value) ||
            pcr_csv_number(lines->cells[of_value], &importance) == PCR_CELL_TEXT)
            return PCR_FAIL(PCREM_ERR_FORMAT, "line %" PRId64 ": the importance is not a number",
                            lines->number);
        const char *name = lines->cells[of_name];
        pcr_table_add_text(table, "%s", name + (*name == '\''));
        pcr_table_add_number(table, importance);
    }
}

pcrem_status pcr_read_ranking(const char *path, pcrem_table **ranking) {
    char inside[PATH_MAX];
    struct stat found;
    if (stat(path, &found) == 0 && S_ISDIR(found.st_mode)) {
        pcr_format(inside, sizeof inside, "%s/ranking.csv", path);
        path = inside;
    }
    FILE *file = NULL;
    int64_t size = 0;
    PCR_TRY(pcr_file_open(path, &file, &size));
    pcr_arena arena = {0};
    pcr_csv_lines lines;
    pcrem_table *table = pcr_table_new("variable", "importance");
    pcrem_status status = pcr_csv_begin(&lines, file, size, &arena);
    if (status == PCREM_OK)
        status = read_rows(&lines, table);
    pcr_csv_end(&lines);
    pcr_arena_free(&arena);
    fclose(file);
    if (status == PCREM_OK)
        return pcr_table_finish(table, ranking);
    pcr_release(table);
    return PCR_FAIL(status, "%s: %s", path, pcrem_last_error());
}
