/* Reading rows: the loop under every pass over the data. */
#include "dataset/handle.h"

#include "core/numbers.h"
#include "dataset/parts.h"
#include "simd/kernels.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

static bool is_infinity(pcrem_type type, const char *value) {
    uint32_t narrow = 0;
    uint64_t wide = 0;
    memcpy(type == PCREM_FLOAT32 ? (void *)&narrow : &wide, value, (size_t)pcr_type_size(type));
    return narrow << 9 == 0 && wide << 12 == 0;
}

static pcrem_status refuse_chunk(const pcrem_dataset *dataset, int64_t column,
                                 const pcr_chunk *chunk, const char *values) {
    const pcrem_type type = pcr_column_type(dataset, column);
    int64_t i = 0;
    for (; pcr_kernels()->are_finite(type, values, 1); i++)
        values += pcr_type_size(type);
    return PCR_FAIL(PCREM_ERR_DATA, "%s: column '%s' has %s in row %" PRId64 " (counting from 0)",
                    dataset->label, dataset->names.items[column],
                    is_infinity(type, values) ? "infinity" : "NaN", pcr_chunk_row(chunk, i));
}

static void widen(const char *restrict floats, int64_t count, double *restrict values) {
#pragma GCC unroll 4
    for (int64_t i = 0; i < count; i++) {
        float value;
        memcpy(&value, floats + 4 * i, sizeof value);
        values[i] = value;
    }
}

static pcrem_status read_column(const pcrem_dataset *dataset, int64_t index, const pcr_chunk *chunk,
                                double *values) {
    const pcr_column *column = pcr_column_of(dataset, index);
    const pcrem_type type = column->type;
    float floats[PCR_CHUNK_ROWS];
    void *scratch = type == PCREM_FLOAT32 ? (void *)floats : values;
    const void *fetched = values; /* where derived ones already are */
    if (column->kind == PCR_COLUMN_ARRAY)
        fetched = pcr_chunk_gather(chunk, type, column->values, 0, column->stride, scratch);
    else if (column->kind == PCR_COLUMN_PIECES)
        PCR_TRY(pcr_parts_fetch(column->owner, column->index, type, chunk, scratch, &fetched));
    if (!pcr_kernels()->are_finite(type, fetched, chunk->count))
        return refuse_chunk(dataset, index, chunk, fetched);
    if (type == PCREM_FLOAT32)
        widen(fetched, chunk->count, values);
    else if (fetched != values)
        memcpy(values, fetched, (size_t)chunk->count * sizeof *values);
    return PCREM_OK;
}

/* Whether columns[k] is derived, and not together with any before it. */
static bool starts_a_derivation(const pcrem_dataset *dataset, const int64_t *columns, int64_t k) {
    const pcr_column *column = pcr_column_of(dataset, columns[k]);
    bool starts = column->kind == PCR_COLUMN_DERIVED;
    while (starts && k-- > 0)
        starts = pcr_column_of(dataset, columns[k])->owner != column->owner;
    return starts;
}

pcrem_status pcr_dataset_read_chunk(const pcrem_dataset *dataset, int64_t n_columns,
                                    const int64_t *columns, const pcr_chunk *chunk, double *values,
                                    int64_t stride) {
    for (int64_t k = 0; k < n_columns; k++) {
        double *place = values + k * stride;
        if (starts_a_derivation(dataset, columns, k))
            PCR_TRY(pcr_derived_read(dataset, n_columns - k, columns + k, chunk, place, stride));
        PCR_TRY(read_column(dataset, columns[k], chunk, place));
    }
    return PCREM_OK;
}

int64_t pcr_dataset_group_size(const pcrem_dataset *dataset, int64_t n_columns,
                               const int64_t *columns) {
    for (int64_t k = 0; k < n_columns; k++)
        if (pcr_column_of(dataset, columns[k])->kind == PCR_COLUMN_DERIVED)
            return n_columns;
    return 1;
}

int64_t pcr_dataset_chunk_rows(const pcrem_dataset *dataset, int64_t n_columns,
                               const int64_t *columns) {
    bool are_runs = !dataset->rows;
    for (int64_t k = 0; k < n_columns && are_runs; k++)
        are_runs = pcr_column_is_loaded(pcr_column_of(dataset, columns[k]));
    return are_runs ? PCR_RUN_ROWS : PCR_CHUNK_ROWS;
}

pcrem_status pcr_dataset_check_rows(const pcrem_dataset *dataset, int64_t first, int64_t n_rows) {
    if (first >= 0 && n_rows >= 0 && first <= dataset->n_rows - n_rows)
        return PCREM_OK;
    return PCR_FAIL(PCREM_ERR_ARGUMENT,
                    "cannot read %" PRId64 " rows from row %" PRId64 ": %s has %" PRId64, n_rows,
                    first, dataset->label, dataset->n_rows);
}

pcrem_status pcr_dataset_read(const pcrem_dataset *dataset, int64_t n_columns,
                              const int64_t *columns, int64_t first, int64_t n_rows, double *values,
                              int64_t stride) {
    PCR_TRY(pcr_dataset_check_rows(dataset, first, n_rows));
    int64_t list[PCR_CHUNK_ROWS];
    const int64_t step = pcr_dataset_chunk_rows(dataset, n_columns, columns);
    for (int64_t done = 0; done < n_rows; done += step) {
        const pcr_chunk chunk =
            pcr_dataset_chunk(dataset, first + done, pcr_min(step, n_rows - done), list);
        PCR_TRY(pcr_dataset_read_chunk(dataset, n_columns, columns, &chunk, values + done, stride));
    }
    return PCREM_OK;
}

