/* Training a closure's networks. */
#ifndef PCR_CLOSURE_LEARN_H
#define PCR_CLOSURE_LEARN_H

#include "closure/lessons.h"

pcrem_status pcr_closure_learn(pcr_job *job, const pcr_closure_lessons *lessons,
                               const pcrem_options *options, pcr_arena *scratch,
                               pcrem_closure *closure);

#endif
