/* Deciding where each column's values come from at each time, and what the column is called. */
#include "dataset/foam_case.h"

#include "core/listing.h"
#include "core/numbers.h"
#include "core/text.h"
#include "dataset/foam_values.h"
#include "dataset/handle.h"
#include "dataset/naming.h"

bool pcr_path_is_foam_case(const char *path) {
    return pcr_foam_is_marker(path) || pcr_foam_is_case(path);
}

static pcrem_status new_slot(pcr_foam_values *values, pcr_foam_origin origin, pcr_foam_place place,
                             const char *name, int n_components, pcr_foam_slot **slot) {
    *slot = PCR_TAKE(&values->derivation.object.arena, pcr_foam_slot, 1);
    if (!*slot)
        return PCR_FAIL_MEMORY();
    **slot = (pcr_foam_slot){.origin = origin,
                             .place = place,
                             .name = name,
                             .n_components = n_components,
                             .lock = PTHREAD_MUTEX_INITIALIZER};
    return PCREM_OK;
}

static void add_column(pcr_foam_values *values, const char *name, int64_t slot, int component) {
    pcr_names *names = &values->derivation.outputs;
    values->columns[names->count] = (pcr_foam_column){slot, component};
    names->items[names->count++] = pcr_arena_string(&values->derivation.object.arena, name);
}

static bool is_same_mesh(pcr_foam_mesh a, pcr_foam_mesh b) {
    return a.cells == b.cells && a.points.layout == b.points.layout &&
           a.points.instance == b.points.instance;
}

static pcrem_status add_coordinates(pcr_foam_values *values) {
    const pcr_foam_times times = values->survey->times;
    for (int64_t i = 0; i < times.count; i++) {
        const pcr_foam_place place = times.items[i].place;
        pcr_foam_slot **slots = pcr_foam_slots_at(values, i);
        PCR_TRY(new_slot(values, PCR_FOAM_FROM_FILE, place, "", 1, &slots[PCR_FOAM_TIME_SLOT]));
        slots[PCR_FOAM_TIME_SLOT]->pieces[0] = pcr_piece_constant(place.time);
        slots[PCR_FOAM_TIME_SLOT]->is_ready = true;
        if (i > 0 && is_same_mesh(times.items[i].mesh, times.items[i - 1].mesh))
            slots[PCR_FOAM_CENTRE_SLOT] = pcr_foam_slots_at(values, i - 1)[PCR_FOAM_CENTRE_SLOT];
        else
            PCR_TRY(
                new_slot(values, PCR_FOAM_FROM_MESH, place, "", 3, &slots[PCR_FOAM_CENTRE_SLOT]));
    }
    add_column(values, "t", PCR_FOAM_TIME_SLOT, 0);
    for (int k = 0; k < 3; k++)
        add_column(values, (const char[]){(char)('x' + k), '\0'}, PCR_FOAM_CENTRE_SLOT, k);
    return PCREM_OK;
}

/* Things that share one note. */
typedef struct {
    pcr_listing names;
    const char *time; /* of the first */
} remark;

static void add_to(remark *list, const char *name, const pcr_foam_time *time) {
    if (list->names.count == 0)
        list->time = time->place.instance;
    pcr_listing_add(&list->names, name);
}

typedef struct {
    pcr_foam_values *values;
    pcr_foam_slot **defaults; /* by time; null until needed */
    remark partial, defaulted, balanced, renamed;
} assembly;

static pcrem_status stand_in(assembly *self, int64_t i, const pcr_foam_variable *variable,
                             pcr_foam_slot **slot) {
    const pcr_foam_survey *survey = self->values->survey;
    const pcr_foam_time *time = &survey->times.items[i];
    const bool is_species = variable->kind == PCR_FOAM_SPECIES;
    if (is_species && strcmp(variable->name, survey->declared.inert) == 0)
        return new_slot(self->values, PCR_FOAM_FROM_BALANCE, time->place, "", 1, slot);
    pcr_foam_place place;
    if (is_species && !self->defaults[i] && pcr_foam_find_default(survey, time, &place)) {
        PCR_TRY(
            new_slot(self->values, PCR_FOAM_FROM_FILE, place, "Ydefault", 1, &self->defaults[i]));
        PCR_TRY(pcr_foam_slot_check(self->values, time, self->defaults[i]));
    }
    if (is_species && self->defaults[i]) {
        *slot = self->defaults[i];
        return PCREM_OK;
    }
    return PCR_FAIL(PCREM_ERR_DATA,
                    "%s: time %s has no file %s%s; the option times can leave that time out",
                    survey->notes->label, time->place.instance, variable->name,
                    is_species ? ", and there is no Ydefault" : "");
}

static pcrem_status fill_slots(assembly *self, const pcr_foam_variable *variable, int64_t index) {
    const pcr_foam_times times = self->values->survey->times;
    for (int64_t i = 0; i < times.count; i++) {
        const pcr_foam_time *time = &times.items[i];
        pcr_foam_slot **slot = &pcr_foam_slots_at(self->values, i)[index];
        if (pcr_foam_find_file(time->files, variable->name) < 0) {
            PCR_TRY(stand_in(self, i, variable, slot));
            continue;
        }
        PCR_TRY(new_slot(self->values, PCR_FOAM_FROM_FILE, time->place, variable->name,
                         variable->n_components, slot));
        PCR_TRY(pcr_foam_slot_check(self->values, time, *slot));
    }
    return PCREM_OK;
}

