/* The variables that no candidate drops. */
#include "core/options.h"
#include "reactor/mixture.h"
#include "topology/candidate.h"

static void mark(pcr_protection *protections, int64_t variable, pcr_protection reason) {
    if (variable >= 0 && protections[variable] == PCR_UNPROTECTED)
        protections[variable] = reason;
}

static pcrem_status mark_named(pcr_names variables, const pcrem_options *options, pcr_arena *arena,
                               pcr_protection *protections) {
    pcr_terms fuel;
    PCR_TRY(pcr_mixture_read(variables, options, PCR_OPTION_FUEL, arena, &fuel));
    for (int64_t i = 0; i < fuel.count; i++)
        mark(protections, fuel.items[i].species, PCR_PROTECTED_FUEL);
    int64_t count = 0, *named = nullptr;
    PCR_TRY(pcr_names_resolve(arena, pcr_option_text(options, PCR_OPTION_PROTECT), variables,
                              "option protect", PCREM_ERR_ARGUMENT, &count, &named));
    for (int64_t i = 0; i < count; i++)
        mark(protections, named[i], PCR_PROTECTED_BY_OPTION);
    return PCREM_OK;
}

pcrem_status pcr_find_protections(const pcrem_sensitivity *sensitivity,
                                  const pcrem_options *options, pcr_protection *protections) {
    const pcr_names variables = sensitivity->pca->variables;
    mark(protections, pcr_names_find_exact(variables, "T"), PCR_PROTECTED_TEMPERATURE);
    mark(protections, pcr_names_find(variables, "O2"), PCR_PROTECTED_OXIDISER);
    if (!pcr_option_is_set(options, PCR_OPTION_FUEL))
        for (int64_t i = 0; i < sensitivity->fuel.count; i++)
            mark(protections, sensitivity->fuel.items[i], PCR_PROTECTED_FUEL);
    pcr_arena arena = {};
    const pcrem_status status = mark_named(variables, options, &arena, protections);
    pcr_arena_free(&arena);
    return status;
}
