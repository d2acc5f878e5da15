/** @file
 * Global reactions, and which of them a candidate closes. */
#ifndef PCREM_TOPOLOGY_H
#define PCREM_TOPOLOGY_H

#include "pcrem/candidate.h"
#include "pcrem/common.h"
#include "pcrem/mechanism.h"
#include "pcrem/table.h"

PCREM_BEGIN_DECLS

/** A list of labelled global reactions, each balanced in its elements. Immutable. */
typedef struct pcrem_topology pcrem_topology;

/** Read a file with a reaction a line, such as "VI: CO + OH -> CO2 + H". The path "mm17" gives the
 * built-in modified Millán-Merino ethanol mechanism of 17 species and 15 reactions. The file of a
 * mechanism that holds its own thermodynamic data gives the reactions of that.
 * @return PCREM_OK, PCREM_ERR_IO, or PCREM_ERR_FORMAT naming the line and, for an unbalanced
 *         reaction, the element. @since 0.1 */
PCREM_API pcrem_status pcrem_topology_load(const char *path, pcrem_topology **topology);

/** Read the same from a string. @since 0.1 */
PCREM_API pcrem_status pcrem_topology_parse(const char *text, pcrem_topology **topology);

/** The reactions of a mechanism, labelled by their numbers from 1.
 * @return PCREM_OK, or PCREM_ERR_DATA if it has none. @since 0.1 */
PCREM_API pcrem_status pcrem_topology_from_mechanism(const pcrem_mechanism *mechanism,
                                                     pcrem_topology **topology);

/** A row per reaction: label, equation, closure and needs. The closure is "direct" if the candidate
 * retains every species of the reaction, and otherwise "ann"; needs then lists the retrieved ones.
 * A null candidate retains all. A mechanism's reactions have rows only if the candidate knows all
 * their species.
 * @return PCREM_OK, or PCREM_ERR_DATA if a listed reaction has a species that the candidate does
 *         not know, or if no row is left.
 * @since 0.1 */
PCREM_API pcrem_status pcrem_topology_classify(const pcrem_topology *topology,
                                               const pcrem_candidate *candidate,
                                               pcrem_table **table);

/** Drop this reference and clear *topology. Null is accepted. @since 0.1 */
PCREM_API void pcrem_topology_destroy(pcrem_topology **topology);

PCREM_END_DECLS
#endif
