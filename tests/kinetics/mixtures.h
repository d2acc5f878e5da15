/* Seeded states of any mechanism. */
#ifndef TESTS_KINETICS_MIXTURES_H
#define TESTS_KINETICS_MIXTURES_H

#include "core/random.h"
#include "every.h"
#include "mechanism/mechanism.h"

enum { EVERY_SPECIES = 17 };

typedef struct {
    double temperature, pressure, fractions[EVERY_SPECIES];
} mixture;

enum { MIXTURE_STRIDE = sizeof(mixture) / sizeof(double) };

static inline mixture draw_mixture(uint64_t key) {
    mixture drawn = {.temperature = 700 + 1800 * pcr_random_unit(key, 100),
                     .pressure = 2e4 * pow(200, pcr_random_unit(key, 101))};
    double mass = 0;
    for (int k = 0; k < EVERY_SPECIES; k++)
        mass += drawn.fractions[k] =
            k == EVERY_SPECIES - 1 ? 1 : 0.1 * pow(1e-3, pcr_random_unit(key, k));
    for (int k = 0; k < EVERY_SPECIES; k++)
        drawn.fractions[k] /= mass;
    return drawn;
}

/* In kmol per kg of the mixture. */
static inline double atoms_in(const pcrem_mechanism *mechanism, const mixture *state,
                              int64_t element) {
    double total = 0;
    for (int k = 0; k < EVERY_SPECIES; k++)
        total += state->fractions[k] * mechanism->species[k].atoms[element] /
                 mechanism->species[k].molar_mass;
    return total;
}

#endif
