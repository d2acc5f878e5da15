/* Writing Chemkin's declarations and reactions. */
#include "core/formula.h"
#include "core/numbers.h"
#include "core/text.h"
#include "mechanism/chemkin.h"
#include "mechanism/formats.h"
#include "mechanism/twins.h"
#include "mechanism/units.h"

enum { LONGEST_NAME = 23, WRAP = 56, EQUATION_WIDTH = 44, CHEBYSHEV_A_LINE = 3 };

typedef struct {
    const pcrem_mechanism *mechanism;
    pcrem_buffer *text;
    int64_t line_start;
} writer;

static void start_line(writer *self, const char *start) {
    pcr_buffer_print(self->text, "\n");
    self->line_start = self->text->size;
    pcr_buffer_print(self->text, "%s", start);
}

/* Before an item of a list: a blank, or a new line if it is the first or the line is full. */
static void separate(writer *self, bool is_first) {
    if (is_first || self->text->size - self->line_start > WRAP)
        start_line(self, "   ");
    pcr_buffer_print(self->text, " ");
}

void pcr_chemkin_print_symbol(pcrem_buffer *text, const char *symbol, int width) {
    for (; *symbol || width > 0; symbol += *symbol != '\0', width--)
        pcr_buffer_print(text, "%c", *symbol ? pcr_upper(*symbol) : ' ');
}

static pcrem_status check_names(pcr_names names) {
    for (int64_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (strlen(name) > LONGEST_NAME || strpbrk(name, "!/&") || strstr(name, "->") ||
            pcr_chemkin_keyword(name) != PCR_NO_KEYWORD || pcr_chemkin_is_auxiliary(name))
            return PCR_FAIL(PCREM_ERR_UNSUPPORTED,
                            "a name in Chemkin's format is no keyword, and has at most %d "
                            "characters without !, /, & or ->; YAML holds '%s'",
                            LONGEST_NAME, name);
    }
    return PCREM_OK;
}

static void print_item(writer *self, const char *key, const double *values, int count,
                       double unit) {
    pcr_buffer_print(self->text, "%s /", key);
    for (int i = 0; i < count; i++) {
        pcr_buffer_print(self->text, "%s", i ? " " : "");
        pcr_print_exactly(self->text, values[i], unit);
    }
    pcr_buffer_print(self->text, "/");
}

static void print_declarations(writer *self) {
    const pcrem_mechanism *mechanism = self->mechanism;
    pcr_buffer_print(self->text, "! Written by libpcrem.\n\nELEMENTS");
    for (int64_t e = 0; e < mechanism->elements.count; e++) {
        separate(self, e == 0);
        pcr_chemkin_print_symbol(self->text, mechanism->elements.items[e], 0);
        if (mechanism->atomic_masses[e] != pcr_standard_atomic_mass(mechanism->elements.items[e]))
            print_item(self, "", &mechanism->atomic_masses[e], 1, 1);
    }
    pcr_buffer_print(self->text, "\nEND\n\nSPECIES");
    for (int64_t k = 0; k < mechanism->names.count; k++) {
        separate(self, k == 0);
        pcr_buffer_print(self->text, "%s", mechanism->names.items[k]);
    }
    pcr_buffer_print(self->text, "\nEND\n\n");
}

static void print_rate(writer *self, const char *start, pcr_arrhenius rate, double order,
                       const char *end) {
    pcr_print_rate(self->text, rate, order, (const char *[]){start, " ", " "});
    pcr_buffer_print(self->text, "%s", end);
}

static void print_chebyshev(writer *self, const pcr_reaction *reaction) {
    const pcr_chebyshev *fit = &reaction->chebyshev;
    const int64_t count = fit->n_temperatures * fit->n_pressures;
    print_item(self, "\n    TCHEB", fit->temperatures, 2, 1);
    print_item(self, "\n    PCHEB", fit->pressures, 2, PCR_ATMOSPHERE);
    print_item(self, "\n    CHEB",
               (double[]){(double)fit->n_temperatures, (double)fit->n_pressures}, 2, 1);
    for (int64_t first = 0; first < count; first += CHEBYSHEV_A_LINE) {
        pcr_buffer_print(self->text, "\n    CHEB /");
        pcr_print_chebyshev(self->text, reaction, first, pcr_min(first + CHEBYSHEV_A_LINE, count),
                            " ");
        pcr_buffer_print(self->text, "/");
    }
}

