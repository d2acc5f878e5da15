/* Whether a dataset holds enough of a mechanism's species to judge them. */
#ifndef PCR_SELECTION_COVERAGE_H
#define PCR_SELECTION_COVERAGE_H

#include "kinetics/fill/states.h"

/* As pcr_states_match(), but every species that a reaction changes needs a column: a radical that
 * is missing takes no mass with it, yet changes every rate. */
pcrem_status pcr_match_reacting_species(const pcrem_mechanism *mechanism,
                                        const pcrem_dataset *dataset, pcr_states **states);

#endif
