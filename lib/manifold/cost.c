#include "manifold/cost.h"

#include "core/numbers.h"

#include <math.h>
#include <stdlib.h>

/* In the order of the options' choices. */
enum { NO_PENALTY, PEAK, SIGMA, LOG_SIGMA, LOG_SIGMA_OVER_PEAK };
enum { CUMULATIVE, AVERAGE, L2, NORMALIZED_L2, MAXIMUM, MINIMUM, MEDIAN };

pcrem_status pcr_cost_rules_read(const pcrem_options *options, bool axes_are_pcs, pcr_arena *arena,
                                 pcr_cost_rules *rules) {
    const double first = pcr_option_number(options, PCR_OPTION_MIN_BANDWIDTH);
    const double last = pcr_option_number(options, PCR_OPTION_MAX_BANDWIDTH);
    if (last < 2 * first)
        return PCR_FAIL(PCREM_ERR_ARGUMENT,
                        "option max_bandwidth, %g, must be at least twice min_bandwidth, %g", last,
                        first);
    const int64_t count = pcr_option_integer(options, PCR_OPTION_BANDWIDTHS);
    *rules = (pcr_cost_rules){
        .options = options,
        .bandwidths = {count, PCR_TAKE(arena, double, count)},
        .box_start = -pcr_option_number_or(options, PCR_OPTION_MANIFOLD_BOX, axes_are_pcs),
        .exact = pcr_option_integer(options, PCR_OPTION_MANIFOLD_SUMS)};
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t k = 0; k < count; k++)
        rules->bandwidths.values[k] = first * pow(last / first, (double)k / (double)(count - 1));
    return PCREM_OK;
}

void pcr_find_extremes(const double *values, int64_t count, double *least, double *greatest) {
    double low = values[0], high = values[0];
    for (int64_t i = 1; i < count; i++) {
        low = pcr_lesser(low, values[i]);
        high = pcr_greater(high, values[i]);
    }
    *least = low;
    *greatest = high;
}

/* Halving first keeps the range of huge values finite. */
static void fit_in_box(double *values, int64_t count, double start) {
    double least, greatest;
    pcr_find_extremes(values, count, &least, &greatest);
    for (int64_t i = 0; i < count; i++) {
        const double share = (values[i] / 2 - least / 2) / (greatest / 2 - least / 2);
        const double steps = (start + (1 - start) * share) / PCR_COORDINATE_STEP;
        values[i] = (double)(int64_t)steps * PCR_COORDINATE_STEP;
    }
}

/* A target's sum of squares about its mean is variation × unit². */
typedef struct {
    double unit, variation;
} target_scale;

static pcrem_status standardize(double *values, int64_t count, const char *name,
                                target_scale *scale) {
    double least, greatest, mean = 0;
    pcr_find_extremes(values, count, &least, &greatest);
    *scale = (target_scale){greatest / 2 - least / 2, 0};
    if (!isnormal(scale->unit))
        return PCR_FAIL(PCREM_ERR_DATA, "the target '%s' is %s, so it has no manifold cost", name,
                        pcr_is_finite(scale->unit) ? "constant" : "too large");
    for (int64_t i = 0; i < count; i++) {
        values[i] = (values[i] / 2 - least / 2) / scale->unit;
        mean += values[i];
    }
    mean /= (double)count;
    for (int64_t i = 0; i < count; i++) {
        values[i] -= mean;
        scale->variation += values[i] * values[i];
    }
    scale->unit *= 2;
    return PCREM_OK;
}

/* The middle of the last run of equal values that is above both its neighbours, or -1. Slopes that
 * small are rounding in a flat tail, and no feature. */
static int64_t last_peak(const double *slopes, int64_t first, int64_t last) {
    const double rounding = 1e-11;
    for (int64_t end = last - 1; end > first; end--) {
        if (slopes[end] <= slopes[end + 1] || slopes[end] < rounding)
            continue;
        int64_t start = end;
        while (start > first && slopes[start - 1] == slopes[end])
            start--;
        if (start > first && slopes[start - 1] < slopes[end])
            return (start + end) / 2;
    }
    return -1;
}

static double penalised_area(const pcr_cost_rules *rules, const double *derivative, int64_t peak) {
    const pcrem_options *options = rules->options;
    const double *sigma = rules->bandwidths.values, step = log10(sigma[1] / sigma[0]);
    const int64_t last = rules->bandwidths.count - 2;
    const int64_t end = pcr_option_integer(options, PCR_OPTION_TO_PEAK) ? peak : last;
    const int64_t kind = pcr_option_integer(options, PCR_OPTION_PENALTY);
    const double power = pcr_option_number(options, PCR_OPTION_PENALTY_POWER);
    const double shift = pcr_option_number(options, PCR_OPTION_PENALTY_SHIFT) * (double)(last - 1) /
                         (double)(peak - 1);
    const double origin = kind == LOG_SIGMA_OVER_PEAK ? sigma[peak] : 1;
    double area = 0;
    for (int64_t k = 1; k <= end; k++) {
        const double penalty = kind == NO_PENALTY ? 1
                               : kind == PEAK     ? 1 / sigma[peak]
                               : kind == SIGMA ? pow(sigma[k], -power)
                                               : pow(fabs(log10(sigma[k] / origin)), power) + shift;
        area += penalty * derivative[k] * (k == 1 || k == end ? step / 2 : step);
    }
    return area;
}

