#include "core/formula.h"
#include "mechanism/formats.h"
#include "mechanism/twins.h"
#include "mechanism/units.h"

#include <string.h>

enum { NAMES_A_LINE = 6, COEFFICIENTS_A_LINE = 4 };

typedef struct {
    const pcrem_mechanism *mechanism;
    pcrem_buffer *text, *equation;
} writer;

/* Unquoted, NO would be a truth value and C5H5O(1,3) two items. */
static void print_quoted(pcrem_buffer *text, const char *before, const char *words) {
    pcr_buffer_print(text, "%s'", before);
    for (const char *quote; (quote = strchr(words, '\'')); words = quote + 1)
        pcr_buffer_print(text, "%.*s''", (int)(quote - words), words);
    pcr_buffer_print(text, "%s'", words);
}

static void print_number(pcrem_buffer *text, const char *before, double number) {
    pcr_buffer_print(text, "%s", before);
    pcr_print_exactly(text, number, 1);
}

static void print_names(pcrem_buffer *text, const char *key, pcr_names names) {
    pcr_buffer_print(text, "  %s: [", key);
    for (int64_t i = 0; i < names.count; i++)
        print_quoted(text, i == 0 ? "" : i % NAMES_A_LINE ? ", " : ",\n    ", names.items[i]);
    pcr_buffer_print(text, "]\n");
}

static void print_phase(const pcrem_mechanism *mechanism, pcrem_buffer *text) {
    bool has_transport = true;
    for (int64_t k = 0; k < mechanism->names.count; k++)
        has_transport &= mechanism->species[k].molecule.known;
    pcr_buffer_print(text, "generator: libpcrem\nunits: {length: cm, time: s, quantity: mol, "
                           "activation-energy: cal/mol}\n\n"
                           "phases:\n- name: gas\n  thermo: ideal-gas\n");
    print_names(text, "elements", mechanism->elements);
    print_names(text, "species", mechanism->names);
    pcr_buffer_print(text, "  kinetics: gas\n%s  state: {T: 300.0, P: 1 atm}\n",
                     has_transport ? "  transport: mixture-averaged\n" : "");
    const char *heading = "\nelements:\n";
    for (int64_t e = 0; e < mechanism->elements.count; e++) {
        if (mechanism->atomic_masses[e] == pcr_standard_atomic_mass(mechanism->elements.items[e]))
            continue;
        pcr_buffer_print(text, "%s", heading);
        print_quoted(text, "- symbol: ", mechanism->elements.items[e]);
        print_number(text, "\n  atomic-weight: ", mechanism->atomic_masses[e]);
        pcr_buffer_print(text, "\n");
        heading = "";
    }
}

static void print_thermo(pcrem_buffer *text, const pcr_species *species) {
    const int first = species->nine_coefficients ? 0 : 2;
    pcr_buffer_print(text, "  thermo:\n    model: NASA%d\n", 9 - first);
    print_number(text, "    temperature-ranges: [", species->ranges[0].from);
    for (int64_t r = 0; r < species->n_ranges; r++)
        print_number(text, ", ", species->ranges[r].to);
    pcr_buffer_print(text, "]\n    data:\n");
    for (int64_t r = 0; r < species->n_ranges; r++) {
        for (int i = 0; first + i < 9; i++)
            print_number(text,
                         i == 0                    ? "    - ["
                         : i % COEFFICIENTS_A_LINE ? ", "
                                                   : ",\n      ",
                         species->ranges[r].a[first + i]);
        pcr_buffer_print(text, "]\n");
    }
}

static void print_transport(pcrem_buffer *text, const pcr_molecule *molecule) {
    static const char *const geometries[] = {"atom", "linear", "nonlinear"};
    pcr_buffer_print(text, "  transport:\n    model: gas\n    geometry: %s",
                     geometries[molecule->geometry]);
    print_number(text, "\n    well-depth: ", molecule->well_depth);
    print_number(text, "\n    diameter: ", molecule->diameter);
    print_number(text, "\n    dipole: ", molecule->dipole);
    print_number(text, "\n    polarizability: ", molecule->polarizability);
    print_number(text, "\n    rotational-relaxation: ", molecule->relaxation);
    pcr_buffer_print(text, "\n");
}

