/* Predicted against reference values, on held-out rows. */
#include "report/sample.h"
#include "report/targets.h"

enum { MOST_PER_GROUP = 20 };

static void draw_panel(const pcr_page *page, int64_t target, int64_t n_rows, const double *pair) {
    const pcrem_ensemble *ensemble = page->reduction->ensemble;
    const bool is_source = ensemble->targets[target].kind == PCR_TARGET_SOURCE;
    const pcr_axis axis =
        pcr_axis_over(is_source ? PCR_AXIS_ASINH : PCR_AXIS_LINEAR, pair, 2 * n_rows);
    const pcr_plot plot = {{42, 20, 154, 154}, axis, axis};
    const pcr_box box = plot.box;
    const double r2 = page->reduction->fits[target].r2;
    pcrem_buffer *out = page->out;
    pcr_svg_begin(out, 207, 194, ensemble->names.items[target]);
    pcr_svg_name(out, "title start", box.left, 9, ensemble->names.items[target]);
    pcr_plot_frame(out, &plot, "", "");
    if (!isnan(r2))
        pcr_svg_label(out, "tick start", box.left + 5, box.top + 10,
                      r2 > -100 ? "R² %.4f" : "R² %.2g", r2);
    pcr_plot_dots(out, &plot, "dots", n_rows, pair, pair + n_rows);
    pcr_svg_line(out, "guide", box.left, box.top + box.height, box.left + box.width, box.top);
    pcr_svg_end(out);
}

pcrem_status pcr_report_parity(pcr_page *page) {
    static const char *const captions[PCR_N_GROUPS] = {
        "The scalars", "The other targets, with sources on an asinh scale"};
    const pcrem_dataset *rows = page->reduction->held_out;
    const int64_t n_rows = pcrem_dataset_row_count(rows);
    pcr_shown shown[PCR_N_GROUPS];
    int64_t targets[PCR_N_GROUPS * MOST_PER_GROUP], n_targets = 0;
    for (pcr_group group = 0; group < PCR_N_GROUPS; group++) {
        shown[group] = pcr_choose_targets(page->reduction, group, MOST_PER_GROUP);
        for (int64_t i = 0; i < shown[group].count; i++)
            targets[n_targets++] = shown[group].targets[i];
    }
    double *pair;
    PCR_TRY(pcr_compare_targets(page, rows, n_targets, targets, &pair));
    for (pcr_group group = 0; group < PCR_N_GROUPS && shown[group].count > 0; group++) {
        pcr_figure_begin(page);
        for (int64_t i = 0; i < shown[group].count; i++, pair += 2 * n_rows)
            draw_panel(page, shown[group].targets[i], n_rows, pair);
        pcr_figure_end(page,
                       "%s: reconstruction (up) against reference (across) in physical units, for "
                       "%" PRId64 " held-out rows. R² is that of Table 1.",
                       captions[group], n_rows);
        pcr_page_note_cut(page, shown[group].count, shown[group].n_in_group, PCR_SHOWN_TARGETS,
                          "metrics.csv");
    }
    return PCREM_OK;
}
