/* What the rest of the library needs of pcrem_integrator. */
#ifndef PCR_KINETICS_INTEGRATOR_H
#define PCR_KINETICS_INTEGRATOR_H

#include "pcrem/integrator.h"

/* Another with the same tolerances, for another thread. It shares the tables, so it is cheap. */
pcrem_status pcr_integrator_clone(const pcrem_integrator *integrator, pcrem_integrator **clone);

#endif
