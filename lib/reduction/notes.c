/* Telling the user what was left out or set aside, and what not to trust. */
#include "core/buffer.h"
#include "core/numbers.h"
#include "core/table.h"
#include "core/text.h"
#include "dataset/dataset.h"
#include "dataset/roles.h"
#include "reactor/cases.h"
#include "reduction/cells.h"
#include "reduction/reduction.h"

#include <inttypes.h>

enum { MOST_LISTED = 12, NAME_SIZE = 512 };

constexpr double poor_r2 = 0.9;

typedef struct {
    const pcrem_reduction *reduction;
    pcrem_table *notes;
    pcrem_buffer *list; /* the names that the next note is about */
    int64_t n_listed;
} notebook;

static void list(notebook *book, const char *name) {
    if (book->n_listed < MOST_LISTED)
        pcr_buffer_print(book->list, "%s%s", book->n_listed ? ", " : "", name);
    book->n_listed++;
}

static void clear_list(notebook *book) {
    pcr_buffer_clear(book->list);
    book->n_listed = 0;
}

static void note(notebook *book, const char *topic, const char *text) {
    pcr_table_add_text(book->notes, topic);
    pcr_table_add_text(book->notes, text);
}

/* Write a note that ends in the listed names, if there are any. */
static void note_listed(notebook *book, const char *topic, const char *text) {
    if (book->n_listed == 0)
        return;
    if (book->n_listed > MOST_LISTED)
        pcr_buffer_print(book->list, " and %" PRId64 " more", book->n_listed - MOST_LISTED);
    pcr_table_add_text(book->notes, topic);
    pcr_table_print(book->notes, "%s: %s.", text, book->list->data);
    clear_list(book);
}

static void note_constants(notebook *book) {
    const pcrem_pca *pca = book->reduction->pca;
    for (int64_t i = 0; i < pca->variables.count; i++)
        if (!pcr_pca_varies(pca, i))
            list(book, pca->variables.items[i]);
    note_listed(book, "constant", "Constant, and so set aside by the PCA");
}

static void note_minor_species(notebook *book) {
    const pcrem_pca *pca = book->reduction->pca;
    for (int64_t i = 0; i < pca->variables.count; i++)
        if (pca->is_minor[i])
            list(book, pca->variables.items[i]);
    note_listed(book, "minor",
                "Minor species, too scarce or short-lived to shape the PCs, but still predicted "
                "(see the options trace and stiffness)");
}

static void note_split(notebook *book) {
    const pcr_split split = book->reduction->ensemble->split;
    if (split.kind == PCR_SPLIT_RANDOM ||
        pcr_option_is_set(book->reduction->options, PCR_OPTION_SPLIT))
        return;
    pcr_table_add_text(book->notes, "split");
    pcr_table_print(book->notes,
                    "The rows held out are %s, which the models have never seen. With "
                    "split=random they learn from those too, which flatters the errors.",
                    pcr_split_description(split));
}

/* Such columns tell how pcrem_simulate() fed a stirred reactor. */
static bool describes_inlet(const char *name) {
    return strcmp(name, PCR_TAU_COLUMN) == 0 ||
           strncmp(name, PCR_INLET_PREFIX, strlen(PCR_INLET_PREFIX)) == 0;
}

static void note_unused(notebook *book, pcr_role role, const char *topic, const char *text) {
    const pcrem_reduction *reduction = book->reduction;
    const pcr_names columns = pcr_dataset_names(reduction->dataset);
    for (int64_t i = 0; i < columns.count; i++)
        if (pcr_dataset_role(reduction->dataset, i) == role && !describes_inlet(columns.items[i]) &&
            pcr_names_find_exact(reduction->ensemble->names, columns.items[i]) < 0)
            list(book, columns.items[i]);
    note_listed(book, topic, text);
}

static bool has_targets(const pcrem_ensemble *ensemble, pcr_target_kind kind) {
    for (int64_t i = 0; i < ensemble->names.count; i++)
        if (ensemble->targets[i].kind == kind)
            return true;
    return false;
}

/* Say why a kind of term was left out, and list the columns of its prefix that the varying
 * variables lack, unless they all do. */
static void note_term(notebook *book, pcr_target_kind kind, const char *topic, const char *prefix,
                      const char *if_some, const char *if_none) {
    if (has_targets(book->reduction->ensemble, kind))
        return;
    const pcrem_pca *pca = book->reduction->pca;
    bool found_some = false;
    for (int64_t i = 0; i < pca->variables.count; i++) {
        char name[NAME_SIZE];
        pcr_format(name, sizeof name, "%s%s", prefix, pca->variables.items[i]);
        if (pcr_dataset_find(book->reduction->dataset, name) >= 0)
            found_some = true;
        else if (pcr_pca_varies(pca, i))
            list(book, name);
    }
    if (found_some)
        note_listed(book, topic, if_some);
    else
        note(book, topic, if_none);
    clear_list(book);
}

