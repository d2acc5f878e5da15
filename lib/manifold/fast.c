/* The residuals in time about proportional to the rows; tree.h and kernels.h say how. */
#include "core/numbers.h"
#include "manifold/kernels.h"

#include <math.h>

enum { TASK_POINTS = 64 * PCR_BLOCK_POINTS };

/* In distance² / bandwidth²: the series serves below the first, and no weight counts above the
 * second. The windows must span their ratio, and two octaves more for alignment. */
constexpr double series_limit = 0.5;
constexpr double weight_limit = 24;

typedef struct {
    pcr_tree tree;
    pcr_smoother smoother;
    pcr_smoothing_scratch *scratch; /* per worker */
    int64_t n_targets, stride;      /* in this pass, and in the residuals */
    double *residuals;
} fast_pass;

/* The v at which a bin lies. */
static double bin_value(int64_t bin) {
    return ldexp(1 + (double)(bin % PCR_OCTAVE_BINS) / PCR_OCTAVE_BINS,
                 (int)(bin / PCR_OCTAVE_BINS));
}

/* Sharing a load between two bins spreads it, which adds on average this multiple of a function's
 * curvature to its sum. Bin 0 holds mostly the point itself, which is not spread. */
static double bin_bias(int64_t bin) {
    if (bin == 0)
        return 0;
    const double below = bin_value(bin) - bin_value(bin - 1);
    const double above = bin_value(bin + 1) - bin_value(bin);
    return (below * below - below * above + above * above) / 12;
}

/* The bandwidth is squared, in units of the least. */
static void fill_window(pcr_bin_window *window, double square, int64_t n_bins) {
    const int64_t first =
        pcr_min(ilogb(1 + series_limit * square) * (int64_t)PCR_OCTAVE_BINS, n_bins);
    int64_t end = first;
    for (; end < n_bins && (end % 8 || bin_value(end) - 1 < weight_limit * square); end++)
        window->weights[end - first] =
            (float)(exp((1 - bin_value(end)) / square) * (1 - bin_bias(end) / square / square));
    window->first_bin = first;
    window->end_bin = end;
    /* Tiny terms would only make slow, subnormal products. */
    double term = 1;
    for (int p = 0; p < PCR_SERIES_TERMS && fabs(term) > 1e-20; p++) {
        window->series[p] = (float)term;
        term *= -bin_value(first) / square / (p + 1);
    }
}

static void fill_powers(float *powers, int64_t bin) {
    const double unit = bin_value(pcr_round_up(bin + 1, PCR_OCTAVE_BINS));
    const double ratio = (bin_value(bin) - 1) / unit, bias = bin_bias(bin) / unit / unit;
    for (int p = 0; p < PCR_SERIES_TERMS; p++)
        powers[p] = (float)(pow(ratio, p) - (p < 2 ? 0 : bias * p * (p - 1) * pow(ratio, p - 2)));
}

static pcrem_status prepare_smoother(pcr_bandwidths bandwidths, int64_t n_axes, pcr_arena *arena,
                                     pcr_smoother *smoother) {
    const double least = bandwidths.values[0], inverse_square = 1 / (least * least);
    const double greatest_v = 1 + 4 * (double)n_axes * inverse_square;
    const int64_t n_bins = (ilogb(greatest_v * 1.2) + 1) * (int64_t)PCR_OCTAVE_BINS;
    *smoother = (pcr_smoother){bandwidths.count, n_bins, inverse_square,
                               PCR_TAKE(arena, pcr_bin_window, bandwidths.count),
                               pcr_arena_take(arena, n_bins, sizeof *smoother->powers)};
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t k = 0; k < bandwidths.count; k++)
        fill_window(&smoother->windows[k], pow(bandwidths.values[k] / least, 2), n_bins);
    for (int64_t bin = 0; bin < n_bins; bin++)
        fill_powers(smoother->powers[bin], bin);
    return PCREM_OK;
}

