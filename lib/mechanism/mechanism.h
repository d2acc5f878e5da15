/* A mechanism as its files describe it, in SI units with kmol. */
#ifndef PCR_MECHANISM_MECHANISM_H
#define PCR_MECHANISM_MECHANISM_H

#include "core/buffer.h"
#include "core/constants.h"
#include "core/names.h"
#include "core/object.h"
#include "pcrem/mechanism.h"

constexpr double PCR_ATMOSPHERE = 101325.0; /* Pa; the standard state of the polynomials */

enum { PCR_MAX_SPECIES = 20000, PCR_MAX_REACTIONS = 200000 };

/* NASA's nine coefficients: cp/R = a0/T² + a1/T + a2 + … + a6 T⁴, and the constants of h and s. A
 * fit of seven has a0 = a1 = 0. The first and last ranges also serve beyond their bounds. */
typedef struct {
    double from, to; /* K */
    double a[9];
} pcr_thermo_range;

typedef struct {
    bool known;
    int geometry;          /* 0 for an atom, 1 if linear, 2 if not */
    double well_depth;     /* K */
    double diameter;       /* Å */
    double dipole;         /* debye */
    double polarizability; /* Å³ */
    double relaxation;     /* rotational collision number at 298 K */
} pcr_molecule;

typedef struct {
    double *atoms; /* of each element */
    double molar_mass;
    bool nine_coefficients; /* at a shared bound these use the upper range, and seven the lower */
    int64_t n_ranges;
    pcr_thermo_range *ranges; /* rising */
    pcr_molecule molecule;
} pcr_species;

typedef struct {
    int64_t species;
    double value;
} pcr_term;

/* Each species at most once. */
typedef struct {
    int64_t count;
    pcr_term *items;
} pcr_terms;

/* k = factor T^exponent exp(-temperature / T). The factor may be negative or zero. */
typedef struct {
    double factor, exponent, temperature;
} pcr_arrhenius;

typedef enum {
    PCR_RATE_ELEMENTARY,
    PCR_RATE_THREE_BODY, /* rate × M */
    PCR_RATE_FALLOFF,    /* rate is the high-pressure limit, and other_limit the low */
    PCR_RATE_ACTIVATED,  /* rate is the low-pressure limit, and other_limit the high */
    PCR_RATE_PLOG,
    PCR_RATE_CHEBYSHEV
} pcr_rate_kind;

typedef enum { PCR_LINDEMANN, PCR_TROE, PCR_SRI } pcr_blending;

typedef enum {
    PCR_IRREVERSIBLE,
    PCR_REVERSE_BY_EQUILIBRIUM,
    PCR_REVERSE_GIVEN /* elementary and three-body reactions only */
} pcr_reversal;

typedef struct {
    double pressure;
    pcr_arrhenius rate;
} pcr_plog_entry;

typedef struct {
    int64_t n_temperatures, n_pressures;
    double temperatures[2], pressures[2]; /* the bounds */
    double *coefficients;                 /* of log10 k: [temperature * n_pressures + pressure] */
} pcr_chebyshev;

typedef struct {
    const char *equation;
    /* A species on both sides, as in H + O2 + N2 = HO2 + N2, is in both lists. */
    pcr_terms reactants, products;
    /* The whole concentration products; without FORD and RORD the same as the two above. */
    pcr_terms forward_orders, reverse_orders;
    pcr_rate_kind kind;
    pcr_reversal reversal;
    pcr_arrhenius rate, other_limit, reverse_rate;

    /* M weighs each species' concentration. A named collider, (+N2), has 1 and the default 0. */
    double default_efficiency;
    pcr_terms efficiencies;
    pcr_blending blending;
    /* Troe's a, T3 and T1, never 0, and T2, which is 0 if absent; or SRI's a, b, c, d and e. */
    double shape[5];

    int64_t n_plog_entries;
    pcr_plog_entry *plog; /* by rising pressure; rates at the same pressure add */
    pcr_chebyshev chebyshev;
} pcr_reaction;

struct pcrem_mechanism {
    pcr_object object;
    const char *path;         /* for messages */
    const char *databases[2]; /* the thermo and transport files that it was read with, or null */
    pcr_names elements, names;
    double *atomic_masses;
    pcr_species *species;
    int64_t n_reactions;
    pcr_reaction *reactions;
};

/* A species' value among terms, or `absent`. */
double pcr_terms_find(pcr_terms terms, int64_t species, double absent);

/* Whether both have the same species and values, in any order. */
bool pcr_terms_equal(pcr_terms a, pcr_terms b);

static inline bool pcr_has_falloff(const pcr_reaction *reaction) {
    return reaction->kind == PCR_RATE_FALLOFF || reaction->kind == PCR_RATE_ACTIVATED;
}

static inline bool pcr_has_third_body(const pcr_reaction *reaction) {
    return reaction->kind == PCR_RATE_THREE_BODY || pcr_has_falloff(reaction);
}

/* The species of a fall-off reaction's (+N2), or -1. */
int64_t pcr_named_collider(const pcr_reaction *reaction);

/* How many of a reaction's shape parameters a file must state. */
int pcr_shape_count(const pcr_reaction *reaction);

/* The powers of concentration that a reaction's three rate constants multiply. */
typedef struct {
    double rate, other_limit, reverse_rate;
} pcr_total_orders;

pcr_total_orders pcr_reaction_total_orders(const pcr_reaction *reaction);

/* The forward and the reverse half of a reaction with PCR_REVERSE_GIVEN, both irreversible. */
void pcr_reaction_split(const pcr_reaction *reaction, pcr_reaction halves[2]);

/* Whether FORD or RORD changed any order. */
static inline bool pcr_has_own_orders(const pcr_reaction *reaction) {
    return !pcr_terms_equal(reaction->forward_orders, reaction->reactants) ||
           !pcr_terms_equal(reaction->reverse_orders, reaction->products);
}

/* A deep copy; check the arena afterwards. */
pcr_reaction pcr_reaction_copy(pcr_arena *arena, const pcr_reaction *reaction);

/* Append an equation, with `gap` around its signs. */
void pcr_print_equation(pcrem_buffer *text, pcr_names names, const pcr_reaction *reaction,
                        const char *gap);

/* Append a number as a multiple of a unit, in as few digits as read back to the same, but
 * for the round-off of the change of units. */
void pcr_print_exactly(pcrem_buffer *text, double number, double unit);

#endif
