#include "core/numbers.h"
#include "mechanism/yaml_entries.h"

static bool read_composition(pcr_builder *builder, int64_t k, const pcr_yaml *entry) {
    const pcr_yaml *composition =
        pcr_yaml_as(builder, pcr_yaml_need(builder, entry, "composition"), PCR_YAML_MAP);
    bool is_valid = composition;
    for (const pcr_yaml *part = pcr_yaml_first(composition); part; part = part->next) {
        double count = 0;
        is_valid &= pcr_yaml_number(builder, part, &count) &&
                    pcr_builder_add_atoms(pcr_yaml_at(builder, part), k, part->key, count);
    }
    return is_valid;
}

/* What moves s/R from the fit's own reference pressure to one atmosphere. */
static double entropy_shift(pcr_builder *builder, const pcr_yaml *thermo, pcr_yaml_units units) {
    const pcr_yaml *given = pcr_yaml_find(thermo, "reference-pressure");
    const double pressure = given ? pcr_yaml_pressure(builder, given, units) : PCR_ATMOSPHERE;
    const double shift = log(pressure / PCR_ATMOSPHERE);
    if (!pcr_is_finite(shift))
        pcr_builder_fault(pcr_yaml_at(builder, given), "a reference pressure must be positive");
    return shift;
}

static bool read_thermo(pcr_builder *builder, int64_t k, const pcr_yaml *thermo,
                        pcr_yaml_units units) {
    const pcr_yaml *model = pcr_yaml_need(builder, thermo, "model");
    const bool has_nine = pcr_yaml_is(model, "NASA9");
    if (!has_nine && !pcr_yaml_is(model, "NASA7"))
        return model && PCR_FAULT(pcr_yaml_at(builder, model),
                                  "the thermo model '%s' is not supported; NASA7 and NASA9 are",
                                  model->text);
    const pcr_yaml *data =
        pcr_yaml_as(builder, pcr_yaml_need(builder, thermo, "data"), PCR_YAML_LIST);
    const int most = has_nine ? PCR_MAX_THERMO_RANGES : 2;
    if (!data || data->count < 1 || data->count > most)
        return data && PCR_FAULT(pcr_yaml_at(builder, data), "%s has from 1 to %d ranges",
                                 model->text, most);
    double bounds[PCR_MAX_THERMO_RANGES + 1];
    if (!pcr_yaml_numbers(builder, pcr_yaml_need(builder, thermo, "temperature-ranges"),
                          data->count + 1, bounds))
        return false;
    const double shift = entropy_shift(builder, thermo, pcr_yaml_units_in(builder, thermo, units));
    pcr_thermo_range ranges[PCR_MAX_THERMO_RANGES];
    int64_t count = 0, i = 0;
    for (const pcr_yaml *row = data->first; row; row = row->next, i++) {
        ranges[count] = (pcr_thermo_range){bounds[i], bounds[i + 1], {0}};
        if (!pcr_yaml_numbers(builder, row, has_nine ? 9 : 7, ranges[count].a + (has_nine ? 0 : 2)))
            return false;
        ranges[count].a[8] += shift;
        count += bounds[i] != bounds[i + 1] || data->count == 1;
    }
    builder->mechanism->species[k].nine_coefficients = has_nine;
    return pcr_builder_set_thermo(pcr_yaml_at(builder, thermo), k, pcr_max(count, 1), ranges);
}

static void read_transport(pcr_builder *builder, int64_t k, const pcr_yaml *transport) {
    static const char *const geometries[] = {"atom", "linear", "nonlinear"};
    const int64_t n_faults = builder->n_faults;
    const pcr_yaml *geometry = pcr_yaml_need(builder, transport, "geometry");
    pcr_molecule molecule = {.geometry = 2};
    while (molecule.geometry >= 0 && !pcr_yaml_is(geometry, geometries[molecule.geometry]))
        molecule.geometry--;
    pcr_yaml_number(builder, pcr_yaml_need(builder, transport, "well-depth"), &molecule.well_depth);
    pcr_yaml_number(builder, pcr_yaml_need(builder, transport, "diameter"), &molecule.diameter);
    pcr_yaml_number(builder, pcr_yaml_find(transport, "dipole"), &molecule.dipole);
    pcr_yaml_number(builder, pcr_yaml_find(transport, "polarizability"), &molecule.polarizability);
    pcr_yaml_number(builder, pcr_yaml_find(transport, "rotational-relaxation"),
                    &molecule.relaxation);
    if (builder->n_faults == n_faults)
        pcr_builder_set_molecule(pcr_yaml_at(builder, transport), k, molecule);
}

void pcr_yaml_read_species(pcr_builder *builder, int64_t species, const pcr_yaml *entry,
                           pcr_yaml_units units) {
    const pcr_yaml *thermo = pcr_yaml_find(entry, "thermo"),
                   *transport = pcr_yaml_find(entry, "transport");
    if (!thermo)
        pcr_builder_fault(pcr_yaml_at(builder, entry), "%s has no thermo data",
                          builder->mechanism->names.items[species]);
    if (read_composition(builder, species, entry))
        read_thermo(builder, species, thermo, pcr_yaml_units_in(builder, entry, units));
    if (transport)
        read_transport(builder, species, transport);
}
