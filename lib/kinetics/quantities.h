/* The quantities that a pcrem_kinetics can give, and the names of their outputs. */
#ifndef PCR_KINETICS_QUANTITIES_H
#define PCR_KINETICS_QUANTITIES_H

#include "mechanism/mechanism.h"

/* First those with one output, then one per species, then one per reaction. */
typedef enum {
    PCR_DENSITY,
    PCR_MOLAR_MASS,
    PCR_HEAT_CAPACITY,
    PCR_ENTHALPY,
    PCR_HEAT_RELEASE,
    PCR_VISCOSITY,
    PCR_CONDUCTIVITY,
    PCR_THERMAL_DIFFUSIVITY,
    PCR_CHEMICAL_TIME,
    PCR_HEATING,
    PCR_SOURCES,
    PCR_PRODUCTION,
    PCR_HEAT_CAPACITIES,
    PCR_ENTHALPIES,
    PCR_ENTROPIES,
    PCR_DIFFUSIVITIES,
    PCR_FORWARD,
    PCR_REVERSE,
    PCR_PROGRESS,
    PCR_N_QUANTITIES
} pcr_quantity;

typedef struct {
    int64_t count;
    pcr_quantity items[PCR_N_QUANTITIES];
    bool has[PCR_N_QUANTITIES];
    pcr_names names; /* of all their outputs */
} pcr_quantities;

int64_t pcr_quantity_size(const pcrem_mechanism *mechanism, pcr_quantity quantity);

/* Read a list as pcrem_kinetics_create() takes it. */
pcrem_status pcr_quantities_parse(const pcrem_mechanism *mechanism, const char *list,
                                  pcr_arena *arena, pcr_quantities *quantities);

#endif
