/* Where the errors are: reference, reconstruction and error over a plane, or along a line. */
#include "report/image.h"
#include "report/raster.h"
#include "report/sample.h"
#include "report/targets.h"

enum { N_FIELDS = 6, FEWEST_ROWS = 8, PANEL_WIDTH = 346, MAP_SIZE = 276 };

typedef struct {
    const pcr_slice *slice;
    int64_t n_rows;
    double *coordinates[2];
    pcr_raster raster;
    double *errors;
    uint8_t *levels;
} canvas;

static void add_field(int64_t *fields, int64_t *count, int64_t target) {
    for (int64_t i = 0; i < *count; i++)
        if (fields[i] == target)
            return;
    if (target >= 0 && *count < N_FIELDS)
        fields[(*count)++] = target;
}

/* Temperature, the scalar that is fitted worst, and the most important of the rest. */
static int64_t choose_fields(const pcrem_reduction *reduction, int64_t fields[N_FIELDS]) {
    const pcr_names names = reduction->ensemble->names;
    const pcrem_table *ranking = reduction->tables[PCR_RESULT_RANKING];
    int64_t count = 0;
    add_field(fields, &count, pcr_reduction_temperature(reduction));
    add_field(fields, &count, pcr_choose_targets(reduction, PCR_GROUP_SCALARS, 1).targets[0]);
    for (int64_t rank = 0; rank < pcrem_table_row_count(ranking) && count < N_FIELDS; rank++)
        add_field(fields, &count,
                  pcr_names_find_exact(names, pcr_cell_text(ranking, rank, "variable")));
    return count;
}

static void begin_panel(pcrem_buffer *out, double height, const char *name, const char *what) {
    pcr_svg_begin(out, PANEL_WIDTH, height, name);
    pcr_svg_name(out, "title start", 56, 9, name);
    pcr_svg_label(out, "end", 56 + MAP_SIZE, 9, "%s", what);
}

static pcrem_status draw_map(pcrem_buffer *out, const canvas *on, const char *name,
                             const char *what, const double *values, pcr_axis colors,
                             pcr_ramp ramp) {
    const pcr_raster *raster = &on->raster;
    for (int64_t at = 0; at < raster->width * raster->height; at++)
        on->levels[at] = (uint8_t)lround(255 * pcr_axis_share(colors, values[raster->points[at]]));
    /* True to shape, unless that would leave a sliver. */
    const double shape = (raster->y.high - raster->y.low) / (raster->x.high - raster->x.low);
    const double height = MAP_SIZE * fmin(fmax(shape, 0.3), 1.4);
    const double width = fmin(fmax(height / shape, 0.4 * MAP_SIZE), MAP_SIZE);
    const pcr_plot plot = {{56, 20, width, height}, raster->x, raster->y};
    begin_panel(out, height + 88, name, what);
    pcr_plot_frame(out, &plot, on->slice->axes[0], on->slice->axes[1]);
    PCR_TRY(pcr_svg_image(out, plot.box, ramp, raster->width, raster->height, on->levels));
    pcr_svg_color_bar(out, ramp, (pcr_box){56, height + 56, MAP_SIZE, 8}, colors.low, colors.high);
    pcr_svg_end(out);
    return PCREM_OK;
}

static pcr_axis error_axis(const canvas *on) {
    pcr_axis axis = pcr_axis_over(PCR_AXIS_LINEAR, on->errors, on->n_rows);
    axis.low = 0;
    return axis;
}

static pcrem_status draw_maps(pcrem_buffer *out, const canvas *on, const char *name,
                              const double *pair) {
    const pcr_axis colors = pcr_axis_over(PCR_AXIS_LINEAR, pair, 2 * on->n_rows);
    PCR_TRY(draw_map(out, on, name, "reference", pair, colors, PCR_RAMP_FLAME));
    PCR_TRY(draw_map(out, on, name, "reconstruction", pair + on->n_rows, colors, PCR_RAMP_FLAME));
    return draw_map(out, on, name, "absolute error", on->errors, error_axis(on), PCR_RAMP_BLUES);
}

static void draw_profile(pcrem_buffer *out, const canvas *on, const char *name,
                         const double *pair) {
    const double *x = on->coordinates[0];
    pcr_plot plot = {{56, 20, MAP_SIZE, 170},
                     pcr_axis_over(PCR_AXIS_LINEAR, x, on->n_rows),
                     pcr_axis_over(PCR_AXIS_LINEAR, pair, 2 * on->n_rows)};
    begin_panel(out, 350, name, "reference and reconstruction");
    pcr_plot_frame(out, &plot, nullptr, "");
    pcr_plot_dots(out, &plot, "dots wide", on->n_rows, x, pair);
    pcr_plot_dots(out, &plot, "dots", on->n_rows, x, pair + on->n_rows);
    plot.box = (pcr_box){56, 214, MAP_SIZE, 96};
    plot.y = error_axis(on);
    pcr_svg_label(out, "end", 56 + MAP_SIZE, 204, "absolute error");
    pcr_plot_frame(out, &plot, on->slice->axes[0], "");
    pcr_plot_dots(out, &plot, "dots", on->n_rows, x, on->errors);
    pcr_svg_end(out);
}

static pcrem_status prepare(pcr_page *page, canvas *on) {
    for (int i = 0; i < on->slice->n_axes; i++)
        PCR_TRY(
            pcr_read_column(page, on->slice->share.rows, on->slice->axes[i], &on->coordinates[i]));
    if (on->slice->n_axes == 2)
        PCR_TRY(pcr_rasterize(on->n_rows, on->coordinates[0], on->coordinates[1], &page->arena,
                              &on->raster));
    on->errors = PCR_TAKE(&page->arena, double, on->n_rows);
    on->levels = PCR_TAKE(&page->arena, uint8_t, on->raster.width * on->raster.height);
    return pcr_arena_check(&page->arena);
}

pcrem_status pcr_report_maps(pcr_page *page) {
    const pcr_slice *slice = &page->reduction->slice;
    canvas on = {.slice = slice, .n_rows = slice->share.total};
    if (slice->n_axes == 0 || on.n_rows < FEWEST_ROWS) {
        pcr_buffer_print(page->out,
                         "<p>There are none: maps need at least %d rows of one time, with "
                         "a column x, y or z that varies among them.</p>\n",
                         FEWEST_ROWS);
        return PCREM_OK;
    }
    int64_t fields[N_FIELDS];
    const int64_t n_fields = choose_fields(page->reduction, fields);
    double *pair;
    PCR_TRY(prepare(page, &on));
    PCR_TRY(pcr_compare_targets(page, slice->share.rows, n_fields, fields, &pair));
    pcr_figure_begin(page);
    for (int64_t k = 0; k < n_fields; k++, pair += 2 * on.n_rows) {
        const char *name = page->reduction->ensemble->names.items[fields[k]];
        for (int64_t i = 0; i < on.n_rows; i++)
            on.errors[i] = fabs(pair[on.n_rows + i] - pair[i]);
        if (slice->n_axes == 1)
            draw_profile(page->out, &on, name, pair);
        else
            PCR_TRY(draw_maps(page->out, &on, name, pair));
    }
    pcr_figure_end(page,
                   "Temperature, the scalar that is fitted worst and the most important of the "
                   "rest%s, from %" PRId64 " rows whether held out or not. %s",
                   slice->where, on.n_rows,
                   slice->n_axes == 1 ? "The reference is pale and the reconstruction dark."
                                      : "Each pixel shows the nearest row, and each error has its "
                                        "own scale.");
    return PCREM_OK;
}
