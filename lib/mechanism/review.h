/* The checks that need a whole mechanism. */
#ifndef PCR_MECHANISM_REVIEW_H
#define PCR_MECHANISM_REVIEW_H

#include "mechanism/builder.h"

/* Record the faults of species, balances and duplicates. If there are none, give the mechanism its
 * molar masses and its reactions, of which two opposite irreversible neighbours become one. */
pcrem_status pcr_review(pcr_builder *builder);

#endif
