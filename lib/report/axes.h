/* Scales, their ticks, and the frame of a plot. */
#ifndef PCR_REPORT_AXES_H
#define PCR_REPORT_AXES_H

#include "report/svg.h"

enum { PCR_MAX_TICKS = 12 };

typedef enum { PCR_AXIS_LINEAR, PCR_AXIS_LOG, PCR_AXIS_ASINH } pcr_axis_kind;

typedef struct {
    pcr_axis_kind kind;
    double low, high;
    double knee; /* the size below which an asinh axis is linear */
} pcr_axis;

/* An axis that covers the values, with some length even if they are all equal or there are none.
 * It passes over values that it cannot show: those not finite and, if logarithmic, not positive. */
pcr_axis pcr_axis_over(pcr_axis_kind kind, const double *values, int64_t count);

/* Where a value lies, from 0 to 1. Values off the axis, and NaN, are held at an end. */
double pcr_axis_share(pcr_axis axis, double value);

/* Choose at most `most` round values on the axis, and return their count. */
int pcr_axis_ticks(pcr_axis axis, int most, double ticks[PCR_MAX_TICKS]);

typedef struct {
    pcr_box box;
    pcr_axis x, y;
} pcr_plot;

static inline double pcr_plot_x(const pcr_plot *plot, double x) {
    return plot->box.left + plot->box.width * pcr_axis_share(plot->x, x);
}

static inline double pcr_plot_y(const pcr_plot *plot, double y) {
    return plot->box.top + plot->box.height * (1 - pcr_axis_share(plot->y, y));
}

/* Draw the grid, the ticks' values and the axes' names. An axis with a null name is left bare. */
void pcr_plot_frame(pcrem_buffer *out, const pcr_plot *plot, const char *x_name,
                    const char *y_name);

/* Join points with a line. */
void pcr_plot_line(pcrem_buffer *out, const pcr_plot *plot, const char *class, int64_t count,
                   const double *x, const double *y);

/* Draw a dot for every point. Those that coincide are drawn once, which bounds the size. */
void pcr_plot_dots(pcrem_buffer *out, const pcr_plot *plot, const char *class, int64_t count,
                   const double *x, const double *y);

#endif
