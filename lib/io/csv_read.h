/* A CSV file of numbers under a header, a block of rows at a time. */
#ifndef PCR_IO_CSV_READ_H
#define PCR_IO_CSV_READ_H

#include "core/names.h"

/* A counted object. Its messages start with the path. */
typedef struct pcr_csv_reader pcr_csv_reader;

/* A column that has no number in any row, such as one of remarks, is left out, unless needs_numbers
 * holds for its name. */
pcrem_status pcr_csv_open(const char *path, bool (*needs_numbers)(const char *name),
                          pcr_csv_reader **reader);

/* A column without a name is called unnamed_1 if it is the first, and so on. */
pcr_names pcr_csv_names(const pcr_csv_reader *reader);

/* Read up to `room` rows, one after another, into values; fewer only at the file's end. Every value
 * is finite. Some faults show only at the end, so the rows count for nothing until then. */
pcrem_status pcr_csv_read(pcr_csv_reader *reader, int64_t room, double *values, int64_t *n_rows);

#endif
