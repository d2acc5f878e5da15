/* Choosing the species that a candidate retains. */
#include "topology/candidate.h"

#include "core/numbers.h"
#include "core/table.h"
#include "core/text.h"

#include <inttypes.h>

static const struct {
    const char *name, *explanation;
} reasons[] = {
    [PCR_UNPROTECTED] = {"", ""},
    [PCR_PROTECTED_TEMPERATURE] = {"temperature", "the temperature"},
    [PCR_PROTECTED_OXIDISER] = {"oxidiser", "the oxidiser"},
    [PCR_PROTECTED_FUEL] = {"fuel", "the fuel (the option fuel can name another)"},
    [PCR_PROTECTED_BY_OPTION] = {"option", "a species of the option protect"},
};

static int64_t count_variables(const pcrem_candidate *candidate) {
    return candidate->sensitivity->pca->variables.count;
}

int64_t pcr_candidate_species_count(const pcrem_candidate *candidate) {
    int64_t count = 0;
    for (int64_t k = 0; k < count_variables(candidate); k++)
        count +=
            candidate->is_retained[k] && candidate->protections[k] != PCR_PROTECTED_TEMPERATURE;
    return count;
}

static void finalize(void *self) { pcr_release(((pcrem_candidate *)self)->sensitivity); }

/* A candidate that retains the protected variables alone. Even a failure must be finished. */
static pcrem_status start(const pcrem_sensitivity *sensitivity, const pcrem_options *options,
                          pcrem_candidate **candidate) {
    pcrem_candidate *made = *candidate = pcr_object_new(sizeof *made, finalize);
    if (!made)
        return PCR_FAIL_MEMORY();
    made->sensitivity = pcr_retain(sensitivity);
    const int64_t count = count_variables(made);
    made->protections = PCR_TAKE(&made->object.arena, pcr_protection, count);
    made->is_retained = PCR_TAKE(&made->object.arena, bool, count);
    PCR_TRY(pcr_arena_check(&made->object.arena));
    PCR_TRY(pcr_find_protections(sensitivity, options, made->protections));
    for (int64_t k = 0; k < count; k++)
        made->is_retained[k] = made->protections[k] != PCR_UNPROTECTED;
    return PCREM_OK;
}

static pcrem_status finish(pcrem_status status, pcrem_candidate *made,
                           pcrem_candidate **candidate) {
    if (status == PCREM_OK)
        pcr_format(made->name, sizeof made->name, "PCREM-%" PRId64,
                   pcr_candidate_species_count(made));
    return PCR_DELIVER(status, made, candidate);
}

static pcrem_status retain_count(pcrem_candidate *candidate, int64_t n_species) {
    const int64_t n_protected = pcr_candidate_species_count(candidate);
    if (n_species < n_protected)
        return PCR_FAIL(PCREM_ERR_ARGUMENT,
                        "cannot keep only %" PRId64 " species: %" PRId64 " are protected",
                        n_species, n_protected);
    int64_t n_retained = n_protected;
    for (int64_t rank = 0; rank < count_variables(candidate) && n_retained < n_species; rank++) {
        bool *is_retained = &candidate->is_retained[candidate->sensitivity->ranking[rank]];
        n_retained += !*is_retained;
        *is_retained = true;
    }
    if (n_retained < n_species)
        return PCR_FAIL(PCREM_ERR_ARGUMENT,
                        "cannot keep %" PRId64 " species: the state has only %" PRId64, n_species,
                        n_retained);
    return PCREM_OK;
}

static void retain_share(pcrem_candidate *candidate, double share) {
    const double rounding = 1e-12;
    const pcrem_sensitivity *sensitivity = candidate->sensitivity;
    double sum = 0;
    for (int64_t k = 0; k < count_variables(candidate); k++)
        sum += candidate->is_retained[k] ? sensitivity->importance[k] : 0;
    for (int64_t rank = 0; rank < count_variables(candidate) && sum < share - rounding; rank++) {
        const int64_t k = sensitivity->ranking[rank];
        sum += candidate->is_retained[k] ? 0 : sensitivity->importance[k];
        candidate->is_retained[k] = true;
    }
}

