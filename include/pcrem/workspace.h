/** @file
 * Evaluating a model inside a solver. */
#ifndef PCREM_WORKSPACE_H
#define PCREM_WORKSPACE_H

#include "pcrem/common.h"
#include "pcrem/model.h"

PCREM_BEGIN_DECLS

/** A choice of outputs, and one thread's scratch memory for them. Keeps its model alive. Concurrent
 * calls need separate workspaces. */
typedef struct pcrem_workspace pcrem_workspace;

/** What is wrong with a cell; a cell's flags are the sum of those that hold. */
typedef enum pcrem_flag {
    PCREM_FLAG_NOT_FINITE = 1, /**< An input is NaN or infinite. The cell's outputs are NaN. */
    PCREM_FLAG_OUTSIDE = 2,    /**< Its distance from the training data is over 0.05. */
    PCREM_FLAG_PRESSURE = 4    /**< Its pressure is over 5 % outside those trained at. */
} pcrem_flag;

/** Prepare to evaluate some of a model's targets. Networks that none of them needs cost nothing.
 * @param[in]  model      The model.
 * @param[in]  outputs    Targets separated by commas, in the order wanted; "state", "sources",
 *                        "diffusion" and "extra" stand for all of that kind. Null means all.
 * @param[out] workspace  The result.
 * @since 0.1 */
PCREM_API pcrem_status pcrem_workspace_create(const pcrem_model *model, const char *outputs,
                                              pcrem_workspace **workspace);

/** The number of outputs. @since 0.1 */
PCREM_API int64_t pcrem_workspace_output_count(const pcrem_workspace *workspace);

/** An output's name. @since 0.1 */
PCREM_API const char *pcrem_workspace_output_name(const pcrem_workspace *workspace, int64_t output);

/** Evaluate the outputs for a block of cells, without allocating. Cost is linear in n_cells.
 * Outputs are in SI units and bounded however far out a cell lies: mass fractions are within
 * [0, 1], and sources are exactly zero in the inert states of the training data, unless the model
 * was trained with relaxation_time.
 * @param[in,out] workspace             This thread's.
 * @param[in]     n_cells               Zero does nothing.
 * @param[in]     type                  Of scores, pressure, values and distance.
 * @param[in]     scores                Cells × PCs.
 * @param[in]     scores_row_stride     From one cell to the next.
 * @param[in]     scores_column_stride  From one PC to the next.
 * @param[in]     pressure              In Pa. May be null unless pcrem_model_needs_pressure().
 * @param[in]     pressure_stride       0 gives every cell the same.
 * @param[out]    values                Cells × outputs.
 * @param[in]     values_row_stride     From one cell to the next.
 * @param[in]     values_column_stride  From one output to the next.
 * @param[out]    distance              Null, or n_cells values: 0 within the training data, and
 *                                      otherwise the gap to it as a share of an input's range.
 * @param[out]    flags                 Null, or n_cells sums of pcrem_flag.
 * @return PCREM_OK, even if cells are flagged; or PCREM_ERR_ARGUMENT with the outputs untouched.
 * @since 0.1 */
PCREM_API pcrem_status pcrem_workspace_evaluate(
    pcrem_workspace *workspace, int64_t n_cells, pcrem_type type, const void *scores,
    int64_t scores_row_stride, int64_t scores_column_stride, const void *pressure,
    int64_t pressure_stride, void *values, int64_t values_row_stride, int64_t values_column_stride,
    void *distance, int32_t *flags);

/** As pcrem_workspace_evaluate(), from states (cells × the basis's variables), which it projects.
 * The distance also counts a variable that is outside its own range. @since 0.1 */
PCREM_API pcrem_status pcrem_workspace_evaluate_states(
    pcrem_workspace *workspace, int64_t n_cells, pcrem_type type, const void *states,
    int64_t states_row_stride, int64_t states_column_stride, const void *pressure,
    int64_t pressure_stride, void *values, int64_t values_row_stride, int64_t values_column_stride,
    void *distance, int32_t *flags);

/** Differentiate the outputs with respect to the PCs, analytically and without allocating. The
 * derivative of output j of cell i by PC k is jacobian[i * jacobian_cell_stride + j *
 * jacobian_output_stride + k * jacobian_pc_stride]. It is zero where a bound holds the output or
 * the input. The other arguments are those of pcrem_workspace_evaluate(). @since 0.1 */
PCREM_API pcrem_status pcrem_workspace_jacobian(
    pcrem_workspace *workspace, int64_t n_cells, pcrem_type type, const void *scores,
    int64_t scores_row_stride, int64_t scores_column_stride, const void *pressure,
    int64_t pressure_stride, void *jacobian, int64_t jacobian_cell_stride,
    int64_t jacobian_output_stride, int64_t jacobian_pc_stride);

/** Drop this reference and clear *workspace. Null is accepted. @since 0.1 */
PCREM_API void pcrem_workspace_destroy(pcrem_workspace **workspace);

PCREM_END_DECLS
#endif
