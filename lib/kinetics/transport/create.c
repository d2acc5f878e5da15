/* Checks a mechanism's molecules, sorts them into kinds and fits their tables. */
#include "core/listing.h"
#include "core/numbers.h"
#include "kinetics/transport/tables.h"
#include "kinetics/transport/theory.h"

#include <math.h>

/* Tables of pairs take 28 bytes times the square of this. */
enum { MAX_KINDS = 3000 };

/* How far in T the quartics are trusted beyond the range of their fit. */
constexpr double REACH = 1.5;

static bool within(double x, double low, double high) { return x >= low && x <= high; }

/* The bounds lie far outside any real molecule's values, and keep the theory finite. */
static bool is_plausible(const pcr_molecule *molecule) {
    return within(molecule->well_depth, 0.1, 1e5) && within(molecule->diameter, 0.1, 1e3) &&
           within(molecule->dipole, 0, 100) && within(molecule->polarizability, 0, 1e5) &&
           within(molecule->relaxation, 0, 1e6);
}

static pcrem_status check_molecules(const pcrem_mechanism *mechanism) {
    pcr_listing lacking = {};
    for (int64_t k = 0; k < mechanism->names.count; k++) {
        const pcr_molecule *molecule = &mechanism->species[k].molecule;
        if (!molecule->known)
            pcr_listing_add(&lacking, mechanism->names.items[k]);
        else if (!is_plausible(molecule))
            return PCR_FAIL(PCREM_ERR_DATA,
                            "%s: no molecule has the transport data of %s: well depth %g K, "
                            "diameter %g, dipole %g, polarizability %g, relaxation %g",
                            mechanism->path, mechanism->names.items[k], molecule->well_depth,
                            molecule->diameter, molecule->dipole, molecule->polarizability,
                            molecule->relaxation);
    }
    if (lacking.count == mechanism->names.count)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "%s has no transport data; for a Chemkin mechanism, name their file with "
                        "the option transport",
                        mechanism->path);
    if (lacking.count > 0)
        return PCR_FAIL(PCREM_ERR_DATA, "%s has no transport data for %s", mechanism->path,
                        lacking.text);
    return PCREM_OK;
}

static bool same_kind(const pcr_species *a, const pcr_species *b) {
    const pcr_molecule *p = &a->molecule, *q = &b->molecule;
    return p->well_depth == q->well_depth && p->diameter == q->diameter && p->dipole == q->dipole &&
           p->polarizability == q->polarizability && a->molar_mass == b->molar_mass;
}

/* `examples` gets a species of each kind. */
static pcrem_status sort_into_kinds(pcr_transport *self, const pcrem_mechanism *mechanism,
                                    const pcr_species **examples) {
    for (int64_t k = 0; k < self->n_species; k++) {
        int64_t kind = 0;
        while (kind < self->n_kinds && !same_kind(examples[kind], &mechanism->species[k]))
            kind++;
        if (kind == MAX_KINDS)
            return PCR_FAIL(PCREM_ERR_DATA,
                            "%s: mu and diffusivities are limited to %d species that differ in "
                            "mass or transport data; D and lambda have no limit",
                            mechanism->path, MAX_KINDS);
        if (kind == self->n_kinds)
            examples[self->n_kinds++] = &mechanism->species[k];
        self->kinds[k] = kind;
        self->molar_masses[k] = mechanism->species[k].molar_mass;
    }
    return PCREM_OK;
}

/* Fit where every species has thermodynamic data, as Cantera does, since the choice can move a
 * conductivity by several per cent. But no one species may shrink the range below a flame's. */
static void choose_range(pcr_transport *self, const pcrem_mechanism *mechanism,
                         pcr_theory *theory) {
    double from = 200, to = 6000;
    for (int64_t k = 0; k < self->n_species; k++) {
        const pcr_species *species = &mechanism->species[k];
        from = pcr_clamp(species->ranges[0].from, from, 300);
        to = pcr_clamp(species->ranges[species->n_ranges - 1].to, 2000, to);
    }
    pcr_theory_prepare(theory, from, to);
    self->centre = theory->grid.centre;
    self->lowest = log(from / REACH);
    self->highest = log(to * REACH);
}

