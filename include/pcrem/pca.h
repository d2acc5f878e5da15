/** @file
 * Principal components of the thermochemical state. */
#ifndef PCREM_PCA_H
#define PCREM_PCA_H

#include "pcrem/common.h"
#include "pcrem/dataset.h"
#include "pcrem/options.h"
#include "pcrem/table.h"

PCREM_BEGIN_DECLS

/** A basis A with centres and scales: scores = Aᵀ (state - centre) / scale. Immutable, so threads
 * may share one. A constant variable keeps its place, with loadings of zero.
 *
 * The calls that take cells allocate nothing. They take a row per cell, and a cell that holds NaN
 * or infinity gives NaN without touching its neighbours. */
typedef struct pcrem_pca pcrem_pca;

/** Fit the basis to every row, in one pass that costs rows × variables².
 * Reads the options variables, scaling, recenter, trace, stiffness, conserved, pcs, variance and
 * threads.
 * @return PCREM_OK; PCREM_ERR_DATA for NaN, a missing column, too few rows, more PCs than
 *         variables that vary, or a scale that is zero or not finite. @since 0.1 */
PCREM_API pcrem_status pcrem_pca_fit(const pcrem_dataset *dataset, const pcrem_options *options,
                                     pcrem_pca **pca);

/** The number of state variables. @since 0.1 */
PCREM_API int64_t pcrem_pca_variable_count(const pcrem_pca *pca);

/** A state variable's name. States have their columns in this order. @since 0.1 */
PCREM_API const char *pcrem_pca_variable_name(const pcrem_pca *pca, int64_t variable);

/** The number of components kept. @since 0.1 */
PCREM_API int64_t pcrem_pca_pc_count(const pcrem_pca *pca);

/** The spectrum, kept or not: a table of pc (from 1), eigenvalue and cumulative share.
 * @since 0.1 */
PCREM_API pcrem_status pcrem_pca_variance(const pcrem_pca *pca, pcrem_table **table);

/** The basis, a row per variable: a table of variable, center, scale, minimum, maximum, and the
 * loadings PC1, PC2 and so on. A constant variable's minimum equals its maximum. @since 0.1 */
PCREM_API pcrem_status pcrem_pca_loadings(const pcrem_pca *pca, pcrem_table **table);

/** Project states (cells × variables), such as initial and boundary values, to scores
 * (cells × PCs). @since 0.1 */
PCREM_API pcrem_status pcrem_pca_project(const pcrem_pca *pca, int64_t n_cells, pcrem_type type,
                                         const void *states, int64_t states_row_stride,
                                         int64_t states_column_stride, void *scores,
                                         int64_t scores_row_stride, int64_t scores_column_stride);

/** Give the linear estimate of states (cells × variables) from scores (cells × PCs). @since 0.1 */
PCREM_API pcrem_status pcrem_pca_invert(const pcrem_pca *pca, int64_t n_cells, pcrem_type type,
                                        const void *scores, int64_t scores_row_stride,
                                        int64_t scores_column_stride, void *states,
                                        int64_t states_row_stride, int64_t states_column_stride);

/** Project rates (cells × variables) to those of the PCs (cells × PCs): scaled but not centred.
 * This serves chemical sources, the host's own such as radiation, and each component of a
 * diffusive flux. @since 0.1 */
PCREM_API pcrem_status pcrem_pca_project_rates(const pcrem_pca *pca, int64_t n_cells,
                                               pcrem_type type, const void *rates,
                                               int64_t rates_row_stride,
                                               int64_t rates_column_stride, void *pc_rates,
                                               int64_t pc_rates_row_stride,
                                               int64_t pc_rates_column_stride);

/** Project diffusivities (cells × variables) to the PCs' symmetric diffusion matrices Aᵀ diag(D) A
 * (cells × PCs²). Entry (i, j) is column i * PCs + j. @since 0.1 */
PCREM_API pcrem_status pcrem_pca_project_diffusivities(const pcrem_pca *pca, int64_t n_cells,
                                                       pcrem_type type, const void *diffusivities,
                                                       int64_t diffusivities_row_stride,
                                                       int64_t diffusivities_column_stride,
                                                       void *matrices, int64_t matrices_row_stride,
                                                       int64_t matrices_column_stride);

/** Drop this reference and clear *pca. Null is accepted. @since 0.1 */
PCREM_API void pcrem_pca_destroy(pcrem_pca **pca);

PCREM_END_DECLS
#endif
