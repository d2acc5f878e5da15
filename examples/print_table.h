/* Printing a result table in aligned columns, for the examples and the tool. */
#ifndef EXAMPLES_PRINT_TABLE_H
#define EXAMPLES_PRINT_TABLE_H

#include <pcrem/pcrem.h>

/* Print some rows of the named columns, a list that ends in null. Those with no values are left
 * out. */
void print_table(const pcrem_table *table, int64_t most_rows, const char *const *names);
#define PRINT_HEAD(table, most_rows, ...)                                                          \
    print_table(table, most_rows, (const char *const[]){__VA_ARGS__, nullptr})
#define PRINT_TABLE(table, ...) PRINT_HEAD(table, INT64_MAX, __VA_ARGS__)

/* A cell, by the name of its column. */
double number_at(const pcrem_table *table, int64_t row, const char *column);
const char *text_at(const pcrem_table *table, int64_t row, const char *column);

#endif
