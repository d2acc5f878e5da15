/* Views: some of a dataset's columns or rows, sharing its source. */
#include "dataset/handle.h"

#include "core/numbers.h"
#include "dataset/share.h"

#include <inttypes.h>
#include <math.h>

/* A view of every row, with space for its columns. */
static pcrem_status new_view(const pcrem_dataset *dataset, int64_t n_columns,
                             pcrem_dataset **view) {
    pcrem_dataset *made = nullptr;
    PCR_TRY(pcr_dataset_new(dataset->label, dataset->source, &made));
    pcr_dataset_inherit(made, dataset);
    made->is_view = true;
    made->source_columns = PCR_TAKE(&made->object.arena, int64_t, n_columns);
    const pcrem_status status = pcr_arena_check(&made->object.arena);
    return PCR_DELIVER(status, made, view);
}

static pcrem_status show_column(pcrem_dataset *view, const pcrem_dataset *dataset, int64_t column) {
    view->source_columns[view->names.count] = pcr_source_column(dataset, column);
    return pcr_names_add(&view->names, &view->index, &view->object.arena,
                         dataset->names.items[column]);
}

static pcrem_status show_named(pcrem_dataset *view, const pcrem_dataset *dataset,
                               const char *name) {
    if (!name)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "pcrem_dataset_select: a name is null");
    int64_t column = 0;
    PCR_TRY(pcr_dataset_require(dataset, name, &column));
    if (pcr_dataset_find_exact(view, dataset->names.items[column]) >= 0)
        return PCR_FAIL(PCREM_ERR_DATA, "the column name '%s' is repeated", name);
    return show_column(view, dataset, column);
}

pcrem_status pcrem_dataset_select(const pcrem_dataset *dataset, int64_t n_names,
                                  const char *const *names, pcrem_dataset **view) {
    PCR_NEED_OUTPUT(view);
    PCR_NEED(dataset);
    if (n_names < 1)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "cannot select %" PRId64 " columns", n_names);
    PCR_NEED(names);
    pcrem_dataset *made = nullptr;
    pcrem_status status = new_view(dataset, pcr_min(n_names, dataset->names.count), &made);
    for (int64_t i = 0; i < n_names && status == PCREM_OK; i++)
        status = show_named(made, dataset, names[i]);
    return PCR_DELIVER(status, made, view);
}

static pcrem_status choose_rows(pcrem_dataset *view, const pcrem_dataset *dataset,
                                pcr_keep_fn decide, void *context) {
    int64_t list[PCR_CHUNK_ROWS], origin = 0, span = 0;
    if (dataset->n_rows > 0) { /* a slice of a vast source pays for its own rows alone */
        origin = pcr_dataset_chunk(dataset, 0, 1, list).first;
        span = pcr_dataset_chunk(dataset, dataset->n_rows - 1, 1, list).first + 1 - origin;
    }
    pcr_release(view->rows);
    view->rows = pcr_row_set_new(origin, span);
    view->first_row = 0;
    if (!view->rows)
        return PCR_FAIL_MEMORY();
    bool keep[PCR_CHUNK_ROWS];
    for (int64_t first = 0; first < dataset->n_rows; first += PCR_CHUNK_ROWS) {
        const int64_t count = pcr_min(PCR_CHUNK_ROWS, dataset->n_rows - first);
        PCR_TRY(decide(context, first, count, keep));
        const pcr_chunk chunk = pcr_dataset_chunk(dataset, first, count, list);
        pcr_row_set_add(view->rows, &chunk, keep);
    }
    view->n_rows = pcr_row_set_finish(view->rows);
    return PCREM_OK;
}

pcrem_status pcr_dataset_keep(const pcrem_dataset *dataset, pcr_keep_fn decide, void *context,
                              pcrem_dataset **view) {
    pcrem_dataset *made = nullptr;
    pcrem_status status = new_view(dataset, dataset->names.count, &made);
    for (int64_t column = 0; column < dataset->names.count && status == PCREM_OK; column++)
        status = show_column(made, dataset, column);
    if (status == PCREM_OK && decide)
        status = choose_rows(made, dataset, decide, context);
    return PCR_DELIVER(status, made, view);
}

pcrem_status pcrem_dataset_slice(const pcrem_dataset *dataset, int64_t first, int64_t n_rows,
                                 pcrem_dataset **view) {
    PCR_NEED_OUTPUT(view);
    PCR_NEED(dataset);
    PCR_TRY(pcr_dataset_check_rows(dataset, first, n_rows));
    PCR_TRY(pcr_dataset_keep(dataset, nullptr, nullptr, view));
    (*view)->first_row += first;
    (*view)->n_rows = n_rows;
    return PCREM_OK;
}

typedef struct {
    const pcrem_dataset *dataset;
    int64_t column;
    double minimum, maximum;
} range_filter;

static pcrem_status keep_in_range(void *context, int64_t first, int64_t count, bool *keep) {
    const range_filter *filter = context;
    double values[PCR_CHUNK_ROWS];
    PCR_TRY(pcr_dataset_read(filter->dataset, 1, &filter->column, first, count, values, 0));
    for (int64_t i = 0; i < count; i++)
        keep[i] = (values[i] >= filter->minimum) & (values[i] <= filter->maximum);
    return PCREM_OK;
}

pcrem_status pcrem_dataset_filter(const pcrem_dataset *dataset, const char *name, double minimum,
                                  double maximum, pcrem_dataset **view) {
    PCR_NEED_OUTPUT(view);
    PCR_NEED(dataset);
    PCR_NEED(name);
    if (isnan(minimum) || isnan(maximum) || minimum > maximum)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "%g to %g is not a range", minimum, maximum);
    range_filter filter = {dataset, 0, minimum, maximum};
    PCR_TRY(pcr_dataset_require(dataset, name, &filter.column));
    return pcr_dataset_keep(dataset, keep_in_range, &filter, view);
}

pcrem_status pcrem_dataset_sample(const pcrem_dataset *dataset, int64_t n_rows, int64_t seed,
                                  pcrem_dataset **view) {
    PCR_NEED_OUTPUT(view);
    PCR_NEED(dataset);
    PCR_TRY(pcr_check_cells(n_rows, PCREM_FLOAT64));
    const pcr_share whole = {.rows = (pcrem_dataset *)dataset, .total = dataset->n_rows};
    pcr_share sample;
    const pcrem_status status = pcr_share_sample(&whole, n_rows, seed, &sample);
    return PCR_DELIVER(status, sample.rows, view);
}
