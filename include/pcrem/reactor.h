/** @file
 * Ignition at constant pressure and the perfectly stirred reactor, swept over conditions. */
#ifndef PCREM_REACTOR_H
#define PCREM_REACTOR_H

#include "pcrem/common.h"
#include "pcrem/dataset.h"
#include "pcrem/mechanism.h"
#include "pcrem/options.h"
#include "pcrem/table.h"

PCREM_BEGIN_DECLS

/** The results of a sweep of adiabatic reactors. Immutable. */
typedef struct pcrem_simulation pcrem_simulation;

/** Run a case for every combination of the options temperatures, pressures, phi and, for stirred
 * reactors, tau. Ignition runs until the temperature has settled. A stirred reactor starts from its
 * inlet's equilibrium and runs to its steady state. A case that fails is no failure of the call.
 * Also reads fuel, oxidizer, rows_per_case, end_time, reactor_steps, add, rtol, atol and threads.
 * @param[in]  mechanism   The mechanism.
 * @param[in]  reactors    "ignition", "psr" or "ignition,psr".
 * @param[in]  options     Must set fuel and temperatures.
 * @param[out] simulation  The result.
 * @return PCREM_OK; PCREM_ERR_ARGUMENT, also for over a million cases or 2^32 values of state; or
 *         PCREM_ERR_UNSUPPORTED in a build without CVODE. @since 0.1 */
PCREM_API pcrem_status pcrem_simulate(const pcrem_mechanism *mechanism, const char *reactors,
                                      const pcrem_options *options, pcrem_simulation **simulation);

/** A row per case: case, reactor, T0, p, phi, tau, status (ignited, unignited, burning,
 * extinguished or failed), first_delay and delay (s, where dT/dt peaks in the first and the main
 * stage), T_final, t_final, steps and message. What does not apply is NaN. @since 0.1 */
PCREM_API pcrem_status pcrem_simulation_cases(const pcrem_simulation *simulation,
                                              pcrem_table **table);

/** The states of the cases that did not fail: t, case, p, T, the species and their sources. With
 * stirred reactors there are also tau, which is 0 for ignition, inlet_T, and inlet_ followed by
 * the name of each species that is fed.
 * @return PCREM_OK, or PCREM_ERR_DATA if there are no rows. @since 0.1 */
PCREM_API pcrem_status pcrem_simulation_dataset(const pcrem_simulation *simulation,
                                                pcrem_dataset **dataset);

/** Drop this reference and clear *simulation. Null is accepted. @since 0.1 */
PCREM_API void pcrem_simulation_destroy(pcrem_simulation **simulation);

PCREM_END_DECLS
#endif
