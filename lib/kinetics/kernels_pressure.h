/* The multipliers of reactions that depend on pressure. */
#ifndef PCR_KINETICS_KERNELS_PRESSURE_H
#define PCR_KINETICS_KERNELS_PRESSURE_H

#include "kinetics/lanes.h"
#include "kinetics/scratch.h"

constexpr double TINY = 1e-300;

/* A multiplier, and its derivatives by T and M. Where they are not used, inlining drops them. */
typedef struct {
    lanes value, by_temperature, by_collider;
} multiplier;

/* log10 F, and its derivatives by log10 of the reduced pressure and of the centre. */
typedef struct {
    lanes value, by_pressure, by_centre;
} broadening;

INLINE broadening troe(lanes log_reduced, lanes log_centre) {
    const lanes x = log_reduced - 0.4 - 0.67 * log_centre, n = 0.75 - 1.27 * log_centre;
    const lanes d = n - 0.14 * x, per_norm = 1 / (d * d + x * x), share = d * d * per_norm;
    const lanes change = 2 * log_centre * d * x * per_norm * per_norm;
    return (broadening){log_centre * share, -change * n, share + change * (0.67 * n - 1.27 * x)};
}

INLINE broadening sri(lanes log_reduced, lanes log_centre) {
    const lanes share = 1 / (1 + log_reduced * log_reduced);
    return (broadening){log_centre * share, -2 * log_centre * log_reduced * share * share, share};
}

INLINE broadening broaden(const pcr_falloff *falloff, const lanes logs[2]) {
    if (falloff->blending == PCR_LINDEMANN)
        return (broadening){every(0), every(0), every(0)};
    const lanes log_reduced = logs[0] * (1 / LN_10), log_centre = logs[1] * (1 / LN_10);
    return falloff->blending == PCR_TROE ? troe(log_reduced, log_centre)
                                         : sri(log_reduced, log_centre);
}

INLINE lanes value_of(pcr_scaled term, const pcr_gas_scratch *scratch) {
    return term.constant * rows(scratch->exponentials)[term.exponential];
}

/* Each stage is done for all reactions in turn: one reaction's stages are a long chain, and a
 * single state can thus take its logarithms and exponentials a vector at a time. */
static void find_blends(pcr_gas *gas) {
    const pcr_gas_scratch *scratch = gas->scratch;
    const pcr_falloff *falloffs = gas->tables->falloffs;
    const int64_t count = gas->tables->n_falloffs;
    const lanes *colliders = rows(scratch->colliders) + 1 + gas->tables->n_three_bodies;
    lanes *arguments = rows(scratch->falloff_arguments), *blends = rows(scratch->blends);
    for (int64_t i = 0; i < count; i++) {
        const pcr_scaled *terms = falloffs[i].centre;
        arguments[2 * i] =
            at_most(value_of(falloffs[i].ratio, scratch) * at_least(colliders[i], 0), 1 / TINY);
        arguments[2 * i + 1] =
            value_of(terms[0], scratch) + value_of(terms[1], scratch) + value_of(terms[2], scratch);
    }
    for (int64_t i = 0; i < 2 * count * WIDTH; i += DOUBLES)
        store_doubles(scratch->falloff_logs + i,
                      log_doubles(greater_double(load_doubles(scratch->falloff_arguments + i),
                                                 splat_double(TINY))));
    for (int64_t i = 0; i < count; i++)
        blends[i] = LN_10 * broaden(&falloffs[i], rows(scratch->falloff_logs) + 2 * i).value;
    exp_rows(count, scratch->blends, scratch->blends);
}

INLINE multiplier fall_off(const pcr_gas *gas, int64_t index, lanes collider, bool sloped) {
    const pcr_gas_scratch *scratch = gas->scratch;
    const pcr_falloff *falloff = &gas->tables->falloffs[index];
    const lanes *arguments = rows(scratch->falloff_arguments) + 2 * index;
    const lanes low_share = 1 / (1 + arguments[0]),
                activated = rows(scratch->blends)[index] * low_share;
    const lanes value = falloff->activated ? activated : activated * arguments[0];
    if (!sloped)
        return (multiplier){.value = value};

    const lanes *slopes = rows(scratch->exponent_slopes);
    const broadening log_blend = broaden(falloff, rows(scratch->falloff_logs) + 2 * index);
    lanes centre_slope = every(0);
    UNROLLED (int i = 0; i < 3; i++)
        centre_slope +=
            value_of(falloff->centre[i], scratch) * slopes[falloff->centre[i].exponential];
    const lanes blend_slope =
        where(arguments[1] > TINY, log_blend.by_centre * centre_slope / arguments[1], every(0));
    const lanes by_log_reduced = log_blend.by_pressure + low_share - (double)falloff->activated;
    const lanes per_collider = falloff->activated ? value / at_least(collider, 1e-30)
                                                  : activated * value_of(falloff->ratio, scratch);
    return (multiplier){value,
                        value * (by_log_reduced * slopes[falloff->ratio.exponential] + blend_slope),
                        per_collider * by_log_reduced};
}

