#include "reactor/conditions.h"

#include "core/buffer.h"
#include "core/numbers.h"
#include "core/text.h"
#include "kinetics/fill/states.h"

#include <inttypes.h>
#include <math.h>

#define OR_BY_OPTIONS "; or set the options fuel and temperatures, to give the conditions"

typedef struct {
    const pcrem_dataset *dataset;
    const pcrem_mechanism *mechanism;
    pcr_arena *arena;
    pcr_states *states;
    int64_t time, tau; /* columns; the second may be -1 */
    int64_t *inlet;    /* the columns of the species and then of T, or -1 */
    double *values;    /* of a row: the species, T and p */
    pcrem_buffer *cases;
} reader;

static pcrem_status read_value(const reader *self, int64_t column, int64_t row, double *value) {
    *value = 0;
    return column < 0 ? PCREM_OK : pcr_dataset_read(self->dataset, 1, &column, row, 1, value, 1);
}

static pcrem_status list_fractions(const reader *self, pcr_case *found) {
    const int64_t n = self->mechanism->names.count;
    int64_t count = 0;
    double total = 0;
    for (int64_t k = 0; k < n; k++) {
        count += self->values[k] > 0;
        total += pcr_greater(self->values[k], 0);
    }
    if (fabs(total - 1) > 0.01 || found->temperature < 100 || found->residence_time < 0)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "case %" PRId64 " has no valid inlet in the columns " PCR_TAU_COLUMN
                        " and " PCR_INLET_PREFIX "*" OR_BY_OPTIONS,
                        found->number);
    pcr_terms *fractions = &found->fractions;
    fractions->items = PCR_TAKE(self->arena, pcr_term, count);
    PCR_TRY(pcr_arena_check(self->arena));
    for (int64_t k = 0; k < n; k++)
        if (self->values[k] > 0)
            fractions->items[fractions->count++] = (pcr_term){k, self->values[k] / total};
    return PCREM_OK;
}

static pcrem_status add_case(const reader *self, int64_t row, double number) {
    const int64_t n = self->mechanism->names.count;
    if (self->cases->size == PCR_MAX_CASES * (int64_t)sizeof(pcr_case))
        return PCR_FAIL(PCREM_ERR_DATA, "the data has over %d cases", PCR_MAX_CASES);
    pcr_case found = {
        .number = (int64_t)pcr_clamp(number, -1e18, 1e18), .phi = NAN, .first_row = row};
    double time = 0;
    PCR_TRY(read_value(self, self->time, row, &time));
    PCR_TRY(read_value(self, self->tau, row, &found.residence_time));
    PCR_TRY(pcr_states_read(self->states, row, 1, self->values, 1));
    if (pcr_case_is_stirred(&found)) {
        for (int64_t k = 0; k <= n; k++)
            PCR_TRY(read_value(self, self->inlet[k], row, &self->values[k]));
    } else if (time != 0) {
        return PCR_FAIL(PCREM_ERR_DATA,
                        "the rows of case %" PRId64 " must start at t = 0" OR_BY_OPTIONS,
                        found.number);
    }
    found.temperature = self->values[n];
    found.pressure = self->values[n + 1];
    PCR_TRY(list_fractions(self, &found));
    pcr_buffer_append(self->cases, &found, sizeof found);
    return pcr_buffer_check(self->cases);
}

/* A case starts where its number changes or, in files that were joined, where time starts anew. */
static pcrem_status scan(const reader *self, int64_t case_column) {
    enum { CHUNK = 1024 };
    const int64_t n_rows = pcrem_dataset_row_count(self->dataset),
                  columns[] = {case_column, self->time};
    double values[2][CHUNK], number = 0, time = 0;
    for (int64_t first = 0; first < n_rows; first += CHUNK) {
        const int64_t count = pcr_min(CHUNK, n_rows - first);
        PCR_TRY(pcr_dataset_read(self->dataset, 2, columns, first, count, &values[0][0], CHUNK));
        for (int64_t i = 0; i < count; i++) {
            if (first + i == 0 || values[0][i] != number || values[1][i] < time)
                PCR_TRY(add_case(self, first + i, values[0][i]));
            number = values[0][i];
            time = values[1][i];
        }
    }
    return PCREM_OK;
}

static pcrem_status read_cases(reader *self, pcr_cases *cases) {
    const pcr_names species = self->mechanism->names;
    const int64_t case_column = pcr_dataset_find(self->dataset, "case");
    self->time = pcr_dataset_find(self->dataset, "t");
    self->tau = pcr_dataset_find(self->dataset, PCR_TAU_COLUMN);
    if (case_column < 0 || self->time < 0)
        return PCR_FAIL(
            PCREM_ERR_DATA,
            "the data needs the columns t and case, as reactors write them" OR_BY_OPTIONS);
    PCR_TRY(pcr_states_match(self->mechanism, self->dataset, &self->states));
    PCR_TRY(pcr_buffer_create(&self->cases));
    self->values = PCR_TAKE(self->arena, double, species.count + 2);
    self->inlet = PCR_TAKE(self->arena, int64_t, species.count + 1);
    PCR_TRY(pcr_arena_check(self->arena));
    for (int64_t k = 0; k <= species.count; k++) {
        char name[256];
        pcr_format(name, sizeof name, PCR_INLET_PREFIX "%s",
                   k < species.count ? species.items[k] : "T");
        self->inlet[k] = pcr_dataset_find_exact(self->dataset, name);
    }
    PCR_TRY(scan(self, case_column));
    cases->count = self->cases->size / (int64_t)sizeof(pcr_case);
    cases->items = pcr_arena_copy(self->arena, self->cases->data, cases->count, sizeof(pcr_case));
    return pcr_arena_check(self->arena);
}

pcrem_status pcr_conditions_read(const pcrem_dataset *dataset, const pcrem_mechanism *mechanism,
                                 const pcrem_options *options, pcr_arena *arena, pcr_cases *cases) {
    const pcr_option conditions[] = {PCR_OPTION_TEMPERATURES, PCR_OPTION_PRESSURES, PCR_OPTION_PHI,
                                     PCR_OPTION_TAU, PCR_OPTION_OXIDIZER};
    for (int64_t i = 0; i < PCR_COUNT(conditions); i++)
        if (pcr_option_is_set(options, conditions[i]))
            return pcr_cases_sweep(mechanism, options, true,
                                   pcr_option_is_set(options, PCR_OPTION_TAU), arena, cases);
    reader self = {.dataset = dataset, .mechanism = mechanism, .arena = arena};
    const pcrem_status status = read_cases(&self, cases);
    pcr_release(self.states);
    pcr_release(self.cases);
    return status;
}
