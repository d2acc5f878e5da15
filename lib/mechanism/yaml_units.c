#include "mechanism/yaml_units.h"

#include "core/numbers.h"
#include "mechanism/scan.h"

enum { MASS, LENGTH, TIME, TEMPERATURE, QUANTITY, N_DIMENSIONS };

typedef struct {
    double size; /* in SI */
    double powers[N_DIMENSIONS];
} unit;

static const unit length = {1, {[LENGTH] = 1}}, duration = {1, {[TIME] = 1}},
                  temperature = {1, {[TEMPERATURE] = 1}}, quantity = {1, {[QUANTITY] = 1}},
                  mass = {1, {[MASS] = 1}}, volume = {1, {[LENGTH] = 3}}, force = {1, {1, 1, -2}},
                  energy = {1, {1, 2, -2}}, molar_energy = {1, {1, 2, -2, 0, -1}},
                  pressure = {1, {1, -1, -2}}, one = {1, {0}};

static const struct {
    const char *name;
    double size;
    const unit *kind;
} names[] = {{"1", 1, &one},
             {"g", 1e-3, &mass},
             {"m", 1, &length},
             {"s", 1, &duration},
             {"min", 60, &duration},
             {"hr", 3600, &duration},
             {"K", 1, &temperature},
             {"mol", 1e-3, &quantity},
             {"mole", 1e-3, &quantity},
             {"gmol", 1e-3, &quantity},
             {"molec", 1 / PCR_AVOGADRO, &quantity},
             {"J", 1, &energy},
             {"cal", PCR_CALORIE, &energy},
             {"erg", 1e-7, &energy},
             {"eV", PCR_ELECTRONVOLT, &energy},
             {"N", 1, &force},
             {"dyn", 1e-5, &force},
             {"Pa", 1, &pressure},
             {"bar", 1e5, &pressure},
             {"atm", PCR_ATMOSPHERE, &pressure},
             {"L", 1e-3, &volume},
             {"l", 1e-3, &volume},
             {"liter", 1e-3, &volume},
             {"cc", 1e-6, &volume}};

static bool find_name(const char *name, size_t n_letters, unit *found) {
    for (int64_t i = 0; i < PCR_COUNT(names); i++) {
        if (strlen(names[i].name) == n_letters && memcmp(names[i].name, name, n_letters) == 0) {
            *found = *names[i].kind;
            found->size = names[i].size;
            return true;
        }
    }
    return false;
}

static bool find_prefixed(const char *name, size_t n_letters, unit *found) {
    static const char prefixes[] = "GMkhdcmunp";
    static const double sizes[] = {1e9, 1e6, 1e3, 1e2, 1e-1, 1e-2, 1e-3, 1e-6, 1e-9, 1e-12};
    if (find_name(name, n_letters, found))
        return true;
    const char *prefix = n_letters > 1 ? strchr(prefixes, *name) : nullptr;
    if (!prefix || !find_name(name + 1, n_letters - 1, found))
        return false;
    found->size *= sizes[prefix - prefixes];
    return true;
}

/* A product such as cm^3/mol/s. */
static bool read_unit(const char *text, unit *product) {
    *product = one;
    for (int sign = 1;; sign = *text++ == '/' ? -1 : 1) {
        const char *name = pcr_skip_blanks(text);
        const size_t n_letters = strcspn(name, "*/^" PCR_BLANKS);
        unit factor;
        double power = 1;
        text = pcr_skip_blanks(name + n_letters);
        const bool has_power = *text == '^';
        text += has_power;
        if (!find_prefixed(name, n_letters, &factor) ||
            (has_power && !pcr_scan_number(&text, &power)))
            return false;
        product->size *= pow(factor.size, sign * power);
        for (int d = 0; d < N_DIMENSIONS; d++)
            product->powers[d] += sign * power * factor.powers[d];
        text = pcr_skip_blanks(text);
        if (*text != '*' && *text != '/')
            return !*text;
    }
}

