#include "selection/study.h"

#include "core/numbers.h"
#include "core/text.h"
#include "dataset/naming.h"
#include "dataset/roles.h"
#include "dataset/summary.h"
#include "mechanism/fuel.h"
#include "pcrem/kinetics.h"
#include "reactor/mixture.h"
#include "selection/coverage.h"
#include "selection/foundation.h"

#include <inttypes.h>

/* The species whose mass fraction a column holds, or whose source if it has no other; or null. */
static const char *species_of(const pcrem_dataset *dataset, int64_t column) {
    const char *name = pcrem_dataset_column_name(dataset, column);
    const pcr_role role = pcr_dataset_role(dataset, column);
    if (role == PCR_ROLE_SOURCE && pcr_dataset_find(dataset, name + 2) < 0 &&
        pcr_is_species_name(name + 2))
        name += 2;
    else if (role != PCR_ROLE_STATE)
        return nullptr;
    return strcmp(name, "T") == 0 ? nullptr : name;
}

static pcrem_status list_species(pcr_study *study) {
    const int64_t n_columns = pcrem_dataset_column_count(study->dataset);
    pcr_names species = {0, PCR_TAKE(&study->scratch, const char *, n_columns)};
    PCR_TRY(pcr_arena_check(&study->scratch));
    for (int64_t column = 0; column < n_columns; column++) {
        species.items[species.count] = species_of(study->dataset, column);
        species.count += species.items[species.count] != nullptr;
    }
    if (species.count == 0)
        return PCR_FAIL(PCREM_ERR_DATA, "the data has no column named as a species, such as CH4; "
                                        "load it with the option rename");
    pcr_arena *arena = &study->selection->object.arena;
    study->species = pcr_names_copy(arena, study->mechanism ? study->mechanism->names : species);
    PCR_TRY(pcr_arena_check(arena));
    /* A source that the mechanism does not know would otherwise be dropped unseen. */
    for (int64_t k = 0, found = 0; study->mechanism && k < species.count; k++)
        if (pcr_find_source(study->dataset, species.items[k]) >= 0)
            PCR_TRY(pcr_study_find(study, species.items[k], "the data", &found));
    return PCREM_OK;
}

pcrem_status pcr_study_find(const pcr_study *study, const char *name, const char *what,
                            int64_t *species) {
    *species = pcr_names_find(study->species, name);
    if (*species >= 0)
        return PCREM_OK;
    return PCR_FAIL(PCREM_ERR_DATA, "%s has the species '%s', which %s lacks; the nearest is '%s'",
                    what, name, study->mechanism ? study->mechanism->path : "the data",
                    pcr_names_nearest(study->species, name));
}

/* Each species' greatest mass fraction, or 0 if it has no column. */
static pcrem_status find_peaks(pcr_study *study) {
    if (study->peaks)
        return PCREM_OK;
    const pcr_names species = study->species;
    int64_t *columns = PCR_TAKE(&study->scratch, int64_t, species.count), n_columns = 0;
    int64_t *owners = PCR_TAKE(&study->scratch, int64_t, species.count);
    pcr_figures *figures = PCR_TAKE(&study->scratch, pcr_figures, species.count);
    study->peaks = PCR_TAKE(&study->scratch, double, species.count);
    PCR_TRY(pcr_arena_check(&study->scratch));
    for (int64_t k = 0; k < species.count; k++) {
        owners[n_columns] = k;
        columns[n_columns] = pcr_dataset_find(study->dataset, species.items[k]);
        n_columns += columns[n_columns] >= 0;
    }
    if (n_columns == 0)
        return PCREM_OK;
    pcr_job survey = study->job;
    pcr_job_cover(&survey, survey.from, survey.from);
    PCR_TRY(pcr_dataset_figures(&survey, study->dataset, n_columns, columns, figures));
    for (int64_t i = 0; i < n_columns; i++)
        study->peaks[owners[i]] = figures[i].maximum;
    return PCREM_OK;
}

static pcrem_status find_fuel(pcr_study *study) {
    pcr_terms named;
    PCR_TRY(
        pcr_mixture_read(study->species, study->options, PCR_OPTION_FUEL, &study->scratch, &named));
    pcr_species_set *fuel = &study->fuel;
    fuel->items = PCR_TAKE(&study->scratch, int64_t, study->species.count);
    PCR_TRY(pcr_arena_check(&study->scratch));
    for (; fuel->count < named.count; fuel->count++)
        fuel->items[fuel->count] = named.items[fuel->count].species;
    if (fuel->count > 0)
        return PCREM_OK;
    PCR_TRY(find_peaks(study));
    const pcr_share all = {.rows = (pcrem_dataset *)study->dataset,
                           .total = pcrem_dataset_row_count(study->dataset)};
    return pcr_find_fuel(&all, study->mechanism, study->species, study->peaks, &study->scratch,
                         fuel);
}

