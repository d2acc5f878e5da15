#include "dataset/foam_survey.h"

#include "core/numbers.h"
#include "core/text.h"
#include "dataset/handle.h"
#include "dataset/naming.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

static bool is_declared(const pcr_foam_survey *survey, const char *name) {
    return pcr_names_find_exact(survey->declared.names, name) >= 0 ||
           strcmp(name, survey->declared.inert) == 0;
}

/* One letter, such as S or F, is an atom only if the case does not list its species without it. */
static bool is_named_as_species(const pcr_foam_survey *survey, pcr_names files, const char *name) {
    return is_declared(survey, name) ||
           (pcr_is_species_name(name) && !pcr_is_field_name(files, name) &&
            (name[1] || survey->declared.names.count == 0));
}

bool pcr_foam_may_be_state(const pcr_foam_survey *survey, const char *name) {
    return !strcmp(name, "T") || !strcmp(name, "p") || is_declared(survey, name) ||
           pcr_is_species_name(name);
}

static pcr_foam_kind kind_of(const pcr_foam_survey *survey, pcr_names files, const char *name,
                             const pcr_foam_field *field) {
    if (field->n_components != 1)
        return PCR_FOAM_OTHER;
    if (strcmp(name, "T") == 0)
        return PCR_FOAM_TEMPERATURE;
    if (strcmp(name, "p") == 0) /* incompressible solvers divide it by the density */
        return strncmp(field->dimensions, "0 2 -2", 6) ? PCR_FOAM_PRESSURE : PCR_FOAM_OTHER;
    const bool is_species = !field->dimensions[0] && is_named_as_species(survey, files, name);
    return is_species ? PCR_FOAM_SPECIES : PCR_FOAM_OTHER;
}

pcrem_status pcr_foam_describe(const pcr_foam_survey *survey, const pcr_foam_time *time,
                               pcr_foam_variable *variable) {
    pcr_foam_walk walk = {.place = time->place, .name = variable->name};
    pcr_arena arena = {};
    pcr_foam_field field = {};
    pcrem_status status = pcr_foam_walk_to(&walk, 0);
    const char *class_name = walk.file.class_name;
    const bool has_header = class_name[0];
    if (status == PCREM_OK && (!has_header || pcr_foam_field_components(class_name)))
        status = pcr_foam_walk_field(&walk, 0, false, &arena, &field);
    pcr_foam_file_close(&walk.file);
    pcr_arena_free(&arena);
    variable->kind = status == PCREM_OK && field.n_components
                         ? kind_of(survey, time->files, variable->name, &field)
                         : PCR_FOAM_LEFT_OUT;
    variable->n_components = field.n_components;
    memcpy(variable->dimensions, field.dimensions, sizeof field.dimensions);
    /* A log or a picture among the fields. */
    return status == PCREM_ERR_FORMAT && !has_header && !pcr_foam_may_be_state(survey, walk.name)
               ? PCREM_ERR_UNSUPPORTED
               : status;
}

static pcrem_status refuse_no_times(const pcr_foam_survey *survey, const char *option) {
    const pcr_foam_tree *tree = &survey->tree;
    if (tree->n_places == 0)
        return PCR_FAIL(PCREM_ERR_DATA, "%s has no time directories; has the solver run?",
                        survey->notes->label);
    return PCR_FAIL(PCREM_ERR_DATA, "%s has none of the times '%s'; its times run from %s to %s",
                    survey->notes->label, option, tree->places[0].instance,
                    tree->places[tree->n_places - 1].instance);
}

static pcrem_status choose_times(pcr_foam_survey *survey, const char *option) {
    pcr_foam_tree *tree = &survey->tree;
    pcr_foam_times *times = &survey->times;
    PCR_TRY(pcr_foam_times_choose(tree, option, &survey->object.arena, times));
    if (times->count == 0)
        return refuse_no_times(survey, option);
    const pcr_foam_time last = times->items[times->count - 1];
    bool is_half_written = false;
    if (last.place.time == tree->places[tree->n_places - 1].time)
        PCR_TRY(pcr_foam_is_half_written(survey, &last, &is_half_written));
    if (!is_half_written)
        return PCREM_OK;
    PCR_TRY(pcr_dataset_note(survey->notes,
                             "the last time, %s, is half written and was left out: %s",
                             last.place.instance, pcrem_last_error()));
    tree->n_places = pcr_foam_time_start(tree, tree->n_places - 1);
    PCR_TRY(pcr_foam_times_choose(tree, option, &survey->object.arena, times));
    return times->count > 0 ? PCREM_OK : PCREM_ERR_FORMAT;
}

