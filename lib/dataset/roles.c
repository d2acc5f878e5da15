#include "dataset/roles.h"

#include "core/numbers.h"
#include "core/text.h"
#include "dataset/handle.h"
#include "dataset/naming.h"

pcr_names pcr_mm17_species(void) {
    static const char *const species[] = {"C2H2",   "C2H4",    "C2H5OH", "CH2O", "CH3", "CH3CH2O",
                                          "CH3CHO", "CH3CHOH", "CO",     "CO2",  "H",   "H2",
                                          "H2O",    "H2O2",    "HO2",    "O2",   "OH"};
    return (pcr_names){PCR_COUNT(species), (const char **)species};
}

static const char *const coordinates[] = {"t", "x", "y", "z", "p", "case"};

static bool is_source(const char *name) { return strncmp(name, "S_", 2) == 0; }

static bool is_diffusivity(const char *name) {
    return strcmp(name, "D") == 0 || strncmp(name, "D_", 2) == 0;
}

bool pcr_name_needs_numbers(const char *name) {
    const pcr_names known = {PCR_COUNT(coordinates), (const char **)coordinates};
    return pcr_names_find(known, name) >= 0 /* T as well */ || is_source(name) ||
           is_diffusivity(name) || pcr_is_species_name(name);
}

static bool is_coordinate(const pcrem_dataset *dataset, int64_t column) {
    const char *name = dataset->names.items[column];
    for (int64_t i = 0; i < PCR_COUNT(coordinates); i++)
        if (pcr_lower(name[0]) == coordinates[i][0] &&
            pcr_equal_ignoring_case(name, coordinates[i]))
            return pcr_dataset_find(dataset, coordinates[i]) == column;
    return false;
}

int64_t pcr_find_source(const pcrem_dataset *dataset, const char *name) {
    char source[PCR_MAX_NAME_SIZE + sizeof "S_"];
    pcr_format(source, sizeof source, "S_%s", name);
    return pcr_dataset_find(dataset, source);
}

/* One letter may be an atom, or else enthalpy (H), strain (S) or a count (N). Values far outside
 * [0, 1], in rows spread over the data, show that it is no mass fraction. */
static bool is_too_large_for_an_atom(const pcrem_dataset *dataset, int64_t column) {
    const pcr_range range = pcr_dataset_probe(dataset, column);
    return range.least < -2 || range.greatest > 2;
}

pcr_role pcr_dataset_role(const pcrem_dataset *dataset, int64_t column) {
    const char *name = dataset->names.items[column];
    if (strcmp(name, "T") == 0 || pcr_column_of(dataset, column)->is_species)
        return PCR_ROLE_STATE;
    if (is_source(name))
        return PCR_ROLE_SOURCE;
    if (is_diffusivity(name))
        return PCR_ROLE_DIFFUSIVITY;
    if (is_coordinate(dataset, column))
        return PCR_ROLE_COORDINATE;
    if (pcr_is_field_name(dataset->names, name))
        return PCR_ROLE_OTHER;
    const bool by_name =
        pcr_is_species_name(name) && (name[1] || !is_too_large_for_an_atom(dataset, column));
    return by_name || pcr_find_source(dataset, name) >= 0 ? PCR_ROLE_STATE : PCR_ROLE_OTHER;
}

/* Distinct columns, in the order in which they were named. */
typedef struct {
    int64_t count, *columns;
    bool *has;
} column_list;

static column_list new_list(const pcrem_dataset *dataset, pcr_arena *arena) {
    return (column_list){0, PCR_TAKE(arena, int64_t, dataset->names.count),
                         PCR_TAKE(arena, bool, dataset->names.count)};
}

static pcrem_status add_named(const pcrem_dataset *dataset, const char *name, column_list *list) {
    int64_t column = 0;
    PCR_TRY(pcr_dataset_require(dataset, name, &column));
    if (list->has[column])
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "'%s' is named twice", name);
    list->has[column] = true;
    list->columns[list->count++] = column;
    return PCREM_OK;
}

static pcrem_status add_item(const pcrem_dataset *dataset, const char *item, column_list *list) {
    if (!pcr_equal_ignoring_case(item, "mm17"))
        return add_named(dataset, item, list);
    const pcr_names species = pcr_mm17_species();
    for (int64_t i = 0; i < species.count; i++)
        PCR_TRY(add_named(dataset, species.items[i], list));
    return add_named(dataset, "T", list);
}

static pcrem_status list_named(const pcrem_dataset *dataset, const char *key, const char *text,
                               pcr_arena *arena, column_list *list) {
    *list = new_list(dataset, arena);
    PCR_TRY(pcr_arena_check(arena));
    pcr_names items;
    PCR_TRY(pcr_names_split(arena, text, dataset->names, &items));
    for (int64_t i = 0; i < items.count; i++) {
        const pcrem_status status = add_item(dataset, items.items[i], list);
        if (status != PCREM_OK)
            return PCR_FAIL(status, "option %s: %s", key, pcrem_last_error());
    }
    return PCREM_OK;
}

static pcrem_status list_default_state(const pcrem_dataset *dataset, column_list *state) {
    if (pcr_dataset_find(dataset, "T") < 0)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "%s has no column 'T'; load with the option rename set to, say, "
                        "Temperature=T, or list the state's columns in the option variables",
                        dataset->label);
    for (int64_t column = 0; column < dataset->names.count; column++)
        if (pcr_dataset_role(dataset, column) == PCR_ROLE_STATE)
            state->columns[state->count++] = column;
    if (state->count < 2)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "%s has no column named as a species, such as CH4; load with the option "
                        "rename, or list the state's columns in the option variables",
                        dataset->label);
    return PCREM_OK;
}

pcrem_status pcr_dataset_state(const pcrem_dataset *dataset, const pcrem_options *options,
                               pcr_arena *arena, int64_t *count, int64_t **columns) {
    column_list state, extra, retrieved;
    PCR_TRY(list_named(dataset, "variables", pcr_option_text(options, PCR_OPTION_VARIABLES), arena,
                       &state));
    PCR_TRY(
        list_named(dataset, "extra", pcr_option_text(options, PCR_OPTION_EXTRA), arena, &extra));
    PCR_TRY(list_named(dataset, "retrieve", pcr_option_text(options, PCR_OPTION_RETRIEVE), arena,
                       &retrieved));
    if (state.count == 0)
        PCR_TRY(list_default_state(dataset, &state));
    *count = 0;
    *columns = state.columns;
    for (int64_t i = 0; i < state.count; i++)
        if (!extra.has[state.columns[i]] && !retrieved.has[state.columns[i]])
            state.columns[(*count)++] = state.columns[i];
    if (*count == 0)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "the options extra and retrieve leave no state");
    return PCREM_OK;
}
