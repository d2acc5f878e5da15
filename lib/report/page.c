/* What every report has: its frame, figures and notes. */
#include "report/page.h"

#include "core/job.h"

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

void pcr_page_notes(pcrem_buffer *out, const pcrem_table *notes) {
    if (pcrem_table_row_count(notes) == 0)
        return;
    pcr_buffer_print(out, "<ul class='notes'>\n");
    for (int64_t row = 0; row < pcrem_table_row_count(notes); row++) {
        pcr_buffer_print(out, "<li>");
        pcr_html_text(out, pcr_cell_text(notes, row, "note"));
        pcr_buffer_print(out, "</li>\n");
    }
    pcr_buffer_print(out, "</ul>\n");
}

static void write_top(pcrem_buffer *out, pcr_outline outline) {
    pcr_buffer_print(out,
                     "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'/>\n"
                     "<meta name='viewport' content='width=device-width, initial-scale=1'/>\n"
                     "<title>%s</title>\n<style>\n%s</style></head>\n"
                     "<body><header><h1>%s</h1>\n<nav>",
                     outline.title, pcr_style_sheet, outline.title);
    for (int64_t i = 0; i < outline.n_sections; i++)
        pcr_buffer_print(out, "<a href='#%s'>%s</a> ", outline.sections[i].id,
                         outline.sections[i].title);
    pcr_buffer_print(out, "</nav></header>\n<main>\n");
}

static pcrem_status write_page(pcr_outline outline, pcr_page *page) {
    write_top(page->out, outline);
    for (int64_t i = 0; i < outline.n_sections; i++) {
        pcr_buffer_print(page->out, "<section id='%s'><h2>%s</h2>\n", outline.sections[i].id,
                         outline.sections[i].title);
        for (int64_t k = 0;
             k < PCR_COUNT(outline.sections[i].parts) && outline.sections[i].parts[k]; k++) {
            const pcrem_status status = outline.sections[i].parts[k](page);
            pcr_arena_free(&page->arena);
            PCR_TRY(status);
        }
        pcr_buffer_print(page->out, "</section>\n");
    }
    pcr_buffer_print(page->out, "</main><footer>Made by libpcrem %s.</footer></body></html>\n",
                     pcrem_version());
    return pcr_buffer_check(page->out);
}

pcrem_status pcr_render_page(pcr_outline outline, pcr_page page, pcrem_buffer **html) {
    PCR_TRY(pcr_buffer_create(&page.out));
    pcr_job job;
    pcr_job_begin(&job, nullptr, "report");
    const pcrem_status status = write_page(outline, &page);
    pcr_job_end(&job);
    return PCR_DELIVER(status, page.out, html);
}
