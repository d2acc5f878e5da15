/* The residuals as they are defined, in double precision: the measure of the fast ones. */
#include "core/numbers.h"
#include "manifold/residuals.h"

#include <math.h>

enum { TASK_ROWS = 16 };

typedef struct {
    pcr_cloud cloud;
    pcr_bandwidths bandwidths;
    int64_t size; /* of the residuals */
    double *scratch, *total;
} exact_pass;

/* A worker's part of the scratch memory. */
typedef struct {
    double *partial, *sums, *weights, *differences;
} exact_worker;

static int64_t worker_size(const exact_pass *pass) {
    return 2 * pass->size + pass->bandwidths.count + 1 + pass->cloud.n_targets;
}

static exact_worker worker_at(const exact_pass *pass, int64_t index) {
    double *partial = pass->scratch + index * worker_size(pass);
    double *weights = partial + 2 * pass->size;
    return (exact_worker){partial, partial + pass->size, weights,
                          weights + pass->bandwidths.count + 1};
}

static void add_pair(const exact_pass *pass, exact_worker worker, int64_t i, int64_t j) {
    const pcr_cloud cloud = pass->cloud;
    double square = 0;
    for (int64_t a = 0; a < cloud.n_axes; a++) {
        const double *x = cloud.coordinates + a * cloud.n_rows;
        square += (x[i] - x[j]) * (x[i] - x[j]);
    }
    for (int64_t m = 0; m < cloud.n_targets; m++) {
        const double *y = cloud.targets + m * cloud.n_rows;
        worker.differences[m] = y[i] - y[j];
    }
    for (int64_t k = pass->bandwidths.count; k >= 0; k--) {
        const double bandwidth = k > 0 ? pass->bandwidths.values[k - 1] : 1e-16;
        const double exponent = square / (bandwidth * bandwidth);
        if (exponent > 80) /* this weight and the rest vanish beside the row's own */
            break;
        const double weight = exp(-exponent);
        worker.weights[k] += weight;
        for (int64_t m = 0; m < cloud.n_targets; m++)
            worker.sums[k * cloud.n_targets + m] += weight * worker.differences[m];
    }
}

static pcrem_status smooth_rows(void *context, int64_t worker_index, int64_t task) {
    const exact_pass *pass = context;
    const exact_worker worker = worker_at(pass, worker_index);
    const int64_t n_rows = pass->cloud.n_rows;
    memset(worker.partial, 0, (size_t)pass->size * sizeof(double));
    for (int64_t i = task * TASK_ROWS; i < pcr_min(n_rows, (task + 1) * TASK_ROWS); i++) {
        memset(worker.sums, 0, (size_t)(worker_size(pass) - pass->size) * sizeof(double));
        for (int64_t j = 0; j < n_rows; j++)
            add_pair(pass, worker, i, j);
        for (int64_t e = 0; e < pass->size; e++) {
            const double residual = worker.sums[e] / worker.weights[e / pass->cloud.n_targets];
            worker.partial[e] += residual * residual;
        }
    }
    return PCREM_OK;
}

static pcrem_status merge_rows(void *context, int64_t worker_index, int64_t) {
    const exact_pass *pass = context;
    const double *partial = worker_at(pass, worker_index).partial;
    for (int64_t e = 0; e < pass->size; e++)
        pass->total[e] += partial[e];
    return PCREM_OK;
}

pcrem_status pcr_exact_residuals(const pcr_job *job, pcr_cloud cloud, pcr_bandwidths bandwidths,
                                 pcr_arena *scratch, double *residuals) {
    exact_pass pass = {cloud, bandwidths, (bandwidths.count + 1) * cloud.n_targets, nullptr,
                       residuals};
    pass.scratch = PCR_TAKE(scratch, double, (job->n_workers * worker_size(&pass)));
    PCR_TRY(pcr_arena_check(scratch));
    return pcr_job_run(job, pcr_divide_up(cloud.n_rows, TASK_ROWS), smooth_rows, merge_rows, &pass);
}
