/* NumPy's files as datasets. Arrays stream into the store, or stay where they are. */
#include "dataset/load.h"

#include "core/numbers.h"
#include "core/text.h"
#include "dataset/handle.h"
#include "dataset/naming.h"
#include "dataset/roles.h"
#include "io/npy.h"
#include "io/zip.h"

#include <inttypes.h>

enum { BLOCK_VALUES = 1 << 16, LARGEST_TEXT = 8 << 20, MAX_LISTS = 16 };

/* An array whose header has been read. */
typedef struct {
    pcr_npy_input_fn read;
    void *input;
    pcr_npy array;
    pcr_npy_format format;
    int64_t size;   /* of its elements in the file, in bytes */
    int64_t offset; /* of the first in the file, or -1 if they are compressed */
    bool has_checksum;
} open_array;

typedef struct {
    const pcr_table_file *file;
    char *block;
    pcr_npz texts; /* the archive's lists of names */
    pcr_npy grid;  /* the first array with a value for each point of a grid */
    bool grid_is_by_columns;
    pcr_names names;
    pcr_piece *pieces;
    int64_t n_rows, first_long; /* the first column that is no constant, or -1 */
} numpy_loader;

static pcrem_status start(numpy_loader *loader, const pcr_table_file *file, int64_t most_columns,
                          int64_t most_values) {
    pcr_arena *arena = file->arena;
    *loader = (numpy_loader){
        .file = file,
        .block = pcr_arena_take_unset(arena,
                                      pcr_min(most_values, BLOCK_VALUES) * (int64_t)sizeof(double)),
        .names.items = pcr_arena_take_unset(arena, most_columns * (int64_t)sizeof(const char *)),
        .pieces = pcr_arena_take_unset(arena, most_columns * (int64_t)sizeof(pcr_piece)),
        .first_long = -1};
    return pcr_arena_check(arena);
}

static pcrem_type type_of(const open_array *open) {
    return open->array.type == PCR_NPY_FLOAT32 ? PCREM_FLOAT32 : PCREM_FLOAT64;
}

static pcrem_status read_block(const open_array *open, int64_t count, char *block) {
    PCR_TRY(pcr_npy_read_numbers(open->read, open->input, open->format, count, block));
    for (int64_t i = 0; open->array.type == PCR_NPY_INT64 && i < count; i++) {
        int64_t whole;
        memcpy(&whole, block + 8 * i, sizeof whole);
        const double value = (double)whole;
        memcpy(block + 8 * i, &value, sizeof value);
    }
    return PCREM_OK;
}

/* Store an array whose file holds it row by row, `width` values to a row. */
static pcrem_status copy_rows(const numpy_loader *loader, const open_array *open, int64_t width,
                              pcr_piece *pieces) {
    const int64_t n_rows = pcr_npy_count(&open->array) / width, room = BLOCK_VALUES / width;
    PCR_TRY(pcr_store_reserve_columns(loader->file->store, type_of(open), width, n_rows, pieces));
    for (int64_t first = 0; first < n_rows; first += room) {
        const int64_t count = pcr_min(room, n_rows - first);
        char *block = width == 1 ? pcr_piece_place(pieces, first, loader->block) : loader->block;
        PCR_TRY(read_block(open, count * width, block));
        PCR_TRY(pcr_store_write_rows(pieces, width, first, count, block));
    }
    return PCREM_OK;
}

/* All the values, in the file's order. */
static pcrem_status store_values(const numpy_loader *loader, const open_array *open,
                                 pcr_piece *piece) {
    const pcr_table_file *file = loader->file;
    const bool is_raw = open->offset >= 0 && open->format.kind == 'f' && open->format.size > 2;
    if (!is_raw || pcr_store_has_room(file->store, open->size))
        return copy_rows(loader, open, 1, piece);
    const bool verifies =
        open->has_checksum && pcr_option_integer(file->options, PCR_OPTION_CHECKSUM);
    for (int64_t done = 0; verifies && done < open->size; done += BLOCK_VALUES)
        PCR_TRY(open->read(open->input, loader->block, pcr_min(BLOCK_VALUES, open->size - done)));
    return pcr_store_refer(file->store, file->path, open->offset, type_of(open),
                           open->format.swapped, pcr_npy_count(&open->array), piece);
}

