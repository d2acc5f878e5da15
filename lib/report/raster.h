/* Scattered points as a picture, in which every pixel shows the point nearest to it. */
#ifndef PCR_REPORT_RASTER_H
#define PCR_REPORT_RASTER_H

#include "report/axes.h"

typedef struct {
    pcr_axis x, y; /* from the centre of the first pixel to that of the last */
    int64_t width, height;
    int64_t *points; /* for each pixel, row by row from the top */
} pcr_raster;

/* The pixels are a uniform mesh's own cells if it has few enough. Needs at least one point. */
pcrem_status pcr_rasterize(int64_t n_points, const double *x, const double *y, pcr_arena *arena,
                           pcr_raster *raster);

#endif
