/* The loadings and the sensitivity matrix, both with a column per variable in order of rank. */
#include "report/page.h"

#include "core/text.h"
#include "report/targets.h"

enum { MOST_COLUMNS = 40, MOST_PCS = 30, MOST_PER_GROUP = 30, MOST_ROWS = 2 * MOST_PER_GROUP };

constexpr double sensitivity_decades = 4;

typedef struct {
    int64_t n_rows, n_columns;
    const char *row_names[MOST_ROWS], *column_names[MOST_COLUMNS];
    int64_t variables[MOST_COLUMNS];
    double values[MOST_ROWS][MOST_COLUMNS];
    pcr_axis axis;
    pcr_ramp ramp;
} heat_map;

static heat_map *new_heat_map(pcr_page *page) {
    const pcr_names variables = page->reduction->pca->variables;
    heat_map *map = PCR_TAKE(&page->arena, heat_map, 1);
    for (int64_t k = 0; map && k < pcr_min(variables.count, MOST_COLUMNS); k++) {
        map->column_names[k] =
            pcr_cell_text(page->reduction->tables[PCR_RESULT_RANKING], k, "variable");
        map->variables[map->n_columns++] = pcr_names_find_exact(variables, map->column_names[k]);
    }
    return map;
}

static void draw_cell(pcrem_buffer *out, const heat_map *map, double value, pcr_box box) {
    const double share = pcr_axis_share(map->axis, value);
    pcr_svg_colored_box(out, pcr_ramp_color(map->ramp, share), box);
    const int decimals = map->ramp == PCR_RAMP_SIGNED ? 2 : 3;
    if (box.width < 44 || fabs(value) < 0.5 * pow(10, -decimals))
        return;
    const bool is_dark = map->ramp == PCR_RAMP_SIGNED ? fabs(share - 0.5) > 0.3 : share > 0.6;
    pcr_svg_label(out, is_dark ? "white" : "middle", box.left + box.width / 2,
                  box.top + box.height / 2, fabs(value) < 10 ? "%.*f" : "%.*g", decimals, value);
}

static void draw(pcrem_buffer *out, const heat_map *map, const char *name) {
    const double left = 104, top = 92, height = 19;
    const double width = floor(fmin(64, 930.0 / (double)map->n_columns));
    const double bottom = top + height * (double)map->n_rows;
    pcr_svg_begin(out, left + fmax(244, width * (double)map->n_columns), bottom + 42, name);
    for (int64_t k = 0; k < map->n_columns; k++)
        pcr_svg_name(out, "upright start", left + width * ((double)k + 0.5), top - 6,
                     map->column_names[k]);
    for (int64_t i = 0; i < map->n_rows; i++) {
        const double y = top + height * (double)i;
        pcr_svg_name(out, "end", left - 6, y + height / 2, map->row_names[i]);
        for (int64_t k = 0; k < map->n_columns; k++)
            draw_cell(out, map, map->values[i][k],
                      (pcr_box){left + width * (double)k, y, width - 1, height - 1});
    }
    pcr_svg_color_bar(out, map->ramp, (pcr_box){left, bottom + 12, 240, 9}, map->axis.low,
                      map->axis.high);
    pcr_svg_end(out);
}

pcrem_status pcr_report_loadings(pcr_page *page) {
    const pcrem_pca *pca = page->reduction->pca;
    heat_map *map = new_heat_map(page);
    if (!map)
        return PCR_FAIL_MEMORY();
    char names[MOST_PCS][24];
    map->n_rows = pcr_min(pca->n_pcs, MOST_PCS);
    map->axis = (pcr_axis){PCR_AXIS_LINEAR, -1, 1, 1};
    map->ramp = PCR_RAMP_SIGNED;
    for (int64_t pc = 0; pc < map->n_rows; pc++) {
        pcr_format(names[pc], sizeof names[pc], "PC%" PRId64, pc + 1);
        map->row_names[pc] = names[pc];
        for (int64_t k = 0; k < map->n_columns; k++)
            map->values[pc][k] = pca->loadings[map->variables[k] * pca->n_pcs + pc];
    }
    pcr_figure_begin(page);
    draw(page->out, map, "Loadings");
    pcr_figure_end(page, "Loadings of the kept components, with the variables in order of rank.");
    pcr_page_note_cut(page, map->n_columns, pca->variables.count, "variables", "loadings.csv");
    pcr_page_note_cut(page, map->n_rows, pca->n_pcs, "components", "loadings.csv");
    return PCREM_OK;
}

static void fill_sensitivities(const pcrem_reduction *reduction, heat_map *map) {
    const pcrem_table *matrix = reduction->tables[PCR_RESULT_SENSITIVITY];
    for (pcr_group group = 0; group < PCR_N_GROUPS; group++) {
        const pcr_shown shown = pcr_choose_targets(reduction, group, MOST_PER_GROUP);
        for (int64_t i = 0; i < shown.count; i++, map->n_rows++) {
            map->row_names[map->n_rows] = reduction->ensemble->names.items[shown.targets[i]];
            for (int64_t k = 0; k < map->n_columns; k++)
                map->values[map->n_rows][k] =
                    pcrem_table_number(matrix, shown.targets[i], 1 + map->variables[k]);
        }
    }
    const double greatest =
        pcr_axis_over(PCR_AXIS_LINEAR, (const double *)map->values, map->n_rows * MOST_COLUMNS)
            .high;
    map->axis = (pcr_axis){PCR_AXIS_LOG, greatest * pow(10, -sensitivity_decades), greatest, 1};
    map->ramp = PCR_RAMP_BLUES;
}

static void tabulate(pcrem_buffer *out, const heat_map *map) {
    pcr_buffer_print(out, "<details><summary>Table 2, the same matrix in figures</summary>\n");
    pcr_html_caption(out, "<b>Table 2.</b> Sensitivity of each target to each variable.");
    pcr_html_headings(out, "Target");
    for (int64_t k = 0; k < map->n_columns; k++)
        pcr_html_heading(out, map->column_names[k], true);
    for (int64_t i = 0; i < map->n_rows; i++) {
        pcr_html_next_row(out);
        pcr_html_text_cell(out, map->row_names[i]);
        for (int64_t k = 0; k < map->n_columns; k++)
            pcr_html_number_cell(out, map->values[i][k], 3);
    }
    pcr_html_table_end(out);
    pcr_buffer_print(out, "</details>\n");
}

pcrem_status pcr_report_sensitivity(pcr_page *page) {
    const pcrem_reduction *reduction = page->reduction;
    heat_map *map = new_heat_map(page);
    if (!map)
        return PCR_FAIL_MEMORY();
    fill_sensitivities(reduction, map);
    pcr_figure_begin(page);
    draw(page->out, map, "Sensitivity matrix");
    pcr_figure_end(
        page,
        "Sensitivity of each target (rows), in its [−1, 1] scale, to a change of ±%.3g %% "
        "in each variable (columns): the root mean square of the central differences. "
        "The colours are logarithmic.",
        100 * pcr_option_number(reduction->options, PCR_OPTION_PERTURBATION));
    pcr_page_note_cut(page, map->n_columns, reduction->pca->variables.count,
                      "variables, the most important", "sensitivity.csv");
    pcr_page_note_cut(page, map->n_rows, reduction->ensemble->names.count, PCR_SHOWN_TARGETS,
                      "sensitivity.csv");
    tabulate(page->out, map);
    return PCREM_OK;
}
