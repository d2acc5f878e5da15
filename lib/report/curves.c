/* The training curves. */
#include "report/page.h"
#include "report/targets.h"

enum { MOST_CURVES = 30, MOST_POINTS = 100 };

typedef struct {
    int64_t counts[MOST_CURVES];
    double steps[MOST_CURVES][MOST_POINTS];
    double losses[2][MOST_CURVES][MOST_POINTS]; /* training, then validation */
} curves;

/* Take every check of a target's network, or an even choice of them that ends with the last. There
 * are none for a target that is constant, or that shares the network of an earlier one. */
static void gather(const pcrem_table *history, const char *target, int64_t *rows, curves *into,
                   int64_t curve) {
    const int64_t column = pcrem_table_find_column(history, "target");
    const int64_t n_rows = pcrem_table_row_count(history);
    int64_t total = 0;
    for (int64_t row = 0; row < n_rows; row++)
        if (strcmp(pcrem_table_text(history, row, column), target) == 0)
            rows[total++] = row;
    const int64_t count = into->counts[curve] = pcr_min(total, MOST_POINTS);
    for (int64_t i = 0; i < count; i++) {
        const int64_t row = rows[(i + 1) * total / count - 1];
        into->steps[curve][i] = pcr_cell_number(history, row, "step");
        into->losses[0][curve][i] = pcr_cell_number(history, row, "training");
        into->losses[1][curve][i] = pcr_cell_number(history, row, "validation");
    }
}

static void draw(const pcr_page *page, const pcr_shown *shown, const curves *drawn,
                 const char *title) {
    const int64_t n_points = (int64_t)MOST_CURVES * MOST_POINTS;
    const pcr_plot plot = {
        {56, 22, 440, 240},
        pcr_axis_over(PCR_AXIS_LINEAR, (const double *)drawn->steps, n_points),
        pcr_axis_over(PCR_AXIS_LOG, (const double *)drawn->losses, 2 * n_points)};
    pcrem_buffer *out = page->out;
    pcr_svg_begin(out, 516, 300, title);
    pcr_svg_label(out, "title start", plot.box.left, 10, "%s", title);
    pcr_plot_frame(out, &plot, "Step", "Loss");
    for (int part = 0; part < 2; part++) {
        for (int64_t i = 0; i < shown->count; i++) {
            pcr_buffer_print(out, "<g><title>");
            pcr_html_text(out, page->reduction->ensemble->names.items[shown->targets[i]]);
            pcr_buffer_print(out, "</title>");
            pcr_plot_line(out, &plot, part == 0 ? "line pale" : "line", drawn->counts[i],
                          drawn->steps[i], drawn->losses[part][i]);
            pcr_buffer_print(out, "</g>");
        }
    }
    pcr_svg_end(out);
}

pcrem_status pcr_report_curves(pcr_page *page) {
    static const char *const titles[PCR_N_GROUPS] = {"Scalars", "Other targets"};
    const pcrem_table *history = page->reduction->tables[PCR_RESULT_HISTORY];
    const pcr_names names = page->reduction->ensemble->names;
    curves *drawn = PCR_TAKE(&page->arena, curves, PCR_N_GROUPS);
    int64_t *rows = PCR_TAKE(&page->arena, int64_t, pcrem_table_row_count(history));
    PCR_TRY(pcr_arena_check(&page->arena));
    int64_t n_shown = 0;
    pcr_figure_begin(page);
    for (pcr_group group = 0; group < PCR_N_GROUPS; group++) {
        const pcr_shown shown = pcr_choose_targets(page->reduction, group, MOST_CURVES);
        for (int64_t i = 0; i < shown.count; i++)
            gather(history, names.items[shown.targets[i]], rows, &drawn[group], i);
        if (shown.count > 0)
            draw(page, &shown, &drawn[group], titles[group]);
        n_shown += shown.count;
    }
    pcr_figure_end(page, "Each network's loss on the validation rows (dark) and the training rows "
                         "(pale). Point at a curve for its name.");
    pcr_page_note_cut(page, n_shown, names.count, PCR_SHOWN_TARGETS, "history.csv");
    return PCREM_OK;
}
