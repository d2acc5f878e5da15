/* One adiabatic reactor at constant pressure, closed or perfectly stirred. */
#ifndef PCR_REACTOR_REACTOR_H
#define PCR_REACTOR_REACTOR_H

#include "kinetics/gas.h"
#include "reactor/cases.h"
#include "reactor/delays.h"

/* What the reactors of one mechanism share. A counted object, immutable. */
typedef struct {
    pcr_object object;
    const pcrem_mechanism *mechanism;
    pcr_rate_tables *tables;
    pcr_jacobian_plan *plan;
} pcr_chemistry;

pcrem_status pcr_chemistry_create(const pcrem_mechanism *mechanism, pcr_chemistry **chemistry);

typedef struct {
    double rtol, atol;  /* the second in mass fraction */
    double atol_growth; /* for each kelvin that the temperature has risen */
    bool is_coarse;     /* as in pcr_tolerances */
    int64_t max_steps;
    double end_time; /* of ignition */
    bool may_settle; /* before it */
    bool keeps_states;
} pcr_reactor_settings;

/* From the options rtol, atol, reactor_steps and end_time; states are not kept. */
pcr_reactor_settings pcr_reactor_settings_read(const pcrem_options *options);

/* What does not apply is NaN. */
typedef struct {
    pcr_fate fate;
    pcr_delays delays;
    double temperature, time, n_steps; /* at the end */
} pcr_reactor_result;

/* Run a case, with traps held. If trajectory is not null it gets the history, whose states are laid
 * out as a gas's. PCREM_ERR_NUMERIC says why the fate is PCR_FAILED. */
pcrem_status pcr_reactor_run(const pcr_chemistry *chemistry, const pcr_case *conditions,
                             const pcr_reactor_settings *settings, pcr_reactor_result *result,
                             pcr_trajectory **trajectory);

#endif
