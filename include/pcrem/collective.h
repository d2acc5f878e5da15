/** @file
 * Fitting on many machines, each of which holds a share of the rows.
 *
 * Given options with an all-reduce callback, these calls become collective: pcrem_reduce(),
 * pcrem_pca_fit(), pcrem_ensemble_train(), pcrem_ensemble_import(), pcrem_ensemble_score(),
 * pcrem_sensitivity_compute(), pcrem_candidate_refit(), pcrem_dataset_summary() and
 * pcrem_dataset_split(). Every rank makes them in the same order, with the same options and its own
 * rows, which may be none. The data is the shares one after another, in the order of the ranks.
 *
 * Every rank gets the same result, bit for bit, or the same failure; a view of a split holds the
 * rank's own rows. All other calls stay local. The header pcrem_mpi.h sets the callback for an MPI
 * communicator. */
#ifndef PCREM_COLLECTIVE_H
#define PCREM_COLLECTIVE_H

#include "pcrem/common.h"
#include "pcrem/options.h"

PCREM_BEGIN_DECLS

/** How an all-reduce combines the ranks' values. */
typedef enum pcrem_operation {
    PCREM_OPERATION_SUM = 0,     /**< Their sum, in any order. */
    PCREM_OPERATION_MINIMUM = 1, /**< The least. */
    PCREM_OPERATION_MAXIMUM = 2  /**< The greatest. */
} pcrem_operation;

/** Combines an array over all ranks, element by element, as MPI_Allreduce() does in place. It runs
 * on the thread that made the collective call.
 * @param[in]     user       As given to pcrem_options_set_collective().
 * @param[in]     operation  The same on every rank.
 * @param[in]     count      The same on every rank; from 1 to 1,048,576.
 * @param[in,out] values     This rank's, to be replaced by the result.
 * @return 0, or anything else to make the call return PCREM_ERR_IO on this rank. */
typedef int (*pcrem_allreduce_fn)(void *user, pcrem_operation operation, int64_t count,
                                  double *values);

/** Make the calls that get these options collective. They then serve one call at a time.
 * @param[in,out] options    The options to change.
 * @param[in]     rank       This one's number, from 0.
 * @param[in]     size       The number of ranks, at most 1,048,576.
 * @param[in]     allreduce  Null makes the calls local again.
 * @param[in]     user       Passed to allreduce.
 * @since 0.1 */
PCREM_API pcrem_status pcrem_options_set_collective(pcrem_options *options, int64_t rank,
                                                    int64_t size, pcrem_allreduce_fn allreduce,
                                                    void *user);

/** Tell all ranks how a local call went, such as loading a share, so that they stop together.
 * It is collective.
 * @param[in] options  Without an all-reduce callback, the status just comes back.
 * @param[in] status   Of this rank's last call.
 * @return PCREM_OK if all gave that; otherwise the status of the first rank that failed, whose
 *         message pcrem_last_error() then gives on every rank. @since 0.1 */
PCREM_API pcrem_status pcrem_collective_agree(const pcrem_options *options, pcrem_status status);

PCREM_END_DECLS
#endif
