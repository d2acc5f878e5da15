#include "kinetics/rate_tables.h"

#include "core/numbers.h"
#include "core/random.h"
#include "simd/traps.h"

#include <math.h>

typedef struct {
    double weights[PCR_POTENTIALS];
    int32_t exponential; /* 0 marks a free place */
} known_exponent;

typedef struct {
    pcr_rate_tables *tables;
    pcr_arena scratch;
    pcr_triplets exponents, colliders, production;
    known_exponent *known; /* a hash table */
    int64_t n_places;
    int64_t next_of_kind[PCR_RATE_CHEBYSHEV + 1]; /* multiplier */
} builder;

static int32_t new_exponential(builder *self, const double weights[PCR_POTENTIALS]) {
    const int64_t index = self->tables->n_exponentials++;
    for (int64_t i = 0; i < PCR_POTENTIALS; i++)
        pcr_triplets_add(&self->exponents, &self->scratch, index, i, weights[i]);
    return (int32_t)index;
}

/* Large mechanisms are built from rate rules, so many reactions share an exponential. */
static int32_t exponential(builder *self, double of_log_t, double of_per_t, double of_t) {
    if (of_log_t == 0 && of_per_t == 0 && of_t == 0)
        return 0;
    const double weights[] = {of_log_t, of_per_t, of_t};
    uint64_t bits[PCR_POTENTIALS];
    memcpy(bits, weights, sizeof bits);
    uint64_t place = pcr_random(pcr_random(pcr_random(0, bits[0]), bits[1]), bits[2]);
    for (;; place++) {
        known_exponent *entry = &self->known[place % (uint64_t)self->n_places];
        if (entry->exponential == 0)
            *entry = (known_exponent){{of_log_t, of_per_t, of_t}, new_exponential(self, weights)};
        if (entry->weights[0] == of_log_t && entry->weights[1] == of_per_t &&
            entry->weights[2] == of_t)
            return entry->exponential;
    }
}

static pcr_scaled scaled(builder *self, pcr_arrhenius rate) {
    return (pcr_scaled){rate.factor, exponential(self, rate.exponent, -rate.temperature, 0)};
}

/* weight × exp(-T / scale), which is nothing if the scale is. */
static pcr_scaled decaying(builder *self, double weight, double scale) {
    return fabs(scale) < 1e-300 ? (pcr_scaled){0, 0}
                                : (pcr_scaled){weight, exponential(self, 0, 0, -1 / scale)};
}

void pcr_add_stoichiometry(pcr_triplets *list, pcr_arena *arena, const pcr_reaction *reaction,
                           int64_t column, double weight) {
    const pcr_terms sides[] = {reaction->reactants, reaction->products};
    for (int64_t side = 0; side < 2; side++)
        for (int64_t i = 0; i < sides[side].count; i++)
            pcr_triplets_add(list, arena, sides[side].items[i].species, column,
                             (side ? weight : -weight) * sides[side].items[i].value);
}

/* exp of the forward exponent less ln Kc; in one piece, since either alone may overflow. */
static int32_t reverse_exponential(builder *self, const pcr_reaction *reaction,
                                   pcr_arrhenius forward) {
    const int32_t index =
        new_exponential(self, (double[]){forward.exponent, -forward.temperature, 0});
    const int64_t first = self->exponents.count;
    pcr_add_stoichiometry(&self->exponents, &self->scratch, reaction, index, 1);
    for (int64_t i = first; i < self->exponents.count; i++) {
        pcr_triplet *term = &self->exponents.items[i];
        *term = (pcr_triplet){index, PCR_POTENTIALS + term->row, term->weight};
    }
    return index;
}

