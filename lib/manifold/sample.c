#include "manifold/sample.h"

#include "core/numbers.h"
#include "manifold/cost.h"
#include "pca/scaling.h"

pcrem_status pcr_named_columns(const pcrem_dataset *dataset, const pcrem_options *options,
                               pcr_option option, const char *what, pcr_arena *arena,
                               pcr_columns *columns) {
    columns->dataset = dataset;
    return pcr_names_resolve(arena, pcr_option_text(options, option), pcr_dataset_names(dataset),
                             what, PCREM_ERR_DATA, &columns->count, &columns->indices);
}

/* Keep the columns that vary over the fewest rows that any cost will draw. */
static pcrem_status keep_varying(pcr_columns *columns, const pcrem_options *options,
                                 pcr_arena *arena) {
    int64_t n_rows = 0, n_kept = 0;
    double *values = nullptr;
    PCR_TRY(pcr_read_sample(*columns, options,
                            pcr_option_integer(options, PCR_OPTION_MANIFOLD_ROWS), arena, &n_rows,
                            &values));
    for (int64_t k = 0; k < columns->count; k++) {
        pcr_column_moments column = {};
        pcr_find_extremes(values + k * n_rows, n_rows, &column.minimum, &column.maximum);
        if (pcr_column_varies(column))
            columns->indices[n_kept++] = columns->indices[k];
    }
    columns->count = n_kept;
    return PCREM_OK;
}

pcrem_status pcr_target_columns(const pcrem_dataset *dataset, const pcrem_options *options,
                                pcr_arena *arena, pcr_columns *columns) {
    if (pcr_option_is_set(options, PCR_OPTION_TARGETS))
        return pcr_named_columns(dataset, options, PCR_OPTION_TARGETS, "option targets", arena,
                                 columns);
    static const char *const usual[] = {"T", "H2", "O2", "OH", "H2O", "CO", "CO2"};
    *columns = (pcr_columns){dataset, 0, PCR_TAKE(arena, int64_t, PCR_COUNT(usual))};
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t k = 0; k < PCR_COUNT(usual); k++) {
        const int64_t column = pcr_dataset_find(dataset, usual[k]);
        if (column >= 0)
            columns->indices[columns->count++] = column;
    }
    return keep_varying(columns, options, arena);
}

pcrem_status pcr_column_names(pcr_columns columns, pcr_arena *arena, pcr_names *names) {
    *names = (pcr_names){columns.count, PCR_TAKE(arena, const char *, columns.count)};
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t k = 0; k < columns.count; k++)
        names->items[k] = pcrem_dataset_column_name(columns.dataset, columns.indices[k]);
    return PCREM_OK;
}

pcrem_status pcr_read_sample(pcr_columns columns, const pcrem_options *options, int64_t most_rows,
                             pcr_arena *arena, int64_t *n_rows, double **values) {
    *n_rows = pcr_min(most_rows, pcrem_dataset_row_count(columns.dataset));
    if (*n_rows < 2)
        return PCR_FAIL(PCREM_ERR_DATA, "too few rows: a manifold cost needs at least 2");
    *values = PCR_TAKE(arena, double, (columns.count * *n_rows));
    PCR_TRY(pcr_arena_check(arena));
    pcrem_dataset *view = nullptr;
    PCR_TRY(pcrem_dataset_sample(columns.dataset, most_rows,
                                 pcr_option_integer(options, PCR_OPTION_SEED), &view));
    const pcrem_status status =
        pcr_dataset_read(view, columns.count, columns.indices, 0, *n_rows, *values, *n_rows);
    pcrem_dataset_destroy(&view);
    return status;
}