/* ln k at one pressure of a PLOG reaction, and T times its slope. */
INLINE multiplier plog_level(const pcr_plog_level *level, const lanes *basis) {
    lanes total = every(0), slope = every(0);
    for (int64_t i = 0; i < level->count; i++) {
        const pcr_arrhenius rate = level->entries[i].rate;
        const lanes barrier = rate.temperature * basis[PCR_PER_T];
        const lanes exponent = rate.exponent * basis[PCR_LOG_T] - barrier;
        if (level->is_simple)
            return (multiplier){.value = level->log_factor + exponent,
                                .by_temperature = rate.exponent + barrier};
        const lanes term = rate.factor * exp_lanes(exponent);
        total += term;
        slope += term * (rate.exponent + barrier);
    }
    return (multiplier){.value = log_lanes(at_least(total, TINY)),
                        .by_temperature = where(total > TINY, slope / total, every(0))};
}

INLINE multiplier interpolate_plog(const pcr_plog *plog, const lanes *basis, lanes log_pressure) {
    lanes log_rate = every(0), slope = every(0);
    for (int64_t i = 0; i < plog->n_levels; i++) {
        const pcr_plog_level *level = &plog->levels[i];
        const lanes past = log_pressure - level->log_pressure;
        const lanes weight =
            at_least(1 - larger(past * level->per_gap_above, -past * level->per_gap_below), 0);
        if (!level->is_simple && !anywhere(weight > 0))
            continue;
        const multiplier at_level = plog_level(level, basis);
        log_rate += weight * at_level.value;
        slope += weight * at_level.by_temperature;
    }
    const lanes value = exp_lanes(log_rate);
    return (multiplier){.value = value, .by_temperature = value * slope * basis[PCR_PER_T]};
}

INLINE multiplier sum_chebyshev(const pcr_chebyshev_map *map, const lanes *basis,
                                lanes log_pressure) {
    const lanes per_t = basis[PCR_PER_T];
    const lanes x = map->offsets[0] + map->slopes[0] * per_t;
    const lanes y = map->offsets[1] + map->slopes[1] * log_pressure;
    /* Each recurrence starts from the polynomial of degree -1, which is that of degree 1. */
    lanes before = x, now = every(1), slope_before = every(1), slope_now = every(0);
    lanes log_rate = every(0), slope = every(0);
    const double *coefficient = map->fit->coefficients;
    for (int64_t i = 0; i < map->fit->n_temperatures; i++) {
        lanes across = every(0), y_before = y, y_now = every(1);
        for (int64_t j = 0; j < map->fit->n_pressures; j++) {
            across += *coefficient++ * y_now;
            const lanes y_next = 2 * y * y_now - y_before;
            y_before = y_now;
            y_now = y_next;
        }
        log_rate += across * now;
        slope += across * slope_now;
        const lanes next = 2 * x * now - before;
        const lanes slope_next = 2 * (now + x * slope_now) - slope_before;
        before = now;
        now = next;
        slope_before = slope_now;
        slope_now = slope_next;
    }
    const lanes value = exp_lanes(LN_10 * log_rate);
    return (multiplier){.value = value,
                        .by_temperature = -LN_10 * map->slopes[0] * value * slope * per_t * per_t};
}

/* Find the multipliers, or else their derivatives at constant pressure and concentrations. */
INLINE void find_multipliers(pcr_gas *gas, bool sloped) {
    const pcr_rate_tables *tables = gas->tables;
    const pcr_gas_scratch *scratch = gas->scratch;
    const lanes *basis = rows(scratch->basis), *colliders = rows(scratch->colliders);
    lanes *out = rows(sloped ? scratch->multiplier_slopes : scratch->multipliers);
    *out = every(!sloped);
    int64_t at = 1;
    for (; at <= pcr_collider_count(tables); at++) {
        const int64_t falloff = at - 1 - tables->n_three_bodies;
        const multiplier found = falloff < 0 ? (multiplier){colliders[at], every(0), every(1)}
                                             : fall_off(gas, falloff, colliders[at], sloped);
        out[at] = sloped ? found.by_temperature : found.value;
        if (sloped)
            rows(scratch->multipliers_by_collider)[at] = found.by_collider;
    }
    const lanes log_pressure = log_lanes(*rows(gas->pressure));
    for (int64_t i = 0; i < tables->n_plogs; i++, at++) {
        const multiplier found = interpolate_plog(&tables->plogs[i], basis, log_pressure);
        out[at] = sloped ? found.by_temperature : found.value;
    }
    for (int64_t i = 0; i < tables->n_chebyshevs; i++, at++) {
        const multiplier found = sum_chebyshev(&tables->chebyshevs[i], basis, log_pressure);
        out[at] = sloped ? found.by_temperature : found.value;
    }
}

#endif
