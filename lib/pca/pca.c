#include "pca/pca.h"

#include "core/table.h"
#include "core/text.h"

#include <inttypes.h>

pcrem_status pcr_pca_allocate(pcr_names variables, int64_t n_pcs, int64_t n_eigenvalues,
                              pcrem_pca **pca) {
    pcrem_pca *made = pcr_object_new(sizeof *made, nullptr);
    if (!made)
        return PCR_FAIL_MEMORY();
    pcr_arena *arena = &made->object.arena;
    made->variables = pcr_names_copy(arena, variables);
    made->n_pcs = n_pcs;
    made->n_eigenvalues = n_eigenvalues;
    made->center = PCR_TAKE(arena, double, variables.count);
    made->scale = PCR_TAKE(arena, double, variables.count);
    made->minimum = PCR_TAKE(arena, double, variables.count);
    made->maximum = PCR_TAKE(arena, double, variables.count);
    made->is_minor = PCR_TAKE(arena, bool, variables.count);
    made->eigenvalues = PCR_TAKE(arena, double, n_eigenvalues);
    const int64_t n_loadings = variables.count * n_pcs;
    made->loadings = PCR_TAKE(arena, double, n_loadings);
    made->projection = PCR_TAKE(arena, double, n_loadings);
    made->inversion = PCR_TAKE(arena, double, n_loadings);
    const pcrem_status status = pcr_arena_check(arena);
    return PCR_DELIVER(status, made, pca);
}

void pcr_pca_complete(pcrem_pca *pca) {
    for (int64_t k = 0; k < pca->variables.count; k++) {
        for (int64_t at = k * pca->n_pcs; at < (k + 1) * pca->n_pcs; at++) {
            pca->projection[at] = pca->loadings[at] / pca->scale[k];
            pca->inversion[at] = pca->loadings[at] * pca->scale[k];
        }
    }
}

int64_t pcrem_pca_variable_count(const pcrem_pca *pca) {
    PCR_NEED_OR(pca, -1);
    return pca->variables.count;
}

const char *pcrem_pca_variable_name(const pcrem_pca *pca, int64_t variable) {
    PCR_NEED_OR(pca, nullptr);
    if (!pcr_index_ok("variable", variable, pca->variables.count))
        return nullptr;
    return pca->variables.items[variable];
}

int64_t pcrem_pca_pc_count(const pcrem_pca *pca) {
    PCR_NEED_OR(pca, -1);
    return pca->n_pcs;
}

pcrem_status pcrem_pca_variance(const pcrem_pca *pca, pcrem_table **table) {
    PCR_NEED_OUTPUT(table);
    PCR_NEED(pca);
    double total = 0, sum = 0;
    for (int64_t j = 0; j < pca->n_eigenvalues; j++)
        total += pca->eigenvalues[j];
    pcrem_table *made = pcr_table_new("", "pc eigenvalue cumulative");
    for (int64_t j = 0; j < pca->n_eigenvalues; j++) {
        sum += pca->eigenvalues[j];
        pcr_table_add_number(made, (double)(j + 1));
        pcr_table_add_number(made, pca->eigenvalues[j]);
        pcr_table_add_number(made, total > 0 ? sum / total : 0);
    }
    return pcr_table_finish(made, table);
}

pcrem_status pcrem_pca_loadings(const pcrem_pca *pca, pcrem_table **table) {
    PCR_NEED_OUTPUT(table);
    PCR_NEED(pca);
    pcrem_table *made = pcr_table_new("variable", "center scale minimum maximum");
    for (int64_t j = 0; j < pca->n_pcs; j++) {
        char name[32];
        pcr_format(name, sizeof name, "PC%" PRId64, j + 1);
        pcr_table_add_column(made, name, false);
    }
    for (int64_t k = 0; k < pca->variables.count; k++) {
        pcr_table_add_text(made, pca->variables.items[k]);
        pcr_table_add_number(made, pca->center[k]);
        pcr_table_add_number(made, pca->scale[k]);
        pcr_table_add_number(made, pca->minimum[k]);
        pcr_table_add_number(made, pca->maximum[k]);
        for (int64_t j = 0; j < pca->n_pcs; j++)
            pcr_table_add_number(made, pca->loadings[k * pca->n_pcs + j]);
    }
    return pcr_table_finish(made, table);
}

PCR_DEFINE_DESTROY(pca)
