#include "ann/evaluator.h"

#include "ann/intake.h"
#include "ann/plan.h"
#include "core/numbers.h"

enum {
    TILE = PCR_TILE_CELLS,
    WAITING_ROWS = 96 /* of results; few enough to stay in the nearest cache */
};

struct pcr_evaluator {
    const pcr_kernel_set *kernels;
    pcr_plan plan;
    pcr_intake intake;
    pcr_trace trace;
    float *lane_inputs;         /* one cell's, in every lane */
    float *results;             /* a tile, for an outlet */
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
    self->unbound = PCR_TAKE(arena, float, n_inputs *TILE);
    self->results = PCR_TAKE(arena, float, pcr_max(WAITING_ROWS, n_inputs) * TILE);
    for (int i = 0; i < 2; i++)
        self->deltas[i] = PCR_TAKE(arena, float, widest *TILE);
    return pcr_arena_check(arena);
}

pcrem_status pcr_evaluator_expect_few_cells(pcr_evaluator *self, pcr_arena *arena) {
    const pcrem_ensemble *ensemble = self->intake.ensemble;
    self->lane_inputs = PCR_TAKE(arena, float, pcr_ensemble_inputs(ensemble) * PCR_LANES);
    PCR_TRY(pcr_plan_pack(ensemble, arena, &self->plan));
    /* A pack, which waits for its weights, takes about as long as two networks on a group. */
    self->most_single_cells = self->plan.n_stages / pcr_max(1, 2 * self->plan.n_packs);
    return PCREM_OK;
}

/* Where a tile of cells' results go: `depth` numbers, pc_stride apart, for each column. Those of
 * consecutive columns wait to be written together, which suits arrays with a row per cell. */
typedef struct {
    pcr_matrix values;
    int64_t n_cells, depth, pc_stride;
    int64_t first_waiting, n_waiting;
} outlet;

static pcr_matrix at_pc(const outlet *out, int64_t pc) {
    pcr_matrix values = out->values;
    const pcr_matrix along = pcr_matrix_of(values.data, values.type, out->pc_stride, 0);
    values.data = pcr_matrix_from(along, pc, 0).data;
    return values;
}

static void flush(const pcr_evaluator *self, outlet *out) {
    const int64_t depth = out->depth, n_waiting = out->n_waiting, first = out->first_waiting;
    if (out->pc_stride == 1 && out->values.column_stride == depth) {
        pcr_matrix flat = pcr_matrix_from(out->values, 0, first);
        flat.column_stride = 1;
        self->kernels->scatter(n_waiting * depth, out->n_cells, TILE, self->results, flat);
    } else {
        for (int64_t pc = 0; pc < depth; pc++)
            self->kernels->scatter(n_waiting, out->n_cells, depth * TILE, self->results + pc * TILE,
                                   pcr_matrix_from(at_pc(out, pc), 0, first));
    }
    out->n_waiting = 0;
}

/* Where a column's rows are to wait. */
static float *make_room(const pcr_evaluator *self, outlet *out, int64_t column) {
    if (column != out->first_waiting + out->n_waiting ||
        (out->n_waiting + 1) * out->depth > WAITING_ROWS) {
        flush(self, out);
        out->first_waiting = column;
    }
    return self->results + out->n_waiting++ * out->depth * TILE;
}

static pcr_layer one_unit(pcr_layer layer, int64_t unit) {
    layer.weights += unit * pcr_max(1, layer.n_lanes);
    layer.n_units = 1;
    return layer;
}

/* Carry an output's derivative back to the inputs, given the trace of a forward pass. */
static void differentiate(pcr_evaluator *self, const pcr_net *net, int64_t output, int64_t count,
                          int64_t stride, float *rows) {
    const int64_t last = net->n_layers - 1;
    const float *seed = self->trace.slopes[last], *deltas = seed;
    for (int64_t l = last; l >= 0; l--) {
        const pcr_layer layer = l == last ? one_unit(net->layers[l], output) : net->layers[l];
        float *carried = l > 0 ? self->deltas[l % 2] : rows;
        self->kernels->backward(&layer, count, stride, deltas,
                                l > 0 ? self->trace.slopes[l - 1] : self->unbound, carried);
        deltas = carried;
    }
    if (net->skip.weights) {
        const pcr_layer skip = one_unit(net->skip, output);
        self->kernels->backward(&skip, count, stride, seed, self->unbound, self->deltas[0]);
        self->kernels->blend(skip.n_inputs * stride, 1, rows, 1, self->deltas[0]);
    }
}