static void set_factors(pcr_rate_tables *tables, pcr_terms orders, int32_t factors[3]) {
    double total = 0;
    bool whole = true;
    for (int64_t i = 0; i < orders.count; i++) {
        const double order = orders.items[i].value;
        whole = whole && order >= 0 && order == floor(order);
        total += order;
    }
    int64_t count = 0;
    if (whole && total <= 3) {
        for (int64_t i = 0; i < orders.count; i++)
            for (int64_t j = 0; j < (int64_t)orders.items[i].value; j++)
                factors[count++] = (int32_t)orders.items[i].species;
    } else {
        tables->power_products[tables->n_power_products] = orders;
        factors[count++] =
            (int32_t)(tables->n_species + PCR_POWER_PRODUCTS + tables->n_power_products++);
    }
    while (count < 3)
        factors[count++] = (int32_t)(tables->n_species + PCR_UNITY);
}

static void add_collider(builder *self, const pcr_reaction *reaction, int64_t multiplier) {
    const double usual = reaction->default_efficiency;
    pcr_triplets_add(&self->colliders, &self->scratch, multiplier,
                     self->tables->n_species + PCR_TOTAL, usual);
    for (int64_t i = 0; i < reaction->efficiencies.count; i++) {
        const pcr_term term = reaction->efficiencies.items[i];
        pcr_triplets_add(&self->colliders, &self->scratch, multiplier, term.species,
                         term.value - usual);
    }
}

static pcr_falloff make_falloff(builder *self, const pcr_reaction *reaction) {
    const bool activated = reaction->kind == PCR_RATE_ACTIVATED;
    const pcr_arrhenius low = activated ? reaction->rate : reaction->other_limit;
    const pcr_arrhenius high = activated ? reaction->other_limit : reaction->rate;
    const pcr_arrhenius ratio = {high.factor == 0 ? 1e200 : low.factor / high.factor,
                                 low.exponent - high.exponent, low.temperature - high.temperature};
    pcr_falloff falloff = {
        .blending = reaction->blending, .activated = activated, .ratio = scaled(self, ratio)};
    const double *shape = reaction->shape;
    if (reaction->blending == PCR_TROE) {
        falloff.centre[0] = decaying(self, 1 - shape[0], shape[1]);
        falloff.centre[1] = decaying(self, shape[0], shape[2]);
        falloff.centre[2] = scaled(self, (pcr_arrhenius){shape[3] != 0, 0, shape[3]});
    } else if (reaction->blending == PCR_SRI) {
        falloff.centre[0] = scaled(self, (pcr_arrhenius){shape[0], 0, shape[1]});
        falloff.centre[1] = decaying(self, 1, shape[2]);
    }
    return falloff;
}

static pcr_plog make_plog(pcr_arena *arena, const pcr_reaction *reaction) {
    pcr_plog plog = {0, PCR_TAKE(arena, pcr_plog_level, reaction->n_plog_entries)};
    for (int64_t i = 0; plog.levels && i < reaction->n_plog_entries; i++) {
        const pcr_plog_entry *entry = &reaction->plog[i];
        const double log_pressure = log(entry->pressure);
        if (i == 0 || log_pressure > plog.levels[plog.n_levels - 1].log_pressure)
            plog.levels[plog.n_levels++] =
                (pcr_plog_level){.log_pressure = log_pressure, .entries = entry};
        pcr_plog_level *level = &plog.levels[plog.n_levels - 1];
        level->is_simple = ++level->count == 1 && entry->rate.factor > 0;
        level->log_factor = level->is_simple ? log(entry->rate.factor) : 0;
        if (plog.n_levels > 1)
            level->per_gap_below = level[-1].per_gap_above =
                1 / (log_pressure - level[-1].log_pressure);
    }
    return plog;
}

static pcr_chebyshev_map make_chebyshev(const pcr_chebyshev *fit) {
    const double ends[2][2] = {{1 / fit->temperatures[0], 1 / fit->temperatures[1]},
                               {log(fit->pressures[0]), log(fit->pressures[1])}};
    pcr_chebyshev_map map = {.fit = fit};
    for (int64_t i = 0; i < 2; i++) {
        map.slopes[i] = 2 / (ends[i][1] - ends[i][0]);
        map.offsets[i] = -1 - map.slopes[i] * ends[i][0];
    }
    return map;
}

