/* A result table as CSV. */
#ifndef PCR_IO_TABLE_CSV_H
#define PCR_IO_TABLE_CSV_H

#include "core/buffer.h"
#include "pcrem/table.h"

pcrem_status pcr_table_to_csv(const pcrem_table *table, pcrem_buffer **csv);

#endif
