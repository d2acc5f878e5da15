#include "selection/comparison/parts.h"

static const pcr_section sections[] = {{"summary", "Summary", {pcr_compare_summary}},
                                       {"sweeps", "Sweeps", {pcr_compare_counts}},
                                       {"common", "Common species", {pcr_compare_common}},
                                       {"order", "Order of the species", {pcr_compare_orders}},
                                       {"profiles", "Profiles", {pcr_compare_profiles}}};

pcrem_status pcrem_selection_report(const pcrem_selection *selection, pcrem_buffer **html) {
    PCR_NEED_OUTPUT(html);
    PCR_NEED(selection);
    const pcr_outline outline = {"Representative species", PCR_COUNT(sections), sections};
    return pcr_render_page(outline, (pcr_page){.subject = selection}, html);
}