static pcr_rate_kind multiplier_kind(const pcr_reaction *reaction) {
    return reaction->kind == PCR_RATE_ACTIVATED ? PCR_RATE_FALLOFF : reaction->kind;
}

/* Returns its index. `rate` starts as the reaction's own, and is left as what the law needs. */
static int64_t add_multiplier(builder *self, const pcr_reaction *reaction, pcr_arrhenius *rate) {
    pcr_rate_tables *tables = self->tables;
    const pcr_rate_kind kind = multiplier_kind(reaction);
    if (kind == PCR_RATE_ELEMENTARY)
        return 0;
    const int64_t multiplier = self->next_of_kind[kind]++;
    const int64_t past_colliders = multiplier - 1 - pcr_collider_count(tables);
    if (past_colliders < 0)
        add_collider(self, reaction, multiplier);
    else
        *rate = (pcr_arrhenius){1, 0, 0};

    if (kind == PCR_RATE_FALLOFF) {
        tables->falloffs[multiplier - 1 - tables->n_three_bodies] = make_falloff(self, reaction);
        if (reaction->blending == PCR_SRI) {
            rate->factor *= reaction->shape[3];
            rate->exponent += reaction->shape[4];
        }
    } else if (kind == PCR_RATE_PLOG) {
        tables->plogs[past_colliders] = make_plog(&tables->object.arena, reaction);
    } else if (kind == PCR_RATE_CHEBYSHEV) {
        tables->chebyshevs[past_colliders - tables->n_plogs] = make_chebyshev(&reaction->chebyshev);
    }
    return multiplier;
}

static void add_reaction(builder *self, int64_t index) {
    pcr_rate_tables *tables = self->tables;
    const pcr_reaction *reaction = &tables->mechanism->reactions[index];
    pcr_arrhenius rate = reaction->rate;
    const int64_t multiplier = add_multiplier(self, reaction, &rate);
    const pcr_scaled forward = scaled(self, rate);
    pcr_scaled reverse = {0, 0};
    if (reaction->reversal == PCR_REVERSE_GIVEN)
        reverse = scaled(self, reaction->reverse_rate);
    else if (reaction->reversal == PCR_REVERSE_BY_EQUILIBRIUM)
        reverse = (pcr_scaled){rate.factor, reverse_exponential(self, reaction, rate)};

    pcr_rate_law *law = &tables->laws[index];
    *law = (pcr_rate_law){.constants = {forward.constant, reverse.constant},
                          .exponentials = {forward.exponential, reverse.exponential},
                          .multiplier = (int32_t)multiplier};
    set_factors(tables, reaction->forward_orders, law->factors[0]);
    set_factors(tables, reverse.constant == 0 ? (pcr_terms){} : reaction->reverse_orders,
                law->factors[1]);
    pcr_add_stoichiometry(&self->production, &self->scratch, reaction, index, 1);
}

static pcrem_status copy_species(pcr_rate_tables *tables) {
    pcr_arena *arena = &tables->object.arena;
    const pcr_species *species = tables->mechanism->species;
    int64_t n_fits = 0;
    for (int64_t k = 0; k < tables->n_species; k++)
        n_fits += species[k].n_ranges;
    tables->fits = PCR_TAKE(arena, pcr_fit, n_fits);
    tables->first_fit = PCR_TAKE(arena, int32_t, tables->n_species + 1);
    tables->molar_masses = PCR_TAKE(arena, double, tables->n_species);
    tables->per_molar_masses = PCR_TAKE(arena, double, tables->n_species);
    PCR_TRY(pcr_arena_check(arena));
    pcr_fit *fit = tables->fits;
    for (int64_t k = 0; k < tables->n_species; k++) {
        for (int64_t i = 0; i < species[k].n_ranges; i++, fit++) {
            const pcr_thermo_range *range = &species[k].ranges[i];
            fit->above = species[k].nine_coefficients ? nextafter(range->from, 0) : range->from;
            memcpy(fit->a, range->a, sizeof fit->a);
        }
        tables->first_fit[k + 1] = (int32_t)(fit - tables->fits);
        tables->molar_masses[k] = species[k].molar_mass;
        tables->per_molar_masses[k] = 1 / species[k].molar_mass;
    }
    return PCREM_OK;
}

