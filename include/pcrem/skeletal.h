/** @file
 * Skeletal mechanisms that meet a limit on their error in reactors. */
#ifndef PCREM_SKELETAL_H
#define PCREM_SKELETAL_H

#include "pcrem/common.h"
#include "pcrem/dataset.h"
#include "pcrem/mechanism.h"
#include "pcrem/options.h"
#include "pcrem/table.h"

PCREM_BEGIN_DECLS

/** A skeletal mechanism and its measured errors. Immutable. */
typedef struct pcrem_skeleton pcrem_skeleton;

/** Rank the species by a graph method, take the fewest that keep every case's ignition delay and
 * final temperature within the option error, and then remove species until no one more can go. A
 * candidate whose integration fails is rejected. Also reads graph, targets, protect, first_stage,
 * prune, least_rate, end_time, reactor_steps, rtol, atol and threads.
 * @param[in]  dataset    The states for the graph. Its cases, as pcrem_simulate() writes them, are
 *                        those to meet, unless the option temperatures is set: then they are the
 *                        sweep of ignition and, with tau, of stirred reactors that the options
 * give.
 * @param[in]  mechanism  The detailed one.
 * @param[in]  options    May be null.
 * @param[out] skeleton   The result.
 * @return PCREM_OK; PCREM_ERR_DATA if there are no cases or none burns; PCREM_ERR_NUMERIC if the
 *         detailed mechanism fails in one; or PCREM_ERR_UNSUPPORTED in a build without CVODE.
 * @since 0.1 */
PCREM_API pcrem_status pcrem_skeleton_find(const pcrem_dataset *dataset,
                                           const pcrem_mechanism *mechanism,
                                           const pcrem_options *options, pcrem_skeleton **skeleton);

/** The skeletal mechanism. @since 0.1 */
PCREM_API pcrem_status pcrem_skeleton_mechanism(const pcrem_skeleton *skeleton,
                                                pcrem_mechanism **mechanism);

/** One of the results, by name: "stages" (the size and the worst errors after each), "errors" (each
 * case under both mechanisms) or "species" (each one's importance, and the stage that removed it).
 * @since 0.1 */
PCREM_API pcrem_status pcrem_skeleton_table(const pcrem_skeleton *skeleton, const char *name,
                                            pcrem_table **table);

/** Write skeletal.yaml, skeletal.inp (Chemkin, with its own data) and the tables as CSV into a
 * directory, creating it if need be. No file is replaced until all have been written. @since 0.1 */
PCREM_API pcrem_status pcrem_skeleton_save(const pcrem_skeleton *skeleton, const char *directory);

/** Drop this reference and clear *skeleton. Null is accepted. @since 0.1 */
PCREM_API void pcrem_skeleton_destroy(pcrem_skeleton **skeleton);

PCREM_END_DECLS
#endif