/* From a target's variance, and the offset that its coincident rows add to the derivative. */
static pcrem_status judge_target(const pcr_cost_rules *rules, const char *name, double offset,
                                 pcr_target_cost *target) {
    const double *sigma = rules->bandwidths.values, step = log10(sigma[1] / sigma[0]);
    const int64_t last = rules->bandwidths.count - 2;
    double *derivative = target->derivative, least, greatest;
    derivative[0] = derivative[last + 1] = NAN;
    for (int64_t k = 1; k <= last; k++)
        derivative[k] = (target->variance[k + 1] - target->variance[k - 1]) / (2 * step);
    const int64_t peak = last_peak(derivative, 1, last);
    if (peak < 0)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "the target '%s' has no feature between the bandwidths %g and %g, over "
                        "which its normalised variance goes from %.3g to %.3g; change the options "
                        "min_bandwidth and max_bandwidth",
                        name, sigma[0], sigma[last + 1], target->variance[0],
                        target->variance[last + 1]);
    pcr_find_extremes(derivative + 1, last, &least, &greatest);
    for (int64_t k = 1; k <= last; k++)
        derivative[k] = 1 - (greatest - derivative[k]) / (greatest + offset);
    target->feature_size = sigma[peak];
    target->cost = penalised_area(rules, derivative, peak);
    return PCREM_OK;
}

/* Sorts the costs. */
static double combine(int64_t norm, double *costs, int64_t count) {
    qsort(costs, (size_t)count, sizeof *costs, pcr_compare_doubles);
    double sum = 0, length = 0;
    for (int64_t m = 0; m < count; m++) {
        sum += costs[m];
        length = hypot(length, costs[m]);
    }
    const double by_norm[] = {[CUMULATIVE] = sum,
                              [AVERAGE] = sum / (double)count,
                              [L2] = length,
                              [NORMALIZED_L2] = length / (double)count,
                              [MAXIMUM] = costs[count - 1],
                              [MINIMUM] = costs[0],
                              [MEDIAN] = (costs[(count - 1) / 2] + costs[count / 2]) / 2};
    return by_norm[norm];
}

pcrem_status pcr_find_cost(const pcr_job *job, const pcr_cost_rules *rules, pcr_cloud cloud,
                           pcr_names names, pcr_arena *arena, pcr_cost *cost) {
    const int64_t n_rows = cloud.n_rows, n_targets = cloud.n_targets;
    const int64_t n_bandwidths = rules->bandwidths.count;
    target_scale *scales = PCR_TAKE(arena, target_scale, n_targets);
    double *residuals = PCR_TAKE(arena, double, ((n_bandwidths + 1) * n_targets));
    double *curves = PCR_TAKE(arena, double, (2 * n_bandwidths * n_targets));
    double *costs = PCR_TAKE(arena, double, n_targets);
    cost->targets = PCR_TAKE(arena, pcr_target_cost, n_targets);
    PCR_TRY(pcr_arena_check(arena));

    for (int64_t a = 0; a < cloud.n_axes; a++)
        fit_in_box(cloud.coordinates + a * n_rows, n_rows, rules->box_start);
    for (int64_t m = 0; m < n_targets; m++)
        PCR_TRY(standardize(cloud.targets + m * n_rows, n_rows, names.items[m], &scales[m]));
    PCR_TRY((rules->exact ? pcr_exact_residuals : pcr_fast_residuals)(job, cloud, rules->bandwidths,
                                                                      arena, residuals));

    const bool raw = pcr_option_integer(rules->options, PCR_OPTION_OVERLAP);
    for (int64_t m = 0; m < n_targets; m++) {
        pcr_target_cost *target = &cost->targets[m];
        target->variance = curves + 2 * m * n_bandwidths;
        target->derivative = target->variance + n_bandwidths;
        target->overlap = residuals[m] / scales[m].variation;
        for (int64_t k = 0; k < n_bandwidths; k++)
            target->variance[k] = residuals[(k + 1) * n_targets + m] / scales[m].variation;
        const double offset =
            raw ? residuals[m] * scales[m].unit * scales[m].unit : target->overlap;
        PCR_TRY(judge_target(rules, names.items[m], offset, target));
        costs[m] = target->cost;
    }
    cost->total =
        combine(pcr_option_integer(rules->options, PCR_OPTION_COST_NORM), costs, n_targets);
    return PCREM_OK;
}
