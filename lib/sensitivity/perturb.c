/* The matrix of sensitivities, by central differences. The projection is linear, so a row is
 * projected once, and changing a variable moves its scores along that variable's row of the map. */
#include "ann/contents.h"
#include "ann/evaluator.h"
#include "core/numbers.h"
#include "dataset/roles.h"
#include "mechanism/fuel.h"
#include "sensitivity/sensitivity.h"
#include "sensitivity/weights.h"

#include <math.h>

enum { TASK_ROWS = 512, TASK_CELLS = 2 * TASK_ROWS };

/* Every array has a column per quantity. Cells are the rows moved up, then the same moved down. */
typedef struct {
    pcr_evaluator *evaluator;
    double *inputs, *scores; /* of the task's rows; the inputs are the state, then any pressure */
    int64_t *moved;          /* the rows that the present variable moves */
    double *cell_scores, *cell_pressures, *cell_values;
    double *squares; /* targets × variables: the task's sums of squared differences */
} perturbation_worker;

typedef struct {
    const pcrem_ensemble *ensemble;
    double share;
    bool by_range;
    pcr_arena arena;
    pcr_share data, sample;
    int64_t *columns;
    perturbation_worker *workers;
    pcrem_sensitivity *result;
} perturbation_pass;

static pcr_matrix columns_of(double *values, int64_t length) {
    return pcr_matrix_of(values, PCREM_FLOAT64, 1, length);
}

static double step_of(const perturbation_pass *pass, int64_t variable, double value) {
    const pcrem_pca *pca = pass->ensemble->pca;
    const double least = pca->minimum[variable], range = pca->maximum[variable] - least;
    /* A share of what never changes, as most of a premixed flame's N2, would leave the data. */
    const double origin = least > range ? least : 0;
    return range > 0 ? pass->share * (pass->by_range ? range : value - origin) : 0;
}

/* Make two cells of each row that the variable moves, and count those rows. Most species are absent
 * from much of a flame, and a share of nothing makes no difference. */
static int64_t move_rows(const perturbation_pass *pass, perturbation_worker *worker,
                         int64_t variable, int64_t n_rows) {
    const pcrem_pca *pca = pass->ensemble->pca;
    const double *values = worker->inputs + variable * TASK_ROWS;
    const double *pressures = worker->inputs + pca->variables.count * TASK_ROWS;
    double steps[TASK_ROWS] = {};
    int64_t count = 0;
    for (int64_t row = 0; row < n_rows; row++) {
        steps[count] = step_of(pass, variable, values[row]);
        worker->moved[count] = row;
        count += steps[count] != 0;
    }
    for (int64_t pc = 0; pc < pca->n_pcs; pc++) {
        const double slope = pca->projection[variable * pca->n_pcs + pc];
        const double *scores = worker->scores + pc * TASK_ROWS;
        double *up = worker->cell_scores + pc * TASK_CELLS, *down = up + count;
        for (int64_t i = 0; i < count; i++) {
            up[i] = scores[worker->moved[i]] + slope * steps[i];
            down[i] = scores[worker->moved[i]] - slope * steps[i];
        }
    }
    for (int64_t i = 0; i < count; i++)
        worker->cell_pressures[i] = worker->cell_pressures[count + i] = pressures[worker->moved[i]];
    return count;
}

static void perturb_variable(const perturbation_pass *pass, perturbation_worker *worker,
                             int64_t variable, int64_t n_rows) {
    const pcrem_ensemble *ensemble = pass->ensemble;
    const int64_t count = move_rows(pass, worker, variable, n_rows);
    const pcr_cells cells = {
        .count = 2 * count,
        .inputs = columns_of(worker->cell_scores, TASK_CELLS),
        .pressure = columns_of(ensemble->needs_pressure ? worker->cell_pressures : nullptr, 0),
        .values = columns_of(worker->cell_values, TASK_CELLS)};
    if (count > 0)
        pcr_evaluate(worker->evaluator, &cells);
    for (int64_t t = 0; t < ensemble->names.count; t++) {
        const double *up = worker->cell_values + t * TASK_CELLS, *down = up + count;
        double sum = 0;
        for (int64_t i = 0; i < count; i++)
            sum += (up[i] - down[i]) * (up[i] - down[i]);
        worker->squares[t * ensemble->pca->variables.count + variable] = sum;
    }
}

