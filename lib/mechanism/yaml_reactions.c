#include "core/numbers.h"
#include "mechanism/draft.h"
#include "mechanism/yaml_entries.h"

enum { LONGEST_EQUATION = 8000 };

typedef struct {
    pcr_builder *builder;
    const pcr_yaml *entry;
    pcr_yaml_units units;
    pcr_yaml_skips skips;
    pcr_draft draft;
} reader;

static const pcr_yaml *need(const reader *self, const char *key) {
    return pcr_yaml_need(self->builder, self->entry, key);
}

/* {A: 1, b: 2, Ea: 3} or [1, 2, 3]. */
static pcr_arrhenius read_arrhenius(const reader *self, const pcr_yaml *rate, double order) {
    pcr_builder *builder = self->builder;
    const pcr_yaml *parts[3];
    pcr_arrhenius read = {};
    if (rate && rate->kind == PCR_YAML_LIST && rate->count == 3) {
        parts[0] = rate->first;
        parts[1] = parts[0]->next;
        parts[2] = parts[1]->next;
    } else {
        rate = pcr_yaml_as(builder, rate, PCR_YAML_MAP);
        parts[0] = pcr_yaml_need(builder, rate, "A");
        parts[1] = pcr_yaml_need(builder, rate, "b");
        parts[2] = pcr_yaml_need(builder, rate, "Ea");
    }
    const pcr_yaml_units units = pcr_yaml_units_in(builder, rate, self->units);
    read.factor = pcr_yaml_rate_factor(builder, parts[0], units, order);
    pcr_yaml_number(builder, parts[1], &read.exponent);
    read.temperature = pcr_yaml_activation(builder, parts[2], units);
    return read;
}

static void read_blending(reader *self) {
    static const char *const keys[][5] = {{"A", "T3", "T1", "T2"}, {"A", "B", "C", "D", "E"}};
    pcr_reaction *reaction = &self->draft.reaction;
    const pcr_yaml *troe = pcr_yaml_find(self->entry, "Troe"),
                   *sri = pcr_yaml_find(self->entry, "SRI");
    if (pcr_yaml_find(self->entry, "Tsang") || (troe && sri))
        pcr_builder_fault(pcr_yaml_at(self->builder, self->entry),
                          "a fall-off may have either Troe or SRI; Tsang is not supported");
    if (!troe && !sri)
        return;
    reaction->blending = troe ? PCR_TROE : PCR_SRI;
    reaction->shape[3] = troe ? 0 : 1;
    for (int i = 0; i < (troe ? 4 : 5); i++) {
        const pcr_yaml *shape = troe ? troe : sri;
        const char *key = keys[!troe][i];
        pcr_yaml_number(self->builder,
                        i < 3 ? pcr_yaml_need(self->builder, shape, key)
                              : pcr_yaml_find(shape, key),
                        &reaction->shape[i]);
    }
}

static void read_plog(reader *self, double order) {
    pcr_builder *builder = self->builder;
    const pcr_yaml *rates = pcr_yaml_as(builder, need(self, "rate-constants"), PCR_YAML_LIST);
    if (rates && rates->count == 0)
        pcr_builder_fault(pcr_yaml_at(builder, rates), "'rate-constants' is empty");
    for (const pcr_yaml *rate = pcr_yaml_first(rates); rate; rate = rate->next) {
        const int64_t n_faults = builder->n_faults;
        const double pressure = pcr_yaml_pressure(builder, pcr_yaml_need(builder, rate, "P"),
                                                  pcr_yaml_units_in(builder, rate, self->units));
        const pcr_plog_entry entry = {pressure, read_arrhenius(self, rate, order)};
        if (builder->n_faults == n_faults)
            pcr_draft_add_plog(pcr_yaml_at(builder, rate), &self->draft, entry);
    }
}

/* The first of a pair of bounds. */
static const pcr_yaml *need_bounds(const reader *self, const char *key) {
    const pcr_yaml *bounds = pcr_yaml_as(self->builder, need(self, key), PCR_YAML_LIST);
    if (bounds && bounds->count != 2)
        return pcr_builder_fault(pcr_yaml_at(self->builder, bounds), "'%s' should have two bounds",
                                 key),
               nullptr;
    return pcr_yaml_first(bounds);
}