static void note_terms(notebook *book) {
    note_term(book, PCR_TARGET_SOURCE, "sources", "S_",
              "The PC sources were left out of the model and the ranking, since they need a "
              "source column for every variable. Missing",
              "The data has no source columns (S_<name>), so the PC sources were left out of the "
              "model and the ranking.");
    note_term(book, PCR_TARGET_DIFFUSION, "diffusion", "D_",
              "Diffusion was left out of the model and the ranking, since it needs D or a "
              "diffusivity for every variable. Missing",
              "The data has no diffusivity (D or D_<name>), so diffusion was left out of the model "
              "and the ranking.");
}

static void note_conditions(notebook *book) {
    if (pcr_dataset_find(book->reduction->dataset, "T") < 0)
        note(book, "temperature", "The data has no column T, so no row counts as hot.");
    if (book->reduction->ensemble->needs_pressure)
        note(book, "pressure", "Pressure varies by over 5 %, so the models take it as an input.");
}

/* The share of a target's squared error that its worst row makes. */
static double worst_rows_share(const pcrem_reduction *reduction, int64_t target) {
    const pcrem_table *metrics = reduction->tables[PCR_RESULT_METRICS];
    const int64_t row = reduction->fits[target].row;
    const double ratio =
        pcr_cell_number(metrics, row, "max_ae") / pcr_cell_number(metrics, row, "rmse");
    return ratio * ratio / pcr_cell_number(metrics, row, "rows");
}

static void list_poor_fits(notebook *book, bool ruled_by_one_row) {
    const pcrem_reduction *reduction = book->reduction;
    for (int64_t i = 0; i < reduction->ensemble->names.count; i++)
        if (reduction->fits[i].r2 < poor_r2 && !pcr_is_minor(reduction, i) &&
            (worst_rows_share(reduction, i) > 0.25) == ruled_by_one_row)
            list(book, reduction->ensemble->names.items[i]);
}

static void note_poor_fits(notebook *book) {
    list_poor_fits(book, false);
    note_listed(book, "accuracy", "R² on held-out rows is under 0.9 for");
    list_poor_fits(book, true);
    note_listed(book, "outliers",
                "R² on held-out rows is under 0.9, with over a quarter of the squared error in a "
                "single row, for");

    const pcrem_table *candidates = book->reduction->tables[PCR_RESULT_CANDIDATES];
    for (int64_t row = 0; row < pcrem_table_row_count(candidates); row++)
        if (pcr_cell_number(candidates, row, "worst_retrieved_r2") < poor_r2)
            list(book, pcr_cell_text(candidates, row, "name"));
    note_listed(book, "retrieval", "A retrieved species has an R² under 0.9 in");
}

static void note_fuel(notebook *book, const pcrem_candidate *candidate) {
    if (pcr_option_is_set(book->reduction->options, PCR_OPTION_FUEL))
        return;
    const pcr_names variables = book->reduction->pca->variables;
    for (int64_t k = 0; k < variables.count; k++)
        if (candidate->protections[k] == PCR_PROTECTED_FUEL)
            list(book, variables.items[k]);
    note_listed(book, "fuel",
                "Taken for the fuel and never dropped, unless the option fuel names another");
}

static void note_candidates(notebook *book) {
    const pcrem_reduction *reduction = book->reduction;
    const pcr_proposals *proposals = &reduction->proposals;
    if (proposals->count == 0) {
        note(book, "candidates", "No species can be dropped, so there are no candidates.");
        return;
    }
    note_fuel(book, proposals->items[0].candidate);
    for (int64_t i = 0; i < proposals->count; i++)
        if (proposals->items[i].n_agreeing > 0 &&
            proposals->items[i].n_agreeing < reduction->n_runs)
            list(book, proposals->items[i].name);
    note_listed(book, "stability", "The trainings disagree on which species to drop for");
    if (!reduction->topology)
        note(book, "topology",
             "Reactions were not classified, since the option topology names no mechanism or "
             "file of global reactions.");
    if (!proposals->items[0].ensemble)
        note(book, "refit",
             "The candidates were not refitted, so they have no models and no retrieval errors.");
}

pcrem_status pcr_write_notes(pcrem_reduction *reduction) {
    notebook book = {.reduction = reduction};
    PCR_TRY(pcr_buffer_create(&book.list));
    book.notes = pcr_table_new("topic note", "");
    note_constants(&book);
    note_minor_species(&book);
    note_unused(&book, PCR_ROLE_STATE, "state", "Left out of the state by the option variables");
    note_unused(&book, PCR_ROLE_OTHER, "unused",
                "Not taken for species, and so unused unless the option variables or extra names "
                "them");
    note_terms(&book);
    note_conditions(&book);
    note_split(&book);
    note_poor_fits(&book);
    note_candidates(&book);
    const pcrem_status status = pcr_buffer_check(book.list);
    pcr_release(book.list);
    PCR_TRY(pcr_table_finish(book.notes, &reduction->tables[PCR_RESULT_NOTES]));
    return status;
}
