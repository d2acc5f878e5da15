/* Writing Chemkin's thermodynamic and transport entries. */
#include "core/text.h"
#include "mechanism/chemkin.h"

#include <math.h>
#include <string.h>

typedef struct {
    const pcrem_mechanism *mechanism;
    pcrem_buffer *text;
    bool overflows; /* something did not fit its columns */
} writer;

/* A number in fixed columns, with as many of the decimals as fit. */
static void print_field(writer *self, double number, int width, int decimals, bool has_exponent) {
    char field[32];
    int length = width + 1;
    for (; length > width && decimals > 0; decimals--)
        length = pcr_format(field, sizeof field, has_exponent ? "%*.*E" : "%*.*f", width, decimals,
                            number);
    self->overflows |= length > width;
    pcr_buffer_print(self->text, "%s", field);
}

static void print_coefficients(writer *self, const double *a, int count, int width) {
    for (int i = 0; i < count; i++)
        print_field(self, a[i], width, width - 7, true);
}

static bool has_short_formula(const pcrem_mechanism *mechanism, const double *atoms) {
    int count = 0;
    for (int64_t e = 0; e < mechanism->elements.count; e++) {
        if (atoms[e] != 0 && (++count > 4 || atoms[e] != floor(atoms[e]) || atoms[e] > 999 ||
                              atoms[e] < -99 || strlen(mechanism->elements.items[e]) > 2))
            return false;
    }
    return true;
}

/* Fields of two columns for a symbol and the rest for its count, padded with blanks. */
static void print_formula(writer *self, const double *atoms, int n_fields, int width) {
    for (int64_t e = 0; e < self->mechanism->elements.count; e++) {
        if (atoms[e] == 0)
            continue;
        char count[32];
        const char *symbol = self->mechanism->elements.items[e];
        self->overflows |= pcr_format(count, sizeof count, "%.15g", atoms[e]) > width - 2 ||
                           strlen(symbol) > 2 || n_fields-- == 0;
        pcr_chemkin_print_symbol(self->text, symbol, 2);
        pcr_buffer_print(self->text, "%*s", width - 2, count);
    }
    pcr_buffer_print(self->text, "%*s", n_fields * width, "");
}

static void print_long_formula(writer *self, const double *atoms) {
    const char *before = "&\n";
    for (int64_t e = 0; e < self->mechanism->elements.count; e++) {
        if (atoms[e] == 0)
            continue;
        const char *symbol = self->mechanism->elements.items[e];
        char count[16];
        self->overflows |=
            strpbrk(symbol, "0123456789") || strlen(symbol) >= sizeof count ||
            pcr_format(count, sizeof count, "%.12g", atoms[e]) >= (int)sizeof count ||
            strchr(count, 'e');
        pcr_buffer_print(self->text, "%s", before);
        pcr_chemkin_print_symbol(self->text, symbol, 0);
        pcr_buffer_print(self->text, " %s", count);
        before = " ";
    }
}

static void print_nasa7(writer *self, const char *name, const pcr_species *species) {
    const pcr_thermo_range *low = species->ranges, *high = low + species->n_ranges - 1;
    const bool is_short = has_short_formula(self->mechanism, species->atoms);
    pcr_buffer_print(self->text, "%-*s", is_short ? 24 : 44, name);
    if (is_short)
        print_formula(self, species->atoms, 4, 5);
    pcr_buffer_print(self->text, "G");
    print_field(self, low->from, 10, 3, false);
    print_field(self, high->to, 10, 3, false);
    /* The format always has two ranges. */
    const double common = low == high ? (low->from + low->to) / 2 : low->to;
    print_field(self, common, 8, common == floor(common) ? 2 : 3, false);
    pcr_buffer_print(self->text, "      1");
    if (!is_short)
        print_long_formula(self, species->atoms);
    double a[14];
    memcpy(a, high->a + 2, sizeof a / 2);
    memcpy(a + 7, low->a + 2, sizeof a / 2);
    for (int64_t row = 0; row < 3; row++) {
        pcr_buffer_print(self->text, "\n");
        print_coefficients(self, a + 5 * row, row < 2 ? 5 : 4, 15);
        pcr_buffer_print(self->text, "%*d", row < 2 ? 5 : 20, (int)row + 2);
    }
    pcr_buffer_print(self->text, "\n");
}

static void print_nasa9(writer *self, const char *name, const pcr_species *species) {
    pcr_buffer_print(self->text, "%s\n%2d%8s", name, (int)species->n_ranges, "");
    print_formula(self, species->atoms, 5, 8);
    pcr_buffer_print(self->text, " 0");
    print_field(self, species->molar_mass, 13, 7, false);
    pcr_buffer_print(self->text, "%15s\n", "0.000");
    for (const pcr_thermo_range *range = species->ranges;
         range < species->ranges + species->n_ranges; range++) {
        print_field(self, range->from, 11, 3, false);
        print_field(self, range->to, 11, 3, false);
        pcr_buffer_print(self->text, "7 -2.0 -1.0  0.0  1.0  2.0  3.0  4.0  0.0%17s\n", "0.000");
        print_coefficients(self, range->a, 5, 16);
        pcr_buffer_print(self->text, "\n");
        print_coefficients(self, range->a + 5, 2, 16);
        pcr_buffer_print(self->text, "%16s", "");
        print_coefficients(self, range->a + 7, 2, 16);
        pcr_buffer_print(self->text, "\n");
    }
}

static pcrem_status print_section(const pcrem_mechanism *mechanism, bool has_nine,
                                  pcrem_buffer *text) {
    writer self = {mechanism, text, false};
    int64_t count = 0;
    for (int64_t k = 0; k < mechanism->names.count; k++) {
        const char *name = mechanism->names.items[k];
        if (mechanism->species[k].nine_coefficients != has_nine)
            continue;
        if (count++ == 0)
            pcr_buffer_print(text, "%s\n",
                             has_nine ? "THERMO NASA9\n   200.000  1000.000  6000.000 20000.000"
                                      : "THERMO ALL\n   300.000  1000.000  5000.000");
        (has_nine ? print_nasa9 : print_nasa7)(&self, name, &mechanism->species[k]);
        if (self.overflows)
            return PCR_FAIL(PCREM_ERR_UNSUPPORTED,
                            "the thermo data of %s do not fit Chemkin's columns; YAML holds them",
                            name);
    }
    pcr_buffer_print(text, "%s", count ? "END\n" : "");
    return PCREM_OK;
}

pcrem_status pcr_chemkin_write_thermo(const pcrem_mechanism *mechanism, pcrem_buffer *text) {
    PCR_TRY(print_section(mechanism, false, text));
    return print_section(mechanism, true, text);
}

void pcr_chemkin_write_transport(const pcrem_mechanism *mechanism, bool is_section,
                                 pcrem_buffer *text) {
    int64_t count = 0;
    for (int64_t k = 0; k < mechanism->names.count; k++) {
        const pcr_molecule *molecule = &mechanism->species[k].molecule;
        const double values[] = {molecule->well_depth, molecule->diameter, molecule->dipole,
                                 molecule->polarizability, molecule->relaxation};
        if (!molecule->known)
            continue;
        pcr_buffer_print(text, "%s%-18s %d", is_section && count++ == 0 ? "\nTRANSPORT\n" : "",
                         mechanism->names.items[k], molecule->geometry);
        for (int i = 0; i < 5; i++) {
            pcr_buffer_print(text, "  ");
            pcr_print_exactly(text, values[i], 1);
        }
        pcr_buffer_print(text, "\n");
    }
    pcr_buffer_print(text, "%s", count ? "END\n" : "");
}
