#include "report/svg.h"

#include "core/numbers.h"
#include "core/text.h"

#include <inttypes.h>
#include <math.h>

enum { N_STOPS = 7, LONGEST_NAME = 14, LONGEST_LABEL = 64, BAR_STEPS = 32 };

uint32_t pcr_ramp_color(pcr_ramp ramp, double share) {
    static const uint32_t stops[][N_STOPS] = {
        [PCR_RAMP_FLAME] = {0x0b0c24, 0x38156b, 0x7f2378, 0xc43c55, 0xef7426, 0xfbbd35, 0xfffad0},
        [PCR_RAMP_BLUES] = {0xf8fafd, 0xd9e7f5, 0xadcdea, 0x76abd9, 0x4183c2, 0x205a9e, 0x0e3166},
        [PCR_RAMP_SIGNED] = {0x17488c, 0x4f90c8, 0xb0cfea, 0xfafafa, 0xf5c2a6, 0xdc7350, 0x9c2420}};
    const double position = (N_STOPS - 1) * fmin(fmax(share, 0), 1);
    const int64_t stop = pcr_min((int64_t)position, N_STOPS - 2);
    uint32_t color = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const double from = stops[ramp][stop] >> shift & 0xff;
        const double to = stops[ramp][stop + 1] >> shift & 0xff;
        color |= (uint32_t)lround(from + (to - from) * (position - (double)stop)) << shift;
    }
    return color;
}

void pcr_svg_begin(pcrem_buffer *out, double width, double height, const char *name) {
    pcr_buffer_print(out, "<svg viewBox='0 0 %.0f %.0f' width='%.0f' role='img' aria-label='",
                     width, height, width);
    pcr_html_short_text(out, name, LONGEST_LABEL);
    pcr_buffer_print(out, "'>");
}

void pcr_svg_end(pcrem_buffer *out) { pcr_buffer_print(out, "</svg>\n"); }

void pcr_svg_line(pcrem_buffer *out, const char *class, double x0, double y0, double x1,
                  double y1) {
    pcr_buffer_print(out, "<path class='%s' d='M%.1f %.1fL%.1f %.1f'/>", class, x0, y0, x1, y1);
}

static void end_box(pcrem_buffer *out, pcr_box box) {
    pcr_buffer_print(out, " x='%.4g' y='%.4g' width='%.4g' height='%.4g'/>", box.left, box.top,
                     box.width, box.height);
}

void pcr_svg_box(pcrem_buffer *out, const char *class, pcr_box box) {
    pcr_buffer_print(out, "<rect class='%s'", class);
    end_box(out, box);
}

void pcr_svg_colored_box(pcrem_buffer *out, uint32_t color, pcr_box box) {
    pcr_buffer_print(out, "<rect fill='#%06" PRIx32 "'", color);
    end_box(out, box);
}

static void begin_label(pcrem_buffer *out, const char *class, double x, double y) {
    pcr_buffer_print(out, "<text class='%s' x='%.1f' y='%.1f'", class, x, y);
    if (strstr(class, "upright"))
        pcr_buffer_print(out, " transform='rotate(-90 %.1f %.1f)'", x, y);
    pcr_buffer_print(out, ">");
}

static void whole_label(pcrem_buffer *out, const char *class, double x, double y, const char *text,
                        int64_t limit) {
    begin_label(out, class, x, y);
    pcr_html_short_text(out, text, limit);
    pcr_buffer_print(out, "</text>");
}

void pcr_svg_label(pcrem_buffer *out, const char *class, double x, double y, const char *format,
                   ...) {
    char text[4 * LONGEST_LABEL + 2]; /* room for the limit in any script */
    va_list arguments;
    va_start(arguments, format);
    pcr_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    whole_label(out, class, x, y, text, LONGEST_LABEL);
}

void pcr_svg_name(pcrem_buffer *out, const char *class, double x, double y, const char *name) {
    whole_label(out, class, x, y, name, LONGEST_NAME);
}

void pcr_svg_number(pcrem_buffer *out, const char *class, double x, double y, double value,
                    int digits) {
    begin_label(out, class, x, y);
    pcr_html_number(out, value, digits);
    pcr_buffer_print(out, "</text>");
}

void pcr_svg_color_bar(pcrem_buffer *out, pcr_ramp ramp, pcr_box box, double low, double high) {
    const double step = box.width / BAR_STEPS, below = box.top + box.height + 10;
    for (int i = 0; i < BAR_STEPS; i++) {
        /* Each step runs under the later ones, which leaves no seams. */
        const pcr_box rest = {box.left + i * step, box.top, box.width - i * step, box.height};
        pcr_svg_colored_box(out, pcr_ramp_color(ramp, (double)i / (BAR_STEPS - 1)), rest);
    }
    pcr_svg_box(out, "frame", box);
    pcr_svg_number(out, "start", box.left, below, low, 3);
    pcr_svg_number(out, "end", box.left + box.width, below, high, 3);
}
