#include "closure/folding.h"

#include "closure/simplex.h"
#include "core/numbers.h"
#include "core/options.h"
#include "core/text.h"
#include "dataset/roles.h"
#include "pcrem/kinetics.h"

#include <inttypes.h>

enum { MOST_ROWS_TO_COMPARE = 4000, ROW_OF_1500_K = 1500 / PCR_ENTHALPY_STEP };

/* A fold that is off by this enthalpy is as bad as one that swamps its carriers. */
constexpr double enthalpy_scale = 2e7; /* J/kg */
constexpr double trace = 1e-4;         /* in mass fraction */
constexpr double most_distortion = 100;

/* Arrays are in the mechanism's order. */
typedef struct {
    const pcrem_mechanism *mechanism;
    const pcr_state_pool *pool;
    int64_t n_species, n_elements;
    pcr_species_role *roles;
    double *peaks, *enthalpies;
    int64_t *places, n_retained;
    pcr_program program;
    double *solution;
} chooser;

static pcrem_status set_roles(chooser *self, pcr_names names, const char *key,
                              pcr_species_role role) {
    for (int64_t i = 0; i < names.count; i++) {
        const int64_t k = pcr_names_find(self->mechanism->names, names.items[i]);
        if (k >= 0)
            self->roles[k] = role;
        else if (strcmp(names.items[i], "T") != 0)
            return PCR_FAIL(PCREM_ERR_ARGUMENT, "%s: %s has no species '%s'; did you mean '%s'?",
                            key, self->mechanism->path, names.items[i],
                            pcr_names_nearest(self->mechanism->names, names.items[i]));
    }
    return PCREM_OK;
}

static pcrem_status read_roles(chooser *self, const pcrem_options *options, pcr_arena *scratch) {
    pcr_names names;
    PCR_TRY(pcr_names_split(scratch, pcr_option_text(options, PCR_OPTION_VARIABLES),
                            self->mechanism->names, &names));
    if (names.count == 0)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "option variables must name the species to retain");
    for (int64_t i = 0; i < names.count; i++) {
        const bool is_set = pcr_equal_ignoring_case(names.items[i], "mm17");
        PCR_TRY(set_roles(self, is_set ? pcr_mm17_species() : (pcr_names){1, names.items + i},
                          "option variables", PCR_RETAINED));
    }
    PCR_TRY(pcr_names_split(scratch, pcr_option_text(options, PCR_OPTION_DROP),
                            self->mechanism->names, &names));
    PCR_TRY(set_roles(self, names, "option drop", PCR_RETRIEVED));
    for (int64_t k = 0; k < self->n_species; k++)
        if (self->roles[k] == PCR_RETRIEVED &&
            self->peaks[k] > pcr_option_number(options, PCR_OPTION_FOLD_LIMIT))
            self->roles[k] = PCR_ADDED;
    return PCREM_OK;
}

static pcrem_status copy_roles(chooser *self, const pcrem_closure *earlier) {
    for (int64_t k = 0; k < earlier->n_retained; k++)
        PCR_TRY(set_roles(self, (pcr_names){1, earlier->names.items + k}, "the earlier closure",
                          (pcr_species_role)earlier->roles[k]));
    return PCREM_OK;
}

static void find_peaks(chooser *self) {
    const pcr_state_pool *pool = self->pool;
    const pcr_state_rows all[] = {pool->reacting, pool->held_out, pool->any};
    for (int64_t part = 0; part < PCR_COUNT(all); part++)
        for (int64_t i = 0; i < all[part].count; i++)
            for (int64_t k = 0; k < self->n_species; k++)
                self->peaks[k] = pcr_greater(self->peaks[k], pcr_state_row(pool, all[part], i)[k]);
}