static pcrem_status fit_conductivities(pcr_transport *self, const pcrem_mechanism *mechanism,
                                       const pcr_theory *theory) {
    self->conductivities = PCR_TAKE(&self->object.arena, pcr_quartic, self->n_species);
    PCR_TRY(pcr_arena_check(&self->object.arena));
    for (int64_t k = 0; k < self->n_species; k++)
        self->conductivities[k] = pcr_theory_conductivity(theory, &mechanism->species[k]);
    return PCREM_OK;
}

static pcrem_status fit_viscosities(pcr_transport *self, const pcr_species *const *examples,
                                    const pcr_theory *theory) {
    const int64_t n = self->n_kinds, n_pairs = n * n;
    pcr_arena *arena = &self->object.arena;
    self->viscosities = PCR_TAKE(arena, pcr_quartic, n);
    self->mass_factors = PCR_TAKE(arena, double, n);
    self->wilke_weights = PCR_TAKE(arena, double, n_pairs);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t i = 0; i < n; i++) {
        const double mass = examples[i]->molar_mass;
        self->viscosities[i] = pcr_theory_viscosity(theory, examples[i]);
        self->mass_factors[i] = pow(mass, -0.25);
        for (int64_t j = 0; j < n; j++)
            self->wilke_weights[i * n + j] = 1 / sqrt(8 + 8 * mass / examples[j]->molar_mass);
    }
    return PCREM_OK;
}

static pcrem_status fit_diffusivities(pcr_transport *self, const pcr_species *const *examples,
                                      const pcr_theory *theory) {
    const int64_t n_pairs = self->n_kinds * (self->n_kinds + 1) / 2;
    pcr_quartic *pair = self->diffusivities = PCR_TAKE(&self->object.arena, pcr_quartic, n_pairs);
    PCR_TRY(pcr_arena_check(&self->object.arena));
    for (int64_t i = 0; i < self->n_kinds; i++)
        for (int64_t j = 0; j <= i; j++)
            *pair++ = pcr_theory_diffusivity(theory, examples[i], examples[j]);
    return PCREM_OK;
}

static pcrem_status fit_tables(pcr_transport *self, const pcrem_mechanism *mechanism) {
    pcr_theory theory;
    choose_range(self, mechanism, &theory);
    if (self->needs.conductivity)
        PCR_TRY(fit_conductivities(self, mechanism, &theory));
    if (!self->needs.viscosity && !self->needs.diffusivities)
        return PCREM_OK;

    pcr_arena *arena = &self->object.arena;
    const pcr_species **examples = PCR_TAKE(arena, const pcr_species *, self->n_species);
    self->kinds = PCR_TAKE(arena, int64_t, self->n_species);
    self->molar_masses = PCR_TAKE(arena, double, self->n_species);
    PCR_TRY(pcr_arena_check(arena));
    PCR_TRY(sort_into_kinds(self, mechanism, examples));
    if (self->needs.viscosity)
        PCR_TRY(fit_viscosities(self, examples, &theory));
    return self->needs.diffusivities ? fit_diffusivities(self, examples, &theory) : PCREM_OK;
}

pcrem_status pcr_transport_create(const pcrem_mechanism *mechanism, pcr_transport_needs needs,
                                  pcr_transport **transport) {
    PCR_NEED_OUTPUT(transport);
    PCR_TRY(check_molecules(mechanism));
    pcr_transport *self = pcr_object_new(sizeof *self, nullptr);
    if (!self)
        return PCR_FAIL_MEMORY();
    self->needs = needs;
    self->n_species = mechanism->names.count;
    const pcrem_status status = fit_tables(self, mechanism);
    return PCR_DELIVER(status, self, transport);
}
