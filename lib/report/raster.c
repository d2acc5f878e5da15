#include "report/raster.h"

#include "core/numbers.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_PIXELS = 256 };

typedef struct {
    pcr_raster *raster;
    const double *x, *y;
} painter;

/* One pixel per cell if the coordinates, which this sorts, lie on a coarse even grid. */
static int64_t count_pixels(pcr_axis axis, int64_t n_points, double *coordinates) {
    qsort(coordinates, (size_t)n_points, sizeof *coordinates, pcr_compare_doubles);
    const double length = axis.high - axis.low;
    double spacing = length;
    for (int64_t i = 1; i < n_points; i++)
        if (coordinates[i] - coordinates[i - 1] > 1e-5 * length)
            spacing = fmin(spacing, coordinates[i] - coordinates[i - 1]);
    const double n_steps = round(length / spacing);
    bool is_even = n_steps >= 1 && n_steps < MOST_PIXELS;
    for (int64_t i = 0; is_even && i < n_points; i++)
        is_even = fabs(remainder(n_steps * pcr_axis_share(axis, coordinates[i]), 1)) < 0.05;
    return is_even ? (int64_t)n_steps + 1 : MOST_PIXELS;
}

static double squared_distance(const painter *self, int64_t point, int64_t row, int64_t column) {
    const pcr_raster *raster = self->raster;
    const pcr_axis x = raster->x, y = raster->y;
    const double dx =
        x.low + (x.high - x.low) * (double)column / (double)(raster->width - 1) - self->x[point];
    const double dy =
        y.high - (y.high - y.low) * (double)row / (double)(raster->height - 1) - self->y[point];
    return dx * dx + dy * dy;
}

/* Give a pixel this point if it has none, or one further away. */
static void offer(const painter *self, int64_t point, int64_t row, int64_t column) {
    const pcr_raster *raster = self->raster;
    if (point < 0 || row < 0 || row >= raster->height || column < 0 || column >= raster->width)
        return;
    int64_t *held = &raster->points[row * raster->width + column];
    if (*held < 0 || (*held != point && squared_distance(self, point, row, column) <
                                            squared_distance(self, *held, row, column)))
        *held = point;
}

/* Each pixel offers its point to the neighbours that come after it, in one direction. */
static void sweep(const painter *self, int64_t step) {
    const pcr_raster *raster = self->raster;
    const int64_t n_pixels = raster->width * raster->height;
    for (int64_t at = step > 0 ? 0 : n_pixels - 1; at >= 0 && at < n_pixels; at += step) {
        const int64_t row = at / raster->width, column = at % raster->width;
        offer(self, raster->points[at], row, column + step);
        for (int64_t aside = -1; aside <= 1; aside++)
            offer(self, raster->points[at], row + step, column + aside);
    }
}

pcrem_status pcr_rasterize(int64_t n_points, const double *x, const double *y, pcr_arena *arena,
                           pcr_raster *raster) {
    double *sorted_x = pcr_arena_copy(arena, x, n_points, sizeof *x);
    double *sorted_y = pcr_arena_copy(arena, y, n_points, sizeof *y);
    PCR_TRY(pcr_arena_check(arena));
    raster->x = pcr_axis_over(PCR_AXIS_LINEAR, x, n_points);
    raster->y = pcr_axis_over(PCR_AXIS_LINEAR, y, n_points);
    raster->width = count_pixels(raster->x, n_points, sorted_x);
    raster->height = count_pixels(raster->y, n_points, sorted_y);
    raster->points = PCR_TAKE(arena, int64_t, raster->width * raster->height);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t at = 0; at < raster->width * raster->height; at++)
        raster->points[at] = -1;

    const painter self = {raster, x, y};
    for (int64_t i = 0; i < n_points; i++)
        offer(&self, i,
              lround((double)(raster->height - 1) * (1 - pcr_axis_share(raster->y, y[i]))),
              lround((double)(raster->width - 1) * pcr_axis_share(raster->x, x[i])));
    for (int pass = 0; pass < 4; pass++)
        sweep(&self, pass % 2 ? -1 : 1);
    return PCREM_OK;
}