static void read_chebyshev(reader *self, double order) {
    pcr_builder *builder = self->builder;
    pcr_chebyshev *fit = &self->draft.reaction.chebyshev;
    const pcr_yaml *temperature = need_bounds(self, "temperature-range"),
                   *pressure = need_bounds(self, "pressure-range");
    for (int i = 0; temperature && pressure;
         i++, temperature = temperature->next, pressure = pressure->next) {
        fit->temperatures[i] = pcr_yaml_temperature(builder, temperature);
        fit->pressures[i] = pcr_yaml_pressure(builder, pressure, self->units);
    }
    const pcr_yaml *data = pcr_yaml_as(builder, need(self, "data"), PCR_YAML_LIST);
    if (!data ||
        !pcr_draft_size_chebyshev(pcr_yaml_at(builder, data), &self->draft, (double)data->count,
                                  data->first ? (double)data->first->count : 0))
        return;
    double *coefficients = fit->coefficients;
    for (const pcr_yaml *row = data->first; row; row = row->next, coefficients += fit->n_pressures)
        if (!pcr_yaml_numbers(builder, row, fit->n_pressures, coefficients))
            return;
    fit->coefficients[0] += log10(pcr_rate_unit(self->units.base, order));
}

static void read_rate(reader *self) {
    pcr_reaction *reaction = &self->draft.reaction;
    const pcr_total_orders orders = pcr_reaction_total_orders(reaction);
    if (reaction->kind == PCR_RATE_PLOG) {
        read_plog(self, orders.rate);
    } else if (reaction->kind == PCR_RATE_CHEBYSHEV) {
        read_chebyshev(self, orders.rate);
    } else if (pcr_has_falloff(reaction)) {
        const pcr_yaml *low = need(self, "low-P-rate-constant"),
                       *high = need(self, "high-P-rate-constant");
        const bool is_activated = reaction->kind == PCR_RATE_ACTIVATED;
        reaction->rate = read_arrhenius(self, is_activated ? low : high, orders.rate);
        reaction->other_limit = read_arrhenius(self, is_activated ? high : low, orders.other_limit);
        read_blending(self);
    } else {
        reaction->rate = read_arrhenius(self, need(self, "rate-constant"), orders.rate);
    }
}

static bool is_on_both_sides(const reader *self, const char *name) {
    const pcr_reaction *reaction = &self->draft.reaction;
    const int64_t k = pcr_builder_find_species(self->builder, name, strlen(name));
    return pcr_terms_find(reaction->reactants, k, 0) >= 1 &&
           pcr_terms_find(reaction->products, k, 0) >= 1;
}

static void read_efficiencies(reader *self) {
    pcr_builder *builder = self->builder;
    pcr_draft *draft = &self->draft;
    pcr_reaction *reaction = &draft->reaction;
    const pcr_yaml *listed =
        pcr_yaml_as(builder, pcr_yaml_find(self->entry, "efficiencies"), PCR_YAML_MAP);
    if (draft->collider < 0)
        pcr_yaml_number(builder, pcr_yaml_find(self->entry, "default-efficiency"),
                        &reaction->default_efficiency);
    for (const pcr_yaml *item = pcr_yaml_first(listed); item; item = item->next) {
        const int64_t k = pcr_builder_find_species(builder, item->key, strlen(item->key));
        double value = 0;
        if ((k < 0 && self->skips.third_bodies) || !pcr_yaml_number(builder, item, &value))
            continue;
        /* A collider that the equation names may still have an efficiency. */
        if (listed->count == 1 && reaction->kind == PCR_RATE_ELEMENTARY &&
            is_on_both_sides(self, item->key))
            reaction->rate.factor *= value;
        else if (listed->count == 1 && k >= 0 && k == draft->collider && value >= 0)
            draft->efficiencies[0].value = value;
        else
            pcr_draft_set_efficiency(pcr_yaml_at(builder, item), draft, item->key, value);
    }
}

