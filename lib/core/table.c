#include "core/table.h"

#include "core/buffer.h"
#include "core/numbers.h"
#include "core/text.h"

#include <inttypes.h>
#include <math.h>

/* Texts are offsets into the table's strings, which move as they grow. */
typedef struct {
    int64_t name;
    bool is_text;
} table_column;

typedef union {
    double number;
    int64_t text;
} table_cell;

struct pcrem_table {
    pcr_object object;
    pcrem_buffer *columns, *cells, *strings;
};

static void finalize(void *self) {
    pcrem_table *table = self;
    pcr_release(table->columns);
    pcr_release(table->cells);
    pcr_release(table->strings);
}

static void add_column(pcrem_table *table, const char *name, size_t length, bool is_text) {
    const table_column column = {table->strings->size, is_text};
    pcr_buffer_append(table->columns, &column, sizeof column);
    pcr_buffer_append(table->strings, name, (int64_t)length);
    pcr_buffer_append(table->strings, "", 1);
}

static void add_columns(pcrem_table *table, const char *names, bool is_text) {
    while (*names) {
        const size_t length = strcspn(names, " ");
        add_column(table, names, length, is_text);
        names += length + strspn(names + length, " ");
    }
}

pcrem_table *pcr_table_new(const char *text_columns, const char *number_columns) {
    pcrem_table *table = pcr_object_new(sizeof *table, finalize);
    if (!table || pcr_buffer_create(&table->columns) || pcr_buffer_create(&table->cells) ||
        pcr_buffer_create(&table->strings)) {
        pcr_release(table);
        return nullptr;
    }
    add_columns(table, text_columns, true);
    add_columns(table, number_columns, false);
    return table;
}

void pcr_table_add_column(pcrem_table *table, const char *name, bool is_text) {
    if (table)
        add_column(table, name, strlen(name), is_text);
}

void pcr_table_add_number(pcrem_table *table, double number) {
    if (table)
        pcr_buffer_append(table->cells, &(table_cell){.number = number}, sizeof(table_cell));
}

void pcr_table_add_text(pcrem_table *table, const char *text) {
    if (!table)
        return;
    pcr_buffer_append(table->cells, &(table_cell){.text = table->strings->size},
                      sizeof(table_cell));
    pcr_buffer_append(table->strings, text, (int64_t)strlen(text) + 1);
}

void pcr_table_print(pcrem_table *table, const char *format, ...) {
    if (!table)
        return;
    pcrem_buffer *strings = table->strings;
    pcr_buffer_append(table->cells, &(table_cell){.text = strings->size}, sizeof(table_cell));
    va_list arguments;
    va_start(arguments, format);
    pcr_buffer_vprint(strings, format, arguments);
    va_end(arguments);
    pcr_buffer_append(strings, "", 1);
}

pcrem_status pcr_table_finish(pcrem_table *table, pcrem_table **output) {
    const bool failed =
        !table || table->columns->failed || table->cells->failed || table->strings->failed;
    const pcrem_status status = failed ? PCR_FAIL_MEMORY() : PCREM_OK;
    return PCR_DELIVER(status, table, output);
}

static pcrem_status check_column(const char *name, int64_t n_rows, bool has_numbers,
                                 const char *const *texts) {
    if (!name)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "pcrem_table_create: a name is null");
    for (int64_t row = 0; row < n_rows; row++) {
        const bool is_text = texts && texts[row];
        if (texts && texts[0] ? !is_text : is_text || !has_numbers)
            return PCR_FAIL(PCREM_ERR_ARGUMENT, "column '%s' is neither all numbers nor all text",
                            name);
    }
    return PCREM_OK;
}

