/* The rows that the report's figures show. Their number does not grow with the data's. */
#include "ann/examples.h"
#include "core/numbers.h"
#include "reduction/reduction.h"

/* Wide rows are fewer, so that the time to evaluate them is bounded. */
enum { MOST_MAPPED_ROWS = 100000, MOST_HELD_OUT_ROWS = 20000, MOST_VALUES = 3000000 };

static pcrem_status collect(const pcrem_reduction *reduction, const pcr_share *share, int64_t most,
                            const bool *columns, pcrem_dataset **whole) {
    const int64_t affordable = pcr_max(1, MOST_VALUES / reduction->ensemble->names.count);
    pcr_share sample;
    pcrem_status status = pcr_share_sample(share, pcr_min(most, affordable), 0, &sample);
    if (status == PCREM_OK)
        status = pcr_share_gather(&sample, columns, whole);
    pcr_release(sample.rows);
    return status;
}

static pcrem_status collect_held_out(pcrem_reduction *reduction, const pcr_share *data,
                                     const bool *columns) {
    pcr_share part = {.team = data->team};
    PCR_TRY(pcrem_ensemble_rows(reduction->ensemble, data->rows, PCREM_ROWS_HELD_OUT, &part.rows));
    pcrem_status status = pcr_share_locate(&part);
    if (status == PCREM_OK)
        status = collect(reduction, &part, MOST_HELD_OUT_ROWS, columns, &reduction->held_out);
    pcr_release(part.rows);
    return status;
}

pcrem_status pcr_collect_exhibits(pcrem_reduction *reduction, const pcr_share *data) {
    pcr_slice *slice = &reduction->slice;
    bool *columns = PCR_TAKE(&reduction->object.arena, bool, pcr_dataset_names(data->rows).count);
    PCR_TRY(pcr_arena_check(&reduction->object.arena));
    PCR_TRY(pcr_examples_mark_columns(reduction->ensemble, data->rows, columns));
    PCR_TRY(collect_held_out(reduction, data, columns));
    for (int i = 0; i < slice->n_axes; i++)
        columns[pcr_dataset_find(data->rows, slice->axes[i])] = true;
    pcrem_dataset *whole = nullptr;
    PCR_TRY(collect(reduction, &slice->share, slice->n_axes > 0 ? MOST_MAPPED_ROWS : 0, columns,
                    &whole));
    pcr_release(slice->share.rows);
    slice->share = (pcr_share){.rows = whole, .total = pcrem_dataset_row_count(whole)};
    return PCREM_OK;
}