/* A species of this name, or null if the name is known already. */
static pcr_foam_variable *add_name(pcr_foam_survey *survey, pcr_names *known, const char *name) {
    if (pcr_foam_find_file(*known, name) >= 0 || strcmp(name, "Ydefault") == 0)
        return nullptr;
    int64_t at = known->count++;
    for (; at > 0 && strcmp(known->items[at - 1], name) > 0; at--)
        known->items[at] = known->items[at - 1];
    known->items[at] = name;
    pcr_foam_variable *variable = &survey->variables[survey->n_variables++];
    *variable = (pcr_foam_variable){.name = name, .kind = PCR_FOAM_SPECIES, .n_components = 1};
    return variable;
}

static pcrem_status add_files(pcr_foam_survey *survey, const pcr_foam_time *time, int64_t room,
                              pcr_names *known) {
    for (int64_t i = 0; i < time->files.count; i++) {
        if (known->count == room)
            return PCR_FAIL(PCREM_ERR_FORMAT, "%s is past the limit of %d fields",
                            survey->notes->label, PCR_MAX_COLUMNS);
        pcr_foam_variable *variable = add_name(survey, known, time->files.items[i]);
        const pcrem_status status = variable ? pcr_foam_describe(survey, time, variable) : PCREM_OK;
        if (status == PCREM_OK)
            continue;
        if (status != PCREM_ERR_UNSUPPORTED || pcr_foam_may_be_state(survey, variable->name))
            return status;
        PCR_TRY(pcr_dataset_note(survey->notes, "a file was left out: %s", pcrem_last_error()));
    }
    return PCREM_OK;
}

static int compare_variables(const void *left, const void *right) {
    const pcr_foam_variable *a = left, *b = right;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->name, b->name);
}

/* Each is described by its latest file, which the solver wrote, if any. */
static pcrem_status find_variables(pcr_foam_survey *survey) {
    const pcr_foam_times times = survey->times;
    const pcr_names declared = survey->declared.names;
    int64_t room = 1;
    for (int64_t i = 0; i < times.count; i++)
        room = pcr_min(room + times.items[i].files.count, PCR_MAX_COLUMNS);
    pcr_arena *arena = &survey->object.arena;
    pcr_names known = {0, PCR_TAKE(arena, const char *, room + declared.count + 1)};
    survey->variables = PCR_TAKE(arena, pcr_foam_variable, room + declared.count + 1);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t i = times.count - 1; i >= 0; i--)
        PCR_TRY(add_files(survey, &times.items[i], room, &known));
    pcr_foam_place source;
    if (pcr_foam_find_default(survey, &times.items[0], &source)) {
        for (int64_t k = 0; k < declared.count; k++)
            add_name(survey, &known, declared.items[k]);
        if (survey->declared.inert[0])
            add_name(survey, &known, survey->declared.inert);
    }
    qsort(survey->variables, (size_t)survey->n_variables, sizeof *survey->variables,
          compare_variables);
    while (survey->n_variables > 0 &&
           survey->variables[survey->n_variables - 1].kind == PCR_FOAM_LEFT_OUT)
        survey->n_variables--;
    return PCREM_OK;
}

bool pcr_foam_find_default(const pcr_foam_survey *survey, const pcr_foam_time *time,
                           pcr_foam_place *place) {
    const char *const instances[] = {time->place.instance, "constant", "0"};
    for (int64_t i = 0; i < 2 * PCR_COUNT(instances); i++) {
        const bool is_own = i < PCR_COUNT(instances);
        *place = (pcr_foam_place){is_own ? time->place.layout : survey->tree.layouts,
                                  instances[i % PCR_COUNT(instances)], 0};
        if (pcr_foam_place_has(*place, "Ydefault"))
            return true;
    }
    return false;
}

