#include "kinetics/transport/theory.h"

#include "core/numbers.h"

#include <math.h>

constexpr double BOLTZMANN = 1.380649e-23; /* J/K */
constexpr double ANGSTROM = 1e-10;         /* m */
/* A debye squared over Boltzmann's constant, in K Å³. */
constexpr double DEBYE_SQUARED = 7242.97;

/* The potential between two molecules. */
typedef struct {
    double well_depth, diameter, reduced_dipole;
} potential;

static double cube(double x) { return x * x * x; }

static double reduced_dipole(double dipole_product, double well_depth, double diameter) {
    return DEBYE_SQUARED * dipole_product / (2 * well_depth * cube(diameter));
}

/* A dipole induces another in a nonpolar molecule, which deepens the well by the square of this. */
static double induction(const pcr_molecule *polar, const pcr_molecule *other) {
    const double own =
        reduced_dipole(polar->dipole * polar->dipole, polar->well_depth, polar->diameter);
    return 1 + other->polarizability / cube(other->diameter) * own / 2 *
                   sqrt(polar->well_depth / other->well_depth);
}

static potential potential_between(const pcr_molecule *a, const pcr_molecule *b) {
    const double depth = sqrt(a->well_depth * b->well_depth);
    const double diameter = (a->diameter + b->diameter) / 2;
    if ((a->dipole > 0) == (b->dipole > 0))
        return (potential){depth, diameter, reduced_dipole(a->dipole * b->dipole, depth, diameter)};
    const double factor = a->dipole > 0 ? induction(a, b) : induction(b, a);
    return (potential){depth * factor * factor, diameter * pow(factor, -1.0 / 6), 0};
}

/* The collision integrals times the cross-section πσ², in m², at each point of the grid. */
static void find_cross_sections(const pcr_theory *theory, const pcr_species *a,
                                const pcr_species *b, pcr_collision_integrals *sections) {
    const potential between = potential_between(&a->molecule, &b->molecule);
    const pcr_collision_curves *curves = &theory->nonpolar;
    pcr_collision_curves polar;
    if (between.reduced_dipole > 0) {
        pcr_collision_curves_for(between.reduced_dipole, &polar);
        curves = &polar;
    }
    const double area = M_PI * pow(between.diameter * ANGSTROM, 2);
    const double log_depth = log(between.well_depth);
    for (int i = 0; i < PCR_FIT_POINTS; i++) {
        sections[i] = pcr_collision_integrals_at(curves, theory->grid.logs[i] - log_depth);
        sections[i].viscous *= area;
        sections[i].diffusive *= area;
    }
}

static double molecular_mass(const pcr_species *species) {
    return species->molar_mass * (BOLTZMANN / PCR_GAS_CONSTANT);
}

/* μ / √T */
static double viscosity(const pcr_species *species, pcr_collision_integrals sections) {
    return 5.0 / 16 * sqrt(M_PI * molecular_mass(species) * BOLTZMANN) / sections.viscous;
}

/* cv / R, held at its last value where the species' polynomials end. */
static double heat_capacity(const pcr_species *species, double temperature) {
    const pcr_thermo_range *range = species->ranges, *last = range + species->n_ranges - 1;
    const double t = pcr_clamp(temperature, range->from, last->to);
    while (range < last && t > range->to)
        range++;
    const double *a = range->a;
    const double at_constant_pressure =
        (a[0] / t + a[1]) / t + a[2] + t * (a[3] + t * (a[4] + t * (a[5] + t * a[6])));
    return pcr_clamp(at_constant_pressure - 1, 1.5, 1e6);
}

/* Parker's factor, by which rotation relaxes in fewer collisions than it would when very hot. */
static double parker_factor(const pcr_molecule *molecule, double temperature) {
    const double x = molecule->well_depth / temperature;
    return 1 + M_PI * sqrt(M_PI * x) * (0.5 + x) + (M_PI * M_PI / 4 + 2) * x;
}

/* λ W / (μ R), as Warnatz divides it among translation, rotation and vibration. */
static double conduction_factor(const pcr_species *species, double temperature,
                                pcr_collision_integrals sections) {
    static const double rotational_capacities[] = {0, 1, 1.5};
    const pcr_molecule *molecule = &species->molecule;
    const double rotational = rotational_capacities[molecule->geometry];
    const double internal = heat_capacity(species, temperature) - 1.5;
    const double diffusion = 1.2 * sections.viscous / sections.diffusive; /* ρ D / μ */
    const double collisions =
        molecule->relaxation * parker_factor(molecule, 298) / parker_factor(molecule, temperature);
    const double exchange =
        (2.5 - diffusion) / (M_PI / 2 * collisions + 5 * rotational / 3 + diffusion);
    return 2.5 * (1.5 - exchange * rotational) + diffusion * (internal + exchange * rotational);
}

void pcr_theory_prepare(pcr_theory *theory, double from, double to) {
    pcr_fit_grid_span(&theory->grid, from, to);
    pcr_collision_curves_for(0, &theory->nonpolar);
}

pcr_quartic pcr_theory_viscosity(const pcr_theory *theory, const pcr_species *species) {
    pcr_collision_integrals sections[PCR_FIT_POINTS];
    double values[PCR_FIT_POINTS];
    find_cross_sections(theory, species, species, sections);
    for (int i = 0; i < PCR_FIT_POINTS; i++)
        values[i] = sqrt(viscosity(species, sections[i]));
    return pcr_fit_quartic(&theory->grid, values);
}

pcr_quartic pcr_theory_conductivity(const pcr_theory *theory, const pcr_species *species) {
    pcr_collision_integrals sections[PCR_FIT_POINTS];
    double values[PCR_FIT_POINTS];
    find_cross_sections(theory, species, species, sections);
    for (int i = 0; i < PCR_FIT_POINTS; i++)
        values[i] = viscosity(species, sections[i]) * PCR_GAS_CONSTANT / species->molar_mass *
                    conduction_factor(species, theory->grid.temperatures[i], sections[i]);
    return pcr_fit_quartic(&theory->grid, values);
}

pcr_quartic pcr_theory_diffusivity(const pcr_theory *theory, const pcr_species *a,
                                   const pcr_species *b) {
    pcr_collision_integrals sections[PCR_FIT_POINTS];
    double values[PCR_FIT_POINTS];
    find_cross_sections(theory, a, b, sections);
    const double reduced_mass = 1 / (1 / molecular_mass(a) + 1 / molecular_mass(b));
    const double scale = 3.0 / 16 * sqrt(2 * M_PI * cube(BOLTZMANN) / reduced_mass);
    for (int i = 0; i < PCR_FIT_POINTS; i++)
        values[i] = scale / sections[i].diffusive;
    return pcr_fit_quartic(&theory->grid, values);
}
