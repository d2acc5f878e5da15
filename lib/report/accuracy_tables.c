/* The errors of the full model, and of the species that the candidates retrieve. */
#include "report/page.h"
#include "report/targets.h"

enum { MOST_RETRIEVED = 200 };

static const char fit_headings[] = "~RMSE|~NRMSE|~MAE|~R²|~Max AE|~R², hot|~Relative L1, hot";

static void write_fit(pcrem_buffer *out, const pcrem_table *metrics, pcr_target_fit fit) {
    pcr_html_number_cell(out, pcr_cell_number(metrics, fit.row, "rmse"), 3);
    pcr_html_number_cell(out, pcr_cell_number(metrics, fit.row, "nrmse"), 3);
    pcr_html_number_cell(out, pcr_cell_number(metrics, fit.row, "mae"), 3);
    pcr_html_fixed_cell(out, fit.r2, 5);
    pcr_html_number_cell(out, pcr_cell_number(metrics, fit.row, "max_ae"), 3);
    pcr_html_fixed_cell(out, fit.hot_r2, 5);
    pcr_html_fixed_cell(out, fit.hot_l1, 5);
}

pcrem_status pcr_report_metrics(pcr_page *page) {
    static const char *const captions[PCR_N_GROUPS] = {
        "<b>Table 1.</b> Errors of the reconstructed scalars on held-out rows, with each scaled to "
        "[−1, 1]. Unburnt gas flatters them, so the last two columns count hot rows alone. The "
        "relative L1 error is Σ|error| / Σ|value| in physical units.",
        "<b>Table 1, continued.</b> The same for the other targets."};
    const pcrem_reduction *reduction = page->reduction;
    for (pcr_group group = 0; group < PCR_N_GROUPS; group++) {
        const pcr_shown shown = pcr_choose_targets(reduction, group, PCR_MAX_SHOWN);
        if (shown.count == 0)
            continue;
        pcr_html_caption(page->out, "%s", captions[group]);
        pcr_html_headings(page->out, "Target");
        pcr_html_headings(page->out, fit_headings);
        for (int64_t i = 0; i < shown.count; i++) {
            pcr_html_next_row(page->out);
            pcr_html_text_cell(page->out, reduction->ensemble->names.items[shown.targets[i]]);
            write_fit(page->out, reduction->tables[PCR_RESULT_METRICS],
                      reduction->fits[shown.targets[i]]);
        }
        pcr_html_table_end(page->out);
        pcr_page_note_cut(page, shown.count, shown.n_in_group, PCR_SHOWN_TARGETS, "metrics.csv");
    }
    return PCREM_OK;
}

pcrem_status pcr_report_retrieval(pcr_page *page) {
    const pcr_proposals *proposals = &page->reduction->proposals;
    if (proposals->count == 0 || !proposals->items[0].ensemble)
        return PCREM_OK;
    pcr_html_caption(
        page->out, "<b>Table 7.</b> Errors of the retrieved species, as in Table 1. Each candidate "
                   "was refitted on its retained variables alone, so these are the true cost of "
                   "not transporting them.");
    pcr_html_headings(page->out, "Candidate|Species");
    pcr_html_headings(page->out, fit_headings);
    int64_t total = 0;
    for (int64_t k = 0; k < proposals->count; k++) {
        const pcr_proposal *proposal = &proposals->items[k];
        const pcrem_ensemble *ensemble = proposal->ensemble;
        for (int64_t i = 0; i < ensemble->names.count; i++) {
            if (ensemble->targets[i].kind != PCR_TARGET_RETRIEVED || total++ >= MOST_RETRIEVED)
                continue;
            pcr_html_next_row(page->out);
            pcr_html_text_cell(page->out, proposal->name);
            pcr_html_text_cell(page->out, ensemble->names.items[i]);
            write_fit(page->out, proposal->metrics, proposal->fits[i]);
        }
    }
    pcr_html_table_end(page->out);
    pcr_page_note_cut(page, MOST_RETRIEVED, total, "rows", "retrieval.csv");
    return PCREM_OK;
}
