#include "ann/examples.h"

#include "ann/targets.h"
#include "core/numbers.h"

#include <math.h>

enum { STRIDE = PCR_EXAMPLE_STRIDE };

/* A worker's tile holds the columns that are read, then the rows that are derived from them. */
typedef struct {
    double *tile;
    bool hot[PCR_EXAMPLE_ROWS], inert[PCR_EXAMPLE_ROWS];
    const double **targets;
} reader;

/* Members that end in _at are rows of the tile, or -1. */
typedef struct {
    const pcrem_ensemble *ensemble;
    const pcrem_dataset *dataset;
    const pcr_pass *pass;
    int64_t n_columns, *columns;
    int64_t pressure_at, temperature_at, sources_at, diffusivities_at;
    int64_t inputs_at, pc_sources_at, matrix_at, *targets_at;
    int64_t n_entries; /* of the diffusion matrix */
    pcr_affine to_matrix;
    reader *readers;
} scan;

/* The tile row of a column, which is read only once however many need it. */
static pcrem_status use_column(scan *self, const char *name, int64_t *at) {
    int64_t column;
    PCR_TRY(pcr_dataset_require(self->dataset, name, &column));
    for (*at = 0; *at < self->n_columns; ++*at)
        if (self->columns[*at] == column)
            return PCREM_OK;
    self->columns[self->n_columns++] = column;
    return PCREM_OK;
}

static pcrem_status use_partners(scan *self, const char *prefix, pcr_arena *arena, int64_t *at) {
    if (*at >= 0)
        return PCREM_OK;
    *at = self->n_columns;
    self->n_columns += self->ensemble->pca->variables.count;
    return pcr_partner_columns(self->ensemble->pca, self->dataset, prefix, arena,
                               self->columns + *at);
}

static pcrem_status find_target_columns(scan *self, pcr_arena *arena) {
    const pcrem_ensemble *ensemble = self->ensemble;
    for (int64_t t = 0, row, column; t < ensemble->names.count; t++) {
        const char *name = ensemble->names.items[t];
        if (pcr_is_pc_source(name, ensemble->pca->n_pcs, &row)) {
            PCR_TRY(use_partners(self, "S_", arena, &self->sources_at));
        } else if (pcr_is_pc_diffusion(name, ensemble->pca->n_pcs, &row, &column)) {
            PCR_TRY(use_partners(self, "D_", arena, &self->diffusivities_at));
            self->n_entries++;
        } else {
            PCR_TRY(use_column(self, name, &self->targets_at[t]));
        }
    }
    if (pcr_dataset_find(self->dataset, "T") >= 0)
        PCR_TRY(use_column(self, "T", &self->temperature_at));
    return PCREM_OK;
}

static pcrem_status place_derived_targets(scan *self, pcr_arena *arena) {
    const pcrem_pca *pca = self->ensemble->pca;
    const int64_t n_entries = self->n_entries;
    double *weights = PCR_TAKE(arena, double, (n_entries * pca->variables.count));
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t t = 0, entry = 0, row, column; t < self->ensemble->names.count; t++) {
        const char *name = self->ensemble->names.items[t];
        if (pcr_is_pc_source(name, pca->n_pcs, &row)) {
            self->targets_at[t] = self->pc_sources_at + row;
        } else if (pcr_is_pc_diffusion(name, pca->n_pcs, &row, &column)) {
            self->to_matrix = pcr_pca_diffusion_map(pca, row * pca->n_pcs + column, 1,
                                                    weights + entry, n_entries);
            self->targets_at[t] = self->matrix_at + entry++;
        }
    }
    /* The entries' maps lie side by side, and so make one. */
    self->to_matrix.n_outputs = n_entries;
    self->to_matrix.weights = weights;
    return PCREM_OK;
}

static pcrem_status prepare(scan *self, int64_t n_workers, pcr_arena *arena) {
    self->pressure_at = self->temperature_at = self->sources_at = self->diffusivities_at = -1;
    const pcrem_ensemble *ensemble = self->ensemble;
    const pcrem_pca *pca = ensemble->pca;
    const int64_t n_targets = self->pass->with_targets ? ensemble->names.count : 0;
    self->columns = PCR_TAKE(arena, int64_t, 3 * pca->variables.count + n_targets + 2);
    self->targets_at = PCR_TAKE(arena, int64_t, n_targets);
    self->readers = PCR_TAKE(arena, reader, n_workers);
    PCR_TRY(pcr_arena_check(arena));
    for (; self->n_columns < pca->variables.count; self->n_columns++)
        PCR_TRY(pcr_dataset_require(self->dataset, pca->variables.items[self->n_columns],
                                    &self->columns[self->n_columns]));
    if (ensemble->needs_pressure)
        PCR_TRY(use_column(self, "p", &self->pressure_at));
    if (n_targets > 0)
        PCR_TRY(find_target_columns(self, arena));
    self->inputs_at = self->n_columns;
    self->pc_sources_at = self->inputs_at + pcr_ensemble_inputs(ensemble);
    self->matrix_at = self->pc_sources_at + pca->n_pcs;
    if (n_targets > 0)
        PCR_TRY(place_derived_targets(self, arena));
    for (reader *r = self->readers; r < self->readers + n_workers; r++) {
        r->tile = PCR_TAKE(arena, double, (self->matrix_at + self->n_entries) * STRIDE);
        r->targets = PCR_TAKE(arena, const double *, n_targets);
        PCR_TRY(pcr_arena_check(arena));
        for (int64_t t = 0; t < n_targets; t++)
            r->targets[t] = r->tile + self->targets_at[t] * STRIDE;
    }
    return PCREM_OK;
}