static pcrem_status smooth_points(void *context, int64_t worker, int64_t task) {
    const fast_pass *pass = context;
    const pcr_smoothing_scratch *scratch = &pass->scratch[worker];
    const int64_t end = pcr_min(pass->tree.n_points, (task + 1) * TASK_POINTS);
    memset(scratch->residuals, 0,
           (size_t)pass->smoother.n_windows * PCR_LOAD_SIZE * sizeof(double));
    for (int64_t first = task * TASK_POINTS; first < end; first += PCR_BLOCK_POINTS)
        pcr_manifold_kernels()->smooth(&pass->tree, &pass->smoother,
                                       (pcr_span){first, pcr_min(PCR_BLOCK_POINTS, end - first)},
                                       scratch);
    return PCREM_OK;
}

static pcrem_status merge_points(void *context, int64_t worker, int64_t) {
    const fast_pass *pass = context;
    for (int64_t k = 0; k < pass->smoother.n_windows; k++)
        for (int64_t m = 0; m < pass->n_targets; m++)
            pass->residuals[(k + 1) * pass->stride + m] +=
                pass->scratch[worker].residuals[k * PCR_LOAD_SIZE + m + 1];
    return PCREM_OK;
}

static pcrem_status run_pass(const pcr_job *job, fast_pass *pass, pcr_cloud cloud,
                             pcr_arena *arena) {
    PCR_TRY(pcr_tree_build(cloud, arena, &pass->tree, pass->residuals));
    const int64_t n_points = pass->tree.n_points, n_pairs = (n_points + 1) * PCR_BLOCK_POINTS;
    const int64_t n_tasks = pcr_divide_up(n_points, TASK_POINTS);
    const int64_t n_workers = pcr_min(job->n_workers, n_tasks);
    const pcr_smoother *smoother = &pass->smoother;
    pass->scratch = PCR_TAKE(arena, pcr_smoothing_scratch, n_workers);
    for (int64_t w = 0; pass->scratch && w < n_workers; w++)
        pass->scratch[w] = (pcr_smoothing_scratch){
            PCR_TAKE(arena, int32_t, n_points), PCR_TAKE(arena, float, n_pairs),
            PCR_TAKE(arena, uint32_t, n_pairs),
            PCR_TAKE(arena, float, (smoother->n_bins * PCR_HISTOGRAMS * PCR_LOAD_SIZE)),
            PCR_TAKE(arena, double, (smoother->n_windows * PCR_LOAD_SIZE))};
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t k = 1; k <= smoother->n_windows; k++)
        memcpy(pass->residuals + k * pass->stride, pass->residuals,
               (size_t)pass->n_targets * sizeof(double));
    return pcr_job_run(job, n_tasks, smooth_points, merge_points, pass);
}

pcrem_status pcr_fast_residuals(const pcr_job *job, pcr_cloud cloud, pcr_bandwidths bandwidths,
                                pcr_arena *scratch, double *residuals) {
    fast_pass pass = {.stride = cloud.n_targets};
    PCR_TRY(prepare_smoother(bandwidths, cloud.n_axes, scratch, &pass.smoother));
    const double span = (job->to - job->from) / (double)cloud.n_targets;
    pcr_job part = *job;
    for (int64_t first = 0; first < cloud.n_targets; first += PCR_LOAD_TARGETS) {
        pcr_cloud some = cloud;
        some.n_targets = pass.n_targets = pcr_min(PCR_LOAD_TARGETS, cloud.n_targets - first);
        some.targets += first * cloud.n_rows;
        pass.residuals = residuals + first;
        pcr_job_cover(&part, job->from + span * (double)first,
                      pcr_lesser(job->from + span * (double)(first + some.n_targets), job->to));
        pcr_arena arena = {};
        const pcrem_status status = run_pass(&part, &pass, some, &arena);
        pcr_arena_free(&arena);
        PCR_TRY(status);
    }
    return PCREM_OK;
}
