/* Writing markup. Anything that a user named must go through pcr_html_text(). The page is also
 * well-formed XML, so that scripts can read it. */
#ifndef PCR_REPORT_HTML_H
#define PCR_REPORT_HTML_H

#include "core/buffer.h"

/* Text, escaped for an element or a quoted attribute. */
void pcr_html_text(pcrem_buffer *out, const char *text);

/* The same, cut short with an ellipsis if it has more characters than the limit. */
void pcr_html_short_text(pcrem_buffer *out, const char *text, int64_t limit);

/* A number to some significant digits, with a short exponent as in 2.5e-5; a dash for NaN. */
void pcr_html_number(pcrem_buffer *out, double value, int digits);

/* A table is its caption, then its head, then rows of cells, then its end. Headings are separated
 * by bars; one that starts with a tilde is over numbers. */
void pcr_html_caption(pcrem_buffer *out, const char *format, ...) PCR_PRINTF(2);
void pcr_html_headings(pcrem_buffer *out, const char *headings);
void pcr_html_heading(pcrem_buffer *out, const char *text, bool over_numbers);
void pcr_html_next_row(pcrem_buffer *out);
void pcr_html_table_end(pcrem_buffer *out);

void pcr_html_text_cell(pcrem_buffer *out, const char *text);
void pcr_html_marked_cell(pcrem_buffer *out, const char *text, bool is_marked);
void pcr_html_list_cell(pcrem_buffer *out, const char *separated_by_spaces);
void pcr_html_number_cell(pcrem_buffer *out, double value, int digits);
void pcr_html_fixed_cell(pcrem_buffer *out, double value, int decimals);

#endif
