/* Shapes, labels and colours. Coordinates are pixels from the top left, and classes are those of
 * the style sheet. */
#ifndef PCR_REPORT_SVG_H
#define PCR_REPORT_SVG_H

#include "report/html.h"

typedef struct {
    double left, top, width, height;
} pcr_box;

typedef enum {
    PCR_RAMP_FLAME,  /* dark to bright */
    PCR_RAMP_BLUES,  /* white to dark */
    PCR_RAMP_SIGNED, /* blue, white, red */
} pcr_ramp;

/* As 0xrrggbb, for a share from 0 to 1. Any other share, even NaN, gives the colour of an end. */
uint32_t pcr_ramp_color(pcr_ramp ramp, double share);

/* The name is what a screen reader says. */
void pcr_svg_begin(pcrem_buffer *out, double width, double height, const char *name);
void pcr_svg_end(pcrem_buffer *out);

void pcr_svg_line(pcrem_buffer *out, const char *class, double x0, double y0, double x1, double y1);
void pcr_svg_box(pcrem_buffer *out, const char *class, pcr_box box);
void pcr_svg_colored_box(pcrem_buffer *out, uint32_t color, pcr_box box);

/* Labels are centred on y. The class "upright" turns one to read upwards. */
void pcr_svg_label(pcrem_buffer *out, const char *class, double x, double y, const char *format,
                   ...) PCR_PRINTF(5);
void pcr_svg_name(pcrem_buffer *out, const char *class, double x, double y, const char *name);
void pcr_svg_number(pcrem_buffer *out, const char *class, double x, double y, double value,
                    int digits);

/* A ramp from left to right, with the values of its ends beneath. */
void pcr_svg_color_bar(pcrem_buffer *out, pcr_ramp ramp, pcr_box box, double low, double high);

#endif
