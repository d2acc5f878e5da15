/* The candidates' species and reactions. */
#include "report/page.h"

enum { MOST_SIDE_BY_SIDE = 8, MOST_SPECIES = 100, MOST_REACTIONS = 200 };

static int64_t write_candidate_headings(const pcr_page *page) {
    const pcr_proposals *proposals = &page->reduction->proposals;
    const int64_t count = pcr_min(proposals->count, MOST_SIDE_BY_SIDE);
    for (int64_t k = 0; k < count; k++)
        pcr_html_heading(page->out, proposals->items[k].name, false);
    return count;
}

static void write_species(pcr_page *page) {
    const pcr_proposals *proposals = &page->reduction->proposals;
    const pcrem_table *variables = proposals->items[0].variables;
    const int64_t total = pcrem_table_row_count(variables), shown = pcr_min(total, MOST_SPECIES);
    pcr_html_caption(page->out,
                     "<b>Table 4.</b> Retained and retrieved variables, in order of rank.");
    pcr_html_headings(page->out, "Variable");
    const int64_t n_candidates = write_candidate_headings(page);
    for (int64_t rank = total - shown; rank < total; rank++) {
        pcr_html_next_row(page->out);
        pcr_html_text_cell(page->out, pcr_cell_text(variables, rank, "variable"));
        for (int64_t k = 0; k < n_candidates; k++) {
            const bool is_retrieved = pcr_proposal_retrieves(&proposals->items[k], rank);
            pcr_html_marked_cell(page->out, is_retrieved ? "retrieved" : "retained", is_retrieved);
        }
    }
    pcr_html_table_end(page->out);
    pcr_page_note_cut(page, shown, total, "variables, the least important", "candidates.csv");
    pcr_page_note_cut(page, n_candidates, proposals->count, "candidates", "candidates.csv");
}

static void write_closure_counts(const pcr_page *page) {
    const pcrem_table *candidates = page->reduction->tables[PCR_RESULT_CANDIDATES];
    const double n_species = (double)pcr_reduction_species_count(page->reduction);
    pcrem_buffer *out = page->out;
    pcr_html_caption(out, "<b>Table 5.</b> The candidate mechanisms. %s",
                     page->reduction->topology
                         ? "A reaction is directly closed if all its species are retained, and "
                           "otherwise ANN-closed."
                         : "No topology was given, so there are no reactions to count.");
    pcr_html_headings(out, "Candidate|~Retained|~Retrieved|~Directly closed|~ANN-closed|"
                           "Directly closed reactions|ANN-closed reactions");
    for (int64_t row = 0; row < pcrem_table_row_count(candidates); row++) {
        const double n_retained = pcr_cell_number(candidates, row, "species");
        pcr_html_next_row(out);
        pcr_html_text_cell(out, pcr_cell_text(candidates, row, "name"));
        pcr_html_fixed_cell(out, n_retained, 0);
        pcr_html_fixed_cell(out, n_species - n_retained, 0);
        pcr_html_fixed_cell(out, pcr_cell_number(candidates, row, "n_directly_closed"), 0);
        pcr_html_fixed_cell(out, pcr_cell_number(candidates, row, "n_ann_closed"), 0);
        pcr_html_list_cell(out, pcr_cell_text(candidates, row, "directly_closed"));
        pcr_html_list_cell(out, pcr_cell_text(candidates, row, "ann_closed"));
    }
    pcr_html_table_end(out);
}

static void write_reactions(pcr_page *page) {
    const pcr_proposals *proposals = &page->reduction->proposals;
    const pcrem_table *first = proposals->items[0].reactions;
    const int64_t total = pcrem_table_row_count(first), shown = pcr_min(total, MOST_REACTIONS);
    pcr_html_caption(page->out, "<b>Table 5, continued.</b> Each reaction is directly closed, or "
                                "needs the retrieved species that are named.");
    pcr_html_headings(page->out, "Label|Reaction");
    const int64_t n_candidates = write_candidate_headings(page);
    for (int64_t row = 0; row < shown; row++) {
        pcr_html_next_row(page->out);
        pcr_html_text_cell(page->out, pcr_cell_text(first, row, "label"));
        pcr_html_text_cell(page->out, pcr_cell_text(first, row, "equation"));
        for (int64_t k = 0; k < n_candidates; k++) {
            const char *needs = pcr_cell_text(proposals->items[k].reactions, row, "needs");
            pcr_html_marked_cell(page->out, *needs ? needs : "direct", *needs);
        }
    }
    pcr_html_table_end(page->out);
    pcr_page_note_cut(page, shown, total, "reactions", "reactions.csv");
}

static void write_comparison(const pcr_page *page) {
    const pcrem_table *candidates = page->reduction->tables[PCR_RESULT_CANDIDATES];
    pcrem_buffer *out = page->out;
    pcr_html_caption(
        out,
        "<b>Table 6.</b> The candidates compared. A training agrees if its own ranking "
        "retains the same species at that count; there were %" PRId64 " in all.",
        page->reduction->n_runs);
    pcr_html_headings(out, "Candidate|Retrieved species|~Importance retained, %|"
                           "~Reactions directly closed, %|~Trainings that agree|~PCs|"
                           "~Worst retrieved R²");
    for (int64_t row = 0; row < pcrem_table_row_count(candidates); row++) {
        const double n_direct = pcr_cell_number(candidates, row, "n_directly_closed");
        const double n_reactions = n_direct + pcr_cell_number(candidates, row, "n_ann_closed");
        pcr_html_next_row(out);
        pcr_html_text_cell(out, pcr_cell_text(candidates, row, "name"));
        pcr_html_list_cell(out, pcr_cell_text(candidates, row, "retrieved"));
        pcr_html_fixed_cell(out, 100 * pcr_cell_number(candidates, row, "importance"), 2);
        pcr_html_fixed_cell(out, 100 * n_direct / n_reactions, 0);
        pcr_html_fixed_cell(out, pcr_cell_number(candidates, row, "runs_agreeing"), 0);
        pcr_html_fixed_cell(out, pcr_cell_number(candidates, row, "pcs"), 0);
        pcr_html_fixed_cell(out, pcr_cell_number(candidates, row, "worst_retrieved_r2"), 5);
    }
    pcr_html_table_end(out);
}

pcrem_status pcr_report_candidates(pcr_page *page) {
    if (page->reduction->proposals.count == 0) {
        pcr_buffer_print(page->out, "<p>There are none, since no species can be dropped.</p>\n");
        return PCREM_OK;
    }
    write_species(page);
    write_closure_counts(page);
    if (page->reduction->topology)
        write_reactions(page);
    write_comparison(page);
    return PCREM_OK;
}
