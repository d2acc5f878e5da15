#include "selection/selection.h"

#include "core/numbers.h"

#include <inttypes.h>

enum { MOST_SWEEPS = 512 };

const pcr_method_name pcr_method_names[PCR_N_METHODS] = {{"two-step-pca", "Two-step PCA"},
                                                         {"drg", "DRG"},
                                                         {"drgep", "DRGEP"},
                                                         {"pfa", "PFA"},
                                                         {"gps", "GPS"},
                                                         {"manifold", "Manifold"},
                                                         {"pca-ann", "PCA-ANN"}};

const char *const pcr_parameter_names[PCR_N_PARAMETERS] = {"variance", "cutoff", "threshold",
                                                           "cost"};

static void finalize(void *self) {
    const pcrem_selection *selection = self;
    pcr_release(selection->dataset);
    pcr_release(selection->notes);
    for (int64_t i = 0; i < selection->n_parents; i++)
        pcr_release(selection->parents[i]);
}

pcrem_status pcr_selection_create(const pcrem_dataset *dataset, int64_t most_sweeps,
                                  pcrem_selection **selection) {
    pcrem_selection *self = pcr_object_new(sizeof *self, finalize);
    if (!self)
        return PCR_FAIL_MEMORY();
    self->dataset = pcr_retain(dataset);
    self->sweeps = PCR_TAKE(&self->object.arena, pcr_sweep, most_sweeps);
    const pcrem_status status = self->sweeps ? pcr_buffer_create(&self->notes) : PCR_FAIL_MEMORY();
    return PCR_DELIVER(status, self, selection);
}

static pcrem_status adopt(pcrem_selection *self, int64_t count,
                          const pcrem_selection *const *parents) {
    self->parents = PCR_TAKE(&self->object.arena, const pcrem_selection *, count);
    PCR_TRY(pcr_arena_check(&self->object.arena));
    for (int64_t i = 0; i < count; i++) {
        const pcrem_selection *parent = self->parents[self->n_parents++] = pcr_retain(parents[i]);
        for (int64_t k = 0; k < parent->n_sweeps; k++)
            self->sweeps[self->n_sweeps++] = parent->sweeps[k];
        pcr_buffer_append(self->notes, parent->notes->data, parent->notes->size);
        if (!self->partners) {
            self->candidates = parent->candidates;
            self->partners = parent->partners;
        }
    }
    return pcr_buffer_check(self->notes);
}

pcrem_status pcrem_selection_join(int64_t n_selections, const pcrem_selection *const *selections,
                                  pcrem_selection **joined) {
    PCR_NEED_OUTPUT(joined);
    PCR_NEED(selections);
    int64_t n_sweeps = 0;
    for (int64_t i = 0; i < n_selections; i++) {
        PCR_NEED(selections[i]);
        n_sweeps += selections[i]->n_sweeps;
    }
    if (n_sweeps < 1 || n_sweeps > MOST_SWEEPS)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "cannot join %" PRId64 " sweeps, only 1 to %d",
                        n_sweeps, MOST_SWEEPS);
    pcrem_selection *self = nullptr;
    PCR_TRY(pcr_selection_create(selections[0]->dataset, n_sweeps, &self));
    const pcrem_status status = adopt(self, n_selections, selections);
    return PCR_DELIVER(status, self, joined);
}

const pcr_choice *pcr_largest_choice(const pcr_sweep *sweep) {
    const pcr_choice *found = sweep->choices;
    for (const pcr_choice *next = found; next < sweep->choices + sweep->n_choices; next++)
        found = next->species.count > found->species.count ? next : found;
    return found;
}

const pcr_choice *pcr_smallest_choice(const pcr_sweep *sweep) {
    const pcr_choice *found = pcr_largest_choice(sweep);
    for (const pcr_choice *next = sweep->choices; next < sweep->choices + sweep->n_choices; next++)
        found =
            next->species.count > 0 && next->species.count < found->species.count ? next : found;
    return found;
}

bool pcr_method_chooses(const pcrem_selection *selection, pcr_method method, const char *species) {
    for (int64_t i = 0; i < selection->n_sweeps; i++)
        if (selection->sweeps[i].method == method &&
            pcr_names_find_exact(pcr_largest_choice(&selection->sweeps[i])->species, species) >= 0)
            return true;
    return false;
}

bool pcr_selection_has_method(const pcrem_selection *selection, pcr_method method) {
    for (int64_t i = 0; i < selection->n_sweeps; i++)
        if (selection->sweeps[i].method == method)
            return true;
    return false;
}

const char *pcr_join_names(pcr_arena *arena, const char *first, pcr_names names, char separator) {
    size_t size = strlen(first) + 1;
    for (int64_t i = 0; i < names.count; i++)
        size += strlen(names.items[i]) + 1;
    char *text = PCR_TAKE(arena, char, (int64_t)size);
    if (!text)
        return "";
    char *end = stpcpy(text, first);
    for (int64_t i = 0; i < names.count; i++) {
        if (end > text)
            *end++ = separator;
        end = stpcpy(end, names.items[i]);
    }
    return text;
}

int64_t pcrem_selection_row_count(const pcrem_selection *selection) {
    PCR_NEED_OR(selection, -1);
    int64_t count = 0;
    for (int64_t i = 0; i < selection->n_sweeps; i++)
        count += selection->sweeps[i].n_choices;
    return count;
}

static const pcr_choice *choice_at(const pcrem_selection *selection, int64_t row) {
    PCR_NEED_OR(selection, nullptr);
    if (!pcr_index_ok("row", row, pcrem_selection_row_count(selection)))
        return nullptr;
    const pcr_sweep *sweep = selection->sweeps;
    for (; row >= sweep->n_choices; sweep++)
        row -= sweep->n_choices;
    return &sweep->choices[row];
}

int64_t pcrem_selection_species_count(const pcrem_selection *selection, int64_t row) {
    const pcr_choice *choice = choice_at(selection, row);
    return choice ? choice->species.count : -1;
}

const char *pcrem_selection_species_name(const pcrem_selection *selection, int64_t row,
                                         int64_t species) {
    const pcr_choice *choice = choice_at(selection, row);
    return choice && pcr_index_ok("species", species, choice->species.count)
               ? choice->species.items[species]
               : nullptr;
}

const char *pcrem_selection_variables(const pcrem_selection *selection, int64_t row) {
    const pcr_choice *choice = choice_at(selection, row);
    return choice ? choice->variables : nullptr;
}

PCR_DEFINE_DESTROY(selection)