/* Count in some columns, whose pieces the caller sets; n_rows is -1 for a constant. */
static pcrem_status add_columns(numpy_loader *loader, pcr_names names, const char *prefix,
                                int64_t n_rows, pcr_piece **pieces) {
    if (names.count > PCR_MAX_COLUMNS - loader->names.count)
        return PCR_FAIL(PCREM_ERR_DATA, "it is past the limit of %d columns", PCR_MAX_COLUMNS);
    if (n_rows >= 0 && loader->first_long < 0) {
        loader->first_long = loader->names.count;
        loader->n_rows = n_rows;
    }
    if (n_rows >= 0 && n_rows != loader->n_rows)
        return PCR_FAIL(PCREM_ERR_DATA, "column '%s' has %" PRId64 " rows, but '%s' has %" PRId64,
                        names.items[0], n_rows, loader->names.items[loader->first_long],
                        loader->n_rows);
    *pieces = loader->pieces + loader->names.count;
    for (int64_t k = 0; k < names.count; k++)
        loader->names.items[loader->names.count++] =
            *prefix ? pcr_arena_print(loader->file->arena, "%s%s", prefix, names.items[k])
                    : names.items[k];
    return pcr_arena_check(loader->file->arena);
}

static pcrem_status add_column(numpy_loader *loader, const open_array *open, const char *name) {
    const bool is_constant = open->array.rank == 0;
    pcr_piece *piece = nullptr;
    PCR_TRY(add_columns(loader, (pcr_names){1, &name}, "",
                        is_constant ? -1 : pcr_npy_count(&open->array), &piece));
    PCR_TRY(is_constant ? copy_rows(loader, open, 1, piece) : store_values(loader, open, piece));
    *piece = pcr_piece_slice(*piece, 0, !is_constant);
    return PCREM_OK;
}

/* The names run along the second axis, or else along the first. */
static pcrem_status add_matrix(numpy_loader *loader, const open_array *open, pcr_names names,
                               const char *prefix) {
    const int axis = open->array.shape[1] == names.count;
    const int64_t n_rows = open->array.shape[!axis];
    pcr_piece *pieces = nullptr, all;
    PCR_TRY(add_columns(loader, names, prefix, n_rows, &pieces));
    if (axis != open->format.by_columns)
        return copy_rows(loader, open, names.count, pieces);
    PCR_TRY(store_values(loader, open, &all));
    for (int64_t k = 0; k < names.count; k++)
        pieces[k] = pcr_piece_slice(all, k * n_rows, 1);
    return PCREM_OK;
}

static bool fits(const pcr_npy *matrix, pcr_names names) {
    return matrix->rank == 2 && names.count > 0 &&
           (matrix->shape[1] == names.count || matrix->shape[0] == names.count);
}

/* The list called M_names for a matrix M, or else the only one that fits, or else the file's. */
static pcr_names names_for(const numpy_loader *loader, const pcr_npy *matrix, bool *are_its_own) {
    pcr_names found = loader->file->names;
    const size_t length = strlen(matrix->name);
    for (int64_t i = 0, n_fitting = 0; i < loader->texts.count; i++) {
        const pcr_npy *text = &loader->texts.arrays[i];
        const pcr_names names = {pcr_npy_count(text), (const char **)text->data};
        if (!fits(matrix, names))
            continue;
        *are_its_own = strncmp(text->name, matrix->name, length) == 0 &&
                       strcmp(text->name + length, "_names") == 0;
        if (*are_its_own)
            return names;
        found = n_fitting++ == 0 ? names : loader->file->names;
    }
    return found;
}

/* X holds mole fractions in Cantera, but the whole state in PCAfold. */
static const char *prefix_for(const numpy_loader *loader, const char *matrix, pcr_names names,
                              bool are_its_own) {
    if (pcr_is_listed("S S_X sources source_terms state_space_sources", matrix, true))
        return "S_";
    const bool has_temperature = pcr_names_find_exact(names, "T") >= 0;
    if (pcr_is_listed("X mole_fractions", matrix, true))
        return has_temperature ? "" : "X_";
    if (strcmp(matrix, "D") != 0 &&
        (are_its_own || (has_temperature && pcr_names_find_exact(loader->names, "T") < 0) ||
         pcr_is_listed("Y mass_fractions data values state states arr_0", matrix, true)))
        return "";
    return pcr_arena_print(loader->file->arena, "%s_", matrix);
}

static bool is_named_as_a_column(const pcr_npy *array) {
    return pcr_name_needs_numbers(array->name) && !pcr_is_listed("X Y S D", array->name, false);
}

