/* The parts of the report that compares selections, in the order of the page. */
#ifndef PCR_SELECTION_COMPARISON_PARTS_H
#define PCR_SELECTION_COMPARISON_PARTS_H

#include "report/page.h"
#include "selection/selection.h"

pcrem_status pcr_compare_summary(pcr_page *page);
pcrem_status pcr_compare_counts(pcr_page *page);
pcrem_status pcr_compare_common(pcr_page *page);
pcrem_status pcr_compare_orders(pcr_page *page);
pcrem_status pcr_compare_profiles(pcr_page *page);

#endif
