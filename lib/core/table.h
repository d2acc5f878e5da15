/* Building a pcrem_table: declare the columns, then add cells row by row. A failure sticks until
 * pcr_table_finish(), and every call accepts the null that a failed pcr_table_new() returns. */
#ifndef PCR_CORE_TABLE_H
#define PCR_CORE_TABLE_H

#include "core/error.h"
#include "pcrem/table.h"

/* Start with text columns and then number columns, each a list separated by spaces. */
pcrem_table *pcr_table_new(const char *text_columns, const char *number_columns);

/* Declare one more column, before any cell is added. */
void pcr_table_add_column(pcrem_table *table, const char *name, bool is_text);

/* Add the next cell, which must be of its column's kind. */
void pcr_table_add_number(pcrem_table *table, double number);
void pcr_table_add_text(pcrem_table *table, const char *text);
void pcr_table_print(pcrem_table *table, const char *format, ...) PCR_PRINTF(2);

/* Hand the table to *output, or release it if building failed. */
pcrem_status pcr_table_finish(pcrem_table *table, pcrem_table **output);

#endif