static pcrem_status tabulate_enthalpies(chooser *self) {
    double temperatures[PCR_ENTHALPY_ROWS];
    for (int64_t i = 0; i < PCR_ENTHALPY_ROWS; i++)
        temperatures[i] = (double)(pcr_max(i, 1) * PCR_ENTHALPY_STEP);
    pcrem_kinetics *kinetics;
    PCR_TRY(pcrem_kinetics_create(self->mechanism, "enthalpies", &kinetics));
    const double pressure = PCR_ATMOSPHERE, fraction = 1;
    const pcrem_status status = pcrem_kinetics_evaluate(kinetics, PCR_ENTHALPY_ROWS, PCREM_FLOAT64,
                                                        temperatures, 1, &pressure, 0, &fraction, 0,
                                                        0, self->enthalpies, self->n_species, 1);
    pcr_release(kinetics);
    double *at_zero = self->enthalpies; /* below what the kinetics takes, so extrapolated */
    for (int64_t k = 0; k < self->n_species; k++)
        at_zero[k] = 2 * at_zero[self->n_species + k] - at_zero[2 * self->n_species + k];
    return status;
}

static void put_retained_first(chooser *self) {
    self->n_retained = 0;
    for (int64_t k = 0; k < self->n_species; k++)
        if (self->roles[k] <= PCR_ADDED)
            self->places[self->n_retained++] = k;
    for (int64_t k = 0, next = self->n_retained; k < self->n_species; k++)
        if (self->roles[k] > PCR_ADDED)
            self->places[next++] = k;
}

/* Where a species is found, its mass over the carrier's, up to a limit. Radicals are thus poor
 * carriers even of a small share, and so is a species that lives in another part of the flame. */
static double distortion(const chooser *self, int64_t species, int64_t carrier) {
    const pcr_state_rows rows = self->pool->reacting;
    double weighed = 0, total = 0;
    for (int64_t i = 0; i < rows.count; i += pcr_divide_up(rows.count, MOST_ROWS_TO_COMPARE)) {
        const double *row = pcr_state_row(self->pool, rows, i), amount = row[species] + 1e-30;
        weighed += amount * amount / (amount / most_distortion + row[carrier]);
        total += amount;
    }
    return weighed / total;
}

/* Find the carriers' shares, in self->solution. Those of a trace may be negative, at a price:
 * C2H is C2H2 less hydrogen. The last two columns take up an excess or a lack of enthalpy. */
static bool fold_species(chooser *self, int64_t species) {
    pcr_program program = self->program;
    const int64_t n = self->n_retained, width = program.n_columns = 2 * n + 2;
    const double *enthalpies = self->enthalpies + ROW_OF_1500_K * self->n_species;
    double *heat_row = program.matrix + self->n_elements * width;
    memset(program.matrix, 0, (size_t)(program.n_rows * width) * sizeof(double));
    for (int64_t k = 0; k < n; k++) {
        for (int64_t e = 0; e < self->n_elements; e++)
            program.matrix[e * width + k] = pcr_element_share(self->mechanism, self->places[k], e);
        heat_row[k] = enthalpies[self->places[k]] / enthalpy_scale;
        program.costs[k] = distortion(self, species, self->places[k]);
        if (self->peaks[species] > trace)
            continue;
        for (int64_t row = 0; row < program.n_rows; row++)
            program.matrix[row * width + n + k] = -program.matrix[row * width + k];
        program.costs[n + k] = 10 + 100 * program.costs[k];
    }
    heat_row[2 * n] = program.costs[2 * n] = program.costs[2 * n + 1] = 1;
    heat_row[2 * n + 1] = -1;
    for (int64_t e = 0; e < self->n_elements; e++)
        program.wanted[e] = pcr_element_share(self->mechanism, species, e);
    program.wanted[self->n_elements] = enthalpies[species] / enthalpy_scale;
    const bool solved = pcr_program_solve(&program, self->solution);
    for (int64_t k = 0; k < n; k++)
        self->solution[k] -= self->solution[n + k];
    return solved;
}

/* Retain the most abundant species that cannot be folded, until there is none. */
static void add_what_cannot_fold(chooser *self) {
    for (int64_t worst = 0; worst >= 0;) {
        put_retained_first(self);
        worst = -1;
        for (int64_t j = self->n_retained; j < self->n_species; j++) {
            const int64_t k = self->places[j];
            if (self->peaks[k] > (worst < 0 ? 0 : self->peaks[worst]) && !fold_species(self, k))
                worst = k;
        }
        if (worst >= 0)
            self->roles[worst] = PCR_ADDED;
    }
}