pcrem_status pcr_study_seek_fuel(pcr_study *study) {
    if (study->fuel.items)
        return PCREM_OK;
    PCR_TRY(find_fuel(study));
    if (study->fuel.count == 0 || pcr_option_is_set(study->options, PCR_OPTION_FUEL))
        return PCREM_OK;
    pcrem_buffer *notes = study->selection->notes;
    pcr_buffer_print(notes, "The fuel is taken to be");
    for (int64_t i = 0; i < study->fuel.count; i++)
        pcr_buffer_print(notes, "%s %s", i ? "," : "", study->species.items[study->fuel.items[i]]);
    pcr_buffer_print(notes, "; the option fuel can name another.\n");
    return PCREM_OK;
}

static pcrem_status find_partners(pcr_study *study, const pcrem_mechanism *foundation) {
    pcrem_selection *selection = study->selection;
    pcr_arena *arena = &selection->object.arena;
    const pcr_names names = pcr_names_copy(arena, foundation->names);
    int64_t *partners = PCR_TAKE(arena, int64_t, study->species.count), n_found = 0;
    selection->partners = PCR_TAKE(arena, const char *, study->species.count);
    selection->candidates = study->species;
    PCR_TRY(pcr_arena_check(arena));
    if (study->mechanism)
        PCR_TRY(pcr_match_species(study->mechanism, foundation, partners));
    for (int64_t k = 0; k < study->species.count; k++) {
        const int64_t partner =
            study->mechanism ? partners[k] : pcr_names_find(names, study->species.items[k]);
        selection->partners[k] = partner < 0 ? nullptr : names.items[partner];
        study->standings[k] = partner < 0 ? PCR_NOT_IN_FOUNDATION : PCR_IF_CHOSEN;
        n_found += partner >= 0;
    }
    pcr_buffer_print(selection->notes,
                     "The foundation has %" PRId64 " of the %" PRId64 " species, matched by %s.\n",
                     n_found, study->species.count,
                     study->mechanism ? "composition and thermodynamics"
                                      : "name alone, for want of a mechanism");
    return PCREM_OK;
}

static pcrem_status intersect_with_foundation(pcr_study *study) {
    pcrem_mechanism *foundation = nullptr;
    PCR_TRY(pcr_load_foundation(study->options, &foundation));
    const pcrem_status status = foundation ? find_partners(study, foundation) : PCREM_OK;
    pcr_release(foundation);
    return status;
}

/* T may be named too, for the manifold's sake, and then has the index after the last species. */
static pcrem_status resolve(pcr_study *study, pcr_option option, const char *what,
                            pcr_species_set *set) {
    const int64_t n_species = study->species.count;
    const pcr_names known = {n_species + 1, PCR_TAKE(&study->scratch, const char *, n_species + 1)};
    PCR_TRY(pcr_arena_check(&study->scratch));
    for (int64_t k = 0; k <= n_species; k++)
        known.items[k] = k < n_species ? study->species.items[k] : "T";
    return pcr_names_resolve(&study->scratch, pcr_option_text(study->options, option), known, what,
                             PCREM_ERR_ARGUMENT, &set->count, &set->items);
}

/* The fuel is kept if it was named, or where the foundation or an exclusion would lose it. */
static pcrem_status keep_fuel(pcr_study *study, pcr_species_set excluded) {
    const bool has_foundation = study->selection->partners;
    const bool always = has_foundation || pcr_option_is_set(study->options, PCR_OPTION_FUEL);
    if (!always && excluded.count == 0)
        return PCREM_OK;
    PCR_TRY(pcr_study_seek_fuel(study));
    for (int64_t i = 0; i < study->fuel.count; i++)
        if (always || study->is_excluded[study->fuel.items[i]])
            study->standings[study->fuel.items[i]] = PCR_ALWAYS;
    if (study->fuel.count > 0)
        return PCREM_OK;
    /* Data that holds only sources does not show its fuel. */
    if (has_foundation)
        return PCR_FAIL(PCREM_ERR_DATA, "the data shows no fuel to keep; set the option fuel");
    for (int64_t k = 0; k < study->species.count; k++)
        if (study->is_excluded[k] && pcr_can_burn(study->mechanism, study->species, k))
            study->standings[k] = PCR_ALWAYS;
    return PCREM_OK;
}