/* Fill in an output's row of values, or its rows of derivatives, after a forward pass. */
static inline void finish(pcr_evaluator *self, const pcr_stage *stage, int64_t output,
                          int64_t count, int64_t stride, bool derives, float *rows) {
    const int64_t last = stage->net.n_layers - 1;
    self->kernels->decode(&stage->decoders[output], count,
                          self->trace.values[last] + output * stride, rows,
                          derives ? self->trace.slopes[last] : nullptr);
    if (derives)
        differentiate(self, &stage->net, output, count, stride, rows);
}

static float is_unbound(const pcr_intake *intake, int64_t input, int64_t cell) {
    const double value = intake->exact[input * TILE + cell];
    return (float)(value >= intake->ensemble->input_low[input] &&
                   value <= intake->ensemble->input_high[input]);
}

static void run_block(pcr_evaluator *self, outlet *out, bool derives) {
    for (int64_t pc = 0; derives && pc < out->depth; pc++)
        for (int64_t cell = 0; cell < out->n_cells; cell++)
            self->unbound[pc * TILE + cell] = is_unbound(&self->intake, pc, cell);
    for (int64_t s = 0; s < self->plan.n_stages; s++) {
        const pcr_stage *stage = &self->plan.stages[s];
        pcr_net_forward(self->kernels, &stage->net, out->n_cells, TILE, self->intake.inputs,
                        &self->trace, derives);
        for (int64_t o = 0; o < pcr_net_outputs(&stage->net); o++)
            if (stage->columns[o] >= 0)
                finish(self, stage, o, out->n_cells, TILE, derives,
                       make_room(self, out, stage->columns[o]));
    }
    flush(self, out);
}

static void fill_lanes(float *lanes, float value) {
    for (int lane = 0; lane < PCR_LANES; lane++)
        lanes[lane] = value;
}

static inline void run_single(pcr_evaluator *self, const outlet *out, int64_t cell, bool derives) {
    for (int64_t i = 0; i < pcr_ensemble_inputs(self->intake.ensemble); i++)
        fill_lanes(self->lane_inputs + i * PCR_LANES, self->intake.inputs[i * TILE + cell]);
    for (int64_t pc = 0; derives && pc < out->depth; pc++)
        fill_lanes(self->unbound + pc * PCR_LANES, is_unbound(&self->intake, pc, cell));
    for (int64_t p = 0; p < self->plan.n_packs; p++) {
        const pcr_stage *pack = &self->plan.packs[p];
        const int64_t n_outputs = pcr_net_outputs(&pack->net);
        pcr_net_forward(self->kernels, &pack->net, PCR_LANES, PCR_LANES, self->lane_inputs,
                        &self->trace, derives);
        for (int64_t o = 0; o < n_outputs; o++) {
            const float *row = self->results;
            finish(self, pack, o, PCR_LANES, PCR_LANES, derives, self->results);
            for (int64_t pc = 0; pc < out->depth; pc++, row += PCR_LANES) {
                const pcr_matrix values = at_pc(out, pc);
                for (int64_t lane = 0; lane < pack->n_members; lane++)
                    if (pack->columns[lane * n_outputs + o] >= 0)
                        pcr_matrix_set(values, cell, pack->columns[lane * n_outputs + o],
                                       row[lane]);
            }
        }
    }
}

static inline void run(pcr_evaluator *self, const pcr_cells *cells, bool derives,
                       int64_t pc_stride) {
    if (!cells->values.data) /* there are no cells */
        return;
    for (int64_t first = 0; first < cells->count; first += TILE) {
        const int64_t count = pcr_min(TILE, cells->count - first), spare = count % PCR_LANES;
        outlet out = {.values = pcr_matrix_from(cells->values, first, 0),
                      .n_cells = spare <= self->most_single_cells ? count - spare : count,
                      .depth = derives ? self->intake.ensemble->pca->n_pcs : 1,
                      .pc_stride = pc_stride};
        pcr_intake_cells(&self->intake, cells, first, count);
        if (out.n_cells > 0)
            run_block(self, &out, derives);
        for (int64_t cell = out.n_cells; cell < count; cell++)
            run_single(self, &out, cell, derives);
        for (int64_t pc = 0; pc < out.depth; pc++)
            pcr_intake_mark_bad(&self->intake, count, self->plan.n_columns, at_pc(&out, pc));
    }
}

void pcr_evaluate(pcr_evaluator *evaluator, const pcr_cells *cells) {
    run(evaluator, cells, false, 0);
}

void pcr_differentiate(pcr_evaluator *evaluator, const pcr_cells *cells, int64_t pc_stride) {
    run(evaluator, cells, true, pc_stride);
}
