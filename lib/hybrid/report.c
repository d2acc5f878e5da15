/* The hybrid runs against the detailed ones, as in the paper's Figure 9. */
#include "hybrid/ignition.h"
#include "report/page.h"

enum { MOST_TRACKED_PANELS = 30, FOUNDATION_PANELS = 8, MOST_TABLE_ROWS = 50 };

static void write_case(pcrem_buffer *out, const pcrem_table *cases, int64_t row) {
    static const char *const columns[] = {
        "T0",    "p",           "phi",     "first_delay",  "first_delay_error",
        "delay", "delay_error", "T_final", "T_final_error"};
    pcr_html_next_row(out);
    for (int64_t i = 0; i < PCR_COUNT(columns); i++) {
        const double value = pcr_cell_number(cases, row, columns[i]);
        if (strstr(columns[i], "_error"))
            pcr_html_fixed_cell(out, 100 * value, 2);
        else if (value >= 100)
            pcr_html_fixed_cell(out, value, 0);
        else
            pcr_html_number_cell(out, value, 4);
    }
}

static pcrem_status write_delays(pcr_page *page) {
    pcrem_table *cases = nullptr;
    PCR_TRY(pcrem_ignition_cases(page->subject, &cases));
    const int64_t count = pcrem_table_row_count(cases), shown = pcr_min(count, MOST_TABLE_ROWS);
    pcr_html_caption(page->out, "The hybrid model, and its errors against the detailed mechanism.");
    pcr_html_headings(page->out, "~T0 (K)|~p (Pa)|~phi|~First delay (s)|~Error (%)|~Delay (s)|"
                                 "~Error (%)|~Final T (K)|~Error (%)");
    for (int64_t row = 0; row < shown; row++)
        write_case(page->out, cases, row);
    pcr_html_table_end(page->out);
    pcr_page_note_cut(page, shown, count, "cases", "cases.csv");
    pcr_release(cases);
    return PCREM_OK;
}

/* The columns of a run's rows, within a window of time. */
typedef struct {
    int64_t count, stride;
    double *values;
} curves;

static const double *column_of(const curves *run, int64_t column) {
    return run->values + column * run->stride;
}

static void add_row(curves *run, int64_t width, const double *row, pcr_axis window) {
    if (row[PCR_RUN_TIME] < window.low || row[PCR_RUN_TIME] > window.high)
        return;
    for (int64_t k = 0; k < width; k++)
        run->values[k * run->stride + run->count] = row[k];
    run->count++;
}

/* From a little before the first kelvin of heating to a little after ignition. */
static pcr_axis choose_window(const pcrem_ignition *ignition, int64_t index) {
    const pcr_outcome *outcome = &ignition->outcomes[index];
    const int64_t width = pcr_ignition_width(ignition);
    const double *first = pcr_ignition_rows(ignition, index), *row = first,
                 *last = first + (pcr_ignition_row_count(ignition, index) - 1) * width;
    if (outcome->hybrid.result.fate != PCR_IGNITED)
        return (pcr_axis){.high = last[PCR_RUN_TIME]};
    while (row < last && row[width + PCR_RUN_T] < first[PCR_RUN_T] + 1)
        row += width;
    const double end = fmax(outcome->hybrid.result.delays.main, outcome->detailed.delays.main),
                 start = pcr_lesser(row[PCR_RUN_TIME], 0.95 * end), margin = 0.15 * (end - start);
    return (pcr_axis){.low = pcr_greater(start - margin, 0), .high = end + margin};
}

static pcrem_status trace_detailed(pcr_page *page, const pcr_trajectory *path, pcr_axis window,
                                   curves *run) {
    const pcrem_ignition *ignition = page->subject;
    const pcrem_mechanism *detailed = ignition->detailed;
    const pcr_names names = ignition->hybrid->mechanism->names;
    const int64_t width = pcr_ignition_width(ignition);
    *run = (curves){0, path->n_moments, PCR_TAKE(&page->arena, double, (width * path->n_moments))};
    double *row = PCR_TAKE(&page->arena, double, width),
           *state = PCR_TAKE(&page->arena, double, path->size);
    int64_t *origins = PCR_TAKE(&page->arena, int64_t, names.count);
    PCR_TRY(pcr_arena_check(&page->arena));
    for (int64_t k = 0; k < names.count; k++)
        origins[k] = pcr_names_find(detailed->names, names.items[k]);
    for (int64_t i = 0; i < path->n_moments; i++) {
        row[PCR_RUN_TIME] = pcr_lesser(path->moments[i].time, window.high);
        pcr_trajectory_state(path, row[PCR_RUN_TIME], state);
        row[PCR_RUN_T] = state[detailed->names.count];
        row[PCR_RUN_FRAGMENTS] = 1;
        for (int64_t k = 0; k < names.count; k++)
            row[PCR_RUN_FRAGMENTS] -= row[PCR_RUN_SPECIES + k] =
                state[origins[k]] * detailed->species[origins[k]].molar_mass;
        add_row(run, width, row, window);
        if (row[PCR_RUN_TIME] == window.high)
            break;
    }
    return PCREM_OK;
}

typedef struct {
    pcr_axis window;
    curves hybrid, detailed;
} figure;

