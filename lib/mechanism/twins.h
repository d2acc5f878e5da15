/* Finding the reactions that a file must mark as duplicates. */
#ifndef PCR_MECHANISM_TWINS_H
#define PCR_MECHANISM_TWINS_H

#include "mechanism/mechanism.h"

/* Cantera asks for the mark only where the rates have the same form and share a collider, and
 * Chemkin wherever the equations match. So readers demand the first, and writers mark the second.
 */
typedef enum { PCR_SAME_FORM_OF_RATE, PCR_SAME_EQUATION } pcr_likeness;

/* For each reaction, the first other one that it repeats, or -1. Twins have proportional
 * coefficients and share a direction. */
pcrem_status pcr_find_twins(const pcrem_mechanism *mechanism, pcr_likeness likeness,
                            pcr_arena *arena, int64_t **twins);

#endif
