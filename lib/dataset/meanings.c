#include "dataset/meanings.h"

#include "core/numbers.h"
#include "core/text.h"
#include "dataset/naming.h"
#include "dataset/roles.h"

typedef struct claim {
    pcr_meaning *column;
    const struct claim *next;
} claim;

/* For each name, the columns that have it or may come to, in the file's order. */
typedef struct {
    pcr_names names;
    pcr_name_index index;
    const claim **first;
    claim *unused;
} claim_index;

typedef struct {
    pcrem_dataset *dataset;
    pcr_origin origin;
    const pcrem_options *options;
    int64_t count;
    pcr_meaning *columns;
    claim_index claims; /* made when first needed */
} column_study;

static void set_name(pcr_meaning *column, const char *prefix, const char *name) {
    char *place = column->heading.name;
    const size_t n_before = strlen(prefix);
    const size_t length = strnlen(name, sizeof column->heading.name - 1 - n_before);
    memmove(place + n_before, name, length); /* which may be the present name */
    memcpy(place, prefix, n_before);
    place[n_before + length] = '\0';
}

static void leave_as_given(pcr_meaning *column) {
    column->heading = (pcr_heading){.scale = 1};
    set_name(column, "", column->given);
}

/* Every old name is looked up in the file's, so two may be swapped. */
static pcrem_status apply_rename(const column_study *study, pcr_arena *arena) {
    const pcr_names old = study->dataset->names;
    pcr_names pairs;
    PCR_TRY(
        pcr_names_split(arena, pcr_option_text(study->options, PCR_OPTION_RENAME), old, &pairs));
    for (int64_t i = 0; i < pairs.count; i++) {
        char *from = (char *)pairs.items[i], *sign = strrchr(from, '=');
        if (!sign || sign == from || !sign[1])
            return PCR_FAIL(PCREM_ERR_ARGUMENT, "option rename: '%s' is not old=new", from);
        const char *to = sign + 1 + strspn(sign + 1, " ");
        while (sign > from && sign[-1] == ' ')
            sign--;
        *sign = '\0';
        const int64_t k = pcr_dataset_find(study->dataset, from);
        if (k < 0)
            return PCR_FAIL(PCREM_ERR_DATA,
                            "option rename: %s has no column '%s'; the nearest is '%s'",
                            study->dataset->label, from, pcr_names_nearest(old, from));
        if (study->columns[k].is_renamed)
            return PCR_FAIL(PCREM_ERR_ARGUMENT, "option rename: '%s' is named twice", from);
        study->columns[k] = (pcr_meaning){.given = to, .is_renamed = true};
    }
    return PCREM_OK;
}

/* A new name is taken at its word, but the values are still in the old one's unit. */
static void read_renamed(pcr_meaning *column, const char *old_name) {
    const pcr_heading old = pcr_read_heading(old_name);
    pcr_heading *heading = &column->heading;
    const bool is_same_quantity = heading->quantity == old.quantity;
    if (is_same_quantity && !heading->has_unit) {
        heading->scale = old.scale;
        heading->offset = old.offset;
    }
    if (is_same_quantity && !heading->basis && old.basis == PCR_BASIS_MOLE)
        heading->basis = PCR_BASIS_MOLE;
    if (heading->is_synonym && heading->basis != PCR_BASIS_GAUGE)
        leave_as_given(column);
    else if (heading->quantity == PCR_QUANTITY_PRESSURE && !heading->basis)
        heading->basis = PCR_BASIS_ABSOLUTE;
    heading->is_doubtful = false;
}

static void read_headings(const column_study *study) {
    for (int64_t k = 0; k < study->count; k++) {
        pcr_meaning *column = &study->columns[k];
        column->heading = pcr_read_heading(column->given);
        if (column->is_renamed)
            read_renamed(column, study->dataset->names.items[k]);
        else if (study->origin == PCR_FROM_FOAM || column->is_ignored)
            leave_as_given(column);
    }
}

static bool is_fraction(const pcr_meaning *column) {
    return column->heading.quantity == PCR_QUANTITY_FRACTION;
}

/* Cantera writes T, then the density as D, then the marked fractions. */
static int64_t find_cantera_density(const column_study *study) {
    for (int64_t k = 1; k + 1 < study->count; k++) {
        pcr_meaning *column = &study->columns[k];
        if (strcmp(column[-1].given, "T") != 0 || !column[1].heading.marking ||
            column->is_renamed || !pcr_is_listed("D density", column->given, false))
            continue;
        leave_as_given(column);
        if (pcr_dataset_find(study->dataset, "density") < 0)
            set_name(column, "", "density");
        return k;
    }
    return -1;
}

