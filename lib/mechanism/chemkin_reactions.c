/* Chemkin's reactions: a line with the equation and its rate, then lines of auxiliary items. */
#include "core/numbers.h"
#include "core/text.h"
#include "mechanism/chemkin.h"
#include "mechanism/draft.h"
#include "mechanism/scan.h"
#include "mechanism/units.h"

typedef enum { LOW, HIGH, REV, TROE, SRI, TCHEB, PCHEB, PLOG, CHEB, FORD, RORD, UNITS, N_KEYS } key;

enum { MOST_VALUES = PCR_MAX_CHEBYSHEV_DEGREES * PCR_MAX_CHEBYSHEV_DEGREES + 2 };

/* Keys before PLOG may be given once. Those with counts take either so many numbers. */
static const struct {
    const char *name;
    int counts[2];
} keys[N_KEYS] = {{"LOW", {3, 3}},  {"HIGH", {3, 3}},  {"REV", {3, 3}},   {"TROE", {3, 4}},
                  {"SRI", {3, 5}},  {"TCHEB", {2, 2}}, {"PCHEB", {2, 2}}, {"PLOG", {4, 4}},
                  {"CHEB", {0, 0}}, {"FORD", {0, 0}},  {"RORD", {0, 0}},  {"UNITS", {0, 0}}};

typedef struct {
    pcr_builder *builder;
    pcr_draft draft; /* in the file's units until it is finished */
    pcr_units units;
    bool has[N_KEYS];
    int64_t n_chebyshev;
    double chebyshev[MOST_VALUES]; /* two counts, then the coefficients */
} reader;

static bool read_units(pcr_builder *builder, char *text, pcr_units *units) {
    constexpr double per_mole = 1e3 / PCR_GAS_CONSTANT;
    /* Chemkin goes by the first letters, so MOLEC must come before MOLE. */
    const struct {
        const char *start;
        double *unit, value;
    } known[] = {{"CAL", &units->activation, PCR_CALORIE * per_mole},
                 {"KCAL", &units->activation, 1e3 * PCR_CALORIE * per_mole},
                 {"JOU", &units->activation, per_mole},
                 {"KJOU", &units->activation, 1e3 * per_mole},
                 {"KELV", &units->activation, 1},
                 {"EVOL", &units->activation, PCR_ELECTRONVOLT * PCR_AVOGADRO / PCR_GAS_CONSTANT},
                 {"MOLEC", &units->quantity, 1 / PCR_AVOGADRO},
                 {"MOL", &units->quantity, 1e-3}};
    for (const char *word; (word = pcr_cut_word(&text));) {
        const char *per = strchr(word, '/');
        char start[8];
        int64_t i = 0;
        for (; i < PCR_COUNT(known); i++) {
            pcr_format(start, strlen(known[i].start) + 1, "%s", word);
            if (pcr_equal_ignoring_case(start, known[i].start))
                break;
        }
        if (i == PCR_COUNT(known) || (per && !pcr_equal_ignoring_case(per, "/MOLE") &&
                                      !pcr_equal_ignoring_case(per, "/MOL")))
            return PCR_FAULT(builder,
                             "unknown unit '%s'; there are CAL/MOLE, KCAL/MOLE, JOULES/MOLE, "
                             "KJOULES/MOLE, KELVINS, EVOLTS, MOLES and MOLECULES",
                             word);
        *known[i].unit = known[i].value;
    }
    return true;
}

static pcr_arrhenius arrhenius(const double *v) { return (pcr_arrhenius){v[0], v[1], v[2]}; }

static bool read_numbers(reader *self, key which, const char *text) {
    pcr_reaction *reaction = &self->draft.reaction;
    const int *counts = keys[which].counts;
    double v[5] = {0, 0, 0, which == SRI, 0};
    const int64_t count = pcr_scan_numbers(text, counts[1], v);
    if (count != counts[0] && count != counts[1])
        return counts[0] == counts[1]
                   ? PCR_FAULT(self->builder, "%s takes %d numbers, not '%s'", keys[which].name,
                               counts[0], text)
                   : PCR_FAULT(self->builder, "%s takes %d or %d numbers, not '%s'",
                               keys[which].name, counts[0], counts[1], text);
    if (which == PLOG)
        return pcr_draft_add_plog(self->builder, &self->draft,
                                  (pcr_plog_entry){v[0], arrhenius(v + 1)});
    if (which == TROE || which == SRI) {
        reaction->blending = which == TROE ? PCR_TROE : PCR_SRI;
        memcpy(reaction->shape, v, sizeof v);
    } else if (which == TCHEB || which == PCHEB) {
        memcpy(which == TCHEB ? reaction->chebyshev.temperatures : reaction->chebyshev.pressures, v,
               2 * sizeof *v);
    } else {
        *(which == REV ? &reaction->reverse_rate : &reaction->other_limit) = arrhenius(v);
    }
    return true;
}

