/* Delimited text as a dataset. Threads read the blocks of a window, and each becomes a part. */
#include "dataset/load.h"

#include "core/numbers.h"
#include "dataset/handle.h"
#include "dataset/headings.h"
#include "dataset/roles.h"
#include "io/csv_read.h"
#include "io/file.h"

#include <inttypes.h>

/* A block should give a part of some hundred rows at least. */
enum { LEAST_BLOCK = 1 << 19, BLOCK_PER_COLUMN = 1 << 14, MAX_BLOCKS = 64 };

typedef struct {
    pcrem_buffer *values;
    pcr_piece *pieces;
    int64_t n_rows, n_masked;
} block_rows;

typedef struct {
    const pcr_table_file *file;
    pcr_csv_reader reader;
    pcr_names names; /* of the columns that are kept */
    pcr_parts *parts;
    const char *bounds[MAX_BLOCKS + 1];
    block_rows *blocks; /* for each worker */
    int64_t n_masked;
} csv_loader;

static bool needs_numbers(const char *name) {
    return strcmp(name, "case") != 0 && pcr_name_needs_numbers(name);
}

static bool is_known(const char *name) {
    return pcr_name_needs_numbers(name) || pcr_read_heading(name).quantity != PCR_QUANTITY_NONE;
}

static pcr_csv_use use_of(const csv_loader *loader, int64_t cell) {
    const char *name = loader->reader.layout.names.items[cell];
    /* Fluent writes the coordinates twice if they are also chosen as quantities. */
    if (pcr_names_find(loader->file->ignored, name) >= 0 ||
        (pcr_path_ends_with(name, "-coordinate") && pcr_names_find_exact(loader->names, name) >= 0))
        return PCR_CSV_IGNORED;
    if (strcmp(name, "vtkValidPointMask") == 0)
        return PCR_CSV_MASK;
    return loader->reader.layout.has_number[cell] || needs_numbers(name) ? PCR_CSV_NUMBERS
                                                                         : PCR_CSV_TEXT;
}

static pcrem_status choose_columns(csv_loader *loader) {
    const pcr_table_file *file = loader->file;
    pcr_csv_layout *layout = &loader->reader.layout;
    if (!layout->names.items)
        PCR_TRY(pcr_matrix_names(file, layout->names.count, &layout->names));
    pcr_csv_use *uses = PCR_TAKE(file->arena, pcr_csv_use, layout->names.count);
    loader->names.items = PCR_TAKE(file->arena, const char *, layout->names.count);
    PCR_TRY(pcr_arena_check(file->arena));
    loader->reader.uses = uses;
    for (int64_t i = 0; i < layout->names.count; i++) {
        uses[i] = use_of(loader, i);
        if (uses[i] == PCR_CSV_NUMBERS || uses[i] == PCR_CSV_MASK)
            loader->names.items[loader->names.count++] = layout->names.items[i];
        if (loader->names.count > PCR_MAX_COLUMNS)
            return PCR_FAIL(PCREM_ERR_DATA, "%s is past the limit of %d columns", file->path,
                            PCR_MAX_COLUMNS);
    }
    if (loader->names.count == 0)
        return PCR_FAIL(PCREM_ERR_FORMAT,
                        "%s: line %" PRId64 ", the first row, has no number in any column",
                        file->path, layout->first_row_line);
    return PCREM_OK;
}

static pcrem_status read_block(void *context, int64_t worker, int64_t task) {
    const csv_loader *loader = context;
    block_rows *block = &loader->blocks[worker];
    const int64_t width = loader->names.count;
    pcr_buffer_clear(block->values);
    block->n_masked = 0;
    PCR_TRY(pcr_csv_read_block(&loader->reader, loader->bounds[task], loader->bounds[task + 1],
                               block->values, &block->n_masked));
    block->n_rows = block->values->size / (width * (int64_t)sizeof(double));
    PCR_TRY(pcr_store_reserve_columns(loader->file->store, PCREM_FLOAT64, width, block->n_rows,
                                      block->pieces));
    return pcr_store_write_rows(block->pieces, width, 0, block->n_rows, block->values->data);
}

