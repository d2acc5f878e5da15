/** @file
 * How much each state variable matters to the targets. */
#ifndef PCREM_SENSITIVITY_H
#define PCREM_SENSITIVITY_H

#include "pcrem/common.h"
#include "pcrem/dataset.h"
#include "pcrem/ensemble.h"
#include "pcrem/options.h"
#include "pcrem/table.h"

PCREM_BEGIN_DECLS

/** A matrix of sensitivities, targets × variables, and the ranking it gives. Immutable. */
typedef struct pcrem_sensitivity pcrem_sensitivity;

/** Perturb each variable of sampled rows up and down, project, and evaluate each target in its
 * [-1, 1] scale. An entry is the root mean square of the central differences. A variable's
 * importance is the weighted root sum of squares over the targets, normalised to sum to 1.
 * Reads the options perturbation, perturb_by, sensitivity_rows, weights, seed and threads.
 * @since 0.1 */
PCREM_API pcrem_status pcrem_sensitivity_compute(const pcrem_ensemble *ensemble,
                                                 const pcrem_dataset *dataset,
                                                 const pcrem_options *options,
                                                 pcrem_sensitivity **sensitivity);

/** The matrix: a table of target, then a column per variable. @since 0.1 */
PCREM_API pcrem_status pcrem_sensitivity_matrix(const pcrem_sensitivity *sensitivity,
                                                pcrem_table **table);

/** The ranking, best first: a table of variable, importance and cumulative. @since 0.1 */
PCREM_API pcrem_status pcrem_sensitivity_ranking(const pcrem_sensitivity *sensitivity,
                                                 pcrem_table **table);

/** Compare the rankings of independently trained ensembles of the same variables. The table is the
 * first one's ranking with, over all of them, best_rank and worst_rank (from 1), importance_min
 * and importance_max. @since 0.1 */
PCREM_API pcrem_status pcrem_sensitivity_stability(int64_t n_runs,
                                                   const pcrem_sensitivity *const *runs,
                                                   pcrem_table **table);

/** Drop this reference and clear *sensitivity. Null is accepted. @since 0.1 */
PCREM_API void pcrem_sensitivity_destroy(pcrem_sensitivity **sensitivity);

PCREM_END_DECLS
#endif