static void derive(pcr_affine map, int64_t count, double *tile, int64_t from, int64_t to) {
    pcr_kernels()->transform(&map, count,
                             pcr_matrix_of(tile + from * STRIDE, PCREM_FLOAT64, 1, STRIDE),
                             pcr_matrix_of(tile + to * STRIDE, PCREM_FLOAT64, 1, STRIDE));
}

static void derive_targets(const scan *self, reader *r, int64_t count) {
    const pcrem_pca *pca = self->ensemble->pca;
    if (self->diffusivities_at >= 0)
        derive(self->to_matrix, count, r->tile, self->diffusivities_at, self->matrix_at);
    for (int64_t i = 0; self->temperature_at >= 0 && i < count; i++)
        r->hot[i] = r->tile[self->temperature_at * STRIDE + i] > self->ensemble->hot_above;
    if (self->sources_at < 0)
        return;
    derive(pcr_pca_rate_map(pca), count, r->tile, self->sources_at, self->pc_sources_at);
    double activity[PCR_EXAMPLE_ROWS] = {};
    for (int64_t pc = 0; pc < pca->n_pcs; pc++)
        for (int64_t i = 0; i < count; i++)
            activity[i] += fabs(r->tile[(self->pc_sources_at + pc) * STRIDE + i]);
    for (int64_t i = 0; i < count; i++)
        r->inert[i] = activity[i] == 0;
}

static pcrem_status read_examples(const scan *self, reader *r, pcr_examples *examples) {
    const pcrem_pca *pca = self->ensemble->pca;
    PCR_TRY(pcr_dataset_read(self->dataset, self->n_columns, self->columns, examples->first,
                             examples->count, r->tile, STRIDE));
    derive(pcr_pca_score_map(pca), examples->count, r->tile, 0, self->inputs_at);
    examples->inputs = r->tile + self->inputs_at * STRIDE;
    if (self->pressure_at >= 0) {
        examples->pressure = r->tile + self->pressure_at * STRIDE;
        for (int64_t i = 0; i < examples->count; i++)
            r->tile[(self->inputs_at + pca->n_pcs) * STRIDE + i] =
                pcr_pressure_input(examples->pressure[i]);
    }
    if (self->pass->with_targets)
        derive_targets(self, r, examples->count);
    return PCREM_OK;
}

static pcrem_status run_task(void *context, int64_t worker, int64_t task) {
    const scan *self = context;
    reader *r = &self->readers[worker];
    const int64_t end = pcr_min((task + 1) * PCR_TASK_ROWS, pcrem_dataset_row_count(self->dataset));
    for (int64_t first = task * PCR_TASK_ROWS; first < end; first += PCR_EXAMPLE_ROWS) {
        pcr_examples examples = {.first = first,
                                 .count = pcr_min(PCR_EXAMPLE_ROWS, end - first),
                                 .targets = r->targets,
                                 .hot = r->hot,
                                 .inert = r->inert};
        PCR_TRY(read_examples(self, r, &examples));
        PCR_TRY(self->pass->visit(self->pass->context, worker, &examples));
    }
    return PCREM_OK;
}

static pcrem_status merge_task(void *context, int64_t worker, int64_t task) {
    const pcr_pass *pass = ((const scan *)context)->pass;
    return pass->merge(pass->context, worker, task);
}

pcrem_status pcr_examples_scan(const pcr_job *job, const pcrem_ensemble *ensemble,
                               const pcrem_dataset *dataset, const pcr_pass *pass) {
    scan self = {.ensemble = ensemble, .dataset = dataset, .pass = pass};
    pcr_arena arena = {};
    pcrem_status status = prepare(&self, job->n_workers, &arena);
    if (status == PCREM_OK)
        status = pcr_job_run(job, pcr_divide_up(pcrem_dataset_row_count(dataset), PCR_TASK_ROWS),
                             run_task, pass->merge ? merge_task : nullptr, &self);
    pcr_arena_free(&arena);
    return status;
}

pcrem_status pcr_examples_mark_columns(const pcrem_ensemble *ensemble, const pcrem_dataset *dataset,
                                       bool *used) {
    scan self = {
        .ensemble = ensemble, .dataset = dataset, .pass = &(pcr_pass){.with_targets = true}};
    pcr_arena arena = {};
    const pcrem_status status = prepare(&self, 0, &arena);
    for (int64_t k = 0; status == PCREM_OK && k < self.n_columns; k++)
        used[self.columns[k]] = true;
    pcr_arena_free(&arena);
    return status;
}

void pcr_examples_evaluate(const pcr_examples *examples, pcr_evaluator *evaluator,
                           pcr_matrix values) {
    const pcr_cells cells = {.count = examples->count,
                             .inputs = pcr_matrix_of(examples->inputs, PCREM_FLOAT64, 1, STRIDE),
                             .pressure = pcr_matrix_of(examples->pressure, PCREM_FLOAT64, 1, 0),
                             .values = values};
    pcr_evaluate(evaluator, &cells);
}

pcrem_status pcr_evaluators_create(const pcr_job *job, const pcrem_ensemble *ensemble,
                                   pcr_arena *arena, pcr_evaluator ***evaluators) {
    *evaluators = PCR_TAKE(arena, pcr_evaluator *, job->n_workers);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t worker = 0; worker < job->n_workers; worker++)
        PCR_TRY(pcr_evaluator_create(ensemble, 0, nullptr, arena, &(*evaluators)[worker]));
    return PCREM_OK;
}
