/* The outline of a reduction's report. */
#include "report/page.h"

static const pcr_section sections[] = {
    {"summary", "Summary", {pcr_report_summary}},
    {"components", "Principal components", {pcr_report_spectrum, pcr_report_loadings}},
    {"accuracy", "Accuracy", {pcr_report_metrics, pcr_report_curves, pcr_report_parity}},
    {"maps", "Maps", {pcr_report_maps}},
    {"ranking", "Sensitivity and ranking", {pcr_report_sensitivity, pcr_report_ranking}},
    {"candidates", "Candidates", {pcr_report_candidates, pcr_report_retrieval}},
    {"settings", "Settings", {pcr_report_settings}}};

pcrem_status pcrem_reduction_report(const pcrem_reduction *reduction, pcrem_buffer **html) {
    PCR_NEED_OUTPUT(html);
    PCR_NEED(reduction);
    const pcr_outline outline = {"PCREM reduction report", PCR_COUNT(sections), sections};
    return pcr_render_page(outline, (pcr_page){.reduction = reduction}, html);
}
