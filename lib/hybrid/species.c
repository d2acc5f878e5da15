/* The species of a hybrid model: which it holds, and which of those the networks track. */
#include "core/text.h"
#include "hybrid/training.h"
#include "pcrem/selection.h"
#include "selection/foundation.h"

#include <inttypes.h>

enum { USUAL_COUNT = 20 };

typedef enum { UNTRACKED, REPRESENTATIVE, LEADER } role;

/* Both arrays are by species of the detailed mechanism. */
typedef struct {
    pcr_training *training;
    pcrem_mechanism *foundation;
    int64_t *partners;
    role *roles;
} casting;

static pcrem_status select_by_drg(const casting *self, pcrem_options *options) {
    const pcr_training *training = self->training;
    if (!pcr_option_is_set(options, PCR_OPTION_COUNT)) {
        int64_t n_shared = 0;
        for (int64_t k = 0; k < training->detailed->names.count; k++)
            n_shared += self->partners[k] >= 0;
        char count[24];
        pcr_format(count, sizeof count, "%" PRId64, pcr_min(USUAL_COUNT, (n_shared + 1) / 2));
        PCR_TRY(pcrem_options_set(options, "count", count));
    }
    pcrem_selection *selection = nullptr;
    PCR_TRY(pcrem_select(training->dataset, training->detailed, "drg", options, &selection));
    for (int64_t i = 0; i < pcrem_selection_species_count(selection, 0); i++)
        self->roles[pcr_names_find(training->detailed->names,
                                   pcrem_selection_species_name(selection, 0, i))] = REPRESENTATIVE;
    pcr_release(selection);
    return PCREM_OK;
}

static pcrem_status cast_named(const casting *self, pcr_option option, role given) {
    pcr_training *training = self->training;
    int64_t count = 0, *named = nullptr;
    PCR_TRY(pcr_names_resolve(&training->arena, pcr_option_text(training->options, option),
                              training->detailed->names,
                              given == LEADER ? "option leaders" : "option representatives",
                              PCREM_ERR_ARGUMENT, &count, &named));
    for (int64_t i = 0; i < count; i++) {
        if (given == LEADER && self->roles[named[i]] == UNTRACKED)
            return PCR_FAIL(PCREM_ERR_ARGUMENT, "option leaders: %s is not representative",
                            training->detailed->names.items[named[i]]);
        self->roles[named[i]] = given;
    }
    return PCREM_OK;
}

static pcrem_status cast_representatives(const casting *self) {
    if (pcr_option_is_set(self->training->options, PCR_OPTION_REPRESENTATIVES))
        return cast_named(self, PCR_OPTION_REPRESENTATIVES, REPRESENTATIVE);
    pcrem_options *options = nullptr;
    PCR_TRY(pcr_options_copy(self->training->options, &options));
    const pcrem_status status = select_by_drg(self, options);
    pcr_release(options);
    return status;
}

static pcrem_status cast(const casting *self) {
    const pcr_training *training = self->training;
    const bool are_named = pcr_option_is_set(training->options, PCR_OPTION_LEADERS);
    PCR_TRY(cast_representatives(self));
    for (int64_t i = 0; i < training->feed.count; i++)
        if (pcr_training_burns(training, training->feed.items[i].species))
            self->roles[training->feed.items[i].species] = are_named ? REPRESENTATIVE : LEADER;
    if (are_named)
        return cast_named(self, PCR_OPTION_LEADERS, LEADER);
    static const char *const usual[] = {"O2", "H2O2", "CH2"};
    for (int64_t i = 0; i < PCR_COUNT(usual); i++) {
        const int64_t k = pcr_names_find(training->detailed->names, usual[i]);
        if (k >= 0 && self->roles[k] == REPRESENTATIVE)
            self->roles[k] = LEADER;
    }
    return PCREM_OK;
}

/* The data says nothing of the foundation's other species, and they would double the cost. */
static pcrem_status keep_shared(const casting *self) {
    pcr_training *training = self->training;
    const pcr_names founded = self->foundation->names;
    const char **kept = PCR_TAKE(&training->arena, const char *, founded.count);
    PCR_TRY(pcr_arena_check(&training->arena));
    int64_t count = 0;
    for (int64_t f = 0; f < founded.count; f++)
        for (int64_t k = 0; k < training->detailed->names.count; k++)
            if (self->partners[k] == f) {
                training->origins[count] = k;
                kept[count++] = founded.items[f];
            }
    if (count == 0)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "option foundation: %s shares no species with %s",
                        self->foundation->path, training->detailed->path);
    training->hybrid->n_founded = count;
    return pcrem_mechanism_restrict(self->foundation, count, kept, &training->hybrid->mechanism);
}

