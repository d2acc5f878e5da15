#include "ann/evaluator.h"

#include "ann/intake.h"
#include "ann/plan.h"
#include "core/numbers.h"

enum { TILE = PCR_TILE_CELLS };

struct pcr_evaluator {
    const pcr_kernel_set *kernels;
    pcr_plan plan;
    pcr_intake intake;
    pcr_trace trace;
    float *lane_inputs;         /* one cell's, in every lane */
    int64_t most_single_cells;  /* past a whole group, that are faster one at a time */
    float *deltas[2], *unbound; /* for derivatives; unbound is 1 where an input was not clamped */
};

pcrem_status pcr_evaluator_create(const pcrem_ensemble *ensemble, int64_t n_targets,
                                  const int64_t *targets, pcr_arena *arena,
                                  pcr_evaluator **evaluator) {
    pcr_evaluator *self = *evaluator = PCR_TAKE(arena, pcr_evaluator, 1);
    PCR_TRY(pcr_arena_check(arena));
    self->kernels = pcr_kernels();
    PCR_TRY(pcr_plan_make(ensemble, n_targets, targets, arena, &self->plan));
    PCR_TRY(pcr_intake_init(&self->intake, ensemble, arena));
    pcr_trace_init(&self->trace, arena, ensemble->n_nets, ensemble->nets, TILE);
    const int64_t n_inputs = pcr_ensemble_inputs(ensemble);
    int64_t widest = n_inputs;
    for (const pcr_net *net = ensemble->nets; net < ensemble->nets + ensemble->n_nets; net++)
        for (int64_t l = 0; l < net->n_layers; l++)
            widest = pcr_max(widest, net->layers[l].n_units);
    self->lane_inputs = PCR_TAKE(arena, float, n_inputs *PCR_LANES);
    self->unbound = PCR_TAKE(arena, float, n_inputs *TILE);
    for (int i = 0; i < 2; i++)
        self->deltas[i] = PCR_TAKE(arena, float, widest *TILE);
    /* A pack, which waits for its weights, takes about as long as two networks on a group. */
    self->most_single_cells = self->plan.n_stages / pcr_max(1, 2 * self->plan.n_packs);
    return pcr_arena_check(arena);
}

static void evaluate_block(pcr_evaluator *self, int64_t count, pcr_matrix values) {
    const pcr_kernel_set *kernels = self->kernels;
    for (int64_t s = 0; s < self->plan.n_stages; s++) {
        const pcr_stage *stage = &self->plan.stages[s];
        float *row = pcr_net_forward(kernels, &stage->net, count, TILE, self->intake.inputs,
                                     &self->trace, false);
        for (int64_t o = 0; o < pcr_net_outputs(&stage->net); o++, row += TILE) {
            if (stage->columns[o] < 0)
                continue;
            kernels->decode(&stage->decoders[o], count, row, NULL);
            kernels->scatter(row, count, pcr_matrix_from(values, 0, stage->columns[o]));
        }
    }
}

static void evaluate_single(pcr_evaluator *self, int64_t cell, pcr_matrix values) {
    for (int64_t i = 0; i < pcr_ensemble_inputs(self->intake.ensemble); i++) {
        const float input = self->intake.inputs[i * TILE + cell];
        for (int lane = 0; lane < PCR_LANES; lane++)
            self->lane_inputs[i * PCR_LANES + lane] = input;
    }
    for (int64_t p = 0; p < self->plan.n_packs; p++) {
        const pcr_stage *pack = &self->plan.packs[p];
        const int64_t n_outputs = pcr_net_outputs(&pack->net);
        float *row = pcr_net_forward(self->kernels, &pack->net, PCR_LANES, PCR_LANES,
                                     self->lane_inputs, &self->trace, false);
        for (int64_t o = 0; o < n_outputs; o++, row += PCR_LANES) {
            self->kernels->decode(&pack->decoders[o], PCR_LANES, row, NULL);
            for (int64_t lane = 0; lane < pack->n_members; lane++)
                if (pack->columns[lane * n_outputs + o] >= 0)
                    pcr_matrix_set(values, cell, pack->columns[lane * n_outputs + o], row[lane]);
        }
    }
}

