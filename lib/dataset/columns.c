/* Adding columns to a dataset in memory. */
#include "dataset/handle.h"

#include "core/numbers.h"
#include "io/utf8.h"

#include <inttypes.h>

static pcrem_status check_name(const pcrem_dataset *dataset, const char *name) {
    bool printable = pcr_utf8_length(name) > 0 && strlen(name) <= PCR_MAX_NAME_SIZE;
    for (const char *at = name; printable && *at; at++)
        printable = (unsigned char)*at >= ' ';
    if (!printable)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "%s: the name of column %" PRId64
                        " (counting from 0) must be 1 to %d bytes of printable UTF-8",
                        dataset->label, dataset->names.count, PCR_MAX_NAME_SIZE);
    if (pcr_dataset_find_exact(dataset, name) >= 0)
        return PCR_FAIL(PCREM_ERR_DATA, "%s: the column name '%s' is repeated", dataset->label,
                        name);
    return PCREM_OK;
}

pcrem_status pcr_dataset_add(pcrem_dataset *dataset, const char *name, int64_t n_rows,
                             pcr_column column) {
    if (dataset->is_view)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "a view cannot take more columns");
    if (dataset->names.count == PCR_MAX_COLUMNS || n_rows > PCR_MAX_ROWS)
        return PCR_FAIL(PCREM_ERR_DATA, "%s is past the limit of %d columns or %" PRId64 " rows",
                        dataset->label, PCR_MAX_COLUMNS, PCR_MAX_ROWS);
    PCR_TRY(check_name(dataset, name));
    if (dataset->names.count > 0 && n_rows != dataset->n_rows)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "%s: column '%s' has %" PRId64 " rows, but '%s' has %" PRId64,
                        dataset->label, name, n_rows, dataset->names.items[0], dataset->n_rows);
    PCR_TRY(pcr_source_set(&dataset->source, dataset->names.count, column));
    PCR_TRY(pcr_names_add(&dataset->names, &dataset->index, &dataset->object.arena, name));
    dataset->n_rows = dataset->n_source_rows = n_rows;
    return PCREM_OK;
}

/* Owns a borrowed array, and gives it back when the last column that uses it goes. */
typedef struct {
    pcr_object object;
    pcrem_release_fn release;
    void *user;
} array_loan;

static void give_back(void *self) {
    const array_loan *loan = self;
    if (loan->release)
        loan->release(loan->user);
}

pcrem_status pcrem_dataset_borrow(pcrem_dataset *dataset, const char *name, int64_t n_rows,
                                  pcrem_type type, const void *values, int64_t stride,
                                  pcrem_release_fn release, void *user) {
    PCR_NEED(dataset);
    PCR_NEED(name);
    PCR_TRY(pcr_check_cells(n_rows, type));
    if (n_rows > 0)
        PCR_NEED(values);
    array_loan *loan = pcr_object_new(sizeof *loan, give_back);
    if (!loan)
        return PCR_FAIL_MEMORY();
    const pcrem_status status = pcr_dataset_add(
        dataset, name, n_rows,
        (pcr_column){.type = type, .values = values, .stride = stride, .owner = loan});
    if (status == PCREM_OK) {
        loan->release = release;
        loan->user = user;
    }
    pcr_release(loan);
    return status;
}

static pcrem_status add_zeroed_columns(pcrem_dataset *dataset, pcr_names names, int64_t n_rows,
                                       pcr_object *owner, double **values) {
    *values = pcr_arena_take(&owner->arena, n_rows, (size_t)names.count * sizeof(double));
    PCR_TRY(pcr_arena_check(&owner->arena));
    for (int64_t k = 0; k < names.count; k++)
        PCR_TRY(pcr_dataset_add(dataset, names.items[k], n_rows,
                                (pcr_column){.type = PCREM_FLOAT64,
                                             .values = *values + k * n_rows,
                                             .stride = 1,
                                             .owner = owner}));
    return PCREM_OK;
}

pcrem_status pcr_dataset_allocate(pcr_names names, int64_t n_rows, double **values,
                                  pcrem_dataset **dataset) {
    pcrem_dataset *made = nullptr;
    PCR_TRY(pcrem_dataset_create(&made));
    pcr_object *owner = pcr_object_new(sizeof *owner, nullptr);
    const pcrem_status status =
        owner ? add_zeroed_columns(made, names, n_rows, owner, values) : PCR_FAIL_MEMORY();
    pcr_release(owner);
    return PCR_DELIVER(status, made, dataset);
}