static void print_rates(writer *self, const pcr_reaction *reaction) {
    const pcr_total_orders orders = pcr_reaction_total_orders(reaction);
    if (reaction->kind == PCR_RATE_PLOG || reaction->kind == PCR_RATE_CHEBYSHEV)
        pcr_buffer_print(self->text, " 1 0 0");
    else
        print_rate(self, " ", reaction->rate, orders.rate, "");
    if (reaction->reversal == PCR_REVERSE_GIVEN)
        print_rate(self, "\n    REV /", reaction->reverse_rate, orders.reverse_rate, "/");
    if (pcr_has_falloff(reaction))
        print_rate(self, reaction->kind == PCR_RATE_FALLOFF ? "\n    LOW /" : "\n    HIGH /",
                   reaction->other_limit, orders.other_limit, "/");
    if (reaction->blending != PCR_LINDEMANN)
        print_item(self, reaction->blending == PCR_TROE ? "\n    TROE" : "\n    SRI",
                   reaction->shape, pcr_shape_count(reaction), 1);
    for (int64_t i = 0; i < reaction->n_plog_entries; i++) {
        pcr_buffer_print(self->text, "\n    PLOG /");
        pcr_print_exactly(self->text, reaction->plog[i].pressure, PCR_ATMOSPHERE);
        print_rate(self, " ", reaction->plog[i].rate, orders.rate, "/");
    }
    if (reaction->kind == PCR_RATE_CHEBYSHEV)
        print_chebyshev(self, reaction);
}

/* The default is always 1 here, so another means listing every species. */
static void print_efficiencies(writer *self, const pcr_reaction *reaction) {
    const pcr_terms listed = reaction->efficiencies;
    const bool lists_all = reaction->default_efficiency != 1;
    for (int64_t i = 0; i < (lists_all ? self->mechanism->names.count : listed.count); i++) {
        const int64_t k = lists_all ? i : listed.items[i].species;
        const double efficiency = pcr_terms_find(listed, k, reaction->default_efficiency);
        separate(self, i == 0);
        print_item(self, self->mechanism->names.items[k], &efficiency, 1, 1);
    }
}

static void print_orders(writer *self, const char *key, pcr_terms orders, pcr_terms coefficients) {
    for (const pcr_term *order = orders.items; order < orders.items + orders.count; order++) {
        if (order->value == pcr_terms_find(coefficients, order->species, NAN))
            continue;
        pcr_buffer_print(self->text, "\n    %s /%s ", key,
                         self->mechanism->names.items[order->species]);
        pcr_print_exactly(self->text, order->value, 1);
        pcr_buffer_print(self->text, "/");
    }
}

static void print_reaction(writer *self, const pcr_reaction *reaction, bool is_duplicate) {
    /* Chemkin wants (+M) in the equation of a Chebyshev fit. */
    pcr_reaction shown = *reaction;
    shown.kind = shown.kind == PCR_RATE_CHEBYSHEV ? PCR_RATE_FALLOFF : shown.kind;
    start_line(self, "");
    pcr_print_equation(self->text, self->mechanism->names, &shown, " ");
    pcr_buffer_print(self->text, "%*s",
                     (int)pcr_max(self->line_start + EQUATION_WIDTH - self->text->size, 0), "");
    print_rates(self, reaction);
    if (pcr_named_collider(reaction) < 0)
        print_efficiencies(self, reaction);
    print_orders(self, "FORD", reaction->forward_orders, reaction->reactants);
    print_orders(self, "RORD", reaction->reverse_orders, reaction->products);
    if (is_duplicate)
        start_line(self, "    DUPLICATE");
}

static void print_reactions(writer *self, const int64_t *twins) {
    for (int64_t r = 0; r < self->mechanism->n_reactions; r++) {
        const pcr_reaction *reaction = &self->mechanism->reactions[r];
        /* Cantera's converter knows no RORD, nor FORD beside REV. */
        const bool is_pair =
            reaction->reversal == PCR_REVERSE_GIVEN && pcr_has_own_orders(reaction);
        pcr_reaction parts[2] = {*reaction};
        if (is_pair)
            pcr_reaction_split(reaction, parts);
        for (int i = 0; i <= is_pair; i++)
            print_reaction(self, &parts[i], twins[r] >= 0);
    }
}

pcrem_status pcr_write_chemkin(const pcrem_mechanism *mechanism, pcrem_buffer *text,
                               pcrem_buffer *thermo, pcrem_buffer *transport) {
    writer self = {mechanism, text, 0};
    int64_t *twins = nullptr;
    PCR_TRY(pcr_find_twins(mechanism, PCR_SAME_EQUATION, &text->object.arena, &twins));
    PCR_TRY(check_names(mechanism->elements));
    PCR_TRY(check_names(mechanism->names));
    print_declarations(&self);
    PCR_TRY(pcr_chemkin_write_thermo(mechanism, thermo));
    pcr_buffer_print(text, "%sREACTIONS CAL/MOLE MOLES", thermo == text ? "\n" : "");
    print_reactions(&self, twins);
    pcr_buffer_print(text, "\nEND\n");
    pcr_chemkin_write_transport(mechanism, transport == text, transport);
    return pcr_buffer_check(text);
}
