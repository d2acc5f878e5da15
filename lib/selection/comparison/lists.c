/* The tables of the comparison. */
#include "selection/comparison/parts.h"

enum { MOST_PLACES = 30, MOST_ORDERS = 12 };

/* In full, since the lists are the result. */
static void names_cell(pcrem_buffer *out, const char *attributes, pcr_names names) {
    pcr_buffer_print(out, "<td%s>%s", attributes, names.count > 0 ? "" : "–");
    for (int64_t i = 0; i < names.count; i++) {
        pcr_buffer_print(out, "%s", i > 0 ? ", " : "");
        pcr_html_text(out, names.items[i]);
    }
    pcr_buffer_print(out, "</td>");
}

static void parameters_cell(pcrem_buffer *out, const pcr_choice *choice) {
    const char *separator = "";
    pcr_buffer_print(out, "<td>");
    for (pcr_parameter p = 0; p < PCR_N_PARAMETERS; p++) {
        if (isfinite(choice->parameters[p])) {
            pcr_buffer_print(out, "%s%s&#160;", separator, pcr_parameter_names[p]);
            pcr_html_number(out, choice->parameters[p], 5);
            separator = ", ";
        }
    }
    pcr_buffer_print(out, "</td>");
}

static void write_sweep(pcrem_buffer *out, const pcr_sweep *sweep) {
    const pcr_choice *smallest = pcr_smallest_choice(sweep), *largest = pcr_largest_choice(sweep);
    pcr_html_next_row(out);
    pcr_html_text_cell(out, pcr_method_names[sweep->method].title);
    names_cell(out, "", sweep->targets);
    pcr_html_fixed_cell(out, (double)largest->species.count, 0);
    pcr_html_fixed_cell(out, pcr_reduction_of(sweep, largest), 1);
    pcr_html_fixed_cell(out, (double)smallest->species.count, 0);
    pcr_html_fixed_cell(out, pcr_reduction_of(sweep, smallest), 1);
    parameters_cell(out, smallest);
    pcr_html_next_row(out);
    names_cell(out, " class='detail' colspan='7'", smallest->species);
}

pcrem_status pcr_compare_summary(pcr_page *page) {
    const pcrem_selection *selection = page->subject;
    pcrem_buffer *out = page->out;
    pcr_buffer_print(out,
                     "<div class='tiles'><div><b>%" PRId64 "</b> rows of data</div>\n"
                     "<div><b>%" PRId64 "</b> species to choose from</div>\n"
                     "<div><b>%" PRId64
                     "</b> selections, in <code>selection.csv</code></div></div>\n",
                     pcrem_dataset_row_count(selection->dataset), selection->sweeps->n_candidates,
                     pcrem_selection_row_count(selection));
    pcrem_table *notes = nullptr;
    PCR_TRY(pcrem_selection_table(selection, "notes", &notes));
    pcr_page_notes(out, notes);
    pcr_release(notes);
    pcr_html_caption(out, "<b>The largest and smallest selections</b> of each sweep, with the "
                          "species of the smallest. The reduction "
                          "is the share of the species that are left out.");
    pcr_html_headings(out, "Method|Targets|~Most|~Reduction, %|~Fewest|~Reduction, %|Fewest at");
    for (int64_t i = 0; i < selection->n_sweeps; i++)
        write_sweep(out, &selection->sweeps[i]);
    pcr_html_table_end(out);
    return PCREM_OK;
}

/* The species that a column of the table "common" marks, and that are common or are not. */
static void write_group(pcr_page *page, const pcrem_table *common, const char *title,
                        const char *column, pcr_names group) {
    const bool wants_common = strcmp(column, "common") == 0;
    int64_t total = 0;
    for (int64_t row = 0; row < pcrem_table_row_count(common); row++) {
        const bool is_marked = pcr_cell_number(common, row, column) > 0;
        total += is_marked;
        if (is_marked && (pcr_cell_number(common, row, "common") > 0) == wants_common)
            group.items[group.count++] = pcr_cell_text(common, row, "species");
    }
    pcr_html_next_row(page->out);
    pcr_html_text_cell(page->out, title);
    pcr_html_fixed_cell(page->out, (double)total, 0);
    names_cell(page->out, "", group);
}

pcrem_status pcr_compare_common(pcr_page *page) {
    const pcrem_selection *selection = page->subject;
    pcrem_table *common = nullptr;
    PCR_TRY(pcrem_selection_table(selection, "common", &common));
    const pcr_names room = {0, PCR_TAKE(&page->arena, const char *, pcrem_table_row_count(common))};
    if (room.items) {
        pcr_html_caption(page->out, "<b>Each method's largest selection</b>, over its sets of "
                                    "targets: the species that all share, and then the others.");
        pcr_html_headings(page->out, "Method|~Species|Names");
        write_group(page, common, "Common to all", "common", room);
        for (pcr_method method = 0; method < PCR_N_METHODS; method++)
            if (pcr_selection_has_method(selection, method))
                write_group(page, common, pcr_method_names[method].title,
                            pcr_method_names[method].key, room);
        pcr_html_table_end(page->out);
    }
    pcr_release(common);
    return pcr_arena_check(&page->arena);
}

/* Every sweep, or if they are many, each method's first. */
static int64_t choose_orders(const pcrem_selection *selection, const pcr_sweep **shown) {
    int64_t count = 0;
    bool is_shown[PCR_N_METHODS] = {false};
    for (int64_t i = 0; i < selection->n_sweeps; i++) {
        const pcr_sweep *sweep = &selection->sweeps[i];
        if (!is_shown[sweep->method] || selection->n_sweeps <= MOST_ORDERS)
            shown[count++] = sweep;
        is_shown[sweep->method] = true;
    }
    return count;
}

static void order_cell(pcrem_buffer *out, const pcr_sweep *sweep, int64_t place) {
    const bool has_place = place < sweep->order.count;
    pcr_html_marked_cell(out, has_place ? sweep->order.items[place] : "",
                         has_place && isinf(sweep->scores[place]));
}

pcrem_status pcr_compare_orders(pcr_page *page) {
    const pcrem_selection *selection = page->subject;
    pcrem_buffer *out = page->out;
    const pcr_sweep *shown[MOST_ORDERS];
    const int64_t n_shown = choose_orders(selection, shown);
    pcr_html_caption(out, "<b>Each method's first species</b>, best first. The marked ones are "
                          "always kept. <code>scores.csv</code> has every order in full.");
    pcr_html_headings(out, "~Place");
    int64_t n_places = 0;
    for (int64_t i = 0; i < n_shown; i++) {
        pcr_html_heading(out, pcr_method_names[shown[i]->method].title, false);
        n_places = pcr_max(n_places, pcr_min(shown[i]->order.count, MOST_PLACES));
    }
    pcr_html_next_row(out);
    pcr_buffer_print(out, "<td class='n detail'>Targets</td>");
    for (int64_t i = 0; i < n_shown; i++)
        names_cell(out, " class='detail'", shown[i]->targets);
    for (int64_t place = 0; place < n_places; place++) {
        pcr_html_next_row(out);
        pcr_html_fixed_cell(out, (double)(place + 1), 0);
        for (int64_t i = 0; i < n_shown; i++)
            order_cell(out, shown[i], place);
    }
    pcr_html_table_end(out);
    return PCREM_OK;
}
