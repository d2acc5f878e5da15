/* Turning the options keep, keep_share and drop into distinct, uniquely named candidates. */
#include "core/numbers.h"
#include "core/text.h"
#include "pca/damping.h"
#include "pca/scaling.h"
#include "reduction/reduction.h"

#include <inttypes.h>

typedef struct {
    const pcrem_reduction *reduction;
    const pcrem_sensitivity *sensitivity;
    pcr_proposals *proposals;
    pcr_arena scratch;
} proposer;

void pcr_proposals_clear(pcr_proposals *proposals) {
    while (proposals->count > 0) {
        const pcr_proposal *proposal = &proposals->items[--proposals->count];
        pcr_release(proposal->candidate);
        pcr_release(proposal->variables);
        pcr_release(proposal->reactions);
        pcr_release(proposal->ensemble);
        pcr_release(proposal->metrics);
    }
}

static bool retain_the_same(const pcrem_candidate *a, const pcrem_candidate *b) {
    const size_t n_variables = (size_t)a->sensitivity->pca->variables.count;
    return memcmp(a->is_retained, b->is_retained, n_variables * sizeof *a->is_retained) == 0;
}

static pcrem_status enlist(proposer *self, const pcrem_candidate *candidate) {
    pcr_proposals *list = self->proposals;
    int64_t n_namesakes = 0;
    for (int64_t i = 0; i < list->count; i++) {
        if (retain_the_same(list->items[i].candidate, candidate))
            return PCREM_OK;
        n_namesakes += strcmp(list->items[i].candidate->name, candidate->name) == 0;
    }
    if (list->count == PCR_MAX_CANDIDATES)
        return PCR_FAIL(PCREM_ERR_ARGUMENT,
                        "the options keep, keep_share and drop ask for over %d candidates",
                        PCR_MAX_CANDIDATES);
    pcr_proposal *proposal = &list->items[list->count++];
    *proposal = (pcr_proposal){.candidate = pcr_retain(candidate)};
    if (n_namesakes == 0)
        pcr_format(proposal->name, sizeof proposal->name, "%s", candidate->name);
    else
        pcr_format(proposal->name, sizeof proposal->name, "%s-%" PRId64, candidate->name,
                   n_namesakes + 1);
    PCR_TRY(pcrem_candidate_variables(candidate, &proposal->variables));
    const pcrem_topology *topology = self->reduction->topology;
    return topology ? pcrem_topology_classify(topology, candidate, &proposal->reactions) : PCREM_OK;
}

/* Take over a reference, and list the candidate unless its like is there. */
static pcrem_status add(proposer *self, pcrem_candidate *candidate) {
    const pcrem_status status = enlist(self, candidate);
    pcr_release(candidate);
    return status;
}

static pcrem_status add_by_numbers(proposer *self, pcr_option option) {
    const pcrem_options *options = self->reduction->options;
    int64_t count;
    double *values;
    PCR_TRY(pcr_option_numbers(options, option, &self->scratch, &count, &values));
    for (int64_t i = 0; i < count; i++) {
        pcrem_candidate *candidate;
        PCR_TRY(option == PCR_OPTION_KEEP
                    ? pcrem_candidate_by_count(self->sensitivity, (int64_t)values[i], options,
                                               &candidate)
                    : pcrem_candidate_by_share(self->sensitivity, values[i], options, &candidate));
        PCR_TRY(add(self, candidate));
    }
    return PCREM_OK;
}

static pcrem_status add_by_names(proposer *self) {
    const pcrem_options *options = self->reduction->options;
    char *rest = pcr_arena_string(&self->scratch, pcr_option_text(options, PCR_OPTION_DROP));
    PCR_TRY(pcr_arena_check(&self->scratch));
    for (const char *names; (names = strsep(&rest, ";"));) {
        if (!names[strspn(names, " ,")])
            continue;
        pcrem_candidate *candidate;
        PCR_TRY(pcrem_candidate_by_names(self->sensitivity, names, options, &candidate));
        PCR_TRY(add(self, candidate));
    }
    return PCREM_OK;
}

static pcrem_status add_without_last(proposer *self) {
    const pcrem_options *options = self->reduction->options;
    const pcrem_pca *pca = self->reduction->pca;
    pcr_protection *protections = PCR_TAKE(&self->scratch, pcr_protection, pca->variables.count);
    PCR_TRY(pcr_arena_check(&self->scratch));
    PCR_TRY(pcr_find_protections(self->sensitivity, options, protections));
    /* Species that the data lacks, such as a mechanism's argon, go as well and are not counted. */
    int64_t n_droppable = 0, n_species = pcr_reduction_species_count(self->reduction);
    for (int64_t k = 0; k < pca->variables.count; k++) {
        const bool absent = !pcr_pca_varies(pca, k) && fabs(pca->maximum[k]) < PCR_LEAST_RANGE;
        n_droppable += protections[k] == PCR_UNPROTECTED && !absent;
        n_species -= protections[k] == PCR_UNPROTECTED && absent;
    }
    const int64_t most = pcr_min(pcr_min(n_droppable, n_species - 1), 4);
    for (int64_t n_dropped = 1; n_dropped <= most; n_dropped *= 2) {
        pcrem_candidate *candidate;
        PCR_TRY(pcrem_candidate_by_count(self->sensitivity, n_species - n_dropped, options,
                                         &candidate));
        PCR_TRY(add(self, candidate));
    }
    return PCREM_OK;
}

/* A whole mechanism is hardly smaller for the loss of four species. */
static pcrem_status add_defaults(proposer *self) {
    static const double shares[] = {0.999, 0.99, 0.95};
    if (self->reduction->pca->variables.count <= PCR_LARGEST_CHOSEN_STATE)
        return add_without_last(self);
    for (int64_t i = 0; i < PCR_COUNT(shares); i++) {
        pcrem_candidate *candidate;
        PCR_TRY(pcrem_candidate_by_share(self->sensitivity, shares[i], self->reduction->options,
                                         &candidate));
        if (pcr_candidate_species_count(candidate) < pcr_reduction_species_count(self->reduction))
            PCR_TRY(add(self, candidate));
        else
            pcr_release(candidate);
    }
    return self->proposals->count == 0 ? add_without_last(self) : PCREM_OK;
}

static pcrem_status add_all(proposer *self) {
    PCR_TRY(add_by_numbers(self, PCR_OPTION_KEEP));
    PCR_TRY(add_by_numbers(self, PCR_OPTION_KEEP_SHARE));
    PCR_TRY(add_by_names(self));
    return self->proposals->count == 0 ? add_defaults(self) : PCREM_OK;
}

pcrem_status pcr_propose(const pcrem_reduction *reduction, const pcrem_sensitivity *sensitivity,
                         pcr_proposals *proposals) {
    proposer self = {reduction, sensitivity, proposals, {}};
    const pcrem_status status = add_all(&self);
    pcr_arena_free(&self.scratch);
    return status;
}

pcrem_status pcr_count_agreement(pcrem_reduction *reduction) {
    for (int64_t i = 0; i < reduction->proposals.count; i++) {
        pcr_proposal *proposal = &reduction->proposals.items[i];
        for (int64_t run = 0; run < reduction->n_runs; run++) {
            pcrem_candidate *rival;
            PCR_TRY(pcrem_candidate_by_count(reduction->runs[run],
                                             pcr_candidate_species_count(proposal->candidate),
                                             reduction->options, &rival));
            proposal->n_agreeing += retain_the_same(proposal->candidate, rival);
            pcr_release(rival);
        }
    }
    return PCREM_OK;
}
