/** @file
 * The whole job in one call, and its report. */
#ifndef PCREM_REDUCTION_H
#define PCREM_REDUCTION_H

#include "pcrem/buffer.h"
#include "pcrem/common.h"
#include "pcrem/dataset.h"
#include "pcrem/model.h"
#include "pcrem/options.h"
#include "pcrem/table.h"

PCREM_BEGIN_DECLS

/** The results of a whole reduction. Immutable. Keeps its dataset alive, for the report. After a
 * collective call each rank has all of them, so any one can render or save them alone. */
typedef struct pcrem_reduction pcrem_reduction;

/** Fit the basis, train and score the ensemble, rank the variables, test the ranking's stability,
 * and build and refit the candidates. Reads every option, and checks the names, counts and topology
 * that they give before the long training. Costs one training, and another for each stability run
 * and each candidate. With the option checkpoint, a call that was stopped at any stage resumes.
 * @return PCREM_OK, or the failure of a stage; PCREM_ERR_ARGUMENT for over 256 candidates.
 * @since 0.1 */
PCREM_API pcrem_status pcrem_reduce(const pcrem_dataset *dataset, const pcrem_options *options,
                                    pcrem_reduction **reduction);

/** One of the results, by name: "variance", "loadings", "metrics", "accuracy" (a summary of the
 * metrics), "history", "sensitivity", "ranking", "candidates", "reactions", "retrieval" (each
 * candidate's metrics), "timings", or "notes" (what was left out or set aside, and why).
 * @since 0.1 */
PCREM_API pcrem_status pcrem_reduction_table(const pcrem_reduction *reduction, const char *name,
                                             pcrem_table **table);

/** The model of a candidate, such as "PCREM-15", or for a null name that of the full state.
 * Candidates of one count but other species are "PCREM-15-2" and so on. @since 0.1 */
PCREM_API pcrem_status pcrem_reduction_model(const pcrem_reduction *reduction, const char *name,
                                             pcrem_model **model);

/** Render the report: one HTML page that needs no other file. @since 0.1 */
PCREM_API pcrem_status pcrem_reduction_report(const pcrem_reduction *reduction,
                                              pcrem_buffer **html);

/** Write the models, the tables as CSV and report.html into a directory, creating it if need be.
 * No file is replaced until all have been written. @since 0.1 */
PCREM_API pcrem_status pcrem_reduction_save(const pcrem_reduction *reduction,
                                            const char *directory);

/** Drop this reference and clear *reduction. Null is accepted. @since 0.1 */
PCREM_API void pcrem_reduction_destroy(pcrem_reduction **reduction);

PCREM_END_DECLS
#endif