/* A wall distance y or an enthalpy H must not pass for a coordinate or a species. */
static bool would_mislead(const pcr_foam_time *time, const pcr_foam_variable *variable) {
    const char *name = variable->name;
    if (variable->kind != PCR_FOAM_OTHER)
        return false;
    return (!name[1] && strchr("txyzpT", name[0])) ||
           (pcr_is_species_name(name) && !pcr_is_field_name(time->files, name));
}

static void name_columns(assembly *self, const pcr_foam_variable *variable, int64_t slot) {
    const pcr_foam_time *time = self->values->survey->times.items;
    char name[NAME_MAX + 16];
    for (int k = 0; k < variable->n_components; k++) {
        if (variable->n_components > 1) {
            pcr_format(name, sizeof name, "%s:%d", variable->name, k);
        } else if (would_mislead(time, variable)) {
            pcr_format(name, sizeof name, "%s:field", variable->name);
            add_to(&self->renamed, name, time);
        } else {
            pcr_format(name, sizeof name, "%s", variable->name);
        }
        add_column(self->values, name, slot, k);
    }
}

static pcrem_status add_variable(assembly *self, int64_t k) {
    const pcr_foam_survey *survey = self->values->survey;
    const pcr_foam_variable *variable = &survey->variables[k];
    const pcr_foam_time *lacking = nullptr;
    for (int64_t i = survey->times.count - 1; i >= 0; i--)
        if (pcr_foam_find_file(survey->times.items[i].files, variable->name) < 0)
            lacking = &survey->times.items[i];
    const bool is_state =
        variable->kind == PCR_FOAM_TEMPERATURE || variable->kind == PCR_FOAM_SPECIES;
    if (lacking && !is_state) {
        if (!pcr_foam_is_output(variable->name))
            add_to(&self->partial, variable->name, lacking);
        return PCREM_OK;
    }
    const pcrem_status status = fill_slots(self, variable, PCR_FOAM_FIRST_VARIABLE_SLOT + k);
    if (status == PCREM_ERR_UNSUPPORTED && variable->kind == PCR_FOAM_OTHER)
        return pcr_dataset_note(survey->notes, "a field was left out: %s", pcrem_last_error());
    PCR_TRY(status);
    if (lacking)
        add_to(strcmp(variable->name, survey->declared.inert) ? &self->defaulted : &self->balanced,
               variable->name, lacking);
    name_columns(self, variable, PCR_FOAM_FIRST_VARIABLE_SLOT + k);
    return PCREM_OK;
}

static pcrem_status add_notes(const assembly *self, pcrem_dataset *notes) {
    if (self->partial.names.count)
        PCR_TRY(pcr_dataset_note(notes,
                                 "fields that some times lack, such as %s, were left out: %s; the "
                                 "option times can leave out those times instead",
                                 self->partial.time, self->partial.names.text));
    if (self->defaulted.names.count)
        PCR_TRY(pcr_dataset_note(notes,
                                 "species take Ydefault where they have no file, as at time %s: %s",
                                 self->defaulted.time, self->defaulted.names.text));
    if (self->balanced.names.count)
        PCR_TRY(pcr_dataset_note(notes,
                                 "the inert species %s is what the others leave where it has no "
                                 "file, as at time %s",
                                 self->balanced.names.text, self->balanced.time));
    if (self->renamed.names.count)
        PCR_TRY(pcr_dataset_note(notes, "fields that are not what their names suggest became %s",
                                 self->renamed.names.text));
    return PCREM_OK;
}

/* A species that the case lists is one, however it is spelt. */
static void mark_species(const pcr_foam_values *values, pcrem_dataset *dataset) {
    const pcr_foam_survey *survey = values->survey;
    for (int64_t column = 0; column < dataset->names.count; column++) {
        const int64_t k = values->columns[column].slot - PCR_FOAM_FIRST_VARIABLE_SLOT;
        dataset->source->columns[column].is_species =
            k >= 0 && survey->variables[k].kind == PCR_FOAM_SPECIES &&
            pcr_names_find_exact(survey->declared.names, survey->variables[k].name) >= 0;
    }
}

static pcrem_status assemble(pcr_foam_values *values, pcrem_dataset **dataset) {
    const pcr_foam_survey *survey = values->survey;
    pcr_arena *arena = &values->derivation.object.arena;
    assembly self = {.values = values,
                     .defaults = PCR_TAKE(arena, pcr_foam_slot *, survey->times.count)};
    PCR_TRY(pcr_arena_check(arena));
    PCR_TRY(add_coordinates(values));
    for (int64_t k = 0; k < survey->n_variables; k++)
        PCR_TRY(add_variable(&self, k));
    PCR_TRY(pcr_arena_check(arena));
    PCR_TRY(add_notes(&self, survey->notes));
    survey->notes->n_rows = survey->notes->n_source_rows = values->starts[survey->times.count];
    PCR_TRY(pcr_dataset_derive(survey->notes, &values->derivation, dataset));
    mark_species(values, *dataset);
    return PCREM_OK;
}

pcrem_status pcr_foam_case_load(const char *path, const pcrem_options *options,
                                pcrem_dataset **dataset) {
    pcr_foam_survey *survey = nullptr;
    pcr_foam_values *values = nullptr;
    pcr_job job;
    pcr_job_begin(&job, options, "reading");
    pcrem_status status = pcr_foam_survey_create(path, options, &survey);
    if (status == PCREM_OK)
        status = pcr_foam_values_create(survey, options, &values);
    if (status == PCREM_OK)
        status = assemble(values, dataset);
    pcr_job_end(&job);
    pcr_release(values);
    pcr_release(survey);
    if (status == PCREM_ERR_UNSUPPORTED)
        return PCR_FAIL(PCREM_ERR_FORMAT,
                        "%s; if these are initial conditions, the option times can leave them out",
                        pcrem_last_error());
    return status;
}
