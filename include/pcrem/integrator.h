/** @file
 * Advancing the detailed chemistry of many cells by a time step. */
#ifndef PCREM_INTEGRATOR_H
#define PCREM_INTEGRATOR_H

#include "pcrem/common.h"
#include "pcrem/mechanism.h"
#include "pcrem/options.h"

PCREM_BEGIN_DECLS

/** Tolerances, and one thread's scratch memory. Keeps its mechanism alive. Concurrent calls need
 * separate ones. */
typedef struct pcrem_integrator pcrem_integrator;

/** What became of a cell. Unless it was advanced, its state is unchanged. */
typedef enum pcrem_outcome {
    PCREM_OUTCOME_ADVANCED = 0, /**< It reached the end of its step. */
    PCREM_OUTCOME_INVALID = 1, /**< pcrem_kinetics_evaluate() would give NaN, or its step is < 0. */
    PCREM_OUTCOME_STALLED = 2  /**< The tolerances could not be met in 100,000 sub-steps. */
} pcrem_outcome;

/** Prepare to advance cells. Reads the options hold, rtol and atol. @since 0.1 */
PCREM_API pcrem_status pcrem_integrator_create(const pcrem_mechanism *mechanism,
                                               const pcrem_options *options,
                                               pcrem_integrator **integrator);

/** Advance cells in place at constant enthalpy and, by default, pressure, without allocating. Each
 * cell takes its own sub-steps, and beyond round-off its result does not depend on the others.
 * @param[in,out] integrator               This thread's.
 * @param[in]     n_cells                  Zero does nothing.
 * @param[in]     type                     Of every array but outcomes.
 * @param[in]     step                     In s.
 * @param[in]     step_stride              0 gives every cell the same.
 * @param[in,out] temperature              In K.
 * @param[in]     temperature_stride       From one cell to the next.
 * @param[in]     pressure                 In Pa.
 * @param[in]     pressure_stride          0 gives every cell the same.
 * @param[in,out] fractions                Mass fractions, cells × species. They come back
 *                                         non-negative and with a sum of 1.
 * @param[in]     fractions_row_stride     From one cell to the next.
 * @param[in]     fractions_column_stride  From one species to the next.
 * @param[out]    outcomes                 Null, or n_cells values of pcrem_outcome.
 * @return PCREM_OK; or PCREM_ERR_NUMERIC, naming the first cell that was not advanced, after all
 *         the others have been. With outcomes, such cells are no failure of the call. @since 0.1 */
PCREM_API pcrem_status pcrem_integrator_advance(pcrem_integrator *integrator, int64_t n_cells,
                                                pcrem_type type, const void *step,
                                                int64_t step_stride, void *temperature,
                                                int64_t temperature_stride, const void *pressure,
                                                int64_t pressure_stride, void *fractions,
                                                int64_t fractions_row_stride,
                                                int64_t fractions_column_stride, int32_t *outcomes);

/** Drop this reference and clear *integrator. Null is accepted. @since 0.1 */
PCREM_API void pcrem_integrator_destroy(pcrem_integrator **integrator);

PCREM_END_DECLS
#endif
