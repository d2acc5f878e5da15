#include "io/table_csv.h"

#include "io/csv_write.h"
#include "io/file.h"

pcrem_status pcr_table_to_csv(const pcrem_table *table, pcrem_buffer **csv) {
    pcrem_buffer *text = nullptr;
    PCR_TRY(pcr_buffer_create(&text));
    const int64_t last = pcrem_table_column_count(table) - 1;
    for (int64_t column = 0; column <= last; column++)
        pcr_csv_add_text(text, pcrem_table_column_name(table, column), column == last);
    for (int64_t row = 0; row < pcrem_table_row_count(table); row++)
        for (int64_t column = 0; column <= last; column++) {
            if (pcrem_table_column_is_text(table, column))
                pcr_csv_add_text(text, pcrem_table_text(table, row, column), column == last);
            else
                pcr_csv_add_number(text, pcrem_table_number(table, row, column), column == last);
        }
    const pcrem_status status = pcr_buffer_check(text);
    return PCR_DELIVER(status, text, csv);
}

pcrem_status pcrem_table_save(const pcrem_table *table, const char *path) {
    PCR_NEED(table);
    PCR_NEED(path);
    pcrem_buffer *csv = nullptr;
    PCR_TRY(pcr_table_to_csv(table, &csv));
    const pcrem_status status = pcr_files_save(1, &path, &(const pcrem_buffer *){csv});
    pcr_release(csv);
    return status;
}
