/* What a closure tells of itself, and its fold. */
#include "closure/closure.h"

#include "core/buffer.h"
#include "core/numbers.h"
#include "core/table.h"
#include "simd/traps.h"

#include <inttypes.h>
#include <math.h>

int64_t pcrem_closure_retained_count(const pcrem_closure *closure) {
    PCR_NEED_OR(closure, -1);
    return closure->n_retained;
}

int64_t pcrem_closure_species_count(const pcrem_closure *closure) {
    PCR_NEED_OR(closure, -1);
    return closure->names.count;
}

const char *pcrem_closure_species_name(const pcrem_closure *closure, int64_t species) {
    PCR_NEED_OR(closure, nullptr);
    return pcr_index_ok("species", species, closure->names.count) ? closure->names.items[species]
                                                                  : nullptr;
}

pcrem_status pcrem_closure_range(const pcrem_closure *closure, const char *quantity, double *least,
                                 double *greatest) {
    static const char *conditions[PCR_N_CONDITION_ROWS] = {"T", "p", "step"};
    PCR_NEED(closure);
    PCR_NEED(quantity);
    PCR_NEED(least);
    PCR_NEED(greatest);
    const int64_t index =
        pcr_names_find_exact((pcr_names){PCR_N_CONDITION_ROWS, conditions}, quantity);
    if (index < 0)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "a closure has ranges of T, p and step, not of '%s'",
                        quantity);
    *least = closure->ranges[index][0];
    *greatest = closure->ranges[index][1];
    return PCREM_OK;
}

static void list_carriers(const pcrem_closure *closure, int64_t species, pcrem_buffer *text) {
    pcr_buffer_clear(text);
    for (int64_t k = 0; species >= closure->n_retained && k < closure->n_retained; k++) {
        const double share =
            closure->fold[(species - closure->n_retained) * closure->n_retained + k];
        if (share != 0)
            pcr_buffer_print(text, "%s%.3g %s", share < 0 ? " - " : (text->size > 0 ? " + " : ""),
                             fabs(share), closure->names.items[k]);
    }
}

pcrem_status pcrem_closure_describe(const pcrem_closure *closure, pcrem_table **table) {
    static const char *const roles[] = {"retained", "added", "retrieved", "absent"};
    static const char *const totals[] = {"Qdot", "tc"};
    PCR_NEED_OUTPUT(table);
    PCR_NEED(closure);
    pcrem_buffer *carriers;
    PCR_TRY(pcr_buffer_create(&carriers));
    pcrem_table *rows = pcr_table_new("species role folded_onto", "peak error");
    const int64_t n_species = closure->names.count;
    for (int64_t k = 0; k < n_species + PCR_COUNT(totals); k++) {
        const bool is_species = k < n_species;
        list_carriers(closure, is_species ? k : 0, carriers);
        pcr_table_add_text(rows, is_species ? closure->names.items[k] : totals[k - n_species]);
        pcr_table_add_text(rows, is_species ? roles[closure->roles[k]] : "derived");
        pcr_table_add_text(rows, carriers->data);
        pcr_table_add_number(rows, is_species ? closure->peaks[k] : NAN);
        pcr_table_add_number(rows, closure->errors[k]);
    }
    pcrem_status status = pcr_table_finish(rows, table);
    if (status == PCREM_OK && carriers->failed) {
        pcrem_table_destroy(table);
        status = PCR_FAIL_MEMORY();
    }
    pcr_release(carriers);
    return status;
}

static pcrem_status fold(const pcrem_closure *closure, int64_t n_cells, pcr_matrix whole,
                         pcr_matrix folded) {
    const int64_t n_retained = closure->n_retained;
    for (int64_t j = n_retained; j < closure->names.count; j++)
        for (int64_t cell = 0; closure->roles[j] == PCR_ABSENT_SPECIES && cell < n_cells; cell++)
            if (pcr_matrix_get(whole, cell, j) > 1e-15)
                return PCR_FAIL(PCREM_ERR_DATA,
                                "cell %" PRId64 " holds %s, which the closure's data lacked and "
                                "no retained species can stand for",
                                cell, closure->names.items[j]);
    for (int64_t cell = 0; cell < n_cells; cell++)
        for (int64_t k = 0; k < n_retained; k++) {
            double total = pcr_matrix_get(whole, cell, k);
            for (int64_t j = 0; j < pcr_retrieved_count(closure); j++)
                total +=
                    closure->fold[j * n_retained + k] * pcr_matrix_get(whole, cell, n_retained + j);
            pcr_matrix_set(folded, cell, k, total);
        }
    return PCREM_OK;
}

pcrem_status pcrem_closure_fold(const pcrem_closure *closure, int64_t n_cells, pcrem_type type,
                                const void *whole, int64_t whole_row_stride,
                                int64_t whole_column_stride, void *fractions,
                                int64_t fractions_row_stride, int64_t fractions_column_stride) {
    PCR_NEED(closure);
    PCR_NEED_CELLS(n_cells, type, whole, fractions);
    pcr_traps hosts;
    pcr_hold_traps(&hosts);
    const pcrem_status status =
        fold(closure, n_cells, pcr_matrix_of(whole, type, whole_row_stride, whole_column_stride),
             pcr_matrix_of(fractions, type, fractions_row_stride, fractions_column_stride));
    pcr_release_traps(&hosts);
    return status;
}

PCR_DEFINE_DESTROY(closure)
