/* Pictures inside a figure, as PNG data. A shape for each pixel would be ten times the size. */
#ifndef PCR_REPORT_IMAGE_H
#define PCR_REPORT_IMAGE_H

#include "report/svg.h"

/* Stretch an image over a box. Its rows run from the top, and levels 0 to 255 span the ramp. */
pcrem_status pcr_svg_image(pcrem_buffer *out, pcr_box box, pcr_ramp ramp, int64_t width,
                           int64_t height, const uint8_t *levels);

#endif