static pcrem_status make_room(builder *self) {
    pcr_rate_tables *tables = self->tables;
    pcr_arena *arena = &tables->object.arena;
    int64_t counts[PCR_RATE_CHEBYSHEV + 1] = {};
    for (int64_t r = 0; r < tables->n_reactions; r++)
        counts[multiplier_kind(&tables->mechanism->reactions[r])]++;
    for (int64_t kind = PCR_RATE_THREE_BODY, next = 1; kind < PCR_COUNT(counts); kind++) {
        self->next_of_kind[kind] = next;
        next += counts[kind];
    }
    tables->n_three_bodies = counts[PCR_RATE_THREE_BODY];
    tables->n_falloffs = counts[PCR_RATE_FALLOFF];
    tables->n_plogs = counts[PCR_RATE_PLOG];
    tables->n_chebyshevs = counts[PCR_RATE_CHEBYSHEV];
    tables->n_exponentials = 1;

    tables->laws = PCR_TAKE(arena, pcr_rate_law, tables->n_reactions);
    tables->power_products = PCR_TAKE(arena, pcr_terms, 2 * tables->n_reactions);
    tables->falloffs = PCR_TAKE(arena, pcr_falloff, tables->n_falloffs);
    tables->plogs = PCR_TAKE(arena, pcr_plog, tables->n_plogs);
    tables->chebyshevs = PCR_TAKE(arena, pcr_chebyshev_map, tables->n_chebyshevs);
    self->n_places = 2 * (2 * tables->n_reactions + 4 * tables->n_falloffs) + 1; /* half full */
    self->known = PCR_TAKE(&self->scratch, known_exponent, self->n_places);
    PCR_TRY(pcr_arena_check(&self->scratch));
    return pcr_arena_check(arena);
}

static pcrem_status build(builder *self) {
    pcr_rate_tables *tables = self->tables;
    pcr_arena *arena = &tables->object.arena;
    PCR_TRY(copy_species(tables));
    PCR_TRY(make_room(self));
    for (int64_t r = 0; r < tables->n_reactions; r++)
        add_reaction(self, r);
    PCR_TRY(pcr_arena_check(&self->scratch));
    PCR_TRY(pcr_sums_build(&self->exponents, arena, &tables->exponents));
    PCR_TRY(pcr_sums_build(&self->colliders, arena, &tables->colliders));
    PCR_TRY(pcr_sums_build(&self->production, arena, &tables->production));
    return pcr_arena_check(arena);
}

static void finalize(void *self) { pcr_release(((pcr_rate_tables *)self)->mechanism); }

pcrem_status pcr_rate_tables_create(const pcrem_mechanism *mechanism, pcr_rate_tables **tables) {
    builder self = {.tables = pcr_object_new(sizeof **tables, finalize)};
    if (!self.tables)
        return PCR_FAIL_MEMORY();
    self.tables->mechanism = pcr_retain(mechanism);
    self.tables->n_species = mechanism->names.count;
    self.tables->n_reactions = mechanism->n_reactions;
    pcr_traps hosts;
    pcr_hold_traps(&hosts);
    const pcrem_status status = build(&self);
    pcr_release_traps(&hosts);
    pcr_arena_free(&self.scratch);
    return PCR_DELIVER(status, self.tables, tables);
}
