/* Datasets from files. */
#include "dataset/handle.h"

#include "core/numbers.h"
#include "dataset/naming.h"
#include "dataset/roles.h"
#include "io/csv_read.h"
#include "io/npz.h"

/* Apply the option rename. Every old name is looked up in the file's, so two may be swapped. */
static pcrem_status rename_columns(const char *path, const pcrem_options *options, pcr_arena *arena,
                                   pcr_names *names) {
    const pcr_names old = pcr_names_copy(arena, *names);
    PCR_TRY(pcr_arena_check(arena));
    pcr_names pairs;
    PCR_TRY(pcr_names_split(arena, pcr_option_text(options, PCR_OPTION_RENAME), old, &pairs));
    for (int64_t i = 0; i < pairs.count; i++) {
        char *from = (char *)pairs.items[i], *sign = strrchr(from, '=');
        if (!sign || sign == from || !sign[1])
            return PCR_FAIL(PCREM_ERR_ARGUMENT, "option rename: '%s' is not old=new", from);
        const char *to = sign + 1 + strspn(sign + 1, " ");
        while (sign > from && sign[-1] == ' ')
            sign--;
        *sign = '\0';
        const int64_t column = pcr_find_column(old, from);
        if (column < 0)
            return PCR_FAIL(PCREM_ERR_DATA,
                            "option rename: %s has no column '%s'; the nearest is '%s'", path, from,
                            pcr_names_nearest(old, from));
        if (strcmp(names->items[column], old.items[column]) != 0)
            return PCR_FAIL(PCREM_ERR_ARGUMENT, "option rename: '%s' is named twice", from);
        names->items[column] = to;
    }
    return PCREM_OK;
}

/* A single number fills its column. Shapes such as (n, 1), which MATLAB gives, count as 1-D. */
static pcrem_status add_array(pcrem_dataset *dataset, const char *name, const pcr_npy *array,
                              int64_t n_rows, const pcr_object *owner) {
    const int64_t count = pcr_npy_count(array);
    int n_long_axes = 0;
    for (int axis = 0; axis < array->rank; axis++)
        n_long_axes += array->shape[axis] != 1;
    if (n_long_axes > 1 || array->type == PCR_NPY_TEXT)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "%s: array '%s' %s; a dataset holds one 1-D array of numbers per column",
                        dataset->label, array->name,
                        array->type == PCR_NPY_TEXT ? "is text" : "has more than one dimension");
    for (int64_t i = 0; array->type == PCR_NPY_INT64 && i < count; i++) {
        const double value = (double)((const int64_t *)array->data)[i];
        memcpy((double *)array->data + i, &value, sizeof value);
    }
    const pcrem_type type = array->type == PCR_NPY_FLOAT32 ? PCREM_FLOAT32 : PCREM_FLOAT64;
    return pcr_dataset_add(
        dataset, name, array->rank > 0 ? count : n_rows,
        (pcr_column){
            .type = type, .values = array->data, .stride = array->rank > 0, .owner = owner});
}

/* The columns are the very arrays that the archive was read into. */
static pcrem_status load_npz(pcrem_dataset *dataset, const pcrem_options *options,
                             pcr_object *owner) {
    pcr_npz npz;
    PCR_TRY(pcr_npz_load(dataset->label, &owner->arena, &npz));
    pcr_names names = {0, PCR_TAKE(&owner->arena, const char *, npz.count)};
    PCR_TRY(pcr_arena_check(&owner->arena));
    int64_t n_rows = -1;
    for (int64_t i = 0; i < npz.count; i++) {
        const pcr_npy array = npz.arrays[i];
        if (array.type == PCR_NPY_TEXT && !pcr_name_needs_numbers(array.name))
            continue; /* a note, such as the mechanism's name */
        if (n_rows < 0 && array.rank > 0)
            n_rows = pcr_npy_count(&array);
        npz.arrays[names.count] = array;
        names.items[names.count++] = array.name;
    }
    if (n_rows < 0)
        return PCR_FAIL(PCREM_ERR_DATA, "%s has no 1-D arrays", dataset->label);
    PCR_TRY(rename_columns(dataset->label, options, &owner->arena, &names));
    for (int64_t k = 0; k < names.count; k++)
        PCR_TRY(add_array(dataset, names.items[k], &npz.arrays[k], n_rows, owner));
    return PCREM_OK;
}

/* Each block of rows is a snapshot to append. */
static pcrem_status append_blocks(pcrem_dataset *dataset, pcr_csv_reader *reader, pcr_names names,
                                  pcrem_dataset *block) {
    const int64_t room = pcr_divide_up(PCR_CSV_BLOCK_VALUES, names.count);
    double *values = PCR_TAKE(&block->object.arena, double, room *names.count);
    PCR_TRY(pcr_arena_check(&block->object.arena));
    for (int64_t k = 0; k < names.count; k++)
        PCR_TRY(pcr_dataset_add(block, names.items[k], room,
                                (pcr_column){.type = PCREM_FLOAT64,
                                             .values = values + k,
                                             .stride = names.count,
                                             .owner = NULL}));
    while (block->n_rows == room) {
        PCR_TRY(pcr_csv_read(reader, room, values, &block->n_rows));
        PCR_TRY(pcrem_dataset_append(dataset, block));
    }
    return PCREM_OK;
}

static pcrem_status load_csv(pcrem_dataset *dataset, const pcrem_options *options,
                             pcr_arena *arena) {
    pcr_csv_reader *reader = NULL;
    PCR_TRY(pcr_csv_open(dataset->label, pcr_name_needs_numbers, &reader));
    pcr_names names = pcr_names_copy(arena, pcr_csv_names(reader));
    pcrem_dataset *block = NULL;
    pcrem_status status = pcr_arena_check(arena);
    if (status == PCREM_OK)
        status = rename_columns(dataset->label, options, arena, &names);
    if (status == PCREM_OK)
        status = pcr_dataset_new(dataset->label, NULL, &block);
    if (status == PCREM_OK)
        status = append_blocks(dataset, reader, names, block);
    pcr_release(block);
    pcr_release(reader);
    return status;
}

static pcrem_status load(pcrem_dataset *dataset, const pcrem_options *options, pcr_object *owner) {
    const char *path = dataset->label;
    if (pcr_path_ends_with(path, ".npz"))
        return load_npz(dataset, options, owner);
    if (pcr_path_ends_with(path, ".npy"))
        return PCR_FAIL(
            PCREM_ERR_FORMAT,
            "%s: an .npy file has no column names; use numpy.savez(path, T=..., H2=...)", path);
    return load_csv(dataset, options, &owner->arena);
}

pcrem_status pcrem_dataset_load(const char *path, const pcrem_options *options,
                                pcrem_dataset **dataset) {
    PCR_NEED_OUTPUT(dataset);
    PCR_NEED(path);
    pcrem_dataset *made = NULL;
    PCR_TRY(pcr_dataset_new(path, NULL, &made));
    pcr_object *owner = pcr_object_new(sizeof *owner, NULL);
    const pcrem_status status = owner ? load(made, options, owner) : PCR_FAIL_MEMORY();
    pcr_release(owner);
    return PCR_DELIVER(status, made, dataset);
}
