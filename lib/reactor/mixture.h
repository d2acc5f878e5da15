/* Mixtures as options give them, such as CH4:9,H2:1. */
#ifndef PCR_REACTOR_MIXTURE_H
#define PCR_REACTOR_MIXTURE_H

#include "core/options.h"
#include "mechanism/mechanism.h"

/* Add to a species' term, or start one. There must be room. */
void pcr_terms_add(pcr_terms *terms, int64_t species, double value);

/* Read the option fuel or oxidizer: known species, each with an optional ":moles". Those with no
 * moles are left out, so the result may be empty. */
pcrem_status pcr_mixture_read(pcr_names known, const pcrem_options *options, pcr_option option,
                              pcr_arena *arena, pcr_terms *moles);

#endif
