#include "report/axes.h"

#include "core/numbers.h"

#include <inttypes.h>
#include <math.h>

enum { DOT_GRID = 120, TICK_SPACING = 38 };

/* The geometric mean of the sizes above a floor, which a few huge values do not sway. */
static double typical_size(const double *values, int64_t count, double least) {
    double sum = 0, n_summed = 0;
    for (int64_t i = 0; i < count; i++) {
        if (isfinite(values[i]) && fabs(values[i]) > least) {
            sum += log(fabs(values[i]));
            n_summed++;
        }
    }
    return n_summed > 0 ? exp(sum / n_summed) : 1;
}

pcr_axis pcr_axis_over(pcr_axis_kind kind, const double *values, int64_t count) {
    pcr_axis axis = {kind, INFINITY, -INFINITY, 1};
    for (int64_t i = 0; i < count; i++) {
        if (isfinite(values[i]) && (kind != PCR_AXIS_LOG || values[i] > 0)) {
            axis.low = pcr_lesser(axis.low, values[i]);
            axis.high = pcr_greater(axis.high, values[i]);
        }
    }
    if (axis.low > axis.high)
        axis.low = axis.high = 1;
    const double size = pcr_greater(fabs(axis.low), fabs(axis.high));
    if (kind == PCR_AXIS_LOG) {
        axis.low = pow(10, floor(log10(axis.low)));
        axis.high = pcr_greater(pow(10, ceil(log10(axis.high))), 10 * axis.low);
    } else if (axis.high - axis.low <= 1e-9 * size) {
        axis.low -= size > 0 ? size / 2 : 1;
        axis.high += size > 0 ? size / 2 : 1;
    }
    if (kind == PCR_AXIS_ASINH)
        axis.knee = typical_size(values, count, 1e-8 * size);
    return axis;
}

static double stretch(pcr_axis axis, double value) {
    return axis.kind == PCR_AXIS_LOG     ? log10(value)
           : axis.kind == PCR_AXIS_ASINH ? asinh(value / axis.knee)
                                         : value;
}

double pcr_axis_share(pcr_axis axis, double value) {
    const double low = stretch(axis, axis.low), high = stretch(axis, axis.high);
    return fmin(fmax((stretch(axis, value) - low) / (high - low), 0), 1);
}

/* Multiples of the least step of 1, 2 or 5 times a power of ten that gives few enough. */
static int even_ticks(double low, double high, double least_step, int most, double *ticks) {
    static const double factors[] = {1, 2, 5, 10, 20};
    const double unit = pow(10, floor(log10(fmax((high - low) / most, least_step))));
    for (int64_t i = 0; i < PCR_COUNT(factors); i++) {
        const double step = factors[i] * unit, first = ceil(low / step - 1e-9);
        const double count = floor(high / step + 1e-9) - first + 1;
        if (!(count <= most && count >= 0))
            continue;
        for (int k = 0; k < (int)count; k++)
            ticks[k] = (first + k) * step;
        return (int)count;
    }
    return 0;
}

/* Zero, and powers of ten of both signs that leave room for each other's labels. */
static int asinh_ticks(pcr_axis axis, int most, double *ticks) {
    int count = 0;
    if (axis.low <= 0 && axis.high >= 0)
        ticks[count++] = 0;
    const double greatest = floor(log10(fmax(fabs(axis.low), fabs(axis.high))));
    for (int i = 0; i < 2 * PCR_MAX_TICKS && count < most; i++) {
        const int decade = i / 2;
        const double tick = (i % 2 ? -1 : 1) * pow(10, greatest - decade);
        bool fits = tick >= axis.low && tick <= axis.high;
        for (int k = 0; fits && k < count; k++)
            fits = fabs(pcr_axis_share(axis, tick) - pcr_axis_share(axis, ticks[k])) * most >= 1;
        if (fits)
            ticks[count++] = tick;
    }
    return count > 1 ? count : even_ticks(axis.low, axis.high, 0, most, ticks);
}

