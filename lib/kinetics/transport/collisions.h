/* The reduced collision integrals of Stockmayer's potential, and so of Lennard-Jones's. */
#ifndef PCR_KINETICS_TRANSPORT_COLLISIONS_H
#define PCR_KINETICS_TRANSPORT_COLLISIONS_H

enum { PCR_COLLISION_ROWS = 36 };

/* Their dependence on the reduced temperature T*, for one reduced dipole moment. */
typedef struct {
    double log_temperatures[PCR_COLLISION_ROWS];
    double viscous[PCR_COLLISION_ROWS], ratios[PCR_COLLISION_ROWS];
} pcr_collision_curves;

typedef struct {
    double viscous;   /* Ω(2,2)* */
    double diffusive; /* Ω(1,1)* */
} pcr_collision_integrals;

void pcr_collision_curves_for(double reduced_dipole, pcr_collision_curves *curves);

pcr_collision_integrals pcr_collision_integrals_at(const pcr_collision_curves *curves,
                                                   double log_reduced_temperature);

#endif
