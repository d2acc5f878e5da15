#include "dataset/join.h"

#include "core/numbers.h"
#include "dataset/handle.h"
#include "dataset/parts.h"

#include <inttypes.h>

static pcrem_status add_member(pcr_parts *parts, const pcrem_dataset *first,
                               const pcrem_dataset *member) {
    pcrem_dataset *ordered = nullptr;
    PCR_TRY(pcrem_dataset_select(member, first->names.count, first->names.items, &ordered));
    const pcrem_status status = pcr_parts_add_dataset(parts, ordered);
    pcr_release(ordered);
    return status;
}

static pcrem_status join_rows(int64_t count, pcrem_dataset *const *members, const char *label,
                              pcrem_dataset **dataset) {
    const pcrem_dataset *first = members[0];
    pcr_parts *parts = nullptr;
    pcrem_status status = pcr_parts_create(nullptr, first->names.count, &parts);
    for (int64_t i = 0; i < count && status == PCREM_OK; i++)
        status = add_member(parts, first, members[i]);
    if (status == PCREM_OK)
        status = pcr_parts_finish(parts, label, first->names, dataset);
    for (int64_t k = 0; k < first->names.count && status == PCREM_OK; k++)
        (*dataset)->source->columns[k].is_species = pcr_column_of(first, k)->is_species;
    pcr_release(parts);
    return status;
}

static pcrem_status check_agreement(const pcrem_dataset *joined, int64_t column,
                                    const pcrem_dataset *member, int64_t its_column) {
    double ours[PCR_CHUNK_ROWS], theirs[PCR_CHUNK_ROWS];
    for (int64_t first = 0; first < joined->n_rows; first += PCR_CHUNK_ROWS) {
        const int64_t count = pcr_min(PCR_CHUNK_ROWS, joined->n_rows - first);
        PCR_TRY(pcr_dataset_read(joined, 1, &column, first, count, ours, 0));
        PCR_TRY(pcr_dataset_read(member, 1, &its_column, first, count, theirs, 0));
        for (int64_t i = 0; i < count; i++)
            if (ours[i] != theirs[i])
                return PCR_FAIL(PCREM_ERR_DATA, "'%s' differs in row %" PRId64 " of %s",
                                joined->names.items[column], first + i, member->label);
    }
    return PCREM_OK;
}

static pcrem_status join_columns(int64_t count, pcrem_dataset *const *members, const char *label,
                                 pcrem_dataset **dataset) {
    PCR_TRY(pcr_dataset_new(label, nullptr, dataset));
    for (int64_t i = 0; i < count; i++) {
        const pcrem_dataset *member = members[i];
        if (member->n_rows != members[0]->n_rows)
            return PCR_FAIL(PCREM_ERR_DATA, "%s has %" PRId64 " rows and %s has %" PRId64,
                            members[0]->label, members[0]->n_rows, member->label, member->n_rows);
        for (int64_t k = 0; k < member->names.count; k++) {
            const int64_t column = pcr_dataset_find_exact(*dataset, member->names.items[k]);
            PCR_TRY(column >= 0 ? check_agreement(*dataset, column, member, k)
                                : pcr_dataset_add(*dataset, member->names.items[k], member->n_rows,
                                                  *pcr_column_of(member, k)));
        }
    }
    return PCREM_OK;
}

static pcrem_status join(int64_t count, pcrem_dataset *const *members, const char *label,
                         pcrem_dataset **dataset) {
    for (int64_t i = 1; i < 2 * count; i++) {
        const pcrem_dataset *owner = members[i % 2 ? 0 : i / 2],
                            *other = members[i % 2 ? i / 2 : 0];
        const char *lacked = pcr_dataset_lacks(other, owner);
        if (!lacked)
            continue;
        const pcrem_status status = join_columns(count, members, label, dataset);
        if (status != PCREM_ERR_DATA)
            return status;
        return PCR_FAIL(status,
                        "the files go neither end to end, since %s lacks the column '%s' of %s, "
                        "nor side by side, since %s",
                        other->label, lacked, owner->label, pcrem_last_error());
    }
    return join_rows(count, members, label, dataset);
}

pcrem_status pcr_dataset_join(int64_t count, pcrem_dataset *const *members, const char *label,
                              pcrem_dataset **dataset) {
    if (count == 1) {
        *dataset = pcr_retain(members[0]);
        return PCREM_OK;
    }
    pcrem_dataset *made = nullptr;
    pcrem_status status = join(count, members, label, &made);
    for (int64_t i = 0; i < count && status == PCREM_OK; i++)
        status = pcr_dataset_take_notes(made, members[i]);
    return PCR_DELIVER(status, made, dataset);
}
