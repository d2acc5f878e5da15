/* The report as it is being written, and the parts that write it. */
#ifndef PCR_REPORT_PAGE_H
#define PCR_REPORT_PAGE_H

#include "core/numbers.h"
#include "reduction/cells.h"
#include "reduction/reduction.h"
#include "report/axes.h"

#include <inttypes.h>
#include <math.h>

typedef struct {
    const pcrem_reduction *reduction;
    const void *subject; /* of a report on anything else */
    pcrem_buffer *out;
    pcr_arena arena; /* emptied after each part */
    int n_figures;
} pcr_page;

typedef struct {
    const char *id, *title;
    pcrem_status (*parts[3])(pcr_page *);
} pcr_section;

typedef struct {
    const char *title;
    int64_t n_sections;
    const pcr_section *sections;
} pcr_outline;

/* Write a whole page, given its reduction or its subject. */
pcrem_status pcr_render_page(pcr_outline outline, pcr_page page, pcrem_buffer **html);

/* The column note of a table, if it has rows. */
void pcr_page_notes(pcrem_buffer *out, const pcrem_table *notes);

/* A figure holds SVG panels, which wrap like words. Its caption is markup. */
void pcr_figure_begin(pcr_page *page);
void pcr_figure_end(pcr_page *page, const char *format, ...) PCR_PRINTF(2);

/* Say, if need be, that what came before shows only some of what a CSV file holds. */
void pcr_page_note_cut(pcr_page *page, int64_t shown, int64_t total, const char *which,
                       const char *file);

extern const char pcr_style_sheet[];

/* The parts of a reduction's report, in the order of the page. */
pcrem_status pcr_report_summary(pcr_page *page);
pcrem_status pcr_report_spectrum(pcr_page *page);
pcrem_status pcr_report_loadings(pcr_page *page);
pcrem_status pcr_report_metrics(pcr_page *page);
pcrem_status pcr_report_curves(pcr_page *page);
pcrem_status pcr_report_parity(pcr_page *page);
pcrem_status pcr_report_maps(pcr_page *page);
pcrem_status pcr_report_sensitivity(pcr_page *page);
pcrem_status pcr_report_ranking(pcr_page *page);
pcrem_status pcr_report_candidates(pcr_page *page);
pcrem_status pcr_report_retrieval(pcr_page *page);
pcrem_status pcr_report_settings(pcr_page *page);

#endif
