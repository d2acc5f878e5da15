#include "dataset/headings.h"

#include "core/numbers.h"
#include "core/text.h"
#include "dataset/naming.h"

enum { TEXT_SIZE = PCR_MAX_NAME_SIZE + 1 };

/* Lists are in any case, and a hyphen in them also stands for a blank or an underscore. */
static const struct {
    const char *name;
    pcr_heading_quantity quantity;
    pcr_basis basis;
    const char *synonyms;
} quantities[] = {
    {"T", PCR_QUANTITY_TEMPERATURE, 0, "temp temperature static-temperature gas-temperature"},
    {"t", PCR_QUANTITY_TIME, 0, "time flow-time solution-time solutiontime"},
    {"x", PCR_QUANTITY_LENGTH, 0, "x-coordinate points:0 points-0 coordinatex grid"},
    {"y", PCR_QUANTITY_LENGTH, 0, "y-coordinate points:1 points-1 coordinatey"},
    {"z", PCR_QUANTITY_LENGTH, 0, "z-coordinate points:2 points-2 coordinatez"},
    {"p", PCR_QUANTITY_PRESSURE, 0, "pressure pres press"},
    {"p", PCR_QUANTITY_PRESSURE, PCR_BASIS_ABSOLUTE, "absolute-pressure p-abs pabs"},
    {"p", PCR_QUANTITY_PRESSURE, PCR_BASIS_GAUGE, "gauge-pressure p-gauge static-pressure"},
};

/* Spellings are exact, as mPa is not MPa, and without blanks. */
static const struct {
    pcr_heading_quantity quantity;
    pcr_basis basis;
    const char *spellings;
    double scale, offset;
} units[] = {
    {PCR_QUANTITY_TEMPERATURE, 0, "K k kelvin Kelvin", 1, 0},
    {PCR_QUANTITY_TEMPERATURE, 0, "C c °C ºC ℃ degC degc celsius Celsius", 1, 273.15},
    {PCR_QUANTITY_TEMPERATURE, 0, "F °F degF", 5.0 / 9, 459.67 * 5 / 9},
    {PCR_QUANTITY_TIME, 0, "s sec seconds", 1, 0},
    {PCR_QUANTITY_TIME, 0, "ms msec", 1e-3, 0},
    {PCR_QUANTITY_TIME, 0, "us µs μs", 1e-6, 0},
    {PCR_QUANTITY_LENGTH, 0, "m", 1, 0},
    {PCR_QUANTITY_LENGTH, 0, "cm", 1e-2, 0},
    {PCR_QUANTITY_LENGTH, 0, "mm", 1e-3, 0},
    {PCR_QUANTITY_LENGTH, 0, "um µm μm", 1e-6, 0},
    {PCR_QUANTITY_PRESSURE, 0, "Pa pa PA pascal Pascal N/m2 N/m^2", 1, 0},
    {PCR_QUANTITY_PRESSURE, 0, "hPa mbar", 1e2, 0},
    {PCR_QUANTITY_PRESSURE, 0, "kPa kpa", 1e3, 0},
    {PCR_QUANTITY_PRESSURE, 0, "MPa", 1e6, 0},
    {PCR_QUANTITY_PRESSURE, 0, "bar Bar", 1e5, 0},
    {PCR_QUANTITY_PRESSURE, 0, "atm", 101325, 0},
    {PCR_QUANTITY_PRESSURE, 0, "Torr torr", 101325.0 / 760, 0},
    {PCR_QUANTITY_PRESSURE, 0, "psi", 6894.757293168, 0},
    {PCR_QUANTITY_PRESSURE, 0, "dyn/cm2 dyne/cm2 dyn/cm^2", 0.1, 0},
    {PCR_QUANTITY_PRESSURE, PCR_BASIS_ABSOLUTE, "bara", 1e5, 0},
    {PCR_QUANTITY_PRESSURE, PCR_BASIS_ABSOLUTE, "psia", 6894.757293168, 0},
    {PCR_QUANTITY_PRESSURE, PCR_BASIS_GAUGE, "Pag Pagauge", 1, 0},
    {PCR_QUANTITY_PRESSURE, PCR_BASIS_GAUGE, "kPag", 1e3, 0},
    {PCR_QUANTITY_PRESSURE, PCR_BASIS_GAUGE, "barg", 1e5, 0},
    {PCR_QUANTITY_PRESSURE, PCR_BASIS_GAUGE, "psig", 6894.757293168, 0},
    {PCR_QUANTITY_FRACTION, 0, "%", 1e-2, 0},
    {PCR_QUANTITY_FRACTION, 0, "ppm", 1e-6, 0},
    {PCR_QUANTITY_FRACTION, PCR_BASIS_MASS, "kg/kg g/g massfraction MassFraction mass", 1, 0},
    {PCR_QUANTITY_FRACTION, PCR_BASIS_MASS, "wt% mass%", 1e-2, 0},
    {PCR_QUANTITY_FRACTION, PCR_BASIS_MOLE, "mol/mol kmol/kmol molefraction MoleFraction mole", 1,
     0},
    {PCR_QUANTITY_FRACTION, PCR_BASIS_MOLE, "mol% vol% %vol", 1e-2, 0},
    {PCR_QUANTITY_FRACTION, PCR_BASIS_MOLE, "ppmv", 1e-6, 0},
    {PCR_QUANTITY_SOURCE, 0, "1/s /s s-1 s^-1 K/s", 1, 0},
    {PCR_QUANTITY_SOURCE, 0, "1/ms K/ms", 1e3, 0},
    {PCR_QUANTITY_DIFFUSIVITY, 0, "m2/s m^2/s m²/s m^2s^-1", 1, 0},
    {PCR_QUANTITY_DIFFUSIVITY, 0, "cm2/s cm^2/s cm²/s", 1e-4, 0},
};

