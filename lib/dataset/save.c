/* Datasets to files, a piece at a time. */
#include "dataset/handle.h"

#include "core/numbers.h"
#include "io/csv_write.h"
#include "io/npz.h"

/* Blocks are of about this many values, and of few enough rows that one column stays in the cache.
 */
enum { NPZ_BLOCK_VALUES = 1 << 19, CSV_BLOCK_VALUES = 1 << 15, MOST_BLOCK_ROWS = 1 << 15 };

typedef struct {
    const pcrem_dataset *dataset;
    int64_t *columns; /* all of them */
    int64_t width, room;
    double *values; /* row i of the block's column k is values[k * room + i] */
} row_block;

static pcrem_status start_block(const pcrem_dataset *dataset, int64_t n_values, bool has_whole_rows,
                                pcr_arena *arena, row_block *block) {
    const int64_t n_columns = dataset->names.count;
    int64_t *columns = PCR_TAKE(arena, int64_t, n_columns);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t k = 0; k < n_columns; k++)
        columns[k] = k;
    const int64_t width =
        has_whole_rows ? n_columns : pcr_dataset_group_size(dataset, n_columns, columns);
    const int64_t room = pcr_min(pcr_divide_up(n_values, width), MOST_BLOCK_ROWS);
    *block = (row_block){dataset, columns, width, room,
                         pcr_arena_take_unset(arena, room * width * (int64_t)sizeof(double))};
    return pcr_arena_check(arena);
}

static pcrem_status read_block(const row_block *block, int64_t first_column, int64_t first,
                               int64_t count) {
    return pcr_dataset_read(block->dataset, block->width, block->columns + first_column, first,
                            count, block->values, block->room);
}

/* Narrowing in place is exact, as the values were floats. */
static pcrem_status fill_arrays(const void *context, int64_t first_column, int64_t first,
                                int64_t count) {
    const row_block *block = context;
    PCR_TRY(read_block(block, first_column, first, count));
    for (int64_t k = 0; k < block->width; k++) {
        double *values = block->values + k * block->room;
        const bool narrow = pcr_column_type(block->dataset, first_column + k) == PCREM_FLOAT32;
        for (int64_t i = 0; narrow && i < count; i++) {
            const float value = (float)values[i];
            memcpy((char *)values + 4 * i, &value, sizeof value);
        }
    }
    return PCREM_OK;
}

static pcrem_status write_arrays(const pcrem_dataset *dataset, pcr_arena *arena, pcr_sink *sink) {
    const pcr_npz npz = {dataset->names.count, PCR_TAKE(arena, pcr_npy, dataset->names.count)};
    row_block block;
    PCR_TRY(start_block(dataset, NPZ_BLOCK_VALUES, false, arena, &block));
    for (int64_t k = 0; k < npz.count; k++) {
        const bool narrow = pcr_column_type(dataset, k) == PCREM_FLOAT32;
        npz.arrays[k] = (pcr_npy){.name = dataset->names.items[k],
                                  .type = narrow ? PCR_NPY_FLOAT32 : PCR_NPY_FLOAT64,
                                  .rank = 1,
                                  .shape = {dataset->n_rows},
                                  .data = block.values + k % block.width * block.room};
    }
    const pcr_npz_filler filler = {block.width, block.room, fill_arrays, &block};
    return pcr_npz_write_columns(npz, &filler, sink);
}

static pcrem_status write_npz(const void *dataset, pcr_sink *sink) {
    pcr_arena arena = {};
    const pcrem_status status = write_arrays(dataset, &arena, sink);
    pcr_arena_free(&arena);
    return status;
}

static pcrem_status write_lines(const pcrem_dataset *dataset, pcrem_buffer *text, pcr_sink *sink) {
    const int64_t width = dataset->names.count;
    row_block block;
    PCR_TRY(start_block(dataset, CSV_BLOCK_VALUES, true, &text->object.arena, &block));
    for (int64_t k = 0; k < width; k++)
        pcr_csv_add_text(text, dataset->names.items[k], k == width - 1);
    PCR_TRY(pcr_sink_drain(sink, text));
    for (int64_t first = 0; first < dataset->n_rows; first += block.room) {
        const int64_t count = pcr_min(block.room, dataset->n_rows - first);
        PCR_TRY(read_block(&block, 0, first, count));
        for (int64_t i = 0; i < count; i++)
            for (int64_t k = 0; k < width; k++)
                pcr_csv_add_number(text, block.values[k * block.room + i], k == width - 1);
        PCR_TRY(pcr_sink_drain(sink, text));
    }
    return PCREM_OK;
}

static pcrem_status write_csv(const void *dataset, pcr_sink *sink) {
    pcrem_buffer *text = nullptr;
    PCR_TRY(pcr_buffer_create(&text));
    const pcrem_status status = write_lines(dataset, text, sink);
    pcr_release(text);
    return status;
}

pcrem_status pcrem_dataset_save(const pcrem_dataset *dataset, const char *path) {
    PCR_NEED(dataset);
    PCR_NEED(path);
    if (dataset->names.count == 0)
        return PCR_FAIL(PCREM_ERR_DATA, "cannot write %s: the dataset has no columns", path);
    if (pcr_path_ends_with(path, ".npz"))
        return pcr_file_save_with(path, write_npz, dataset);
    if (pcr_path_ends_with(path, ".csv"))
        return pcr_file_save_with(path, write_csv, dataset);
    return PCR_FAIL(PCREM_ERR_ARGUMENT, "cannot write %s: the name must end in .npz or .csv", path);
}
