#include "closure/augment.h"

#include "core/numbers.h"
#include "core/random.h"

#include <math.h>

enum { MOST_TRIES = 8 };

/* The share of a strained state that its inflow replaces in a step. */
constexpr double least_flush = 0.01;
constexpr double greatest_flush = 0.25;

typedef struct {
    uint64_t key, n_drawn;
} dice;

static double uniform(dice *self) { return pcr_random_unit(self->key, self->n_drawn++); }

/* In two statements, or the compiler would choose the order of the draws. */
static double centred(dice *self) {
    const double first = uniform(self);
    return first - uniform(self);
}

static int64_t pick(dice *self, pcr_state_rows rows) {
    const double wanted = uniform(self) * rows.odds[rows.count - 1];
    return pcr_count_below(rows.odds, rows.count - 1, sizeof *rows.odds, wanted);
}

static void mix(const pcr_state_pool *pool, double *state, const double *other, double share) {
    for (int64_t k = 0; k < pool->width; k++)
        state[k] += share * (other[k] - state[k]);
}

/* A closure's own errors move a run off the data, and the rarer species the furthest. */
static void perturb(const pcr_state_pool *pool, dice *random, double *state) {
    const double strength = uniform(random), of_traces = centred(random);
    for (int64_t k = 0; k < pool->n_species; k++) {
        const double rarity = 1e-3 / (1e-3 + state[k]);
        state[k] *=
            exp(strength * ((0.25 + 0.5 * rarity) * centred(random) + 0.5 * rarity * of_traces));
    }
    state[pool->n_species] *= 1 + 0.06 * strength * centred(random);
}

static const double *pick_any(const pcr_state_pool *pool, dice *random) {
    return pcr_state_row(pool, pool->any, pick(random, pool->any));
}

static void dilute(const pcr_state_pool *pool, dice *random, double *state) {
    const double root = uniform(random);
    mix(pool, state, pick_any(pool, random), 0.2 * root * root);
}

void pcr_augment_draw(const pcr_state_pool *pool, int64_t index, double *state) {
    dice random = {pcr_random(pool->key, index), 0};
    const pcr_state_rows rows =
        pool->flagged.count > 0 && index % 4 == 0 ? pool->flagged : pool->reacting;
    const int64_t row = pick(&random, rows);
    memcpy(state, pcr_state_row(pool, rows, row), (size_t)pool->width * sizeof *state);
    const double kind = uniform(&random);
    if (kind < 0.3) {
        const double root = uniform(&random);
        mix(pool, state, pcr_state_row(pool, rows, (row + 1) % rows.count), root * root);
    } else if (kind < 0.5) {
        dilute(pool, &random, state);
    } else if (kind < 0.51) {
        /* Fresh gas, heated: most of it is inert, and must be learned as such. */
        const double temperature = state[pool->n_species];
        mix(pool, state, pick_any(pool, &random), 1);
        state[pool->n_species] = temperature;
    }
    /* A faster flow than the data's brings fuel and air into the same cell. */
    if (uniform(&random) < 0.3)
        dilute(pool, &random, state);
    if (uniform(&random) < 0.5)
        perturb(pool, &random, state);
}

static double element_fraction(const pcr_state_pool *pool, const double *state, int64_t element) {
    double total = 0;
    for (int64_t k = 0; k < pool->n_species; k++)
        total += state[k] * pcr_element_share(pool->mechanism, k, element);
    return total;
}

/* The share of `to` in the mixture with `from` whose elements are nearest to the state's. */
static double matching_share(const pcr_state_pool *pool, const double *state, const double *from,
                             const double *to) {
    double along = 0, length = 1e-30;
    for (int64_t e = 0; e < pool->mechanism->elements.count; e++) {
        const double start = element_fraction(pool, from, e);
        const double span = element_fraction(pool, to, e) - start;
        along += span * (element_fraction(pool, state, e) - start);
        length += span * span;
    }
    return along / length;
}

pcr_strain pcr_strain_choose(const pcr_state_pool *pool, int64_t index, const double *state) {
    dice random = {pcr_random(pool->key + 3, index), 0};
    pcr_strain strain = {.flush = least_flush * pow(greatest_flush / least_flush, uniform(&random)),
                         .share = -1};
    for (int i = 0; i < MOST_TRIES && !(strain.share >= 0 && strain.share <= 1); i++) {
        strain.sides[0] = pick_any(pool, &random);
        strain.sides[1] = pick_any(pool, &random);
        strain.share = matching_share(pool, state, strain.sides[0], strain.sides[1]);
    }
    strain.share = pcr_clamp(strain.share, 0, 1);
    return strain;
}

void pcr_strain_apply(const pcr_state_pool *pool, const pcr_strain *strain, int64_t index,
                      double *state) {
    dice random = {pcr_random(pool->key, index), 0};
    for (int64_t k = 0; k < pool->width; k++) {
        const double inflow =
            strain->sides[0][k] + strain->share * (strain->sides[1][k] - strain->sides[0][k]);
        state[k] += strain->flush * (inflow - state[k]);
    }
    if (uniform(&random) < 0.25)
        perturb(pool, &random, state);
}