static bool read_order(reader *self, key which, char *text) {
    pcr_reaction *reaction = &self->draft.reaction;
    const char *name = pcr_cut_word(&text);
    double order = 0;
    if (!name || pcr_scan_numbers(text, 1, &order) != 1)
        return PCR_FAULT(self->builder, "%s takes a species and its order", keys[which].name);
    return pcr_terms_set(
        self->builder, which == FORD ? &reaction->forward_orders : &reaction->reverse_orders,
        PCR_MAX_TERMS, (pcr_term){pcr_builder_need_species(self->builder, name), order});
}

static bool read_chebyshev(reader *self, const char *text) {
    const int64_t count = pcr_scan_numbers(text, MOST_VALUES - self->n_chebyshev,
                                           self->chebyshev + self->n_chebyshev);
    self->n_chebyshev += pcr_max(count, 0);
    return count >= 0 ||
           PCR_FAULT(self->builder, "CHEB takes at most %d numbers, not '%s'", MOST_VALUES, text);
}

static bool read_efficiency(reader *self, const char *name, const char *text) {
    double efficiency = 0;
    const bool is_single = text && pcr_scan_numbers(text, 1, &efficiency) == 1;
    if (pcr_builder_find_species(self->builder, name, strlen(name)) < 0 &&
        !(is_single && self->draft.third_body != PCR_NO_THIRD_BODY))
        return PCR_FAULT(self->builder, "'%s' is neither a supported keyword nor a species", name);
    if (!is_single)
        return PCR_FAULT(self->builder, "the efficiency of %s must be one number between slashes",
                         name);
    return pcr_draft_set_efficiency(self->builder, &self->draft, name, efficiency);
}

static bool is_duplicate_mark(const char *word) {
    return pcr_equal_ignoring_case(word, "DUP") || pcr_equal_ignoring_case(word, "DUPLICATE");
}

static key find_key(const char *word) {
    key which = 0;
    while (which < N_KEYS && !pcr_equal_ignoring_case(word, keys[which].name))
        which++;
    return which;
}

bool pcr_chemkin_is_auxiliary(const char *word) {
    return is_duplicate_mark(word) || find_key(word) < N_KEYS;
}

static bool read_item(reader *self, const char *name, char *text) {
    if (!text && is_duplicate_mark(name)) {
        self->draft.is_duplicate = true;
        return true;
    }
    const key which = find_key(name);
    if (which == N_KEYS)
        return read_efficiency(self, name, text);
    if (!text)
        return PCR_FAULT(self->builder, "%s needs its values between slashes", name);
    if (which < PLOG && self->has[which])
        return PCR_FAULT(self->builder, "this reaction has %s twice", name);
    self->has[which] = true;
    if (which == UNITS)
        return read_units(self->builder, text, &self->units);
    if (which == FORD || which == RORD)
        return read_order(self, which, text);
    return which == CHEB ? read_chebyshev(self, text) : read_numbers(self, which, text);
}

static bool settle_chebyshev(reader *self) {
    pcr_chebyshev *fit = &self->draft.reaction.chebyshev;
    const double *given = self->chebyshev;
    if (self->n_chebyshev < 2 || (double)self->n_chebyshev != 2 + given[0] * given[1])
        return PCR_FAULT(self->builder,
                         "CHEB needs two counts, and as many coefficients as their product");
    if (!pcr_draft_size_chebyshev(self->builder, &self->draft, given[0], given[1]))
        return false;
    memcpy(fit->coefficients, given + 2, (size_t)(self->n_chebyshev - 2) * sizeof *given);
    if (!self->has[TCHEB])
        memcpy(fit->temperatures, (double[]){300, 2500}, sizeof fit->temperatures);
    if (!self->has[PCHEB])
        memcpy(fit->pressures, (double[]){0.001, 100}, sizeof fit->pressures);
    return true;
}

static bool settle_kind(reader *self) {
    pcr_reaction *reaction = &self->draft.reaction;
    const bool *has = self->has, has_limit = has[LOW] || has[HIGH];
    const bool has_fit = has[CHEB] || has[TCHEB] || has[PCHEB];
    if (has[LOW] + has[HIGH] + has[PLOG] + has_fit > 1 || (has[TROE] && has[SRI]))
        return PCR_FAULT(
            self->builder,
            "a reaction takes one of LOW, HIGH, PLOG and CHEB, and one of TROE and SRI");
    if (!has_limit && (has[TROE] || has[SRI]))
        return PCR_FAULT(self->builder, "TROE and SRI need LOW or HIGH");
    if (has[PLOG] || has_fit) {
        /* Their rates hold the whole effect of pressure, so a plain M only marks that it has one.
         */
        reaction->kind = has_fit ? PCR_RATE_CHEBYSHEV : PCR_RATE_PLOG;
        reaction->rate = (pcr_arrhenius){};
        return !has_fit || settle_chebyshev(self);
    }
    if (has_limit != (self->draft.third_body == PCR_BRACKETED))
        return PCR_FAULT(self->builder, has_limit ? "LOW and HIGH need (+M) in the equation"
                                                  : "a reaction with (+M) needs LOW or HIGH");
    if (has[HIGH])
        reaction->kind = PCR_RATE_ACTIVATED;
    return true;
}

