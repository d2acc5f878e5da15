/* Reading a table's cells by the name of their column. */
#ifndef PCR_REDUCTION_CELLS_H
#define PCR_REDUCTION_CELLS_H

#include "pcrem/table.h"

#include <string.h>

static inline double pcr_cell_number(const pcrem_table *table, int64_t row, const char *column) {
    return pcrem_table_number(table, row, pcrem_table_find_column(table, column));
}

static inline const char *pcr_cell_text(const pcrem_table *table, int64_t row, const char *column) {
    const char *text = pcrem_table_text(table, row, pcrem_table_find_column(table, column));
    return text ? text : "";
}

static inline bool pcr_cell_is(const pcrem_table *table, int64_t row, const char *column,
                               const char *text) {
    return strcmp(pcr_cell_text(table, row, column), text) == 0;
}

#endif