static bool has_kind(const pcr_foam_survey *survey, const pcr_foam_time *time, pcr_foam_kind least,
                     pcr_foam_kind greatest) {
    for (int64_t k = 0; k < survey->n_variables; k++) {
        const pcr_foam_variable *variable = &survey->variables[k];
        if (variable->kind >= least && variable->kind <= greatest &&
            pcr_foam_find_file(time->files, variable->name) >= 0)
            return true;
    }
    return false;
}

/* Meshers and function objects make time directories too. Ydefault must not fill those. */
static pcrem_status keep_solutions(pcr_foam_survey *survey) {
    pcr_foam_times *times = &survey->times;
    bool has_species = false;
    for (int64_t i = 0; i < times->count && !has_species; i++)
        has_species = has_kind(survey, &times->items[i], PCR_FOAM_SPECIES, PCR_FOAM_SPECIES);
    const int64_t n_chosen = times->count;
    const char *first_left = nullptr;
    times->count = 0;
    for (int64_t i = 0; i < n_chosen; i++)
        if (has_species ? has_kind(survey, &times->items[i], PCR_FOAM_SPECIES, PCR_FOAM_SPECIES)
                        : has_kind(survey, &times->items[i], PCR_FOAM_PRESSURE, PCR_FOAM_OTHER))
            times->items[times->count++] = times->items[i];
        else if (!first_left)
            first_left = times->items[i].place.instance;
    if (times->count == 0)
        return PCR_FAIL(
            PCREM_ERR_DATA,
            "%s has no fields of cells at time %s; if they are in a region's directory, "
            "name it in the option region",
            survey->notes->label, first_left);
    if (!first_left)
        return PCREM_OK;
    return pcr_dataset_note(survey->notes,
                            "times without any %s were left out: %" PRId64 ", the first being %s",
                            has_species ? "species" : "field", n_chosen - times->count, first_left);
}

/* Values are read later, when the host may have changed its directory. */
static pcrem_status find_directory(const char *path, char directory[static PATH_MAX]) {
    char given[PATH_MAX];
    const char *slash = strrchr(path, '/');
    if (pcr_foam_is_case(path) || !pcr_foam_is_marker(path))
        pcr_format(given, sizeof given, "%s", path);
    else
        pcr_format(given, sizeof given, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    if (realpath(given, directory))
        return PCREM_OK;
    return errno == ENOMEM ? PCR_FAIL_MEMORY() : PCR_FAIL_IO(errno, "cannot read %s", path);
}

static pcrem_status take_survey(pcr_foam_survey *survey, const char *path,
                                const pcrem_options *options) {
    pcr_arena *arena = &survey->object.arena;
    char directory[PATH_MAX];
    PCR_TRY(pcr_dataset_new(path, nullptr, &survey->notes));
    PCR_TRY(find_directory(path, directory));
    PCR_TRY(pcr_foam_tree_scan(directory, pcr_option_text(options, PCR_OPTION_REGION), arena,
                               &survey->tree));
    PCR_TRY(pcr_foam_species_read(survey->tree.layouts, arena, &survey->declared));
    PCR_TRY(choose_times(survey, pcr_option_text(options, PCR_OPTION_TIMES)));
    PCR_TRY(find_variables(survey));
    PCR_TRY(keep_solutions(survey));
    return pcr_foam_times_find_meshes(&survey->tree, arena, survey->times);
}

static void finalize(void *self) { pcr_release(((pcr_foam_survey *)self)->notes); }

pcrem_status pcr_foam_survey_create(const char *path, const pcrem_options *options,
                                    pcr_foam_survey **survey) {
    pcr_foam_survey *made = pcr_object_new(sizeof *made, finalize);
    const pcrem_status status = made ? take_survey(made, path, options) : PCR_FAIL_MEMORY();
    return PCR_DELIVER(status, made, survey);
}
