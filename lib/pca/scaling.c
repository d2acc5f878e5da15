#include "pca/scaling.h"

#include "core/numbers.h"
#include "pca/pca.h"

#include <float.h>
#include <math.h>

/* In the order of the option's choices. */
typedef enum {
    PCR_SCALING_MINUS_1_TO_1,
    PCR_SCALING_0_TO_1,
    PCR_SCALING_NONE,
    PCR_SCALING_AUTO,
    PCR_SCALING_STD,
    PCR_SCALING_PARETO,
    PCR_SCALING_VARIANCE,
    PCR_SCALING_VAST,
    PCR_SCALING_VAST_2,
    PCR_SCALING_VAST_3,
    PCR_SCALING_VAST_4,
    PCR_SCALING_RANGE,
    PCR_SCALING_LEVEL,
    PCR_SCALING_MAX,
    PCR_SCALING_MEDIAN,
    PCR_SCALING_POISSON,
    PCR_SCALING_L2_NORM
} pcr_scaling;

static bool is_single_precision(double value) { return (double)(float)value == value; }

bool pcr_column_varies(pcr_column_moments column) {
    const bool single = is_single_precision(column.minimum) && is_single_precision(column.maximum);
    const double size = pcr_greater(fabs(column.minimum), fabs(column.maximum));
    const double rounding = size * (single ? 2 * FLT_EPSILON : 1e-13);
    return column.maximum - column.minimum > pcr_greater(rounding, PCR_LEAST_RANGE);
}

/* The scaling's own centre, which for two of them is not the mean. */
static double center_of(pcr_scaling scaling, pcr_column_moments column) {
    if (scaling == PCR_SCALING_MINUS_1_TO_1)
        return (column.maximum + column.minimum) / 2;
    return scaling == PCR_SCALING_0_TO_1 ? column.minimum : column.mean;
}

/* Data that does not suit the scaling gives zero, infinity or NaN. */
static double divisor_of(pcr_scaling scaling, pcr_column_moments column, int64_t n_rows,
                         double median) {
    const double n = (double)n_rows, mean = column.mean, range = column.maximum - column.minimum;
    const double variance = column.squares / n;
    const double kurtosis = column.fourth_powers / n / variance / variance;
    switch (scaling) {
    case PCR_SCALING_MINUS_1_TO_1:
        return range / 2;
    case PCR_SCALING_0_TO_1:
    case PCR_SCALING_RANGE:
        return range;
    case PCR_SCALING_AUTO:
    case PCR_SCALING_STD:
        return sqrt(variance);
    case PCR_SCALING_PARETO:
        return sqrt(sqrt(variance));
    case PCR_SCALING_VARIANCE:
        return variance;
    case PCR_SCALING_VAST:
        return variance / (mean + DBL_EPSILON);
    case PCR_SCALING_VAST_2:
        return variance * kurtosis * kurtosis / (mean + DBL_EPSILON);
    case PCR_SCALING_VAST_3:
        return variance * kurtosis * kurtosis / column.maximum;
    case PCR_SCALING_VAST_4:
        return variance * kurtosis * kurtosis / range;
    case PCR_SCALING_LEVEL:
        return mean;
    case PCR_SCALING_MAX:
        return column.maximum;
    case PCR_SCALING_MEDIAN:
        return median;
    case PCR_SCALING_POISSON:
        return sqrt(mean);
    case PCR_SCALING_L2_NORM:
        return sqrt(column.squares + n * mean * mean);
    case PCR_SCALING_NONE:
        break;
    }
    return 1;
}

static pcrem_status scale_column(const pcrem_options *options, const char *name, int64_t k,
                                 double median, pcr_scales *scales) {
    const pcr_scaling scaling = (pcr_scaling)pcr_option_integer(options, PCR_OPTION_SCALING);
    const pcr_column_moments column = scales->moments.columns[k];
    if (!pcr_is_finite(column.squares))
        return PCR_FAIL(PCREM_ERR_DATA, "column '%s' runs from %g to %g, too far to square", name,
                        column.minimum, column.maximum);
    const double scale = divisor_of(scaling, column, scales->moments.n_rows, median);
    if (!isnormal(column.squares / scale / scale * PCR_MAX_VARIABLES))
        return PCR_FAIL(PCREM_ERR_DATA,
                        "scaling %s cannot serve column '%s' (minimum %g, mean %g, maximum %g): "
                        "it would divide by %g; choose another scaling",
                        pcr_option_text(options, PCR_OPTION_SCALING), name, column.minimum,
                        column.mean, column.maximum, isnan(scale) ? NAN : scale);
    const bool recenter = pcr_option_integer(options, PCR_OPTION_RECENTER);
    scales->center[k] = recenter ? column.mean : center_of(scaling, column);
    scales->scale[k] = scale;
    return PCREM_OK;
}

pcrem_status pcr_find_scales(const pcr_job *job, pcr_columns columns, const pcrem_options *options,
                             pcr_arena *arena, pcr_scales *scales) {
    const pcr_scaling scaling = (pcr_scaling)pcr_option_integer(options, PCR_OPTION_SCALING);
    const bool by_median = scaling == PCR_SCALING_MEDIAN,
               by_kurtosis = scaling >= PCR_SCALING_VAST_2 && scaling <= PCR_SCALING_VAST_4;
    *scales = (pcr_scales){.count = columns.count,
                           .center = PCR_TAKE(arena, double, columns.count),
                           .scale = PCR_TAKE(arena, double, columns.count)};
    double *medians = PCR_TAKE(arena, double, columns.count);
    PCR_TRY(pcr_arena_check(arena));

    pcr_job part = *job;
    pcr_job_cover(&part, job->from, by_median ? (3 * job->from + job->to) / 4 : job->to);
    PCR_TRY(pcr_find_moments(&part, columns, by_kurtosis, arena, &scales->moments));
    pcr_job_cover(&part, part.to, job->to);
    if (by_median)
        PCR_TRY(pcr_find_medians(&part, columns, scales->moments.columns, medians));
    for (int64_t k = 0; k < columns.count; k++)
        if (pcr_column_varies(scales->moments.columns[k]))
            PCR_TRY(scale_column(options,
                                 pcrem_dataset_column_name(columns.dataset, columns.indices[k]), k,
                                 medians[k], scales));
    return PCREM_OK;
}

double pcr_scaled_products(const pcr_scales *scales, int64_t i, int64_t j) {
    const pcr_moments moments = scales->moments;
    const double sum =
        (i == j ? moments.columns[i].squares : moments.products[i * scales->count + j]) +
        (double)moments.n_rows * (moments.columns[i].mean - scales->center[i]) *
            (moments.columns[j].mean - scales->center[j]);
    return sum / scales->scale[i] / scales->scale[j];
}
