/* The rows to map: one case, one time and, in three dimensions, one plane. */
#ifndef PCR_REPORT_SLICE_H
#define PCR_REPORT_SLICE_H

#include "report/page.h"

typedef struct {
    pcrem_dataset *rows; /* the caller's to release, even after a failure */
    int n_axes;          /* coordinates that vary, from 0 to 2 */
    const char *axes[3];
    char where[160]; /* such as ", at t = 0.7"; empty if all rows are used */
} pcr_slice;

pcrem_status pcr_choose_slice(pcr_page *page, pcr_slice *slice);

#endif
