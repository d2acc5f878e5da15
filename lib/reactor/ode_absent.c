/* Stands in for ode_cvode.c in a build without CVODE. */
#include "reactor/ode.h"

pcrem_status pcr_ode_check_available(void) {
    return PCR_FAIL(PCREM_ERR_UNSUPPORTED, "this build has no reactors; install SUNDIALS and "
                                           "configure with -Dreactors=enabled");
}

pcrem_status pcr_ode_create(const pcr_ode_system *, const double *, pcr_tolerances, double,
                            pcr_ode **ode) {
    *ode = nullptr;
    return pcr_ode_check_available();
}

pcrem_status pcr_ode_step(pcr_ode *, pcr_ode_point *) { return pcr_ode_check_available(); }
