#include "selection/graph/pass.h"

#include "core/numbers.h"
#include "kinetics/cells.h"
#include "selection/coverage.h"

#include <inttypes.h>

enum { TASK_ROWS = 264 }; /* not a power of two, which would crowd a few cache sets */

/* States that were stored as floats, or with seven digits, leave net rates of about a millionth of
 * the forward ones at equilibrium. */
constexpr double least_imbalance = 1e-5;

unsigned pcr_reacting_states(const pcr_tile *tile, pcr_summands reactions, double molar_mass) {
    double net[PCR_MAX_LANES], gross[PCR_MAX_LANES];
    tile->kernels->gauge(reactions, tile->progress, tile->forward, net, gross);
    unsigned states = 0;
    for (int64_t i = 0; i < tile->n_states; i++)
        if (net[i] * molar_mass > tile->least_rate * tile->density[i] &&
            (tile->least_rate == 0 || net[i] > least_imbalance * gross[i]))
            states |= 1U << i;
    return states;
}

typedef struct {
    double *rows; /* as pcr_states_read() leaves them */
    pcr_gas gas;
    double *state, *derivative;
    pcr_tile tile;
    void *scratch;
} pass_worker;

typedef struct {
    const pcr_graph_query *query;
    pcr_graph_method method;
    pcr_arena arena;
    pcr_states *states;
    pcr_rate_tables *tables;
    int64_t n_workers;
    pass_worker *workers;
} graph_pass;

/* The kernels read the rates where the gas leaves them, since copying would cost as much again. */
static pcrem_status prepare_worker(graph_pass *pass, pass_worker *worker) {
    const pcr_graph_query *query = pass->query;
    pcr_arena *arena = &pass->arena;
    pcr_gas *gas = &worker->gas;
    PCR_TRY(pcr_gas_prepare(gas, arena, pass->tables, nullptr, pcr_simd_chosen(), true));
    gas->forward = PCR_TAKE(arena, double, (query->mechanism->n_reactions * gas->width));
    gas->reverse = PCR_TAKE(arena, double, (query->mechanism->n_reactions * gas->width));
    worker->rows = PCR_TAKE(arena, double, (gas->n_species + 2) * TASK_ROWS);
    worker->state = PCR_TAKE(arena, double, (gas->n_variables * gas->width));
    worker->derivative = PCR_TAKE(arena, double, (gas->n_variables * gas->width));
    worker->scratch = pass->method.prepare(pass->method.plan, gas->width, arena);
    worker->tile =
        (pcr_tile){.kernels = PCR_KERNELS_AT(pcr_graph_kernels, gas->level),
                   .width = gas->width,
                   .progress = gas->progress,
                   .forward = gas->forward,
                   .density = gas->density,
                   .least_rate = pcr_option_number(query->options, PCR_OPTION_LEAST_RATE),
                   .survival = PCR_TAKE(arena, double, (query->targets.count * gas->n_species)),
                   .n_rows_used = PCR_TAKE(arena, int64_t, query->targets.count)};
    return pcr_arena_check(arena);
}

static pcrem_status visit_rows(void *context, int64_t worker_index, int64_t task) {
    const graph_pass *pass = context;
    pass_worker *worker = &pass->workers[worker_index];
    pcr_gas *gas = &worker->gas;
    const int64_t first = task * TASK_ROWS;
    const int64_t n_rows =
        pcr_min(TASK_ROWS, pcrem_dataset_row_count(pass->query->dataset) - first);
    PCR_TRY(pcr_states_read(pass->states, first, n_rows, worker->rows, TASK_ROWS));
    const double *temperature = worker->rows + gas->n_species * TASK_ROWS;
    const pcr_gas_cells cells = {pcr_matrix_of(temperature, PCREM_FLOAT64, 1, 0),
                                 pcr_matrix_of(temperature + TASK_ROWS, PCREM_FLOAT64, 1, 0),
                                 pcr_matrix_of(worker->rows, PCREM_FLOAT64, 1, TASK_ROWS)};
    for (int64_t row = 0; row < n_rows; row += gas->width) {
        for (int64_t lane = 0; lane < gas->width; lane++)
            pcr_gas_load(&cells, pcr_min(row + lane, n_rows - 1), gas, worker->state, lane);
        gas->kernels->admit(gas, worker->state); /* reading has refused what it would */
        gas->kernels->derive(gas, worker->state, worker->derivative);
        worker->tile.n_states = pcr_min(gas->width, n_rows - row);
        pass->method.visit(pass->method.plan, worker->scratch, &worker->tile);
    }
    return PCREM_OK;
}

static pcrem_status refuse_idle_set(const pcr_graph_query *query, int64_t set) {
    const pcr_species_set targets = query->targets.items[set];
    return PCR_FAIL(
        PCREM_ERR_DATA,
        "the selection for %s%s is empty: in each of the %" PRId64
        " rows the targets are inert or at equilibrium (see the option least_rate)",
        targets.count > 0 ? query->mechanism->names.items[targets.items[0]] : "no target",
        targets.count > 1 ? " and the others" : "", pcrem_dataset_row_count(query->dataset));
}

static pcrem_status gather_set(const graph_pass *pass, int64_t set, double *survival) {
    const pcr_graph_query *query = pass->query;
    const int64_t n_species = query->mechanism->names.count;
    for (int64_t k = set * n_species; k < (set + 1) * n_species; k++) {
        double best = 0;
        for (int64_t w = 0; w < pass->n_workers; w++)
            best = pcr_greater(best, pass->workers[w].tile.survival[k]);
        survival[k] = best > query->least ? best : 0;
    }
    int64_t n_rows_used = 0;
    for (int64_t w = 0; w < pass->n_workers; w++)
        n_rows_used += pass->workers[w].tile.n_rows_used[set];
    if (query->n_rows_used)
        query->n_rows_used[set] = n_rows_used;
    return n_rows_used > 0 ? PCREM_OK : refuse_idle_set(query, set);
}

static pcrem_status run_pass(const pcr_job *job, graph_pass *pass, double *survival) {
    const pcr_graph_query *query = pass->query;
    PCR_TRY(pcr_match_reacting_species(query->mechanism, query->dataset, &pass->states));
    PCR_TRY(pcr_rate_tables_create(query->mechanism, &pass->tables));
    const int64_t n_tasks = pcr_divide_up(pcrem_dataset_row_count(query->dataset), TASK_ROWS);
    pass->workers = PCR_TAKE(&pass->arena, pass_worker, pcr_min(job->n_workers, n_tasks));
    PCR_TRY(pcr_arena_check(&pass->arena));
    while (pass->n_workers < pcr_min(job->n_workers, n_tasks))
        PCR_TRY(prepare_worker(pass, &pass->workers[pass->n_workers++]));
    PCR_TRY(pcr_job_run(job, n_tasks, visit_rows, nullptr, pass));
    for (int64_t set = 0; set < query->targets.count; set++)
        PCR_TRY(gather_set(pass, set, survival));
    return PCREM_OK;
}

pcrem_status pcr_run_graph_pass(const pcr_job *job, const pcr_graph_query *query,
                                pcr_graph_method method, double *survival) {
    graph_pass pass = {.query = query, .method = method};
    const pcrem_status status = run_pass(job, &pass, survival);
    pcr_release(pass.tables);
    pcr_release(pass.states);
    pcr_arena_free(&pass.arena);
    return status;
}