static pcrem_status perturb_task(void *context, int64_t worker_index, int64_t task) {
    const perturbation_pass *pass = context;
    perturbation_worker *worker = &pass->workers[worker_index];
    const pcrem_pca *pca = pass->ensemble->pca;
    const int64_t first = task * TASK_ROWS;
    const int64_t n_rows = pcr_min(TASK_ROWS, pcrem_dataset_row_count(pass->sample.rows) - first);
    PCR_TRY(pcr_dataset_read(pass->sample.rows,
                             pca->variables.count + pass->ensemble->needs_pressure, pass->columns,
                             first, n_rows, worker->inputs, TASK_ROWS));
    PCR_TRY(pcrem_pca_project(pca, n_rows, PCREM_FLOAT64, worker->inputs, 1, TASK_ROWS,
                              worker->scores, 1, TASK_ROWS));
    for (int64_t k = 0; k < pca->variables.count; k++)
        perturb_variable(pass, worker, k, n_rows);
    return PCREM_OK;
}

static pcrem_status merge_task(void *context, int64_t worker, int64_t) {
    const perturbation_pass *pass = context;
    const pcrem_sensitivity *result = pass->result;
    for (int64_t at = 0; at < result->targets.count * result->pca->variables.count; at++)
        result->matrix[at] += pass->workers[worker].squares[at];
    return PCREM_OK;
}

/* Turn the sums of squares into slopes in each target's [-1, 1] scale. */
static pcrem_status normalize(const perturbation_pass *pass) {
    const pcr_names variables = pass->result->pca->variables;
    const double n_rows = (double)pass->sample.total;
    for (int64_t t = 0; t < pass->result->targets.count; t++) {
        const pcr_target target = pass->ensemble->targets[t];
        const double half_range = (target.maximum - target.minimum) / 2;
        double *row = pass->result->matrix + t * variables.count;
        for (int64_t k = 0; k < variables.count; k++) {
            row[k] = half_range > 0 ? sqrt(row[k] / n_rows) / half_range / (2 * pass->share) : 0;
            if (!pcr_is_finite(row[k]))
                return PCR_FAIL(PCREM_ERR_NUMERIC, "the sensitivity of %s to %s is not finite",
                                pass->result->targets.items[t], variables.items[k]);
        }
    }
    return PCREM_OK;
}

static pcrem_status find_columns(perturbation_pass *pass) {
    const pcr_names variables = pass->ensemble->pca->variables;
    pass->columns = PCR_TAKE(&pass->arena, int64_t, variables.count + 1);
    PCR_TRY(pcr_arena_check(&pass->arena));
    for (int64_t k = 0; k < variables.count; k++)
        PCR_TRY(pcr_dataset_require(pass->sample.rows, variables.items[k], &pass->columns[k]));
    if (pass->ensemble->needs_pressure)
        PCR_TRY(pcr_dataset_require(pass->sample.rows, "p", &pass->columns[variables.count]));
    return PCREM_OK;
}

static pcrem_status create_workers(perturbation_pass *pass, int64_t n_workers) {
    const pcrem_ensemble *ensemble = pass->ensemble;
    const int64_t n_variables = ensemble->pca->variables.count, n_pcs = ensemble->pca->n_pcs;
    const int64_t n_targets = ensemble->names.count;
    pcr_arena *arena = &pass->arena;
    pass->workers = PCR_TAKE(arena, perturbation_worker, n_workers);
    for (int64_t w = 0; pass->workers && w < n_workers; w++) {
        pass->workers[w] =
            (perturbation_worker){.inputs = PCR_TAKE(arena, double, (n_variables + 1) * TASK_ROWS),
                                  .scores = PCR_TAKE(arena, double, (n_pcs * TASK_ROWS)),
                                  .moved = PCR_TAKE(arena, int64_t, TASK_ROWS),
                                  .cell_scores = PCR_TAKE(arena, double, (n_pcs * TASK_CELLS)),
                                  .cell_pressures = PCR_TAKE(arena, double, TASK_CELLS),
                                  .cell_values = PCR_TAKE(arena, double, (n_targets * TASK_CELLS)),
                                  .squares = PCR_TAKE(arena, double, (n_targets * n_variables))};
        PCR_TRY(
            pcr_evaluator_create(ensemble, n_targets, nullptr, arena, &pass->workers[w].evaluator));
        PCR_TRY(pcr_evaluator_expect_few_cells(pass->workers[w].evaluator, arena));
    }
    return pcr_arena_check(arena);
}