static pcrem_status adopt(const pcrem_mechanism *detailed, int64_t k, pcrem_mechanism *own,
                          pcr_species *species) {
    pcr_arena *arena = &own->object.arena;
    *species = detailed->species[k];
    species->atoms = PCR_TAKE(arena, double, own->elements.count);
    species->ranges =
        pcr_arena_copy(arena, species->ranges, species->n_ranges, sizeof *species->ranges);
    PCR_TRY(pcr_arena_check(arena));
    species->molar_mass = 0;
    for (int64_t e = 0; e < detailed->elements.count; e++) {
        const double atoms = detailed->species[k].atoms[e];
        if (atoms == 0)
            continue;
        const int64_t place = pcr_names_find(own->elements, detailed->elements.items[e]);
        if (place < 0)
            return PCR_FAIL(PCREM_ERR_ARGUMENT, "option foundation: %s lacks the element %s of %s",
                            own->path, detailed->elements.items[e], detailed->names.items[k]);
        species->atoms[place] = atoms;
        species->molar_mass += atoms * own->atomic_masses[place];
    }
    return PCREM_OK;
}

/* Add the species that the foundation lacks, and give all of them their detailed names. */
static pcrem_status extend(const casting *self) {
    const pcr_training *training = self->training;
    const pcrem_mechanism *detailed = training->detailed;
    pcrem_mechanism *own = training->hybrid->mechanism;
    int64_t count = own->names.count;
    for (int64_t k = 0; k < detailed->names.count; k++)
        if (self->partners[k] < 0 &&
            (self->roles[k] != UNTRACKED || pcr_terms_find(training->feed, k, 0) > 0))
            training->origins[count++] = k;
    pcr_arena *arena = &own->object.arena;
    pcr_species *species = PCR_TAKE(arena, pcr_species, count);
    const char **names = PCR_TAKE(arena, const char *, count);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t k = 0; k < count; k++) {
        names[k] = pcr_arena_string(arena, detailed->names.items[training->origins[k]]);
        if (k < own->names.count)
            species[k] = own->species[k];
        else
            PCR_TRY(adopt(detailed, training->origins[k], own, &species[k]));
        species[k].molecule.known = false;
    }
    own->species = species;
    own->names = (pcr_names){count, names};
    return pcr_arena_check(arena);
}

static pcrem_status list_tracked(const casting *self) {
    pcrem_hybrid *hybrid = self->training->hybrid;
    const int64_t n_species = hybrid->mechanism->names.count;
    hybrid->tracked = PCR_TAKE(&hybrid->object.arena, int64_t, n_species + 1);
    PCR_TRY(pcr_arena_check(&hybrid->object.arena));
    hybrid->tracked[hybrid->n_tracked++] = n_species;
    for (role wanted = LEADER; wanted != UNTRACKED; wanted--) {
        hybrid->n_leaders = hybrid->n_tracked;
        for (int64_t k = 0; k < n_species; k++)
            if (self->roles[self->training->origins[k]] == wanted)
                hybrid->tracked[hybrid->n_tracked++] = k;
    }
    if (hybrid->n_tracked > PCR_MAX_TRACKED || hybrid->n_leaders > PCR_MAX_LEADERS)
        return PCR_FAIL(PCREM_ERR_ARGUMENT,
                        "the limits are %d representative species and %d leaders",
                        PCR_MAX_TRACKED - 1, PCR_MAX_LEADERS - 1);
    return PCREM_OK;
}

static pcrem_status choose(casting *self) {
    pcr_training *training = self->training;
    const int64_t n_detailed = training->detailed->names.count;
    self->partners = PCR_TAKE(&training->arena, int64_t, n_detailed);
    self->roles = PCR_TAKE(&training->arena, role, n_detailed);
    training->origins = PCR_TAKE(&training->arena, int64_t, n_detailed);
    PCR_TRY(pcr_arena_check(&training->arena));
    PCR_TRY(pcr_match_species(training->detailed, self->foundation, self->partners));
    PCR_TRY(keep_shared(self));
    PCR_TRY(cast(self));
    PCR_TRY(extend(self));
    PCR_TRY(list_tracked(self));
    return pcr_chemistry_create(training->hybrid->mechanism, &training->hybrid->chemistry);
}

pcrem_status pcr_training_choose_species(pcr_training *self) {
    casting roles = {.training = self};
    PCR_TRY(pcr_load_foundation(self->options, &roles.foundation));
    if (!roles.foundation)
        return PCR_FAIL(PCREM_ERR_ARGUMENT,
                        "hybrid chemistry needs the option foundation, a mechanism's file");
    const pcrem_status status = choose(&roles);
    pcr_release(roles.foundation);
    return status;
}
