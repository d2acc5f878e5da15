/** @file
 * Learned chemistry that advances a few species by a time step, in place of a whole mechanism. */
#ifndef PCREM_CLOSURE_H
#define PCREM_CLOSURE_H

#include "pcrem/common.h"
#include "pcrem/dataset.h"
#include "pcrem/mechanism.h"
#include "pcrem/workspace.h"

PCREM_BEGIN_DECLS

/** The species to transport, how the mechanism's others are folded onto them, and the networks that
 * advance the first and retrieve the second. Immutable. */
typedef struct pcrem_closure pcrem_closure;

/** One thread's scratch memory for a closure, which it keeps alive. */
typedef struct pcrem_closure_workspace pcrem_closure_workspace;

/** Draw states around a dataset's, label them with the detailed chemistry, and learn their changes.
 * The dataset needs T, p and the whole composition. Reads the options variables, drop, time_steps,
 * states, fold_limit, inert_below, hold, rtol, atol, hidden, activations, steps, batch,
 * learning_rate, seed and threads.
 * @return PCREM_OK, or PCREM_ERR_DATA if too few of the rows react. @since 0.1 */
PCREM_API pcrem_status pcrem_closure_train(const pcrem_mechanism *mechanism,
                                           const pcrem_dataset *dataset,
                                           const pcrem_options *options, pcrem_closure **closure);

/** As pcrem_closure_train(), with a quarter of the states drawn around those that an earlier
 * closure flagged in a run. Its species are kept, and so are its time_steps and inert_below unless
 * they are set. A closure does not record the other options, such as hold, so give them again.
 * @param[in]  earlier    Gives the flagged states their other species.
 * @param[in]  mechanism  The one it was trained with.
 * @param[in]  dataset    As for pcrem_closure_train().
 * @param[in]  flagged    T, p and the retained species.
 * @param[in]  options    May be null.
 * @param[out] closure    The result.
 * @since 0.1 */
PCREM_API pcrem_status pcrem_closure_retrain(const pcrem_closure *earlier,
                                             const pcrem_mechanism *mechanism,
                                             const pcrem_dataset *dataset,
                                             const pcrem_dataset *flagged,
                                             const pcrem_options *options, pcrem_closure **closure);

/** Write a `.npz` file, atomically. @since 0.1 */
PCREM_API pcrem_status pcrem_closure_save(const pcrem_closure *closure, const char *path);

/** Read one.
 * @return PCREM_OK, PCREM_ERR_IO, PCREM_ERR_FORMAT, or PCREM_ERR_UNSUPPORTED for a later format.
 * @since 0.1 */
PCREM_API pcrem_status pcrem_closure_load(const char *path, pcrem_closure **closure);

/** Read one from a file's bytes, as when one rank has sent them to the others. @since 0.1 */
PCREM_API pcrem_status pcrem_closure_load_memory(const void *bytes, int64_t size,
                                                 pcrem_closure **closure);

/** The number of species that a solver transports. They come first. @since 0.1 */
PCREM_API int64_t pcrem_closure_retained_count(const pcrem_closure *closure);

/** The number of all species, retained and retrieved. @since 0.1 */
PCREM_API int64_t pcrem_closure_species_count(const pcrem_closure *closure);

/** A species' name. @since 0.1 */
PCREM_API const char *pcrem_closure_species_name(const pcrem_closure *closure, int64_t species);

/** Give the range of "T" (K), "p" (Pa) or "step" (s) that the closure serves. Colder cells are
 * inert, and longer steps are divided. @since 0.1 */
PCREM_API pcrem_status pcrem_closure_range(const pcrem_closure *closure, const char *quantity,
                                           double *least, double *greatest);

/** A row per species: species; role, which is retained, added, retrieved or absent; folded_onto;
 * peak, its greatest mass fraction in the data; and error, the relative L1 error on held-out rows
 * of its change over a step or, if it is retrieved, of its mass fraction. The last two rows give
 * the errors of the heat release and the chemical time. @since 0.1 */
PCREM_API pcrem_status pcrem_closure_describe(const pcrem_closure *closure, pcrem_table **table);

/** Fold whole compositions (cells × species) onto the retained species (cells × retained). The map
 * is linear and conserves each element. @since 0.1 */
PCREM_API pcrem_status pcrem_closure_fold(const pcrem_closure *closure, int64_t n_cells,
                                          pcrem_type type, const void *whole,
                                          int64_t whole_row_stride, int64_t whole_column_stride,
                                          void *fractions, int64_t fractions_row_stride,
                                          int64_t fractions_column_stride);

/** Drop this reference and clear *closure. Null is accepted. @since 0.1 */
PCREM_API void pcrem_closure_destroy(pcrem_closure **closure);

/** Prepare to use a closure. @since 0.1 */
PCREM_API pcrem_status pcrem_closure_workspace_create(const pcrem_closure *closure,
                                                      pcrem_closure_workspace **workspace);

/** Advance cells in place, without allocating, at constant enthalpy and whatever the option hold
 * named in training. Mass and elements are conserved to round-off, no mass fraction falls below
 * zero, and an inert cell keeps its bits.
 * @param[in,out] workspace                This thread's.
 * @param[in]     n_cells                  Zero does nothing.
 * @param[in]     type                     Of every array but flags.
 * @param[in]     step                     In s.
 * @param[in]     step_stride              0 gives every cell the same.
 * @param[in,out] temperature              In K.
 * @param[in]     temperature_stride       From one cell to the next.
 * @param[in]     pressure                 In Pa.
 * @param[in]     pressure_stride          0 gives every cell the same.
 * @param[in,out] fractions                Mass fractions, cells × retained species.
 * @param[in]     fractions_row_stride     From one cell to the next.
 * @param[in]     fractions_column_stride  From one species to the next.
 * @param[out]    chemical_time            Null, or n_cells values of the kinetics' tc, as they were
 *                                         before the step; 1e15 s in cells too cold to react.
 * @param[out]    flags                    Null, or n_cells sums of pcrem_flag. A cell that is not
 *                                         finite is left as it is.
 * @return PCREM_OK, even if cells are flagged; or PCREM_ERR_ARGUMENT, with nothing changed, for a
 *         step that is shorter than those trained on or 10,000 times longer. @since 0.1 */
PCREM_API pcrem_status pcrem_closure_advance(pcrem_closure_workspace *workspace, int64_t n_cells,
                                             pcrem_type type, const void *step, int64_t step_stride,
                                             void *temperature, int64_t temperature_stride,
                                             const void *pressure, int64_t pressure_stride,
                                             void *fractions, int64_t fractions_row_stride,
                                             int64_t fractions_column_stride, void *chemical_time,
                                             int32_t *flags);

/** Estimate whole compositions (cells × species) that fold onto the given ones, without allocating.
 * The other arguments are those of pcrem_closure_advance(). @since 0.1 */
PCREM_API pcrem_status pcrem_closure_retrieve(
    pcrem_closure_workspace *workspace, int64_t n_cells, pcrem_type type, const void *temperature,
    int64_t temperature_stride, const void *pressure, int64_t pressure_stride,
    const void *fractions, int64_t fractions_row_stride, int64_t fractions_column_stride,
    void *whole, int64_t whole_row_stride, int64_t whole_column_stride);

/** Drop this reference and clear *workspace. Null is accepted. @since 0.1 */
PCREM_API void pcrem_closure_workspace_destroy(pcrem_closure_workspace **workspace);

PCREM_END_DECLS
#endif
