/** @file
 * Hybrid chemistry: networks give the rates of a few representative species, and a small
 * foundational mechanism gives the rest (species-selection paper, section 3.6). */
#ifndef PCREM_HYBRID_H
#define PCREM_HYBRID_H

#include "pcrem/common.h"
#include "pcrem/dataset.h"
#include "pcrem/mechanism.h"
#include "pcrem/options.h"
#include "pcrem/table.h"

PCREM_BEGIN_DECLS

/** The networks and their foundational mechanism, for one fuel and oxidiser. Immutable. */
typedef struct pcrem_hybrid pcrem_hybrid;

/** Runs of a hybrid model in the homogeneous reactor. Immutable. Keeps its model alive. */
typedef struct pcrem_ignition pcrem_ignition;

/** Learn the representative species' rates from ignitions, and check the delays against the
 * detailed mechanism between the cases. Also reads representatives, leaders, handover, damping,
 * lm_steps, steps, error, recipe, foundation_thermo, seed and threads.
 * @param[in]  dataset    Up to 2,000 ignitions of one fuel and oxidiser, as pcrem_simulate() writes
 *                        them. Stirred reactors are passed over.
 * @param[in]  mechanism  The detailed one, which made the data.
 * @param[in]  options    Must set foundation.
 * @param[out] hybrid     The result.
 * @return PCREM_OK; PCREM_ERR_ARGUMENT; or PCREM_ERR_DATA if a case does not ignite, has too few
 *         rows or burns another mixture, or if a check misses by more than the option error.
 * @since 0.1 */
PCREM_API pcrem_status pcrem_hybrid_train(const pcrem_dataset *dataset,
                                          const pcrem_mechanism *mechanism,
                                          const pcrem_options *options, pcrem_hybrid **hybrid);

/** A description, by name: "species" (what gives each one's rate), "networks" (each one's method
 * and error in training), "conditions" (the ranges of T0, p and phi) or "checks" (the larger
 * relative error of the delays, at conditions far from the training cases). @since 0.1 */
PCREM_API pcrem_status pcrem_hybrid_table(const pcrem_hybrid *hybrid, const char *name,
                                          pcrem_table **table);

/** Write the model, with its foundation, as one .npz file, atomically. @since 0.1 */
PCREM_API pcrem_status pcrem_hybrid_save(const pcrem_hybrid *hybrid, const char *path);

/** Read what pcrem_hybrid_save() wrote.
 * @return PCREM_OK, PCREM_ERR_IO or PCREM_ERR_FORMAT. @since 0.1 */
PCREM_API pcrem_status pcrem_hybrid_load(const char *path, pcrem_hybrid **hybrid);

/** Drop this reference and clear *hybrid. Null is accepted. @since 0.1 */
PCREM_API void pcrem_hybrid_destroy(pcrem_hybrid **hybrid);

/** Ignite at constant pressure, until the temperature has settled, for every combination of the
 * options temperatures, pressures and phi. One that is not set takes the middle of its range in
 * training. Also reads rtol, atol, reactor_steps and threads.
 * @param[in]  hybrid    The model.
 * @param[in]  detailed  A mechanism to run beside it, for comparison; may be null.
 * @param[in]  options   May be null.
 * @param[out] ignition  The result.
 * @return PCREM_OK; PCREM_ERR_ARGUMENT for conditions outside those of training, or over 1,000
 *         cases; PCREM_ERR_NUMERIC if a case fails; or PCREM_ERR_UNSUPPORTED in a build without
 *         CVODE. @since 0.1 */
PCREM_API pcrem_status pcrem_hybrid_ignite(const pcrem_hybrid *hybrid,
                                           const pcrem_mechanism *detailed,
                                           const pcrem_options *options, pcrem_ignition **ignition);

/** A row per case: the columns of pcrem_simulation_cases() up to T_final, then steps, handover_t,
 * handover_fragments and handover_shift. After a comparison, the delays and T_final each have the
 * detailed value and the relative error beside them, as in delay_detailed and delay_error.
 * @since 0.1 */
PCREM_API pcrem_status pcrem_ignition_cases(const pcrem_ignition *ignition, pcrem_table **table);

/** The model's state after each step: t, case, p, T, the species, and fragments, the mass fraction
 * that no species holds. @since 0.1 */
PCREM_API pcrem_status pcrem_ignition_dataset(const pcrem_ignition *ignition,
                                              pcrem_dataset **dataset);

/** Write cases.csv, profiles.npz and report.html, which plots the runs, into a directory, creating
 * it if need be. No file is replaced until all have been written. @since 0.1 */
PCREM_API pcrem_status pcrem_ignition_save(const pcrem_ignition *ignition, const char *directory);

/** Drop this reference and clear *ignition. Null is accepted. @since 0.1 */
PCREM_API void pcrem_ignition_destroy(pcrem_ignition **ignition);

PCREM_END_DECLS
#endif