/* Fields on a grid are flattened, which pairs their values only if all are laid out alike. */
static pcrem_status add_field(numpy_loader *loader, const open_array *open) {
    const pcr_npy *array = &open->array;
    if (loader->grid.rank == 0) {
        if (!is_named_as_a_column(array))
            return PCR_FAIL(
                PCREM_ERR_DATA,
                "it has more than one dimension, and no list of names fits it; save one "
                "as '%s_names', or leave it out with the option ignore",
                array->name);
        loader->grid = *array;
        loader->grid_is_by_columns = open->format.by_columns;
    }
    if (memcmp(array->shape, loader->grid.shape, sizeof array->shape) != 0 ||
        open->format.by_columns != loader->grid_is_by_columns)
        return PCR_FAIL(PCREM_ERR_DATA, "it differs from '%s' in shape, or in C or Fortran order",
                        loader->grid.name);
    return add_column(loader, open, array->name);
}

/* Shapes such as (n, 1), which MATLAB gives, count as 1-D. */
static bool is_column(const pcr_npy *array) {
    int n_long_axes = 0;
    for (int axis = 0; axis < array->rank; axis++)
        n_long_axes += array->shape[axis] != 1;
    return n_long_axes <= 1;
}

static pcrem_status add_array(numpy_loader *loader, const open_array *open) {
    const pcr_npy *array = &open->array;
    if (array->type == PCR_NPY_TEXT) /* names, or a remark such as the mechanism's */
        return pcr_name_needs_numbers(array->name) && strcmp(array->name, "case") != 0
                   ? PCR_FAIL(PCREM_ERR_DATA, "it is text, not numbers")
                   : PCREM_OK;
    bool are_its_own = false;
    const pcr_names names = names_for(loader, array, &are_its_own);
    const bool is_one_row = fits(array, names) && array->shape[0] == 1 && names.count > 1;
    if (is_column(array) && (!is_one_row || is_named_as_a_column(array)))
        return add_column(loader, open, array->name);
    if (!fits(array, names))
        return add_field(loader, open);
    const char *prefix = prefix_for(loader, array->name, names, are_its_own);
    return prefix ? add_matrix(loader, open, names, prefix) : PCR_FAIL_MEMORY();
}

static pcrem_status collect_text(numpy_loader *loader, const open_array *open) {
    if (open->array.type != PCR_NPY_TEXT || open->array.rank != 1 || open->size > LARGEST_TEXT ||
        open->array.shape[0] > PCR_MAX_COLUMNS || loader->texts.count == MAX_LISTS)
        return PCREM_OK;
    pcr_npy *text = &loader->texts.arrays[loader->texts.count++];
    *text = open->array;
    return pcr_npy_read_elements(open->read, open->input, open->format, loader->file->arena, text);
}

typedef pcrem_status (*array_visitor)(numpy_loader *loader, const open_array *open);

static pcrem_status visit_entry(numpy_loader *loader, pcr_zip_reader *zip, array_visitor visit) {
    open_array open = {.read = pcr_npz_input, .input = zip, .has_checksum = true};
    PCR_TRY(pcr_npz_next(zip, loader->file->arena, &open.array.name));
    if (pcr_names_find(loader->file->ignored, open.array.name) >= 0)
        return PCREM_OK;
    open.size = (int64_t)zip->entry.size;
    pcrem_status status =
        pcr_npy_read_header(open.read, zip, &open.size, &open.format, &open.array);
    open.offset = zip->entry.deflated ? -1 : ftello(zip->file);
    if (status == PCREM_OK)
        status = visit(loader, &open);
    return status ? PCR_FAIL(status, "array '%s': %s", open.array.name, pcrem_last_error())
                  : PCREM_OK;
}

static pcrem_status visit_archive(numpy_loader *loader, array_visitor visit) {
    FILE *file = nullptr;
    int64_t size = 0;
    PCR_TRY(pcr_file_open(loader->file->path, &file, &size));
    pcr_zip_reader zip;
    pcrem_status status = pcr_npz_open(&zip, file, size);
    for (const double count = (double)zip.n_entries; status == PCREM_OK && zip.n_entries > 0;) {
        if (visit == add_array)
            status = pcr_job_report(loader->file->job, 1 - (double)zip.n_entries / count);
        if (status == PCREM_OK)
            status = visit_entry(loader, &zip, visit);
    }
    pcr_zip_close(&zip);
    fclose(file);
    return status ? PCR_FAIL(status, "%s: %s", loader->file->path, pcrem_last_error()) : PCREM_OK;
}