static bool has_capitals(const char *text) { return strpbrk(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"); }

static void capitalize_formula(char *name) {
    if (has_capitals(name) || (!strpbrk(name, "0123456789") && pcr_molar_mass(name) == 0))
        return;
    for (; *name; name++)
        *name = pcr_upper(*name);
}

/* y_n is a species only beside the likes of y_h2, and h only if its role says so. */
static void settle_fractions(const column_study *study) {
    bool is_in_use[PCR_MAX_MARKINGS] = {false};
    for (int64_t k = 0; k < study->count; k++)
        if (is_fraction(&study->columns[k]) && !study->columns[k].heading.is_doubtful)
            is_in_use[study->columns[k].heading.marking] = true;
    const pcr_basis stated = (pcr_basis)pcr_option_integer(study->options, PCR_OPTION_FRACTIONS);
    for (int64_t k = 0; k < study->count; k++) {
        pcr_meaning *column = &study->columns[k];
        pcr_heading *heading = &column->heading;
        if (!is_fraction(column))
            continue;
        const bool is_bare = !column->is_renamed && strcmp(heading->name, column->given) == 0;
        if (!is_in_use[heading->marking] || (heading->has_unknown_unit && !heading->name[1]) ||
            (is_bare && pcr_dataset_role(study->dataset, k) != PCR_ROLE_STATE)) {
            leave_as_given(column);
            continue;
        }
        if (!column->is_renamed)
            capitalize_formula(heading->name);
        heading->basis = heading->basis ? heading->basis : stated;
        heading->has_unknown_unit |= !heading->basis && heading->scale != 1; /* per cent of what? */
        if (heading->basis == PCR_BASIS_MOLE)
            set_name(column, "X_", heading->name);
    }
}

static bool has_any(const column_study *study, const char *names) {
    for (int64_t k = 0; k < study->count; k++)
        if (pcr_is_listed(names, study->columns[k].given, true))
            return true;
    return false;
}

/* No flame burns below 1000 Pa, so such values are differences, or are in another unit. */
static bool is_too_low(const column_study *study, int64_t k) {
    const pcr_heading *heading = &study->columns[k].heading;
    const pcr_range range = pcr_dataset_probe(study->dataset, k);
    const bool is_trusted = study->origin == PCR_FROM_NPZ && !heading->is_synonym;
    return range.least <= range.greatest &&
           (range.least <= 0 || (!is_trusted && range.greatest * heading->scale < 1000));
}

static pcrem_status settle_pressures(const column_study *study) {
    const bool is_fluent = has_any(study, "cellnumber nodenumber x-coordinate absolute-pressure");
    bool has_absolute = false;
    for (int64_t k = 0; k < study->count; k++) {
        pcr_heading *heading = &study->columns[k].heading;
        if (heading->quantity != PCR_QUANTITY_PRESSURE || heading->has_unknown_unit)
            continue;
        if (!heading->basis && ((is_fluent && heading->is_synonym) || is_too_low(study, k)))
            heading->basis = PCR_BASIS_GAUGE;
        has_absolute |= heading->basis != PCR_BASIS_GAUGE;
    }
    const double ambient = pcr_option_number(study->options, PCR_OPTION_PRESSURE);
    for (int64_t k = 0; k < study->count; k++) {
        pcr_meaning *column = &study->columns[k];
        if (column->heading.basis != PCR_BASIS_GAUGE || column->heading.has_unknown_unit)
            continue;
        if (has_absolute || ambient == 0)
            set_name(column, "", "p_gauge");
        else
            column->heading.offset += ambient;
        if (!has_absolute && ambient == 0)
            PCR_TRY(pcr_dataset_note(
                study->dataset,
                "'%s' is not an absolute pressure in Pa, and is called p_gauge. Set the option "
                "pressure to what it is measured from, or give its unit by rename, as '%s=p [bar]'",
                column->given, column->given));
        else if (!has_absolute)
            PCR_TRY(pcr_dataset_note(study->dataset, "p is the gauge pressure '%s' plus %g Pa",
                                     column->given, ambient));
    }
    return PCREM_OK;
}

/* Databases turn every heading into small letters: T into t, and S_CO2 into s_co2. */
static bool is_all_small(const column_study *study) {
    for (int64_t k = 0; k < study->count; k++)
        if (has_capitals(study->dataset->names.items[k]))
            return false;
    return true;
}

static pcrem_status settle_small_t(const column_study *study) {
    const int64_t k = pcr_dataset_find_exact(study->dataset, "t");
    if (k < 0 || study->columns[k].is_renamed ||
        study->columns[k].heading.quantity != PCR_QUANTITY_TIME)
        return PCREM_OK;
    bool has_species = false;
    for (const pcr_meaning *one = study->columns; one < study->columns + study->count; one++) {
        if (one->heading.quantity == PCR_QUANTITY_TEMPERATURE)
            return PCREM_OK;
        has_species |= is_fraction(one);
    }
    const pcr_range range = pcr_dataset_probe(study->dataset, k);
    if (!has_species || range.least < 200 || range.greatest > 5000 || range.least > range.greatest)
        return PCREM_OK;
    study->columns[k].heading = pcr_read_heading("T");
    return pcr_dataset_note(study->dataset, "'t' is taken for T, since it holds a flame's "
                                            "temperatures and no heading has a capital; if it is "
                                            "the time, set the option rename to t=t");
}

/* What a heading such as s_co2 would say with its first letter a capital; or no quantity. */
static pcr_heading read_small_term(const pcr_meaning *column, char letter) {
    if (column->given[0] != letter || column->given[1] != '_' || column->is_renamed ||
        column->is_ignored || column->heading.quantity != PCR_QUANTITY_NONE)
        return (pcr_heading){};
    char text[PCR_MAX_NAME_SIZE + 1];
    pcr_format(text, sizeof text, "%c%s", pcr_upper(letter), column->given + 1);
    return pcr_read_heading(text);
}

/* s_t and d_h are often a speed and a diameter, so they count only beside the likes of s_o2. */
static void settle_small_terms(const column_study *study, char letter) {
    bool is_in_use = false;
    for (int64_t k = 0; k < study->count && !is_in_use; k++) {
        const pcr_heading term = read_small_term(&study->columns[k], letter);
        is_in_use = strlen(term.name) > 3 &&
                    pcr_read_heading(term.name + 2).quantity == PCR_QUANTITY_FRACTION;
    }
    for (int64_t k = 0; k < study->count && is_in_use; k++) {
        pcr_heading term = read_small_term(&study->columns[k], letter);
        if (term.quantity == PCR_QUANTITY_NONE)
            continue;
        if (strcmp(term.name + 2, "t") == 0)
            term.name[2] = 'T';
        else if (pcr_dataset_find_exact(study->dataset, term.name + 2) < 0)
            capitalize_formula(term.name + 2);
        study->columns[k].heading = term;
    }
}

/* S_temp and S_Y(CO2) follow their variables. */
static void settle_sources(const column_study *study) {
    for (int64_t k = 0; k < study->count; k++) {
        pcr_meaning *column = &study->columns[k];
        const pcr_heading_quantity quantity = column->heading.quantity;
        if ((quantity != PCR_QUANTITY_SOURCE && quantity != PCR_QUANTITY_DIFFUSIVITY) ||
            !column->heading.name[1] || column->is_renamed)
            continue;
        const int64_t of = pcr_dataset_find_exact(study->dataset, column->heading.name + 2);
        if (of >= 0 && !study->columns[of].is_renamed)
            set_name(column, quantity == PCR_QUANTITY_SOURCE ? "S_" : "D_",
                     study->columns[of].heading.name);
    }
}

static bool is_as_given(const pcr_meaning *column) {
    return strcmp(column->heading.name, column->given) == 0;
}

static pcrem_status add_claim(claim_index *claims, pcr_meaning *column, const char *name,
                              pcr_arena *arena) {
    int64_t k = pcr_names_look_up_exact(claims->names, claims->index, name);
    if (k < 0) {
        k = claims->names.count;
        PCR_TRY(pcr_names_add(&claims->names, &claims->index, arena, name));
    }
    claim *made = claims->unused++;
    *made = (claim){column, claims->first[k]};
    claims->first[k] = made;
    return PCREM_OK;
}

/* A column that loses its new name goes back to the given one, so it is entered under both. */
static pcrem_status index_claims(column_study *study, pcr_arena *arena) {
    study->claims.first = PCR_TAKE(arena, const claim *, 2 * study->count);
    study->claims.unused = PCR_TAKE(arena, claim, 2 * study->count);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t k = study->count - 1; k >= 0; k--) {
        pcr_meaning *column = &study->columns[k];
        PCR_TRY(add_claim(&study->claims, column, column->heading.name, arena));
        if (!is_as_given(column))
            PCR_TRY(add_claim(&study->claims, column, column->given, arena));
    }
    return PCREM_OK;
}

/* Another column that claims the same name, by preference one that has it already; or null. */
static pcr_meaning *find_rival(const column_study *study, const pcr_meaning *column) {
    const claim_index *claims = &study->claims;
    const int64_t k = pcr_names_look_up_exact(claims->names, claims->index, column->heading.name);
    pcr_meaning *rival = nullptr;
    for (const claim *at = k < 0 ? nullptr : claims->first[k]; at; at = at->next) {
        pcr_meaning *other = at->column;
        if (other != column && !other->is_ignored && !other->heading.has_unknown_unit &&
            strcmp(other->heading.name, column->heading.name) == 0 &&
            (!rival || is_as_given(other)))
            rival = other;
    }
    return rival;
}

/* A unit that is not known is an error only if it costs the state a column. */
static pcrem_status settle_unknown_unit(const column_study *study, pcr_meaning *column) {
    const pcr_heading_quantity quantity = column->heading.quantity;
    if (quantity != PCR_QUANTITY_TIME && quantity != PCR_QUANTITY_LENGTH &&
        !find_rival(study, column))
        return PCR_FAIL(PCREM_ERR_DATA,
                        "%s: the unit of the column '%s' is not known%s; convert it to SI, or use "
                        "the option ignore or rename",
                        study->dataset->label, column->given,
                        is_fraction(column) ? " to be one of mass or of mole fractions (see the "
                                              "option fractions)"
                                            : "");
    leave_as_given(column);
    return PCREM_OK;
}

/* An exact name wins. Two synonyms stay as they are, but both spellings of a species would then be
 * in the state. */
static pcrem_status settle_rivalry(const column_study *study, pcr_meaning *column) {
    pcr_meaning *rival = find_rival(study, column);
    if (!rival)
        return PCREM_OK;
    const bool by_case = is_as_given(rival) && pcr_equal_ignoring_case(column->given, rival->given);
    if (is_fraction(column) && !by_case)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "%s: the columns '%s' and '%s' both stand for %s; leave one out with the "
                        "option ignore",
                        study->dataset->label, column->given, rival->given, column->heading.name);
    if (!is_as_given(rival))
        PCR_TRY(pcr_dataset_note(study->dataset,
                                 "both '%s' and '%s' could be %s; choose with the option rename",
                                 column->given, rival->given, column->heading.name));
    for (; rival && !is_as_given(rival); rival = find_rival(study, column))
        leave_as_given(rival);
    leave_as_given(column);
    return PCREM_OK;
}