int64_t pcr_dataset_sample(const pcrem_dataset *dataset, int64_t n_columns, const int64_t *columns,
                           double *values) {
    int64_t rows[PCR_SAMPLE_ROWS], count = 0;
    for (int64_t row = 0; row < dataset->n_rows; row += dataset->n_rows / PCR_SAMPLE_ROWS + 1) {
        int64_t list[PCR_CHUNK_ROWS];
        const pcr_chunk one = pcr_dataset_chunk(dataset, row, 1, list);
        rows[count++] = pcr_chunk_row(&one, 0);
    }
    if (count == 0 ||
        pcr_dataset_read_chunk(dataset, n_columns, columns, &(pcr_chunk){count, rows[0], rows},
                               values, PCR_SAMPLE_ROWS) == PCREM_OK)
        return count;
    int64_t n_read = 0;
    for (int64_t i = 0; i < count; i++)
        n_read +=
            pcr_dataset_read_chunk(dataset, n_columns, columns, &(pcr_chunk){1, rows[i], nullptr},
                                   values + n_read, PCR_SAMPLE_ROWS) == PCREM_OK;
    return n_read;
}

pcr_range pcr_dataset_probe(const pcrem_dataset *dataset, int64_t column) {
    double values[PCR_SAMPLE_ROWS];
    const int64_t count = pcr_dataset_sample(dataset, 1, &column, values);
    pcr_range range = {DBL_MAX, -DBL_MAX};
    for (int64_t i = 0; i < count; i++)
        range =
            (pcr_range){pcr_lesser(range.least, values[i]), pcr_greater(range.greatest, values[i])};
    return range;
}

/* Put values from row `first` on into a destination, from its row `done` on. */
static pcrem_status deliver(const pcrem_dataset *dataset, int64_t column, int64_t first,
                            int64_t count, const double *values, pcr_destination destination,
                            int64_t done) {
    for (int64_t i = 0; i < count; i++) {
        if (destination.type == PCREM_FLOAT64)
            ((double *)destination.values)[(done + i) * destination.stride] = values[i];
        else if (fabs(values[i]) <= FLT_MAX)
            ((float *)destination.values)[(done + i) * destination.stride] = (float)values[i];
        else
            return PCR_FAIL(PCREM_ERR_DATA,
                            "%s: column '%s' has %g in row %" PRId64 ", too large for a float",
                            dataset->label, dataset->names.items[column], values[i], first + i);
    }
    return PCREM_OK;
}

pcrem_status pcr_dataset_copy(const pcrem_dataset *dataset, int64_t n_columns,
                              const int64_t *columns, int64_t first, int64_t n_rows,
                              const pcr_destination *destinations) {
    if (n_columns == 1 && destinations->type == PCREM_FLOAT64 && destinations->stride == 1)
        return pcr_dataset_read(dataset, 1, columns, first, n_rows, destinations->values, 0);
    PCR_TRY(pcr_dataset_check_rows(dataset, first, n_rows));
    const int64_t room = pcr_min(n_rows, PCR_CHUNK_ROWS);
    pcr_arena arena = {};
    double *block = pcr_arena_take(&arena, n_columns * room, sizeof *block);
    pcrem_status status = pcr_arena_check(&arena);
    for (int64_t done = 0; done < n_rows && status == PCREM_OK; done += room) {
        const int64_t count = pcr_min(room, n_rows - done);
        status = pcr_dataset_read(dataset, n_columns, columns, first + done, count, block, room);
        for (int64_t k = 0; k < n_columns && status == PCREM_OK; k++)
            status = deliver(dataset, columns[k], first + done, count, block + k * room,
                             destinations[k], done);
    }
    pcr_arena_free(&arena);
    return status;
}

pcrem_status pcrem_dataset_read(const pcrem_dataset *dataset, const char *name, int64_t first,
                                int64_t n_rows, pcrem_type type, void *values, int64_t stride) {
    PCR_NEED(dataset);
    PCR_NEED(name);
    PCR_TRY(pcr_check_cells(n_rows, type));
    if (n_rows > 0)
        PCR_NEED(values);
    int64_t column = 0;
    PCR_TRY(pcr_dataset_require(dataset, name, &column));
    return pcr_dataset_copy(dataset, 1, &column, first, n_rows,
                            &(pcr_destination){type, values, stride});
}

pcrem_status pcrem_dataset_read_rows(const pcrem_dataset *dataset, int64_t first, int64_t n_rows,
                                     pcrem_type type, void *values, int64_t row_stride,
                                     int64_t column_stride) {
    PCR_NEED(dataset);
    PCR_TRY(pcr_check_cells(n_rows, type));
    if (n_rows == 0)
        return pcr_dataset_check_rows(dataset, first, n_rows);
    PCR_NEED(values);
    const int64_t width = dataset->names.count;
    pcr_arena arena = {};
    int64_t *columns = PCR_TAKE(&arena, int64_t, width);
    pcr_destination *destinations = PCR_TAKE(&arena, pcr_destination, width);
    pcrem_status status = pcr_arena_check(&arena);
    for (int64_t k = 0; k < width && status == PCREM_OK; k++) {
        columns[k] = k;
        destinations[k] = (pcr_destination){
            type, (char *)values + k * column_stride * pcr_type_size(type), row_stride};
    }
    if (status == PCREM_OK)
        status = pcr_dataset_copy(dataset, width, columns, first, n_rows, destinations);
    pcr_arena_free(&arena);
    return status;
}
