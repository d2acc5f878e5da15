/* Cantera's units: the defaults that a map sets for all within it, and those beside a number. */
#ifndef PCR_MECHANISM_YAML_UNITS_H
#define PCR_MECHANISM_YAML_UNITS_H

#include "mechanism/units.h"
#include "mechanism/yaml_tree.h"

typedef struct {
    pcr_units base;
    double energy;       /* J */
    bool has_activation; /* or else that follows from energy and quantity */
} pcr_yaml_units;

#define PCR_YAML_SI ((pcr_yaml_units){{1, 1, 1, 1, 1 / PCR_GAS_CONSTANT}, 1, false})

/* The units inside a map, which may have the key "units". */
pcr_yaml_units pcr_yaml_units_in(pcr_builder *builder, const pcr_yaml *map, pcr_yaml_units outer);

/* A number, with or without its unit, in SI; 0 if it is absent or faulty. */
double pcr_yaml_pressure(pcr_builder *builder, const pcr_yaml *node, pcr_yaml_units units);
double pcr_yaml_temperature(pcr_builder *builder, const pcr_yaml *node);
double pcr_yaml_activation(pcr_builder *builder, const pcr_yaml *node, pcr_yaml_units units);
double pcr_yaml_rate_factor(pcr_builder *builder, const pcr_yaml *node, pcr_yaml_units units,
                            double order);

#endif
