/* The ranking and its stability, as bars and as a table. */
#include "report/page.h"

enum { MOST_BARS = 60, MOST_ROWS = 600, BAR_PITCH = 20 };

/* Less important variables are drawn as if they were this important. */
constexpr double least_importance = 1e-8;

static bool is_ever_retrieved(const pcr_proposals *proposals, int64_t rank) {
    for (int64_t k = 0; k < proposals->count; k++)
        if (pcr_proposal_retrieves(&proposals->items[k], rank))
            return true;
    return false;
}

static void draw_bar(const pcr_page *page, const pcr_plot *plot, int64_t rank, double y) {
    const pcrem_table *ranking = page->reduction->tables[PCR_RESULT_RANKING];
    const pcr_box box = plot->box;
    const double end = pcr_plot_x(plot, pcr_cell_number(ranking, rank, "importance"));
    pcr_svg_name(page->out, "end", box.left - 6, y, pcr_cell_text(ranking, rank, "variable"));
    pcr_svg_box(page->out,
                is_ever_retrieved(&page->reduction->proposals, rank) ? "bar orange" : "bar pale",
                (pcr_box){box.left, y - 7, end - box.left, 14});
    if (page->reduction->n_runs == 1)
        return;
    const double low = pcr_plot_x(plot, pcr_cell_number(ranking, rank, "importance_min"));
    const double high = pcr_plot_x(plot, pcr_cell_number(ranking, rank, "importance_max"));
    pcr_buffer_print(page->out, "<path class='whisker' d='M%.1f %.1fv8m0-4H%.1fm0-4v8'/>", low,
                     y - 4, high);
    const double best = pcr_cell_number(ranking, rank, "best_rank");
    const double worst = pcr_cell_number(ranking, rank, "worst_rank");
    const double right = box.left + box.width + 10;
    if (best == worst)
        pcr_svg_label(page->out, "start", right, y, "rank %.0f", best);
    else
        pcr_svg_label(page->out, "start", right, y, "rank %.0f to %.0f", best, worst);
}

static void draw_bars(pcr_page *page) {
    const pcrem_table *ranking = page->reduction->tables[PCR_RESULT_RANKING];
    const int64_t total = pcrem_table_row_count(ranking), shown = pcr_min(total, MOST_BARS);
    const double ends[] = {
        fmax(0.8 * pcr_cell_number(ranking, shown - 1, "importance_min"), least_importance),
        pcr_cell_number(ranking, 0, "importance_max")};
    const pcr_plot plot = {.box = {104, 4, 820, (double)(BAR_PITCH * shown + 4)},
                           .x = pcr_axis_over(PCR_AXIS_LOG, ends, 2)};
    pcr_figure_begin(page);
    pcr_svg_begin(page->out, 1032, plot.box.height + 42, "Ranking");
    pcr_plot_frame(page->out, &plot, "Importance", nullptr);
    for (int64_t rank = 0; rank < shown; rank++)
        draw_bar(page, &plot, rank, plot.box.top + 2 + BAR_PITCH * ((double)rank + 0.5));
    pcr_svg_end(page->out);
    pcr_figure_end(
        page,
        "Importance: the root sum of squares of a variable's sensitivities, as a share of "
        "the total. Orange species are retrieved in at least one candidate.%s",
        page->reduction->n_runs > 1 ? " Whiskers and ranks span the trainings with different seeds."
                                    : "");
    pcr_page_note_cut(page, shown, total, "variables, the most important", "ranking.csv");
}

static void tabulate(pcr_page *page) {
    const pcrem_table *ranking = page->reduction->tables[PCR_RESULT_RANKING];
    const int64_t total = pcrem_table_row_count(ranking), shown = pcr_min(total, MOST_ROWS);
    const bool was_repeated = page->reduction->n_runs > 1;
    pcrem_buffer *out = page->out;
    pcr_html_caption(out, "<b>Table 3.</b> The ranking%s.",
                     was_repeated ? ", and the best and worst rank in any training" : "");
    pcr_html_headings(out, "Variable|~Rank|~Importance, %|~Cumulative, %");
    pcr_html_headings(out, was_repeated ? "~Best rank|~Worst rank" : "");
    for (int64_t rank = 0; rank < shown; rank++) {
        pcr_html_next_row(out);
        pcr_html_text_cell(out, pcr_cell_text(ranking, rank, "variable"));
        pcr_html_fixed_cell(out, (double)rank + 1, 0);
        pcr_html_fixed_cell(out, 100 * pcr_cell_number(ranking, rank, "importance"), 3);
        pcr_html_fixed_cell(out, 100 * pcr_cell_number(ranking, rank, "cumulative"), 3);
        if (was_repeated) {
            pcr_html_fixed_cell(out, pcr_cell_number(ranking, rank, "best_rank"), 0);
            pcr_html_fixed_cell(out, pcr_cell_number(ranking, rank, "worst_rank"), 0);
        }
    }
    pcr_html_table_end(out);
    pcr_page_note_cut(page, shown, total, "variables, the most important", "ranking.csv");
}

pcrem_status pcr_report_ranking(pcr_page *page) {
    draw_bars(page);
    tabulate(page);
    return PCREM_OK;
}
