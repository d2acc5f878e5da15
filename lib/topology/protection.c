/* The variables that no candidate drops. */
#include "core/numbers.h"
#include "core/options.h"
#include "core/text.h"
#include "reactor/mixture.h"
#include "topology/candidate.h"

static bool may_be_fuel(const pcrem_pca *pca, int64_t variable) {
    static const char *others[] = {"T", "O2", "N2", "AR", "HE", "CO2", "H2O", "OH", "O", "H", "NO"};
    const double greatest_mass_fraction = 1.01; /* solvers overshoot a little */
    const pcr_names not_fuels = {PCR_COUNT(others), others};
    return pcr_names_find(not_fuels, pca->variables.items[variable]) < 0 &&
           pca->maximum[variable] > 0 && pca->maximum[variable] < greatest_mass_fraction;
}

/* Of the possible fuels but one, that with the greatest mass fraction anywhere; -1 if none. */
static int64_t most_abundant(const pcrem_pca *pca, int64_t excluded) {
    int64_t found = -1;
    for (int64_t k = 0; k < pca->variables.count; k++)
        if (k != excluded && may_be_fuel(pca, k) &&
            (found < 0 || pca->maximum[k] > pca->maximum[found]))
            found = k;
    return found;
}

static void mark(pcr_protection *protections, int64_t variable, pcr_protection reason) {
    if (variable >= 0 && protections[variable] == PCR_UNPROTECTED)
        protections[variable] = reason;
}

/* CO may be the fuel, as in syngas, or a product that outweighs it, as in a rich premixed flame.
 * Keeping the next most abundant species too is right either way. */
static void mark_likely_fuel(const pcrem_pca *pca, pcr_protection *protections) {
    const int64_t fuel = most_abundant(pca, -1);
    mark(protections, fuel, PCR_PROTECTED_FUEL);
    if (fuel >= 0 && pcr_equal_ignoring_case(pca->variables.items[fuel], "CO"))
        mark(protections, most_abundant(pca, fuel), PCR_PROTECTED_FUEL);
}

static pcrem_status mark_named(pcr_names variables, const pcrem_options *options, pcr_arena *arena,
                               pcr_protection *protections) {
    pcr_terms fuel;
    PCR_TRY(pcr_mixture_read(variables, options, PCR_OPTION_FUEL, arena, &fuel));
    for (int64_t i = 0; i < fuel.count; i++)
        mark(protections, fuel.items[i].species, PCR_PROTECTED_FUEL);
    int64_t count = 0, *named = NULL;
    PCR_TRY(pcr_names_resolve(arena, pcr_option_text(options, PCR_OPTION_PROTECT), variables,
                              "option protect", PCREM_ERR_ARGUMENT, &count, &named));
    for (int64_t i = 0; i < count; i++)
        mark(protections, named[i], PCR_PROTECTED_BY_OPTION);
    return PCREM_OK;
}

pcrem_status pcr_find_protections(const pcrem_pca *pca, const pcrem_options *options,
                                  pcr_protection *protections) {
    const pcr_names variables = pca->variables;
    mark(protections, pcr_names_find_exact(variables, "T"), PCR_PROTECTED_TEMPERATURE);
    mark(protections, pcr_names_find(variables, "O2"), PCR_PROTECTED_OXIDISER);
    if (!pcr_option_is_set(options, PCR_OPTION_FUEL))
        mark_likely_fuel(pca, protections);
    pcr_arena arena = {0};
    const pcrem_status status = mark_named(variables, options, &arena, protections);
    pcr_arena_free(&arena);
    return status;
}
