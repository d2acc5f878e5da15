/* What every subset shares: the scales and the rows. */
#include "manifold/state.h"

#include "core/numbers.h"
#include "dataset/roles.h"
#include "pca/pca.h"

#include <inttypes.h>

enum { DEFAULT_PCS = 3, PLAIN = 1, SYMLOG = 2 /* the bits of the option source_targets */ };

static int64_t find_source(const pcr_state *state, int64_t variable) {
    return pcr_find_source(state->variables.dataset, state->names.items[variable]);
}

static bool uses_sources(const pcr_state *state) {
    return state->plain_sources || state->symlog_sources;
}

static pcrem_status choose_variables(pcr_state *state, pcr_arena *arena) {
    pcr_columns *variables = &state->variables;
    PCR_TRY(pcr_dataset_state(variables->dataset, state->rules.options, arena, &variables->count,
                              &variables->indices));
    if (variables->count > PCR_MAX_VARIABLES)
        return PCR_FAIL(PCREM_ERR_DATA, "the state has %" PRId64 " variables; the limit is %d",
                        variables->count, PCR_MAX_VARIABLES);
    if (state->n_pcs > PCR_MAX_MANIFOLD_AXES)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "option pcs: a manifold may have up to %d",
                        PCR_MAX_MANIFOLD_AXES);
    if (pcrem_dataset_row_count(variables->dataset) <= state->n_pcs)
        return PCR_FAIL(PCREM_ERR_DATA, "too few rows: %" PRId64 " PCs need more than that",
                        state->n_pcs);
    return pcr_column_names(*variables, arena, &state->names);
}

static pcrem_status name_targets(pcr_state *state, pcr_arena *arena) {
    PCR_TRY(
        pcr_target_columns(state->variables.dataset, state->rules.options, arena, &state->targets));
    pcr_names *names = &state->target_names;
    names->items = PCR_TAKE(arena, const char *, 2 * state->n_pcs + state->targets.count);
    PCR_TRY(pcr_arena_check(arena));
    for (int symlog = !state->plain_sources; symlog <= state->symlog_sources; symlog++)
        for (int64_t pc = 1; pc <= state->n_pcs; pc++)
            names->items[names->count++] =
                pcr_arena_print(arena, "%sS_PC%" PRId64, symlog ? "symlog_" : "", pc);
    for (int64_t m = 0; m < state->targets.count; m++)
        names->items[names->count++] =
            pcrem_dataset_column_name(state->targets.dataset, state->targets.indices[m]);
    if (names->count == 0)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "the manifold has no target; set the option targets");
    return pcr_arena_check(arena);
}

static pcrem_status check_source(const pcr_state *state, int64_t variable) {
    const char *name = state->names.items[variable];
    if (uses_sources(state) && find_source(state, variable) < 0)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "the data has no column 'S_%s'; add the sources from a mechanism, leave "
                        "'%s' out of the option variables, or set source_targets to none",
                        name, name);
    return PCREM_OK;
}

static pcrem_status scale_variables(const pcr_job *job, pcr_state *state, pcr_arena *arena,
                                    pcr_subset *varying) {
    *varying = (pcr_subset){0, PCR_TAKE(arena, int64_t, state->names.count)};
    PCR_TRY(pcr_arena_check(arena));
    PCR_TRY(pcr_find_scales(job, state->variables, state->rules.options, arena, &state->scales));
    for (int64_t k = 0; k < state->names.count; k++)
        if (state->scales.scale[k] != 0) {
            PCR_TRY(check_source(state, k));
            varying->members[varying->count++] = k;
        }
    return PCREM_OK;
}

pcrem_status pcr_state_measure(const pcr_job *job, const pcrem_dataset *dataset,
                               const pcrem_options *options, pcr_arena *arena, pcr_state *state,
                               pcr_subset *varying) {
    const int64_t forms = pcr_option_integer(options, PCR_OPTION_SOURCE_TARGETS);
    *state =
        (pcr_state){.variables.dataset = dataset,
                    .n_pcs = (int64_t)pcr_option_number_or(options, PCR_OPTION_PCS, DEFAULT_PCS),
                    .plain_sources = forms & PLAIN,
                    .symlog_sources = forms & SYMLOG};
    PCR_TRY(pcr_cost_rules_read(options, true, arena, &state->rules));
    PCR_TRY(choose_variables(state, arena));
    PCR_TRY(name_targets(state, arena));
    PCR_TRY(scale_variables(job, state, arena, varying));
    if (state->n_pcs > varying->count)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "option pcs: %" PRId64 " PCs are more than the %" PRId64
                        " variables that vary",
                        state->n_pcs, varying->count);
    return PCREM_OK;
}

pcrem_status pcr_state_draw(const pcr_state *state, pcr_subset subset, int64_t most_rows,
                            pcr_arena *arena, pcr_drawn_rows *rows) {
    const int64_t n_sources = uses_sources(state) ? subset.count : 0;
    const int64_t n_columns = subset.count + n_sources + state->targets.count;
    const pcr_columns columns = {state->variables.dataset, n_columns,
                                 PCR_TAKE(arena, int64_t, n_columns)};
    rows->values = PCR_TAKE(arena, const double *, state->names.count);
    rows->sources = PCR_TAKE(arena, const double *, state->names.count);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t a = 0; a < subset.count; a++)
        columns.indices[a] = state->variables.indices[subset.members[a]];
    for (int64_t a = 0; a < n_sources; a++)
        columns.indices[subset.count + a] = find_source(state, subset.members[a]);
    for (int64_t m = 0; m < state->targets.count; m++)
        columns.indices[subset.count + n_sources + m] = state->targets.indices[m];

    double *values = nullptr;
    PCR_TRY(
        pcr_read_sample(columns, state->rules.options, most_rows, arena, &rows->n_rows, &values));
    for (int64_t a = 0; a < subset.count; a++)
        rows->values[subset.members[a]] = values + a * rows->n_rows;
    for (int64_t a = 0; a < n_sources; a++)
        rows->sources[subset.members[a]] = values + (subset.count + a) * rows->n_rows;
    rows->targets = values + (subset.count + n_sources) * rows->n_rows;
    return PCREM_OK;
}