static bool settle_reversal(reader *self) {
    pcr_reaction *reaction = &self->draft.reaction;
    const bool has_rate = reaction->reverse_rate.factor != 0;
    if (reaction->reversal == PCR_IRREVERSIBLE && (has_rate || self->has[RORD]))
        return PCR_FAULT(self->builder, "REV and RORD need a reversible reaction");
    if (has_rate && reaction->kind != PCR_RATE_ELEMENTARY && reaction->kind != PCR_RATE_THREE_BODY)
        return PCR_FAULT(self->builder, "REV is not supported where the rate depends on pressure");
    if (self->has[REV])
        reaction->reversal = has_rate ? PCR_REVERSE_GIVEN : PCR_IRREVERSIBLE;
    if (reaction->reversal == PCR_IRREVERSIBLE) {
        reaction->reverse_rate = (pcr_arrhenius){};
        reaction->reverse_orders = reaction->products;
    }
    return true;
}

static void convert_rate(pcr_arrhenius *rate, pcr_units units, double order) {
    if (rate->factor != 0)
        rate->factor *= pcr_rate_unit(units, order);
    rate->temperature *= units.activation;
}

static void convert(pcr_reaction *reaction, pcr_units units) {
    const pcr_total_orders orders = pcr_reaction_total_orders(reaction);
    convert_rate(&reaction->rate, units, orders.rate);
    convert_rate(&reaction->other_limit, units, orders.other_limit);
    convert_rate(&reaction->reverse_rate, units, orders.reverse_rate);
    for (int64_t i = 0; i < reaction->n_plog_entries; i++) {
        reaction->plog[i].pressure *= units.pressure;
        convert_rate(&reaction->plog[i].rate, units, orders.rate);
    }
    if (reaction->kind == PCR_RATE_CHEBYSHEV) {
        reaction->chebyshev.pressures[0] *= units.pressure;
        reaction->chebyshev.pressures[1] *= units.pressure;
        reaction->chebyshev.coefficients[0] += log10(pcr_rate_unit(units, orders.rate));
    }
}

/* Cut the number off the end of a line. */
static bool cut_last_number(char *line, double *number) {
    char *end = line + strlen(pcr_trim(line)), *start = end;
    while (start > line && !pcr_is_blank(start[-1]))
        start--;
    if (start == line || pcr_scan_numbers(start, 1, number) != 1)
        return false;
    *start = '\0';
    return true;
}

static bool read_first_line(reader *self, char *line) {
    double v[3];
    line = pcr_skip_blanks(line);
    if (!cut_last_number(line, &v[2]) || !cut_last_number(line, &v[1]) ||
        !cut_last_number(line, &v[0]))
        return PCR_FAULT(self->builder,
                         "a reaction needs three numbers after its equation: A, b and E");
    if (!pcr_draft_begin(self->builder, &self->draft, line))
        return false;
    self->draft.reaction.rate = arrhenius(v);
    return true;
}

static bool has_arrow(const char *line) { return strchr(line, '=') || strstr(line, "->"); }

static void read_reaction(reader *self, pcr_chemkin *file) {
    pcr_builder *builder = self->builder;
    const int64_t n_faults = builder->n_faults;
    const bool has_equation =
        has_arrow(file->line) ? read_first_line(self, file->line)
                              : PCR_FAULT(builder, "'%s' is not a reaction: it has no =, <=> or =>",
                                          pcr_trim(file->line));
    for (pcr_chemkin_advance(file); pcr_chemkin_in_section(file) && !has_arrow(file->line);
         pcr_chemkin_advance(file)) {
        char *text = file->line, *name = nullptr, *values = nullptr;
        /* After a faulty word without slashes, the rest of the line is unlikely to be items. */
        while (has_equation && pcr_chemkin_cut_item(file, &text, &name, &values))
            if (!read_item(self, name, values) && !values)
                break;
    }
    if (builder->n_faults > n_faults)
        return;
    builder->place = self->draft.place;
    if (settle_kind(self) && settle_reversal(self)) {
        convert(&self->draft.reaction, self->units);
        pcr_draft_finish(builder, &self->draft);
    }
    builder->place.line = file->n_lines;
}

void pcr_chemkin_read_reactions(pcr_chemkin *file, char *heading) {
    pcr_units units = PCR_CHEMKIN_UNITS;
    reader self = {.builder = file->builder};
    read_units(file->builder, heading, &units);
    pcr_chemkin_advance(file);
    while (pcr_chemkin_in_section(file)) {
        self.units = units;
        self.n_chebyshev = 0;
        memset(self.has, 0, sizeof self.has);
        read_reaction(&self, file);
    }
}
