/* Values for a figure: columns, and some targets' true and predicted values. */
#ifndef PCR_REPORT_SAMPLE_H
#define PCR_REPORT_SAMPLE_H

#include "report/page.h"

/* A whole column, in the page's arena. */
pcrem_status pcr_read_column(pcr_page *page, const pcrem_dataset *dataset, const char *name,
                             double **values);

/* For each target, the reference value of every row and then the predicted one, in the page's
 * arena: the pair of target k starts at (*pairs)[2 * k * n_rows]. */
pcrem_status pcr_compare_targets(pcr_page *page, const pcrem_dataset *rows, int64_t n_targets,
                                 const int64_t *targets, double **pairs);

#endif
