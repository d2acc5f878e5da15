/* Pure species and pairs by Chapman and Enskog's theory, in SI units. */
#ifndef PCR_KINETICS_TRANSPORT_THEORY_H
#define PCR_KINETICS_TRANSPORT_THEORY_H

#include "kinetics/transport/collisions.h"
#include "kinetics/transport/fit.h"
#include "mechanism/mechanism.h"

typedef struct {
    pcr_fit_grid grid;
    pcr_collision_curves nonpolar; /* most pairs share these */
} pcr_theory;

void pcr_theory_prepare(pcr_theory *theory, double from, double to);

/* The square root of μ / √T. */
pcr_quartic pcr_theory_viscosity(const pcr_theory *theory, const pcr_species *species);

/* λ / √T. */
pcr_quartic pcr_theory_conductivity(const pcr_theory *theory, const pcr_species *species);

/* p D / (T √T), for the binary diffusivity D. */
pcr_quartic pcr_theory_diffusivity(const pcr_theory *theory, const pcr_species *a,
                                   const pcr_species *b);

#endif
