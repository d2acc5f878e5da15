/* The first and last sections: what came out, and what was asked for. */
#include "report/page.h"

enum { MOST_CANDIDATES = 12 };

static void write_tiles(const pcr_page *page) {
    const pcrem_reduction *reduction = page->reduction;
    const pcrem_pca *pca = reduction->pca;
    const pcrem_table *accuracy = reduction->tables[PCR_RESULT_ACCURACY];
    pcrem_buffer *out = page->out;
    pcr_buffer_print(out,
                     "<div class='tiles'><div><b>%" PRId64 "</b> rows of data</div>\n"
                     "<div><b>%" PRId64 " → %" PRId64
                     "</b> variables to principal components</div>\n"
                     "<div><b>%.3f %%</b> of the variance kept</div>\n<div><b>",
                     reduction->ensemble->n_rows, pca->variables.count, pca->n_pcs,
                     100 * pcr_cell_number(reduction->tables[PCR_RESULT_VARIANCE], pca->n_pcs - 1,
                                           "cumulative"));
    pcr_html_number(out, pcr_cell_number(accuracy, 0, "worst_r2"), 5);
    pcr_buffer_print(out, "</b> worst R² in the state, for ");
    pcr_html_text(out, pcr_cell_text(accuracy, 0, "worst_target"));
    pcr_buffer_print(out, "</div></div>\n");
}

static void write_accuracy(pcrem_buffer *out, const pcrem_table *accuracy, pcr_split split) {
    pcr_html_caption(out,
                     "<b>Accuracy</b> on %s (%.3g %%), which training never saw. Hot rows are over "
                     "200 K above the least temperature.",
                     pcr_split_description(split), 100 * split.test_share);
    pcr_html_headings(out, "Kind|~Targets|~Median R²|~Worst R²|Worst target|"
                           "~Median relative L1 error, hot rows");
    for (int64_t row = 0; row < pcrem_table_row_count(accuracy); row++) {
        pcr_html_next_row(out);
        pcr_html_text_cell(out, pcr_cell_text(accuracy, row, "kind"));
        pcr_html_fixed_cell(out, pcr_cell_number(accuracy, row, "targets"), 0);
        pcr_html_fixed_cell(out, pcr_cell_number(accuracy, row, "median_r2"), 5);
        pcr_html_fixed_cell(out, pcr_cell_number(accuracy, row, "worst_r2"), 5);
        pcr_html_text_cell(out, pcr_cell_text(accuracy, row, "worst_target"));
        pcr_html_fixed_cell(out, pcr_cell_number(accuracy, row, "median_hot_l1"), 5);
    }
    pcr_html_table_end(out);
}

static void write_candidates(pcr_page *page, const pcrem_table *candidates) {
    pcrem_buffer *out = page->out;
    const int64_t total = pcrem_table_row_count(candidates),
                  shown = pcr_min(total, MOST_CANDIDATES);
    if (total == 0)
        return;
    pcr_html_caption(out, "<b>Candidates</b>, and the species that each retrieves from networks in "
                          "place of transporting them.");
    pcr_html_headings(out, "Candidate|Retrieved species|~Worst R² among them");
    for (int64_t row = 0; row < shown; row++) {
        pcr_html_next_row(out);
        pcr_html_text_cell(out, pcr_cell_text(candidates, row, "name"));
        pcr_html_list_cell(out, pcr_cell_text(candidates, row, "retrieved"));
        pcr_html_fixed_cell(out, pcr_cell_number(candidates, row, "worst_retrieved_r2"), 5);
    }
    pcr_html_table_end(out);
    pcr_page_note_cut(page, shown, total, "candidates", "candidates.csv");
}

pcrem_status pcr_report_summary(pcr_page *page) {
    const pcrem_reduction *reduction = page->reduction;
    write_tiles(page);
    pcr_page_notes(page->out, reduction->tables[PCR_RESULT_NOTES]);
    write_accuracy(page->out, reduction->tables[PCR_RESULT_ACCURACY], reduction->ensemble->split);
    write_candidates(page, reduction->tables[PCR_RESULT_CANDIDATES]);
    return PCREM_OK;
}

pcrem_status pcr_report_settings(pcr_page *page) {
    const pcrem_options *options = page->reduction->options;
    pcrem_table *described;
    PCR_TRY(pcrem_options_describe(&described));
    pcr_html_caption(page->out, "Options that are not listed had their defaults.");
    pcr_html_headings(page->out, "Option|Value|Meaning");
    for (pcr_option option = 0; option < PCR_N_OPTIONS; option++) {
        /* These two change no result, so they do not change the page either. */
        const bool is_set = pcr_option_is_set(options, option) && option != PCR_OPTION_THREADS &&
                            option != PCR_OPTION_PROGRESS_INTERVAL;
        if (!is_set && option != PCR_OPTION_SEED)
            continue;
        pcr_html_next_row(page->out);
        pcr_html_text_cell(page->out, pcr_cell_text(described, option, "key"));
        pcr_html_text_cell(page->out, pcr_option_text(options, option));
        pcr_html_text_cell(page->out, pcr_cell_text(described, option, "help"));
    }
    pcr_html_table_end(page->out);
    pcr_release(described);
    return PCREM_OK;
}
