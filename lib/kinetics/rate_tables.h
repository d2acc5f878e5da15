/* A mechanism as the kernels read it.
 *
 * Every reaction has one form: q = multiplier × (forward - reverse), where each direction is a
 * constant times an exponential times three concentrations. Each distinct exponential is found
 * once; pressure enters through the multipliers alone. */
#ifndef PCR_KINETICS_RATE_TABLES_H
#define PCR_KINETICS_RATE_TABLES_H

#include "kinetics/gas.h"
#include "kinetics/sums.h"

/* Exponents are sums over this basis. A species' potential is g/RT less the logarithm of the
 * standard concentration, so that ln(1/Kc) is the sum of ν × potential. Exponential 0 is 1. */
enum { PCR_LOG_T, PCR_PER_T, PCR_T, PCR_POTENTIALS };

/* The concentrations that follow the species' own. */
enum { PCR_UNITY, PCR_TOTAL, PCR_POWER_PRODUCTS };

/* A polynomial, for temperatures above a bound. */
typedef struct {
    double above, a[9];
} pcr_fit;

typedef struct {
    double constants[2];     /* forward, reverse */
    int32_t exponentials[2]; /* the same */
    int32_t factors[2][3];   /* concentrations, padded with unity */
    int32_t multiplier;
} pcr_rate_law;

/* A constant times an exponential. */
typedef struct {
    double constant;
    int32_t exponential;
} pcr_scaled;

typedef struct {
    pcr_blending blending;
    bool activated;
    pcr_scaled ratio;     /* the low-pressure limit over the high */
    pcr_scaled centre[3]; /* their sum is Troe's Fcent, or the base of SRI's power */
} pcr_falloff;

typedef struct {
    double log_pressure;
    double per_gap_below, per_gap_above; /* in ln p; 0 where there is no further level */
    int64_t count;
    const pcr_plog_entry *entries;
    bool is_simple;    /* one entry, with a positive factor */
    double log_factor; /* of that one */
} pcr_plog_level;

typedef struct {
    int64_t n_levels;
    pcr_plog_level *levels;
} pcr_plog;

/* The arguments of the polynomials are offset + slope / T and offset + slope × ln p. */
typedef struct {
    const pcr_chebyshev *fit;
    double offsets[2], slopes[2];
} pcr_chebyshev_map;

struct pcr_rate_tables {
    pcr_object object;
    const pcrem_mechanism *mechanism;
    int64_t n_species, n_reactions;
    double *molar_masses, *per_molar_masses;
    int32_t *first_fit; /* of each species, and one more for the end */
    pcr_fit *fits;

    int64_t n_exponentials, n_power_products;
    pcr_sums exponents;
    /* A direction with fractional orders, or more than three factors, has one of these instead. */
    pcr_terms *power_products;
    pcr_rate_law *laws;
    pcr_sums production; /* of each species, from the rates of progress */

    /* Multiplier 0 is 1. Those of the four kinds follow in this order. */
    int64_t n_three_bodies, n_falloffs, n_plogs, n_chebyshevs;
    pcr_sums colliders; /* M for the first two kinds, by multiplier */
    pcr_falloff *falloffs;
    pcr_plog *plogs;
    pcr_chebyshev_map *chebyshevs;
};

static inline int64_t pcr_collider_count(const pcr_rate_tables *tables) {
    return tables->n_three_bodies + tables->n_falloffs;
}

static inline int64_t pcr_multiplier_count(const pcr_rate_tables *tables) {
    return 1 + pcr_collider_count(tables) + tables->n_plogs + tables->n_chebyshevs;
}

/* Add weight × ν to (k, column), for each species k of a reaction. */
void pcr_add_stoichiometry(pcr_triplets *list, pcr_arena *arena, const pcr_reaction *reaction,
                           int64_t column, double weight);

#endif
