/* From a matrix of sensitivities to a ranking, and the tables of both. */
#include "sensitivity/sensitivity.h"

#include "core/numbers.h"
#include "core/table.h"

#include <inttypes.h>
#include <math.h>

static void finalize(void *self) { pcr_release(((pcrem_sensitivity *)self)->pca); }

pcrem_status pcr_sensitivity_allocate(const pcrem_pca *pca, pcr_names targets,
                                      pcrem_sensitivity **sensitivity) {
    pcrem_sensitivity *made = pcr_object_new(sizeof *made, finalize);
    if (!made)
        return PCR_FAIL_MEMORY();
    pcr_arena *arena = &made->object.arena;
    const int64_t n_variables = pca->variables.count;
    made->pca = pcr_retain(pca);
    made->targets = pcr_names_copy(arena, targets);
    made->matrix = PCR_TAKE(arena, double, (targets.count * n_variables));
    made->importance = PCR_TAKE(arena, double, n_variables);
    made->ranking = PCR_TAKE(arena, int64_t, n_variables);
    const pcrem_status status = pcr_arena_check(arena);
    return PCR_DELIVER(status, made, sensitivity);
}

/* From 0. Equals keep the order of the state. */
static int64_t rank_of(const pcrem_sensitivity *sensitivity, int64_t variable) {
    const double *importance = sensitivity->importance;
    int64_t rank = 0;
    for (int64_t k = 0; k < sensitivity->pca->variables.count; k++)
        rank += k < variable ? importance[k] >= importance[variable]
                             : importance[k] > importance[variable];
    return rank;
}

void pcr_sensitivity_rank(pcrem_sensitivity *sensitivity, const double *weights) {
    const int64_t n_variables = sensitivity->pca->variables.count;
    double total = 0;
    for (int64_t k = 0; k < n_variables; k++) {
        double squares = 0;
        for (int64_t t = 0; t < sensitivity->targets.count; t++) {
            const double entry = sensitivity->matrix[t * n_variables + k];
            squares += weights[t] * entry * entry;
        }
        total += sensitivity->importance[k] = sqrt(squares);
    }
    for (int64_t k = 0; total > 0 && k < n_variables; k++)
        sensitivity->importance[k] /= total;
    for (int64_t k = 0; k < n_variables; k++)
        sensitivity->ranking[rank_of(sensitivity, k)] = k;
}

pcrem_status pcrem_sensitivity_matrix(const pcrem_sensitivity *sensitivity, pcrem_table **table) {
    PCR_NEED_OUTPUT(table);
    PCR_NEED(sensitivity);
    const pcr_names variables = sensitivity->pca->variables;
    pcrem_table *made = pcr_table_new("target", "");
    for (int64_t k = 0; k < variables.count; k++)
        pcr_table_add_column(made, variables.items[k], false);
    for (int64_t t = 0; t < sensitivity->targets.count; t++) {
        pcr_table_add_text(made, sensitivity->targets.items[t]);
        for (int64_t k = 0; k < variables.count; k++)
            pcr_table_add_number(made, sensitivity->matrix[t * variables.count + k]);
    }
    return pcr_table_finish(made, table);
}

/* Add a variable's name, importance and cumulative share, and return the last. */
static double add_standing(pcrem_table *table, const pcrem_sensitivity *sensitivity,
                           int64_t variable, double share_before) {
    const double cumulative = pcr_lesser(share_before + sensitivity->importance[variable], 1);
    pcr_table_add_text(table, sensitivity->pca->variables.items[variable]);
    pcr_table_add_number(table, sensitivity->importance[variable]);
    pcr_table_add_number(table, cumulative);
    return cumulative;
}

pcrem_status pcrem_sensitivity_ranking(const pcrem_sensitivity *sensitivity, pcrem_table **table) {
    PCR_NEED_OUTPUT(table);
    PCR_NEED(sensitivity);
    pcrem_table *made = pcr_table_new("variable", "importance cumulative");
    double share = 0;
    for (int64_t rank = 0; rank < sensitivity->pca->variables.count; rank++)
        share = add_standing(made, sensitivity, sensitivity->ranking[rank], share);
    return pcr_table_finish(made, table);
}

static pcrem_status check_runs(int64_t n_runs, const pcrem_sensitivity *const *runs) {
    if (n_runs < 1)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "there are no rankings to compare");
    for (int64_t run = 0; run < n_runs; run++) {
        if (!runs[run])
            return PCR_FAIL(PCREM_ERR_ARGUMENT, "run %" PRId64 " is null", run);
        const pcr_names first = runs[0]->pca->variables, own = runs[run]->pca->variables;
        bool same = own.count == first.count;
        for (int64_t k = 0; same && k < first.count; k++)
            same = pcr_names_find_exact(own, first.items[k]) >= 0;
        if (!same)
            return PCR_FAIL(PCREM_ERR_ARGUMENT, "run %" PRId64 " ranks other variables than run 0",
                            run);
    }
    return PCREM_OK;
}

static void add_spread(pcrem_table *table, int64_t n_runs, const pcrem_sensitivity *const *runs,
                       const char *name) {
    int64_t best = INT64_MAX, worst = 0;
    double least = 1, greatest = 0;
    for (int64_t run = 0; run < n_runs; run++) {
        const int64_t k = pcr_names_find_exact(runs[run]->pca->variables, name);
        const int64_t place = rank_of(runs[run], k) + 1;
        best = pcr_min(best, place);
        worst = pcr_max(worst, place);
        least = pcr_lesser(least, runs[run]->importance[k]);
        greatest = pcr_greater(greatest, runs[run]->importance[k]);
    }
    pcr_table_add_number(table, (double)best);
    pcr_table_add_number(table, (double)worst);
    pcr_table_add_number(table, least);
    pcr_table_add_number(table, greatest);
}

pcrem_status pcrem_sensitivity_stability(int64_t n_runs, const pcrem_sensitivity *const *runs,
                                         pcrem_table **table) {
    PCR_NEED_OUTPUT(table);
    PCR_NEED(runs);
    PCR_TRY(check_runs(n_runs, runs));
    const pcr_names variables = runs[0]->pca->variables;
    pcrem_table *made = pcr_table_new(
        "variable", "importance cumulative best_rank worst_rank importance_min importance_max");
    double share = 0;
    for (int64_t rank = 0; rank < variables.count; rank++) {
        const int64_t k = runs[0]->ranking[rank];
        share = add_standing(made, runs[0], k, share);
        add_spread(made, n_runs, runs, variables.items[k]);
    }
    return pcr_table_finish(made, table);
}

PCR_DEFINE_DESTROY(sensitivity)
