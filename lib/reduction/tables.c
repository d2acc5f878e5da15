/* The tables that compare the candidates. */
#include "core/buffer.h"
#include "core/table.h"
#include "reduction/cells.h"
#include "reduction/reduction.h"

#include <math.h>

/* Add a cell that lists `column` of the rows whose `key` is `value`, and return their count. */
static int64_t add_list(pcrem_table *table, pcrem_buffer *list, const pcrem_table *source,
                        const char *column, const char *key, const char *value,
                        const char *except) {
    int64_t count = 0;
    pcr_buffer_clear(list);
    for (int64_t row = 0; source && row < pcrem_table_row_count(source); row++)
        if (pcr_cell_is(source, row, key, value) && !pcr_cell_is(source, row, column, except))
            pcr_buffer_print(list, "%s%s", count++ ? " " : "", pcr_cell_text(source, row, column));
    pcr_table_add_text(table, list->data);
    return count;
}

static double retained_importance(const pcr_proposal *proposal) {
    double sum = 0;
    for (int64_t rank = 0; rank < pcrem_table_row_count(proposal->variables); rank++)
        if (!pcr_proposal_retrieves(proposal, rank))
            sum += pcr_cell_number(proposal->variables, rank, "importance");
    return sum;
}

static pcr_target_kind kind_of_row(const pcr_proposal *proposal, int64_t row) {
    const char *target = pcr_cell_text(proposal->metrics, row, "target");
    return proposal->ensemble->targets[pcr_names_find_exact(proposal->ensemble->names, target)]
        .kind;
}

static double worst_retrieved_r2(const pcr_proposal *proposal) {
    double worst = NAN;
    for (int64_t i = 0; proposal->ensemble && i < proposal->ensemble->names.count; i++)
        if (proposal->ensemble->targets[i].kind == PCR_TARGET_RETRIEVED)
            worst = fmin(worst, proposal->fits[i].r2);
    return worst;
}

static void add_candidate(pcrem_table *table, pcrem_buffer *list, const pcr_proposal *proposal) {
    const pcrem_table *variables = proposal->variables, *reactions = proposal->reactions;
    pcr_table_add_text(table, proposal->name);
    add_list(table, list, variables, "variable", "status", "retained", "T");
    add_list(table, list, variables, "variable", "status", "retrieved", "");
    const int64_t n_direct = add_list(table, list, reactions, "label", "closure", "direct", "");
    const int64_t n_ann = add_list(table, list, reactions, "label", "closure", "ann", "");
    pcr_table_add_number(table, (double)pcr_candidate_species_count(proposal->candidate));
    pcr_table_add_number(table, retained_importance(proposal));
    pcr_table_add_number(table, reactions ? (double)n_direct : NAN);
    pcr_table_add_number(table, reactions ? (double)n_ann : NAN);
    pcr_table_add_number(table, (double)proposal->n_agreeing);
    pcr_table_add_number(table, proposal->ensemble ? (double)proposal->ensemble->pca->n_pcs : NAN);
    pcr_table_add_number(table, worst_retrieved_r2(proposal));
}

static pcrem_status tabulate_candidates(const pcr_proposals *proposals, pcrem_table **output) {
    pcrem_buffer *list;
    PCR_TRY(pcr_buffer_create(&list));
    pcrem_table *table = pcr_table_new(
        "name retained retrieved directly_closed ann_closed",
        "species importance n_directly_closed n_ann_closed runs_agreeing pcs worst_retrieved_r2");
    for (int64_t i = 0; i < proposals->count; i++)
        add_candidate(table, list, &proposals->items[i]);
    const pcrem_status status = pcr_buffer_check(list);
    pcr_release(list);
    PCR_TRY(pcr_table_finish(table, output));
    return status;
}

/* Add cells from column `first` on, taking each from the source's column of the same name. */
static void copy_cells(pcrem_table *table, int64_t first, const pcrem_table *source, int64_t row) {
    for (int64_t column = first; table && column < pcrem_table_column_count(table); column++) {
        const char *name = pcrem_table_column_name(table, column);
        if (pcrem_table_column_is_text(table, column))
            pcr_table_add_text(table, pcr_cell_text(source, row, name));
        else
            pcr_table_add_number(table, pcr_cell_number(source, row, name));
    }
}

static pcrem_status tabulate_reactions(const pcr_proposals *proposals, pcrem_table **output) {
    pcrem_table *table = pcr_table_new("candidate label equation closure needs", "");
    for (int64_t i = 0; i < proposals->count; i++) {
        const pcrem_table *reactions = proposals->items[i].reactions;
        for (int64_t row = 0; reactions && row < pcrem_table_row_count(reactions); row++) {
            pcr_table_add_text(table, proposals->items[i].name);
            copy_cells(table, 1, reactions, row);
        }
    }
    return pcr_table_finish(table, output);
}

static pcrem_status tabulate_retrieval(const pcr_proposals *proposals, pcrem_table **output) {
    pcrem_table *table = pcr_table_new("candidate kind target units subset",
                                       "rmse nrmse mae r2 max_ae relative_l1 rows");
    for (int64_t i = 0; i < proposals->count; i++) {
        const pcr_proposal *proposal = &proposals->items[i];
        const pcrem_table *metrics = proposal->metrics;
        for (int64_t row = 0; metrics && row < pcrem_table_row_count(metrics); row++) {
            pcr_table_add_text(table, proposal->name);
            pcr_table_add_text(table, pcr_target_kind_names().items[kind_of_row(proposal, row)]);
            copy_cells(table, 2, metrics, row);
        }
    }
    return pcr_table_finish(table, output);
}

pcrem_status pcr_tabulate_candidates(pcrem_reduction *reduction) {
    const pcr_proposals *proposals = &reduction->proposals;
    PCR_TRY(tabulate_candidates(proposals, &reduction->tables[PCR_RESULT_CANDIDATES]));
    PCR_TRY(tabulate_reactions(proposals, &reduction->tables[PCR_RESULT_REACTIONS]));
    return tabulate_retrieval(proposals, &reduction->tables[PCR_RESULT_RETRIEVAL]);
}
