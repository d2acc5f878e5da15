/* Looking into a mechanism. */
#include "mechanism/mechanism.h"

#include "core/table.h"

int64_t pcrem_mechanism_species_count(const pcrem_mechanism *mechanism) {
    PCR_NEED_OR(mechanism, -1);
    return mechanism->names.count;
}

const char *pcrem_mechanism_species_name(const pcrem_mechanism *mechanism, int64_t species) {
    PCR_NEED_OR(mechanism, nullptr);
    return pcr_index_ok("species", species, mechanism->names.count)
               ? mechanism->names.items[species]
               : nullptr;
}

int64_t pcrem_mechanism_find_species(const pcrem_mechanism *mechanism, const char *name) {
    PCR_NEED_OR(mechanism, -1);
    PCR_NEED_OR(name, -1);
    return pcr_names_find(mechanism->names, name);
}

pcrem_status pcrem_mechanism_species(const pcrem_mechanism *mechanism, pcrem_table **table) {
    PCR_NEED_OUTPUT(table);
    PCR_NEED(mechanism);
    pcrem_table *made = pcr_table_new("species", "molar_mass");
    for (int64_t e = 0; e < mechanism->elements.count; e++)
        pcr_table_add_column(made, mechanism->elements.items[e], false);
    for (int64_t k = 0; k < mechanism->names.count; k++) {
        pcr_table_add_text(made, mechanism->names.items[k]);
        pcr_table_add_number(made, mechanism->species[k].molar_mass);
        for (int64_t e = 0; e < mechanism->elements.count; e++)
            pcr_table_add_number(made, mechanism->species[k].atoms[e]);
    }
    return pcr_table_finish(made, table);
}

int64_t pcrem_mechanism_reaction_count(const pcrem_mechanism *mechanism) {
    PCR_NEED_OR(mechanism, -1);
    return mechanism->n_reactions;
}

const char *pcrem_mechanism_equation(const pcrem_mechanism *mechanism, int64_t reaction) {
    PCR_NEED_OR(mechanism, nullptr);
    return pcr_index_ok("reaction", reaction, mechanism->n_reactions)
               ? mechanism->reactions[reaction].equation
               : nullptr;
}

PCR_DEFINE_DESTROY(mechanism)
