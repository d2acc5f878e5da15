/* What the rest of the library needs of pcrem_kinetics. */
#ifndef PCR_KINETICS_OUTPUTS_H
#define PCR_KINETICS_OUTPUTS_H

#include "core/names.h"
#include "pcrem/kinetics.h"

/* Another with the same outputs, for another thread. It shares the tables, so it is cheap. */
pcrem_status pcr_kinetics_clone(const pcrem_kinetics *kinetics, pcrem_kinetics **clone);

pcr_names pcr_kinetics_names(const pcrem_kinetics *kinetics);

#endif
