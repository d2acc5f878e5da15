/** @file
 * Results as tables: metrics, rankings, training curves and the like. */
#ifndef PCREM_TABLE_H
#define PCREM_TABLE_H

#include "pcrem/common.h"

PCREM_BEGIN_DECLS

/** Named columns, each of numbers or of text. Immutable. Later versions may append columns, so
 * find them by name. */
typedef struct pcrem_table pcrem_table;

/** Make a table of your own, such as a ranking for pcrem_select_by_ranking(). All is copied.
 * @param[in]  n_rows     May be 0.
 * @param[in]  n_columns  At least 1.
 * @param[in]  names      Of the columns.
 * @param[in]  numbers    Row i of column k is numbers[k * n_rows + i]. May be null if all is text.
 * @param[in]  texts      Likewise, and null in every row of a column of numbers. May be null.
 * @param[out] table      The result.
 * @since 0.1 */
PCREM_API pcrem_status pcrem_table_create(int64_t n_rows, int64_t n_columns,
                                          const char *const *names, const double *numbers,
                                          const char *const *texts, pcrem_table **table);

/** The number of rows. @since 0.1 */
PCREM_API int64_t pcrem_table_row_count(const pcrem_table *table);

/** The number of columns. @since 0.1 */
PCREM_API int64_t pcrem_table_column_count(const pcrem_table *table);

/** A column's name. @since 0.1 */
PCREM_API const char *pcrem_table_column_name(const pcrem_table *table, int64_t column);

/** The index of the column with this name, or -1. @since 0.1 */
PCREM_API int64_t pcrem_table_find_column(const pcrem_table *table, const char *name);

/** 1 if the column holds text, 0 if numbers. @since 0.1 */
PCREM_API int64_t pcrem_table_column_is_text(const pcrem_table *table, int64_t column);

/** A number. NaN stands for an undefined figure, such as R² of a constant, and is also returned
 * for a cell that is text or does not exist. @since 0.1 */
PCREM_API double pcrem_table_number(const pcrem_table *table, int64_t row, int64_t column);

/** A text, or null for a cell that is a number or does not exist. @since 0.1 */
PCREM_API const char *pcrem_table_text(const pcrem_table *table, int64_t row, int64_t column);

/** A whole column, for languages in which a call for each cell is slow.
 * @param[in]  table    Any table.
 * @param[in]  column   Its index.
 * @param[out] numbers  One for each row, if the column holds numbers. Else unused, and may be null.
 * @param[out] texts    Likewise, if it holds text. They last as long as the table.
 * @since 0.1 */
PCREM_API pcrem_status pcrem_table_read_column(const pcrem_table *table, int64_t column,
                                               double *numbers, const char **texts);

/** Write the table as CSV, atomically.
 * @return PCREM_OK or PCREM_ERR_IO. @since 0.1 */
PCREM_API pcrem_status pcrem_table_save(const pcrem_table *table, const char *path);

/** Drop this reference and clear *table. Null is accepted. @since 0.1 */
PCREM_API void pcrem_table_destroy(pcrem_table **table);

PCREM_END_DECLS
#endif