static void read_orders(reader *self) {
    pcr_builder *builder = self->builder;
    const pcr_yaml *orders =
        pcr_yaml_as(builder, pcr_yaml_find(self->entry, "orders"), PCR_YAML_MAP);
    for (const pcr_yaml *item = pcr_yaml_first(orders); item; item = item->next) {
        pcr_term term = {pcr_builder_need_species(pcr_yaml_at(builder, item), item->key), 0};
        if (pcr_yaml_number(builder, item, &term.value))
            pcr_terms_set(builder, &self->draft.reaction.forward_orders, PCR_MAX_TERMS, term);
    }
}

static bool read_kind(reader *self) {
    enum {
        PLAIN = 1 << PCR_NO_THIRD_BODY,
        PLUS_M = 1 << PCR_PLUS_M,
        BRACKETED = 1 << PCR_BRACKETED,
        AS_WRITTEN = -1
    };
    static const struct {
        const char *name;
        int kind, equations;
    } types[] = {{"elementary", AS_WRITTEN, PLAIN | PLUS_M},
                 {"Arrhenius", AS_WRITTEN, PLAIN | PLUS_M},
                 {"three-body", AS_WRITTEN, PLAIN | PLUS_M},
                 {"three-body-Arrhenius", AS_WRITTEN, PLAIN | PLUS_M},
                 {"falloff", PCR_RATE_FALLOFF, BRACKETED},
                 {"Lindemann", PCR_RATE_FALLOFF, BRACKETED},
                 {"Troe", PCR_RATE_FALLOFF, BRACKETED},
                 {"SRI", PCR_RATE_FALLOFF, BRACKETED},
                 {"chemically-activated", PCR_RATE_ACTIVATED, BRACKETED},
                 {"pressure-dependent-Arrhenius", PCR_RATE_PLOG, PLAIN | PLUS_M | BRACKETED},
                 {"Chebyshev", PCR_RATE_CHEBYSHEV, PLAIN | PLUS_M | BRACKETED}};
    const pcr_yaml *type = pcr_yaml_find(self->entry, "type");
    pcr_draft *draft = &self->draft;
    for (int64_t i = 0; type && i < PCR_COUNT(types); i++) {
        if (!pcr_yaml_is(type, types[i].name))
            continue;
        if (types[i].kind != AS_WRITTEN)
            draft->reaction.kind = (pcr_rate_kind)types[i].kind;
        return types[i].equations & 1 << draft->third_body ||
               PCR_FAULT(self->builder,
                         "the third body of the equation does not suit the type '%s'", type->text);
    }
    return !type || PCR_FAULT(pcr_yaml_at(self->builder, type),
                              "the reaction type '%s' is not supported", type->text);
}

/* False too if the phase asks to leave the reaction out. */
static bool read_equation(reader *self) {
    pcr_builder *builder = self->builder;
    const pcr_yaml *equation = pcr_yaml_as(builder, need(self, "equation"), PCR_YAML_TEXT);
    char text[LONGEST_EQUATION + 1];
    if (!equation)
        return false;
    pcr_yaml_at(builder, equation);
    if (strlen(equation->text) > LONGEST_EQUATION)
        return PCR_FAULT(builder, "the equation is longer than %d bytes", LONGEST_EQUATION);
    memcpy(text, equation->text, strlen(equation->text) + 1);
    builder->is_sifting = self->skips.reactions;
    builder->n_unknown = 0;
    const bool is_read = pcr_draft_begin(builder, &self->draft, text);
    if (is_read)
        read_orders(self);
    builder->is_sifting = false;
    builder->n_faults -= builder->n_unknown;
    return is_read && builder->n_unknown == 0;
}

void pcr_yaml_read_reaction(pcr_builder *builder, const pcr_yaml *entry, pcr_yaml_units units,
                            pcr_yaml_skips skips) {
    const int64_t n_faults = builder->n_faults;
    reader self; /* large, so the draft clears only what it needs */
    self.builder = builder;
    self.entry = entry;
    self.units = pcr_yaml_units_in(builder, entry, units);
    self.skips = skips;
    if (!read_equation(&self) || !read_kind(&self))
        return;
    self.draft.is_duplicate = pcr_yaml_flag(builder, entry, "duplicate");
    read_rate(&self);
    read_efficiencies(&self);
    if (builder->n_faults == n_faults)
        pcr_draft_finish(builder, &self.draft);
}