/* What stands before and after a species' name. The first that matches counts. */
static const struct {
    const char *before, *after;
    pcr_basis basis;
} markings[] = {
    {"mass-fraction-of-", "", PCR_BASIS_MASS},
    {"mole-fraction-of-", "", PCR_BASIS_MOLE},
    {"mass-fraction-", "", PCR_BASIS_MASS},
    {"mole-fraction-", "", PCR_BASIS_MOLE},
    {"", "-mass-fraction", PCR_BASIS_MASS},
    {"", "-mole-fraction", PCR_BASIS_MOLE},
    {"", ".mass-fraction", PCR_BASIS_MASS},
    {"", ".molar-fraction", PCR_BASIS_MOLE},
    {"massfrac-", "", PCR_BASIS_MASS},
    {"molefrac-", "", PCR_BASIS_MOLE},
    {"massf-", "", PCR_BASIS_MASS},
    {"molef-", "", PCR_BASIS_MOLE},
    {"y(", ")", PCR_BASIS_MASS},
    {"x(", ")", PCR_BASIS_MOLE},
    {"y[", "]", PCR_BASIS_MASS},
    {"x[", "]", PCR_BASIS_MOLE},
    {"y-", "", PCR_BASIS_MASS},
    {"x-", "", PCR_BASIS_MOLE},
    {"y", "", PCR_BASIS_MASS},
    {"x", "", PCR_BASIS_MOLE},
};
static_assert(sizeof markings / sizeof *markings < PCR_MAX_MARKINGS, "too many markings");

static void simplify(const char *text, char simple[static TEXT_SIZE]) {
    size_t length = 0;
    for (; text[length] && length < TEXT_SIZE - 1; length++) {
        const char c = text[length];
        simple[length] = (char)(c == ' ' || c == '_' ? '-' : pcr_lower(c));
    }
    simple[length] = '\0';
}

static pcr_heading named(pcr_heading_quantity quantity, pcr_basis basis, const char *name,
                         size_t length) {
    pcr_heading heading = {.quantity = quantity, .basis = basis, .scale = 1};
    memcpy(heading.name, name, (size_t)pcr_min((int64_t)length, PCR_MAX_NAME_SIZE));
    return heading;
}

static pcr_heading species_named(pcr_basis basis, const char *name, size_t length) {
    pcr_heading heading = named(PCR_QUANTITY_FRACTION, basis, name, length);
    for (char *at = heading.name; (at = strpbrk(at, "<>"));) /* Fluent writes ch2<s> */
        *at = *at == '<' ? '(' : ')';
    return heading;
}

static bool read_fraction(const char *text, const char *simple, pcr_heading *heading) {
    const size_t length = strlen(simple);
    for (int i = 0; i < PCR_COUNT(markings); i++) {
        if (markings[i].before[0] && markings[i].before[0] != simple[0])
            continue;
        const size_t n_before = strlen(markings[i].before), n_after = strlen(markings[i].after);
        if (length <= n_before + n_after || strncmp(simple, markings[i].before, n_before) != 0 ||
            strcmp(simple + length - n_after, markings[i].after) != 0)
            continue;
        *heading = species_named(markings[i].basis, text + n_before, length - n_before - n_after);
        heading->marking = i + 1;
        const bool is_spelt_out = n_before + n_after > 3, is_short = !heading->name[1];
        const bool is_species = pcr_is_species_name(heading->name);
        const bool is_field = pcr_is_field_name((pcr_names){}, heading->name);
        heading->is_doubtful = !is_spelt_out && (!is_species || is_field || is_short);
        if (is_spelt_out || (n_before == 1 ? pcr_molar_mass(heading->name) > 0 : is_species) ||
            (n_before > 1 && !is_field && !strpbrk(heading->name, "abcdefghijklmnopqrstuvwxyz")))
            return true;
    }
    *heading = species_named(PCR_BASIS_UNSTATED, text, length);
    return pcr_is_species_name(heading->name);
}

