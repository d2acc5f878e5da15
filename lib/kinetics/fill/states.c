#include "kinetics/fill/states.h"

#include "core/numbers.h"
#include "dataset/handle.h"
#include "dataset/roles.h"

#include <math.h>

/* Solvers let the sum of the mass fractions drift. But if a species that reacts has no column, a
 * shortfall may be that species, and radicals weigh little. */
constexpr double DRIFT = 1e-2;
constexpr double ROUNDING = 1e-4;
/* A column with no more than this is as good as absent. */
constexpr double NEGLIGIBLE_FRACTION = 1e-15;
/* One torr: above a gauge's readings and one atmosphere in kPa, and below any burner's pressure. */
constexpr double LEAST_PRESSURE = 133.0;
constexpr double LEAST_TEMPERATURE = 50.0;
constexpr double GREATEST_TEMPERATURE = 1e5;

static void finalize(void *object) {
    pcr_states *self = object;
    pcr_release(self->mechanism);
    pcr_release(self->dataset);
}

/* A name in another case, or after Cantera's Y_, serves only if no species owns it exactly. */
static int64_t find_species_column(const pcr_states *self, const char *name) {
    char prefixed[300] = "Y_";
    strncat(prefixed, name, sizeof prefixed - 3);
    int64_t column = pcr_dataset_find(self->dataset, name);
    if (column < 0)
        column = pcr_dataset_find(self->dataset, prefixed);
    if (column < 0 || column == self->columns[self->n_species])
        return -1;
    const char *found = pcr_dataset_names(self->dataset).items[column];
    const pcr_role role = pcr_dataset_role(self->dataset, column);
    if (strcmp(found, name) == 0 || strcmp(found, prefixed) == 0)
        return role == PCR_ROLE_COORDINATE ? -1 : column;
    const bool is_free = pcr_names_find_exact(self->mechanism->names, found) < 0;
    return is_free && role == PCR_ROLE_STATE ? column : -1;
}

static pcrem_status holds_anything(const pcrem_dataset *dataset, int64_t column, bool *holds) {
    const int64_t n_rows = pcrem_dataset_row_count(dataset);
    double values[PCR_CHUNK_ROWS];
    *holds = false;
    for (int64_t first = 0; first < n_rows && !*holds; first += PCR_CHUNK_ROWS) {
        const int64_t count = pcr_min(PCR_CHUNK_ROWS, n_rows - first);
        PCR_TRY(pcr_dataset_read(dataset, 1, &column, first, count, values, 0));
        for (int64_t i = 0; i < count; i++)
            *holds |= fabs(values[i]) > NEGLIGIBLE_FRACTION;
    }
    return PCREM_OK;
}

static pcrem_status refuse_foreign_species(const pcr_states *self, const bool *is_taken) {
    const pcr_names names = pcr_dataset_names(self->dataset);
    pcr_listing foreign = {};
    for (int64_t column = 0; column < names.count; column++) {
        bool holds = false;
        if (!is_taken[column] && pcr_dataset_role(self->dataset, column) == PCR_ROLE_STATE)
            PCR_TRY(holds_anything(self->dataset, column, &holds));
        if (holds)
            pcr_listing_add(&foreign, names.items[column]);
    }
    if (foreign.count == 0)
        return PCREM_OK;
    return PCR_FAIL(PCREM_ERR_DATA,
                    "%s has species that %s lacks: %s. Use the mechanism that made the data or, if "
                    "only the names differ, load with the option rename",
                    self->dataset->label, self->mechanism->path, foreign.text);
}

static bool changes_an_absent_species(const pcr_states *self, pcr_terms side, pcr_terms other) {
    for (int64_t i = 0; i < side.count; i++) {
        const pcr_term term = side.items[i];
        if (self->columns[term.species] < 0 && pcr_terms_find(other, term.species, 0) != term.value)
            return true;
    }
    return false;
}

static bool lacks_a_reacting_species(const pcr_states *self) {
    for (int64_t r = 0; r < self->mechanism->n_reactions; r++) {
        const pcr_reaction *reaction = &self->mechanism->reactions[r];
        if (changes_an_absent_species(self, reaction->reactants, reaction->products) ||
            changes_an_absent_species(self, reaction->products, reaction->reactants))
            return true;
    }
    return false;
}

static pcrem_status find_columns(pcr_states *self, pcr_arena *scratch) {
    const int64_t n = self->n_species;
    self->columns = PCR_TAKE(&self->object.arena, int64_t, n + 2);
    bool *is_taken = PCR_TAKE(scratch, bool, pcr_dataset_names(self->dataset).count);
    PCR_TRY(pcr_arena_check(&self->object.arena));
    PCR_TRY(pcr_arena_check(scratch));

    PCR_TRY(pcr_dataset_require(self->dataset, "T", &self->columns[n]));
    is_taken[self->columns[n]] = true;
    self->columns[n + 1] = pcr_dataset_find(self->dataset, "p");
    if (self->columns[n + 1] < 0)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "%s has no column 'p', and a mechanism needs the pressure; load with the "
                        "option pressure set to its value in Pa, or with rename set to OTHER=p",
                        self->dataset->label);
    for (int64_t k = 0; k < n; k++) {
        const char *name = self->mechanism->names.items[k];
        const int64_t column = self->columns[k] = find_species_column(self, name);
        if (column >= 0 && is_taken[column])
            return PCR_FAIL(PCREM_ERR_DATA,
                            "%s: column '%s' could be %s or another species of %s; load with the "
                            "option rename to say which",
                            self->dataset->label, pcr_dataset_names(self->dataset).items[column],
                            name, self->mechanism->path);
        if (column >= 0)
            is_taken[column] = true;
    }
    self->lacks_reacting_species = lacks_a_reacting_species(self);
    return refuse_foreign_species(self, is_taken);
}