static pcr_axis span(const figure *self, int64_t column) {
    const pcr_axis own =
        pcr_axis_over(PCR_AXIS_LINEAR, column_of(&self->hybrid, column), self->hybrid.count);
    if (self->detailed.count == 0)
        return own;
    const pcr_axis other =
        pcr_axis_over(PCR_AXIS_LINEAR, column_of(&self->detailed, column), self->detailed.count);
    return (pcr_axis){.low = fmin(own.low, other.low), .high = fmax(own.high, other.high)};
}

static void draw_panel(pcrem_buffer *out, const figure *self, int64_t column, const char *name,
                       const char *remark) {
    const pcr_plot plot = {{50, 32, 190, 110}, self->window, span(self, column)};
    pcr_svg_begin(out, 258, 168, name);
    pcr_svg_name(out, "title start", plot.box.left, 9, name);
    pcr_svg_label(out, "tick start", plot.box.left, 23, "%s", remark);
    pcr_plot_frame(out, &plot, "", "");
    if (self->detailed.count > 0)
        pcr_plot_line(out, &plot, "line pale bold", self->detailed.count, self->detailed.values,
                      column_of(&self->detailed, column));
    pcr_plot_dots(out, &plot, "dots", self->hybrid.count, self->hybrid.values,
                  column_of(&self->hybrid, column));
    pcr_svg_end(out);
}

/* The most abundant of those that change, by the detailed run if there is one. */
static void draw_foundation(pcr_page *page, const figure *self, double *changes) {
    const pcrem_hybrid *hybrid = ((const pcrem_ignition *)page->subject)->hybrid;
    const curves *run = self->detailed.count > 0 ? &self->detailed : &self->hybrid;
    for (int64_t k = 0; k < hybrid->n_founded; k++) {
        const double *values = column_of(run, PCR_RUN_SPECIES + k);
        for (int64_t i = 0; i < run->count && pcr_hybrid_place(hybrid, k) < 0; i++)
            changes[k] = pcr_greater(changes[k], fabs(values[i] - values[0]));
    }
    for (int panel = 0; panel < FOUNDATION_PANELS; panel++) {
        int64_t best = 0;
        for (int64_t k = 1; k < hybrid->n_founded; k++)
            best = changes[k] > changes[best] ? k : best;
        if (changes[best] < 1e-9)
            return;
        changes[best] = 0;
        draw_panel(page->out, self, PCR_RUN_SPECIES + best, hybrid->mechanism->names.items[best],
                   "foundation");
    }
}

static pcrem_status draw_case(pcr_page *page, int64_t index) {
    const pcrem_ignition *ignition = page->subject;
    const pcrem_hybrid *hybrid = ignition->hybrid;
    const int64_t width = pcr_ignition_width(ignition),
                  n_rows = pcr_ignition_row_count(ignition, index);
    figure self = {.window = choose_window(ignition, index),
                   .hybrid = {0, n_rows, PCR_TAKE(&page->arena, double, (width * n_rows))}};
    double *changes = PCR_TAKE(&page->arena, double, hybrid->n_founded);
    PCR_TRY(pcr_arena_check(&page->arena));
    for (int64_t i = 0; i < n_rows; i++)
        add_row(&self.hybrid, width, pcr_ignition_rows(ignition, index) + i * width, self.window);
    if (ignition->detailed)
        PCR_TRY(trace_detailed(page, ignition->outcomes[index].path, self.window, &self.detailed));

    pcr_figure_begin(page);
    draw_panel(page->out, &self, PCR_RUN_T, "T", "in K");
    for (int64_t i = 1; i < pcr_min(hybrid->n_tracked, 1 + MOST_TRACKED_PANELS); i++)
        draw_panel(page->out, &self, PCR_RUN_SPECIES + hybrid->tracked[i],
                   hybrid->mechanism->names.items[hybrid->tracked[i]], "network");
    draw_foundation(page, &self, changes);
    draw_panel(page->out, &self, PCR_RUN_FRAGMENTS, "Fragments", "held by no species");
    const pcr_case *conditions = &ignition->cases.items[index];
    pcr_figure_end(page,
                   "Temperature and mass fractions against time (s), from %g K and %.7g Pa at "
                   "phi = %g. Dots are the hybrid model's steps%s.",
                   conditions->temperature, conditions->pressure, conditions->phi,
                   ignition->detailed ? ", and lines the detailed mechanism" : "");
    return PCREM_OK;
}

static pcrem_status draw_profiles(pcr_page *page) {
    const pcrem_ignition *ignition = page->subject;
    for (int64_t index = 0; index < ignition->cases.count; index++)
        if (pcr_ignition_plots(ignition, index))
            PCR_TRY(draw_case(page, index));
    return PCREM_OK;
}

pcrem_status pcr_ignition_report(const pcrem_ignition *ignition, pcrem_buffer **html) {
    static const pcr_section sections[] = {{"delays", "Delays", {write_delays}},
                                           {"profiles", "Profiles", {draw_profiles}}};
    const pcr_outline outline = {"Hybrid chemistry", PCR_COUNT(sections), sections};
    return pcr_render_page(outline, (pcr_page){.subject = ignition}, html);
}
