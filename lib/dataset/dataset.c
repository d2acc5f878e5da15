/* A dataset's lifetime and its names. */
#include "dataset/handle.h"

#include "dataset/naming.h"

#include <string.h>

static void finalize(void *self) {
    const pcrem_dataset *dataset = self;
    pcr_release(dataset->source);
    pcr_release(dataset->rows);
    pcr_release(dataset->notes);
}

pcrem_status pcr_dataset_new(const char *label, pcr_source *source, pcrem_dataset **dataset) {
    pcrem_dataset *made = pcr_object_new(sizeof *made, finalize);
    if (!made)
        return PCR_FAIL_MEMORY();
    made->label = pcr_arena_string(&made->object.arena, label);
    made->source = source ? pcr_retain(source) : pcr_source_new();
    const pcrem_status status = made->label && made->source ? PCREM_OK : PCR_FAIL_MEMORY();
    return PCR_DELIVER(status, made, dataset);
}

void pcr_dataset_inherit(pcrem_dataset *heir, const pcrem_dataset *dataset) {
    heir->is_view = dataset->is_view;
    heir->n_rows = dataset->n_rows;
    heir->n_source_rows = dataset->n_source_rows;
    heir->first_row = dataset->first_row;
    heir->rows = pcr_retain(dataset->rows);
    heir->notes = pcr_retain(dataset->notes);
}

pcrem_status pcrem_dataset_create(pcrem_dataset **dataset) {
    PCR_NEED_OUTPUT(dataset);
    return pcr_dataset_new("the dataset", nullptr, dataset);
}

PCR_DEFINE_DESTROY(dataset)

int64_t pcrem_dataset_row_count(const pcrem_dataset *dataset) {
    PCR_NEED_OR(dataset, -1);
    return dataset->n_rows;
}

int64_t pcrem_dataset_column_count(const pcrem_dataset *dataset) {
    PCR_NEED_OR(dataset, -1);
    return dataset->names.count;
}

const char *pcrem_dataset_column_name(const pcrem_dataset *dataset, int64_t column) {
    PCR_NEED_OR(dataset, nullptr);
    const pcr_names names = dataset->names;
    return pcr_index_ok("column", column, names.count) ? names.items[column] : nullptr;
}

pcr_names pcr_dataset_names(const pcrem_dataset *dataset) { return dataset->names; }

int64_t pcr_dataset_find(const pcrem_dataset *dataset, const char *name) {
    const int64_t column = pcr_names_look_up(dataset->names, dataset->index, name, strlen(name));
    return pcr_column_answers_to(dataset->names, column, name) ? column : -1;
}

int64_t pcr_dataset_find_exact(const pcrem_dataset *dataset, const char *name) {
    return pcr_names_look_up_exact(dataset->names, dataset->index, name);
}

const char *pcr_dataset_lacks(const pcrem_dataset *dataset, const pcrem_dataset *other) {
    for (int64_t k = 0; k < other->names.count; k++)
        if (pcr_dataset_find_exact(dataset, other->names.items[k]) < 0)
            return other->names.items[k];
    return nullptr;
}

pcrem_status pcr_dataset_require(const pcrem_dataset *dataset, const char *name, int64_t *column) {
    *column = pcr_dataset_find(dataset, name);
    return *column >= 0 ? PCREM_OK : pcr_fail_missing_column(dataset->label, dataset->names, name);
}