static pcrem_status add_block(void *context, int64_t worker, int64_t) {
    csv_loader *loader = context;
    const block_rows *block = &loader->blocks[worker];
    loader->n_masked += block->n_masked;
    return pcr_parts_add(loader->parts, block->n_rows, block->pieces);
}

static int64_t cut_blocks(csv_loader *loader, const char *start) {
    const int64_t size = pcr_min(pcr_max(BLOCK_PER_COLUMN * loader->names.count, LEAST_BLOCK),
                                 PCR_WINDOW_SIZE / 2 - LEAST_BLOCK / 4);
    int64_t count = 0;
    for (loader->bounds[0] = start; count < MAX_BLOCKS; count++) {
        loader->bounds[count + 1] = pcr_csv_block_end(&loader->reader, loader->bounds[count], size);
        if (loader->bounds[count + 1] == loader->bounds[count])
            break;
    }
    return count;
}

static pcrem_status read_rows(csv_loader *loader, pcr_window *window) {
    pcr_job job = *loader->file->job;
    const double from = job.from, span = job.to - job.from;
    job.to = from;
    for (const char *start = loader->reader.layout.body;; start = window->start) {
        const int64_t n_blocks = cut_blocks(loader, start);
        pcr_job_cover(&job, job.to, from + span * pcr_input_progress(window->input));
        PCR_TRY(pcr_job_run(&job, n_blocks, read_block, add_block, loader));
        if (window->is_last && loader->bounds[n_blocks] == window->stop)
            return PCREM_OK;
        PCR_TRY(pcr_window_advance(window, loader->bounds[n_blocks]));
    }
}

static pcrem_status add_notes(const csv_loader *loader, pcrem_dataset *dataset) {
    const pcr_names all = loader->reader.layout.names;
    for (int64_t i = 0; i < all.count; i++)
        if (loader->reader.uses[i] == PCR_CSV_TEXT && strncmp(all.items[i], "unnamed_", 8) != 0)
            PCR_TRY(pcr_dataset_note(dataset, "the column '%s' has no numbers and is left out",
                                     all.items[i]));
    if (loader->n_masked > 0)
        PCR_TRY(pcr_dataset_note(dataset,
                                 "%s: %" PRId64 " rows outside the mesh (vtkValidPointMask 0) are "
                                 "left out",
                                 dataset->label, loader->n_masked));
    if (loader->reader.window->lacks_line_end)
        PCR_TRY(pcr_dataset_note(dataset,
                                 "%s: the last line has no line end; if the file was cut, its last "
                                 "number is wrong",
                                 dataset->label));
    return PCREM_OK;
}

static pcrem_status load(csv_loader *loader, pcr_window *window, int64_t n_workers,
                         pcrem_dataset **dataset) {
    const pcr_table_file *file = loader->file;
    const pcr_csv_hints hints = {is_known, file->names.count > 0};
    PCR_TRY(pcr_csv_find_layout(window, hints, file->arena, &loader->reader.layout));
    PCR_TRY(choose_columns(loader));
    for (int64_t worker = 0; worker < n_workers; worker++) {
        loader->blocks[worker].pieces = PCR_TAKE(file->arena, pcr_piece, loader->names.count);
        PCR_TRY(pcr_buffer_create(&loader->blocks[worker].values));
    }
    PCR_TRY(pcr_arena_check(file->arena));
    PCR_TRY(pcr_parts_create(file->store, loader->names.count, &loader->parts));
    PCR_TRY(read_rows(loader, window));
    PCR_TRY(pcr_parts_finish(loader->parts, file->path, loader->names, dataset));
    return add_notes(loader, *dataset);
}

pcrem_status pcr_load_csv(const pcr_table_file *file, pcr_window *window, pcrem_dataset **dataset) {
    const int64_t n_workers = pcr_min(file->job->n_workers, MAX_BLOCKS);
    block_rows blocks[MAX_BLOCKS] = {};
    csv_loader loader = {.file = file, .reader.window = window, .blocks = blocks};
    pcrem_dataset *made = nullptr;
    const pcrem_status status = load(&loader, window, n_workers, &made);
    for (int64_t worker = 0; worker < n_workers; worker++)
        pcr_release(blocks[worker].values);
    pcr_release(loader.parts);
    return PCR_DELIVER(status, made, dataset);
}