static pcrem_status finish(const numpy_loader *loader, pcrem_dataset **dataset) {
    if (loader->first_long < 0)
        return PCR_FAIL(PCREM_ERR_DATA, "%s has no 1-D arrays", loader->file->path);
    pcr_parts *parts = nullptr;
    PCR_TRY(pcr_parts_create(loader->file->store, loader->names.count, &parts));
    pcrem_status status = pcr_parts_add(parts, loader->n_rows, loader->pieces);
    if (status == PCREM_OK)
        status = pcr_parts_finish(parts, loader->file->path, loader->names, dataset);
    pcr_release(parts);
    return status;
}

/* Names may come after their matrix, so they are collected first. */
pcrem_status pcr_load_npz(const pcr_table_file *file, pcrem_dataset **dataset) {
    numpy_loader loader;
    pcr_npy texts[MAX_LISTS];
    PCR_TRY(start(&loader, file, PCR_MAX_COLUMNS, INT64_MAX));
    loader.texts.arrays = texts;
    PCR_TRY(visit_archive(&loader, collect_text));
    PCR_TRY(visit_archive(&loader, add_array));
    return finish(&loader, dataset);
}

static pcrem_status read_bytes(void *input, void *bytes, int64_t size) {
    int64_t n_read = 0;
    PCR_TRY(pcr_input_read(input, bytes, size, &n_read));
    return n_read == size ? PCREM_OK : PCR_FAIL(PCREM_ERR_FORMAT, "the file is cut");
}

/* The caller releases open->input. */
static pcrem_status open_npy(const char *path, open_array *open) {
    pcr_input *input = nullptr;
    *open = (open_array){.read = read_bytes, .array.name = ""};
    PCR_TRY(pcr_input_open(path, &input));
    open->input = input;
    open->size = input->file_size;
    const pcrem_status status =
        pcr_npy_read_header(read_bytes, input, &open->size, &open->format, &open->array);
    open->offset = input->file_size - open->size;
    return status ? PCR_FAIL(status, "%s: %s", path, pcrem_last_error()) : PCREM_OK;
}

static pcrem_status add_bare_array(numpy_loader *loader, const open_array *open) {
    const pcr_table_file *file = loader->file;
    const pcr_npy *array = &open->array;
    if (array->type == PCR_NPY_TEXT || array->rank < 1 || array->rank > 2)
        return PCR_FAIL(PCREM_ERR_DATA, "%s is not a column or a matrix of numbers", file->path);
    pcr_names names = file->names;
    const bool is_matrix = fits(array, names);
    if (!is_matrix)
        PCR_TRY(pcr_matrix_names(file, is_column(array) ? 1 : array->shape[1], &names));
    const pcrem_status status =
        is_matrix ? add_matrix(loader, open, names, "") : add_column(loader, open, names.items[0]);
    return status ? PCR_FAIL(status, "%s: %s", file->path, pcrem_last_error()) : PCREM_OK;
}

pcrem_status pcr_load_npy(const pcr_table_file *file, pcrem_dataset **dataset) {
    numpy_loader loader;
    open_array open;
    pcrem_status status = open_npy(file->path, &open);
    if (status == PCREM_OK)
        status = start(&loader, file, pcr_max(file->names.count, 1), pcr_npy_count(&open.array));
    if (status == PCREM_OK)
        status = add_bare_array(&loader, &open);
    pcr_release(open.input);
    return status == PCREM_OK ? finish(&loader, dataset) : status;
}

pcrem_status pcr_load_npy_names(const char *path, pcr_arena *arena, pcr_names *names) {
    open_array open;
    pcrem_status status = open_npy(path, &open);
    if (status == PCREM_OK && (open.array.type != PCR_NPY_TEXT || open.size > LARGEST_TEXT))
        status = PCR_FAIL(PCREM_ERR_DATA, "%s is not a list of names", path);
    if (status == PCREM_OK)
        status = pcr_npy_read_elements(read_bytes, open.input, open.format, arena, &open.array);
    pcr_release(open.input);
    if (status == PCREM_OK)
        *names = (pcr_names){pcr_npy_count(&open.array), (const char **)open.array.data};
    return status;
}