static pcrem_status try_first_rows(const pcr_states *self, pcr_arena *scratch) {
    const int64_t count = pcr_min(64, pcrem_dataset_row_count(self->dataset));
    double *values = PCR_TAKE(scratch, double, (self->n_species + 2) * count);
    PCR_TRY(pcr_arena_check(scratch));
    return pcr_states_read(self, 0, count, values, count);
}

pcrem_status pcr_states_match(const pcrem_mechanism *mechanism, const pcrem_dataset *dataset,
                              pcr_states **states) {
    PCR_NEED_OUTPUT(states);
    pcr_states *self = pcr_object_new(sizeof *self, finalize);
    if (!self)
        return PCR_FAIL_MEMORY();
    self->mechanism = pcr_retain(mechanism);
    self->dataset = pcr_retain(dataset);
    self->n_species = mechanism->names.count;
    pcr_arena scratch = {};
    pcrem_status status = find_columns(self, &scratch);
    if (status == PCREM_OK)
        status = try_first_rows(self, &scratch);
    pcr_arena_free(&scratch);
    return PCR_DELIVER(status, self, states);
}

pcr_listing pcr_states_absent(const pcr_states *states) {
    pcr_listing absent = {};
    for (int64_t k = 0; k < states->n_species; k++)
        if (states->columns[k] < 0)
            pcr_listing_add(&absent, states->mechanism->names.items[k]);
    return absent;
}

static pcrem_status refuse_total(const pcr_states *self, double total) {
    const pcr_listing absent = pcr_states_absent(self);
    if (total > 1)
        return PCR_FAIL(PCREM_ERR_DATA, "the species sum to %.6g, so they are not mass fractions",
                        total);
    return PCR_FAIL(PCREM_ERR_DATA,
                    "part of the mass is missing: the mass fractions sum to %.6g, and a mechanism "
                    "needs the full composition%s%s",
                    total, absent.count ? "; there is no column for " : "", absent.text);
}

static pcrem_status check_row(const pcr_states *self, double total, double temperature,
                              double pressure) {
    if (temperature < LEAST_TEMPERATURE || temperature > GREATEST_TEMPERATURE)
        return PCR_FAIL(PCREM_ERR_DATA, "T is %g, which is no temperature of a gas in K",
                        temperature);
    if (pressure < LEAST_PRESSURE)
        return PCR_FAIL(
            PCREM_ERR_DATA,
            "p is %g, so it is a gauge pressure or not in Pa; for a gauge pressure, load "
            "with the option pressure set to its reference in Pa",
            pressure);
    const double shortfall = self->lacks_reacting_species ? ROUNDING : DRIFT;
    return total >= 1 - shortfall && total <= 1 + DRIFT ? PCREM_OK : refuse_total(self, total);
}

pcrem_status pcr_states_check(const pcr_states *states, const pcr_chunk *rows, const double *values,
                              int64_t stride) {
    const int64_t n = states->n_species;
    double totals[PCR_CHUNK_ROWS];
    memset(totals, 0, (size_t)rows->count * sizeof *totals);
    for (int64_t k = 0; k < n; k++)
        for (int64_t i = 0; i < rows->count; i++)
            totals[i] += values[k * stride + i];
    const double *temperatures = values + n * stride, *pressures = temperatures + stride;
    for (int64_t i = 0; i < rows->count; i++)
        if (check_row(states, totals[i], temperatures[i], pressures[i]) != PCREM_OK)
            return PCR_FAIL(PCREM_ERR_DATA, "%s, row %" PRId64 " (counting from 0): %s",
                            states->dataset->label, pcr_chunk_row(rows, i), pcrem_last_error());
    return PCREM_OK;
}

pcrem_status pcr_states_read(const pcr_states *states, int64_t first, int64_t n_rows,
                             double *values, int64_t stride) {
    const int64_t *columns = states->columns, n_quantities = states->n_species + 2;
    for (int64_t k = 0; k < n_quantities; k++) {
        if (columns[k] >= 0)
            PCR_TRY(pcr_dataset_read(states->dataset, 1, &columns[k], first, n_rows,
                                     values + k * stride, 0));
        else
            memset(values + k * stride, 0, (size_t)n_rows * sizeof *values);
    }
    int64_t list[PCR_CHUNK_ROWS];
    for (int64_t done = 0; done < n_rows; done += PCR_CHUNK_ROWS) {
        const pcr_chunk rows = pcr_dataset_chunk(states->dataset, first + done,
                                                 pcr_min(PCR_CHUNK_ROWS, n_rows - done), list);
        PCR_TRY(pcr_states_check(states, &rows, values + done, stride));
    }
    return PCREM_OK;
}
