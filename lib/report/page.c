/* The report's outline. */
#include "report/page.h"

#include "core/job.h"

static const struct {
    const char *id, *title;
    pcrem_status (*parts[3])(pcr_page *);
} sections[] = {
    {"summary", "Summary", {pcr_report_summary}},
    {"components", "Principal components", {pcr_report_spectrum, pcr_report_loadings}},
    {"accuracy", "Accuracy", {pcr_report_metrics, pcr_report_curves, pcr_report_parity}},
    {"maps", "Maps", {pcr_report_maps}},
    {"ranking", "Sensitivity and ranking", {pcr_report_sensitivity, pcr_report_ranking}},
    {"candidates", "Candidates", {pcr_report_candidates, pcr_report_retrieval}},
    {"settings", "Settings", {pcr_report_settings}}};

void pcr_figure_begin(pcr_page *page) {
    pcr_buffer_print(page->out, "<figure><div class='panels'>\n");
}

void pcr_figure_end(pcr_page *page, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    pcr_buffer_print(page->out, "</div><figcaption><b>Figure %d.</b> ", ++page->n_figures);
    pcr_buffer_vprint(page->out, format, arguments);
    pcr_buffer_print(page->out, "</figcaption></figure>\n");
    va_end(arguments);
}

void pcr_page_note_cut(pcr_page *page, int64_t shown, int64_t total, const char *which,
                       const char *file) {
    if (shown < total)
        pcr_buffer_print(page->out,
                         "<p class='aside'>Shown: %" PRId64 " of %" PRId64
                         " %s. <code>%s</code> covers them all.</p>\n",
                         shown, total, which, file);
}

static void write_top(pcrem_buffer *out) {
    pcr_buffer_print(out,
                     "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'/>\n"
                     "<meta name='viewport' content='width=device-width, initial-scale=1'/>\n"
                     "<title>PCREM reduction report</title>\n<style>\n%s</style></head>\n"
                     "<body><header><h1>PCREM reduction report</h1>\n<nav>",
                     pcr_style_sheet);
    for (int64_t i = 0; i < PCR_COUNT(sections); i++)
        pcr_buffer_print(out, "<a href='#%s'>%s</a> ", sections[i].id, sections[i].title);
    pcr_buffer_print(out, "</nav></header>\n<main>\n");
}

static pcrem_status write_page(pcr_page *page) {
    write_top(page->out);
    for (int64_t i = 0; i < PCR_COUNT(sections); i++) {
        pcr_buffer_print(page->out, "<section id='%s'><h2>%s</h2>\n", sections[i].id,
                         sections[i].title);
        for (int64_t k = 0; k < PCR_COUNT(sections[i].parts) && sections[i].parts[k]; k++) {
            const pcrem_status status = sections[i].parts[k](page);
            pcr_arena_free(&page->arena);
            page->arena = (pcr_arena){0};
            PCR_TRY(status);
        }
        pcr_buffer_print(page->out, "</section>\n");
    }
    pcr_buffer_print(page->out, "</main><footer>Made by libpcrem %s.</footer></body></html>\n",
                     pcrem_version());
    return pcr_buffer_check(page->out);
}

pcrem_status pcrem_reduction_report(const pcrem_reduction *reduction, pcrem_buffer **html) {
    PCR_NEED_OUTPUT(html);
    PCR_NEED(reduction);
    pcr_page page = {.reduction = reduction};
    PCR_TRY(pcr_buffer_create(&page.out));
    pcr_job job;
    pcr_job_begin(&job, NULL, "report");
    const pcrem_status status = write_page(&page);
    pcr_job_end(&job);
    return PCR_DELIVER(status, page.out, html);
}
