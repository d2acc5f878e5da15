/* Stands in for ode_cvode.c in a build without CVODE. */
#include "reactor/ode.h"

pcrem_status pcr_ode_check_available(void) {
    return PCR_FAIL(PCREM_ERR_UNSUPPORTED, "this build has no reactors; install SUNDIALS and "
                                           "configure with -Dreactors=enabled");
}

pcrem_status pcr_ode_create(const pcr_ode_system *system, const double *state,
                            pcr_tolerances tolerances, double end_time, pcr_ode **ode) {
    (void)system, (void)state, (void)tolerances, (void)end_time;
    *ode = NULL;
    return pcr_ode_check_available();
}

pcrem_status pcr_ode_step(pcr_ode *ode, pcr_ode_point *point) {
    (void)ode, (void)point;
    return pcr_ode_check_available();
}
