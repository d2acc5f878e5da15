#include "report/sample.h"

pcrem_status pcr_read_column(pcr_page *page, const pcrem_dataset *dataset, const char *name,
                             double **values) {
    const int64_t n_rows = pcrem_dataset_row_count(dataset);
    *values = PCR_TAKE(&page->arena, double, n_rows);
    PCR_TRY(pcr_arena_check(&page->arena));
    return pcrem_dataset_read(dataset, name, 0, n_rows, PCREM_FLOAT64, *values, 1);
}

pcrem_status pcr_compare_targets(pcr_page *page, const pcrem_dataset *rows, int64_t n_targets,
                                 const int64_t *targets, double **pairs) {
    const pcrem_ensemble *ensemble = page->reduction->ensemble;
    const int64_t n_rows = pcrem_dataset_row_count(rows);
    *pairs = PCR_TAKE(&page->arena, double, 2 * n_targets * n_rows);
    pcrem_status status = pcr_arena_check(&page->arena);
    for (int side = 0; side < 2 && status == PCREM_OK; side++) {
        pcrem_dataset *values;
        status = (side == 0 ? pcrem_ensemble_reference : pcrem_ensemble_predict)(
            ensemble, rows, page->reduction->options, &values);
        for (int64_t k = 0; k < n_targets && status == PCREM_OK; k++)
            status = pcrem_dataset_read(values, ensemble->names.items[targets[k]], 0, n_rows,
                                        PCREM_FLOAT64, *pairs + (2 * k + side) * n_rows, 1);
        pcr_release(values);
    }
    return status;
}
