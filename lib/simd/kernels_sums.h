/* Kernels that sum over a column of data, in double precision. Part of kernels.c. */
#include "core/numbers.h"
#include "simd/doubles.h"
#include "simd/kernels.h"

/* The first `count` values, if they are fewer than a vector, and then a filler. */
INLINE vdouble load_up_to(const double *values, int64_t count, double filler) {
    if (count >= DOUBLES)
        return load_doubles(values);
    vdouble v = splat_double(filler);
    for (int64_t lane = 0; lane < count; lane++)
        v[lane] = values[lane];
    return v;
}

INLINE vdouble keep_doubles(vlong mask, vdouble v) { return (vdouble)(mask & (vlong)v); }

static pcr_figures figures(const double *values, int64_t count, double origin, double weight) {
    vdouble least = splat_double(values[0]), greatest = least, total = {0};
    for (int64_t at = 0; at < count; at += DOUBLES) {
        const vdouble x = load_up_to(values + at, count - at, values[0]);
        least = lesser_double(least, x);
        greatest = greater_double(greatest, x);
        total += weight * (load_up_to(values + at, count - at, origin) - origin);
    }
    pcr_figures found = {values[0], 0, values[0]};
    for (int lane = 0; lane < DOUBLES; lane++)
        found = (pcr_figures){pcr_lesser(found.minimum, least[lane]), found.mean + total[lane],
                              pcr_greater(found.maximum, greatest[lane])};
    return found;
}

static void add_errors(pcr_errors *sums, int64_t count, const double *chosen, const double *wanted,
                       const float *predicted, double middle) {
    vdouble least = splat_double(sums->minimum), greatest = splat_double(sums->maximum);
    vdouble rows = {0}, sizes = {0}, deviations = {0}, squared_deviations = {0};
    vdouble errors = {0}, squared_errors = {0}, largest = {0};
    for (int64_t at = 0; at < count; at += DOUBLES) {
        const vdouble share = load_doubles(chosen + at),
                      value = load_up_to(wanted + at, count - at, 0);
        const vlong counts = share > 0;
        const vdouble guess = __builtin_convertvector(*(const vhalf *)(predicted + at), vdouble);
        const vdouble error = keep_doubles(counts, magnitude_doubles(guess - value));
        const vdouble deviation = keep_doubles(counts, value - middle);
        least = lesser_double(least, choose_doubles(counts, value, least));
        greatest = greater_double(greatest, choose_doubles(counts, value, greatest));
        rows += share;
        sizes += share * magnitude_doubles(value);
        deviations += deviation;
        squared_deviations += deviation * deviation;
        errors += error;
        squared_errors += error * error;
        largest = greater_double(largest, error);
    }
    for (int lane = 0; lane < DOUBLES; lane++) {
        sums->count += rows[lane];
        sums->minimum = pcr_lesser(sums->minimum, least[lane]);
        sums->maximum = pcr_greater(sums->maximum, greatest[lane]);
        sums->magnitude += sizes[lane];
        sums->deviation += deviations[lane];
        sums->squared_deviation += squared_deviations[lane];
        sums->error += errors[lane];
        sums->squared_error += squared_errors[lane];
        sums->largest_error = pcr_greater(sums->largest_error, largest[lane]);
    }
}
