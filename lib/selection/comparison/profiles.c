/* The chosen species: against time in the first reactor's history, or else against temperature. */
#include "report/sample.h"
#include "selection/comparison/parts.h"

enum { MOST_PANELS = 39, MOST_ROWS = 3000, LEAST_HISTORY = 8 };

typedef struct {
    pcrem_dataset *rows;
    int64_t n_rows;
    bool is_history;
    double *x;
} abscissa;

static bool has(const pcrem_dataset *dataset, const char *name) {
    return pcr_dataset_find(dataset, name) >= 0;
}

static pcrem_status take_rows(pcr_page *page, const pcrem_dataset *from, const char *column,
                              abscissa *self) {
    pcr_release(self->rows);
    PCR_TRY(pcrem_dataset_sample(from, MOST_ROWS, 0, &self->rows));
    self->n_rows = pcrem_dataset_row_count(self->rows);
    return pcr_read_column(page, self->rows, column, &self->x);
}

static pcrem_status take_first_case(pcr_page *page, const pcrem_dataset *dataset, abscissa *self) {
    if (!has(dataset, "case"))
        return take_rows(page, dataset, "t", self);
    double first = 0;
    pcrem_dataset *of_case = nullptr;
    PCR_TRY(pcrem_dataset_read(dataset, "case", 0, 1, PCREM_FLOAT64, &first, 1));
    PCR_TRY(pcrem_dataset_filter(dataset, "case", first, first, &of_case));
    const pcrem_status status = take_rows(page, of_case, "t", self);
    pcr_release(of_case);
    return status;
}

/* A long wait at equilibrium would squeeze the ignition into a corner. */
static pcrem_status trim_history(pcr_page *page, abscissa *self) {
    double *temperatures = nullptr;
    PCR_TRY(pcr_read_column(page, self->rows, "T", &temperatures));
    const double last = temperatures[self->n_rows - 1], change = fabs(last - *temperatures);
    int64_t settled = 0;
    while (fabs(last - temperatures[settled]) > 0.05 * change)
        settled++;
    const double end = *self->x + 1.25 * (self->x[settled] - *self->x);
    while (change > 0 && self->n_rows > LEAST_HISTORY && self->x[self->n_rows - 2] > end)
        self->n_rows--;
    return PCREM_OK;
}

static pcrem_status choose_abscissa(pcr_page *page, const pcrem_dataset *dataset, abscissa *self) {
    if (has(dataset, "t") && !has(dataset, "x")) {
        PCR_TRY(take_first_case(page, dataset, self));
        self->is_history = self->n_rows >= LEAST_HISTORY && self->x[self->n_rows - 1] > *self->x;
        for (int64_t i = 1; i < self->n_rows; i++)
            self->is_history &= self->x[i] >= self->x[i - 1];
    }
    return self->is_history ? trim_history(page, self) : take_rows(page, dataset, "T", self);
}

static pcrem_status draw_panel(pcr_page *page, const abscissa *self, const char *name,
                               const char *remark) {
    double *values = nullptr;
    PCR_TRY(pcr_read_column(page, self->rows, name, &values));
    const pcr_plot plot = {{50, 32, 190, 110},
                           pcr_axis_over(PCR_AXIS_LINEAR, self->x, self->n_rows),
                           pcr_axis_over(PCR_AXIS_LINEAR, values, self->n_rows)};
    pcrem_buffer *out = page->out;
    pcr_svg_begin(out, 258, 168, name);
    pcr_svg_name(out, "title start", plot.box.left, 9, name);
    pcr_svg_label(out, "tick start", plot.box.left, 23, "%s", remark);
    pcr_plot_frame(out, &plot, "", "");
    if (self->is_history)
        pcr_plot_line(out, &plot, "line bold", self->n_rows, self->x, values);
    else
        pcr_plot_dots(out, &plot, "dots", self->n_rows, self->x, values);
    pcr_svg_end(out);
    return PCREM_OK;
}

/* The methods that have a species in a smallest selection. */
static const char *list_choosers(pcr_page *page, const char *species) {
    const pcrem_selection *selection = page->subject;
    const char *keys[PCR_N_METHODS];
    pcr_names methods = {0, keys};
    for (int64_t i = 0; i < selection->n_sweeps; i++) {
        const pcr_sweep *sweep = &selection->sweeps[i];
        const char *key = pcr_method_names[sweep->method].key;
        if (pcr_names_find_exact(pcr_smallest_choice(sweep)->species, species) >= 0 &&
            pcr_names_find_exact(methods, key) < 0)
            keys[methods.count++] = key;
    }
    return pcr_join_names(&page->arena, "", methods, ' ');
}

/* Each sweep in turn gives its best species that is in its smallest selection and not yet listed.
 */
static bool list_species(const pcrem_selection *selection, pcr_names *listed) {
    for (int64_t place = 0, n_sweeps_left = 1; n_sweeps_left > 0; place++) {
        n_sweeps_left = 0;
        for (int64_t i = 0; i < selection->n_sweeps; i++) {
            const pcr_sweep *sweep = &selection->sweeps[i];
            if (place >= sweep->order.count)
                continue;
            n_sweeps_left++;
            const char *name = sweep->order.items[place];
            if (pcr_names_find_exact(pcr_smallest_choice(sweep)->species, name) < 0 ||
                pcr_names_find_exact(*listed, name) >= 0 || !has(selection->dataset, name))
                continue;
            if (listed->count == MOST_PANELS)
                return false;
            listed->items[listed->count++] = name;
        }
    }
    return true;
}

static pcrem_status draw_figure(pcr_page *page, abscissa *self) {
    const pcrem_selection *selection = page->subject;
    const char *names[MOST_PANELS];
    pcr_names listed = {0, names};
    const bool is_complete = list_species(selection, &listed);
    if (listed.count == 0 || !has(selection->dataset, "T")) {
        pcr_buffer_print(page->out, "<p class='aside'>The data has no states to draw.</p>\n");
        return PCREM_OK;
    }
    PCR_TRY(choose_abscissa(page, selection->dataset, self));
    pcr_figure_begin(page);
    if (self->is_history)
        PCR_TRY(draw_panel(page, self, "T", "in K"));
    for (int64_t k = 0; k < listed.count; k++)
        PCR_TRY(draw_panel(page, self, names[k], list_choosers(page, names[k])));
    pcr_figure_end(page,
                   "Mass fractions of the %sspecies in each sweep's smallest selection, with "
                   "the methods that choose them, against %s.",
                   is_complete ? "" : "best ",
                   self->is_history ? "time (s) in the data's first case"
                                    : "temperature (K) in a sample of the rows");
    return pcr_arena_check(&page->arena);
}

pcrem_status pcr_compare_profiles(pcr_page *page) {
    abscissa self = {};
    const pcrem_status status = draw_figure(page, &self);
    pcr_release(self.rows);
    return status;
}
