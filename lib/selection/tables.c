/* A selection's results as tables. */
#include "core/numbers.h"
#include "core/table.h"
#include "selection/selection.h"

#include <math.h>

static const pcr_sweep *end_of(const pcrem_selection *selection) {
    return selection->sweeps + selection->n_sweeps;
}

static void add_list(pcrem_table *table, pcr_arena *arena, pcr_names names) {
    pcr_table_add_text(table, pcr_join_names(arena, "", names, ' '));
}

static void start_row(pcrem_table *table, pcr_arena *arena, const pcr_sweep *sweep) {
    pcr_table_add_text(table, pcr_method_names[sweep->method].key);
    add_list(table, arena, sweep->targets);
}

static bool applies(const pcrem_selection *selection, pcr_parameter parameter) {
    for (const pcr_sweep *sweep = selection->sweeps; sweep < end_of(selection); sweep++)
        for (int64_t i = 0; i < sweep->n_choices; i++)
            if (!isnan(sweep->choices[i].parameters[parameter]))
                return true;
    return false;
}

static pcrem_table *tabulate_choices(const pcrem_selection *selection, pcr_arena *arena) {
    pcrem_table *table = pcr_table_new("method targets", "");
    bool is_shown[PCR_N_PARAMETERS];
    for (pcr_parameter p = 0; p < PCR_N_PARAMETERS; p++) {
        is_shown[p] = applies(selection, p);
        if (is_shown[p])
            pcr_table_add_column(table, pcr_parameter_names[p], false);
    }
    pcr_table_add_column(table, "reduction", false);
    pcr_table_add_column(table, "count", false);
    pcr_table_add_column(table, "species", true);
    for (const pcr_sweep *sweep = selection->sweeps; sweep < end_of(selection); sweep++) {
        for (const pcr_choice *row = sweep->choices; row < sweep->choices + sweep->n_choices;
             row++) {
            start_row(table, arena, sweep);
            for (pcr_parameter p = 0; p < PCR_N_PARAMETERS; p++)
                if (is_shown[p])
                    pcr_table_add_number(table, row->parameters[p]);
            pcr_table_add_number(table, pcr_reduction_of(sweep, row));
            pcr_table_add_number(table, (double)row->species.count);
            add_list(table, arena, row->species);
        }
    }
    return table;
}

static pcrem_table *tabulate_scores(const pcrem_selection *selection, pcr_arena *arena) {
    pcrem_table *table = pcr_table_new("method targets species", "rank score");
    for (const pcr_sweep *sweep = selection->sweeps; sweep < end_of(selection); sweep++) {
        for (int64_t i = 0; i < sweep->order.count; i++) {
            start_row(table, arena, sweep);
            pcr_table_add_text(table, sweep->order.items[i]);
            pcr_table_add_number(table, (double)(i + 1));
            pcr_table_add_number(table, sweep->scores[i]);
        }
    }
    return table;
}

/* Every species of any sweep's largest choice, once; check the arena afterwards. */
static pcr_names list_chosen(const pcrem_selection *selection, pcr_arena *arena) {
    int64_t most = 0;
    for (const pcr_sweep *sweep = selection->sweeps; sweep < end_of(selection); sweep++)
        most += pcr_largest_choice(sweep)->species.count;
    pcr_names all = {0, PCR_TAKE(arena, const char *, most)};
    for (const pcr_sweep *sweep = selection->sweeps; all.items && sweep < end_of(selection);
         sweep++) {
        const pcr_names species = pcr_largest_choice(sweep)->species;
        for (int64_t k = 0; k < species.count; k++)
            if (pcr_names_find_exact(all, species.items[k]) < 0)
                all.items[all.count++] = species.items[k];
    }
    return all;
}

static pcrem_table *tabulate_common(const pcrem_selection *selection, pcr_arena *arena) {
    pcrem_table *table = pcr_table_new("species", "");
    for (pcr_method method = 0; method < PCR_N_METHODS; method++)
        if (pcr_selection_has_method(selection, method))
            pcr_table_add_column(table, pcr_method_names[method].key, false);
    pcr_table_add_column(table, "common", false);
    const pcr_names chosen = list_chosen(selection, arena);
    for (int64_t k = 0; k < chosen.count; k++) {
        pcr_table_add_text(table, chosen.items[k]);
        bool is_common = true;
        for (pcr_method method = 0; method < PCR_N_METHODS; method++) {
            if (!pcr_selection_has_method(selection, method))
                continue;
            const bool chooses = pcr_method_chooses(selection, method, chosen.items[k]);
            pcr_table_add_number(table, chooses);
            is_common &= chooses;
        }
        pcr_table_add_number(table, is_common);
    }
    return table;
}

static pcrem_table *tabulate_eliminations(const pcrem_selection *selection, pcr_arena *arena) {
    pcrem_table *table = pcr_table_new("method targets variable", "size cost selected");
    for (const pcr_sweep *sweep = selection->sweeps; sweep < end_of(selection); sweep++) {
        const pcr_elimination *found = &sweep->elimination;
        for (int64_t i = 0; i < found->order.count; i++) {
            start_row(table, arena, sweep);
            pcr_table_add_text(table, found->order.items[i]);
            pcr_table_add_number(table, (double)(i + 1));
            pcr_table_add_number(table, found->costs[i]);
            pcr_table_add_number(table, i < found->n_selected);
        }
    }
    return table;
}

static pcrem_table *tabulate_matches(const pcrem_selection *selection, pcr_arena *) {
    pcrem_table *table = pcr_table_new("species foundation", "");
    for (int64_t k = 0; k < selection->candidates.count; k++) {
        if (selection->partners[k]) {
            pcr_table_add_text(table, selection->candidates.items[k]);
            pcr_table_add_text(table, selection->partners[k]);
        }
    }
    return table;
}

/* Each note once. */
static pcrem_table *tabulate_notes(const pcrem_selection *selection, pcr_arena *arena) {
    pcrem_table *table = pcr_table_new("note", "");
    char *rest = pcr_arena_string(arena, selection->notes->data);
    pcr_names seen = {0, PCR_TAKE(arena, const char *, selection->notes->size)};
    for (const char *note; seen.items && (note = strsep(&rest, "\n"));)
        if (*note && pcr_names_find_exact(seen, note) < 0)
            pcr_table_add_text(table, seen.items[seen.count++] = note);
    return table;
}

static const char *names[] = {"selection", "scores", "common", "elimination", "matches", "notes"};
static pcrem_table *(*const tabulators[])(const pcrem_selection *, pcr_arena *) = {
    tabulate_choices,      tabulate_scores,  tabulate_common,
    tabulate_eliminations, tabulate_matches, tabulate_notes};

pcr_names pcr_selection_table_names(void) { return (pcr_names){PCR_COUNT(names), names}; }

pcrem_status pcrem_selection_table(const pcrem_selection *selection, const char *name,
                                   pcrem_table **table) {
    PCR_NEED_OUTPUT(table);
    PCR_NEED(selection);
    PCR_NEED(name);
    const int64_t index = pcr_names_find_exact(pcr_selection_table_names(), name);
    if (index < 0)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "a selection has no table '%s'; did you mean '%s'?",
                        name, pcr_names_nearest(pcr_selection_table_names(), name));
    pcr_arena arena = {};
    pcrem_table *made = tabulators[index](selection, &arena);
    const bool failed = arena.failed;
    pcr_arena_free(&arena);
    if (!failed)
        return pcr_table_finish(made, table);
    pcr_release(made);
    return PCR_FAIL_MEMORY();
}