static pcrem_status copy_elements(const chooser *self, pcrem_closure *closure) {
    int64_t used[PCR_MAX_CLOSURE_ELEMENTS];
    for (int64_t e = 0; e < self->n_elements; e++) {
        bool found = false;
        for (int64_t k = 0; k < self->n_retained; k++)
            found = found || pcr_element_share(self->mechanism, self->places[k], e) != 0;
        if (found && closure->n_elements == PCR_MAX_CLOSURE_ELEMENTS)
            return PCR_FAIL(PCREM_ERR_DATA, "a closure's species may hold at most %d elements",
                            PCR_MAX_CLOSURE_ELEMENTS);
        if (found)
            used[closure->n_elements++] = e;
    }
    for (int64_t k = 0; k < self->n_retained; k++)
        for (int64_t e = 0; e < closure->n_elements; e++)
            closure->element_shares[k * closure->n_elements + e] =
                pcr_element_share(self->mechanism, self->places[k], used[e]);
    return PCREM_OK;
}

static pcrem_status fill_closure(chooser *self, pcrem_closure *closure) {
    pcr_arena *arena = &closure->object.arena;
    const int64_t n = closure->n_retained = self->n_retained, n_species = self->n_species;
    if (n > PCR_MAX_RETAINED)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "a closure retains at most %d species, not %" PRId64,
                        PCR_MAX_RETAINED, n);
    closure->names = (pcr_names){n_species, PCR_TAKE(arena, const char *, n_species)};
    closure->roles = PCR_TAKE(arena, int64_t, n_species);
    closure->peaks = PCR_TAKE(arena, double, n_species);
    closure->element_shares = PCR_TAKE(arena, double, n * self->n_elements);
    closure->fold = PCR_TAKE(arena, double, (n_species - n) * n);
    closure->enthalpies = PCR_TAKE(arena, double, PCR_ENTHALPY_ROWS *n);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t k = 0; k < n_species; k++) {
        const int64_t place = self->places[k];
        closure->names.items[k] = pcr_arena_string(arena, self->mechanism->names.items[place]);
        closure->roles[k] = self->roles[place];
        closure->peaks[k] = self->peaks[place];
        for (int64_t i = 0; k < n && i < PCR_ENTHALPY_ROWS; i++)
            closure->enthalpies[i * n + k] = self->enthalpies[i * n_species + place];
        if (k >= n && fold_species(self, place))
            memcpy(closure->fold + (k - n) * n, self->solution, (size_t)n * sizeof(double));
        else if (k >= n)
            closure->roles[k] = PCR_ABSENT_SPECIES;
    }
    PCR_TRY(pcr_arena_check(arena));
    return copy_elements(self, closure);
}

pcrem_status pcr_folding_choose(const pcrem_mechanism *mechanism, const pcr_state_pool *pool,
                                const pcrem_options *options, const pcrem_closure *earlier,
                                pcr_arena *scratch, pcrem_closure *closure, int64_t *places) {
    const int64_t n_species = mechanism->names.count, n_elements = mechanism->elements.count;
    chooser self = {.mechanism = mechanism,
                    .pool = pool,
                    .n_species = n_species,
                    .n_elements = n_elements,
                    .roles = PCR_TAKE(scratch, pcr_species_role, n_species),
                    .peaks = PCR_TAKE(scratch, double, n_species),
                    .enthalpies = PCR_TAKE(scratch, double, PCR_ENTHALPY_ROWS *n_species),
                    .program = pcr_program_new(scratch, n_elements + 1, 2 * n_species + 2),
                    .solution = PCR_TAKE(scratch, double, 2 * n_species + 2)};
    self.places = places;
    PCR_TRY(pcr_arena_check(scratch));
    for (int64_t k = 0; k < n_species; k++)
        self.roles[k] = PCR_RETRIEVED;
    find_peaks(&self);
    PCR_TRY(earlier ? copy_roles(&self, earlier) : read_roles(&self, options, scratch));
    PCR_TRY(tabulate_enthalpies(&self));
    add_what_cannot_fold(&self);
    return fill_closure(&self, closure);
}