static bool is_like(unit a, unit b) {
    for (int d = 0; d < N_DIMENSIONS; d++)
        if (!(fabs(a.powers[d] - b.powers[d]) < 1e-9))
            return false;
    return true;
}

/* The size of a unit of this kind. An activation energy, in K, may be given in three ways. */
static double size_of(pcr_builder *builder, const pcr_yaml *node, const char *text,
                      const unit *kind) {
    unit given;
    if (!read_unit(text, &given))
        return pcr_builder_fault(pcr_yaml_at(builder, node), "unknown unit '%s'", text), 1;
    if (kind == &molar_energy && (is_like(given, molar_energy) || is_like(given, energy)))
        return given.size * (is_like(given, energy) ? PCR_AVOGADRO : 1) / PCR_GAS_CONSTANT;
    if (!is_like(given, kind == &molar_energy ? temperature : *kind))
        return pcr_builder_fault(pcr_yaml_at(builder, node), "the unit '%s' does not suit '%s'",
                                 text, *node->key ? node->key : "this number"),
               1;
    return given.size;
}

pcr_yaml_units pcr_yaml_units_in(pcr_builder *builder, const pcr_yaml *map, pcr_yaml_units outer) {
    const pcr_yaml *given = pcr_yaml_as(builder, pcr_yaml_find(map, "units"), PCR_YAML_MAP);
    pcr_yaml_units units = outer;
    double unused = 0;
    const struct {
        const char *key;
        const unit *kind;
        double *size;
    } keys[] = {{"length", &length, &units.base.length},
                {"quantity", &quantity, &units.base.quantity},
                {"time", &duration, &units.base.time},
                {"pressure", &pressure, &units.base.pressure},
                {"energy", &energy, &units.energy},
                {"activation-energy", &molar_energy, &units.base.activation},
                {"mass", &mass, &unused},
                {"temperature", &temperature, &unused}};
    for (const pcr_yaml *node = pcr_yaml_first(given); node; node = node->next) {
        int64_t i = 0;
        while (i < PCR_COUNT(keys) && strcmp(keys[i].key, node->key) != 0)
            i++;
        if (i < PCR_COUNT(keys))
            *keys[i].size = size_of(builder, node, node->text, keys[i].kind);
        else if (strcmp(node->key, "current") != 0)
            pcr_builder_fault(pcr_yaml_at(builder, node), "'%s' is not a dimension of units",
                              node->key);
    }
    units.has_activation |= pcr_yaml_find(given, "activation-energy") != nullptr;
    if (!units.has_activation)
        units.base.activation = units.energy / units.base.quantity / PCR_GAS_CONSTANT;
    return units;
}

static double measure(pcr_builder *builder, const pcr_yaml *node, const unit *kind,
                      double default_size) {
    double number = 0;
    if (!pcr_yaml_as(builder, node, PCR_YAML_TEXT))
        return 0;
    const char *rest = node->text;
    if (!pcr_scan_number(&rest, &number) || (*rest && !pcr_is_blank(*rest)))
        return pcr_builder_fault(pcr_yaml_at(builder, node), "'%s' is not a number", node->text), 0;
    const double size = *rest ? size_of(builder, node, pcr_skip_blanks(rest), kind) : default_size;
    return number == 0 ? 0 : number * size;
}

double pcr_yaml_pressure(pcr_builder *builder, const pcr_yaml *node, pcr_yaml_units units) {
    return measure(builder, node, &pressure, units.base.pressure);
}

double pcr_yaml_temperature(pcr_builder *builder, const pcr_yaml *node) {
    return measure(builder, node, &temperature, 1);
}

double pcr_yaml_activation(pcr_builder *builder, const pcr_yaml *node, pcr_yaml_units units) {
    return measure(builder, node, &molar_energy, units.base.activation);
}

double pcr_yaml_rate_factor(pcr_builder *builder, const pcr_yaml *node, pcr_yaml_units units,
                            double order) {
    const unit kind = {1, {[LENGTH] = 3 * (order - 1), [TIME] = -1, [QUANTITY] = 1 - order}};
    return measure(builder, node, &kind, pcr_rate_unit(units.base, order));
}
