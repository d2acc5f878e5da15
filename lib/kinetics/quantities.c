#include "kinetics/quantities.h"

#include <inttypes.h>

static const char *keys[PCR_N_QUANTITIES] = {"rho",
                                             "W",
                                             "cp",
                                             "h",
                                             "Qdot",
                                             "mu",
                                             "lambda",
                                             "D",
                                             "tc",
                                             "S_T",
                                             "sources",
                                             "production",
                                             "heat_capacities",
                                             "enthalpies",
                                             "entropies",
                                             "diffusivities",
                                             "forward",
                                             "reverse",
                                             "progress"};

int64_t pcr_quantity_size(const pcrem_mechanism *mechanism, pcr_quantity quantity) {
    if (quantity < PCR_SOURCES)
        return 1;
    return quantity < PCR_FORWARD ? mechanism->names.count : mechanism->n_reactions;
}

static const char *output_name(const pcrem_mechanism *mechanism, pcr_quantity quantity,
                               int64_t index, pcr_arena *arena) {
    static const char *const prefixes[] = {"S", "production", "cp", "h", "s", "D"};
    if (quantity < PCR_SOURCES)
        return keys[quantity];
    if (quantity < PCR_FORWARD)
        return pcr_arena_print(arena, "%s_%s", prefixes[quantity - PCR_SOURCES],
                               mechanism->names.items[index]);
    return pcr_arena_print(arena, "%s_%" PRId64, keys[quantity], index + 1);
}

static void add(const pcrem_mechanism *mechanism, pcr_quantity quantity, pcr_quantities *all) {
    if (all->has[quantity])
        return;
    all->has[quantity] = true;
    all->items[all->count++] = quantity;
    all->names.count += pcr_quantity_size(mechanism, quantity);
}

pcrem_status pcr_quantities_parse(const pcrem_mechanism *mechanism, const char *list,
                                  pcr_arena *arena, pcr_quantities *quantities) {
    int64_t count, *indices;
    PCR_TRY(pcr_names_resolve(arena, list, (pcr_names){PCR_N_QUANTITIES, keys}, "outputs",
                              PCREM_ERR_ARGUMENT, &count, &indices));
    if (count == 0)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "outputs: the list is empty");
    *quantities = (pcr_quantities){};
    for (int64_t i = 0; i < count; i++) {
        if (indices[i] == PCR_SOURCES)
            add(mechanism, PCR_HEATING, quantities);
        add(mechanism, (pcr_quantity)indices[i], quantities);
    }
    const char **name = quantities->names.items =
        PCR_TAKE(arena, const char *, quantities->names.count);
    for (int64_t i = 0; name && i < quantities->count; i++)
        for (int64_t j = 0; j < pcr_quantity_size(mechanism, quantities->items[i]); j++)
            *name++ = output_name(mechanism, quantities->items[i], j, arena);
    return pcr_arena_check(arena);
}
