#include "pca/scaling.h"

#include "core/numbers.h"

#include <float.h>
#include <math.h>

static bool is_single_precision(double value) { return (double)(float)value == value; }

bool pcr_column_varies(pcr_column_moments column) {
    const bool single = is_single_precision(column.minimum) && is_single_precision(column.maximum);
    const double size = pcr_greater(fabs(column.minimum), fabs(column.maximum));
    const double rounding = size * (single ? 2 * FLT_EPSILON : 1e-13);
    return column.maximum - column.minimum > pcr_greater(rounding, PCR_LEAST_RANGE);
}

double pcr_scaling_center(pcr_scaling scaling, pcr_column_moments column) {
    if (scaling == PCR_SCALING_MINUS_1_TO_1)
        return (column.maximum + column.minimum) / 2;
    return scaling == PCR_SCALING_0_TO_1 ? column.minimum : column.mean;
}

double pcr_scaling_divisor(pcr_scaling scaling, pcr_column_moments column, int64_t n_rows,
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