static void print_species(const pcrem_mechanism *mechanism, int64_t k, pcrem_buffer *text) {
    const pcr_species *species = &mechanism->species[k];
    const char *before = "\n  composition: {";
    print_quoted(text, "- name: ", mechanism->names.items[k]);
    for (int64_t e = 0; e < mechanism->elements.count; e++) {
        if (species->atoms[e] != 0) {
            print_quoted(text, before, mechanism->elements.items[e]);
            print_number(text, ": ", species->atoms[e]);
            before = ", ";
        }
    }
    pcr_buffer_print(text, "}\n");
    print_thermo(text, species);
    if (species->molecule.known)
        print_transport(text, &species->molecule);
}

static void print_rate(pcrem_buffer *text, const char *start, pcr_arrhenius rate, double order) {
    pcr_print_rate(text, rate, order, (const char *[]){start, ", b: ", ", Ea: "});
    pcr_buffer_print(text, "}\n");
}

static void print_terms(const writer *self, const char *key, pcr_terms terms) {
    pcr_buffer_print(self->text, "  %s: {", key);
    for (int64_t i = 0; i < terms.count; i++) {
        print_quoted(self->text,
                     i == 0             ? ""
                     : i % NAMES_A_LINE ? ", "
                                        : ",\n    ",
                     self->mechanism->names.items[terms.items[i].species]);
        print_number(self->text, ": ", terms.items[i].value);
    }
    pcr_buffer_print(self->text, "}\n");
}

static void print_falloff(pcrem_buffer *text, const pcr_reaction *reaction,
                          pcr_total_orders orders) {
    static const char *const limits[] = {"  high-P-rate-constant: {A: ",
                                         "  low-P-rate-constant: {A: "};
    static const char *const labels[][5] = {
        [PCR_TROE] = {"  Troe: {A: ", ", T3: ", ", T1: ", ", T2: "},
        [PCR_SRI] = {"  SRI: {A: ", ", B: ", ", C: ", ", D: ", ", E: "}};
    const bool is_activated = reaction->kind == PCR_RATE_ACTIVATED;
    print_rate(text, limits[is_activated], reaction->rate, orders.rate);
    print_rate(text, limits[!is_activated], reaction->other_limit, orders.other_limit);
    for (int i = 0; i < pcr_shape_count(reaction); i++)
        print_number(text, labels[reaction->blending][i], reaction->shape[i]);
    if (reaction->blending != PCR_LINDEMANN)
        pcr_buffer_print(text, "}\n");
}

static void print_pressure(pcrem_buffer *text, const char *before, double pressure) {
    pcr_buffer_print(text, "%s", before);
    pcr_print_exactly(text, pressure, PCR_ATMOSPHERE);
    pcr_buffer_print(text, " atm");
}

static void print_chebyshev(pcrem_buffer *text, const pcr_reaction *reaction) {
    const pcr_chebyshev *fit = &reaction->chebyshev;
    print_number(text, "  temperature-range: [", fit->temperatures[0]);
    print_number(text, ", ", fit->temperatures[1]);
    print_pressure(text, "]\n  pressure-range: [", fit->pressures[0]);
    print_pressure(text, ", ", fit->pressures[1]);
    pcr_buffer_print(text, "]\n  data:\n");
    for (int64_t t = 0; t < fit->n_temperatures; t++) {
        pcr_buffer_print(text, "  - [");
        pcr_print_chebyshev(text, reaction, t * fit->n_pressures, (t + 1) * fit->n_pressures, ", ");
        pcr_buffer_print(text, "]\n");
    }
}

static void print_rates(pcrem_buffer *text, const pcr_reaction *reaction) {
    const pcr_total_orders orders = pcr_reaction_total_orders(reaction);
    if (reaction->kind == PCR_RATE_CHEBYSHEV) {
        print_chebyshev(text, reaction);
    } else if (reaction->kind == PCR_RATE_PLOG) {
        pcr_buffer_print(text, "  rate-constants:\n");
        for (int64_t i = 0; i < reaction->n_plog_entries; i++) {
            print_pressure(text, "  - {P: ", reaction->plog[i].pressure);
            print_rate(text, ", A: ", reaction->plog[i].rate, orders.rate);
        }
    } else if (pcr_has_falloff(reaction)) {
        print_falloff(text, reaction, orders);
    } else {
        print_rate(text, "  rate-constant: {A: ", reaction->rate, orders.rate);
    }
    if (reaction->rate.factor < 0 || reaction->other_limit.factor < 0)
        pcr_buffer_print(text, "  negative-A: true\n");
}