void pcr_evaluate(pcr_evaluator *evaluator, const pcr_cells *cells) {
    for (int64_t first = 0; first < cells->count; first += TILE) {
        const int64_t count = pcr_min(TILE, cells->count - first), spare = count % PCR_LANES;
        const int64_t n_block = spare <= evaluator->most_single_cells ? count - spare : count;
        const pcr_matrix values = pcr_matrix_from(cells->values, first, 0);
        pcr_intake_cells(&evaluator->intake, cells, first, count);
        if (n_block > 0)
            evaluate_block(evaluator, n_block, values);
        for (int64_t cell = n_block; cell < count; cell++)
            evaluate_single(evaluator, cell, values);
        pcr_intake_mark_bad(&evaluator->intake, count, evaluator->plan.n_columns, values);
    }
}

/* Carry one output's derivative back to the inputs, given the trace of a forward pass. */
static const float *differentiate_output(pcr_evaluator *self, const pcr_stage *stage,
                                         int64_t output, int64_t count) {
    const pcr_net *net = &stage->net;
    const int64_t last = net->n_layers - 1;
    float *seed = self->trace.slopes[last];
    self->kernels->decode(&stage->decoders[output], count, self->trace.values[last] + output * TILE,
                          seed);
    const float *deltas = seed;
    for (int64_t l = last; l >= 0; l--) {
        pcr_layer layer = net->layers[l];
        if (l == last) {
            layer.weights += output;
            layer.n_units = 1;
        }
        self->kernels->backward(&layer, count, TILE, deltas,
                                l > 0 ? self->trace.slopes[l - 1] : self->unbound,
                                self->deltas[l % 2]);
        deltas = self->deltas[l % 2];
    }
    if (net->skip.weights) {
        pcr_layer skip = net->skip;
        skip.weights += output;
        skip.n_units = 1;
        self->kernels->backward(&skip, count, TILE, seed, self->unbound, self->deltas[1]);
        self->kernels->blend(skip.n_inputs * TILE, 1, self->deltas[0], 1, self->deltas[1]);
    }
    return deltas;
}

static pcr_matrix by_pc(pcr_matrix values, int64_t pc, int64_t pc_stride) {
    const pcr_matrix along = pcr_matrix_of(values.data, values.type, pc_stride, 0);
    values.data = pcr_matrix_from(along, pc, 0).data;
    return values;
}

static void differentiate_block(pcr_evaluator *self, int64_t count, pcr_matrix values,
                                int64_t pc_stride) {
    const pcr_intake *intake = &self->intake;
    const pcrem_ensemble *ensemble = intake->ensemble;
    const int64_t n_pcs = ensemble->pca->n_pcs;
    for (int64_t pc = 0; pc < n_pcs; pc++)
        for (int64_t at = pc * TILE; at < pc * TILE + count; at++)
            self->unbound[at] = (float)(intake->exact[at] >= ensemble->input_low[pc] &&
                                        intake->exact[at] <= ensemble->input_high[pc]);
    for (int64_t s = 0; s < self->plan.n_stages; s++) {
        const pcr_stage *stage = &self->plan.stages[s];
        pcr_net_forward(self->kernels, &stage->net, count, TILE, intake->inputs, &self->trace,
                        true);
        for (int64_t o = 0; o < pcr_net_outputs(&stage->net); o++) {
            if (stage->columns[o] < 0)
                continue;
            const float *rows = differentiate_output(self, stage, o, count);
            const pcr_matrix column = pcr_matrix_from(values, 0, stage->columns[o]);
            for (int64_t pc = 0; pc < n_pcs; pc++)
                self->kernels->scatter(rows + pc * TILE, count, by_pc(column, pc, pc_stride));
        }
    }
    for (int64_t pc = 0; pc < n_pcs; pc++)
        pcr_intake_mark_bad(intake, count, self->plan.n_columns, by_pc(values, pc, pc_stride));
}

void pcr_differentiate(pcr_evaluator *evaluator, const pcr_cells *cells, int64_t pc_stride) {
    for (int64_t first = 0; first < cells->count; first += TILE) {
        const int64_t count = pcr_min(TILE, cells->count - first);
        pcr_intake_cells(&evaluator->intake, cells, first, count);
        differentiate_block(evaluator, count, pcr_matrix_from(cells->values, first, 0), pc_stride);
    }
}