static pcrem_status find_standings(pcr_study *study) {
    study->standings = PCR_TAKE(&study->scratch, pcr_standing, study->species.count + 1);
    study->is_excluded = PCR_TAKE(&study->scratch, bool, study->species.count + 1);
    pcr_species_set excluded, protected;
    PCR_TRY(resolve(study, PCR_OPTION_EXCLUDE, "option exclude", &excluded));
    PCR_TRY(resolve(study, PCR_OPTION_PROTECT, "option protect", &protected));
    PCR_TRY(intersect_with_foundation(study));
    for (int64_t i = 0; i < excluded.count; i++) {
        study->is_excluded[excluded.items[i]] = true;
        study->standings[excluded.items[i]] = PCR_EXCLUDED;
    }
    for (int64_t i = 0; i < protected.count; i++)
        study->standings[protected.items[i]] = PCR_ALWAYS;
    return keep_fuel(study, excluded);
}

static pcrem_status split_target_sets(pcr_study *study) {
    char *rest =
        pcr_arena_string(&study->scratch, pcr_option_text(study->options, PCR_OPTION_TARGETS));
    pcr_names *sets = &study->target_sets;
    sets->items = PCR_TAKE(&study->scratch, const char *, PCR_MAX_TARGET_SETS);
    PCR_TRY(pcr_arena_check(&study->scratch));
    for (const char *list; (list = strsep(&rest, ";"));) {
        if (!list[strspn(list, " ,")])
            continue;
        if (sets->count == PCR_MAX_TARGET_SETS)
            return PCR_FAIL(PCREM_ERR_ARGUMENT, "option targets: over %d sets",
                            PCR_MAX_TARGET_SETS);
        sets->items[sets->count++] = list;
    }
    if (sets->count == 0)
        sets->items[sets->count++] = "";
    return PCREM_OK;
}

pcrem_status pcr_study_prepare(pcr_study *study) {
    if (pcrem_dataset_row_count(study->dataset) == 0)
        return PCR_FAIL(PCREM_ERR_DATA, "the data has no rows");
    PCR_TRY(list_species(study));
    PCR_TRY(split_target_sets(study));
    PCR_TRY(find_standings(study));
    PCR_TRY(pcr_study_numbers(study, PCR_OPTION_COUNT, nullptr, &study->counts));
    return study->counts.count > 0 ? find_peaks(study) : PCREM_OK;
}

double pcr_tidy(double number) {
    char text[32];
    pcr_format(text, sizeof text, "%.12g", number);
    return pcr_is_finite(number) ? pcr_strtod(text, nullptr) : number;
}

pcrem_status pcr_study_numbers(pcr_study *study, pcr_option option, const char *fallback,
                               pcr_numbers *numbers) {
    pcrem_options *own = nullptr;
    PCR_TRY(pcrem_options_create(&own));
    const bool is_set = pcr_option_is_set(study->options, option);
    pcrem_status status = pcrem_options_set(
        own, pcr_option_key(option), is_set ? pcr_option_text(study->options, option) : fallback);
    if (status == PCREM_OK)
        status = pcr_option_numbers(own, option, &study->scratch, &numbers->count, &numbers->items);
    pcr_release(own);
    for (int64_t i = 0; status == PCREM_OK && i < numbers->count; i++)
        numbers->items[i] = pcr_tidy(numbers->items[i]);
    return status;
}

pcrem_status pcr_study_call_options(pcr_study *study, pcrem_options **options) {
    PCR_TRY(pcr_options_copy(study->options, options));
    PCR_TRY(pcrem_options_set_collective(*options, 0, 1, nullptr, nullptr));
    return pcrem_options_set_progress(*options, pcr_relay_report, &study->call);
}

pcrem_status pcr_study_cover_call(pcr_study *study, double from, double to) {
    const pcr_job *job = &study->job;
    study->call.job = *job;
    return pcr_relay_cover(&study->call, job->from + from * (job->to - job->from),
                           job->from + to * (job->to - job->from));
}

static bool lacks_a_source(const pcr_study *study) {
    for (int64_t k = 0; k < study->species.count; k++)
        if (pcr_dataset_find(study->dataset, study->species.items[k]) >= 0 &&
            pcr_find_source(study->dataset, study->species.items[k]) < 0)
            return true;
    return false;
}

pcrem_status pcr_study_sources(const pcr_study *study, pcrem_dataset **with_sources) {
    if (!study->mechanism || !lacks_a_source(study)) {
        *with_sources = pcr_retain(study->dataset);
        return PCREM_OK;
    }
    pcr_states *states = nullptr;
    PCR_TRY(pcr_match_reacting_species(study->mechanism, study->dataset, &states));
    pcr_release(states);
    pcrem_options *own = nullptr;
    PCR_TRY(pcr_options_copy(study->options, &own));
    pcrem_status status = pcrem_options_set(own, "add", "sources");
    if (status == PCREM_OK)
        status = pcrem_kinetics_fill(study->mechanism, study->dataset, own, with_sources);
    pcr_release(own);
    return status;
}
