/* What every subset shares: the scales, the covariance and the rows. */
#include "manifold/state.h"

#include "core/numbers.h"
#include "dataset/roles.h"
#include "pca/pca.h"
#include "pca/scaling.h"

#include <inttypes.h>
#include <math.h>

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

static pcrem_status scale_variable(pcr_state *state, const pcr_moments *moments, int64_t k,
                                   double median) {
    const pcrem_options *options = state->rules.options;
    const pcr_scaling scaling = (pcr_scaling)pcr_option_integer(options, PCR_OPTION_SCALING);
    const pcr_column_moments column = moments->columns[k];
    const char *name = state->names.items[k];
    state->center[k] = pcr_option_integer(options, PCR_OPTION_RECENTER)
                           ? column.mean
                           : pcr_scaling_center(scaling, column);
    state->scale[k] = pcr_scaling_divisor(scaling, column, moments->n_rows, median);
    if (!isnormal(column.squares / state->scale[k] / state->scale[k] * PCR_MAX_VARIABLES))
        return PCR_FAIL(PCREM_ERR_DATA, "scaling %s cannot serve column '%s', from %g to %g",
                        pcr_option_text(options, PCR_OPTION_SCALING), name, column.minimum,
                        column.maximum);
    if (uses_sources(state) && find_source(state, k) < 0)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "the data has no column 'S_%s'; add the sources from a mechanism, leave "
                        "'%s' out of the option variables, or set source_targets to none",
                        name, name);
    return PCREM_OK;
}

/* Overwrites the products. */
static void form_covariance(pcr_state *state, pcr_moments moments, pcr_subset varying) {
    const double n = (double)moments.n_rows;
    state->covariance = moments.products;
    for (int64_t a = 0; a < varying.count; a++)
        for (int64_t b = 0; b <= a; b++) {
            const int64_t i = varying.members[a], j = varying.members[b];
            double *entry = &state->covariance[i * state->names.count + j];
            *entry = (*entry / n + (moments.columns[i].mean - state->center[i]) *
                                       (moments.columns[j].mean - state->center[j])) /
                     state->scale[i] / state->scale[j];
        }
}

static pcrem_status scale_variables(const pcr_job *job, pcr_state *state, pcr_arena *arena,
                                    pcr_subset *varying) {
    const int64_t count = state->names.count;
    const pcr_scaling scaling =
        (pcr_scaling)pcr_option_integer(state->rules.options, PCR_OPTION_SCALING);
    double *medians = PCR_TAKE(arena, double, count);
    state->center = PCR_TAKE(arena, double, count);
    state->scale = PCR_TAKE(arena, double, count);
    *varying = (pcr_subset){0, PCR_TAKE(arena, int64_t, count)};
    PCR_TRY(pcr_arena_check(arena));

    pcr_moments moments;
    pcr_job part = *job;
    pcr_job_cover(&part, job->from, (job->from + job->to) / 2);
    PCR_TRY(pcr_find_moments(&part, state->variables, pcr_scaling_needs_kurtosis(scaling), arena,
                             &moments));
    pcr_job_cover(&part, part.to, job->to);
    if (scaling == PCR_SCALING_MEDIAN)
        PCR_TRY(pcr_find_medians(&part, state->variables, moments.columns, medians));
    for (int64_t k = 0; k < count; k++)
        if (pcr_column_varies(moments.columns[k])) {
            PCR_TRY(scale_variable(state, &moments, k, medians[k]));
            varying->members[varying->count++] = k;
        }
    form_covariance(state, moments, *varying);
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
                            pcr_arena *arena, pcr_state_rows *rows) {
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

    double *values = NULL;
    PCR_TRY(
        pcr_read_sample(columns, state->rules.options, most_rows, arena, &rows->n_rows, &values));
    for (int64_t a = 0; a < subset.count; a++)
        rows->values[subset.members[a]] = values + a * rows->n_rows;
    for (int64_t a = 0; a < n_sources; a++)
        rows->sources[subset.members[a]] = values + (subset.count + a) * rows->n_rows;
    rows->targets = values + (subset.count + n_sources) * rows->n_rows;
    return PCREM_OK;
}
