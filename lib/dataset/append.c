/* Adding rows to a dataset in memory. They go past the end of each array, where no view looks, and
 * count only once every column has them. */
#include "dataset/handle.h"

#include "core/numbers.h"

/* Move a column to an array of its own. Pages that are not yet filled cost no memory, and the old
 * array goes before the next column moves, so growing holds one column twice at most. */
static pcrem_status move_column(pcrem_dataset *dataset, int64_t column, pcrem_type type,
                                int64_t room) {
    pcr_object *owner = pcr_object_new(sizeof *owner, nullptr);
    void *values =
        owner ? pcr_arena_take(&owner->arena, room, (size_t)pcr_type_size(type)) : nullptr;
    pcrem_status status = values ? pcr_dataset_copy(dataset, 1, &column, 0, dataset->n_rows,
                                                    &(pcr_destination){type, values, 1})
                                 : PCR_FAIL_MEMORY();
    if (status == PCREM_OK)
        status =
            pcr_source_set(&dataset->source, column,
                           (pcr_column){.type = type,
                                        .values = values,
                                        .stride = 1,
                                        .room = room,
                                        .is_species = pcr_column_of(dataset, column)->is_species,
                                        .owner = owner});
    pcr_release(owner);
    return status;
}

static pcrem_status check_same_names(const pcrem_dataset *dataset, const pcrem_dataset *snapshot) {
    const char *missing = pcr_dataset_lacks(snapshot, dataset),
               *further = pcr_dataset_lacks(dataset, snapshot);
    if (missing)
        return PCR_FAIL(PCREM_ERR_DATA, "the snapshot has no column '%s'", missing);
    if (further)
        return PCR_FAIL(PCREM_ERR_DATA, "the snapshot has a column '%s' that %s lacks", further,
                        dataset->label);
    return PCREM_OK;
}

/* Make room for a column of the snapshot, and say where it goes. */
static pcrem_status extend_column(pcrem_dataset *dataset, int64_t column,
                                  const pcrem_dataset *snapshot, int64_t from,
                                  pcr_destination *destination) {
    const int64_t needed = dataset->n_rows + snapshot->n_rows;
    const pcr_column *array = pcr_column_of(dataset, column);
    const pcrem_type type =
        array->type == pcr_column_type(snapshot, from) ? array->type : PCREM_FLOAT64;
    if (type != array->type || needed > array->room) {
        PCR_TRY(move_column(dataset, column, type, pcr_max(needed, 2 * dataset->n_rows)));
        array = pcr_column_of(dataset, column);
    }
    *destination =
        (pcr_destination){type, (char *)array->values + dataset->n_rows * pcr_type_size(type), 1};
    return PCREM_OK;
}

/* All columns are read together, so that derived ones are computed once. */
static pcrem_status copy_rows(pcrem_dataset *dataset, const pcrem_dataset *snapshot) {
    const int64_t width = dataset->names.count;
    pcr_arena arena = {};
    int64_t *from = PCR_TAKE(&arena, int64_t, width);
    pcr_destination *destinations = PCR_TAKE(&arena, pcr_destination, width);
    pcrem_status status = pcr_arena_check(&arena);
    for (int64_t k = 0; k < width && status == PCREM_OK; k++) {
        from[k] = pcr_dataset_find_exact(snapshot, dataset->names.items[k]);
        status = extend_column(dataset, k, snapshot, from[k], &destinations[k]);
    }
    if (status == PCREM_OK)
        status = pcr_dataset_copy(snapshot, width, from, 0, snapshot->n_rows, destinations);
    pcr_arena_free(&arena);
    return status;
}

static pcrem_status append(pcrem_dataset *dataset, const pcrem_dataset *snapshot, bool is_first) {
    for (int64_t column = 0; is_first && column < snapshot->names.count; column++)
        PCR_TRY(pcr_dataset_add(
            dataset, snapshot->names.items[column], 0,
            (pcr_column){.type = pcr_column_type(snapshot, column),
                         .is_species = pcr_column_of(snapshot, column)->is_species}));
    PCR_TRY(check_same_names(dataset, snapshot));
    if (snapshot->n_rows > 0)
        PCR_TRY(copy_rows(dataset, snapshot));
    dataset->n_rows = dataset->n_source_rows = dataset->n_rows + snapshot->n_rows;
    return PCREM_OK;
}

pcrem_status pcrem_dataset_append(pcrem_dataset *dataset, const pcrem_dataset *snapshot) {
    PCR_NEED(dataset);
    PCR_NEED(snapshot);
    if (dataset->is_view)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "a view cannot take more rows");
    const bool is_first = dataset->names.count == 0;
    const pcrem_status status = append(dataset, snapshot, is_first);
    if (status != PCREM_OK && is_first) {
        dataset->names = (pcr_names){};
        dataset->index = (pcr_name_index){};
    }
    return status;
}