/* "S T" and "S CO2", but not "S L" or "S gen", nor S-CH2, which is a species. */
static bool is_spaced_source(const char *text) {
    return strncmp(text, "S ", 2) == 0 &&
           (strcmp(text + 2, "T") == 0 || pcr_is_species_name(text + 2));
}

/* Case tells T from t, and Z from z, unless a unit does. */
static pcr_heading read_name(const char *text, pcr_heading_quantity by_unit) {
    char simple[TEXT_SIZE];
    simplify(text, simple);
    for (int64_t i = 0; i < PCR_COUNT(quantities); i++) {
        const char *name = quantities[i].name;
        const bool is_synonym = pcr_is_listed(quantities[i].synonyms, simple, false);
        const bool any_case = by_unit == quantities[i].quantity || name[0] == 'p';
        const bool is_symbol = pcr_lower(text[0]) == pcr_lower(name[0]) && !text[1] &&
                               (any_case || (text[0] == name[0] && by_unit == PCR_QUANTITY_NONE));
        if (!is_synonym && !is_symbol)
            continue;
        pcr_heading heading = named(quantities[i].quantity, quantities[i].basis, name, 1);
        heading.is_synonym = is_synonym;
        return heading;
    }
    if (strncmp(text, "S_", 2) == 0)
        return named(PCR_QUANTITY_SOURCE, 0, text, strlen(text));
    if (strcmp(text, "D") == 0 || strncmp(text, "D_", 2) == 0)
        return named(PCR_QUANTITY_DIFFUSIVITY, 0, text, strlen(text));
    pcr_heading heading;
    if (is_spaced_source(text)) {
        heading = named(PCR_QUANTITY_SOURCE, 0, text, strlen(text));
        heading.name[1] = '_';
        heading.is_synonym = true;
        return heading;
    }
    return read_fraction(text, simple, &heading) ? heading
                                                 : named(PCR_QUANTITY_NONE, 0, text, strlen(text));
}

/* Split "T [K]", "T(K)", "T_K" or "T/K", and return the mark between the two; or 0. */
static char split_unit(const char *text, char name[static TEXT_SIZE], char unit[static TEXT_SIZE]) {
    size_t length = (size_t)pcr_min((int64_t)strlen(text), TEXT_SIZE - 1);
    const bool is_bracketed = length > 0 && strchr("])", text[length - 1]);
    const char *mark = is_bracketed ? memrchr(text, text[length - 1] == ']' ? '[' : '(', length)
                                    : memchr(text, '/', length);
    if (!mark && !is_bracketed)
        mark = memrchr(text, '_', length);
    if (!mark || mark == text)
        return 0;
    for (const char *at = mark + 1; at < text + length - is_bracketed; at++)
        if (*at != ' ')
            *unit++ = *at;
    *unit = '\0';
    for (length = (size_t)(mark - text); length > 0 && strchr(" _", text[length - 1]);)
        length--;
    *(char *)mempcpy(name, text, length) = '\0';
    return (char)(*mark == '(' && mark[-1] == ' ' ? '[' : *mark);
}

static bool apply_unit(const char *name, const char *unit, pcr_heading *heading) {
    for (int64_t i = 0; i < PCR_COUNT(units); i++) {
        if (!pcr_is_listed(units[i].spellings, unit, false))
            continue;
        *heading = read_name(name, units[i].quantity);
        if (heading->quantity != units[i].quantity ||
            (heading->basis && units[i].basis && heading->basis != units[i].basis &&
             heading->quantity == PCR_QUANTITY_FRACTION))
            continue;
        heading->basis = units[i].basis ? units[i].basis : heading->basis;
        heading->scale = units[i].scale;
        heading->offset = units[i].offset;
        heading->has_unit = true;
        return true;
    }
    return false;
}

pcr_heading pcr_read_heading(const char *text) {
    char name[TEXT_SIZE] = "", unit[TEXT_SIZE];
    const char mark = split_unit(text, name, unit);
    pcr_heading heading;
    /* T_c and T_F are more often a centre's and a flame's than degrees. */
    const bool is_subscript = mark == '_' && pcr_is_listed("c k F", unit, false);
    if (mark && !is_subscript && apply_unit(name, unit, &heading))
        return heading;
    heading = read_name(text, PCR_QUANTITY_NONE);
    if (mark != '[' || (heading.marking && !name[1]))
        return heading;
    heading = read_name(name, PCR_QUANTITY_NONE);
    if (heading.quantity == PCR_QUANTITY_NONE)
        return named(PCR_QUANTITY_NONE, 0, text, strlen(text));
    heading.has_unknown_unit = unit[0] && !pcr_is_listed("- 1 –", unit, false);
    return heading;
}