static pcrem_status settle_names(column_study *study, pcr_arena *arena) {
    for (pcr_meaning *column = study->columns; column < study->columns + study->count; column++) {
        if (is_as_given(column) && !column->heading.has_unknown_unit)
            continue;
        if (!study->claims.first)
            PCR_TRY(index_claims(study, arena));
        PCR_TRY(column->heading.has_unknown_unit ? settle_unknown_unit(study, column)
                                                 : settle_rivalry(study, column));
    }
    return PCREM_OK;
}

pcrem_status pcr_find_meanings(pcrem_dataset *dataset, pcr_origin origin,
                               const pcrem_options *options, pcr_arena *arena,
                               pcr_meanings *meanings) {
    const pcr_names names = dataset->names;
    column_study study = {dataset, origin, options, names.count,
                          .columns = PCR_TAKE(arena, pcr_meaning, names.count)};
    PCR_TRY(pcr_arena_check(arena));
    pcr_names ignored;
    PCR_TRY(pcr_names_split(arena, pcr_option_text(options, PCR_OPTION_IGNORE), names, &ignored));
    for (int64_t k = 0; k < names.count; k++)
        study.columns[k] = (pcr_meaning){
            .given = names.items[k], .is_ignored = pcr_names_find(ignored, names.items[k]) >= 0};
    PCR_TRY(apply_rename(&study, arena));
    read_headings(&study);
    settle_fractions(&study);
    *meanings = (pcr_meanings){study.columns, find_cantera_density(&study)};
    PCR_TRY(settle_pressures(&study));
    if (origin != PCR_FROM_FOAM && is_all_small(&study)) {
        PCR_TRY(settle_small_t(&study));
        settle_small_terms(&study, 's');
        settle_small_terms(&study, 'd');
    }
    settle_sources(&study);
    return settle_names(&study, arena);
}
