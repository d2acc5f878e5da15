/* Physical constants that datasets and mechanisms share. */
#ifndef PCR_CORE_CONSTANTS_H
#define PCR_CORE_CONSTANTS_H

constexpr double PCR_GAS_CONSTANT = 8314.46261815324; /* J/kmol/K */

#endif
