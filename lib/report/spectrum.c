/* The variance of each principal component, and its running sum. */
#include "report/page.h"

enum { MOST_PCS = 80 };

/* Below this, an eigenvalue is rounding error. */
constexpr double least_share = 1e-12;

static pcr_plot begin_panel(pcrem_buffer *out, int64_t n_shown, pcr_axis y, const char *y_name) {
    const pcr_plot plot = {{56, 10, 440, 220}, {PCR_AXIS_LINEAR, 0.4, (double)n_shown + 0.6, 1}, y};
    pcr_svg_begin(out, 516, 268, y_name);
    pcr_plot_frame(out, &plot, nullptr, y_name);
    const int64_t step = n_shown <= 20 ? 1 : 5;
    for (int64_t pc = step; pc <= n_shown; pc += step)
        pcr_svg_number(out, "tick", pcr_plot_x(&plot, (double)pc), 240, (double)pc, 3);
    pcr_svg_label(out, "middle", pcr_plot_x(&plot, (double)(n_shown + 1) / 2), 256,
                  "Principal component");
    return plot;
}

static void draw_shares(pcrem_buffer *out, int64_t n_shown, int64_t n_kept, const double *shares) {
    const pcr_plot plot = begin_panel(out, n_shown, pcr_axis_over(PCR_AXIS_LOG, shares, n_shown),
                                      "Share of variance");
    for (int64_t i = 0; i < n_shown; i++) {
        const double left = pcr_plot_x(&plot, (double)i + 0.6), top = pcr_plot_y(&plot, shares[i]);
        pcr_svg_box(out, i < n_kept ? "bar" : "bar pale",
                    (pcr_box){left, top, pcr_plot_x(&plot, (double)i + 1.4) - left,
                              plot.box.top + plot.box.height - top});
    }
    pcr_svg_end(out);
}

static void draw_sums(pcrem_buffer *out, int64_t n_shown, int64_t n_kept, const double *pcs,
                      const double *percents) {
    const pcr_axis y = {PCR_AXIS_LINEAR, 10 * floor(percents[0] / 10 - 0.1), 101, 1};
    const pcr_plot plot = begin_panel(out, n_shown, y, "Cumulative variance, %");
    const double x = pcr_plot_x(&plot, (double)n_kept);
    if (n_kept <= n_shown)
        pcr_svg_line(out, "guide", x, plot.box.top, x, plot.box.top + plot.box.height);
    pcr_plot_line(out, &plot, "line bold", n_shown, pcs, percents);
    for (int64_t i = 0; i < n_shown; i++)
        pcr_buffer_print(out, "<circle class='bar' cx='%.1f' cy='%.1f' r='3'/>",
                         pcr_plot_x(&plot, pcs[i]), pcr_plot_y(&plot, percents[i]));
    pcr_svg_end(out);
}

pcrem_status pcr_report_spectrum(pcr_page *page) {
    const pcrem_table *variance = page->reduction->tables[PCR_RESULT_VARIANCE];
    const int64_t total = pcrem_table_row_count(variance), n_shown = pcr_min(total, MOST_PCS);
    const int64_t n_kept = page->reduction->pca->n_pcs;
    double pcs[MOST_PCS] = {}, shares[MOST_PCS] = {}, percents[MOST_PCS] = {};
    const double sum =
        pcr_cell_number(variance, 0, "eigenvalue") / pcr_cell_number(variance, 0, "cumulative");
    for (int64_t i = 0; i < n_shown; i++) {
        pcs[i] = (double)i + 1;
        shares[i] = fmax(pcr_cell_number(variance, i, "eigenvalue") / sum, least_share);
        percents[i] = 100 * pcr_cell_number(variance, i, "cumulative");
    }
    pcr_figure_begin(page);
    draw_shares(page->out, n_shown, n_kept, shares);
    draw_sums(page->out, n_shown, n_kept, pcs, percents);
    pcr_figure_end(page,
                   "Variance spectrum. The first %" PRId64 " components, in dark blue, are kept.",
                   n_kept);
    pcr_page_note_cut(page, n_shown, total, "components", "variance.csv");
    return PCREM_OK;
}