static void ranking_contents(void *object, pcr_parcel *parcel) {
    const pcrem_sensitivity *result = object;
    PCR_PARCEL(parcel, result->importance, result->pca->variables.count);
    PCR_PARCEL(parcel, result->ranking, result->pca->variables.count);
}

/* The work goes as rows × variables × targets. */
static int64_t count_rows(const pcrem_ensemble *ensemble, const pcrem_options *options) {
    const double affordable =
        1e8 / (double)(ensemble->pca->variables.count * ensemble->names.count);
    return (int64_t)pcr_option_number_or(options, PCR_OPTION_SENSITIVITY_ROWS,
                                         pcr_clamp(affordable, 1000, 20000));
}

static pcrem_status find_fuel(perturbation_pass *pass) {
    const pcrem_pca *pca = pass->ensemble->pca;
    double *peaks = PCR_TAKE(&pass->arena, double, pca->variables.count);
    PCR_TRY(pcr_arena_check(&pass->arena));
    for (int64_t k = 0; k < pca->variables.count; k++)
        if (strcmp(pca->variables.items[k], "T") != 0 &&
            pcr_dataset_role(pass->data.rows, pass->columns[k]) == PCR_ROLE_STATE)
            peaks[k] = pca->maximum[k];
    return pcr_find_fuel(&pass->data, nullptr, pca->variables, peaks, &pass->result->object.arena,
                         &pass->result->fuel);
}

static pcrem_status run_pass(const pcr_job *job, perturbation_pass *pass,
                             const pcrem_dataset *dataset, const pcrem_options *options) {
    const pcrem_ensemble *ensemble = pass->ensemble;
    double *weights = nullptr;
    PCR_TRY(pcr_target_weights(ensemble, options, &pass->arena, &weights));
    PCR_TRY(pcr_team_require_same(job->team, "ensemble", pcr_ensemble_identity, ensemble));
    PCR_TRY(pcr_share_open(job->team, dataset, &pass->data));
    PCR_TRY(pcr_share_sample(&pass->data, count_rows(ensemble, options),
                             pcr_option_integer(options, PCR_OPTION_SEED), &pass->sample));
    PCR_TRY(find_columns(pass));
    const int64_t n_tasks = pcr_divide_up(pcrem_dataset_row_count(pass->sample.rows), TASK_ROWS);
    if (pass->sample.total == 0)
        return PCR_FAIL(PCREM_ERR_DATA, "there are no rows to measure the sensitivity on");
    PCR_TRY(create_workers(pass, pcr_min(job->n_workers, n_tasks)));
    PCR_TRY(pcr_sensitivity_allocate(ensemble->pca, ensemble->names, &pass->result));
    PCR_TRY(pcr_job_run(job, n_tasks, perturb_task, merge_task, pass));
    PCR_TRY(pcr_team_combine(job->team, "+", ensemble->names.count * ensemble->pca->variables.count,
                             pass->result->matrix));
    PCR_TRY(normalize(pass));
    PCR_TRY(find_fuel(pass));
    pcr_sensitivity_rank(pass->result, weights);
    return pcr_team_broadcast(job->team, ranking_contents, pass->result);
}

pcrem_status pcrem_sensitivity_compute(const pcrem_ensemble *ensemble, const pcrem_dataset *dataset,
                                       const pcrem_options *options,
                                       pcrem_sensitivity **sensitivity) {
    PCR_ALL_NEED_OUTPUT(options, sensitivity);
    PCR_ALL_NEED(options, ensemble);
    PCR_ALL_NEED(options, dataset);
    perturbation_pass pass = {.ensemble = ensemble,
                              .share = pcr_option_number(options, PCR_OPTION_PERTURBATION),
                              .by_range = pcr_option_integer(options, PCR_OPTION_PERTURB_BY)};
    pcr_job job;
    pcrem_status status = pcr_job_begin_together(&job, options, "sensitivity");
    if (status == PCREM_OK)
        status = run_pass(&job, &pass, dataset, options);
    status = pcr_job_end_together(&job, status);
    pcr_release(pass.sample.rows);
    pcr_release(pass.data.rows);
    pcr_arena_free(&pass.arena);
    return PCR_DELIVER(status, pass.result, sensitivity);
}
