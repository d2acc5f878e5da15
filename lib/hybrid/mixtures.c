/* What the training cases burn, and under which conditions. */
#include "dataset/dataset.h"
#include "hybrid/training.h"
#include "reactor/conditions.h"

#include <inttypes.h>

enum { MOST_IGNITIONS = 2000 };

/* The fuel or the oxidiser of the first ignition, as its option would give it. */
static pcrem_status describe_stream(const pcr_training *self, bool burns, const char **stream) {
    pcrem_buffer *text = nullptr;
    PCR_TRY(pcr_buffer_create(&text));
    for (int64_t i = 0; i < self->feed.count; i++) {
        const pcr_term term = self->feed.items[i];
        if (pcr_training_burns(self, term.species) == burns)
            pcr_buffer_print(text, "%s%s:%.17g", text->size > 0 ? "," : "",
                             self->detailed->names.items[term.species],
                             term.value / self->detailed->species[term.species].molar_mass);
    }
    *stream = pcr_arena_string(&self->hybrid->object.arena, text->data);
    const pcrem_status status = pcr_buffer_check(text);
    pcr_release(text);
    return status == PCREM_OK ? pcr_arena_check(&self->hybrid->object.arena) : status;
}

static pcrem_status mix_at_phi_1(pcr_training *self, pcrem_options *options, pcr_terms *fractions) {
    PCR_TRY(pcrem_options_set(options, "temperatures", "1000"));
    PCR_TRY(pcrem_options_set(options, "fuel", self->hybrid->fuel));
    PCR_TRY(pcrem_options_set(options, "oxidizer", self->hybrid->oxidizer));
    pcr_cases cases;
    PCR_TRY(pcr_cases_sweep(self->detailed, options, true, false, &self->arena, &cases));
    *fractions = cases.items[0].fractions;
    return PCREM_OK;
}

static double fuel_share(const pcr_training *self, pcr_terms fractions) {
    double share = 0;
    for (int64_t i = 0; i < fractions.count; i++)
        share += pcr_training_burns(self, fractions.items[i].species) * fractions.items[i].value;
    return share;
}

static pcrem_status find_phi(const pcr_training *self, pcr_terms at_phi_1, pcr_case *found) {
    const double fuel = fuel_share(self, found->fractions), usual = fuel_share(self, at_phi_1);
    const double of_fuel = fuel / usual, of_oxidizer = (1 - fuel) / (1 - usual);
    bool is_same = found->fractions.count == at_phi_1.count;
    for (int64_t i = 0; i < at_phi_1.count; i++) {
        const pcr_term term = at_phi_1.items[i];
        const double expected =
            term.value * (pcr_training_burns(self, term.species) ? of_fuel : of_oxidizer);
        is_same &=
            fabs(pcr_terms_find(found->fractions, term.species, 0) - expected) < 1e-3 * expected;
    }
    if (!is_same)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "case %" PRId64 " has another fuel or oxidiser than the first ignition; a "
                        "hybrid model serves one of each",
                        found->number);
    found->phi = of_fuel / of_oxidizer;
    return PCREM_OK;
}

static pcrem_status survey(pcr_training *self, pcr_terms at_phi_1) {
    double (*ranges)[2] = self->hybrid->ranges;
    for (int i = 0; i < PCR_N_CONDITIONS; i++)
        ranges[i][0] = INFINITY;
    for (pcr_case *found = self->cases.items; found < self->cases.items + self->cases.count;
         found++) {
        if (pcr_case_is_stirred(found))
            continue;
        if (++self->n_ignitions > MOST_IGNITIONS)
            return PCR_FAIL(PCREM_ERR_DATA, "the data has over %d ignitions", MOST_IGNITIONS);
        PCR_TRY(find_phi(self, at_phi_1, found));
        for (int i = 0; i < PCR_N_CONDITIONS; i++) {
            ranges[i][0] = pcr_lesser(ranges[i][0], pcr_condition(found, i));
            ranges[i][1] = pcr_greater(ranges[i][1], pcr_condition(found, i));
        }
    }
    return PCREM_OK;
}

pcrem_status pcr_training_read_mixtures(pcr_training *self) {
    if (pcr_dataset_find(self->dataset, "t") < 0 || pcr_dataset_find(self->dataset, "case") < 0)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "the data needs the columns t and case, as reactors write them");
    PCR_TRY(
        pcr_conditions_read(self->dataset, self->detailed, nullptr, &self->arena, &self->cases));
    for (int64_t i = self->cases.count - 1; i >= 0; i--)
        if (!pcr_case_is_stirred(&self->cases.items[i]))
            self->feed = self->cases.items[i].fractions;
    if (self->feed.count == 0)
        return PCR_FAIL(PCREM_ERR_DATA, "the data has no ignitions");
    PCR_TRY(describe_stream(self, true, &self->hybrid->fuel));
    PCR_TRY(describe_stream(self, false, &self->hybrid->oxidizer));

    pcrem_options *options = nullptr;
    PCR_TRY(pcrem_options_create(&options));
    pcr_terms at_phi_1 = {};
    const pcrem_status status = mix_at_phi_1(self, options, &at_phi_1);
    pcr_release(options);
    if (status == PCREM_ERR_ARGUMENT)
        return PCR_FAIL(PCREM_ERR_DATA, "the first ignition does not start from a fuel and oxygen");
    return status == PCREM_OK ? survey(self, at_phi_1) : status;
}
