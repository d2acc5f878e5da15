/* Kernels that sum over columns of data, in double precision. Part of kernels.c. */
#include "core/numbers.h"
#include "simd/doubles.h"
#include "simd/kernels.h"

/* The first `count` values, if they are fewer than a vector, and then zeros. */
INLINE vdouble load_up_to(const double *values, int64_t count) {
    if (count >= DOUBLES)
        return load_doubles(values);
    vdouble v = {};
    for (int64_t lane = 0; lane < count; lane++)
        v[lane] = values[lane];
    return v;
}

INLINE vdouble keep_doubles(vlong mask, vdouble v) { return (vdouble)(mask & (vlong)v); }

INLINE pcr_figures joined(pcr_figures a, double minimum, double mean, double maximum) {
    return (pcr_figures){pcr_lesser(a.minimum, minimum), a.mean + mean,
                         pcr_greater(a.maximum, maximum)};
}

static pcr_figures figures(const double *values, int64_t count, double origin, double weight) {
    vdouble least = splat_double(values[0]), greatest = least, total = {};
    int64_t at = 0;
    for (; at + DOUBLES <= count; at += DOUBLES) {
        const vdouble x = load_doubles(values + at);
        least = lesser_double(least, x);
        greatest = greater_double(greatest, x);
        total += weight * (x - origin);
    }
    pcr_figures found = {values[0], 0, values[0]};
    for (int lane = 0; lane < DOUBLES; lane++)
        found = joined(found, least[lane], total[lane], greatest[lane]);
    for (; at < count; at++)
        found = joined(found, values[at], weight * (values[at] - origin), values[at]);
    return found;
}

static void center(double *values, int64_t count, double origin, double mean) {
    for (int64_t i = 0; i < count; i++)
        values[i] = values[i] - origin - mean;
}

static void add_errors(pcr_errors *sums, int64_t count, const double *chosen, const double *wanted,
                       const float *predicted, double middle) {
    vdouble least = splat_double(sums->minimum), greatest = splat_double(sums->maximum);
    vdouble rows = {}, sizes = {}, deviations = {}, squared_deviations = {};
    vdouble errors = {}, squared_errors = {}, largest = {};
    for (int64_t at = 0; at < count; at += DOUBLES) {
        const vdouble share = load_doubles(chosen + at),
                      value = load_up_to(wanted + at, count - at);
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

/* The dot products of n_left columns from i on with COLUMNS columns from j on. Columns past the
 * last repeat it. */
INLINE void add_gram_block(const pcr_block *block, int64_t first_row, int64_t end_row, int64_t i,
                           int n_left, int64_t j, double *gram) {
    const double *left[ROWS], *right[COLUMNS];
    vdouble sums[ROWS * COLUMNS];
    UNROLLED (int a = 0; a < n_left; a++)
        left[a] = block->values + pcr_min(i + a, block->n_columns - 1) * block->stride;
    UNROLLED (int b = 0; b < COLUMNS; b++)
        right[b] = block->values + pcr_min(j + b, block->n_columns - 1) * block->stride;
    UNROLLED (int k = 0; k < n_left * COLUMNS; k++)
        sums[k] = (vdouble){};
    int64_t row = first_row;
    do {
        vdouble y[COLUMNS];
        UNROLLED (int b = 0; b < COLUMNS; b++)
            y[b] = load_doubles(right[b] + row);
        UNROLLED (int a = 0; a < n_left; a++) {
            const vdouble x = (vdouble)in_register((vfloat)load_doubles(left[a] + row));
            UNROLLED (int b = 0; b < COLUMNS; b++)
                sums[a * COLUMNS + b] += x * y[b];
        }
    } while ((row += DOUBLES) < end_row);
    alignas(64) double totals[ROWS * COLUMNS];
    UNROLLED (int k = 0; k < n_left * COLUMNS; k += DOUBLES) {
        transpose_doubles(sums + k);
        UNROLLED (int lane = 1; lane < DOUBLES; lane++)
            sums[k] += sums[k + lane];
        store_doubles(totals + k, sums[k]);
    }
    for (int64_t a = 0; a < n_left && i + a < block->n_columns; a++)
        UNROLLED (int b = 0; b < COLUMNS; b++) {
            if (j + b <= i + a)
                gram[(i + a) * block->n_columns + j + b] += totals[a * COLUMNS + b];
        }
}

/* The ROWS columns stay in the first cache, and a panel of the others in the second. */
static void add_gram(const pcr_block *block, double *gram) {
    enum { SPAN = 512, PANEL = 4 * ROWS * COLUMNS };
    for (int64_t row = 0; row < block->n_rows; row += SPAN)
        for (int64_t panel = 0; panel < block->n_columns; panel += PANEL)
            for (int64_t i = panel; i < block->n_columns; i += ROWS) {
                const int64_t end = pcr_min(pcr_min(panel + PANEL, i + ROWS), block->n_columns),
                              end_row = pcr_min(row + SPAN, block->n_rows);
                for (int64_t j = panel; j < end; j += COLUMNS)
                    if (block->n_columns - i > 4)
                        add_gram_block(block, row, end_row, i, ROWS, j, gram);
                    else
                        for (int64_t pair = i; pair < block->n_columns; pair += 2)
                            add_gram_block(block, row, end_row, pair, 2, j, gram);
            }
}
