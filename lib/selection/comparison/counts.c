/* The number of species against each method's parameter; for the manifold, its cost against size.
 */
#include "core/text.h"
#include "selection/comparison/parts.h"

#include <stdlib.h>

enum { MOST_SERIES = 16, N_HUES = 8, MOST_DOTS = 12, LEGEND_STEP = 15, LABEL_SIZE = 264 };

typedef struct {
    char label[LABEL_SIZE];
    int64_t first, count;
} series;

typedef struct {
    int64_t n_series, n_left_out, n_points;
    series series[MOST_SERIES];
    double (*points)[2], *x, *y;
} chart;

static series *begin_series(chart *self) {
    if (self->n_series == MOST_SERIES) {
        self->n_left_out++;
        return nullptr;
    }
    self->series[self->n_series].first = self->n_points;
    return &self->series[self->n_series++];
}

static void add_point(chart *self, series *line, double x, double y) {
    if (line && isfinite(x) && isfinite(y)) {
        self->points[self->n_points][0] = x;
        self->points[self->n_points++][1] = y;
        line->count++;
    }
}

/* A series for each variance, or else one for the sweep. */
static void add_sweep(chart *self, const pcr_sweep *sweep, pcr_arena *arena) {
    series *line = nullptr;
    for (int64_t i = 0; i < sweep->n_choices; i++) {
        const double *parameters = sweep->choices[i].parameters,
                     variance = parameters[PCR_VARIANCE];
        const bool by_variance = !isnan(variance);
        if (i == 0 || (by_variance && variance != sweep->choices[i - 1].parameters[PCR_VARIANCE])) {
            line = begin_series(self);
            if (line && by_variance)
                pcr_format(line->label, LABEL_SIZE, "Variance %.8g %%", 100 * variance);
            else if (line)
                pcr_format(line->label, LABEL_SIZE, "%s",
                           pcr_join_names(arena, "", sweep->targets, ' '));
        }
        if (sweep->method != PCR_BY_MANIFOLD)
            add_point(self, line,
                      isnan(parameters[PCR_CUTOFF]) ? parameters[PCR_THRESHOLD]
                                                    : 100 * parameters[PCR_CUTOFF],
                      (double)sweep->choices[i].species.count);
    }
    for (int64_t i = 0; i < sweep->elimination.order.count; i++)
        add_point(self, line, (double)(i + 1), sweep->elimination.costs[i]);
}

static pcrem_status gather(pcr_page *page, pcr_method method, chart *self) {
    const pcrem_selection *selection = page->subject;
    int64_t most = 1;
    for (int64_t i = 0; i < selection->n_sweeps; i++)
        most += selection->sweeps[i].n_choices + selection->sweeps[i].elimination.order.count;
    self->points = pcr_arena_take(&page->arena, most, sizeof *self->points);
    self->x = PCR_TAKE(&page->arena, double, most);
    self->y = PCR_TAKE(&page->arena, double, most);
    PCR_TRY(pcr_arena_check(&page->arena));
    for (int64_t i = 0; i < selection->n_sweeps; i++)
        if (selection->sweeps[i].method == method)
            add_sweep(self, &selection->sweeps[i], &page->arena);
    for (const series *line = self->series; line < self->series + self->n_series; line++)
        qsort(self->points + line->first, (size_t)line->count, sizeof *self->points,
              pcr_compare_doubles);
    for (int64_t i = 0; i < self->n_points; i++) {
        self->x[i] = self->points[i][0];
        self->y[i] = self->points[i][1];
    }
    return pcr_arena_check(&page->arena);
}

/* Lines often coincide, so every other one is dashed. */
static void draw_series(pcrem_buffer *out, const pcr_plot *plot, const chart *self, int64_t index) {
    const series *line = &self->series[index];
    const double *x = self->x + line->first, *y = self->y + line->first;
    const double left = plot->box.left;
    const double level = plot->box.top + plot->box.height + 46 + (double)(index * LEGEND_STEP);
    pcr_buffer_print(out, "<g class='series s%" PRId64 "%s'>", index % N_HUES,
                     index % 2 ? " dashed" : "");
    pcr_plot_line(out, plot, "line bold", line->count, x, y);
    if (line->count <= MOST_DOTS)
        pcr_plot_dots(out, plot, "dots", line->count, x, y);
    if (*line->label) {
        pcr_svg_line(out, "line bold", left, level, left + 26, level);
        pcr_svg_label(out, "start", left + 34, level, "%s", line->label);
    }
    pcr_buffer_print(out, "</g>");
}

static void draw(pcrem_buffer *out, pcr_method method, const chart *self) {
    static const char *const x_names[PCR_N_METHODS] = {"Cut-off, %",
                                                       "Threshold ε",
                                                       "Threshold ε",
                                                       "Threshold ε",
                                                       "Threshold α",
                                                       "Variables",
                                                       "Share of the importance, %"};
    const char *title = pcr_method_names[method].title;
    const bool by_cost = method == PCR_BY_MANIFOLD;
    /* The spare point, 0, starts the axis of counts there. */
    pcr_plot plot = {{56, 22, 440, 220},
                     pcr_axis_over(method == PCR_BY_DRGEP ? PCR_AXIS_LOG : PCR_AXIS_LINEAR, self->x,
                                   self->n_points),
                     pcr_axis_over(PCR_AXIS_LINEAR, self->y, self->n_points + !by_cost)};
    plot.y.high += 0.05 * (plot.y.high - plot.y.low);
    pcr_svg_begin(out, 516, (double)(290 + self->n_series * LEGEND_STEP), title);
    pcr_svg_label(out, "title start", plot.box.left, 10, "%s", title);
    pcr_plot_frame(out, &plot, x_names[method], by_cost ? "Cost" : "Species");
    for (int64_t i = 0; i < self->n_series; i++)
        draw_series(out, &plot, self, i);
    pcr_svg_end(out);
}

pcrem_status pcr_compare_counts(pcr_page *page) {
    int64_t n_shown = 0, n_left_out = 0;
    for (pcr_method method = 0; method < PCR_N_METHODS; method++) {
        chart drawn = {};
        PCR_TRY(gather(page, method, &drawn));
        if (drawn.n_points < 2)
            continue;
        if (n_shown == 0)
            pcr_figure_begin(page);
        draw(page->out, method, &drawn);
        n_shown += drawn.n_series;
        n_left_out += drawn.n_left_out;
    }
    if (n_shown == 0) {
        pcr_buffer_print(page->out, "<p class='aside'>No parameter was swept.</p>\n");
        return PCREM_OK;
    }
    pcr_figure_end(page, "How each method's selection changes with its parameter, with a line for "
                         "each variance or set of targets.");
    pcr_page_note_cut(page, n_shown, n_shown + n_left_out, "lines", "selection.csv");
    return PCREM_OK;
}
