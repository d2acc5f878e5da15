/* Chemical formulas, and the masses of elements. */
#ifndef PCR_CORE_FORMULA_H
#define PCR_CORE_FORMULA_H

#include <stdint.h>

enum { PCR_N_ELEMENTS = 23 };

typedef struct {
    double atoms[PCR_N_ELEMENTS];
} pcr_composition;

const char *pcr_element_symbol(int64_t element);

static inline void pcr_composition_add(pcr_composition *sum, double times,
                                       const pcr_composition *part) {
    for (int64_t e = 0; e < PCR_N_ELEMENTS; e++)
        sum->atoms[e] += times * part->atoms[e];
}

/* Read a short decimal without sign or exponent, and move past it; false if there is none. */
bool pcr_read_decimal(const char **text, double *number);

/* Read a plain formula in either case, such as (CH3)2CO or c11.4h21.7. */
bool pcr_read_formula(const char *formula, pcr_composition *composition);

/* In kg/kmol, for a symbol in any case; 0 if there is no such element. */
double pcr_standard_atomic_mass(const char *symbol);

/* The atoms of oxygen that one atom takes up in burning to CO2, H2O and SO2. */
double pcr_oxygen_demand(const char *symbol);

#endif