static void print_orders(const writer *self, const pcr_reaction *reaction) {
    const pcr_terms orders = reaction->forward_orders;
    bool has_negative = false;
    for (int64_t i = 0; i < orders.count; i++)
        has_negative |= orders.items[i].value < 0;
    print_terms(self, "orders", orders);
    pcr_buffer_print(self->text, "%s%s", has_negative ? "  negative-orders: true\n" : "",
                     orders.count > reaction->reactants.count ? "  nonreactant-orders: true\n"
                                                              : "");
}

static pcrem_status print_reaction(const writer *self, const pcr_reaction *reaction,
                                   bool is_duplicate) {
    static const char *const types[] = {"elementary",
                                        "three-body",
                                        "falloff",
                                        "chemically-activated",
                                        "pressure-dependent-Arrhenius",
                                        "Chebyshev"};
    pcrem_buffer *text = self->text;
    const bool has_orders = pcr_has_own_orders(reaction);
    if (has_orders && reaction->reversal != PCR_IRREVERSIBLE)
        return PCR_FAIL(PCREM_ERR_UNSUPPORTED,
                        "'%s' has orders of its own and reverses by equilibrium, "
                        "which Cantera's YAML does not allow; Chemkin's format does",
                        reaction->equation);
    pcr_buffer_clear(self->equation);
    pcr_print_equation(self->equation, self->mechanism->names, reaction, " ");
    PCR_TRY(pcr_buffer_check(self->equation));
    print_quoted(text, "- equation: ", self->equation->data);
    pcr_buffer_print(text, "\n");
    /* Without a type, Cantera takes a species on both sides for a third body, which has no order.
     */
    if (reaction->kind != PCR_RATE_ELEMENTARY || has_orders)
        pcr_buffer_print(text, "  type: %s\n", types[reaction->kind]);
    print_rates(text, reaction);
    if (pcr_named_collider(reaction) < 0 && reaction->efficiencies.count)
        print_terms(self, "efficiencies", reaction->efficiencies);
    if (pcr_named_collider(reaction) < 0 && reaction->default_efficiency != 1) {
        print_number(text, "  default-efficiency: ", reaction->default_efficiency);
        pcr_buffer_print(text, "\n");
    }
    if (has_orders)
        print_orders(self, reaction);
    if (is_duplicate)
        pcr_buffer_print(text, "  duplicate: true\n");
    return PCREM_OK;
}

static pcrem_status print_reactions(const writer *self) {
    const pcrem_mechanism *mechanism = self->mechanism;
    int64_t *twins = nullptr;
    PCR_TRY(pcr_find_twins(mechanism, PCR_SAME_EQUATION, &self->equation->object.arena, &twins));
    pcr_buffer_print(self->text, "\nreactions:%s\n", mechanism->n_reactions ? "" : " []");
    for (int64_t r = 0; r < mechanism->n_reactions; r++) {
        const bool is_pair = mechanism->reactions[r].reversal == PCR_REVERSE_GIVEN;
        pcr_reaction parts[2] = {mechanism->reactions[r]};
        if (is_pair)
            pcr_reaction_split(&mechanism->reactions[r], parts);
        for (int i = 0; i <= is_pair; i++)
            PCR_TRY(print_reaction(self, &parts[i], twins[r] >= 0));
    }
    return pcr_buffer_check(self->text);
}

pcrem_status pcr_write_yaml(const pcrem_mechanism *mechanism, pcrem_buffer *text) {
    writer self = {mechanism, text, nullptr};
    print_phase(mechanism, text);
    pcr_buffer_print(text, "\nspecies:\n");
    for (int64_t k = 0; k < mechanism->names.count; k++)
        print_species(mechanism, k, text);
    PCR_TRY(pcr_buffer_create(&self.equation));
    const pcrem_status status = print_reactions(&self);
    pcr_release(self.equation);
    return status;
}
