/* The solver's calls. */
#include "pcrem/workspace.h"

#include "ann/evaluator.h"
#include "core/numbers.h"
#include "model/model.h"

struct pcrem_workspace {
    pcr_object object;
    pcrem_ensemble *ensemble;
    int64_t n_outputs, *outputs;
    pcr_evaluator *evaluator;
};

/* Indexed by pcr_target_kind. */
static const char *const groups[] = {"state", "state", "sources", "diffusion", "extra"};

static pcrem_status choose_outputs(pcrem_workspace *self, const char *list) {
    pcr_arena *arena = &self->object.arena;
    const pcr_names targets = self->ensemble->names;
    pcr_names items;
    PCR_TRY(pcr_names_split(arena, list, targets, &items));
    bool *chosen = PCR_TAKE(arena, bool, targets.count);
    PCR_TRY(pcr_arena_check(arena));
    for (const char **item = items.items; item < items.items + items.count; item++) {
        const int64_t named = pcr_names_find(targets, *item), before = self->n_outputs;
        for (int64_t t = 0; t < targets.count; t++) {
            if (named >= 0 ? t != named
                           : strcmp(*item, groups[self->ensemble->targets[t].kind]) != 0)
                continue;
            if (chosen[t])
                return PCR_FAIL(PCREM_ERR_ARGUMENT, "outputs: '%s' is named twice",
                                targets.items[t]);
            chosen[t] = true;
            self->outputs[self->n_outputs++] = t;
        }
        if (self->n_outputs == before)
            return PCR_FAIL(PCREM_ERR_ARGUMENT,
                            "outputs: the model has no '%s'; the nearest target is '%s'", *item,
                            pcr_names_nearest(targets, *item));
    }
    return self->n_outputs > 0 ? PCREM_OK : PCR_FAIL(PCREM_ERR_ARGUMENT, "outputs: none is named");
}

static pcrem_status prepare(pcrem_workspace *self, const char *outputs) {
    self->outputs = PCR_TAKE(&self->object.arena, int64_t, self->ensemble->names.count);
    PCR_TRY(pcr_arena_check(&self->object.arena));
    if (outputs)
        PCR_TRY(choose_outputs(self, outputs));
    for (; !outputs && self->n_outputs < self->ensemble->names.count; self->n_outputs++)
        self->outputs[self->n_outputs] = self->n_outputs;
    PCR_TRY(pcr_evaluator_create(self->ensemble, self->n_outputs, self->outputs,
                                 &self->object.arena, &self->evaluator));
    return pcr_evaluator_expect_few_cells(self->evaluator, &self->object.arena);
}

static void finalize(void *self) { pcr_release(((pcrem_workspace *)self)->ensemble); }

pcrem_status pcrem_workspace_create(const pcrem_model *model, const char *outputs,
                                    pcrem_workspace **workspace) {
    PCR_NEED_OUTPUT(workspace);
    PCR_NEED(model);
    pcrem_workspace *made = pcr_object_new(sizeof *made, finalize);
    if (!made)
        return PCR_FAIL_MEMORY();
    made->ensemble = pcr_retain(model->ensemble);
    const pcrem_status status = prepare(made, outputs);
    return PCR_DELIVER(status, made, workspace);
}

int64_t pcrem_workspace_output_count(const pcrem_workspace *workspace) {
    PCR_NEED_OR(workspace, -1);
    return workspace->n_outputs;
}

const char *pcrem_workspace_output_name(const pcrem_workspace *workspace, int64_t output) {
    PCR_NEED_OR(workspace, nullptr);
    if (!pcr_index_ok("output", output, workspace->n_outputs))
        return nullptr;
    return workspace->ensemble->names.items[workspace->outputs[output]];
}

static pcrem_status check_call(const pcrem_workspace *workspace, const pcr_cells *cells) {
    PCR_TRY(pcr_check_cells(cells->count, cells->inputs.type));
    if (cells->count == 0)
        return PCREM_OK;
    if (!cells->inputs.data || !cells->values.data)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "the array of %s is null",
                        cells->inputs.data ? "outputs" : "inputs");
    const pcrem_ensemble *ensemble = workspace->ensemble;
    if (ensemble->needs_pressure && !cells->pressure.data)
        return PCR_FAIL(PCREM_ERR_ARGUMENT,
                        "the model needs each cell's pressure: it was trained from %g to %g Pa",
                        ensemble->pressure_minimum, ensemble->pressure_maximum);
    return PCREM_OK;
}

pcrem_status pcrem_workspace_evaluate(pcrem_workspace *workspace, int64_t n_cells, pcrem_type type,
                                      const void *scores, int64_t scores_row_stride,
                                      int64_t scores_column_stride, const void *pressure,
                                      int64_t pressure_stride, void *values,
                                      int64_t values_row_stride, int64_t values_column_stride,
                                      void *distance, int32_t *flags) {
    PCR_NEED(workspace);
    const pcr_cells cells = {n_cells,
                             false,
                             pcr_matrix_of(scores, type, scores_row_stride, scores_column_stride),
                             pcr_matrix_of(pressure, type, pressure_stride, 0),
                             pcr_matrix_of(values, type, values_row_stride, values_column_stride),
                             pcr_matrix_of(distance, type, 1, 0),
                             flags};
    PCR_TRY(check_call(workspace, &cells));
    pcr_evaluate(workspace->evaluator, &cells);
    return PCREM_OK;
}

pcrem_status
pcrem_workspace_evaluate_states(pcrem_workspace *workspace, int64_t n_cells, pcrem_type type,
                                const void *states, int64_t states_row_stride,
                                int64_t states_column_stride, const void *pressure,
                                int64_t pressure_stride, void *values, int64_t values_row_stride,
                                int64_t values_column_stride, void *distance, int32_t *flags) {
    PCR_NEED(workspace);
    const pcr_cells cells = {n_cells,
                             true,
                             pcr_matrix_of(states, type, states_row_stride, states_column_stride),
                             pcr_matrix_of(pressure, type, pressure_stride, 0),
                             pcr_matrix_of(values, type, values_row_stride, values_column_stride),
                             pcr_matrix_of(distance, type, 1, 0),
                             flags};
    PCR_TRY(check_call(workspace, &cells));
    pcr_evaluate(workspace->evaluator, &cells);
    return PCREM_OK;
}

pcrem_status pcrem_workspace_jacobian(pcrem_workspace *workspace, int64_t n_cells, pcrem_type type,
                                      const void *scores, int64_t scores_row_stride,
                                      int64_t scores_column_stride, const void *pressure,
                                      int64_t pressure_stride, void *jacobian,
                                      int64_t jacobian_cell_stride, int64_t jacobian_output_stride,
                                      int64_t jacobian_pc_stride) {
    PCR_NEED(workspace);
    const pcr_cells cells = {
        .count = n_cells,
        .inputs = pcr_matrix_of(scores, type, scores_row_stride, scores_column_stride),
        .pressure = pcr_matrix_of(pressure, type, pressure_stride, 0),
        .values = pcr_matrix_of(jacobian, type, jacobian_cell_stride, jacobian_output_stride)};
    PCR_TRY(check_call(workspace, &cells));
    pcr_differentiate(workspace->evaluator, &cells, jacobian_pc_stride);
    return PCREM_OK;
}

PCR_DEFINE_DESTROY(workspace)
