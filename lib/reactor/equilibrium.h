/* Chemical equilibrium at constant enthalpy and pressure. */
#ifndef PCR_REACTOR_EQUILIBRIUM_H
#define PCR_REACTOR_EQUILIBRIUM_H

#include "kinetics/gas.h"

/* Replace a state by its equilibrium, at the pressure of a gas of width 1. Call it with traps held.
 * PCREM_ERR_NUMERIC if none is found. */
pcrem_status pcr_equilibrate(pcr_gas *gas, double *state);

#endif
