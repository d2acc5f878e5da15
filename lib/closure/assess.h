/* A closure's errors on the rows that it did not learn from. */
#ifndef PCR_CLOSURE_ASSESS_H
#define PCR_CLOSURE_ASSESS_H

#include "closure/label.h"

/* Set the closure's errors. */
pcrem_status pcr_closure_assess(pcr_labeller *labeller, pcr_arena *scratch, pcrem_closure *closure);

#endif