static pcrem_status retain_all_but(pcrem_candidate *candidate, const char *list) {
    const pcr_names variables = candidate->sensitivity->pca->variables;
    int64_t n_dropped = 0, *dropped = nullptr;
    PCR_TRY(pcr_names_resolve(&candidate->object.arena, list, variables, "species to drop",
                              PCREM_ERR_ARGUMENT, &n_dropped, &dropped));
    for (int64_t k = 0; k < variables.count; k++)
        candidate->is_retained[k] = true;
    for (int64_t i = 0; i < n_dropped; i++) {
        const pcr_protection protection = candidate->protections[dropped[i]];
        if (protection != PCR_UNPROTECTED)
            return PCR_FAIL(PCREM_ERR_ARGUMENT, "cannot drop '%s': it is protected as %s",
                            variables.items[dropped[i]], reasons[protection].explanation);
        candidate->is_retained[dropped[i]] = false;
    }
    return PCREM_OK;
}

pcrem_status pcrem_candidate_by_count(const pcrem_sensitivity *sensitivity, int64_t n_species,
                                      const pcrem_options *options, pcrem_candidate **candidate) {
    PCR_NEED_OUTPUT(candidate);
    PCR_NEED(sensitivity);
    pcrem_candidate *made = nullptr;
    pcrem_status status = start(sensitivity, options, &made);
    if (status == PCREM_OK)
        status = retain_count(made, n_species);
    return finish(status, made, candidate);
}

pcrem_status pcrem_candidate_by_share(const pcrem_sensitivity *sensitivity, double share,
                                      const pcrem_options *options, pcrem_candidate **candidate) {
    PCR_NEED_OUTPUT(candidate);
    PCR_NEED(sensitivity);
    if (!pcr_is_finite(share) || share <= 0 || share > 1)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "the share %g is not above 0 and at most 1", share);
    pcrem_candidate *made = nullptr;
    const pcrem_status status = start(sensitivity, options, &made);
    if (status == PCREM_OK)
        retain_share(made, share);
    return finish(status, made, candidate);
}

pcrem_status pcrem_candidate_by_names(const pcrem_sensitivity *sensitivity, const char *dropped,
                                      const pcrem_options *options, pcrem_candidate **candidate) {
    PCR_NEED_OUTPUT(candidate);
    PCR_NEED(sensitivity);
    PCR_NEED(dropped);
    pcrem_candidate *made = nullptr;
    pcrem_status status = start(sensitivity, options, &made);
    if (status == PCREM_OK)
        status = retain_all_but(made, dropped);
    return finish(status, made, candidate);
}

const char *pcrem_candidate_name(const pcrem_candidate *candidate) {
    PCR_NEED_OR(candidate, nullptr);
    return candidate->name;
}

pcrem_status pcrem_candidate_variables(const pcrem_candidate *candidate, pcrem_table **table) {
    PCR_NEED_OUTPUT(table);
    PCR_NEED(candidate);
    const pcrem_sensitivity *sensitivity = candidate->sensitivity;
    pcrem_table *made = pcr_table_new("variable status", "importance");
    pcr_table_add_column(made, "protection", true);
    for (int64_t rank = 0; rank < count_variables(candidate); rank++) {
        const int64_t k = sensitivity->ranking[rank];
        pcr_table_add_text(made, sensitivity->pca->variables.items[k]);
        pcr_table_add_text(made, candidate->is_retained[k] ? "retained" : "retrieved");
        pcr_table_add_number(made, sensitivity->importance[k]);
        pcr_table_add_text(made, reasons[candidate->protections[k]].name);
    }
    return pcr_table_finish(made, table);
}

PCR_DEFINE_DESTROY(candidate)
