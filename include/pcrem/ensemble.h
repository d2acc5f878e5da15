/** @file
 * Networks that give back the state and its source and diffusion terms from the PCs. */
#ifndef PCREM_ENSEMBLE_H
#define PCREM_ENSEMBLE_H

#include "pcrem/common.h"
#include "pcrem/dataset.h"
#include "pcrem/network.h"
#include "pcrem/options.h"
#include "pcrem/pca.h"
#include "pcrem/table.h"

PCREM_BEGIN_DECLS

/** Trained networks and the basis they belong to. Immutable, so threads may share one. Its targets
 * are, in order: the state's variables, any retrieved species, `S_PC1`…, `D` or `D_PC1_PC1`,
 * `D_PC1_PC2`… (the upper triangle), and any extra columns. */
typedef struct pcrem_ensemble pcrem_ensemble;

/** Train a network for each target that the dataset has columns for. The same seed gives the same
 * result for any number of threads.
 * Reads the options of the split, of training, threads and checkpoint. With the last, a call that
 * was cancelled or killed resumes, and gives what an uninterrupted one would.
 * @return PCREM_OK; PCREM_ERR_DATA for NaN, a missing column or too few rows; PCREM_ERR_NUMERIC if
 *         training diverged. A checkpoint is refused with PCREM_ERR_FORMAT if it is damaged, and
 *         with PCREM_ERR_DATA or PCREM_ERR_ARGUMENT if it is of other data or options. @since 0.1
 */
PCREM_API pcrem_status pcrem_ensemble_train(const pcrem_dataset *dataset, const pcrem_pca *pca,
                                            const pcrem_options *options,
                                            pcrem_ensemble **ensemble);

/** Make an ensemble of networks trained elsewhere. Reads the option imported_units.
 * @param[in]  dataset     The data they were trained on, which gives the bounds of the outputs,
 *                         the inert states and the region that counts as inside.
 * @param[in]  pca         The basis whose scores they take.
 * @param[in]  n_networks  At least 1.
 * @param[in]  networks    Copied. The last layer of each must be linear.
 * @param[in]  n_targets   The number of outputs of all the networks together.
 * @param[in]  targets     Their names, network by network; the ensemble keeps this order.
 * @param[in]  options     May be null.
 * @param[out] ensemble    The result.
 * @since 0.1 */
PCREM_API pcrem_status pcrem_ensemble_import(const pcrem_dataset *dataset, const pcrem_pca *pca,
                                             int64_t n_networks,
                                             const pcrem_network *const *networks,
                                             int64_t n_targets, const char *const *targets,
                                             const pcrem_options *options,
                                             pcrem_ensemble **ensemble);

/** A new reference to the basis. @since 0.1 */
PCREM_API pcrem_status pcrem_ensemble_pca(const pcrem_ensemble *ensemble, pcrem_pca **pca);

/** A row per target: target, kind (state, retrieved, source, diffusion or extra), network (its
 * shape, such as "10-18-18-1"), and the minimum and maximum that define its [-1, 1] scale.
 * @since 0.1 */
PCREM_API pcrem_status pcrem_ensemble_targets(const pcrem_ensemble *ensemble, pcrem_table **table);

/** The training curves: target (the network's first), step, rows (visited so far), training and
 * validation loss. Empty for an ensemble that was loaded or imported. @since 0.1 */
PCREM_API pcrem_status pcrem_ensemble_history(const pcrem_ensemble *ensemble, pcrem_table **table);

/** View a part of the split that the ensemble was trained with. For any part but PCREM_ROWS_ALL
 * the dataset must be the one it was trained on or, after a collective training, this rank's share
 * of it. @since 0.1 */
PCREM_API pcrem_status pcrem_ensemble_rows(const pcrem_ensemble *ensemble,
                                           const pcrem_dataset *dataset, pcrem_rows rows,
                                           pcrem_dataset **view);

/** Measure the error on a part of the rows, as pcrem_ensemble_rows() chooses it.
 * The table has target, units (scaled or physical), subset (all or hot), rmse, nrmse, mae, r2,
 * max_ae, relative_l1 and rows. A row is hot when T is over 200 K above the least T of the
 * ensemble's data. @since 0.1 */
PCREM_API pcrem_status pcrem_ensemble_score(const pcrem_ensemble *ensemble,
                                            const pcrem_dataset *dataset, pcrem_rows rows,
                                            const pcrem_options *options, pcrem_table **table);

/** Project each row's state and evaluate every target, as a dataset with a column per target.
 * Needs only the state's columns, and `p` if pressure is an input. @since 0.1 */
PCREM_API pcrem_status pcrem_ensemble_predict(const pcrem_ensemble *ensemble,
                                              const pcrem_dataset *dataset,
                                              const pcrem_options *options,
                                              pcrem_dataset **predicted);

/** Compute what pcrem_ensemble_predict() should give, from the dataset's own columns.
 * @since 0.1 */
PCREM_API pcrem_status pcrem_ensemble_reference(const pcrem_ensemble *ensemble,
                                                const pcrem_dataset *dataset,
                                                const pcrem_options *options,
                                                pcrem_dataset **reference);

/** Drop this reference and clear *ensemble. Null is accepted. @since 0.1 */
PCREM_API void pcrem_ensemble_destroy(pcrem_ensemble **ensemble);

PCREM_END_DECLS
#endif