pcrem_status pcrem_table_create(int64_t n_rows, int64_t n_columns, const char *const *names,
                                const double *numbers, const char *const *texts,
                                pcrem_table **table) {
    PCR_NEED_OUTPUT(table);
    if (n_columns < 1 || n_rows < 0 || n_rows > INT64_MAX / n_columns)
        return PCR_FAIL(PCREM_ERR_ARGUMENT,
                        "a table cannot have %" PRId64 " rows and %" PRId64 " columns", n_rows,
                        n_columns);
    PCR_NEED(names);
    for (int64_t k = 0; k < n_columns; k++)
        PCR_TRY(check_column(names[k], n_rows, numbers, texts ? texts + k * n_rows : nullptr));
    pcrem_table *made = pcr_table_new("", "");
    for (int64_t k = 0; k < n_columns; k++)
        pcr_table_add_column(made, names[k], n_rows > 0 && texts && texts[k * n_rows]);
    for (int64_t row = 0; row < n_rows; row++)
        for (int64_t at = row; at < n_columns * n_rows; at += n_rows)
            if (texts && texts[at])
                pcr_table_add_text(made, texts[at]);
            else if (numbers)
                pcr_table_add_number(made, numbers[at]);
    return pcr_table_finish(made, table);
}

int64_t pcrem_table_column_count(const pcrem_table *table) {
    PCR_NEED_OR(table, -1);
    return table->columns->size / (int64_t)sizeof(table_column);
}

int64_t pcrem_table_row_count(const pcrem_table *table) {
    PCR_NEED_OR(table, -1);
    const int64_t n_cells = table->cells->size / (int64_t)sizeof(table_cell);
    return n_cells / pcr_max(1, pcrem_table_column_count(table));
}

static const table_column *column_at(const pcrem_table *table, int64_t column) {
    PCR_NEED_OR(table, nullptr);
    if (!pcr_index_ok("column", column, pcrem_table_column_count(table)))
        return nullptr;
    return (const table_column *)table->columns->data + column;
}

static const table_cell *cell_at(const pcrem_table *table, int64_t row, int64_t column,
                                 bool is_text) {
    const table_column *found = column_at(table, column);
    if (!found || !pcr_index_ok("row", row, pcrem_table_row_count(table)))
        return nullptr;
    if (found->is_text != is_text) {
        pcr_error_set("column '%s' holds %s", table->strings->data + found->name,
                      is_text ? "numbers" : "text");
        return nullptr;
    }
    return (const table_cell *)table->cells->data + row * pcrem_table_column_count(table) + column;
}

const char *pcrem_table_column_name(const pcrem_table *table, int64_t column) {
    const table_column *found = column_at(table, column);
    return found ? table->strings->data + found->name : nullptr;
}

int64_t pcrem_table_column_is_text(const pcrem_table *table, int64_t column) {
    const table_column *found = column_at(table, column);
    return found ? found->is_text : -1;
}

int64_t pcrem_table_find_column(const pcrem_table *table, const char *name) {
    PCR_NEED_OR(table, -1);
    PCR_NEED_OR(name, -1);
    const table_column *columns = (const table_column *)table->columns->data;
    for (int64_t column = 0; column < pcrem_table_column_count(table); column++)
        if (strcmp(table->strings->data + columns[column].name, name) == 0)
            return column;
    return PCR_FAIL(-1, "the table has no column '%s'", name);
}

double pcrem_table_number(const pcrem_table *table, int64_t row, int64_t column) {
    const table_cell *cell = cell_at(table, row, column, false);
    return cell ? cell->number : NAN;
}

const char *pcrem_table_text(const pcrem_table *table, int64_t row, int64_t column) {
    const table_cell *cell = cell_at(table, row, column, true);
    return cell ? table->strings->data + cell->text : nullptr;
}

pcrem_status pcrem_table_read_column(const pcrem_table *table, int64_t column, double *numbers,
                                     const char **texts) {
    PCR_NEED(table);
    const table_column *found = column_at(table, column);
    if (!found)
        return PCREM_ERR_ARGUMENT;
    const int64_t n_rows = pcrem_table_row_count(table), width = pcrem_table_column_count(table);
    const table_cell *cells = (const table_cell *)table->cells->data;
    for (int64_t row = 0; row < n_rows; row++) {
        if (found->is_text) {
            PCR_NEED(texts);
            texts[row] = table->strings->data + cells[row * width + column].text;
        } else {
            PCR_NEED(numbers);
            numbers[row] = cells[row * width + column].number;
        }
    }
    return PCREM_OK;
}

PCR_DEFINE_DESTROY(table)
