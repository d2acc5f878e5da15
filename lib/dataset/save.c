/* Datasets to files, a piece at a time. */
#include "dataset/handle.h"

#include "core/numbers.h"
#include "io/csv_write.h"
#include "io/npz.h"

static pcrem_status fill_column(const void *dataset, int64_t column, int64_t first, int64_t count,
                                void *values) {
    return pcr_dataset_copy(dataset, column, first, count, pcr_column_type(dataset, column), values,
                            1);
}

static pcrem_status write_npz(const void *contents, pcr_sink *sink) {
    const pcrem_dataset *dataset = contents;
    pcr_arena arena = {0};
    const pcr_npz npz = {dataset->names.count, PCR_TAKE(&arena, pcr_npy, dataset->names.count)};
    if (!npz.arrays)
        return PCR_FAIL_MEMORY();
    for (int64_t k = 0; k < npz.count; k++) {
        const bool narrow = pcr_column_type(dataset, k) == PCREM_FLOAT32;
        npz.arrays[k] = (pcr_npy){.name = dataset->names.items[k],
                                  .type = narrow ? PCR_NPY_FLOAT32 : PCR_NPY_FLOAT64,
                                  .rank = 1,
                                  .shape = {dataset->n_rows}};
    }
    const pcrem_status status = pcr_npz_write(npz, fill_column, dataset, sink);
    pcr_arena_free(&arena);
    return status;
}

static pcrem_status flush(pcrem_buffer *text, pcr_sink *sink) {
    PCR_TRY(pcr_buffer_check(text));
    pcr_sink_write(sink, text->data, text->size);
    pcr_buffer_clear(text);
    return pcr_sink_check(sink);
}

static pcrem_status write_lines(const pcrem_dataset *dataset, pcrem_buffer *text, pcr_sink *sink) {
    const int64_t width = dataset->names.count,
                  block_rows = pcr_divide_up(PCR_CSV_BLOCK_VALUES, width);
    double *values = PCR_TAKE(&text->object.arena, double, block_rows *width);
    if (!values)
        return PCR_FAIL_MEMORY();
    for (int64_t k = 0; k < width; k++)
        pcr_csv_add_text(text, dataset->names.items[k], k == width - 1);
    PCR_TRY(flush(text, sink));
    for (int64_t first = 0; first < dataset->n_rows; first += block_rows) {
        const int64_t count = pcr_min(block_rows, dataset->n_rows - first);
        for (int64_t k = 0; k < width; k++)
            PCR_TRY(pcr_dataset_copy(dataset, k, first, count, PCREM_FLOAT64, values + k, width));
        for (int64_t i = 0; i < count * width; i++)
            pcr_csv_add_number(text, values[i], (i + 1) % width == 0);
        PCR_TRY(flush(text, sink));
    }
    return PCREM_OK;
}

static pcrem_status write_csv(const void *dataset, pcr_sink *sink) {
    pcrem_buffer *text = NULL;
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
