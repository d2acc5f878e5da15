/** @file
 * How well a low-dimensional manifold represents the quantities that depend on it. */
#ifndef PCREM_MANIFOLD_H
#define PCREM_MANIFOLD_H

#include "pcrem/common.h"
#include "pcrem/dataset.h"
#include "pcrem/options.h"
#include "pcrem/table.h"

PCREM_BEGIN_DECLS

/** The manifold cost of Zdybał, Sutherland and Parente. It grows where a target takes several
 * values at one place, or changes over short distances. Only costs with the same bandwidths and
 * about as many rows can be compared.
 *
 * The manifold is that of the state's first three PCs, or of the columns in the option
 * manifold_axes. Also reads the options targets, variables, scaling, recenter, pcs, source_targets,
 * manifold_box, bandwidths, min_bandwidth, max_bandwidth, penalty, penalty_power, penalty_shift,
 * to_peak, cost_norm, overlap, manifold_sums, manifold_rows, seed and threads.
 * @param[in]  dataset  For PCs, it needs the state's sources unless source_targets is none.
 * @param[in]  options  May be null.
 * @param[out] cost     Of all targets together; NaN after a failure.
 * @param[out] targets  A row per target: target, cost, feature_size (the bandwidth of the last
 *                      peak) and overlap (the share of its variance among coincident rows).
 * @param[out] curves   A row per target and bandwidth: target, bandwidth, variance and derivative,
 *                      both normalised. The derivative is NaN at the first and last bandwidth.
 * @return PCREM_OK; PCREM_ERR_DATA for NaN, a missing column, a constant target or coordinate, or a
 *         target whose features lie outside the bandwidths. @since 0.1 */
PCREM_API pcrem_status pcrem_manifold_cost(const pcrem_dataset *dataset,
                                           const pcrem_options *options, double *cost,
                                           pcrem_table **targets, pcrem_table **curves);

PCREM_END_DECLS
#endif