int pcr_axis_ticks(pcr_axis axis, int most, double ticks[PCR_MAX_TICKS]) {
    most = (int)pcr_min(most, PCR_MAX_TICKS);
    if (axis.kind == PCR_AXIS_ASINH)
        return asinh_ticks(axis, most, ticks);
    if (axis.kind == PCR_AXIS_LINEAR)
        return even_ticks(axis.low, axis.high, 0, most, ticks);
    const int count = even_ticks(log10(axis.low), log10(axis.high), 1, most, ticks);
    for (int i = 0; i < count; i++)
        ticks[i] = pow(10, ticks[i]);
    return count;
}

void pcr_plot_frame(pcrem_buffer *out, const pcr_plot *plot, const char *x_name,
                    const char *y_name) {
    const pcr_box box = plot->box;
    const double right = box.left + box.width, bottom = box.top + box.height;
    double ticks[PCR_MAX_TICKS];
    if (x_name) {
        const int count = pcr_axis_ticks(plot->x, (int)(box.width / TICK_SPACING), ticks);
        for (int i = 0; i < count; i++) {
            const double x = pcr_plot_x(plot, ticks[i]);
            pcr_svg_line(out, "grid", x, box.top, x, bottom);
            pcr_svg_number(out, "tick", x, bottom + 10, ticks[i], 6);
        }
        pcr_svg_label(out, "middle", box.left + box.width / 2, bottom + 26, "%s", x_name);
    }
    if (y_name) {
        const int count = pcr_axis_ticks(plot->y, (int)(box.height / TICK_SPACING) + 1, ticks);
        for (int i = 0; i < count; i++) {
            const double y = pcr_plot_y(plot, ticks[i]);
            pcr_svg_line(out, "grid", box.left, y, right, y);
            pcr_svg_number(out, "tick end", box.left - 5, y, ticks[i], 6);
        }
        pcr_svg_label(out, "upright", box.left - 46, box.top + box.height / 2, "%s", y_name);
    }
    pcr_svg_box(out, "frame", box);
}

void pcr_plot_line(pcrem_buffer *out, const pcr_plot *plot, const char *class, int64_t count,
                   const double *x, const double *y) {
    pcr_buffer_print(out, "<polyline class='%s' points='", class);
    for (int64_t i = 0; i < count; i++)
        pcr_buffer_print(out, "%.1f,%.1f ", pcr_plot_x(plot, x[i]), pcr_plot_y(plot, y[i]));
    pcr_buffer_print(out, "'/>");
}

/* A stroke with round ends for each run of dots, placed relative to the one before. */
static void print_runs(pcrem_buffer *out, int row, const bool is_dot[DOT_GRID + 1]) {
    for (int column = 0, pen = -1; column <= DOT_GRID; column++) {
        if (!is_dot[column])
            continue;
        const int first = column;
        while (column < DOT_GRID && is_dot[column + 1])
            column++;
        if (pen < 0)
            pcr_buffer_print(out, "M%d %dh%d", first, row, column - first);
        else
            pcr_buffer_print(out, "m%d 0h%d", first - pen, column - first);
        pen = column;
    }
}

void pcr_plot_dots(pcrem_buffer *out, const pcr_plot *plot, const char *class, int64_t count,
                   const double *x, const double *y) {
    bool is_dot[DOT_GRID + 1][DOT_GRID + 1] = {{false}};
    for (int64_t i = 0; i < count; i++)
        is_dot[lround(DOT_GRID * (1 - pcr_axis_share(plot->y, y[i])))]
              [lround(DOT_GRID * pcr_axis_share(plot->x, x[i]))] = true;
    const pcr_box box = plot->box;
    pcr_buffer_print(out, "<path class='%s' transform='matrix(%.4f 0 0 %.4f %g %g)' d='", class,
                     box.width / DOT_GRID, box.height / DOT_GRID, box.left, box.top);
    for (int row = 0; row <= DOT_GRID; row++)
        print_runs(out, row, is_dot[row]);
    pcr_buffer_print(out, "'/>");
}
