/* The units of a mechanism's file. */
#ifndef PCR_MECHANISM_UNITS_H
#define PCR_MECHANISM_UNITS_H

#include "mechanism/mechanism.h"

#include <math.h>

constexpr double PCR_CALORIE = 4.184;                /* J */
constexpr double PCR_ELECTRONVOLT = 1.602176634e-19; /* J */
constexpr double PCR_AVOGADRO = 6.02214076e26;       /* per kmol */

/* Each in m, kmol, s or Pa; activation energies in K. */
typedef struct {
    double length, quantity, time, pressure, activation;
} pcr_units;

/* Chemkin's defaults, which both writers use too: cm, mol, s, atm and cal/mol. */
#define PCR_CHEMKIN_UNITS                                                                          \
    ((pcr_units){1e-2, 1e-3, 1, PCR_ATMOSPHERE, 1e3 * PCR_CALORIE / PCR_GAS_CONSTANT})

/* The unit of a rate constant of this total order. */
static inline double pcr_rate_unit(pcr_units units, double order) {
    return pow(units.length * units.length * units.length / units.quantity, order - 1) / units.time;
}

/* Append A, b and E in Chemkin's units, each after its label. */
void pcr_print_rate(pcrem_buffer *text, pcr_arrhenius rate, double order,
                    const char *const labels[3]);

/* Append a Chebyshev fit's coefficients from `first` up to `end`, in Chemkin's units. */
void pcr_print_chebyshev(pcrem_buffer *text, const pcr_reaction *reaction, int64_t first,
                         int64_t end, const char *separator);

#endif
